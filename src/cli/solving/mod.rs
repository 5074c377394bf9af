//! `solve`, `count` and `check`.

mod all;
mod check;
mod count;
mod solve;

use crate::common::{Console, Exit};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => args.run(console),
            Self::Count(args) => args.run(console),
            Self::Check(args) => args.run(console),
        }
    }
}
