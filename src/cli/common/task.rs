//! The driver of every command that answers puzzles one by one.
//!
//! A job gives the rows. The driver sees to the rest: streaming, formats, unreadable records,
//! Ctrl-C, messages and the exit code.
//!
//! A thread answers its batch ahead of its turn, as far as that is quick and fits in memory. What
//! is left is answered when the turn comes, straight to the output.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::ensure;

use super::batch::Batch;
use super::document::Document;
use super::output::promised_format;
use super::reply::{Halt, MOST_BYTES_AHEAD};
use super::schema::{Schema, Style};
use super::tally::Tally;
use super::{BatchArgs, Console, Exit, Output, Puzzles, ResultArgs, SolverArgs};
use crate::audit::{Answer, COLUMN_SAMPLE};
use crate::batch::Pipeline;
use crate::formats::write::{Format, Value};
use crate::formats::{Chunk, Reader, Record};
use crate::jobs::{self, Operation};
use crate::{Engine, Grid, Solver, Stop};

/// The fewest lines that are worth parsing on a worker.
const LEAST_LENT: usize = 256;

/// Finds the answer that goes with a puzzle in its own record, on any thread.
pub(crate) type OwnAnswer<'a> = &'a (dyn Fn(Record, &Grid) -> Answer + Sync);

/// A command's run over its input, yet to be started.
#[must_use]
pub(crate) struct Task<'a> {
    puzzles: Puzzles,
    results: &'a ResultArgs,
    solver: Solver,
    engine: Engine,
    console: &'a Console,
    pub(crate) style: Style,
    pub(crate) own_answer: Option<OwnAnswer<'a>>,
    /// Where the answers are, if not in the records.
    pub(crate) answer_file: Option<String>,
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
            puzzles: puzzles.timeout(search.timeout()),
            results,
            solver: search.solver(console),
            engine: search.engine(),
            console,
            style: Style::Answers,
            own_answer: None,
            answer_file: None,
        }
    }

    pub(crate) fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    pub(crate) fn run(self, job: &dyn Operation) -> anyhow::Result<Exit> {
        self.drive(job, |_, _| Ok(true))?.finish(Exit::Success)
    }

    /// Runs a job. `read_answers` sees each batch of records in order, and may add their answers.
    /// It returns true once it need see no more, as each record holds its own answer or needs none.
    /// Workers may then parse the records themselves.
    pub(crate) fn drive(
        mut self,
        job: &dyn Operation,
        mut read_answers: impl FnMut(&Chunk, &mut Vec<(u64, Answer)>) -> anyhow::Result<bool> + Send,
    ) -> anyhow::Result<Ending> {
        let (schema, mut document, pipeline) = self.open(job)?;
        let Self { mut puzzles, mut solver, console, own_answer, .. } = self;
        let context = (job, &schema, console.monitor());
        let measures_guesses = schema.has_guesses() && self.engine == Engine::Auto;
        let has_sheet = document.sheet.is_some();
        let (mut records_read, mut tally) = (0, Tally::default());
        // So many records are expected to fit ahead of their turn, with room to spare.
        let fitting = AtomicUsize::new(usize::MAX);

        let (mut may_lend, is_plain) = (false, schema.is_plain());
        let read = |batch: &mut Batch, wanted: usize| {
            let least = if job.is_unbounded() { 2 } else { 1 };
            let wanted = wanted.min(fitting.load(Relaxed)).max(least);
            (batch.answered, batch.halt) = (0, Some(Halt::Deferred));
            batch.answers.clear();
            let reader = puzzles.reader().filter(|_| may_lend && wanted >= LEAST_LENT);
            batch.block = reader.and_then(|reader| reader.lend(wanted));
            if batch.block.is_some() {
                (batch.file, batch.first_index) = (puzzles.file().clone(), records_read);
                return Ok(wanted);
            }
            records_read += puzzles.reader().map_or(0, Reader::recall);
            let records = puzzles.fill(&mut batch.records, wanted);
            if records > 0 {
                (batch.file, batch.first_index) = (puzzles.file().clone(), records_read);
                may_lend = read_answers(&batch.records, &mut batch.answers)?;
            }
            records_read += records as u64;
            Ok(records)
        };
        let work = |solver: &mut Solver, batch: &mut Batch| {
            if let Some(block) = batch.block.take() {
                block.parse(&mut batch.digits, is_plain && own_answer.is_some());
                batch.first_index += batch.digits.first;
                let is_answered = is_plain && batch.answer_plain(job, schema.style, solver);
                let left = if is_answered { 0 } else { batch.digits.puzzles.len() };
                block.records(&batch.digits, left, &mut batch.records);
                if left == 0 {
                    batch.halt.take_if(|halt| matches!(halt, Halt::Deferred));
                    return;
                }
            }
            if let Some(own) = own_answer {
                let answer =
                    |record: Record| Some((record.line(), own(record, record.grid().ok()?)));
                batch.answers.extend(batch.records.iter().filter_map(answer));
            }
            if measures_guesses {
                batch.measure_guesses();
            }
            // A lone listing is most likely the whole input, or one that somebody is waiting for.
            if !(has_sheet || job.is_unbounded() && batch.records.len() == 1) {
                batch.answer(context, None, solver);
                let bytes_each = batch.text.len() / batch.answered.max(1) + 1;
                fitting.store(MOST_BYTES_AHEAD / 2 / bytes_each + 2, Relaxed);
            }
        };
        let mut copied_size = None;
        let deliver = |batch: &mut Batch| {
            if schema.copies_records()
                && !batch.text.is_empty()
                && let Some(size) = batch.records.fixed_size()
            {
                let first = *copied_size.get_or_insert(size);
                ensure!(
                    size == first,
                    "{}: {size}x{size} puzzles would not read back from a file of \
                     {first}x{first} ones; give each size a run of its own",
                    batch.file
                );
            }
            if let Some(Halt::Deferred) = batch.halt {
                batch.answer(context, Some(&mut document), &mut solver);
            }
            let halt = batch.halt.take();
            if let Some(Halt::Failed(error)) = halt {
                return Err(error);
            }
            document.send(schema.frame(&batch.records), &mut batch.text)?;
            tally.add(&batch.file, std::mem::take(&mut batch.notes), console);
            console.advance(batch.answered as u64);
            ensure!(halt.is_none(), Stop::Cancelled);
            Ok(())
        };
        let streamed = pipeline.run(read, work, deliver);
        document.send_sheet()?;
        streamed?;

        let mut exit = tally.close(console, schema.style == Style::Solutions);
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
    fn open(&mut self, job: &dyn Operation) -> anyhow::Result<(Schema, Document, Pipeline)> {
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
        let first =
            self.puzzles.peek_among(if self.own_answer.is_some() { COLUMN_SAMPLE } else { 1 });
        let has_guesses = self.console.shows_stats() && format.has_fields();
        let mut schema =
            Schema::new((format, self.style), job.columns(), has_guesses, is_told_jigsaw, first);
        schema.answer_file = self.answer_file.take();
        if *keep_columns {
            schema.keep_columns(first);
        }
        output.write_all(&schema.header())?;

        let pipeline = jobs::pipeline(job, &self.solver, first.and_then(|it| it.grid().ok()));
        Ok((schema, Document::new(output, format), pipeline))
    }
}
