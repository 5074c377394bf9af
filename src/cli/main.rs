//! The `dlxs` command.

mod audit;
mod collection;
mod command;
mod common;
mod cover;
mod craft;
mod install;
mod solving;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

fn main() -> ExitCode {
    let matches = command::Cli::command().get_matches();
    let cli = command::Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = common::Console::start(common::wants_stats(&matches));
    console.finish(cli.run(&console)).into()
}
