//! `verify`, `crosscheck` and `bench`.

use crate::common::{Console, Exit};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _console: &Console) -> anyhow::Result<Exit> {
        match self {}
    }
}
