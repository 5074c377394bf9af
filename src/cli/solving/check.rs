//! `check`.

use dlxs::craft;
use dlxs::formats::write::Value;
use dlxs::{Cell, Grid, Job, Outcome, Solver, Status, Unsupported};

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
    /// Also test that every clue is needed: `minimal` or `redundant` in place of `unique`
    #[arg(long)]
    minimal: bool,

    /// Print only the records with this verdict, as they came, under their header
    #[arg(long, value_name = "WORD")]
    #[arg(value_parser = ["unique", "multiple", "none", "minimal", "redundant", "timeout"])]
    keep: Option<String>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let keep = self.keep.as_deref();
        if self.minimal || matches!(keep, Some("minimal" | "redundant")) {
            self.batch.run(&Minimality { keep }, console)
        } else {
            self.batch.run(&Uniqueness { keep }, console)
        }
    }
}

struct Uniqueness<'a> {
    keep: Option<&'a str>,
}

impl Task for Uniqueness<'_> {
    type Finding = Outcome;
    type Error = Unsupported;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Outcome, Unsupported>> {
        solver.run_batch(puzzles, Job::Check)
    }

    #[inline]
    fn status(&self, outcome: &Outcome) -> Status {
        outcome.status()
    }

    #[inline]
    fn answer<'a>(&self, _: &'a Outcome) -> Option<Value<'a>> {
        None
    }

    fn columns(&self) -> &[&'static str] {
        &[]
    }

    fn field<'a>(&self, _: &'a Outcome, _: &str) -> Value<'a> {
        Value::Absent
    }

    #[inline]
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

struct Minimality<'a> {
    keep: Option<&'a str>,
}

enum Verdict {
    Minimal,
    /// With the reason, which names a clue that can go.
    Redundant(String),
    NotProvedUnique(Status),
}

impl Verdict {
    fn word(&self) -> &'static str {
        match self {
            Self::Minimal => "minimal",
            Self::Redundant(_) => "redundant",
            Self::NotProvedUnique(status) => status_word(*status),
        }
    }
}

impl Task for Minimality<'_> {
    type Finding = Verdict;
    type Error = craft::Error;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Verdict, craft::Error>> {
        let verdict = |result: Result<Option<Cell>, craft::Error>| match result {
            Ok(None) => Ok(Verdict::Minimal),
            Ok(Some(cell)) => Ok(Verdict::Redundant(format!("the clue at {cell} is not needed"))),
            Err(error) => error.status().map(Verdict::NotProvedUnique).ok_or(error),
        };
        craft::redundant_clue(solver, puzzles).into_iter().map(verdict).collect()
    }

    fn status(&self, verdict: &Verdict) -> Status {
        match verdict {
            Verdict::Minimal | Verdict::Redundant(_) => Status::Unique,
            Verdict::NotProvedUnique(status) => *status,
        }
    }

    fn answer<'a>(&self, verdict: &'a Verdict) -> Option<Value<'a>> {
        Some(Value::Text(verdict.word()))
    }

    fn columns(&self) -> &[&'static str] {
        &["minimal"]
    }

    fn field<'a>(&self, verdict: &'a Verdict, _: &str) -> Value<'a> {
        match verdict {
            Verdict::Minimal => Value::Bool(true),
            Verdict::Redundant(_) => Value::Bool(false),
            Verdict::NotProvedUnique(_) => Value::Absent,
        }
    }

    fn reason<'a>(&self, verdict: &'a Verdict) -> Option<&'a str> {
        if let Verdict::Redundant(reason) = verdict { Some(reason) } else { None }
    }

    fn is_hoped_for(&self, verdict: &Verdict) -> bool {
        self.is_filter() || matches!(verdict, Verdict::Minimal)
    }

    fn is_filter(&self) -> bool {
        self.keep.is_some()
    }

    fn keeps(&self, verdict: &Verdict) -> bool {
        let words = [verdict.word(), status_word(self.status(verdict))];
        self.keep.is_none_or(|word| words.contains(&word))
    }
}
