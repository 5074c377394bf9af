//! The front door: settings, and what can be asked about a problem.

use std::ops::ControlFlow;
use std::time::Duration;

use super::engine::{Engine, Plan};
use super::hunt::{Hunt, Quota};
use super::links::Links;
use super::solutions::{Cursor, Solutions};
use super::walk::Piece;
use super::{Problem, count, ordered, split};
use crate::search::{Budget, Count, Monitor, Part, Stop};

/// Up to this limit a count begins as a hunt, which has no heavy tails.
const FEW_SOLUTIONS: u64 = 100;

/// How long a hunt goes on before the search turns to the whole tree, where threads and the cache
/// are the better way to show that there are no more solutions.
const HUNT_STEPS: u64 = 2_000_000;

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

    /// Sets the time that each call may take. For [`solutions`](Self::solutions) it runs from the
    /// making of the iterator.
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
        let (count, options) = self.find_few(problem, 1);
        let mut solution: Vec<usize> = options.into_iter().map(|option| option as usize).collect();
        solution.sort_unstable();
        match count.stopped_by() {
            Some(Stop::Limit) => Ok(Some(solution)),
            Some(stop) => Err(stop),
            None => Ok(None),
        }
    }

    /// The solutions in a fixed order, found lazily on the caller's thread.
    pub fn solutions<I, C>(&self, problem: &Problem<I, C>) -> Solutions {
        Solutions::new(Cursor::new(self.plan(problem).board()), self.budget())
    }

    /// Shows `visit` the solutions in the order of [`solutions`](Self::solutions), while all
    /// threads search ahead. If it breaks, that counts as [`Stop::Limit`].
    pub fn for_each_solution<I, C>(
        &self,
        problem: &Problem<I, C>,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Count {
        let plan = self.plan(problem);
        let shared =
            (plan.threads() > 1).then(|| ordered::for_each(plan, &self.budget(), &mut visit));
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
        match limit {
            Some(few @ ..=FEW_SOLUTIONS) => self.find_few(problem, few).0,
            _ => count(self.plan(problem), vec![Piece::whole(&[])], limit, &self.budget()).count,
        }
    }

    /// [`count`](Self::count) for one part of the search tree.
    pub fn count_part<I, C>(
        &self,
        problem: &Problem<I, C>,
        part: Part,
        limit: Option<u64>,
    ) -> Count {
        let budget = self.budget();
        let pieces =
            split::pieces_of_part(&mut Links::new(problem.matrix().clone()), &[], part, &budget);
        match pieces {
            Ok(pieces) => count(self.plan(problem), pieces, limit, &budget).count,
            Err(stop) => Count::new(0, Some(stop)),
        }
    }

    /// A count up to a small limit, and the options of a solution if it is not 0.
    fn find_few<I, C>(&self, problem: &Problem<I, C>, limit: u64) -> (Count, Vec<u32>) {
        let (budget, mut hunt) = (self.budget(), Hunt::default());
        let quota = Quota { solutions: Some(limit), steps: HUNT_STEPS };
        let hunted = hunt.run(&mut Links::new(problem.matrix().clone()), &[], quota, &budget);
        if let Some(count) = hunted {
            return (count, hunt.solution().to_vec());
        }
        let census = count(self.plan(problem), vec![Piece::whole(&[])], Some(limit), &budget);
        (census.count, census.witness.unwrap_or_default())
    }

    fn plan<'a, I, C>(&self, problem: &'a Problem<I, C>) -> Plan<'a> {
        Plan::new(problem.matrix(), self.engine, self.threads)
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::start(self.timeout, &self.monitor)
    }
}
