//! Taking a view through the steps of one puzzle.

use std::io;

use crate::craft::{self, Explanation, Step};
use crate::{Grid, Monitor, Solver, Status, Stop};
use anyhow::ensure;

/// Where an explanation is shown: a page or a screen.
pub(super) trait View {
    /// Shows the step of this number, from 1, which `now` has just taken.
    fn step(&mut self, number: u64, step: &Step, now: &Explanation) -> io::Result<()>;

    fn end(&mut self, now: &Explanation, verdict: &str) -> io::Result<()>;
}

pub(super) fn is_guess(step: &Step) -> bool {
    step.technique() == "guess"
}

/// Shows every step, and then the verdict.
pub(super) fn walk(
    view: &mut dyn View,
    puzzle: &Grid,
    mut steps: Explanation,
    solver: &mut Solver,
    monitor: &Monitor,
) -> anyhow::Result<Status> {
    let (mut number, mut guesses) = (0, 0);
    while let Some(step) = steps.next() {
        ensure!(!monitor.is_cancelled(), Stop::Cancelled);
        (number, guesses) = (number + 1, guesses + u64::from(is_guess(&step)));
        view.step(number, &step, &steps)?;
    }
    let status = steps.status(solver);
    ensure!(status != Status::Unfinished(Stop::Cancelled), Stop::Cancelled);
    let (work, guesses) = (amount(number, "step", "s"), amount(guesses, "guess", "es"));
    let verdict = match (steps.rated(), steps.solution()) {
        (Some(rated), Some(_)) => {
            let technique = rated.technique().map(|name| format!(" ({name})")).unwrap_or_default();
            format!("Solved with {work}. The rating is {rated}{technique}.")
        }
        (Some(rated), None) => format!("The rating is {rated}.\n\ntimeout"),
        (None, Some(_)) => {
            format!("Solved with {work} and {guesses}. {}", remark(puzzle, status, solver))
        }
        (None, None) if status == Status::None => "The puzzle has no solution.".to_owned(),
        (None, None) => "timeout".to_owned(),
    };
    view.end(&steps, &verdict)?;
    Ok(status)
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
