//! The classic methods, each kept plain enough to trust by reading.

mod backtrack;
mod bitmask;
mod crosshatch;
mod propagate;
mod tally;

use std::ops::ControlFlow;

use super::outcome::{Job, Outcome};
use super::search::{Search, Visitor};
use crate::search::{Budget, Count, Stop};
use crate::sudoku::{Grid, Shape};
pub(super) use tally::Tally;

/// A method that only knows how to visit every solution, on one thread.
#[derive(Debug)]
pub(super) struct Method {
    pub(super) name: &'static str,
    pub(super) search: fn(&Grid, &mut Tally) -> Result<(), Stop>,
    pub(super) takes: fn(&Shape) -> bool,
}

impl Method {
    pub(super) const BACKTRACK: Self =
        Self { name: "backtrack", search: backtrack::search, takes: |_| true };
    pub(super) const BITMASK: Self =
        Self { name: "bitmask", search: bitmask::search, takes: is_classic };
    pub(super) const CROSSHATCH: Self =
        Self { name: "crosshatch", search: crosshatch::search, takes: is_classic };
    pub(super) const PROPAGATE: Self =
        Self { name: "propagate", search: propagate::search, takes: is_classic };

    /// Shows `visit` the digits of each solution, until it breaks or the limit is reached.
    fn visit(
        &self,
        puzzle: &Grid,
        limit: Option<u64>,
        budget: &Budget,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Outcome {
        let mut found = 0;
        let mut take = |digits: &[u8]| {
            found += 1;
            if visit(digits).is_break() || Some(found) == limit { Err(Stop::Limit) } else { Ok(()) }
        };
        let mut tally = Tally::new(budget, &mut take);
        let stop = (self.search)(puzzle, &mut tally).err();
        let work = tally.work();
        budget.monitor().record(self.name, work);
        Outcome { count: Count::new(found, stop), solution: None, guesses: Some(work.guesses) }
    }
}

fn is_classic(shape: &Shape) -> bool {
    *shape == Shape::CLASSIC
}

impl Search for Method {
    fn takes(&self, shape: &Shape) -> bool {
        (self.takes)(shape)
    }

    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, _: usize) -> Outcome {
        let mut solution = None;
        let outcome = self.visit(puzzle, job.limit(), budget, |digits| {
            if job.wants_solution() && solution.is_none() {
                solution = Some(Grid::from_valid(puzzle.shape(), digits));
            }
            ControlFlow::Continue(())
        });
        Outcome { solution, ..outcome }
    }

    fn list(&mut self, puzzle: &Grid, budget: &Budget, visit: Visitor) -> Option<Count> {
        let visit = |digits: &[u8]| visit(Grid::from_valid(puzzle.shape(), digits));
        Some(self.visit(puzzle, None, budget, visit).count)
    }
}
