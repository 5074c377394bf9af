//! Runs requests on the kernel of the processor's back end.

use super::kernel::Kernel;
use super::request::{Mode, Poll, Report, Request, Tasks};
use super::schedule;
use crate::engines::outcome::Job;
use crate::engines::searcher::Task;
use crate::engines::vector::{self, Backend, ForVector, Vector};
use crate::search::{Budget, Monitor};

/// So few tasks leave most lanes idle, and then narrow vectors are quicker than 512 bits, whose
/// planes overflow the first-level cache.
const SMALL_BATCH: usize = 32;

/// The lane engine. It takes its memory when it first runs.
pub(in crate::engines) struct Lanes {
    backend: Backend,
    /// The kernel of `backend`, and a narrower one for small batches.
    runners: [Option<Runner>; 2],
    report: Report,
    spare: Report,
}

/// A kernel of any back end, ready to run.
type Runner = Box<dyn FnMut(Request, &mut Report) + Send + Sync>;

impl Lanes {
    pub(super) fn on(backend: Backend) -> Self {
        Self { backend, runners: [None, None], report: Report::default(), spare: Report::default() }
    }

    /// Searches in a mode that sets long tasks aside. That reads no clock, since each task has only
    /// a share of the core.
    pub(crate) fn batch(
        &mut self,
        tasks: &[Task],
        job: Job,
        mode: Mode,
        monitor: &Monitor,
    ) -> &Report {
        self.search(Request::new(
            Tasks::Grids(tasks),
            job,
            mode,
            &Budget::start(None, monitor),
            &mut |_| Ok(()),
        ))
    }

    /// As [`batch`](Self::batch) in [`Mode::Batch`], for bare digits. For [`Job::Solve`], a puzzle
    /// with several solutions has that of [`Mode::Repeatable`], or else is unfinished. The report
    /// is lent, so that the lanes can go on while it is read.
    pub(crate) fn plain(&mut self, puzzles: &[[u8; 81]], job: Job, monitor: &Monitor) -> Report {
        let budget = Budget::start(None, monitor);
        let search = |lanes: &mut Self, puzzles: &[[u8; 81]], job: Job, mode: Mode| {
            lanes.search(Request::new(Tasks::Plain(puzzles), job, mode, &budget, &mut |_| Ok(())));
        };
        search(self, puzzles, job, Mode::Batch);
        let mut report = std::mem::replace(&mut self.report, std::mem::take(&mut self.spare));
        let tasks = 0..if job == Job::Solve { puzzles.len() } else { 0 };
        let several = Vec::from_iter(tasks.filter(|&task| report.findings[task].found > 1));
        if !several.is_empty() {
            let again = Vec::from_iter(several.iter().map(|&task| puzzles[task]));
            search(self, &again, Job::First, Mode::Repeatable);
            for (at, task) in several.into_iter().enumerate() {
                report.findings[task].unfinished = self.report.findings[at].found == 0;
                report.solutions[task] = self.report.solutions[at];
            }
        }
        report
    }

    /// Takes a report back, for its buffers.
    pub(crate) fn reuse(&mut self, report: Report) {
        self.spare = report;
    }

    /// As [`batch`](Self::batch), for the union of each task's solutions, until it has met `limit`.
    pub(crate) fn unions(&mut self, tasks: &[Task], limit: u64, monitor: &Monitor) -> &Report {
        let (budget, poll) = (Budget::start(None, monitor), &mut |_: &_| Ok(()));
        let request =
            Request::new(Tasks::Grids(tasks), Job::CountUpTo(limit), Mode::Batch, &budget, poll);
        self.search(Request { wants_union: true, ..request })
    }

    /// Searches in [`Mode::Exhaustive`], with all tasks on one clock.
    pub(crate) fn exhaustive(
        &mut self,
        tasks: &[Task],
        job: Job,
        budget: &Budget,
        poll: Poll,
    ) -> &Report {
        self.search(Request::new(Tasks::Grids(tasks), job, Mode::Exhaustive, budget, poll))
    }

    pub(super) fn search(&mut self, request: Request) -> &Report {
        let is_small = request.tasks.len() <= SMALL_BATCH && request.mode != Mode::Exhaustive;
        let (runner, backend) = match self.backend {
            Backend::Avx512 if is_small => (&mut self.runners[1], Backend::NarrowAvx512),
            backend => (&mut self.runners[0], backend),
        };
        let monitor = request.budget.monitor();
        let run = runner.get_or_insert_with(|| vector::dispatch(backend, NewRunner));
        run(request, &mut self.report);
        monitor.record("lanes", self.report.work);
        &self.report
    }
}

impl Default for Lanes {
    fn default() -> Self {
        Self::on(match Backend::chosen() {
            Backend::Avx512 if Backend::splits_wide_vectors() => Backend::NarrowAvx512,
            backend => backend,
        })
    }
}

struct NewRunner;

impl ForVector for NewRunner {
    type Output = Runner;

    fn build<V: Vector>(self) -> Runner {
        let mut kernel = Kernel::<V>::new();
        Box::new(move |request, report| schedule::run(&mut kernel, request, report))
    }
}
