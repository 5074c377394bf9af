//! `hint`.

use std::path::{Path, PathBuf};

use crate::craft::se::{self, Hint};
use crate::formats::Chunk;
use crate::formats::write::Value;
use crate::{Grid, Shape, Status};
use anyhow::{Context, anyhow, ensure};

use super::steps;
use crate::cli::common::{BatchArgs, Console, Exit, Puzzles, Reply, Source};

/// Give the easiest next step of a classic 9x9 puzzle, or a player's wrong entry
///
/// Prints a line for each puzzle: a step on the Sudoku Explainer scale with its reason, the first
/// entry that is wrong (exit code 1), or `solved`; else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs hint puzzle.txt
  dlxs hint puzzle.txt --entries position.txt --format jsonl")]
pub(crate) struct Args {
    /// The player's digits or pencilmarks, with or without the givens: a grid, or a file of one
    #[arg(long, value_name = "GRID")]
    entries: Option<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let entries = self.entries.as_deref().map(|entries| self.read(entries, console));
        let entries = entries.transpose().context("--entries")?;
        self.batch.task(console)?.columns(&steps::columns("hint")).run(
            |solver, puzzles| puzzles.map(|it| se::hint(solver, it, entries.as_ref())).collect(),
            render,
        )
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
        ensure!(
            *grid.shape() == Shape::CLASSIC,
            "expected a classic 9x9, found a {}",
            grid.shape()
        );
        Ok(grid)
    }
}

fn render(hint: &Hint, reply: &mut Reply<'_>) {
    reply.set_status(Status::Unique);
    let (kind, cell) = (Value::Text(hint.name()), hint.mistake());
    if let Hint::Step(step) = hint
        && reply.format().has_fields()
    {
        return steps::row(step, kind, reply);
    }
    reply.hope(cell.is_none());
    let words = hint.describe(reply.record().symbols());
    let cells = cell.map(|cell| format!(r#"["{cell}"]"#));
    let mut values = [Value::Absent; 6];
    (values[0], values[5]) = (kind, cells.as_deref().map_or(Value::Absent, Value::Json));
    reply.row_with_reason(Value::Text(&words), &values, cell.and(Some(&words)));
}
