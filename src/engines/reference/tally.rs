//! The bookkeeping of an engine that finds solutions one by one.

use crate::search::{Budget, Stop, Work};

/// Steps between two looks at the clock.
const STEPS_PER_CHECK: u64 = 1024;

/// Takes a search's solutions and counts its work. An `Err` from any method ends the search.
pub(crate) struct Tally<'a> {
    budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    work: Work,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(
        budget: &'a Budget,
        visit: &'a mut dyn FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Self {
        Self { budget, visit, work: Work::default() }
    }

    /// Records a node of the search tree.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Stop> {
        self.work.nodes += 1;
        if self.work.nodes.is_multiple_of(STEPS_PER_CHECK) { self.budget.check() } else { Ok(()) }
    }

    /// Records a choice that leaves an alternative untried.
    #[inline]
    pub(crate) fn guess(&mut self) {
        self.work.guesses += 1;
    }

    /// Records a solution: its digits in reading order.
    pub(crate) fn solution(&mut self, digits: &[u8]) -> Result<(), Stop> {
        (self.visit)(digits)
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }
}
