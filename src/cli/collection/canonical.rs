//! `canonical`.

use crate::collection::canonical;
use crate::formats::write::Value;

use crate::cli::common::{BatchArgs, Console, Exit, ThreadArgs};

/// Write classic 9x9 grids in minlex form, which is the same for equivalent ones
///
/// Prints a line for each grid: the least string that transposing, reordering bands, stacks, rows
/// and columns, and relabelling digits can make of it. The grid need not have one solution.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs canonical puzzles.txt
  dlxs canonical --format csv --keep-columns puzzles.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        self.batch.task(console)?.columns(&["canonical", "automorphisms"]).quick(true).run(
            |_, puzzles| puzzles.map(canonical).collect(),
            |class, reply| {
                let form = Value::Grid(class.form());
                reply.row(form, &[form, Value::Number(class.automorphisms().into())]);
            },
        )
    }
}
