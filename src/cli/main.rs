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

use clap::Parser;

fn main() -> ExitCode {
    let cli = command::Cli::parse();
    let console = common::Console::start();
    console.finish(cli.run(&console)).into()
}
