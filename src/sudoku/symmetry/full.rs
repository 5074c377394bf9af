//! A short cut for the minlex form of a solution, where all 23,328 ways to make the first row tie.
//!
//! The first row is 123456789. In a *pure* band, where the three rows have the same three triads of
//! digits, the second can begin with 456; in any other, with 457. Either way, the first two
//! columns decide the order of all nine.

use super::prefix::{Columns, Line, Prefix, Row, Triple};
use crate::search::ones;

/// Whether every box has every digit.
pub(super) fn has_full_boxes(digits: &[u8; 81]) -> bool {
    [0, 3, 6, 27, 30, 33, 54, 57, 60].iter().all(|corner| {
        let offsets = [0, 1, 2, 9, 10, 11, 18, 19, 20].iter();
        offsets.fold(0, |seen, offset| seen | 1 << digits[corner + offset]) == 0x3fe
    })
}

/// The first two rows of a solution's form. `prefixes`, which must be empty, gets those that make them.
pub(super) fn first_two_rows(lines: &[Line; 18], prefixes: &mut Vec<Prefix>) -> [Row; 2] {
    let pure: [bool; 6] = std::array::from_fn(|band| is_pure(&lines[3 * band..][..2]));
    let any_pure = pure.contains(&true);
    let mut least = Row::MAX;
    for top in (0..18).filter(|top| pure[top / 3] == any_pure) {
        let mut column_of = [0; 64];
        for (column, cell) in (0..9).zip(lines[top]) {
            column_of[usize::from(cell % 64)] = column;
        }
        for second in [top / 3 * 3 + (top + 1) % 3, top / 3 * 3 + (top + 2) % 3] {
            let mut above = [0; 16];
            for column in 0..9 {
                above[column] = column_of[usize::from(lines[second][column] % 64)];
            }
            // The column that has in the top row what this one has in the second.
            let above = |column: u8| above[usize::from(column % 16)];
            // A second row begins with 4571 just if its first column is in a cycle of two.
            let mut firsts = 0x1ff_u32;
            if least >> 20 == 0x4571 {
                firsts = (0..9).map(|first| u32::from(above(above(first)) == first) << first).sum();
            }
            for first in ones(firsts).map(|first| first as u8) {
                for next in [first / 3 * 3 + (first + 1) % 3, first / 3 * 3 + (first + 2) % 3] {
                    let Some(columns) = order(first, next, above) else { continue };
                    let row = second_row(columns, above);
                    if row < least {
                        least = row;
                        prefixes.clear();
                    }
                    if row == least {
                        let mut prefix = Prefix::empty(top >= 9).ordered(columns);
                        prefix.label(&lines[top]);
                        prefixes.push(prefix.taking(top).taking(second));
                    }
                }
            }
        }
    }
    [0x1_2345_6789, least]
}

/// Whether a band is pure, by two of its rows.
fn is_pure(rows: &[Line]) -> bool {
    let triad = |row: usize, stack: usize| -> u64 {
        rows[row][3 * stack..][..3].iter().map(|cell| 1 << cell).sum()
    };
    triad(0, 0) == triad(1, 1) || triad(0, 0) == triad(1, 2)
}

/// The best order of the columns that begins with these two, if the second row then begins with 45.
#[inline(always)]
fn order(a: u8, b: u8, above: impl Fn(u8) -> u8) -> Option<Columns> {
    // The columns of a stack add up to three times its middle one.
    let stack_of = |x: u8, y: u8| [x, y, 3 * (x / 3 * 3 + 1) - x - y];
    if above(a) / 3 != above(b) / 3 {
        return None;
    }
    let (left, middle) = (stack_of(a, b), stack_of(above(a), above(b)));
    let [g, h, i] = middle.each(&above);
    let right = match above(left[2]) {
        third if third == middle[2] => [g, h, i],
        third => stack_of(third, if g / 3 == a / 3 { h } else { g }),
    };
    Some([left, middle, right])
}

#[inline(always)]
fn second_row(columns: Columns, above: impl Fn(u8) -> u8) -> Row {
    let (columns, mut labels) = (columns.as_flattened(), [0; 16]);
    for (&column, label) in columns.iter().zip(1..) {
        labels[usize::from(column % 16)] = label;
    }
    columns.iter().fold(0, |row, &column| row << 4 | labels[usize::from(above(column) % 16)])
}
