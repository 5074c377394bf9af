//! `check`.

use crate::craft;
use crate::formats::write::Value;
use crate::{Cell, Grid, Job, Solver, Status};

use crate::cli::common::{BatchArgs, Console, Exit, Grids, Reply, status_word};

/// Test whether each puzzle has exactly one solution
///
/// Prints a line for each puzzle: `unique`, `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs check puzzles.txt
  dlxs check --minimal puzzles.txt
  dlxs check --keep unique -o puzzles.csv puzzles.csv")]
pub(crate) struct Args {
    /// Also test that every clue is needed: `minimal` or `redundant` in place of `unique`
    #[arg(long)]
    minimal: bool,

    /// Print only the records with this verdict, as they came, under their header
    #[arg(long, value_name = "WORD")]
    #[arg(value_parser = ["unique", "multiple", "none", "minimal", "redundant", "timeout"])]
    keep: Option<String>,

    #[command(flatten)]
    batch: BatchArgs,
}

/// What `--minimal` finds out.
enum Minimality {
    Minimal,
    /// With the cell of a given or an elimination that can go.
    Redundant(Cell),
    NotProvedUnique(Status),
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let task = self.batch.task(console)?;
        let task = if self.keep.is_some() { task.filter() } else { task };
        if self.minimal || matches!(self.keep.as_deref(), Some("minimal" | "redundant")) {
            let task = task.columns(&["minimal"]);
            return task.run(minimality, |found, reply| self.render_minimality(found, reply));
        }
        task.quick(true).run(
            |solver, puzzles| solver.run_batch(puzzles, Job::Check),
            |outcome, reply| {
                let status = outcome.status();
                reply.set_outcome(outcome);
                reply.hope(self.keep.is_some() || status == Status::Unique);
                if self.keeps(status_word(status)) {
                    reply.row(Value::Absent, &[]);
                }
            },
        )
    }

    fn render_minimality(&self, found: &Minimality, reply: &mut Reply<'_>) {
        let (status, word, is_minimal, reason) = match *found {
            Minimality::Minimal => (Status::Unique, "minimal", Value::Bool(true), None),
            Minimality::Redundant(cell) => {
                let puzzle = reply.puzzle();
                let is_given =
                    puzzle.shape().index(cell).is_some_and(|at| puzzle.digits()[at] != 0);
                let clue = if is_given { "the clue" } else { "an elimination" };
                let reason = format!("{clue} at {cell} is not needed");
                (Status::Unique, "redundant", Value::Bool(false), Some(reason))
            }
            Minimality::NotProvedUnique(status) => {
                (status, status_word(status), Value::Absent, None)
            }
        };
        reply.set_status(status);
        reply.hope(self.keep.is_some() || matches!(found, Minimality::Minimal));
        if self.keeps(word) || self.keeps(status_word(status)) {
            reply.row_with_reason(Value::Text(word), &[is_minimal], reason.as_deref());
        }
    }

    #[inline]
    fn keeps(&self, word: &str) -> bool {
        self.keep.as_deref().is_none_or(|kept| kept == word)
    }
}

fn minimality(solver: &mut Solver, puzzles: Grids<'_>) -> Vec<Result<Minimality, craft::Error>> {
    let givens = craft::redundant_clue(solver, puzzles.clone());
    let found = |(puzzle, given): (&Grid, Result<Option<Cell>, craft::Error>)| {
        let clue = given.and_then(|given| match given {
            None => Ok(craft::redundant_elimination(solver, puzzle)?.map(|(cell, _)| cell)),
            given => Ok(given),
        });
        match clue {
            Ok(clue) => Ok(clue.map_or(Minimality::Minimal, Minimality::Redundant)),
            Err(error) => error.status().map(Minimality::NotProvedUnique).ok_or(error),
        }
    };
    puzzles.zip(givens).map(found).collect()
}
