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
use super::board::{Board, Digits, cell_at};
use super::vector::Vector;

/// One digit's triads in a band or a stack: by box, then by line.
type Triads<V> = [[V; 3]; 3];

/// What a sweep found out about each lane.
pub(super) struct Swept<V> {
    /// Some item has no option left.
    pub(super) dead: V,
    /// The grid was full before the sweep, so that the sweep has tested every rule on it.
    pub(super) was_full: V,
    /// Some cell has closed, so that another sweep is likely to find more.
    pub(super) changed: V,
}

/// Sweeps the board once. `roaming` is scratch space: by box and digit, the lanes in which the
/// digit has more than one place in the box.
#[inline(always)]
pub(super) fn sweep<V: Vector>(board: &mut Board<V>, roaming: &mut [Digits<V>; 9]) -> Swept<V> {
    let mut swept = Swept { dead: V::NONE, was_full: V::ALL, changed: V::NONE };
    for digit in 0..9 {
        let mut stacks = [[[V::NONE; 3]; 3]; 3];
        for band in 0..3 {
            let columns = sweep_band(board, digit, band, &mut swept.dead);
            for stack in 0..3 {
                stacks[stack][band] = columns[stack];
            }
        }
        for stack in 0..3 {
            let roams = sweep_stack(board, digit, stack, &stacks[stack], &mut swept.dead);
            for band in 0..3 {
                roaming[3 * band + stack][digit] = roams[band];
            }
        }
    }
    for band in 0..3 {
        for stack in 0..3 {
            let roaming = roaming[3 * band + stack];
            for row in 0..3 {
                for col in 0..3 {
                    sweep_cell(board, cell_at(band, stack, row, col), &roaming, &mut swept);
                }
            }
        }
    }
    swept
}

/// Applies a band's arrangements to a digit, and returns the column triads of its three boxes.
#[inline(always)]
fn sweep_band<V: Vector>(
    board: &mut Board<V>,
    digit: usize,
    band: usize,
    dead: &mut V,
) -> Triads<V> {
    let (mut rows, mut barred_columns) = ([[V::NONE; 3]; 3], [[V::NONE; 3]; 3]);
    for stack in 0..3 {
        let (mut alive, mut placed) = ([[V::NONE; 3]; 3], [[V::NONE; 3]; 3]);
        for row in 0..3 {
            for col in 0..3 {
                let cell = cell_at(band, stack, row, col);
                alive[row][col] = board.options[cell][digit];
                placed[row][col] = alive[row][col] & !board.open[cell];
            }
        }
        // A placed digit bars the other rows and columns of its box. Placed twice, it bars all.
        let (mut placed_rows, mut placed_columns) = ([V::NONE; 3], [V::NONE; 3]);
        for line in 0..3 {
            placed_rows[line] = union(placed[line]);
            placed_columns[line] = union(column(&placed, line));
        }
        for line in 0..3 {
            rows[stack][line] = union(alive[line]) & !union(others(placed_rows, line));
            barred_columns[stack][line] = union(others(placed_columns, line));
        }
    }
    let rows = arrange(&rows, dead);
    // Loading the options again is cheaper than the spills that keeping them would cause.
    let board = std::hint::black_box(board);
    let mut columns = [[V::NONE; 3]; 3];
    for stack in 0..3 {
        for col in 0..3 {
            let mut alive = [V::NONE; 3];
            for row in 0..3 {
                alive[row] = board.keep(cell_at(band, stack, row, col), digit, rows[stack][row]);
            }
            columns[stack][col] = union(alive) & !barred_columns[stack][col];
        }
    }
    columns
}

/// Applies a stack's arrangements to a digit, and returns whether it roams in each of its boxes.
#[inline(always)]
fn sweep_stack<V: Vector>(
    board: &mut Board<V>,
    digit: usize,
    stack: usize,
    columns: &Triads<V>,
    dead: &mut V,
) -> [V; 3] {
    let columns = arrange(columns, dead);
    let mut roams = [V::NONE; 3];
    for band in 0..3 {
        let mut rows = [V::NONE; 3];
        for row in 0..3 {
            let mut alive = [V::NONE; 3];
            for col in 0..3 {
                alive[col] = board.keep(cell_at(band, stack, row, col), digit, columns[band][col]);
            }
            rows[row] = union(alive);
        }
        roams[band] = several(rows) | several(columns[band]);
    }
    roams
}

/// The triads that belong to a possible arrangement.
///
/// A lane with no arrangement is dead, and keeps all its triads: the trail relies on a closed
/// cell never losing its digit.
#[inline(always)]
fn arrange<V: Vector>(triads: &Triads<V>, dead: &mut V) -> Triads<V> {
    // Each triad lies on one falling and one rising diagonal of the table, wrapping around.
    let (mut falling, mut rising) = ([V::NONE; 3], [V::NONE; 3]);
    for line in 0..3 {
        let [next, previous] = others([0, 1, 2], line);
        falling[line] = triads[0][line] & triads[1][next] & triads[2][previous];
        rising[line] = triads[0][line] & triads[1][previous] & triads[2][next];
    }
    let impossible = !(union(falling) | union(rising));
    *dead = *dead | impossible;
    let mut kept = *triads;
    for nth in 0..3 {
        for line in 0..3 {
            kept[nth][line] =
                (falling[(line + 3 - nth) % 3] | impossible) | rising[(line + nth) % 3];
        }
    }
    kept
}

/// Gives a cell to a digit that has no other place in the box, and counts its options.
#[inline(always)]
fn sweep_cell<V: Vector>(
    board: &mut Board<V>,
    cell: usize,
    roaming: &Digits<V>,
    swept: &mut Swept<V>,
) {
    let mut claimed = V::NONE;
    for digit in 0..9 {
        claimed = claimed | (board.options[cell][digit] & !roaming[digit]);
    }
    let (mut some, mut many) = ([V::NONE; 3], [V::NONE; 3]);
    for group in 0..3 {
        let mut alive = [V::NONE; 3];
        for index in 0..3 {
            let digit = 3 * group + index;
            alive[index] = board.keep(cell, digit, !(claimed & roaming[digit]));
        }
        (some[group], many[group]) = (union(alive), several(alive));
    }
    let (was_open, open) = (board.open[cell], union(many) | several(some));
    board.open[cell] = open;
    // A claimed cell that is still open is claimed by two digits.
    swept.dead = swept.dead | !union(some) | (claimed & open);
    swept.was_full = swept.was_full & !was_open;
    swept.changed = swept.changed | (was_open ^ open);
}
