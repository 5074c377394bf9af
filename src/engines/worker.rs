//! One thread's engines, and which of them gets which search.
//!
//! Classic puzzles go through the lanes together. The few that prove long, and all other puzzles,
//! are searched one by one, each on its own clock; a long count then takes all cores.

use std::ops::ControlFlow;

use super::dlx::Dlx;
use super::lanes::{Finding, Lanes, Mode, Order, Report, Task, spread};
use super::outcome::UNCOUNTED;
use super::settings::Settings;
use super::{Engine, Job, Outcome, Status, Unsupported, method};
use crate::search::{Budget, Count, Stop};
use crate::sudoku::Grid;

/// A sweep costs the same for one puzzle as for hundreds, so `auto` tries Dancing Links first on a
/// batch smaller than this, for about as many steps as a run of the lanes takes at the least.
const LANE_BATCH: usize = 8;
const STEPS_BEFORE_LANES: u64 = 400;

/// The steps of Dancing Links after which a count is worth starting threads for.
const STEPS_BEFORE_SPREADING: u64 = 20_000;

/// The steps of Dancing Links that take a small share of the time between two reviews of the lanes.
const STEPS_PER_REVIEW: u64 = 256;

#[derive(Debug, Default)]
pub(super) struct Worker {
    dlx: Dlx,
    lanes: Lanes,
}

impl Worker {
    /// Does a job on each puzzle.
    pub(super) fn run(
        &mut self,
        settings: &Settings,
        puzzles: &[&Grid],
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        let in_lanes = !matches!(job, Job::CountPart(..) | Job::CountUpTo(0));
        let suits_lanes = |puzzle: &Grid| in_lanes && settings.suits_lanes(puzzle);
        let mut outcomes = if puzzles.iter().all(|puzzle| suits_lanes(puzzle)) {
            self.run_classic(settings, puzzles, job)
        } else {
            let classic: Vec<&Grid> =
                puzzles.iter().copied().filter(|it| suits_lanes(it)).collect();
            let mut classic = self.run_classic(settings, &classic, job).into_iter();
            let mut outcome =
                |puzzle: &Grid| match suits_lanes(puzzle).then(|| classic.next()).flatten() {
                    Some(outcome) => outcome,
                    None => settings.admit(puzzle).map(|()| self.run_alone(settings, puzzle, job)),
                };
            puzzles.iter().map(|puzzle| outcome(puzzle)).collect()
        };
        if job == Job::Solve {
            self.settle_solutions(settings, puzzles, &mut outcomes);
        }
        outcomes
    }

    /// Whether each of some classic puzzles has a solution.
    pub(super) fn solvable(
        &mut self,
        settings: &Settings,
        tasks: &[Task],
    ) -> Result<Vec<bool>, Stop> {
        let report = run_lanes(&mut self.lanes, settings, tasks, Job::CountUpTo(1), Mode::Thorough);
        report.stop.map_or_else(|| Ok(report.findings.iter().map(|it| it.found > 0).collect()), Err)
    }

    /// Shows `visit` the solutions of an admitted puzzle in a fixed order, until it breaks.
    pub(super) fn for_each_solution(
        &mut self,
        settings: &Settings,
        puzzle: &Grid,
        visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Count {
        if !settings.is_classic_method() {
            return self.dlx.for_each_solution(puzzle, &settings.budget(), visit);
        }
        let mut visit = |digits: &[u8]| visit(Grid::from_valid(puzzle.shape(), digits));
        method::visit(settings.engine, puzzle, &settings.budget(), None, &mut visit).count
    }

    fn run_classic(
        &mut self,
        settings: &Settings,
        puzzles: &[&Grid],
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        if settings.engine != Engine::Auto || puzzles.len() >= LANE_BATCH {
            return self.run_together(settings, puzzles, job);
        }
        let attempt = |puzzle: &&Grid| {
            self.dlx.run_within(puzzle, job, STEPS_BEFORE_LANES, &settings.budget())
        };
        let attempts: Vec<Option<Outcome>> = puzzles.iter().map(attempt).collect();
        let failed = puzzles.iter().zip(&attempts).filter(|(_, attempt)| attempt.is_none());
        let hard: Vec<&Grid> = failed.map(|(&puzzle, _)| puzzle).collect();
        let mut hard = self.run_together(settings, &hard, job).into_iter();
        attempts.into_iter().filter_map(|attempt| attempt.map(Ok).or_else(|| hard.next())).collect()
    }

    fn run_together(
        &mut self,
        settings: &Settings,
        puzzles: &[&Grid],
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        if puzzles.is_empty() {
            return Vec::new();
        }
        let tasks: Vec<Task> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        let report = run_lanes(&mut self.lanes, settings, &tasks, job, Mode::Batch);
        let mut outcomes: Vec<_> =
            (0..tasks.len()).map(|task| Ok(outcome_of(report, task, job))).collect();
        if report.stop.is_none() {
            let long = report.findings.iter().enumerate().filter(|(_, finding)| finding.unfinished);
            for (task, found) in long.map(|(task, it)| (task, it.found)).collect::<Vec<_>>() {
                let mut outcome = self.run_alone(settings, puzzles[task], job);
                // A search that is cut short again may not have got as far as the first did.
                if outcome.count.at_least() < found.into() {
                    outcome.count = Count::new(found, outcome.count.stopped_by());
                }
                outcomes[task] = Ok(outcome);
            }
        }
        outcomes
    }

    /// Which solution the lanes meet first depends on the other puzzles in the batch, so those
    /// with several are solved once more, in a way that depends on nothing else.
    fn settle_solutions(
        &mut self,
        settings: &Settings,
        puzzles: &[&Grid],
        outcomes: &mut [Result<Outcome, Unsupported>],
    ) {
        let (tasks, outcomes): (Vec<Task>, Vec<&mut Outcome>) = (puzzles.iter().zip(outcomes))
            .filter_map(|(&puzzle, outcome)| Some((puzzle, outcome.as_mut().ok()?)))
            .filter(|(puzzle, it)| it.status() == Status::Multiple && settings.suits_lanes(puzzle))
            .map(|(puzzle, outcome)| (Task::from(puzzle), outcome))
            .unzip();
        if tasks.is_empty() {
            return;
        }
        let report = run_lanes(&mut self.lanes, settings, &tasks, Job::First, Mode::Repeatable);
        for (index, (task, outcome)) in tasks.iter().zip(outcomes).enumerate() {
            match outcome_of(report, index, Job::First).solution {
                Some(solution) => outcome.solution = Some(solution),
                None => {
                    *outcome = settings
                        .cores
                        .with_one(|| self.dlx.run(task.puzzle, Job::Solve, &settings.budget(), 1))
                }
            }
        }
    }

    /// Does a job on one admitted puzzle that is not for a batch of the lanes.
    fn run_alone(&mut self, settings: &Settings, puzzle: &Grid, job: Job) -> Outcome {
        let limit = job.limit();
        if limit == Some(0) {
            return Outcome::counted(Count::new(0, Some(Stop::Limit)));
        }
        if let Job::CountPart(part, _) = job {
            let pieces = self.dlx.part(puzzle, part);
            return self.count_on_all_cores(settings, &pieces, limit);
        }
        if settings.is_classic_method() {
            return settings
                .cores
                .with_one(|| method::run(settings.engine, puzzle, job, &settings.budget()));
        }
        let wants_few = limit.is_some_and(|limit| limit <= 2);
        if wants_few && settings.suits_lanes(puzzle) {
            return settings.cores.with_one(|| self.race(settings, puzzle, job));
        }
        let steps = if wants_few { u64::MAX } else { STEPS_BEFORE_SPREADING };
        let attempt = || self.dlx.run_within(puzzle, job, steps, &settings.budget());
        let attempt = (settings.engine != Engine::Lanes).then(|| settings.cores.with_one(attempt));
        attempt.flatten().unwrap_or_else(|| {
            self.count_on_all_cores(settings, std::slice::from_ref(puzzle), limit)
        })
    }

    /// Searches on all the lanes for a solution or two. Under `auto`, Dancing Links has turns in
    /// between, each twice as long as the last: it also branches on a digit's places, which settles
    /// at once the sparse grids that the lanes find long, but it is far slower on a wide tree.
    fn race(&mut self, settings: &Settings, puzzle: &Grid, job: Job) -> Outcome {
        let budget = settings.budget();
        let (mut reviews, mut rival) = (0u64, None);
        let review = &mut |_: &[Finding]| {
            reviews += 1;
            if settings.engine == Engine::Auto && reviews.is_power_of_two() {
                let steps = STEPS_BEFORE_SPREADING + reviews * STEPS_PER_REVIEW;
                rival = self.dlx.run_within(puzzle, job, steps, &budget);
            }
            if rival.is_some() { Err(Stop::Limit) } else { budget.check() }
        };
        let report = self.lanes.run(order(&[puzzle.into()], job, Mode::Thorough, review));
        rival.unwrap_or_else(|| outcome_of(report, 0, job))
    }

    /// Counts the solutions of some puzzles of one shape together, on one clock.
    fn count_on_all_cores(
        &mut self,
        settings: &Settings,
        pieces: &[Grid],
        limit: Option<u64>,
    ) -> Outcome {
        settings.cores.with_all(settings.chunk, |threads| {
            let budget = settings.budget();
            if pieces.iter().all(|piece| settings.suits_lanes(piece)) {
                return Outcome::counted(spread::count(
                    &mut self.lanes,
                    pieces,
                    limit,
                    &budget,
                    threads,
                ));
            }
            let mut total = Outcome { count: Count::new(0, None), solution: None, guesses: 0 };
            for piece in pieces {
                let found = total.count.at_least_u64().unwrap_or(u64::MAX);
                let job = limit.map_or(Job::Count, |limit| Job::CountUpTo(limit - found));
                let outcome = match settings.engine {
                    Engine::Auto | Engine::Dlx => self.dlx.run(piece, job, &budget, threads),
                    engine => method::run(engine, piece, job, &budget),
                };
                let found = total.count.at_least() + outcome.count.at_least();
                total.count = Count::big(found, outcome.count.stopped_by());
                total.guesses = total.guesses.saturating_add(outcome.guesses);
                if !total.count.is_exact() {
                    break;
                }
            }
            total
        })
    }
}

/// Runs a batch on the lanes, on one core and on no clock: each task has only a share of the core,
/// and one that needs long is set aside.
fn run_lanes<'a>(
    lanes: &'a mut Lanes,
    settings: &Settings,
    tasks: &[Task],
    job: Job,
    mode: Mode,
) -> &'a Report {
    let budget = Budget::start(None, &settings.monitor);
    settings.cores.with_one(|| lanes.run(order(tasks, job, mode, &mut |_| budget.check())))
}

fn order<'a>(
    tasks: &'a [Task],
    job: Job,
    mode: Mode,
    review: &'a mut dyn FnMut(&[Finding]) -> Result<(), Stop>,
) -> Order<'a> {
    let (limit, wants_solutions) = (job.limit().unwrap_or(u64::MAX), job.wants_solution());
    Order { tasks, limit, wants_solutions, mode, review }
}

#[inline]
fn outcome_of(report: &Report, task: usize, job: Job) -> Outcome {
    let finding = report.findings[task];
    let count = match job.limit() {
        Some(limit) if finding.found >= limit => Count::new(limit, Some(Stop::Limit)),
        _ => Count::new(
            finding.found,
            finding.unfinished.then(|| report.stop.unwrap_or(Stop::Timeout)),
        ),
    };
    let has_solution = job.wants_solution() && finding.found > 0;
    let solution = has_solution.then(|| Grid::classic(report.solutions[task]));
    Outcome { count, solution, guesses: UNCOUNTED }
}
