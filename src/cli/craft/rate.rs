//! `rate`.

use crate::Status;
use crate::craft::se::{self, Rated};
use crate::craft::{self, Difficulty};
use crate::formats::write::Value;

use super::{Scale, ScaleArgs};
use crate::cli::common::{BatchArgs, Console, Exit, Reply};

/// Grade classic 9x9 puzzles by the techniques that they need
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
pub(crate) struct Args {
    #[command(flatten)]
    scale: ScaleArgs,

    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let task = self.batch.task(console)?;
        match self.scale.scale {
            Scale::Grades => task
                .columns(&["difficulty"])
                .quick(true)
                .run(|solver, puzzles| craft::rate(solver, puzzles), render_grade),
            Scale::Se => task
                .columns(&["rating", "technique"])
                .run(|solver, puzzles| se::rate(solver, puzzles), render_rating),
        }
    }
}

fn render_grade(grade: &Difficulty, reply: &mut Reply<'_>) {
    let grade = Value::Text(grade.name());
    reply.set_status(Status::Unique);
    reply.row(grade, &[grade]);
}

fn render_rating(rated: &Rated, reply: &mut Reply<'_>) {
    let technique = rated.technique().map_or(Value::Absent, |it| Value::Text(it.name()));
    reply.set_status(rated.stop().map_or(Status::Unique, Status::Unfinished));
    reply.row(
        Value::Text(&rated.to_string()),
        &[Value::Json(&rated.rating().to_string()), technique],
    );
}
