//! `cover` and `encode`.

mod encode;
mod export;
mod problem;

use std::num::NonZeroU64;

use self::problem::ProblemArgs;
use super::common::{Console, CountArgs, Exit, SeedArgs, parse_limit};
use crate::jobs::cover::Question;

const NOT_RANDOM: [&str; 3] = ["all", "limit", "cheapest"];

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    /// Solve or count a general exact-cover problem
    ///
    /// Problems are in the text format of Knuth's DLX programs. The first line names the primary
    /// items, each perhaps with bounds (`2|name`, `0:3|name`), and after a `|` the secondary ones.
    /// Each further line is an option, in which a secondary item may have a colour (`name:red`),
    /// and `|5` is a cost. A line that starts with `|` is a comment. A 0/1 matrix as text, CSV or
    /// JSON will also do, and so will OR-Library's set partitioning.
    #[command(subcommand)]
    #[command(after_help = "\
Examples:
  dlxs cover count examples/queens-8.dlx
  dlxs cover solve --names examples/queens-8.dlx")]
    Cover(Cover),
    Encode(encode::Args),
}

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Cover {
    Solve(Solve),
    Count(Count),
    Encode(export::Args),
}

/// Find a problem's exact covers
///
/// Prints a solution as the numbers of its options, from 1 in input order, or `none`.
#[derive(clap::Args, Debug)]
#[command(mut_arg("seed", |seed| seed.requires("sample").conflicts_with_all(NOT_RANDOM)))]
#[command(after_help = "\
Examples:
  dlxs cover solve examples/queens-8.dlx
  dlxs cover solve --all --limit 10 --names examples/queens-8.dlx
  dlxs cover solve --cheapest --limit 3 examples/queens-8.dlx
  dlxs cover solve --sample 5 --seed 7 examples/queens-8.dlx")]
pub(crate) struct Solve {
    /// Print every solution, in a fixed order; then `more` or `timeout` if cut short
    #[arg(long)]
    all: bool,

    /// Print at most N solutions; implies --all
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<NonZeroU64>,

    /// Print the cheapest solution as `COST: OPTIONS`, or with --limit the N cheapest in order.
    /// Without costs in the file, each option costs 1
    #[arg(long)]
    cheapest: bool,

    /// Print N solutions, drawn uniformly and independently
    #[arg(long, value_name = "N", conflicts_with_all = NOT_RANDOM)]
    #[arg(value_parser = parse_limit)]
    sample: Option<NonZeroU64>,

    #[command(flatten)]
    seed: SeedArgs,

    /// Print each option as its items, with ` | ` between options
    #[arg(long)]
    names: bool,

    #[command(flatten)]
    problem: ProblemArgs,
}

/// Count a problem's exact covers
///
/// Prints `17` for an exact count, or `17+` for at least that many, when the search was stopped by
/// --limit, --timeout or Ctrl-C.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs cover count examples/queens-8.dlx
  dlxs cover count --estimate examples/queens-8.dlx
  dlxs cover count --part 3/8 --timeout 60 examples/queens-8.dlx")]
pub(crate) struct Count {
    #[command(flatten)]
    count: CountArgs,

    #[command(flatten)]
    problem: ProblemArgs,
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Cover(Cover::Solve(Solve {
                all,
                limit,
                cheapest,
                sample,
                seed,
                names,
                problem,
            })) => {
                let question = match sample {
                    Some(size) => {
                        Question::Sample { size, seed: seed.or_draw("these samples", console) }
                    }
                    None if cheapest => {
                        Question::Cheapest { limit: limit.or(NonZeroU64::new((!all).into())) }
                    }
                    None if all || limit.is_some() => Question::List { limit },
                    None => Question::Solve {},
                };
                problem.ask(question, names, console)
            }
            Self::Cover(Cover::Count(Count { count, problem })) => {
                let exact = Question::Count { limit: count.limit, part: count.part };
                let question =
                    count.estimate(console).map_or(exact, |seed| Question::Estimate { seed });
                problem.ask(question, false, console)
            }
            Self::Cover(Cover::Encode(args)) => args.run(console),
            Self::Encode(args) => args.run(console),
        }
    }
}
