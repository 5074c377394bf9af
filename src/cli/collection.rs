//! `canonical`, `dedupe`, `shuffle` and `candidates`.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::common::{
    BatchArgs, Console, Exit, Puzzles, SeedArgs, SolverArgs, Source, Style, ThreadArgs,
    parse_limit, with_svg,
};
use crate::audit::Answer;
use crate::formats::{Chunk, Record};
use crate::jobs::{Case, Operation, collection as jobs};
use crate::{Grid, Stop};

#[derive(clap::Subcommand, Debug)]
pub(crate) enum Command {
    Canonical(Canonical),
    Dedupe(Dedupe),
    Shuffle(Shuffle),
    Candidates(Candidates),
}

/// Write 4x4, 6x6 and 9x9 grids in minlex form, which equivalent ones share
///
/// Prints a line for each grid: the least string that transposing, reordering bands, stacks, rows
/// and columns, and relabelling digits can make of it. The grid need not have one solution.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs canonical puzzles.txt
  dlxs canonical --format csv --keep-columns puzzles.csv")]
pub(crate) struct Canonical {
    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

/// Keep the first of each class of equivalent 4x4, 6x6 or 9x9 puzzles
///
/// Prints those records as they came, under their header. Puzzles are equivalent if they have the
/// same canonical form.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs dedupe puzzles.txt
  dlxs dedupe --against test.csv -o train.csv all.csv")]
pub(crate) struct Dedupe {
    /// Also drop the puzzles that are equivalent to one in this file; may be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

/// Disguise puzzles by random symmetries
///
/// Prints equivalent puzzles, drawn uniformly: rows and columns are reordered and digits are
/// relabelled. In csv and jsonl, a record's solution goes through the same symmetry.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs shuffle --seed 7 puzzles.txt
  dlxs shuffle --copies 10 --format csv -o augmented.csv train.csv")]
pub(crate) struct Shuffle {
    /// How many to make of each puzzle
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_limit)]
    copies: NonZeroU64,

    #[command(flatten)]
    seed: SeedArgs,

    #[command(flatten)]
    batch: BatchArgs<ThreadArgs>,
}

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
pub(crate) struct Candidates {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<Exit> {
        match self {
            Self::Canonical(Canonical { batch }) => batch.task(console)?.run(&jobs::Canonical {}),
            Self::Dedupe(dedupe) => dedupe.run(console),
            Self::Shuffle(Shuffle { copies, seed, batch }) => {
                let mut task = batch.task(console)?;
                task.own_answer = batch.results.format.format.has_fields().then_some(&solution);
                let seed = seed.or_draw("these shuffles", console);
                task.run(&jobs::Shuffle { seed, copies: Some(copies) })
            }
            Self::Candidates(Candidates { batch }) => {
                let fixes = batch.results.format.format.has_fields();
                batch.task(console)?.run(&jobs::Candidates { fixes })
            }
        }
    }
}

fn solution(record: Record, _: &Grid) -> Answer {
    let read =
        |read: Result<Grid, _>| read.map_or_else(|it| Answer::unreadable(&it), Answer::solution);
    record.claimed_solution().map_or_else(Answer::missing, read)
}

impl Dedupe {
    fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let job = jobs::Dedupe::default();
        if !self.against.is_empty() {
            self.read_barred(&job, console)?;
        }
        let exit = self.batch.task(console)?.style(Style::Filter).run(&job)?;
        let jobs::Seen { kept, repeats, matches, .. } = *job.seen();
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

    /// A record that has no class is an error, since its equivalents would leak through.
    fn read_barred(&self, job: &jobs::Dedupe, console: &Console) -> anyhow::Result<()> {
        let sources = self.against.iter().map(|path| Source::named(path)).collect();
        let mut puzzles = Puzzles::new(sources, &self.batch.input.read, console)?;
        let (solver, mut next) = (self.batch.search.solver(console), 0);
        // The records, their file, the number of the first, and the first fault among them.
        type Batch = (Chunk, String, u64, Option<(u64, String)>);
        crate::jobs::pipeline(job, &solver, None).run(
            |(records, file, first, _): &mut Batch, wanted| {
                let count = puzzles.fill(records, wanted);
                (*file, *first, next) = (puzzles.file().to_string(), next, next + count as u64);
                Ok(count)
            },
            |solver, (records, _, first, fault)| {
                *fault =
                    records.iter().find_map(|it| Some((it.line(), it.grid().err()?.to_string())));
                let cases =
                    records.iter().filter_map(|it| Some(Case::new(it.line(), it.grid().ok()?)));
                let (cases, span) = (Vec::from_iter(cases), *first..*first + records.len() as u64);
                job.run_span(span, solver, &cases, &mut |at, row| {
                    *fault =
                        fault.take().or(row.reason.map(|cause| (cases[at].index, cause.into())));
                    ControlFlow::Continue(())
                });
            },
            |(_, file, _, fault)| {
                fault.take().map_or(Ok(()), |(line, it)| Err(anyhow!("{file}:{line}: {it}")))
            },
        )?;
        ensure!(!console.monitor().is_cancelled(), Stop::Cancelled);
        ensure!(!console.has_fallen_short(), "--against needs all the puzzles of its files");
        job.bar();
        Ok(())
    }
}
