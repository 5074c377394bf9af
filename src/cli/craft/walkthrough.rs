//! Taking a view through the steps of one puzzle.

use std::time::{Duration, Instant};

use crate::craft::se::{self, Rating};
use crate::craft::{self, Explanation, StepKind};
use crate::formats::Symbols;
use crate::{Grid, Job, Monitor, Solver, Status, Stop};
use anyhow::ensure;

use super::view::{Emphasis, ShownStep, Snapshot, View};

/// Up to this rating, a step can be seen without pencilmarks.
const WITHOUT_PENCILMARKS: Rating = Rating::from_tenths(25);

pub(super) struct Walkthrough<'a> {
    pub(super) view: Box<dyn View + 'a>,
    pub(super) symbols: &'a Symbols,
    pub(super) monitor: &'a Monitor,
}

impl Walkthrough<'_> {
    /// Shows simple steps, and guesses where they fail.
    pub(super) fn with_guesses(
        mut self,
        puzzle: &Grid,
        mut steps: Explanation,
        solver: &mut Solver,
        timeout: Option<Duration>,
    ) -> anyhow::Result<Status> {
        let (start, mut number, mut guesses) = (Instant::now(), 0, 0);
        let mut now = Snapshot::from(&steps);
        while let Some(step) = steps.next() {
            ensure!(!self.monitor.is_cancelled(), Stop::Cancelled);
            let before = std::mem::replace(&mut now, Snapshot::from(&steps));
            if timeout.is_some_and(|timeout| start.elapsed() > timeout) {
                self.view.end(&now, steps.solution().is_some(), "timeout")?;
                return Ok(Status::Unfinished(Stop::Timeout));
            }
            let is_guess = step.kind() == StepKind::Guess;
            (number, guesses) = (number + 1, guesses + u64::from(is_guess));
            self.view.step(&ShownStep {
                number,
                words: step.describe(self.symbols),
                placed: step.placed(),
                eliminated: step.eliminated().collect(),
                emphasis: if is_guess { Emphasis::Guess } else { Emphasis::None },
                before: &before,
                after: &now,
            })?;
        }
        if steps.solution().is_none() {
            self.view.end(&now, false, "The puzzle has no solution.")?;
            return Ok(Status::None);
        }
        // Deductions lose no solution, so only a guess can have passed one by.
        let status = match guesses {
            0 => Status::Unique,
            _ => solver.run(puzzle, Job::Check)?.status(),
        };
        ensure!(status != Status::Unfinished(Stop::Cancelled), Stop::Cancelled);
        let (steps, guesses) = (amount(number, "step", "s"), amount(guesses, "guess", "es"));
        let remark = remark(puzzle, status, solver);
        self.view.end(&now, true, &format!("Solved with {steps} and {guesses}. {remark}"))?;
        Ok(status)
    }

    /// Shows the steps behind a rating on the Sudoku Explainer scale.
    pub(super) fn rated(mut self, mut steps: se::Explanation) -> anyhow::Result<Status> {
        let (mut number, mut hardest) = (0, WITHOUT_PENCILMARKS);
        let mut now = Snapshot::from(&steps);
        while let Some(Ok(step)) = steps.next() {
            ensure!(!self.monitor.is_cancelled(), Stop::Cancelled);
            let before = std::mem::replace(&mut now, Snapshot::from(&steps));
            number += 1;
            self.view.step(&ShownStep {
                number,
                words: step.describe(self.symbols),
                placed: step.placed(),
                eliminated: step.eliminated().collect(),
                emphasis: if step.rating() > hardest {
                    Emphasis::HardestYet
                } else {
                    Emphasis::None
                },
                before: &before,
                after: &now,
            })?;
            hardest = hardest.max(step.rating());
        }
        let rated = steps.rated().expect("the steps have ended");
        let work = amount(number, "step", "s");
        let technique = rated.technique().map(|name| format!(" ({name})")).unwrap_or_default();
        let (status, verdict) = match rated.stop() {
            None => {
                (Status::Unique, format!("Solved with {work}. The rating is {rated}{technique}."))
            }
            Some(Stop::Cancelled) => return Err(Stop::Cancelled.into()),
            Some(stop) => (Status::Unfinished(stop), format!("The rating is {rated}.\n\ntimeout")),
        };
        self.view.end(&now, status == Status::Unique, &verdict)?;
        Ok(status)
    }
}

fn remark(puzzle: &Grid, status: Status, solver: &mut Solver) -> String {
    match status {
        Status::Unique => match craft::rate(solver, [puzzle]).pop() {
            Some(Ok(grade)) => format!("The solution is unique, and the grade is {grade}."),
            _ => "The solution is unique.".to_owned(),
        },
        Status::Multiple => "There are other solutions too.".to_owned(),
        _ => "The search for a second solution ran out of time.".to_owned(),
    }
}

fn amount(number: u64, noun: &str, plural_ending: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { plural_ending })
}
