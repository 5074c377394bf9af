//! Choosing the cell to guess in.
//!
//! Fewest options come first. Among equals, the best cell has many open peers *outside* its two
//! triads and few inside: a guess there narrows a digit's arrangements the most. On the hardest
//! puzzles this takes 40% fewer guesses than counting all open peers alike.

use super::bits::{add, count_three, others, raise};
use super::planes::{Digits, Planes};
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
    /// those of the lanes in which every open cell has just two options.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        planes: &Planes<V>,
        lanes: V,
        chosen: &mut [V; 81],
        digits: &mut Digits<V>,
    ) -> V {
        score_triads::<V, 9, 1>(&planes.open, &mut self.across);
        score_triads::<V, 1, 9>(&planes.open, &mut self.down);

        let (mut best, mut only_pairs) = ([V::NONE; 7], lanes);
        for row in 0..9 {
            for col in 0..9 {
                let cell = 9 * row + col;
                let (three, four) = at_least_three_and_four(&planes.options[cell]);
                let [a, b, c, d, e] = add(self.across[row][col / 3], self.down[col][row / 3]);
                chosen[cell] = raise(&mut best, [a, b, c, d, e, !four, !three], planes.open[cell]);
                only_pairs = only_pairs & !three;
            }
        }
        // The last cell to raise the best score has it. There is one, because no cell scores 0:
        // that would need its box closed outside its row triad, and its column triad open.
        let (mut undecided, mut found) = (lanes, [V::NONE; 9]);
        for cell in (0..81).rev() {
            chosen[cell] = chosen[cell] & undecided;
            undecided = undecided & !chosen[cell];
            for digit in 0..9 {
                found[digit] = found[digit] | (chosen[cell] & planes.options[cell][digit]);
            }
        }
        *digits = found;
        only_pairs
    }
}

/// Scores the triads of the rows (`LINE` = 9, `STEP` = 1) or of the columns (1, 9): a point for
/// each other open cell of its line or its box, and two for each closed cell of its own.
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
                let [a, b, c, d, over]: [V; 5] = add(around, [V::NONE, !ones, !twos]);
                scores[3 * band + line][third] = [a | over, b | over, c | over, d | over];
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
