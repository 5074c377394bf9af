//! Choosing the cell to guess in.
//!
//! A cell ranks first by its options: best are two, of which one is *lone*, an option nowhere else
//! in the cell's two triads. Next are two without a lone one, or three with; then three; then more.
//! Among equals, the best cell has many open peers *outside* its triads. Both say that a guess
//! there narrows a digit's arrangements the most.

use super::bits::{add, column, count_three, others, raise, union};
use super::planes::{Digits, Planes, cell_at};
use crate::engines::vector::Vector;

/// A score for each triad: by line, then by third of the line.
type Scores<V> = [[[V; 4]; 3]; 9];

/// The triads' scores, which are kept between calls only to save clearing them.
pub(super) struct Chooser<V> {
    across: Scores<V>,
    down: Scores<V>,
}

impl<V: Vector> Chooser<V> {
    pub(super) fn new() -> Self {
        Self { across: [[[V::NONE; 4]; 3]; 9], down: [[[V::NONE; 4]; 3]; 9] }
    }

    /// Marks in `chosen` one open cell for each of the `lanes`, and in `digits` its options. Returns
    /// those of the lanes in which every open cell has just two options. A hasty choice does not
    /// look for lone options.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        planes: &Planes<V>,
        lanes: V,
        is_hasty: bool,
        chosen: &mut [V; 81],
        digits: &mut Digits<V>,
    ) -> V {
        score_triads::<V, 9, 1>(&planes.open, &mut self.across);
        score_triads::<V, 1, 9>(&planes.open, &mut self.down);

        let (mut best, mut only_pairs) = ([V::NONE; 7], lanes);
        for band in 0..3 {
            for stack in 0..3 {
                let lone =
                    if is_hasty { [[V::NONE; 3]; 3] } else { has_lone_option(planes, band, stack) };
                for row in 0..3 {
                    // The cells of a row triad share its score, so only their best needs it added.
                    let first = cell_at(band, stack, row, 0);
                    let (mut leader, mut led, mut any_open) = ([V::NONE; 6], [V::NONE; 3], V::NONE);
                    for col in 0..3 {
                        let (three, four) = at_least_three_and_four(&planes.options[first + col]);
                        let (lone, open) = (lone[row][col], planes.open[first + col]);
                        let rank = [(lone ^ three) & !four, (lone | !three) & !four];
                        let [a, b, c, d] = self.down[3 * stack + col][band];
                        led[col] = raise(&mut leader, [a, b, c, d, rank[0], rank[1]], open);
                        (any_open, only_pairs) = (any_open | open, only_pairs & !three);
                    }
                    let [a, b, c, d, low, high] = leader;
                    let [a, b, c, d, e] = add([a, b, c, d], self.across[3 * band + row][stack]);
                    let raised = raise(&mut best, [a, b, c, d, e, low, high], any_open);
                    for col in 0..3 {
                        chosen[first + col] = raised & led[col];
                    }
                }
            }
        }
        // The last cell to raise the best score has it.
        let (mut undecided, mut found) = (lanes, [V::NONE; 9]);
        for triad in (0..27).rev() {
            let first = cell_at(triad / 9, triad / 3 % 3, triad % 3, 0);
            for cell in [first + 2, first + 1, first] {
                chosen[cell] = chosen[cell] & undecided;
                undecided = undecided & !chosen[cell];
                for digit in 0..9 {
                    found[digit] = found[digit] | (chosen[cell] & planes.options[cell][digit]);
                }
            }
        }
        *digits = found;
        only_pairs
    }
}

/// For each cell of a box, whether it has an option that the other cells of its triads lack.
#[inline(always)]
fn has_lone_option<V: Vector>(planes: &Planes<V>, band: usize, stack: usize) -> [[V; 3]; 3] {
    let mut lone = [[V::NONE; 3]; 3];
    for digit in 0..9 {
        let mut options = [[V::NONE; 3]; 3];
        for row in 0..3 {
            for col in 0..3 {
                options[row][col] = planes.options[cell_at(band, stack, row, col)][digit];
            }
        }
        for row in 0..3 {
            for col in 0..3 {
                let beside =
                    union(others(options[row], col)) | union(others(column(&options, col), row));
                lone[row][col] = lone[row][col] | (options[row][col] & !beside);
            }
        }
    }
    lone
}

/// Scores the triads of the rows (`LINE` = 9, `STEP` = 1) or of the columns (1, 9): a point for
/// each other open cell of its line or its box, and for each closed cell of its own.
#[inline(always)]
fn score_triads<V: Vector, const LINE: usize, const STEP: usize>(
    open: &[V; 81],
    scores: &mut Scores<V>,
) {
    for band in 0..3 {
        let mut counts = [[[V::NONE; 2]; 3]; 3];
        for line in 0..3 {
            for third in 0..3 {
                let cell = (3 * band + line) * LINE + 3 * third * STEP;
                counts[line][third] =
                    count_three([open[cell], open[cell + STEP], open[cell + 2 * STEP]]);
            }
        }
        for line in 0..3 {
            for third in 0..3 {
                let [left, right] = others(counts[line], third);
                let [above, below] =
                    others([counts[0][third], counts[1][third], counts[2][third]], line);
                let around: [V; 4] = add::<V, 3, 3, 4>(add(left, right), add(above, below));
                let [ones, twos] = counts[line][third];
                // Three minus a two-bit count is its complement.
                scores[3 * band + line][third] = add(around, [!ones, !twos]);
            }
        }
    }
}

/// Whether a cell has at least three options, and at least four.
#[inline(always)]
fn at_least_three_and_four<V: Vector>(options: &Digits<V>) -> (V, V) {
    let [a, b, c, d, e, f, g, h, i] = *options;
    let [first, second, third] =
        [count_three([a, b, c]), count_three([d, e, f]), count_three([g, h, i])];
    let [one, two] = count_three([first[0], second[0], third[0]]);
    let [other_two, four] = count_three([first[1], second[1], third[1]]);
    let four = four | (two & other_two);
    (four | (one & (two | other_two)), four)
}
