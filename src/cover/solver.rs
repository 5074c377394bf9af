//! The public solver: its settings, and what can be asked about a problem.

use std::ops::ControlFlow;
use std::time::Duration;

use super::factors::{Factor, Product};
use super::policy::{self, Engine};
use super::portfolio::Portfolio;
use super::problem::Problem;
use super::sample::{Sampler, Samples};
use super::solutions::{Solutions, ascending};
use super::{estimate, ordered, sweep};
use crate::search::{Budget, Count, Estimate, Monitor, Part, Stop};

/// Solves and counts exact-cover problems.
///
/// A solution is the numbers of its options, from 0 in the order they were added, ascending.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    engine: Engine,
    threads: usize,
    timeout: Option<Duration>,
    monitor: Monitor,
}

impl Solver {
    /// A solver with the `auto` engine, all cores and no timeout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the most threads that search at once; 0 means one per core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the time that each call may take. For [`solutions`](Self::solutions) and
    /// [`samples`](Self::samples) it runs from the making of the iterator.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the handle by which searches are followed and cancelled.
    #[must_use]
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Finds any one solution, which may differ from run to run, or proves that there is none.
    pub fn solve<I, C>(&self, problem: &Problem<I, C>) -> Result<Option<Vec<usize>>, Stop> {
        let (result, solution) = self.ask(problem, &self.budget(), |all| all.count(Some(1)));
        match result.count.stopped_by() {
            Some(stop @ (Stop::Timeout | Stop::Cancelled)) => Err(stop),
            Some(Stop::Limit) => Ok(Some(ascending(solution))),
            None => Ok(None),
        }
    }

    /// The solutions in a fixed order, found lazily on the caller's thread.
    pub fn solutions<I, C>(&self, problem: &Problem<I, C>) -> Solutions {
        Solutions::new(policy::board(self.engine, problem.matrix()), self.budget())
    }

    /// Shows `visit` the solutions in the order of [`solutions`](Self::solutions), while all
    /// threads search ahead. If it breaks, that counts as [`Stop::Limit`].
    pub fn for_each_solution<I, C>(
        &self,
        problem: &Problem<I, C>,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Count {
        let matrix = problem.matrix();
        let board = || policy::board(self.engine, matrix);
        let threads = policy::threads(self.threads, matrix);
        let shared =
            (threads > 1).then(|| ordered::for_each(&board, threads, &self.budget(), &mut visit));
        let count = shared.flatten().unwrap_or_else(|| {
            let mut found = 0;
            let end = self.solutions(problem).try_for_each(|solution| {
                let flow = visit(&solution?);
                found += 1;
                if flow.is_break() { Err(Stop::Limit) } else { Ok(()) }
            });
            Count::new(found, end.err())
        });
        self.monitor.report(0, None);
        count
    }

    /// Counts the solutions, and stops on reaching the limit, if any.
    ///
    /// Subproblems that repeat are counted once, with a cache of at most about 512 MiB.
    pub fn count<I, C>(&self, problem: &Problem<I, C>, limit: Option<u64>) -> Count {
        self.ask(problem, &self.budget(), |all| all.count(limit).0.count)
    }

    /// [`count`](Self::count) for one part of the search tree.
    pub fn count_part<I, C>(
        &self,
        problem: &Problem<I, C>,
        part: Part,
        limit: Option<u64>,
    ) -> Count {
        self.ask(problem, &self.budget(), |all| all.count_part(part, limit))
    }

    /// Estimates the number of solutions, in the time of the timeout, or else with a fixed amount
    /// of work that takes about a second. If the count can be finished in the first half, the
    /// estimate is exact.
    pub fn estimate<I, C>(&self, problem: &Problem<I, C>, seed: u64) -> Estimate {
        let budget = self.budget();
        // If the budget runs out here, the estimate says so.
        let matrix = sweep::in_order(problem.matrix(), &budget);
        let matrix = matrix.unwrap_or_else(|_| problem.matrix().clone());
        let count = |half: &Budget| self.ask(problem, half, |all| all.count(None).0);
        estimate::estimate(&matrix, self.engine, &[], seed, &budget, count)
    }

    /// Solutions drawn uniformly and independently, on the caller's thread. It counts them first.
    /// A seed gives the same ones on any processor.
    pub fn samples<I, C>(&self, problem: &Problem<I, C>, seed: u64) -> Samples {
        Samples::new(Sampler::unordered(problem.matrix(), self.engine, seed), self.budget())
    }

    fn ask<I, C, T>(
        &self,
        problem: &Problem<I, C>,
        budget: &Budget,
        question: impl FnOnce(Product<'_>) -> T,
    ) -> T {
        let factors = &Factor::all_of(problem.matrix());
        question(Product { factors, engine: self.engine, threads: self.threads, budget })
    }

    pub(super) fn portfolio<I, C>(&self, problem: &Problem<I, C>) -> Portfolio {
        Portfolio::new(problem.matrix(), self.engine)
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::start(self.timeout, &self.monitor)
    }
}
