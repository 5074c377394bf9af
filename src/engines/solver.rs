//! The front door: settings, and the choice of engine.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use super::dlx::Dlx;
use super::tally::Tally;
use super::{Engine, Job, Outcome, Unsupported, reference};
use crate::search::{Budget, Count, Monitor, Stop};
use crate::sudoku::{Grid, Shape};

/// Solves, checks and counts Sudokus. Keep one and reuse it: it holds the engines' memory.
#[derive(Debug)]
pub struct Solver {
    engine: Engine,
    threads: usize,
    timeout: Option<Duration>,
    monitor: Monitor,
    dlx: Dlx,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the `auto` engine, all cores and no timeout.
    pub fn new() -> Self {
        Self {
            engine: Engine::Auto,
            threads: 0,
            timeout: None,
            monitor: Monitor::new(),
            dlx: Dlx::default(),
        }
    }

    /// Sets the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the most threads that are busy at once; 0 means one per core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the time that each puzzle may take, from the start of its own search.
    #[must_use]
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the handle by which searches are followed and cancelled.
    #[must_use]
    pub fn monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Does a job on one puzzle.
    pub fn run(&mut self, puzzle: &Grid, job: Job) -> Result<Outcome, Unsupported> {
        if self.uses_dlx() {
            let (budget, threads) = (self.budget(), self.threads);
            return Ok(self.dlx.run(puzzle, job, &budget, threads));
        }
        let mut solution = None;
        let (count, guesses) = self.visit(puzzle, job.limit(), &mut |digits| {
            if job.wants_solution() && solution.is_none() {
                solution = Some(Grid::from_valid(puzzle.shape(), digits));
            }
            ControlFlow::Continue(())
        })?;
        Ok(Outcome { count, solution, guesses })
    }

    /// Does a job on many puzzles, far faster than one by one. The results are in input order.
    pub fn run_batch<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        puzzles.into_iter().map(|puzzle| self.run(puzzle, job)).collect()
    }

    /// Shows `visit` the solutions of a puzzle in a fixed order, until it breaks, which counts as
    /// [`Stop::Limit`].
    pub fn for_each_solution(
        &mut self,
        puzzle: &Grid,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Count, Unsupported> {
        if self.uses_dlx() {
            let budget = self.budget();
            return Ok(self.dlx.for_each_solution(puzzle, &budget, &mut visit));
        }
        let mut visit = |digits: &[u8]| visit(Grid::from_valid(puzzle.shape(), digits));
        Ok(self.visit(puzzle, None, &mut visit)?.0)
    }

    /// One solver for each thread, with these settings. Each runs batches on its caller's thread,
    /// and pauses the others while it spreads one long search over all the threads.
    pub(crate) fn workers(&self) -> Vec<Self> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = if self.threads == 0 { cores() } else { self.threads };
        (0..threads)
            .map(|_| Self { monitor: self.monitor.clone(), dlx: Dlx::default(), ..*self })
            .collect()
    }

    /// The budget of a search that starts now.
    pub(crate) fn budget(&self) -> Budget {
        Budget::start(self.timeout, &self.monitor)
    }

    fn uses_dlx(&self) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Dlx | Engine::Lanes)
    }

    fn visit(
        &mut self,
        puzzle: &Grid,
        limit: Option<u64>,
        visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(Count, u64), Unsupported> {
        if *puzzle.shape() != Shape::CLASSIC {
            return Err(Unsupported { engine: self.engine, shape: puzzle.shape().clone() });
        }
        let (budget, mut found) = (self.budget(), 0);
        let mut take = |digits: &[u8]| {
            found += 1;
            if visit(digits).is_break() || Some(found) == limit { Err(Stop::Limit) } else { Ok(()) }
        };
        let mut tally = Tally::new(&budget, &mut take);
        let stop = reference::search(self.engine, puzzle, &mut tally).err();
        let guesses = tally.guesses();
        Ok((Count::new(found, stop), guesses))
    }
}
