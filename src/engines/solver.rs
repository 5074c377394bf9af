//! The public solver: its settings, and how a batch is shared among threads.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Duration;

use super::cores::{Cores, Place};
use super::outcome::{Job, Outcome};
use super::policy::{self, Policy};
use super::registry::{Engine, Engines, Unsupported};
use super::searcher::Task;
use super::settings::Settings;
use crate::search::{Budget, Count, Estimate, Monitor, Stop, fork_join};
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
#[derive(Default)]
pub struct Solver {
    settings: Settings,
    /// Whether this is one of [`workers`](Self::workers), whose batches stay on one thread.
    is_worker: bool,
    engines: Engines,
    /// The engines of the other threads, kept warm between batches.
    helpers: Vec<Engines>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.settings.fmt(f)
    }
}

/// A clone has the same settings and monitor, and shares the threads.
impl Clone for Solver {
    fn clone(&self) -> Self {
        Self { settings: self.settings.clone(), ..Self::new() }
    }
}

impl Solver {
    /// A solver with the `auto` engine, all cores and no timeout.
    pub fn new() -> Self {
        Self::default()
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

    /// The handle by which its searches are followed and cancelled.
    pub fn own_monitor(&self) -> &Monitor {
        &self.settings.monitor
    }

    /// Does a job on one puzzle. A long count uses all the threads.
    pub fn run(&mut self, puzzle: &Grid, job: Job) -> Result<Outcome, Unsupported> {
        self.policy().run_one(puzzle, job)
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
            return self.policy().run(&puzzles, job);
        }
        let Self { settings, engines, helpers, .. } = self;
        let shares = puzzles.chunks(share);
        helpers.resize_with(helpers.len().max(threads.min(shares.len()) - 1), Engines::default);
        let workers = [engines].into_iter().chain(helpers).take(threads);
        let run = |engines: &mut &mut Engines, share| Policy { engines, settings }.run(share, job);
        let mut all = Vec::with_capacity(puzzles.len());
        fork_join(workers, shares, run).into_iter().for_each(|results| all.extend(results));
        all
    }

    /// [`run_batch`](Self::run_batch) for bare digits, on the caller's thread. `take` is shown each
    /// streak of puzzles that differ only in their solutions: their places, the outcome of the
    /// first, and perhaps the solutions of all. It returns false if the lanes can't do this.
    pub(crate) fn run_plain(
        &mut self,
        puzzles: &[[u8; 81]],
        job: Job,
        take: impl FnMut(Range<usize>, &Outcome, &[[u8; 81]]) -> ControlFlow<()>,
    ) -> bool {
        self.policy().run_plain(puzzles, job, take)
    }

    /// Shows `visit` the solutions of a puzzle in a fixed order, until it breaks, which counts as
    /// [`Stop::Limit`]. An engine that keeps no order leaves this to Dancing Links.
    pub fn for_each_solution(
        &mut self,
        puzzle: &Grid,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Count, Unsupported> {
        self.policy().list(puzzle, &mut visit)
    }

    /// Shows `visit` solutions of a puzzle until it breaks, each drawn uniformly and independently.
    /// The count is of those shown, and is exact only if there is no solution. A seed gives the
    /// same samples on any processor and thread count.
    pub fn for_each_sample(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        mut visit: impl FnMut(Grid) -> ControlFlow<()>,
    ) -> Result<Count, Unsupported> {
        self.policy().sample(puzzle, seed, &mut visit)
    }

    /// Estimates the number of solutions, or counts them if there is time. It takes the
    /// [`timeout`](Self::timeout), or a second if there is none.
    pub fn estimate(&mut self, puzzle: &Grid, seed: u64) -> Result<Estimate, Unsupported> {
        self.policy().estimate(puzzle, seed)
    }

    /// For each classic 9x9 puzzle, cell and digit: is there a solution with another digit in that
    /// cell? It runs on the caller's thread.
    pub(crate) fn has_other_solution(
        &mut self,
        questions: &[(Grid, u16, u8)],
    ) -> Result<Vec<bool>, Stop> {
        let tasks: Vec<Task> = (questions.iter())
            .map(|(puzzle, cell, digit)| Task { puzzle, excluded: Some((*cell as u8, *digit)) })
            .collect();
        self.policy().solvable(&tasks)
    }

    /// For each classic 9x9 puzzle, the digits that each cell has in some solutions, and whether
    /// those are all. It gives up on a long search, or on meeting `limit` solutions. It runs on the
    /// lanes and on the caller's thread, whatever the settings.
    pub(crate) fn options_seen(&mut self, puzzles: &[&Grid], limit: u64) -> Vec<([u32; 81], bool)> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        let tasks: Vec<Task> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        let lanes = &mut self.engines.lanes;
        self.settings.on_one_core(|budget| {
            let report = lanes.unions(&tasks, limit, budget.monitor());
            let is_all = report.findings.iter().map(|it| !it.unfinished && it.found < limit);
            report.unions.iter().copied().zip(is_all).collect()
        })
    }

    /// Whether the settings let the lane engine search the puzzle.
    pub(crate) fn suits_lanes(&self, puzzle: &Grid) -> bool {
        policy::is_for_lanes(self.settings.engine, puzzle)
    }

    /// One solver for each thread, with these settings. Each runs batches on its caller's thread,
    /// and pauses the others while it spreads one long search over all the threads.
    pub(crate) fn workers(&self) -> impl Iterator<Item = Self> {
        (0..self.settings.cores.count()).map(|_| Self { is_worker: true, ..self.clone() })
    }

    /// Tells a worker the number of its next chunk. Until the place is dropped, no worker with a
    /// later chunk pauses this one.
    pub(crate) fn enqueue(&mut self, chunk: u64) -> Place {
        self.settings.chunk = chunk;
        self.settings.cores.enqueue(chunk)
    }

    /// Whether it has several threads or a timeout. With neither, nothing may read the clock.
    pub(crate) fn may_read_clock(&self) -> bool {
        self.settings.cores.count() > 1 || self.settings.timeout.is_some()
    }

    /// The budget of a search that starts now.
    pub(crate) fn budget(&self) -> Budget {
        self.settings.budget()
    }

    fn policy(&mut self) -> Policy<'_> {
        Policy { engines: &mut self.engines, settings: &self.settings }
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
