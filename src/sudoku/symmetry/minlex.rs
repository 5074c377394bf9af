//! The minlex form of a classic 9x9 grid: the least of its equivalents, read as a string.
//!
//! The form is built a row at a time. A [`Prefix`] is a way to make its first rows, and only
//! those that make the least next row go on. Columns that have been blank so far keep no order:
//! each row sorts them, so a sparse grid needs a few prefixes and not 1,296.
//!
//! Every prefix that reaches the last row is a rearrangement that gives the form, and there are
//! as many of those as the grid has automorphisms.
//!
//! A grid that repeats digits may have *twins*: equal rows in a band, or equal columns in a stack.
//! Exchanging twins changes nothing, so they keep their order, and the count is multiplied.

use std::array;
use std::cell::RefCell;

use wide::u8x16;

use super::full::{first_two_rows, has_full_boxes};
use super::prefix::{ALL_TIED, Columns, IN_PLACE, Line, Prefix, Row, for_each_order, new_places};
use crate::search::ones;

/// The most prefixes that wait at one row. Highly symmetric grids have more, which go on in groups.
const GROUP: usize = 256;

/// The minlex form of a grid, and its number of automorphisms.
pub(crate) fn minlex(digits: &[u8; 81]) -> ([u8; 81], u32) {
    thread_local!(static SEARCH: RefCell<Minlex> = RefCell::default());
    SEARCH.with_borrow_mut(|search| search.run(digits))
}

/// The search for a form. It keeps its buffers from one grid to the next.
#[derive(Default)]
struct Minlex {
    /// The grid's rows, and then its columns.
    lines: [Line; 18],
    /// For each place along a line, the lines that have a digit there.
    filled: [u32; 16],
    /// Whether a line repeats a digit, so that its new digits are not all alike.
    repeats: bool,
    /// If so, the earlier twins of each line. Blank lines are twins too.
    twins: [u32; 18],
    /// The least rows so far, with one to spare, and the rearrangements that give all nine.
    least: [Row; 10],
    automorphisms: u32,
    /// Two stacks, with a stretch for each row that is being chosen.
    prefixes: Vec<Prefix>,
    choices: Vec<Choice>,
}

/// A prefix, by its index, with a line to follow it and the columns' order for that line.
#[derive(Clone, Copy)]
struct Choice {
    prefix: u32,
    line: u8,
    columns: Columns,
}

impl Minlex {
    fn run(&mut self, digits: &[u8; 81]) -> ([u8; 81], u32) {
        self.load(digits);
        let empty = [false, true].map(Prefix::empty);
        if self.repeats {
            self.twins = array::from_fn(|line| {
                let twins = (line / 3 * 3..line).filter(|&it| self.lines[it] == self.lines[line]);
                twins.map(|twin| 1 << twin).sum()
            });
            for_each_order(IN_PLACE, ALL_TIED, [ALL_TIED; 3], |columns| {
                for (prefix, first_column) in empty.into_iter().zip([9, 0]) {
                    let lines = columns.as_flattened().iter().map(|&it| first_column + it);
                    if keeps_twins_in_order(lines, &self.twins) {
                        self.prefixes.push(prefix.ordered(columns));
                    }
                }
            });
            self.choose_row(0, 0);
            self.automorphisms *= self.twins.iter().map(|it| it.count_ones() + 1).product::<u32>();
        } else if self.filled[..9] == [0x3ffff; 9] && has_full_boxes(digits) {
            [self.least[0], self.least[1]] = first_two_rows(&self.lines, &mut self.prefixes);
            self.choose_row(2, 0);
        } else {
            self.prefixes.extend(empty);
            self.choose_row(0, 0);
        }
        let (mut form, mut labelled) = ([0; 81], 0);
        for (cells, row) in form.as_chunks_mut::<9>().0.iter_mut().zip(self.least) {
            for (place, cell) in cells.iter_mut().enumerate() {
                *cell = (row >> (32 - 4 * place) & 0xf) as u8;
            }
            for place in new_places(row) {
                labelled += 1;
                cells[place] = labelled;
            }
        }
        (form, self.automorphisms)
    }

    fn load(&mut self, digits: &[u8; 81]) {
        for line in 0..9 {
            for place in 0..9 {
                self.lines[line][place] = 4 * digits[9 * line + place];
                self.lines[9 + line][place] = 4 * digits[9 * place + line];
            }
        }
        let lines = self.lines.map(u8x16::from);
        let filled = |line: usize| !lines[line].simd_eq(u8x16::ZERO).to_bitmask() & 0x1ff;
        let mut repeated = u8x16::ZERO;
        for one in 0..9 {
            self.filled[one] = filled(9 + one) | filled(one) << 9;
            for other in 0..one {
                repeated |= lines[one].simd_eq(lines[other]) & lines[one];
                repeated |= lines[9 + one].simd_eq(lines[9 + other]) & lines[9 + one];
            }
        }
        self.repeats = repeated != u8x16::ZERO;
        self.least = [Row::MAX; 10];
    }

    /// Chooses row `depth` and those below it for the prefixes from `first` on, and drops them.
    fn choose_row(&mut self, depth: usize, first: usize) {
        if depth == 9 {
            self.automorphisms += self.prefixes.drain(first..).map(|it| it.orders()).sum::<u32>();
            return;
        }
        let (first_child, first_choice) = (self.prefixes.len(), self.choices.len());
        let row = self.find_least_row(depth, first);
        for index in first_choice..self.choices.len() {
            let Choice { prefix, line, columns } = self.choices[index];
            let mut prefix = self.prefixes[prefix as usize].taking(line.into());
            let line = &self.lines[usize::from(line)];
            if self.repeats {
                prefix.label(line);
            }
            prefix.extend(line, (row, columns), &mut self.prefixes);
            if self.prefixes.len() >= first_child + GROUP || index + 1 == self.choices.len() {
                self.choose_row(depth + 1, first_child);
            }
        }
        self.choices.truncate(first_choice);
        self.prefixes.truncate(first);
    }

    /// Finds the least that row `depth` can be, and adds the `choices` that make it so.
    #[inline(always)]
    fn find_least_row(&mut self, depth: usize, first: usize) -> Row {
        let (start, mut least) = (self.choices.len(), self.least[depth]);
        for (index, prefix) in self.prefixes.iter().enumerate().skip(first) {
            let (blanks, lines) = prefix.emptiest_lines(&self.filled);
            let lower_bound = (1 << 32) >> (4 * blanks);
            if lower_bound > least {
                continue;
            }
            for line in ones(lines) {
                if self.repeats && prefix.may_take(self.twins[line]) {
                    continue;
                }
                let (mut row, columns) = prefix.arrange(&self.lines[line]);
                if self.repeats {
                    row = { *prefix }.label(&self.lines[line]);
                }
                if row < least {
                    least = row;
                    self.choices.truncate(start);
                }
                if row == least {
                    self.choices.push(Choice { prefix: index as u32, line: line as u8, columns });
                }
            }
        }
        if least < self.least[depth] {
            // What earlier groups found below this row no longer counts.
            [self.least[depth], self.least[depth + 1]] = [least, Row::MAX];
            self.automorphisms = 0;
        }
        least
    }
}

/// Whether each line comes after its earlier twins.
fn keeps_twins_in_order(mut lines: impl Iterator<Item = u8>, twins: &[u32; 18]) -> bool {
    let mut taken = 0;
    lines.all(|line| {
        taken |= 1 << line;
        twins[usize::from(line)] & !taken == 0
    })
}
