//! The driver of every command that answers puzzles one by one.
//!
//! A command is two functions. Its *computation* takes a batch of puzzles, on any thread, and gives
//! a finding for each. Its *rendering* turns a finding into rows. The driver sees to the rest:
//! streaming, formats, unreadable records, timeouts, Ctrl-C, messages and the exit code.
//!
//! A thread renders its batch ahead of its turn, as far as that is quick and fits in memory. What
//! is left is rendered when the turn comes, straight to the output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::batch::Pipeline;
use crate::formats::Chunk;
use crate::formats::write::{Format, Value};
use crate::{Engine, Grid, Shape, Solver, Stop};
use anyhow::ensure;

use super::batch::Batch;
use super::document::Document;
use super::output::promised_format;
use super::reply::{Halt, MOST_BYTES_AHEAD};
use super::schema::{Schema, Style};
use super::tally::Tally;
use super::{
    BatchArgs, Console, Exit, Grids, NoFinding, Output, Puzzles, Reply, ResultArgs, SolverArgs,
};

/// Batch sizes for a quick task on the lane engine, which loses speed on fewer puzzles.
const QUICK_BATCH: usize = 1024;
const FULL_BATCH: usize = 4096;

/// A command's run over its input, yet to be started.
#[must_use]
pub(crate) struct Task<'a> {
    puzzles: Puzzles,
    results: &'a ResultArgs,
    solver: Solver,
    engine: Engine,
    columns: &'a [&'static str],
    style: Style,
    is_quick: bool,
    shows_solutions: bool,
    console: &'a Console,
}

/// A run whose records have all been answered, and whose output is still open.
pub(crate) struct Ending {
    pub(crate) invalid_records: u64,
    exit: Exit,
    schema: Schema,
    output: Output,
}

impl Ending {
    /// Adds a row that belongs to no record.
    pub(crate) fn row(
        &mut self,
        answer: Value<'_>,
        fields: &[(&str, Value<'_>)],
    ) -> io::Result<()> {
        self.output.write_all(&self.schema.loose_row(answer, fields))
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    /// Ends the run with `exit`, unless the records have earned it a worse one.
    pub(crate) fn finish(self, exit: Exit) -> anyhow::Result<Exit> {
        self.output.finish(self.exit.max(exit))
    }
}

impl<S: SolverArgs> BatchArgs<S> {
    /// A task on the input, with these options.
    pub(crate) fn task<'a>(&'a self, console: &'a Console) -> anyhow::Result<Task<'a>> {
        Ok(Task::new(self.input.open(console)?, &self.search, &self.results, console))
    }
}

impl<'a> Task<'a> {
    pub(crate) fn new(
        puzzles: Puzzles,
        search: &impl SolverArgs,
        results: &'a ResultArgs,
        console: &'a Console,
    ) -> Self {
        Self {
            puzzles: puzzles.with_solver(search.new_solver(console)),
            results,
            solver: search.new_solver(console),
            engine: search.engine(),
            columns: &[],
            style: Style::Answers,
            is_quick: false,
            shows_solutions: false,
            console,
        }
    }

    /// Names the command's own columns in `csv` and `jsonl`, between `status` and `reason`.
    pub(crate) fn columns(self, columns: &'a [&'static str]) -> Self {
        Self { columns, ..self }
    }

    /// Tells that a classic puzzle takes microseconds, so that the first batch can be large.
    pub(crate) fn quick(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    /// Tells that the answers are solutions, which hide that a puzzle had several. The run then
    /// closes by saying how many had.
    pub(crate) fn shows_solutions(self) -> Self {
        Self { shows_solutions: true, ..self }
    }

    /// Sets each record's rows off from the next's by an empty line, unless they have fields.
    pub(crate) fn listing(self) -> Self {
        Self { style: Style::Listing, ..self }
    }

    /// Makes the output those records that are given a row: as they came, under their header, or
    /// as puzzles in the format that was asked for.
    pub(crate) fn filter(self) -> Self {
        Self { style: Style::Filter, ..self }
    }

    /// Runs `compute`, which gives one result for each puzzle, and `render`, both on all threads.
    pub(crate) fn run<F: Send, E: NoFinding>(
        self,
        compute: impl Fn(&mut Solver, Grids<'_>) -> Vec<Result<F, E>> + Sync,
        render: impl Fn(&F, &mut Reply<'_>) + Sync,
    ) -> anyhow::Result<Exit> {
        let compute = |solver: &mut Solver, puzzles: Grids<'_>, _: &()| compute(solver, puzzles);
        self.drive(|_, _| Ok(()), compute, Some(&render), &render)?.finish(Exit::Success)
    }

    /// As [`run`](Self::run), for a rendering that depends on the records before. It is called
    /// once for each, in input order.
    pub(crate) fn run_in_order<F: Send, E: NoFinding>(
        self,
        compute: impl Fn(&mut Solver, Grids<'_>) -> Vec<Result<F, E>> + Sync,
        render: impl FnMut(&F, &mut Reply<'_>) + Send,
    ) -> anyhow::Result<Exit> {
        let compute = |solver: &mut Solver, puzzles: Grids<'_>, _: &()| compute(solver, puzzles);
        self.drive(|_, _| Ok(()), compute, None::<fn(&F, &mut Reply<'_>)>, render)?
            .finish(Exit::Success)
    }

    /// As [`run_in_order`](Self::run_in_order), for verdicts on a second input. `read_extra` takes
    /// from it what goes with each batch of records, and the computation gets that too.
    pub(crate) fn judge<X: Default + Send, F: Send, E: NoFinding>(
        self,
        read_extra: impl FnMut(&Chunk, &mut X) -> anyhow::Result<()> + Send,
        compute: impl Fn(&mut Solver, Grids<'_>, &X) -> Vec<Result<F, E>> + Sync,
        render: impl FnMut(&F, &mut Reply<'_>) + Send,
    ) -> anyhow::Result<Ending> {
        let task = Self { style: Style::Verdicts, ..self };
        task.drive(read_extra, compute, None::<fn(&F, &mut Reply<'_>)>, render)
    }

    fn drive<X: Default + Send, F: Send, E: NoFinding>(
        mut self,
        mut read_extra: impl FnMut(&Chunk, &mut X) -> anyhow::Result<()> + Send,
        compute: impl Fn(&mut Solver, Grids<'_>, &X) -> Vec<Result<F, E>> + Sync,
        render_ahead: Option<impl Fn(&F, &mut Reply<'_>) + Sync>,
        mut render_in_turn: impl FnMut(&F, &mut Reply<'_>) + Send,
    ) -> anyhow::Result<Ending> {
        let (schema, mut document, pipeline) = self.open()?;
        let Self { mut puzzles, mut solver, console, .. } = self;
        let context = (&schema, console.monitor());
        let measures_guesses = schema.has_guesses() && self.engine == Engine::Auto;
        let render_ahead = render_ahead.filter(|_| document.sheet.is_none());
        let (mut records_read, mut tally) = (0, Tally::default());
        // So many records are expected to fit ahead of their turn, with room to spare.
        let fitting = AtomicUsize::new(usize::MAX);

        let read = |batch: &mut Batch<X, F, E>, wanted: usize| {
            // A listing does its work while it renders, which a lone record does on one thread.
            let least = if schema.style == Style::Listing { 2 } else { 1 };
            let records =
                puzzles.fill(&mut batch.records, wanted.min(fitting.load(Relaxed)).max(least));
            if records > 0 {
                batch.reset(puzzles.file(), records_read);
                read_extra(&batch.records, &mut batch.extra)?;
            }
            records_read += records as u64;
            Ok(records)
        };
        let work = |solver: &mut Solver, batch: &mut Batch<X, F, E>| {
            batch.findings = compute(solver, batch.grids(), &batch.extra);
            if measures_guesses {
                batch.measure_guesses();
            }
            // A lone record is most likely the whole input, or one that somebody is waiting for.
            if let Some(render) = render_ahead.as_ref().filter(|_| batch.records.len() > 1) {
                batch.render(context, None, solver, render);
                let bytes_each = batch.text.len() / batch.rendered.max(1) + 1;
                fitting.store(MOST_BYTES_AHEAD / 2 / bytes_each + 2, Relaxed);
            }
        };
        let deliver = |batch: &mut Batch<X, F, E>| {
            if let Some(Halt::Deferred) = batch.halt {
                batch.render(context, Some(&mut document), &mut solver, &mut render_in_turn);
            }
            let halt = batch.halt.take();
            if let Some(Halt::Failed(error)) = halt {
                return Err(error);
            }
            document.send(schema.frame(&batch.records), &mut batch.text)?;
            tally.add(&batch.file, std::mem::take(&mut batch.notes), console);
            console.advance(batch.rendered as u64);
            ensure!(halt.is_none(), Stop::Cancelled);
            Ok(())
        };
        let streamed = pipeline.run(read, work, deliver);
        document.send_sheet()?;
        streamed?;

        let mut exit = tally.close(console, self.shows_solutions);
        if schema.has_dropped_a_column() {
            console.say(
                "some records have columns that the first one lacks, which csv has no room for; \
                 --format jsonl keeps them",
            );
            exit = Exit::Incomplete;
        }
        Ok(Ending {
            invalid_records: tally.invalid_records(),
            exit,
            schema,
            output: document.close()?,
        })
    }

    /// Opens the output and writes its header, for which it reads the first record.
    fn open(&mut self) -> anyhow::Result<(Schema, Document, Pipeline)> {
        let ResultArgs { format, keep_columns, output } = self.results;
        let format = format.format;
        ensure!(format.has_fields() || !keep_columns, "--keep-columns needs --format csv or jsonl");
        let written_as = match (self.style, format) {
            (Style::Filter, Format::Line) => self.puzzles.next_path().and_then(promised_format),
            _ => Some(format.name()),
        };
        let mut output = match written_as {
            Some(name) => output.open_as(name, self.console)?,
            None => output.open(self.console)?,
        };
        self.console.show_progress("puzzles", None);

        let is_told_jigsaw = self.puzzles.is_told_jigsaw();
        let first = self.puzzles.peek();
        let shape = first.and_then(|record| record.grid().ok()).map(Grid::shape);
        let has_guesses = self.console.shows_stats() && format.has_fields();
        let mut schema =
            Schema::new((format, self.style), self.columns, has_guesses, is_told_jigsaw, first);
        if *keep_columns {
            schema.keep_columns(first);
        }
        output.write_all(&schema.header())?;

        let suits_lanes =
            matches!(self.engine, Engine::Auto | Engine::Lanes) && shape == Some(&Shape::CLASSIC);
        let first_size = if self.is_quick && suits_lanes { QUICK_BATCH } else { 1 };
        // Judging a grid is so quick that it pays to keep a batch in the cache.
        let most = if self.style == Style::Verdicts { QUICK_BATCH } else { FULL_BATCH };
        let pipeline = Pipeline::new(&self.solver).chunk_sizes(first_size, most);
        Ok((schema, Document::new(output, format), pipeline))
    }
}
