//! `candidates`.

use crate::collection::{Candidates, Error, candidates, fixes};
use crate::formats::Symbols;
use crate::formats::write::Value;
use crate::{Cell, Solver, Status};

use crate::cli::common::{BatchArgs, Console, Exit, Grids, with_svg};

/// Show which digits each cell takes in some solution
///
/// Prints a line of pencilmarks for each puzzle, or `none`. In csv and jsonl, `fixes` lists the
/// single clues that would make the puzzle unique.
#[derive(clap::Args, Debug)]
#[command(
    mut_arg("format", with_svg),
    after_help = "\
Examples:
  dlxs candidates --format grid draft.txt
  dlxs candidates --format csv puzzles.txt"
)]
pub(crate) struct Args {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let wants_fixes = self.batch.results.format.format.has_fields();
        let compute = |solver: &mut Solver, puzzles: Grids<'_>| {
            let all = candidates(solver, puzzles);
            let mut fixes = fixes(solver, all.iter().flatten().filter(|_| wants_fixes)).into_iter();
            let with_fixes = |found: Result<Candidates, Error>| -> Result<_, Error> {
                Ok((found?, fixes.next().transpose()?.unwrap_or_default()))
            };
            all.into_iter().map(with_fixes).collect()
        };
        let task = self.batch.task(console)?.columns(&["candidates", "fixes"]).quick(true);
        task.run(compute, |(found, fixes), reply| {
            let fixes = spell(fixes, reply.record().symbols());
            let marks = Value::Candidates(found.grid());
            reply.set_status(if found.is_unique() { Status::Unique } else { Status::Multiple });
            reply.row(
                marks.with_rules(reply.record().has_own_rules()),
                &[marks, Value::Text(&fixes)],
            );
        })
    }
}

/// Clues as `A3=5 B7=1`.
fn spell(clues: &[(Cell, u8)], symbols: &Symbols) -> String {
    let mut text = Vec::new();
    for &(cell, digit) in clues {
        text.extend(format!(" {cell}=").bytes());
        symbols.append_digit(digit, &mut text);
    }
    String::from_utf8_lossy(text.trim_ascii_start()).into_owned()
}
