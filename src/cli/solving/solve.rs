//! `solve`.

use dlxs::formats::write::Value;
use dlxs::{Grid, Job, Outcome, Solver, Status, Unsupported};

use crate::common::{BatchArgs, Console, Exit, Task, parse_limit};

/// Solve puzzles, and prove each solution unique
///
/// Prints a line for each puzzle: its solution, or `none`. A puzzle with several solutions gets
/// the same one on every run, and a closing message tells how many such puzzles there were.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs solve puzzles.txt
  dlxs solve --format grid 1..4.41.2..3.3..
  dlxs solve --format csv --keep-columns -o solved.csv puzzles.csv
  dlxs solve --all --limit 10 puzzles.txt")]
pub(crate) struct Args {
    /// Stop at any one solution, without testing uniqueness
    #[arg(long, conflicts_with = "all")]
    first: bool,

    /// Print every solution, with an empty line between puzzles
    #[arg(long)]
    all: bool,

    /// With --all, print at most N solutions of a puzzle, then `more` if it has more
    #[arg(long, value_name = "N", requires = "all", value_parser = parse_limit)]
    limit: Option<u64>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        if self.all {
            super::all::run(&self.batch, self.limit, console)
        } else {
            self.batch.run(&Solve(if self.first { Job::First } else { Job::Solve }), console)
        }
    }
}

struct Solve(Job);

impl Task for Solve {
    type Finding = Outcome;
    type Error = Unsupported;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Outcome, Unsupported>> {
        solver.run_batch(puzzles, self.0)
    }

    #[inline]
    fn status(&self, outcome: &Outcome) -> Status {
        outcome.status()
    }

    #[inline]
    fn answer<'a>(&self, outcome: &'a Outcome) -> Option<Value<'a>> {
        // A solution whose uniqueness is still open would pass for a proved one.
        let is_finished = !matches!(outcome.status(), Status::Unfinished(_));
        outcome.solution().filter(|_| is_finished).map(Value::Grid)
    }

    fn columns(&self) -> &[&'static str] {
        &["solution"]
    }

    fn field<'a>(&'a self, outcome: &'a Outcome, _: &str) -> Value<'a> {
        self.answer(outcome).unwrap_or(Value::Absent)
    }

    #[inline]
    fn is_hoped_for(&self, outcome: &Outcome) -> bool {
        outcome.status() != Status::None
    }

    fn is_quick(&self) -> bool {
        true
    }

    fn shows_solutions(&self) -> bool {
        true
    }
}
