//! `solve`, `count` and `check`.

use std::num::NonZeroU64;

use super::common::{BatchArgs, Console, CountArgs, Exit, SeedArgs, Style, parse_limit, with_svg};
use crate::jobs::solving as jobs;

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Solve(Solve),
    Count(Count),
    Check(Check),
}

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
pub(crate) struct Solve {
    /// Stop at any one solution, without testing uniqueness
    #[arg(long, conflicts_with_all = ["all", "seed"])]
    first: bool,

    /// Print every solution, with an empty line between puzzles
    #[arg(long, conflicts_with = "seed")]
    all: bool,

    /// With --all, print at most N solutions of a puzzle, then `more` if it has more
    #[arg(long, value_name = "N", requires = "all", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,

    /// Print N solutions of each puzzle, drawn uniformly and independently
    #[arg(long, value_name = "N", conflicts_with_all = ["first", "all", "limit"])]
    #[arg(value_parser = parse_limit)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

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
pub(crate) struct Count {
    #[command(flatten)]
    count: CountArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// Test whether each puzzle has exactly one solution
///
/// Prints a line for each puzzle: `unique`, `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs check puzzles.txt
  dlxs check --minimal puzzles.txt
  dlxs check --keep unique -o puzzles.csv puzzles.csv")]
pub(crate) struct Check {
    /// Also test that every clue is needed: `minimal` or `redundant` in place of `unique`
    #[arg(long)]
    minimal: bool,

    /// As --minimal, and test too that every cage, line and other rule on chosen cells is needed
    #[arg(long)]
    constraints: bool,

    /// Print only the records with this verdict, as they came, under their header
    #[arg(long, value_name = "WORD")]
    #[arg(value_parser = ["unique", "multiple", "none", "minimal", "redundant", "timeout"])]
    keep: Option<String>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(Solve { first, all: false, sample: None, batch, .. }) => {
                batch.task(console)?.style(Style::Solutions).run(&jobs::Solve { first })
            }
            Self::Solve(Solve { limit, sample, seed, batch, .. }) => {
                let task = batch.task(console)?.style(Style::Listing);
                let seed = sample.map(|_| seed.or_draw("these samples", console));
                task.run(&jobs::List { limit: sample.or(limit), seed })
            }
            Self::Count(Count { count, batch }) => match count.estimate(console) {
                Some(seed) => batch.task(console)?.run(&jobs::Estimate { seed }),
                None => {
                    batch.task(console)?.run(&jobs::Count { limit: count.limit, part: count.part })
                }
            },
            Self::Check(Check { minimal, constraints, keep, batch }) => {
                let style = if keep.is_some() { Style::Filter } else { Style::Answers };
                batch.task(console)?.style(style).run(&jobs::Check { minimal, constraints, keep })
            }
        }
    }
}
