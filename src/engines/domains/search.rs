//! Depth-first search, which branches where dead ends have been.

use super::model::{Demand, Model};
use super::propagate::{DeadEnd, Domains, Propagation, Scratch};
use super::sets::{Digits, Set};
use crate::engines::enumerator::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// How cells gain and lose weight. A rule that can't be met gives 1 to each of its cells.
#[derive(Clone, Copy)]
struct Weighting {
    /// At the start, for each rule on the cell.
    rule: u64,
    /// For a guess there that fails.
    guess: u64,
    /// Dead ends after which all weights are halved, so that the search follows its recent troubles.
    half_life: u64,
}

/// A killer is about as tight everywhere, and its search gains by a long memory.
const FOR_KILLERS: Weighting = Weighting { rule: 0, guess: 1, half_life: 500 };
const FOR_OTHERS: Weighting = Weighting { rule: 6, guess: 2, half_life: 30 };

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
    weighting: Weighting,
    dead_ends: u64,
    /// The units in which it may branch on a digit's two places.
    units: Vec<[u8; 9]>,
}

impl Iterator for DepthFirst {
    type Item = Step;

    /// Tries a digit in a cell, and later goes on without it.
    fn next(&mut self) -> Option<Step> {
        loop {
            let (mut board, choice) = self.open.pop()?;
            if choice.is_some_and(|(cell, digits)| !self.narrow(&mut board, cell, digits)) {
                continue;
            }
            let Some((cell, digits)) = self.choose(&board) else {
                let digits = board.candidates.map(|digits| digits.trailing_zeros() as u8 + 1);
                return Some(Step::Solution(digits));
            };
            let lowest = 1 << digits.trailing_zeros();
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
        let weighting = if model.is_killer { FOR_KILLERS } else { FOR_OTHERS };
        let weights = model.bundles_on.map(|on| 1 + weighting.rule * u64::from(on.count_ones()));
        let units =
            model.rules.iter().filter(|it| matches!(it.demand, Demand::Unit) && !model.is_killer);
        let units = units.map(|unit| std::array::from_fn(|place| unit.cells[place])).collect();
        Self { model, scratch, open, appeal, weights, weighting, dead_ends: 0, units }
    }

    /// The open cell with the most weight for its candidates, and those to try: dom/wdeg (Boussemart
    /// et al., "Boosting systematic search by weighting constraints", 2004). A digit with two places
    /// in a unit is as good as a cell with two candidates.
    fn choose(&self, board: &Domains) -> Option<(usize, Digits)> {
        let score =
            |cell: usize, digits: Digits| self.weights[cell] * self.appeal[usize::from(digits)];
        let cell = (0..81).max_by_key(|&cell| score(cell, board.candidates[cell]))?;
        let mut best = (cell, board.candidates[cell]);
        let mut most = score(cell, best.1);
        for unit in if best.1.count_ones() > 2 { &self.units[..] } else { &[] } {
            let held = unit.map(|cell| (usize::from(cell), board.candidates[usize::from(cell)]));
            let [_, twice, thrice] =
                held.iter().fold([0; 3], |[once, twice, thrice], (_, digits)| {
                    [once | digits, twice | once & digits, thrice | twice & digits]
                });
            for (cell, digits) in held.map(|(cell, digits)| (cell, digits & twice & !thrice)) {
                let own = score(cell, 0b11) * u64::from(digits != 0);
                if own > most {
                    (best, most) = ((cell, digits), own);
                }
            }
        }
        (most > 0).then_some(best)
    }

    /// Keeps only some digits of a cell, and says whether the board has survived.
    fn narrow(&mut self, board: &mut Domains, cell: usize, digits: Digits) -> bool {
        let outcome = Propagation::run(&self.model, &mut self.scratch, board, [(cell, digits)], 0);
        self.weights[cell] += self.weighting.guess * u64::from(outcome.is_err());
        if let Err(DeadEnd(Some(rule))) = outcome {
            self.model.rules[rule].cells.iter().for_each(|&c| self.weights[usize::from(c)] += 1);
            self.dead_ends += 1;
            if self.dead_ends.is_multiple_of(self.weighting.half_life) {
                self.weights = self.weights.map(|weight| weight.div_ceil(2));
            }
        }
        outcome.is_ok()
    }
}
