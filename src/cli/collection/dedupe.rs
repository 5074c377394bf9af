//! `dedupe`.

use std::path::PathBuf;

use crate::Stop;
use crate::batch::Pipeline;
use crate::collection::{Canonical, Classes, canonical};
use crate::formats::write::Value;
use crate::formats::{Chunk, Record};
use anyhow::ensure;

use crate::cli::common::{BatchArgs, Console, Exit, Puzzles, SolverArgs, Source, ThreadArgs};

/// Keep the first of each class of equivalent classic 9x9 puzzles
///
/// Prints those records as they came, under their header. Puzzles are equivalent if they have the
/// same canonical form.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs dedupe puzzles.txt
  dlxs dedupe --against test.csv -o train.csv all.csv")]
pub(crate) struct Args {
    /// Also drop the puzzles that are equivalent to one in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let mut barred = Classes::new();
        for path in &self.against {
            self.read_classes(Source::named(path), &mut barred, console)?;
        }
        let (mut seen, mut kept, mut repeats, mut matches) = (Classes::new(), 0_u64, 0_u64, 0_u64);
        let exit = self.batch.task(console)?.filter().quick(true).run_in_order(
            |_, puzzles| puzzles.map(canonical).collect(),
            |class, reply| {
                if barred.contains(class) {
                    matches += 1;
                } else if seen.insert(class) {
                    kept += 1;
                    reply.row(Value::Absent, &[]);
                } else {
                    repeats += 1;
                }
            },
        )?;
        let all = kept + repeats + matches;
        let mut summary =
            format!("kept {kept} of {all}; dropped {repeats} equivalent to an earlier puzzle");
        if !self.against.is_empty() {
            let files: Vec<_> = self.against.iter().map(|path| path.to_string_lossy()).collect();
            summary += &format!(", and {matches} equivalent to one in {}", files.join(" or "));
        }
        console.say(summary);
        Ok(exit)
    }

    /// Adds the classes of a file. A record that has none is an error, since its equivalents would
    /// leak through.
    fn read_classes(
        &self,
        source: Source,
        classes: &mut Classes,
        console: &Console,
    ) -> anyhow::Result<()> {
        type Batch = (Chunk, Vec<Result<Canonical, String>>);
        let name = source.name().to_string();
        let mut puzzles = Puzzles::new([source].into(), &self.batch.input.read, console)?;
        let class = |record: Record<'_>| {
            let puzzle = record.grid().map_err(|fault| fault.to_string());
            let class = puzzle.and_then(|it| canonical(it).map_err(|error| error.to_string()));
            class.map_err(|cause| format!("{name}:{}: {cause}", record.line()))
        };
        Pipeline::new(&self.batch.search.new_solver(console)).run(
            |(records, _): &mut Batch, wanted| Ok(puzzles.fill(records, wanted)),
            |_, (records, found)| *found = records.iter().map(class).collect(),
            |(_, found)| {
                for class in found.drain(..) {
                    classes.insert(&class.map_err(anyhow::Error::msg)?);
                }
                anyhow::Ok(())
            },
        )?;
        ensure!(!console.monitor().is_cancelled(), Stop::Cancelled);
        ensure!(!console.has_fallen_short(), "--against needs all the puzzles of {name}");
        Ok(())
    }
}
