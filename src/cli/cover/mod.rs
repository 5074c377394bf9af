//! `cover` and `encode`.

mod count;
mod encode;
mod export;
mod problem;
mod solve;

use crate::cli::common::{Console, Exit};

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
    Solve(solve::Args),
    Count(count::Args),
    Encode(export::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Cover(Cover::Solve(args)) => args.run(console),
            Self::Cover(Cover::Count(args)) => args.run(console),
            Self::Cover(Cover::Encode(args)) => args.run(console),
            Self::Encode(args) => args.run(console),
        }
    }
}
