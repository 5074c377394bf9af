//! What the lanes are asked to search, and what they report.

use crate::engines::outcome::{Job, Outcome};
use crate::engines::searcher::Task;
use crate::search::{Budget, Count, Stop, Work};
use crate::sudoku::Grid;

/// How the lanes treat a long search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Leave it unfinished, so that it can be searched on its own with its own clock and all cores.
    Batch,
    /// Finish it.
    Exhaustive,
    /// Leave it unfinished after a fixed amount of work. Each task keeps to one lane and never
    /// waits for another, so its result depends on the task alone, on any back end.
    Repeatable,
}

/// Is shown the findings so far, every few milliseconds. An error ends the run.
pub(crate) type Poll<'a> = &'a mut dyn FnMut(&[Finding]) -> Result<(), Stop>;

/// The puzzles of a request.
#[derive(Clone, Copy)]
pub(super) enum Tasks<'a> {
    Grids(&'a [Task<'a>]),
    /// Givens and nothing else.
    Plain(&'a [[u8; 81]]),
}

impl<'a> Tasks<'a> {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        match self {
            Self::Grids(tasks) => tasks.len(),
            Self::Plain(puzzles) => puzzles.len(),
        }
    }

    #[inline(always)]
    pub(super) fn givens(self, task: usize) -> &'a [u8; 81] {
        match self {
            Self::Grids(tasks) => tasks[task].puzzle.digits().try_into().expect("a task is 9x9"),
            Self::Plain(puzzles) => &puzzles[task],
        }
    }
}

/// The terms of one run of the lanes.
pub(super) struct Request<'a> {
    pub(super) tasks: Tasks<'a>,
    /// The number of solutions at which a task stops; at least 1.
    pub(crate) limit: u64,
    pub(crate) wants_solutions: bool,
    /// Whether to report the union of each task's solutions. The search then skips those that add
    /// nothing to it, and so gives no count.
    pub(crate) wants_union: bool,
    pub(crate) mode: Mode,
    pub(crate) budget: &'a Budget,
    pub(crate) poll: Poll<'a>,
}

impl<'a> Request<'a> {
    pub(super) fn new(
        tasks: Tasks<'a>,
        job: Job,
        mode: Mode,
        budget: &'a Budget,
        poll: Poll<'a>,
    ) -> Self {
        let (limit, wants_solutions) = (job.limit().unwrap_or(u64::MAX), job.wants_solution());
        Self { tasks, limit, wants_solutions, wants_union: false, mode, budget, poll }
    }
}

/// What the search of one task has found.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finding {
    /// The number of solutions, which may overshoot the limit.
    pub(crate) found: u64,
    /// Whether the search ended short of both its limit and the end of its tree.
    pub(crate) unfinished: bool,
    /// The run's number of sweeps when the search began.
    pub(super) started: u64,
}

/// The result of a run. Its buffers serve one run after another.
#[derive(Debug, Default)]
pub(crate) struct Report {
    /// One for each task.
    pub(crate) findings: Vec<Finding>,
    /// If solutions were wanted, the first of each task that has found any.
    pub(crate) solutions: Vec<[u8; 81]>,
    /// If unions were wanted, the digits that each task's solutions have in each cell.
    pub(crate) unions: Vec<[u32; 81]>,
    /// What ended the run early.
    pub(crate) stop: Option<Stop>,
    /// Sweeps of the whole planes.
    pub(super) sweeps: u64,
    /// The work of all lanes together.
    pub(super) work: Work,
}

impl Report {
    /// The outcome of one task of a request that was made for `job`. A task that was set aside
    /// counts as out of time.
    #[inline(always)]
    pub(crate) fn outcome(&self, task: usize, job: Job) -> Outcome {
        let Finding { found, unfinished, .. } = self.findings[task];
        let count = match job.limit() {
            Some(limit) if found >= limit => Count::new(limit, Some(Stop::Limit)),
            _ => Count::new(found, unfinished.then(|| self.stop.unwrap_or(Stop::Timeout))),
        };
        let has_solution = job.wants_solution() && found > 0;
        let solution = has_solution.then(|| Grid::classic(self.solutions[task]));
        Outcome { count, solution, guesses: None }
    }
}
