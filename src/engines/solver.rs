//! The front door: settings in, outcomes out, on as many threads as the work is worth.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::cores::{Cores, Place};
use super::lanes::Task;
use super::settings::Settings;
use super::worker::Worker;
use super::{Engine, Job, Outcome, Unsupported};
use crate::search::{Budget, Count, Monitor, Stop, unpoisoned};
use crate::sudoku::Grid;

/// The most puzzles that a thread takes at a time: enough that the lanes are seldom draining, and
/// few enough to stay in the cache.
const LARGEST_SHARE: usize = 8192;

/// The fewest that are worth a thread: half the widest lanes, or some dozen searches one by one.
const SMALLEST_LANE_SHARE: usize = 256;
const SMALLEST_SHARE: usize = 16;

/// Solves, checks and counts Sudokus. Keep one and reuse it: it holds the engines' memory.
///
/// ```
/// use dlxs::{Grid, Job, Solver};
///
/// let puzzles: Vec<Grid> = vec![
///     "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..".parse()?,
///     "................".parse()?,
/// ];
/// let mut solver = Solver::new();
/// let outcomes = solver.run_batch(&puzzles, Job::CountUpTo(100));
/// let counts: Vec<String> = outcomes.iter().flatten().map(|it| it.count().to_string()).collect();
/// assert_eq!(counts, ["6", "100+"]);
/// # Ok::<(), dlxs::GridError>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    settings: Settings,
    /// Whether this is one of [`workers`](Self::workers), whose batches stay on one thread.
    is_worker: bool,
    worker: Worker,
    /// The engines of the other threads, kept warm between batches.
    helpers: Vec<Worker>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the `auto` engine, all cores and no timeout.
    pub fn new() -> Self {
        let cores = Arc::new(Cores::new(0));
        let settings = Settings {
            engine: Engine::Auto,
            timeout: None,
            monitor: Monitor::new(),
            cores,
            chunk: 0,
        };
        Self { settings, is_worker: false, worker: Worker::default(), helpers: Vec::new() }
    }

    /// Sets the engine.
    #[must_use]
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Sets the most threads that are busy at once; 0 means one per core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.cores = Arc::new(Cores::new(threads));
        self
    }

    /// Sets the time that each puzzle may take, from the start of its own search. The clock is
    /// read every few milliseconds, so a search that is shorter than that may finish regardless.
    #[must_use]
    pub fn timeout(mut self, timeout: Option<Duration>) -> Self {
        self.settings.timeout = timeout;
        self
    }

    /// Sets the handle by which searches are followed and cancelled.
    #[must_use]
    pub fn monitor(mut self, monitor: Monitor) -> Self {
        self.settings.monitor = monitor;
        self
    }

    /// Does a job on one puzzle. A long count uses all the threads.
    pub fn run(&mut self, puzzle: &Grid, job: Job) -> Result<Outcome, Unsupported> {
        self.worker.run(&self.settings, &[puzzle], job).swap_remove(0)
    }

    /// Does a job on many puzzles, far faster than one by one. The results are in input order.
    pub fn run_batch<'a>(
        &mut self,
        puzzles: impl IntoIterator<Item = &'a Grid>,
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
        let threads = if self.is_worker { 1 } else { self.settings.cores.count() };
        let share = self.share(&puzzles, threads);
        if share >= puzzles.len() {
            return self.worker.run(&self.settings, &puzzles, job);
        }
        let mut results: Vec<Vec<_>> = puzzles.chunks(share).map(|_| Vec::new()).collect();
        let helpers = threads.min(results.len()) - 1;
        self.helpers.resize_with(helpers.max(self.helpers.len()), Worker::default);
        let queue = Mutex::new(puzzles.chunks(share).zip(&mut results));
        let next = || unpoisoned(queue.lock()).next();
        let serve = |worker: &mut Worker| {
            while let Some((puzzles, results)) = next() {
                *results = worker.run(&self.settings, puzzles, job);
            }
        };
        thread::scope(|scope| {
            for helper in &mut self.helpers[..helpers] {
                // If the system has no thread to give, those that run do all the work.
                thread::Builder::new().spawn_scoped(scope, || serve(helper)).ok();
            }
            serve(&mut self.worker);
        });
        let mut all = Vec::with_capacity(puzzles.len());
        results.into_iter().for_each(|results| all.extend(results));
        all
    }

    /// Shows `visit` the solutions of a puzzle in a fixed order, until it breaks, which counts as
    /// [`Stop::Limit`]. The lanes keep no order, so [`Engine::Lanes`] leaves this to Dancing Links.
    pub fn for_each_solution(
        &mut self,
        puzzle: &Grid,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Count, Unsupported> {
        self.settings.admit(puzzle)?;
        Ok(self.worker.for_each_solution(&self.settings, puzzle, &mut visit))
    }

    /// For each classic 9x9 puzzle, cell and digit: is there a solution with another digit in that
    /// cell? It runs on the lanes and on the caller's thread, whatever the settings.
    pub(crate) fn has_other_solution(
        &mut self,
        questions: &[(Grid, u16, u8)],
    ) -> Result<Vec<bool>, Stop> {
        let tasks: Vec<Task> = (questions.iter())
            .map(|(puzzle, cell, digit)| Task { puzzle, excluded: Some((*cell as u8, *digit)) })
            .collect();
        self.worker.solvable(&self.settings, &tasks)
    }

    /// Whether the settings let the lane engine search the puzzle.
    pub(crate) fn suits_lanes(&self, puzzle: &Grid) -> bool {
        self.settings.suits_lanes(puzzle)
    }

    /// One solver for each thread, with these settings. Each runs batches on its caller's thread,
    /// and pauses the others while it spreads one long search over all the threads.
    pub(crate) fn workers(&self) -> Vec<Self> {
        let worker = |_| Self {
            settings: self.settings.clone(),
            is_worker: true,
            worker: Worker::default(),
            helpers: Vec::new(),
        };
        (0..self.settings.cores.count()).map(worker).collect()
    }

    /// Tells a worker the number of its next chunk. Until the place is dropped, no worker with a
    /// later chunk pauses this one.
    pub(crate) fn enqueue(&mut self, chunk: u64) -> Place {
        self.settings.chunk = chunk;
        self.settings.cores.enqueue(chunk)
    }

    /// The budget of a search that starts now.
    pub(crate) fn budget(&self) -> Budget {
        self.settings.budget()
    }

    /// How many puzzles of a batch a thread takes at a time.
    fn share(&self, puzzles: &[&Grid], threads: usize) -> usize {
        let (smallest, turns) = match puzzles.first() {
            _ if threads == 1 => return LARGEST_SHARE,
            Some(puzzle) if self.suits_lanes(puzzle) => (SMALLEST_LANE_SHARE, 2),
            _ => (SMALLEST_SHARE, 16),
        };
        puzzles.len().div_ceil(threads.saturating_mul(turns)).clamp(smallest, LARGEST_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn questions_about_clues_heed_the_timeout() {
        let hard: Grid =
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
                .parse()
                .unwrap();
        let mut solver = Solver::new().timeout(Some(Duration::ZERO));
        assert_eq!(solver.has_other_solution(&vec![(hard, 1, 1); 2000]), Err(Stop::Timeout));
    }
}
