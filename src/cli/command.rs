//! The top level of the command line.

use std::sync::LazyLock;

use clap::CommandFactory;

use crate::common::{Console, Exit};
use crate::{audit, collection, cover, craft, install, solving};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({} back end)", env!("CARGO_PKG_VERSION"), dlxs::backend()));

const AFTER_HELP: &str = "\
Examples:
  dlxs solve puzzles.txt                 Print each puzzle's solution
  dlxs check --keep unique puzzles.csv   Keep the rows that have exactly one
  dlxs generate 100 | dlxs rate          Make puzzles and grade them
  dlxs cover count queens.dlx            Count the solutions of an exact-cover problem
  dlxs help solve                        Show a command's options

Exit codes:
  0    done, and every answer is the hoped-for one
  1    done, but something had no solution, was not unique, or failed its test
  2    not wholly done: usage, unreadable input, a failed read or write, a timeout
  130  interrupted by Ctrl-C
  143  ended by SIGTERM";

/// An exact-cover and Sudoku solver for large batches
#[derive(clap::Parser, Debug)]
#[command(name = "dlxs", version = VERSION.as_str(), after_help = AFTER_HELP)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    #[command(flatten)]
    Solving(solving::Command),
    #[command(flatten)]
    Collection(collection::Command),
    #[command(flatten)]
    Craft(craft::Command),
    #[command(flatten)]
    Audit(audit::Command),
    #[command(flatten)]
    Cover(cover::Command),
    #[command(flatten)]
    Install(install::Command),
}

impl Cli {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self.command {
            Command::Solving(command) => command.run(console),
            Command::Collection(command) => command.run(console),
            Command::Craft(command) => command.run(console),
            Command::Audit(command) => command.run(console),
            Command::Cover(command) => command.run(console),
            Command::Install(command) => command.run(Self::command(), console),
        }
    }
}
