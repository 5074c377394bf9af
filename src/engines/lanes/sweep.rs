//! Propagation: singles and locked candidates, in every lane, without a branch.
//!
//! A *triad* is the three cells that a box shares with a row or a column. For one digit, a band
//! is a 3x3 table of triads, and the digit must take one triad from each box and each row:
//!
//! ```text
//!          box 0    box 1    box 2
//! row 0  | ■ ■ ■ |  · · ·  | · · · |      one of the six *arrangements*
//! row 1  | · · · |  · · ·  | ■ ■ ■ |
//! row 2  | · · · |  ■ ■ ■  | · · · |
//! ```
//!
//! Keeping only the triads of arrangements that are still possible makes every row elimination
//! and finds every locked candidate. The stacks do the same for columns. What is left is to
//! give a cell to a digit that has no other place in its box.

use super::bits::{column, others, several, union};
use super::planes::{Digits, Planes, cell_at};
use crate::engines::vector::Vector;

/// One digit's triads in a band or a stack: by box, then by line.
type Triads<V> = [[V; 3]; 3];

/// What a sweep found out about each lane.
pub(super) struct Swept<V> {
    /// Every item still has an option.
    pub(super) alive: V,
    /// The grid was full before the sweep, so that the sweep has tested every rule on it.
    pub(super) was_full: V,
    /// Some cell has closed, so that another sweep is likely to find more.
    pub(super) changed: V,
}

/// What the passes of a sweep hand on. It is kept between sweeps only to save clearing it.
pub(super) struct Sweeper<V> {
    /// The row triads of the digit in hand, by band.
    rows: [Triads<V>; 3],
    /// The column triads of the digit in hand, by stack.
    columns: [Triads<V>; 3],
    /// By box and digit: the digit has one place in the box.
    pinned: [Digits<V>; 9],
}

impl<V: Vector> Sweeper<V> {
    pub(super) fn new() -> Self {
        let triads = [[V::NONE; 3]; 3];
        Self { rows: [triads; 3], columns: [triads; 3], pinned: [[V::NONE; 9]; 9] }
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, planes: &mut Planes<V>) -> Swept<V> {
        let mut swept = Swept { alive: V::ALL, was_full: V::ALL, changed: V::NONE };
        for digit in 0..9 {
            for band in 0..3 {
                self.narrow_band(planes, digit, band, &mut swept.alive);
            }
            for stack in 0..3 {
                self.narrow_stack(planes, digit, stack, &mut swept.alive);
            }
        }
        for band in 0..3 {
            for stack in 0..3 {
                let pinned = &self.pinned[3 * band + stack];
                for row in 0..3 {
                    for col in 0..3 {
                        narrow_cell(planes, cell_at(band, stack, row, col), pinned, &mut swept);
                    }
                }
            }
        }
        swept
    }

    /// Finds the row triads that a band's arrangements leave a digit, and so its column triads.
    #[inline(always)]
    fn narrow_band(&mut self, planes: &Planes<V>, digit: usize, band: usize, alive: &mut V) {
        let [(left, a), (middle, b), (right, c)] = [
            read_box(planes, digit, band, 0),
            read_box(planes, digit, band, 1),
            read_box(planes, digit, band, 2),
        ];
        let (rows, barred) = (arrange(&[left, middle, right], alive), [a, b, c]);
        self.rows[band] = rows;
        for stack in 0..3 {
            for col in 0..3 {
                let mut kept = V::NONE;
                for row in 0..3 {
                    let option = planes.options[cell_at(band, stack, row, col)][digit];
                    kept = kept | (option & rows[stack][row]);
                }
                self.columns[stack][band][col] = kept & !barred[stack][col];
            }
        }
    }

    /// Applies the arrangements of a stack and of the bands, and finds the boxes in which that pins
    /// the digit. Stores are what limits a sweep, so the options are written once for both.
    #[inline(always)]
    fn narrow_stack(&mut self, planes: &mut Planes<V>, digit: usize, stack: usize, alive: &mut V) {
        let columns = arrange(&self.columns[stack], alive);
        for band in 0..3 {
            let mut rows = [V::NONE; 3];
            for row in 0..3 {
                let mut kept = [V::NONE; 3];
                for col in 0..3 {
                    kept[col] = planes.keep(
                        cell_at(band, stack, row, col),
                        digit,
                        columns[band][col] & self.rows[band][stack][row],
                    );
                }
                rows[row] = union(kept);
            }
            self.pinned[3 * band + stack][digit] = !(several(rows) | several(columns[band]));
        }
    }
}

/// The row triads that a digit may take in a box, and the columns that it may not.
#[inline(always)]
fn read_box<V: Vector>(
    planes: &Planes<V>,
    digit: usize,
    band: usize,
    stack: usize,
) -> ([V; 3], [V; 3]) {
    let (mut alive, mut placed) = ([[V::NONE; 3]; 3], [[V::NONE; 3]; 3]);
    for row in 0..3 {
        for col in 0..3 {
            let cell = cell_at(band, stack, row, col);
            alive[row][col] = planes.options[cell][digit];
            placed[row][col] = alive[row][col] & !planes.open[cell];
        }
    }
    let (mut placed_rows, mut placed_columns) = ([V::NONE; 3], [V::NONE; 3]);
    for line in 0..3 {
        placed_rows[line] = union(placed[line]);
        placed_columns[line] = union(column(&placed, line));
    }
    // A placed digit bars the other rows and columns of its box. Placed twice, it bars all.
    let (mut rows, mut barred) = ([V::NONE; 3], [V::NONE; 3]);
    for line in 0..3 {
        rows[line] = union(alive[line]) & !union(others(placed_rows, line));
        barred[line] = union(others(placed_columns, line));
    }
    (rows, barred)
}

/// The triads that belong to a possible arrangement.
///
/// A lane with no arrangement dies, and keeps all its triads: the trail relies on a closed cell
/// never losing its digit.
#[inline(always)]
fn arrange<V: Vector>(triads: &Triads<V>, alive: &mut V) -> Triads<V> {
    // Each triad lies on one falling and one rising diagonal of the table, wrapping around.
    let (mut falling, mut rising) = ([V::NONE; 3], [V::NONE; 3]);
    for line in 0..3 {
        let [next, previous] = others([0, 1, 2], line);
        falling[line] = triads[0][line] & triads[1][next] & triads[2][previous];
        rising[line] = triads[0][line] & triads[1][previous] & triads[2][next];
    }
    let possible = union(falling) | union(rising);
    *alive = *alive & possible;
    let mut kept = *triads;
    for nth in 0..3 {
        for line in 0..3 {
            kept[nth][line] =
                (falling[(line + 3 - nth) % 3] | !possible) | rising[(line + nth) % 3];
        }
    }
    kept
}

/// Gives a cell to a digit that is pinned there, and counts the cell's options.
#[inline(always)]
fn narrow_cell<V: Vector>(
    planes: &mut Planes<V>,
    cell: usize,
    pinned: &Digits<V>,
    swept: &mut Swept<V>,
) {
    let mut claimed = V::NONE;
    for digit in 0..9 {
        claimed = claimed | (planes.options[cell][digit] & pinned[digit]);
    }
    let (mut some, mut many) = ([V::NONE; 3], [V::NONE; 3]);
    for group in 0..3 {
        let mut kept = [V::NONE; 3];
        for index in 0..3 {
            let digit = 3 * group + index;
            kept[index] = planes.keep(cell, digit, !claimed | pinned[digit]);
        }
        (some[group], many[group]) = (union(kept), several(kept));
    }
    let (was_open, open) = (planes.open[cell], union(many) | several(some));
    planes.open[cell] = open;
    // A claimed cell that is still open is claimed by two digits.
    swept.alive = swept.alive & union(some) & !(claimed & open);
    swept.was_full = swept.was_full & !was_open;
    swept.changed = swept.changed | (was_open ^ open);
}
