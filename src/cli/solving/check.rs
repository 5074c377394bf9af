//! `check`.

use dlxs::formats::write::Value;
use dlxs::{Grid, Job, Outcome, Solver, Status, Unsupported};

use crate::common::{BatchArgs, Console, Exit, Task, status_word};

/// Test whether each puzzle has exactly one solution
///
/// Prints a line for each puzzle: `unique`, `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs check puzzles.txt
  dlxs check --minimal puzzles.txt
  dlxs check --keep unique -o puzzles.csv puzzles.csv")]
pub(crate) struct Args {
    /// Print only the records with this verdict, as they came, under their header
    #[arg(long, value_name = "WORD")]
    #[arg(value_parser = ["unique", "multiple", "none", "timeout"])]
    keep: Option<String>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        self.batch.run(&Check { keep: self.keep.as_deref() }, console)
    }
}

struct Check<'a> {
    keep: Option<&'a str>,
}

impl Task for Check<'_> {
    type Finding = Outcome;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Outcome, Unsupported>> {
        solver.run_batch(puzzles, Job::Check)
    }

    fn status(&self, outcome: &Outcome) -> Status {
        outcome.status()
    }

    fn answer<'a>(&self, _: &'a Outcome) -> Option<Value<'a>> {
        None
    }

    fn columns(&self) -> &[&'static str] {
        &[]
    }

    fn field<'a>(&self, _: &'a Outcome, _: &str) -> Value<'a> {
        Value::Absent
    }

    fn is_hoped_for(&self, outcome: &Outcome) -> bool {
        self.is_filter() || outcome.status() == Status::Unique
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn is_filter(&self) -> bool {
        self.keep.is_some()
    }

    fn keeps(&self, outcome: &Outcome) -> bool {
        self.keep.is_none_or(|word| word == status_word(outcome.status()))
    }
}
