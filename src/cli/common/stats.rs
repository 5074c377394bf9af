//! `--stats`: which engines ran, and how much work they did.

use crate::Work;
use clap::{Arg, ArgAction, ArgMatches};

const FLAG: &str = "stats";

/// The flag, for a command that searches. The console acts on it, so the command need not.
pub(crate) fn stats_flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .action(ArgAction::SetTrue)
        .help("Report each engine's work on standard error")
        .help_heading("Search")
}

/// Whether the command has the flag, and was given it.
pub(crate) fn wants_stats(matches: &ArgMatches) -> bool {
    match matches.subcommand() {
        Some((_, command)) => wants_stats(command),
        None => matches!(matches.try_get_one(FLAG), Ok(Some(true))),
    }
}

pub(super) fn describe(engine: &str, work: Work) -> String {
    let Work { nodes, guesses, conflicts, cache_hits, .. } = work;
    format!(
        "{engine}: {nodes} nodes, {guesses} guesses, {conflicts} conflicts, {cache_hits} cache hits"
    )
}
