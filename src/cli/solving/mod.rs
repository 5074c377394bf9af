//! `solve`, `count` and `check`.

mod check;
mod count;
mod listing;
mod solve;

use crate::cli::common::{Console, Exit};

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

/// The seed for the record with this index in the run. The first has the run's own, and the others
/// are spread out, so that runs with nearby seeds share none.
fn record_seed(seed: u64, index: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    seed ^ index.wrapping_mul(GOLDEN_RATIO)
}
