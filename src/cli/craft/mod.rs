//! `generate`, `minimize`, `rate`, `explain` and `hint`.

mod explain;
mod generate;
mod hint;
mod minimize;
mod page;
mod pencilmarks;
mod rate;
mod steps;
mod walkthrough;
mod watch;

use crate::craft::Symmetry;

use crate::cli::common::{Console, Exit, one_of};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Generate(generate::Args),
    Minimize(minimize::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Hint(hint::Args),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Generate(args) => args.run(console),
            Self::Minimize(args) => args.run(console),
            Self::Rate(args) => args.run(console),
            Self::Explain(args) => args.run(console),
            Self::Hint(args) => args.run(console),
        }
    }
}

/// `--scale`.
#[derive(clap::Args, Debug)]
struct ScaleArgs {
    /// The scale of difficulty, and so the techniques
    #[arg(long, value_name = "NAME", default_value = "grades")]
    scale: Scale,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    /// simple, easy, intermediate and expert
    Grades,
    /// Sudoku Explainer's ratings, from 1.0 to about 12
    Se,
}

/// `--symmetry`.
#[derive(clap::Args, Debug)]
struct SymmetryArgs {
    /// The pattern of the clues, which are then minimal among sets with that pattern
    #[arg(long, value_name = "NAME", default_value = "none")]
    #[arg(value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
}

/// Owns up to the puzzles that may have a clue to spare.
fn report_unproven(puzzles: u64, console: &Console) {
    let subject = match puzzles {
        0 => return,
        1 => "1 puzzle is".to_owned(),
        _ => format!("{puzzles} puzzles are"),
    };
    console.say(format_args!(
        "{subject} unique but perhaps not minimal: clues that took too much work to decide were kept"
    ));
}
