//! Depth-first search, which branches where dead ends have been.

use super::model::Model;
use super::propagate::{DeadEnd, Domains, Propagation, Scratch};
use super::sets::{Digits, Set};
use crate::engines::enumerator::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// Dead ends after which all weights are halved, so that the search follows its recent troubles.
const HALF_LIFE: u64 = 500;

/// Visits the solutions of a puzzle.
pub(super) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    DepthFirst::new(puzzle).try_for_each(|step| match step {
        Step::Guess => tally.step().map(|()| tally.guess()),
        Step::Solution(digits) => tally.solution(&digits),
    })
}

pub(super) enum Step {
    Guess,
    Solution([u8; 81]),
}

/// A search that can pause after any step.
pub(super) struct DepthFirst {
    model: Model,
    scratch: Scratch,
    /// The boards still to search, each once a cell has been kept to some digits.
    open: Vec<(Domains, Option<(usize, Digits)>)>,
    /// Per set of candidates, what a cell's weight is multiplied by: more for fewer, and 0 for one.
    appeal: [u64; 512],
    /// Per cell, the dead ends that guesses there, and the rules on it, have met.
    weights: [u64; 81],
    dead_ends: u64,
}

impl Iterator for DepthFirst {
    type Item = Step;

    /// Tries a cell's lowest candidate, and later goes on without it.
    fn next(&mut self) -> Option<Step> {
        loop {
            let (mut board, choice) = self.open.pop()?;
            if choice.is_some_and(|(cell, digits)| !self.narrow(&mut board, cell, digits)) {
                continue;
            }
            let Some(cell) = self.choose(&board) else {
                let digits = board.candidates.map(|digits| digits.trailing_zeros() as u8 + 1);
                return Some(Step::Solution(digits));
            };
            let lowest = 1 << board.candidates[cell].trailing_zeros();
            self.open.push((board, Some((cell, !lowest))));
            self.open.push((board, Some((cell, lowest))));
            return Some(Step::Guess);
        }
    }
}

impl DepthFirst {
    pub(super) fn new(puzzle: &Grid) -> Self {
        let (model, mut board) = (Model::new(puzzle.shape()), Domains::OPEN);
        let givens =
            (0..81).map(|cell| (cell, puzzle.candidates(cell) as Digits & model.domains[cell]));
        let mut scratch = Scratch::default();
        let start = Propagation::run(&model, &mut scratch, &mut board, givens, Set::MAX);
        let open = Vec::from_iter(start.is_ok().then_some((board, None)));
        let appeal = std::array::from_fn(|digits| match u64::from(digits.count_ones()) {
            0 | 1 => 0,
            count => (1 << 12) / (count * count),
        });
        Self { model, scratch, open, appeal, weights: [1; 81], dead_ends: 0 }
    }

    /// The open cell with the most weight for its candidates: dom/wdeg (Boussemart et al.,
    /// "Boosting systematic search by weighting constraints", 2004).
    fn choose(&self, board: &Domains) -> Option<usize> {
        let score =
            |cell: usize| self.weights[cell] * self.appeal[usize::from(board.candidates[cell])];
        (0..81).max_by_key(|&cell| score(cell)).filter(|&cell| score(cell) > 0)
    }

    /// Keeps only some digits of a cell, and says whether the board has survived.
    fn narrow(&mut self, board: &mut Domains, cell: usize, digits: Digits) -> bool {
        let outcome = Propagation::run(&self.model, &mut self.scratch, board, [(cell, digits)], 0);
        self.weights[cell] += u64::from(outcome.is_err());
        if let Err(DeadEnd(Some(rule))) = outcome {
            self.model.rules[rule].cells.iter().for_each(|&c| self.weights[usize::from(c)] += 1);
            self.dead_ends += 1;
            if self.dead_ends.is_multiple_of(HALF_LIFE) {
                self.weights = self.weights.map(|weight| weight.div_ceil(2));
            }
        }
        outcome.is_ok()
    }
}
