//! `generate`, `minimize`, `rate`, `explain` and `hint`.

mod explain;
mod generate;
mod page;
mod pencilmarks;
mod walkthrough;
mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::common::{BatchArgs, Console, Exit, Puzzles, Source, one_of};
use crate::Grid;
use crate::audit::Answer;
use crate::craft::{Scale, Symmetry};
use crate::formats::{Chunk, Record};
use crate::jobs::craft as jobs;

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Generate(generate::Args),
    Minimize(Minimize),
    Rate(Rate),
    Explain(explain::Args),
    Hint(Hint),
}

/// Drop clues from puzzles or full grids while the solution stays unique
///
/// Prints a line for each puzzle: the smaller puzzle; else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs minimize puzzles.txt
  dlxs solve puzzles.txt | dlxs minimize --seed 2 --symmetry rotate180")]
pub(crate) struct Minimize {
    /// Picks the order in which clues are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Then drop the needless cages, lines and other rules on chosen cells
    #[arg(long)]
    constraints: bool,

    #[command(flatten)]
    pattern: SymmetryArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// Grade puzzles by the techniques that they need
///
/// Prints a line for each puzzle: `simple` (naked singles), `easy` (hidden singles),
/// `intermediate` (pairs or locked candidates) or `expert` (a guess); else `multiple` or `none`.
/// With `--scale se` it is the Sudoku Explainer rating, such as `7.2`, or `9.6+` if cut short.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs rate puzzles.txt
  dlxs rate --scale se puzzles.txt
  dlxs rate --format csv --keep-columns puzzles.csv")]
pub(crate) struct Rate {
    #[command(flatten)]
    scale: ScaleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

/// Give the easiest next step of a puzzle, or a player's wrong entry
///
/// Prints a line for each puzzle: a step with its reason, the first entry that is wrong (exit
/// code 1), or `solved`; else `multiple` or `none`. A classic 9x9 gets a step on the Sudoku Explainer
/// scale, and any other a step behind the four grades.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs hint puzzle.txt
  dlxs hint puzzle.txt --entries position.txt --format jsonl")]
pub(crate) struct Hint {
    /// The player's digits or pencilmarks, with or without the givens: a grid, or a file of one
    #[arg(long, value_name = "GRID")]
    entries: Option<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Generate(args) => args.run(console),
            Self::Minimize(Minimize { seed, constraints, pattern, batch }) => batch
                .task(console)?
                .run(&jobs::Minimize { seed, constraints, symmetry: pattern.symmetry }),
            Self::Rate(Rate { scale, batch }) => {
                batch.task(console)?.run(&jobs::Rate { scale: scale.scale })
            }
            Self::Explain(args) => args.run(console),
            Self::Hint(hint) => hint.run(console),
        }
    }
}

impl Hint {
    fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let entries = self.entries.as_deref().map(|entries| self.read(entries, console));
        let entries = entries.transpose().context("--entries")?.map(Answer::solution);
        let (mut task, own) =
            (self.batch.task(console)?, |_: Record, _: &Grid| entries.clone().unwrap_or_default());
        task.own_answer = Some(&own);
        task.run(&jobs::Hint {})
    }

    fn read(&self, entries: &Path, console: &Console) -> anyhow::Result<Grid> {
        let read = &self.batch.input.read;
        let source = Source::of_puzzles(entries, &read.options()?);
        let mut records = Puzzles::new([source].into(), read, console)?;
        let mut chunk = Chunk::new();
        records.fill(&mut chunk, 1);
        let record = chunk.get(0).context("expected a grid")?;
        let grid = record.grid().map_err(|fault| anyhow!("{fault}"))?.clone();
        ensure!(records.fill(&mut chunk, 1) == 0, "expected one grid, found several");
        Ok(grid)
    }
}

/// `--scale`.
#[derive(clap::Args, Debug)]
struct ScaleArgs {
    /// The techniques: `grades` from simple to expert, or `se`, Sudoku Explainer's from 1.0 to 12
    #[arg(long, value_name = "NAME", default_value = "grades")]
    #[arg(value_parser = one_of(Scale::ALL, Scale::name))]
    scale: Scale,
}

/// `--symmetry`.
#[derive(clap::Args, Debug)]
struct SymmetryArgs {
    /// The pattern of the clues, which are then minimal among sets with that pattern
    #[arg(long, value_name = "NAME", default_value = "none")]
    #[arg(value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
}
