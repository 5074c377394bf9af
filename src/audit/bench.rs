//! Timing an engine on a set of puzzles.

use std::time::Duration;

use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::search::{Stop, Stopwatch, sort_by_rank};
use crate::sudoku::Grid;

/// Puzzles per call when timing batches: enough to keep the lanes full, few enough that the
/// outcomes stay in cache.
const BATCH: usize = 16384;

/// How long a solver took over a set of puzzles.
#[derive(Clone, Debug)]
pub struct Timings {
    total: Duration,
    guesses: Option<u64>,
    unfinished: usize,
    times: Vec<Duration>,
    slowest_first: Vec<usize>,
}

impl Timings {
    /// Times each puzzle on its own. Cancelling the solver's monitor ends the run early.
    pub fn each(solver: &mut Solver, puzzles: &[Grid], job: Job) -> Result<Self, Unsupported> {
        let mut timings = Self::warmed_up(solver, puzzles)?;
        for puzzle in puzzles {
            let start = Stopwatch::start();
            let outcome = solver.run(puzzle, job)?;
            timings.times.push(start.elapsed());
            timings.add(&outcome);
            if is_cancelled(solver) {
                break;
            }
        }
        timings.unfinished += puzzles.len() - timings.times.len();
        timings.total = timings.times.iter().sum();
        timings.slowest_first = (0..timings.times.len()).collect();
        sort_by_rank(&mut timings.slowest_first, |&at| -(timings.times[at].as_nanos() as i64));
        Ok(timings)
    }

    /// Times the puzzles as a batch, in which they overlap and so have no times of their own.
    pub fn batch(solver: &mut Solver, puzzles: &[Grid], job: Job) -> Result<Self, Unsupported> {
        let mut timings = Self::warmed_up(solver, puzzles)?;
        for batch in puzzles.chunks(BATCH) {
            if is_cancelled(solver) {
                timings.unfinished += batch.len();
                continue;
            }
            let start = Stopwatch::start();
            let outcomes = solver.run_batch(batch, job);
            timings.total += start.elapsed();
            for outcome in outcomes {
                timings.add(&outcome?);
            }
        }
        Ok(timings)
    }

    /// The time for all the puzzles.
    pub fn total(&self) -> Duration {
        self.total
    }

    /// The [guesses](Outcome::guesses) for all the puzzles, if the engine counts them.
    pub fn guesses(&self) -> Option<u64> {
        self.guesses
    }

    /// How many searches were cut short, or never begun because the run was cancelled. If there are
    /// any, the times are lower bounds.
    pub fn unfinished(&self) -> usize {
        self.unfinished
    }

    /// Each puzzle's time, in input order. Empty for a batch.
    pub fn times(&self) -> &[Duration] {
        &self.times
    }

    /// The indices of the puzzles, slowest first. Empty for a batch.
    pub fn slowest(&self) -> &[usize] {
        &self.slowest_first
    }

    /// The least time within which `percent` of the puzzles were done: 50 gives the median.
    pub fn percentile(&self, percent: u8) -> Option<Duration> {
        let rank = (self.times.len() * usize::from(percent.min(100))).div_ceil(100);
        let index = self.slowest_first.iter().rev().nth(rank.saturating_sub(1))?;
        Some(self.times[*index])
    }

    /// Has the solver build its tables, so that the first puzzle does not pay for them.
    fn warmed_up(solver: &mut Solver, puzzles: &[Grid]) -> Result<Self, Unsupported> {
        if let Some(shape) = puzzles.first().map(Grid::shape) {
            solver.run(&Grid::from_valid(shape, &vec![1; shape.cells()]), Job::First)?;
        }
        let (total, unfinished, times, slowest_first) = Default::default();
        Ok(Self { total, guesses: Some(0), unfinished, times, slowest_first })
    }

    fn add(&mut self, outcome: &Outcome) {
        self.guesses = self.guesses.zip(outcome.guesses()).map(|(sum, more)| sum + more);
        self.unfinished += usize::from(matches!(outcome.status(), Status::Unfinished(_)));
    }
}

fn is_cancelled(solver: &Solver) -> bool {
    solver.budget().check() == Err(Stop::Cancelled)
}
