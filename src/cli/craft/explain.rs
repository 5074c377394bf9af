//! `explain`.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crate::craft::{self, Scale};
use crate::formats::write::Format;
use crate::formats::{Chunk, Record};
use crate::jobs::craft as jobs;
use crate::{Solver, Status, Stop};
use anyhow::ensure;

use super::ScaleArgs;
use super::page::Page;
use super::walkthrough::{View, walk};
use super::watch::Screen;
use crate::cli::common::{BatchArgs, Console, Exit, Output, SolverArgs, parse_seconds};

/// Show the steps that solve each puzzle, as a person would find them
///
/// Prints the grid of candidates, then each step with its reason: singles, locked candidates and
/// pairs, and where those get stuck, each guess and backtrack. With `--scale se`, the steps are
/// those behind the rating, with no guess. `csv` and `jsonl` give a row for each. Rows are A to
/// I, columns 1 to 9.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs explain puzzle.txt
  dlxs explain --scale se --format jsonl puzzle.txt
  dlxs generate --difficulty expert | dlxs explain --watch --delay 0.2")]
pub(crate) struct Args {
    #[command(flatten)]
    scale: ScaleArgs,

    /// Play the steps in the terminal
    #[arg(long, conflicts_with_all = ["output", "timeout", "format"])]
    watch: bool,

    /// How long --watch shows each step
    #[arg(long, value_name = "SECONDS", default_value = "0.6", requires = "watch")]
    #[arg(value_parser = parse_seconds)]
    delay: Duration,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let results = &self.batch.results;
        if results.format.format == Format::Line && !results.keep_columns {
            return self.as_text(console);
        }
        ensure!(results.format.format.has_fields(), "explain prints text, csv or jsonl");
        self.batch.task(console)?.run(&jobs::Explain { scale: self.scale.scale, positions: false })
    }

    fn as_text(&self, console: &Console) -> anyhow::Result<Exit> {
        ensure!(
            !self.watch || io::stdout().is_terminal(),
            "--watch needs a terminal; without it, explain prints the steps"
        );
        let mut puzzles = self.batch.input.open(console)?;
        let output = self.batch.results.output.open_as("text", console)?;
        let solver = self.batch.search.solver(console);
        let mut explainer = Explainer { args: self, solver, output, console };
        let (mut chunk, mut exit, mut gap) = (Chunk::new(), Exit::Success, "");
        while puzzles.fill(&mut chunk, 1) > 0 {
            for record in chunk.iter() {
                write!(explainer.output, "{}", std::mem::replace(&mut gap, "\n"))?;
                exit = exit.max(explainer.explain(puzzles.file(), record)?);
                explainer.output.flush()?;
            }
        }
        explainer.output.finish(exit)
    }
}

/// Explains records one after another, as text.
struct Explainer<'a> {
    args: &'a Args,
    solver: Solver,
    output: Output,
    console: &'a Console,
}

impl Explainer<'_> {
    fn explain(&mut self, file: &str, record: Record<'_>) -> anyhow::Result<Exit> {
        let Self { args, solver, output, console } = self;
        let (title, symbols) = (&format!("{file}:{}", record.line()), record.symbols());
        let complain = |cause: &dyn Display| {
            console.complain(file, record.line(), cause);
            Exit::Incomplete
        };
        let mut refuse = |cause: &dyn Display| {
            writeln!(output, "{title}\n\ninvalid")?;
            Ok(complain(cause))
        };
        let puzzle = match record.grid() {
            Ok(puzzle) => puzzle,
            Err(fault) => return refuse(fault),
        };
        let status = match craft::explain(solver, puzzle, args.scale.scale) {
            Ok(steps) => {
                let (start, monitor) = ((&steps, symbols), console.monitor());
                let view: &mut dyn View = match args.watch {
                    true => &mut Screen::open(output, title, start, args.delay, monitor)?,
                    false => &mut Page::open(output, title, start)?,
                };
                walk(view, puzzle, steps, solver, monitor)?
            }
            Err(error) => {
                let Some(status) = error.status() else { return refuse(&error) };
                ensure!(status != Status::Unfinished(Stop::Cancelled), Stop::Cancelled);
                writeln!(output, "{title}\n\n{}", status.name())?;
                status
            }
        };
        Ok(match status {
            Status::Unfinished(_) => complain(&Stop::Timeout),
            Status::None => Exit::Negative,
            Status::Multiple if args.scale.scale == Scale::Se => Exit::Negative,
            _ => Exit::Success,
        })
    }
}
