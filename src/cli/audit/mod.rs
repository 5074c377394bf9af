//! `verify`, `crosscheck` and `bench`.

mod answer_file;
mod bench;
mod crosscheck;
mod origins;
mod plot;
mod report;
mod scorecard;
mod text;
mod verify;

use crate::cli::common::{Console, Exit};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Verify(verify::Args),
    Crosscheck(crosscheck::Args),
    Bench(bench::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Verify(args) => args.run(console),
            Self::Crosscheck(args) => args.run(console),
            Self::Bench(args) => args.run(console),
        }
    }
}
