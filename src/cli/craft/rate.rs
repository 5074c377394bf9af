//! `rate`.

use dlxs::craft::{self, Difficulty, Error};
use dlxs::formats::write::Value;
use dlxs::{Grid, Solver, Status};

use super::{Finding, findings, status_of};
use crate::common::{BatchArgs, Console, Exit, Task};

/// Grade classic 9x9 puzzles by the techniques that they need
///
/// Prints a line for each puzzle: `simple` (naked singles), `easy` (hidden singles),
/// `intermediate` (pairs or locked candidates) or `expert` (a guess); else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs rate puzzles.txt
  dlxs rate --format csv --keep-columns puzzles.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        self.batch.run(&Rate, console)
    }
}

struct Rate;

impl Task for Rate {
    type Finding = Finding<Difficulty>;
    type Error = Error;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Self::Finding, Error>> {
        findings(craft::rate(solver, puzzles))
    }

    fn status(&self, grade: &Self::Finding) -> Status {
        status_of(grade)
    }

    fn answer<'a>(&self, grade: &'a Self::Finding) -> Option<Value<'a>> {
        grade.ok().map(|difficulty| Value::Text(difficulty.name()))
    }

    fn columns(&self) -> &[&'static str] {
        &["difficulty"]
    }

    fn field<'a>(&'a self, grade: &'a Self::Finding, _: &str) -> Value<'a> {
        self.answer(grade).unwrap_or(Value::Absent)
    }

    fn is_quick(&self) -> bool {
        true
    }
}
