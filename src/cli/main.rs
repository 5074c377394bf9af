//! The `dlxs` command. The Python package compiles it too, as a module, and calls [`run`].

mod audit;
mod collection;
mod command;
pub(crate) mod common;
mod cover;
mod craft;
mod install;
mod solving;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::FromArgMatches;

use self::command::Cli;
use self::common::{Console, wants_stats};

fn main() -> ExitCode {
    run(env::args_os()).into()
}

/// Runs a command line, whose first word is the program's name, and gives the exit code.
pub(crate) fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    warn_of_unheeded_backend();
    let words: Vec<OsString> = words.into_iter().collect();
    let matches = Cli::definition().get_matches_from(&words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::start(words, wants_stats(&matches));
    console.finish(cli.run(&console)) as u8
}

fn warn_of_unheeded_backend() {
    let Some(wanted) = env::var_os("DLXS_BACKEND").filter(|name| !name.is_empty()) else { return };
    let (name, used) = (wanted.display(), dlxs::backend());
    if !wanted.eq_ignore_ascii_case(used) {
        let warning = format!("DLXS_BACKEND={name} is no back end of this processor; using {used}");
        writeln!(io::stderr(), "dlxs: warning: {warning}").ok();
    }
}
