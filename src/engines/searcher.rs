//! The one interface that every engine has.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::outcome::{Job, Outcome};
use crate::search::{Budget, Count};
use crate::sudoku::{Grid, Shape};

/// Is shown solutions one by one. A break ends the search, and counts as `Stop::Limit`.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(Grid) -> ControlFlow<()>;

/// A classic 9x9 puzzle to search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task<'a> {
    pub(super) puzzle: &'a Grid,
    /// A cell, and a digit from 1 to 9 that it must not hold.
    pub(super) excluded: Option<(u8, u8)>,
}

impl<'a> From<&'a Grid> for Task<'a> {
    #[inline]
    fn from(puzzle: &'a Grid) -> Self {
        Self { puzzle, excluded: None }
    }
}

/// A puzzle narrowed to a piece of its search tree, as in cube-and-conquer.
pub(super) struct Cube {
    pub(super) puzzle: Grid,
    /// How many solutions of the whole each of the cube's stands for, by symmetry.
    pub(super) weight: u64,
}

pub(super) type Cubes<'a> = &'a mut (dyn Iterator<Item = Cube> + Send);

/// An engine. It is given only the shapes that it [`takes`](Self::takes) and the jobs that it
/// [`does`](Self::does), and records its work with the budget's monitor.
pub(super) trait Searcher {
    /// Whether it knows this size and these rules.
    fn takes(&self, shape: &Shape) -> bool {
        *shape == Shape::CLASSIC
    }

    /// Whether it can do this job on this puzzle.
    fn does(&self, _puzzle: &Grid, _job: Job) -> bool {
        true
    }

    /// Does a job on the caller's thread, or gives up early on one that is worth all threads.
    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        Some(self.run(puzzle, job, budget, 1))
    }

    /// Does a job, with at most that many threads.
    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome;

    /// Adds up the weighted counts of some cubes.
    fn count_cubes(
        &mut self,
        cubes: Cubes,
        limit: Option<u64>,
        budget: &Budget,
        threads: usize,
    ) -> Outcome {
        let (mut found, mut stop, mut guesses) = (BigUint::ZERO, None, Some(0));
        for Cube { puzzle, weight } in cubes {
            let missing = limit.map(|limit| limit - u64::try_from(&found).unwrap_or(limit));
            let job = missing.map_or(Job::Count, |left| Job::CountUpTo(left.div_ceil(weight)));
            // A cube may be too small for its search ever to look at the clock.
            stop = budget.check().err().or_else(|| {
                let outcome = self.run(&puzzle, job, budget, threads);
                found += outcome.count.at_least() * weight;
                guesses = guesses.zip(outcome.guesses).map(|(sum, more)| sum + more);
                outcome.count.stopped_by()
            });
            if stop.is_some() {
                break;
            }
        }
        Outcome { count: Count::up_to(found, limit, stop), solution: None, guesses }
    }

    /// Shows every solution in a fixed order, or gives `None` if it keeps no order.
    fn list(&mut self, _puzzle: &Grid, _budget: &Budget, _visit: Visitor) -> Option<Count> {
        None
    }

    /// Shows solutions without end, each drawn uniformly from its own stream of the seed, or gives
    /// `None`, having shown none, if it can't.
    fn sample(&mut self, _puzzle: &Grid, _seed: u64, _: &Budget, _: Visitor) -> Option<Count> {
        None
    }
}
