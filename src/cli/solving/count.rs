//! `count`.

use dlxs::formats::write::Value;
use dlxs::{Grid, Job, Outcome, Part, Solver, Status, Unsupported};

use crate::common::{BatchArgs, Console, Exit, Task, parse_limit, parse_part};

/// Up to this limit, a count takes about as long as a check.
const QUICK_LIMIT: u64 = 100;

/// Count each puzzle's solutions
///
/// Prints a line for each puzzle: `17` for an exact count, or `17+` for at least that many, when
/// the search was stopped by --limit, --timeout or Ctrl-C.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs count puzzles.txt
  dlxs count --limit 1000 --timeout 5 puzzles.txt
  dlxs count --part 3/8 puzzles.txt")]
pub(crate) struct Args {
    /// Stop counting a puzzle at N solutions
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Count only part I of N of each search; the N counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = parse_part)]
    part: Option<Part>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let job = match self.part {
            Some(part) => Job::CountPart { part, limit: self.limit },
            None => self.limit.map_or(Job::Count, Job::CountUpTo),
        };
        self.batch.run(&Count { job, part: self.part.map(|part| part.to_string()) }, console)
    }
}

struct Count {
    job: Job,
    /// Named in each row, whose status and count are then those of the part.
    part: Option<String>,
}

impl Task for Count {
    type Finding = Outcome;
    type Error = Unsupported;

    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Outcome, Unsupported>> {
        solver.run_batch(puzzles, self.job)
    }

    #[inline]
    fn status(&self, outcome: &Outcome) -> Status {
        outcome.status()
    }

    #[inline]
    fn answer<'a>(&self, outcome: &'a Outcome) -> Option<Value<'a>> {
        Some(Value::Count(outcome.count()))
    }

    fn columns(&self) -> &[&'static str] {
        if self.part.is_some() { &["count", "exact", "part"] } else { &["count", "exact"] }
    }

    fn field<'a>(&'a self, outcome: &'a Outcome, column: &str) -> Value<'a> {
        match column {
            "count" => Value::Count(outcome.count()),
            "exact" => Value::Bool(outcome.count().is_exact()),
            _ => self.part.as_deref().map_or(Value::Absent, Value::Text),
        }
    }

    #[inline]
    fn is_hoped_for(&self, _: &Outcome) -> bool {
        true
    }

    fn is_quick(&self) -> bool {
        matches!(self.job, Job::CountUpTo(..=QUICK_LIMIT))
    }
}
