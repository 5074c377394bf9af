//! `rate`.

use dlxs::formats::write::Value;
use dlxs::{Status, craft};

use crate::common::{BatchArgs, Console, Exit};

/// Grade classic 9x9 puzzles by the techniques that they need
///
/// Prints a line for each puzzle: `simple` (naked singles), `easy` (hidden singles),
/// `intermediate` (pairs or locked candidates) or `expert` (a guess); else `multiple` or `none`.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs rate puzzles.txt
  dlxs rate --format csv --keep-columns puzzles.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        self.batch.task(console)?.columns(&["difficulty"]).quick(true).run(
            |solver, puzzles| craft::rate(solver, puzzles),
            |grade, reply| {
                let grade = Value::Text(grade.name());
                reply.set_status(Status::Unique);
                reply.row(grade, &[grade]);
            },
        )
    }
}
