//! The top level of the command line.

use std::sync::LazyLock;

use clap::{CommandFactory, Subcommand};

use super::{audit, collection, cover, craft, install, solving, tile};
use crate::cli::common::{Console, Exit};

static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} ({} back end)", env!("CARGO_PKG_VERSION"), crate::backend()));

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
  129  ended by SIGHUP
  130  interrupted by Ctrl-C
  143  ended by SIGTERM";

/// The headings in `--help`, each with the test for the names of its commands.
const GROUPS: [(&str, HasCommand); 7] = [
    ("Solve and count", solving::Command::has_subcommand),
    ("Work on collections", collection::Command::has_subcommand),
    ("Make, rate and explain", craft::Command::has_subcommand),
    ("Test other solvers", audit::Command::has_subcommand),
    ("Exact cover", cover::Command::has_subcommand),
    ("Tilings", tile::Command::has_subcommand),
    ("Install", install::Command::has_subcommand),
];

type HasCommand = fn(&str) -> bool;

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
    Tile(tile::Command),
    #[command(flatten)]
    Install(install::Command),
}

impl Cli {
    /// The definition of the command line, with a help that lists the commands by job.
    pub(crate) fn definition() -> clap::Command {
        let cli = Self::command();
        let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
        let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
        for (job, has_command) in GROUPS {
            template += &format!("\n{heading}{job}:{heading:#}\n");
            for command in cli.get_subcommands().filter(|it| has_command(it.get_name())) {
                let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
                template += &format!("  {literal}{name:<11}{literal:#}  {about}\n");
            }
        }
        template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
        cli.help_template(template)
    }

    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self.command {
            Command::Solving(command) => command.run(console),
            Command::Collection(command) => command.run(console),
            Command::Craft(command) => command.run(console),
            Command::Audit(command) => command.run(console),
            Command::Cover(command) => command.run(console),
            Command::Tile(command) => command.run(console),
            Command::Install(command) => command.run(Self::command(), console),
        }
    }
}
