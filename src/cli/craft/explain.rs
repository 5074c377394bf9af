//! `explain`.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::ensure;
use dlxs::craft::{self, Explanation, StepKind};
use dlxs::formats::{Chunk, Symbols};
use dlxs::{Grid, Job, Solver, Status, Stop};

use super::audience::{Audience, Moment};
use super::page::Page;
use super::watch::Screen;
use crate::common::{Console, Exit, InputArgs, Output, OutputArgs, SearchArgs, parse_seconds};

/// Show the steps that solve each puzzle, as a person would find them
///
/// Prints the grid of candidates, then each step with its reason: singles, locked candidates and
/// pairs, and where those get stuck, each guess and backtrack. Rows are A to I, columns 1 to 9.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs explain puzzle.txt
  dlxs generate --difficulty expert | dlxs explain --watch --delay 0.2")]
pub(crate) struct Args {
    /// Play the steps in the terminal
    #[arg(long, conflicts_with_all = ["output", "timeout"])]
    watch: bool,

    /// How long --watch shows each step
    #[arg(long, value_name = "SECONDS", default_value = "0.6", requires = "watch")]
    #[arg(value_parser = parse_seconds)]
    delay: Duration,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        ensure!(
            !self.watch || io::stdout().is_terminal(),
            "--watch needs a terminal; without it, explain prints the steps"
        );
        let mut puzzles = self.input.open(console)?;
        let mut output = self.output.open(console)?;
        let mut solver = self.search.solver(console);
        let (mut chunk, mut exit, mut gap) = (Chunk::new(), Exit::Success, "");
        while puzzles.fill(&mut chunk, 1) > 0 {
            for record in chunk.iter() {
                let title = format!("{}:{}", puzzles.file(), record.line());
                write!(output, "{}", std::mem::replace(&mut gap, "\n"))?;
                let complain = |cause: &str| {
                    console.complain(puzzles.file(), record.line(), cause);
                    Exit::Incomplete
                };
                exit = exit.max(match record.grid() {
                    Ok(puzzle) => {
                        let lesson = Lesson { puzzle, symbols: record.symbols(), console };
                        match self.show(&lesson, &title, &mut solver, &mut output)? {
                            Status::None => Exit::Negative,
                            Status::Unfinished(_) => complain("the search ran out of time"),
                            _ => Exit::Success,
                        }
                    }
                    Err(fault) => {
                        writeln!(output, "{title}\n\ninvalid")?;
                        complain(&fault.to_string())
                    }
                });
                output.flush()?;
            }
        }
        output.finish(exit)
    }

    fn show(
        &self,
        lesson: &Lesson<'_>,
        title: &str,
        solver: &mut Solver,
        output: &mut Output,
    ) -> anyhow::Result<Status> {
        let (steps, symbols) = (Explanation::new(lesson.puzzle), lesson.symbols);
        if self.watch {
            let monitor = lesson.console.monitor();
            let screen = Screen::open(output, title, (&steps, symbols), self.delay, monitor)?;
            lesson.teach(steps, screen, solver, None)
        } else {
            let mut page = Page { output, symbols };
            page.grid(title, &steps, &steps.candidates())?;
            lesson.teach(steps, page, solver, self.search.effort.timeout)
        }
    }
}

/// One puzzle to explain.
struct Lesson<'a> {
    puzzle: &'a Grid,
    symbols: &'a Symbols,
    console: &'a Console,
}

impl Lesson<'_> {
    fn teach(
        &self,
        mut steps: Explanation,
        mut audience: impl Audience,
        solver: &mut Solver,
        timeout: Option<Duration>,
    ) -> anyhow::Result<Status> {
        let (start, mut number, mut guesses) = (Instant::now(), 0, 0);
        let mut before = steps.candidates();
        while let Some(step) = steps.next() {
            ensure!(!self.console.monitor().is_cancelled(), Stop::Cancelled);
            if timeout.is_some_and(|timeout| start.elapsed() > timeout) {
                audience.end(&steps, "timeout")?;
                return Ok(Status::Unfinished(Stop::Timeout));
            }
            number += 1;
            guesses += u64::from(step.kind() == StepKind::Guess);
            let (step, words) = (&step, &step.describe(self.symbols));
            audience.step(&Moment {
                number,
                step,
                words,
                candidates_before: &before,
                after: &steps,
            })?;
            before = steps.candidates();
        }
        if steps.solution().is_none() {
            audience.end(&steps, "The puzzle has no solution.")?;
            return Ok(Status::None);
        }
        // Deductions lose no solution, so only a guess can have passed one by.
        let status = match guesses {
            0 => Status::Unique,
            _ => solver.run(self.puzzle, Job::Check)?.status(),
        };
        ensure!(status != Status::Unfinished(Stop::Cancelled), Stop::Cancelled);
        let work =
            format!("{} and {}", amount(number, "step", "s"), amount(guesses, "guess", "es"));
        audience.end(&steps, &format!("Solved with {work}. {}", self.remark(status, solver)))?;
        Ok(status)
    }

    fn remark(&self, status: Status, solver: &mut Solver) -> String {
        match status {
            Status::Unique => match craft::rate(solver, [self.puzzle]).pop() {
                Some(Ok(grade)) => format!("The solution is unique, and the grade is {grade}."),
                _ => "The solution is unique.".to_owned(),
            },
            Status::Multiple => "There are other solutions too.".to_owned(),
            _ => "The search for a second solution ran out of time.".to_owned(),
        }
    }
}

fn amount(number: u64, noun: &str, plural_ending: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { plural_ending })
}
