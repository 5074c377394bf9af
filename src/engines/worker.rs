//! One thread's engines, and which of them gets which search.
//!
//! Classic puzzles go through the lanes together. The few that prove long, and all other puzzles,
//! are searched one by one, in `alone`.

use std::ops::ControlFlow;

use super::dlx::Dlx;
use super::lanes::{Finding, Lanes, Mode, Order, Report, Task};
use super::settings::Settings;
use super::{Engine, Job, Outcome, Status, Unsupported, method};
use crate::search::{Budget, Count, Stop};
use crate::sudoku::Grid;

/// A sweep costs the same for one puzzle as for hundreds, so `auto` gives a lone puzzle to Dancing
/// Links first, for the steps that solve it with hardly a wrong guess.
const STEPS_BEFORE_LANES: u64 = 100;

#[derive(Debug, Default)]
pub(super) struct Worker {
    pub(super) dlx: Dlx,
    pub(super) lanes: Lanes,
}

impl Worker {
    /// Does a job on each puzzle.
    pub(super) fn run(
        &mut self,
        settings: &Settings,
        puzzles: &[&Grid],
        job: Job,
    ) -> Vec<Result<Outcome, Unsupported>> {
        let in_lanes = !matches!(job, Job::CountPart { .. } | Job::CountUpTo(0));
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

    /// Whether each of some classic puzzles has a solution. All of them share one clock.
    pub(super) fn solvable(
        &mut self,
        settings: &Settings,
        tasks: &[Task],
    ) -> Result<Vec<bool>, Stop> {
        let budget = settings.budget();
        let review = &mut |_: &[Finding]| budget.check();
        let order = Order::new(tasks, Job::CountUpTo(1), Mode::Thorough, review);
        let report = settings.cores.with_one(|| self.lanes.run(order));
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
        if let (Engine::Auto, [puzzle]) = (settings.engine, puzzles)
            && let Some(outcome) =
                self.dlx.run_within(puzzle, job, STEPS_BEFORE_LANES, &settings.budget())
        {
            return vec![Ok(outcome)];
        }
        if puzzles.is_empty() {
            return Vec::new();
        }
        let tasks: Vec<Task> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
        let report = run_lanes(&mut self.lanes, settings, &tasks, job, Mode::Batch);
        let mut outcomes: Vec<_> =
            (0..tasks.len()).map(|task| Ok(report.outcome(task, job))).collect();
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
            match report.outcome(index, Job::First).solution {
                Some(solution) => outcome.solution = Some(solution),
                None => {
                    *outcome = settings
                        .cores
                        .with_one(|| self.dlx.run(task.puzzle, Job::Solve, &settings.budget(), 1));
                }
            }
        }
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
    settings.cores.with_one(|| lanes.run(Order::new(tasks, job, mode, &mut |_| budget.check())))
}
