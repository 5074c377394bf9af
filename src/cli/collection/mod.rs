//! `canonical`, `dedupe`, `shuffle` and `candidates`.

mod candidates;
mod canonical;
mod dedupe;
mod shuffle;

use crate::Status;
use crate::collection::Error;

use crate::cli::common::{Console, Exit, NoFinding};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Canonical(canonical::Args),
    Dedupe(dedupe::Args),
    Shuffle(shuffle::Args),
    Candidates(candidates::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Canonical(args) => args.run(console),
            Self::Dedupe(args) => args.run(console),
            Self::Shuffle(args) => args.run(console),
            Self::Candidates(args) => args.run(console),
        }
    }
}

impl NoFinding for Error {
    fn status(&self) -> Option<Status> {
        Error::status(self)
    }
}
