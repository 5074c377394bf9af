//! Commands on whole collections.

use crate::common::{Console, Exit};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _: &Console) -> anyhow::Result<Exit> {
        match self {}
    }
}
