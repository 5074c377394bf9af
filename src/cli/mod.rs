//! The `dlxs` command: it parses arguments, and renders what the jobs find.

mod audit;
mod collection;
mod command;
mod common;
mod cover;
mod craft;
mod install;
mod solving;
mod tile;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};

use clap::FromArgMatches;

use self::command::Cli;
use self::common::{Console, wants_stats};

/// Runs a command line, whose first word is the program's name, and gives the exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    warn_of_unheeded_backend();
    let words: Vec<OsString> = words.into_iter().collect();
    let matches = Cli::definition().get_matches_from(&words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console::start(words, wants_stats(&matches));
    console.finish(cli.run(&console)) as u8
}

fn warn_of_unheeded_backend() {
    let Some(wanted) = env::var_os("DLXS_BACKEND").filter(|name| !name.is_empty()) else { return };
    let (name, used) = (wanted.display(), crate::backend());
    if !wanted.eq_ignore_ascii_case(used) {
        let warning = format!("DLXS_BACKEND={name} is no back end of this processor; using {used}");
        writeln!(io::stderr(), "dlxs: warning: {warning}").ok();
    }
}
