//! Engines that only know how to visit every solution, one by one and on one thread.

use std::ops::ControlFlow;

use super::outcome::{Job, Outcome};
use super::searcher::{Searcher, Visitor};
use crate::search::{Budget, Count, Stop, Work};
use crate::sudoku::{Grid, Shape};

/// Steps between two looks at the budget.
const STEPS_PER_CHECK: u64 = 1024;

#[derive(Debug)]
pub(super) struct Enumerator {
    pub(super) name: &'static str,
    pub(super) search: fn(&Grid, &mut Tally) -> Result<(), Stop>,
    pub(super) takes: fn(&Shape) -> bool,
}

impl Enumerator {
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
        let mut tally = Tally { budget, visit: &mut take, work: Work::default() };
        let stop = (self.search)(puzzle, &mut tally).err();
        let work = tally.work;
        budget.monitor().record(self.name, work);
        Outcome { count: Count::new(found, stop), solution: None, guesses: Some(work.guesses) }
    }
}

impl Searcher for Enumerator {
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

/// Takes a search's solutions and counts its work. An `Err` from any method ends the search.
pub(super) struct Tally<'a> {
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    work: Work,
}

impl Tally<'_> {
    /// Records a node of the search tree.
    #[inline]
    pub(super) fn step(&mut self) -> Result<(), Stop> {
        self.work.nodes += 1;
        let steps = self.work.nodes;
        if steps.is_multiple_of(STEPS_PER_CHECK) { self.budget.check_after(steps) } else { Ok(()) }
    }

    /// Records a choice that leaves an alternative untried.
    #[inline]
    pub(super) fn guess(&mut self) {
        self.work.guesses += 1;
    }

    /// Records a solution: its digits in reading order.
    pub(super) fn solution(&mut self, digits: &[u8]) -> Result<(), Stop> {
        (self.visit)(digits)
    }
}
