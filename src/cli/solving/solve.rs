//! `solve`.

use crate::formats::write::Value;
use crate::{Job, Outcome, Status};

use super::listing::Listing;
use crate::cli::common::{BatchArgs, Console, Exit, Reply, SeedArgs, parse_limit, with_svg};

/// Solve puzzles, and prove each solution unique
///
/// Prints a line for each puzzle: its solution, or `none`. A puzzle with several solutions gets
/// the same one on every run, and a closing message tells how many such puzzles there were.
#[derive(clap::Args, Debug)]
#[command(mut_arg("format", with_svg), mut_arg("seed", |seed| seed.requires("sample")))]
#[command(after_help = "\
Examples:
  dlxs solve puzzles.txt
  dlxs solve --format grid 1..4.41.2..3.3..
  dlxs solve --format csv --keep-columns -o solved.csv puzzles.csv
  dlxs solve --all --limit 10 puzzles.txt
  dlxs solve --sample 100 --seed 7 draft.txt")]
pub(crate) struct Args {
    /// Stop at any one solution, without testing uniqueness
    #[arg(long, conflicts_with_all = ["all", "seed"])]
    first: bool,

    /// Print every solution, with an empty line between puzzles
    #[arg(long, conflicts_with = "seed")]
    all: bool,

    /// With --all, print at most N solutions of a puzzle, then `more` if it has more
    #[arg(long, value_name = "N", requires = "all", value_parser = parse_limit)]
    limit: Option<u64>,

    /// Print N solutions of each puzzle, drawn uniformly and independently
    #[arg(long, value_name = "N", conflicts_with_all = ["first", "all", "limit"])]
    #[arg(value_parser = parse_limit)]
    sample: Option<u64>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let task = self.batch.task(console)?.columns(&["solution"]);
        let engine = self.batch.search.engine;
        if let Some(size) = self.sample {
            let seed = self.seed.or_draw("these samples", console);
            return Listing::Sample { size, seed }.run(task, engine);
        } else if self.all {
            return Listing::All { limit: self.limit }.run(task, engine);
        }
        let job = if self.first { Job::First } else { Job::Solve };
        let task = task.quick(true).shows_solutions();
        task.run(|solver, puzzles| solver.run_batch(puzzles, job), render)
    }
}

#[inline]
fn render(outcome: &Outcome, reply: &mut Reply<'_>) {
    let status = outcome.status();
    // A solution whose uniqueness is still open would pass for a proved one.
    let solution = outcome.solution().filter(|_| !matches!(status, Status::Unfinished(_)));
    let solution = solution.map_or(Value::Absent, Value::Grid);
    reply.set_outcome(outcome);
    reply.hope(status != Status::None);
    reply.row(solution, &[solution]);
}
