//! The policy for classic puzzles, alone or together: the bitboard, the lanes, and what they leave.

use std::ops::{ControlFlow, Range};

use super::lanes::{Finding, Mode};
use super::outcome::{Job, Outcome, Status};
use super::policy::{Policy, is_for_lanes};
use super::registry::{Engine, Engines, Unsupported};
use super::searcher::{Searcher, Task};
use super::settings::Settings;
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

/// Solutions. The lanes count this many in the millisecond that bands take on a dense grid.
const SOLUTIONS_BEFORE_BANDS: u64 = 30_000;

/// The bitboard starts on a batch of at most this many puzzles. It hands the rest to the lanes
/// when, going by the last puzzle, they need more than this many guesses.
const BITBOARD_PUZZLES: usize = 64;
const BITBOARD_GUESSES: u64 = 600;

#[inline]
fn is_batched(engine: Engine, puzzle: &Grid, job: Job) -> bool {
    !matches!(job, Job::CountPart { .. } | Job::CountUpTo(0)) && is_for_lanes(engine, puzzle)
}

/// Whether the job asks for a solution, and there are several to choose from.
#[inline]
fn is_ambiguous(job: Job, outcome: &Outcome) -> bool {
    job == Job::Solve && outcome.status() == Status::Multiple
}

impl Policy<'_> {
    /// [`run`](Self::run) for one puzzle, which as a rule takes no lock, clock or allocation.
    #[inline]
    pub(super) fn run_one(&mut self, puzzle: &Grid, job: Job) -> Result<Outcome, Unsupported> {
        let Settings { engine, monitor, .. } = self.settings;
        if *engine == Engine::Auto
            && is_batched(*engine, puzzle, job)
            && let Some(outcome) = self.engines.bitboard.run_briefly(puzzle.into(), job, monitor)
            && !is_ambiguous(job, &outcome)
        {
            return Ok(outcome);
        }
        self.run(&[puzzle], job).swap_remove(0)
    }

    /// Does a job on each puzzle.
    pub(super) fn run(&mut self, puzzles: &[&Grid], job: Job) -> Vec<Result<Outcome, Unsupported>> {
        let engine = self.settings.engine;
        let is_batched = |puzzle: &&Grid| is_batched(engine, puzzle, job);
        if puzzles.iter().all(is_batched) {
            return self.run_batch(puzzles, job);
        }
        let batch: Vec<&Grid> = puzzles.iter().copied().filter(is_batched).collect();
        let mut batch = self.run_batch(&batch, job).into_iter();
        let outcome = |puzzle: &&Grid| match is_batched(puzzle).then(|| batch.next()).flatten() {
            Some(outcome) => outcome,
            None => self.engines.admit(engine, puzzle).map(|()| self.run_alone(puzzle, job)),
        };
        puzzles.iter().map(outcome).collect()
    }

    /// See [`Solver::run_plain`](super::Solver::run_plain).
    pub(super) fn run_plain(
        &mut self,
        puzzles: &[[u8; 81]],
        job: Job,
        mut take: impl FnMut(Range<usize>, &Outcome, &[[u8; 81]]) -> ControlFlow<()>,
    ) -> bool {
        let Settings { engine, monitor, cores, .. } = self.settings;
        if puzzles.len() <= BITBOARD_PUZZLES
            || !is_batched(*engine, &Grid::classic([0; 81]), job)
            || puzzles.as_flattened().iter().fold(0, |most, &digit| digit.max(most)) > 9
        {
            return false;
        }
        let first_job = self.first_job(job);
        let report = cores.with_one(|| self.engines.lanes.plain(puzzles, first_job, monitor));
        let (findings, limit) = (&report.findings, first_job.limit().unwrap_or(u64::MAX));
        let settled_below = if first_job != job { limit } else { u64::MAX };
        let found = |it: &Finding| {
            (!it.unfinished && it.found < settled_below).then_some(it.found.min(limit))
        };

        let open = (0..puzzles.len()).filter(|&task| found(&findings[task]).is_none());
        let (grids, mut outcomes): (Vec<Grid>, Vec<Outcome>) =
            open.map(|at| (Grid::classic(puzzles[at]), report.outcome(at, first_job))).unzip();
        self.settle(grids.iter().zip(&mut outcomes), job);

        let (mut start, mut outcomes) = (0, outcomes.iter());
        _ = findings.chunk_by(|a, b| found(a).is_some() && found(a) == found(b)).try_for_each(
            |same| {
                let tasks = start..start + same.len();
                start = tasks.end;
                if let Some(outcome) = found(&same[0]).is_none().then(|| outcomes.next()).flatten()
                {
                    return take(tasks, outcome, &[]);
                }
                let outcome = report.outcome(tasks.start, first_job);
                let solutions =
                    outcome.solution().map_or(&[][..], |_| &report.solutions[tasks.clone()]);
                take(tasks, &outcome, solutions)
            },
        );
        self.engines.lanes.reuse(report);
        true
    }

    /// Whether each of some classic puzzles has a solution. All of them share one clock.
    pub(super) fn solvable(&mut self, tasks: &[Task]) -> Result<Vec<bool>, Stop> {
        let (job, mut answers) = (Job::CountUpTo(1), Vec::with_capacity(tasks.len()));
        let rest =
            self.run_few(tasks, job, |outcome| answers.push(outcome.status() != Status::None));
        if !rest.is_empty() {
            self.settings.on_one_core(|budget| {
                let report = self.engines.lanes.exhaustive(rest, job, budget, &mut |_| Ok(()));
                answers.extend(report.findings.iter().map(|finding| finding.found > 0));
                report.stop.map_or(Ok(()), Err)
            })?;
        }
        Ok(answers)
    }

    /// Searches classic puzzles together, and then alone those that the lanes set aside.
    fn run_batch(&mut self, puzzles: &[&Grid], job: Job) -> Vec<Result<Outcome, Unsupported>> {
        let (Settings { monitor, cores, .. }, first_job) = (self.settings, self.first_job(job));
        let tasks: Vec<Task> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        let mut outcomes = Vec::with_capacity(tasks.len());
        let rest = self.run_few(&tasks, first_job, |outcome| outcomes.push(Ok(outcome)));
        if !rest.is_empty() {
            let lanes = &mut self.engines.lanes;
            let report = cores.with_one(|| lanes.batch(rest, first_job, Mode::Batch, monitor));
            outcomes.extend((0..rest.len()).map(|task| Ok(report.outcome(task, first_job))));
        }
        self.settle(puzzles.iter().copied().zip(outcomes.iter_mut().flatten()), job);
        outcomes
    }

    /// What a batch does of a job: it leaves a long count to bands.
    fn first_job(&self, job: Job) -> Job {
        let is_long = job.limit().is_none_or(|limit| limit > SOLUTIONS_BEFORE_BANDS);
        let is_capped = is_long && self.settings.engine == Engine::Auto;
        if is_capped { Job::CountUpTo(SOLUTIONS_BEFORE_BANDS) } else { job }
    }

    /// Does what a batch has left undone of a job.
    fn settle<'p>(&mut self, batch: impl Iterator<Item = (&'p Grid, &'p mut Outcome)>, job: Job) {
        let (is_capped, mut ambiguous) = (self.first_job(job) != job, Vec::new());
        for (puzzle, outcome) in batch {
            let stop = outcome.count.stopped_by();
            if stop == Some(Stop::Timeout) || is_capped && stop == Some(Stop::Limit) {
                let found = outcome.count.at_least();
                *outcome = self.run_alone(puzzle, job);
                // A search that is cut short again may not have got as far as the first did.
                if outcome.count.at_least() < found {
                    outcome.count = Count::big(found, outcome.count.stopped_by());
                }
            }
            if is_ambiguous(job, outcome) {
                ambiguous.push((puzzle, outcome));
            }
        }
        if !ambiguous.is_empty() {
            self.settle_solutions(ambiguous);
        }
    }

    /// Searches tasks on the bitboard for as long as that beats the lanes, and returns the rest.
    fn run_few<'t>(
        &mut self,
        mut tasks: &'t [Task],
        job: Job,
        mut take: impl FnMut(Outcome),
    ) -> &'t [Task<'t>] {
        let (Settings { engine, monitor, .. }, mut guesses) = (self.settings, 0);
        while let [task, rest @ ..] = tasks
            && *engine == Engine::Auto
            && tasks.len() <= BITBOARD_PUZZLES
            && guesses * tasks.len() as u64 <= BITBOARD_GUESSES
            && let Some(outcome) = self.engines.bitboard.run_briefly(*task, job, monitor)
        {
            (tasks, guesses) = (rest, outcome.guesses.unwrap_or(0));
            take(outcome);
        }
        tasks
    }

    /// Which solution the lanes meet first depends on the other puzzles in the batch, so those
    /// with several are solved once more, in a way that depends on nothing else.
    fn settle_solutions(&mut self, ambiguous: Vec<(&Grid, &mut Outcome)>) {
        let (Engines { lanes, dlx, .. }, settings) = (&mut *self.engines, self.settings);
        let tasks: Vec<Task> = ambiguous.iter().map(|&(puzzle, _)| puzzle.into()).collect();
        let report = settings
            .cores
            .with_one(|| lanes.batch(&tasks, Job::First, Mode::Repeatable, &settings.monitor));
        for (task, (puzzle, outcome)) in ambiguous.into_iter().enumerate() {
            match report.outcome(task, Job::First).solution {
                Some(solution) => outcome.solution = Some(solution),
                None if settings.monitor.is_cancelled() => {
                    *outcome = Outcome::stopped(Stop::Cancelled)
                }
                None => *outcome = settings.on_one_core(|it| dlx.run(puzzle, Job::Solve, it, 1)),
            }
        }
    }
}
