//! `count`.

use crate::formats::write::Value;
use crate::{Job, Part, Stop};

use super::record_seed;
use crate::cli::common::{BatchArgs, Console, EstimateArgs, Exit, Grids, parse_limit, parse_part};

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
  dlxs count --part 3/8 puzzles.txt
  dlxs count --estimate --variant windoku sparse.txt")]
pub(crate) struct Args {
    /// Stop counting a puzzle at N solutions
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Count only part I of N of each search; the N counts add up to the whole
    #[arg(long, value_name = "I/N", value_parser = parse_part)]
    part: Option<Part>,

    #[command(flatten)]
    estimate: EstimateArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        if let Some(seed) = self.estimate.seed(console) {
            return self.estimate(seed, console);
        }
        let job = match self.part {
            Some(part) => Job::CountPart { part, limit: self.limit },
            None => self.limit.map_or(Job::Count, Job::CountUpTo),
        };
        // A row names its part, since its status and count are those of the part.
        let part = self.part.map(|part| part.to_string());
        let columns = &["count", "exact", "part"][..if part.is_some() { 3 } else { 2 }];
        let part = part.as_deref().map_or(Value::Absent, Value::Text);
        let is_quick = matches!(job, Job::CountUpTo(..=QUICK_LIMIT));
        self.batch.task(console)?.columns(columns).quick(is_quick).run(
            |solver, puzzles| solver.run_batch(puzzles, job),
            |outcome, reply| {
                let count = Value::Count(outcome.count());
                reply.set_outcome(outcome);
                reply.row(count, &[count, Value::Bool(outcome.count().is_exact()), part]);
            },
        )
    }

    fn estimate(&self, seed: u64, console: &Console) -> anyhow::Result<Exit> {
        self.batch.task(console)?.columns(EstimateArgs::COLUMNS).run_in_order(
            |solver, puzzles: Grids<'_>| {
                let estimate =
                    |(index, _, puzzle)| solver.estimate(puzzle, record_seed(seed, index));
                puzzles.indexed().map(estimate).collect()
            },
            |estimate, reply| {
                match estimate.count().stopped_by() {
                    Some(Stop::Timeout) => reply.set_word("estimated"),
                    _ => reply.set_status(estimate.count().into()),
                }
                let place = format!("{}:{}", reply.file(), reply.record().line());
                EstimateArgs::render(estimate, place, console, |it, values| reply.row(it, values));
            },
        )
    }
}
