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
//! give a cell to a digit that has no other place in its box. The digit *claims* the cell at once,
//! so that the digits after it in the same sweep build on that.

use std::mem::replace;

use super::bits::{column, others, several, union};
use super::planes::{Planes, cell_at};
use crate::engines::vector::Vector;

/// One digit's triads in a band or a stack: by box, then by line.
type Triads<V> = [[V; 3]; 3];

/// What a sweep found out about each lane.
pub(super) struct Swept<V> {
    /// Every item still has an option.
    pub(super) alive: V,
    /// The grid was full before the sweep, so that the sweep has tested every rule on it.
    pub(super) was_full: V,
    /// The grid is full now.
    pub(super) is_full: V,
    /// Some cell has closed, so that another sweep is likely to find more.
    pub(super) changed: V,
}

/// What the passes of a sweep hand on. It is kept between sweeps only to save clearing it.
pub(super) struct Sweeper<V> {
    /// The row triads of the digit in hand, by band.
    rows: [Triads<V>; 3],
    /// The column triads of the digit in hand, by stack.
    columns: [Triads<V>; 3],
    /// The cells that the digits so far have claimed. None is claimed between sweeps.
    claimed: [V; 81],
}

impl<V: Vector> Sweeper<V> {
    pub(super) fn new() -> Self {
        let triads = [[V::NONE; 3]; 3];
        Self { rows: [triads; 3], columns: [triads; 3], claimed: [V::NONE; 81] }
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, planes: &mut Planes<V>) -> Swept<V> {
        let mut swept =
            Swept { alive: V::ALL, was_full: V::ALL, is_full: V::ALL, changed: V::NONE };
        for digit in 0..9 {
            for band in 0..3 {
                self.narrow_band(planes, digit, band, &mut swept.alive);
            }
            for stack in 0..3 {
                self.narrow_stack(planes, digit, stack, &mut swept.alive);
            }
        }
        for cell in 0..81 {
            narrow_cell(planes, cell, replace(&mut self.claimed[cell], V::NONE), &mut swept);
        }
        swept
    }

    /// Finds the row triads that a band's arrangements leave a digit, and so its column triads.
    #[inline(always)]
    fn narrow_band(&mut self, planes: &mut Planes<V>, digit: usize, band: usize, alive: &mut V) {
        let [(left, a), (middle, b), (right, c)] = [
            read_box(planes, &self.claimed, digit, band, 0),
            read_box(planes, &self.claimed, digit, band, 1),
            read_box(planes, &self.claimed, digit, band, 2),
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

    /// Applies the arrangements of a stack and of the bands, and lets the digit claim its only place
    /// in a box. Stores are what limits a sweep, so both arrangements share one.
    #[inline(always)]
    fn narrow_stack(&mut self, planes: &mut Planes<V>, digit: usize, stack: usize, alive: &mut V) {
        let columns = arrange(&self.columns[stack], alive);
        for band in 0..3 {
            let (mut kept, mut rows) = ([[V::NONE; 3]; 3], [V::NONE; 3]);
            for row in 0..3 {
                for col in 0..3 {
                    kept[row][col] = planes.keep(
                        cell_at(band, stack, row, col),
                        digit,
                        columns[band][col] & self.rows[band][stack][row],
                    );
                }
                rows[row] = union(kept[row]);
            }
            let has_choice = several(rows) | several(columns[band]);
            for row in 0..3 {
                for col in 0..3 {
                    let claimed = &mut self.claimed[cell_at(band, stack, row, col)];
                    *claimed = *claimed | (kept[row][col] & !has_choice);
                }
            }
        }
    }
}

/// Takes a digit out of a box's claimed cells. Returns the row triads that it may take there, and
/// the columns that it may not.
#[inline(always)]
fn read_box<V: Vector>(
    planes: &mut Planes<V>,
    claimed: &[V; 81],
    digit: usize,
    band: usize,
    stack: usize,
) -> ([V; 3], [V; 3]) {
    let (mut alive, mut placed) = ([[V::NONE; 3]; 3], [[V::NONE; 3]; 3]);
    for row in 0..3 {
        for col in 0..3 {
            let cell = cell_at(band, stack, row, col);
            alive[row][col] = planes.keep(cell, digit, !claimed[cell]);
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

/// Leaves a claimed cell to its claimant, and counts the cell's options.
#[inline(always)]
fn narrow_cell<V: Vector>(planes: &mut Planes<V>, cell: usize, claimed: V, swept: &mut Swept<V>) {
    // The claimant is the highest digit, since those after it have left the cell.
    let options = &mut planes.options[cell];
    let (mut some, mut many) = (options[8], V::NONE);
    for digit in (0..8).rev() {
        let further = options[digit] & some;
        (some, many) = (some | options[digit], many | further);
        options[digit] = options[digit] & !(further & claimed);
    }
    let open = many & !claimed;
    let was_open = replace(&mut planes.open[cell], open);
    swept.alive = swept.alive & some;
    swept.was_full = swept.was_full & !was_open;
    swept.is_full = swept.is_full & !open;
    swept.changed = swept.changed | (was_open ^ open);
}

/// The lanes in which each digit is an option somewhere in each row, column and box. Where the grid
/// is full, that makes it a solution.
#[inline(always)]
pub(super) fn covered<V: Vector>(planes: &Planes<V>) -> V {
    let mut covered = V::ALL;
    for digit in 0..9 {
        let mut columns = [[V::NONE; 3]; 3];
        for band in 0..3 {
            let mut rows = [V::NONE; 3];
            for stack in 0..3 {
                let mut in_box = V::NONE;
                for row in 0..3 {
                    let mut triad = V::NONE;
                    for col in 0..3 {
                        let option = planes.options[cell_at(band, stack, row, col)][digit];
                        triad = triad | option;
                        columns[stack][col] = columns[stack][col] | option;
                    }
                    (rows[row], in_box) = (rows[row] | triad, in_box | triad);
                }
                covered = covered & in_box;
            }
            covered = covered & rows[0] & rows[1] & rows[2];
        }
        for stack in 0..3 {
            covered = covered & columns[stack][0] & columns[stack][1] & columns[stack][2];
        }
    }
    covered
}
