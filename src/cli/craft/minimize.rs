//! `minimize`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Status;
use crate::craft::Minimizer;
use crate::formats::write::Value;

use super::{SymmetryArgs, report_unproven};
use crate::cli::common::{BatchArgs, Console, Exit};

/// Drop clues from puzzles or full grids while the solution stays unique
///
/// Prints a line for each puzzle: the smaller puzzle; else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs minimize puzzles.txt
  dlxs solve puzzles.txt | dlxs minimize --seed 2 --symmetry rotate180")]
pub(crate) struct Args {
    /// Picks the order in which clues are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    pattern: SymmetryArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let minimizer = Minimizer::new(self.seed).symmetry(self.pattern.symmetry);
        let unproven = AtomicU64::new(0);
        let columns = ["minimized", "clues", "proven_minimal"];
        let exit = self.batch.task(console)?.columns(&columns).quick(true).run(
            |solver, puzzles| minimizer.run(solver, puzzles),
            |smaller, reply| {
                let (puzzle, is_proven) = (smaller.puzzle(), smaller.is_proven_minimal());
                let (answer, clues) = (Value::Grid(puzzle), Value::Number(puzzle.clues() as u64));
                unproven.fetch_add(u64::from(!is_proven), Relaxed);
                reply.set_status(Status::Unique);
                let line = answer.with_rules(reply.record().has_own_rules());
                reply.row(line, &[answer, clues, Value::Bool(is_proven)]);
            },
        );
        report_unproven(unproven.into_inner(), console);
        exit
    }
}
