//! The driver of every command that has one answer for each puzzle.

use std::fmt::Display;
use std::io::{self, Write};

use dlxs::formats::write::{Format, Value, Writer};
use dlxs::formats::{Chunk, Record};
use dlxs::{Grid, Solver, Status, Stop};

use super::{Batch, BatchArgs, Console, Exit, Layout, Notes, Output, Parcel, Reply, status_word};

/// Chunk sizes for a quick task on the lane engine, which loses speed on fewer puzzles.
const FIRST_QUICK_CHUNK: usize = 1024;
const FULL_CHUNK: usize = 4096;

/// What a command does to each puzzle. The driver sees to streaming, formats, unreadable records,
/// clashes, timeouts, Ctrl-C, messages and the exit code.
pub(crate) trait Task: Sync {
    /// What is found out about one puzzle.
    type Finding;

    /// Why a puzzle is refused, which makes it `invalid`.
    type Error: std::fmt::Display;

    /// Gives one result for each puzzle, in order.
    fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl Iterator<Item = &'a Grid>,
    ) -> Vec<Result<Self::Finding, Self::Error>>;

    fn status(&self, finding: &Self::Finding) -> Status;

    /// The line of output, where it is not just the word for the status.
    fn answer<'a>(&'a self, finding: &'a Self::Finding) -> Option<Value<'a>>;

    /// The command's own columns in `csv` and `jsonl`, between `status` and `reason`.
    fn columns(&self) -> &[&'static str];

    /// The value in one of those columns.
    fn field<'a>(&'a self, finding: &'a Self::Finding, column: &str) -> Value<'a>;

    /// The `reason` column, apart from clashes.
    fn reason<'a>(&self, _finding: &'a Self::Finding) -> Option<&'a str> {
        None
    }

    /// Whether the finding leaves the exit code at 0.
    fn is_hoped_for(&self, finding: &Self::Finding) -> bool {
        self.status(finding) == Status::Unique
    }

    /// Whether a classic puzzle takes microseconds, so that the first chunk can be large.
    fn is_quick(&self) -> bool {
        false
    }

    /// Whether the answers are solutions, which hide that a puzzle had several.
    fn shows_solutions(&self) -> bool {
        false
    }

    /// Whether the output is the records that [`keeps`](Self::keeps) picks, not their answers.
    fn is_filter(&self) -> bool {
        false
    }

    fn keeps(&self, _finding: &Self::Finding) -> bool {
        true
    }
}

impl BatchArgs {
    /// Does a task on every record of the input.
    pub(crate) fn run(&self, task: &impl Task, console: &Console) -> anyhow::Result<Exit> {
        let mut batch = Batch::open(self, task.columns(), console)?;
        let first = if task.is_quick() && batch.suits_lanes { FIRST_QUICK_CHUNK } else { 1 };
        let pipeline = batch.pipeline().chunk_sizes(first, FULL_CHUNK);
        let mut envelope = copies_records(task, self.format.format).then(Envelope::default);
        batch.stream(
            pipeline,
            |solver, parcel, layout| answer_all(task, solver, parcel, layout),
            |parcel, _, output| match &mut envelope {
                Some(envelope) => envelope.deliver(parcel, output),
                None => output.write_all(&parcel.text),
            },
        )?;
        batch.output().write_all(envelope.map_or(b"", |envelope| envelope.footer))?;
        batch.finish(task.shows_solutions())
    }
}

/// Whether the output is records as they came.
fn copies_records(task: &impl Task, format: Format) -> bool {
    task.is_filter() && format == Format::Line
}

/// Answers a parcel's records, up to the first whose search was cancelled.
fn answer_all<T: Task>(task: &T, solver: &mut Solver, parcel: &mut Parcel, layout: &Layout) {
    let Parcel { file, records, text, notes, answered } = parcel;
    let findings = task.run(solver, records.iter().filter_map(|record| record.grid().ok()));
    let mut findings = findings.iter();
    let mut page = Page { task, layout, file, records, text, notes };
    let is_plain = layout.format() == Format::Line && !task.is_filter();

    let answer = |&record: &Record<'_>| {
        let finding = match record.grid().map(|_| findings.next()) {
            Ok(Some(Ok(finding))) => finding,
            Ok(Some(Err(refusal))) => return page.refuse(record, refusal),
            Ok(None) => unreachable!("a task has a result for each puzzle"),
            Err(fault) => return page.refuse(record, fault),
        };
        match task.status(finding) {
            Status::Unfinished(Stop::Cancelled) => return page.break_off(record, finding),
            status => page.notes.searched(record, status, task.is_hoped_for(finding)),
        }
        if is_plain {
            page.write_line(finding)
        } else {
            page.write(record, finding)
        }
        true
    };
    *answered = records.iter().take_while(answer).count();
}

/// The results of one parcel, as they are written. A quick puzzle is solved in little more time
/// than it takes to write, so all but the plain line is kept out of the loop.
struct Page<'a, T> {
    task: &'a T,
    layout: &'a Layout,
    file: &'a str,
    records: &'a Chunk,
    text: &'a mut Vec<u8>,
    notes: &'a mut Notes,
}

impl<T: Task> Page<'_, T> {
    #[inline(always)]
    fn write_line(&mut self, finding: &T::Finding) {
        let mut writer = Writer::new(Format::Line, self.records.symbols(), self.text);
        writer.record(answer_or_word(self.task, finding), []);
    }

    #[inline(never)]
    fn write(&mut self, record: Record<'_>, finding: &T::Finding) {
        let (task, layout) = (self.task, self.layout);
        if !task.keeps(finding) {
            return;
        }
        if copies_records(task, layout.format()) {
            self.text.extend_from_slice(self.records.separator());
            return self.text.extend_from_slice(record.text());
        }
        let answer = match record.grid() {
            Ok(puzzle) if task.is_filter() => Value::Grid(puzzle),
            _ => answer_or_word(task, finding),
        };
        let status = task.status(finding);
        let field = |column: &str| task.field(finding, column);
        let reply = Reply { answer, status: status_word(status), field };
        let clash = layout.reason(record, status);
        layout.write(
            self.text,
            self.file,
            record,
            reply,
            clash.as_deref().or(task.reason(finding)),
        );
    }

    /// Answers `invalid`, and lets the run go on.
    #[cold]
    fn refuse(&mut self, record: Record<'_>, cause: &dyn Display) -> bool {
        let cause = cause.to_string();
        if !self.task.is_filter() {
            self.layout.write(self.text, self.file, record, Reply::word("invalid"), Some(&cause));
        }
        self.notes.invalid(record, cause);
        true
    }

    /// Reports the bound of a cancelled count, and ends the run.
    #[cold]
    fn break_off(&mut self, record: Record<'_>, finding: &T::Finding) -> bool {
        if let Some(Value::Count(count)) = self.task.answer(finding) {
            self.notes.interrupted(record, count);
            if !self.layout.format().has_fields() {
                self.write_line(finding);
            }
        }
        false
    }
}

#[inline(always)]
fn answer_or_word<'a, T: Task>(task: &'a T, finding: &'a T::Finding) -> Value<'a> {
    task.answer(finding).unwrap_or_else(|| Value::Text(status_word(task.status(finding))))
}

/// What surrounds copied records to make a file of their kind: header, separators and footer.
#[derive(Default)]
struct Envelope {
    header: Option<Vec<u8>>,
    footer: &'static [u8],
    has_records: bool,
}

impl Envelope {
    /// Writes a parcel whose text has a separator before each record. Files with the same header
    /// share one envelope.
    fn deliver(&mut self, parcel: &Parcel, output: &mut Output) -> io::Result<()> {
        let records = &parcel.records;
        if self.header.as_deref() != Some(records.header()) {
            output.write_all(self.footer)?;
            output.write_all(records.header())?;
            let header = Some(records.header().to_vec());
            *self = Self { header, footer: records.footer(), has_records: false };
        }
        let mut text = parcel.text.as_slice();
        if !self.has_records && !text.is_empty() {
            text = &text[records.separator().len()..];
            self.has_records = true;
        }
        output.write_all(text)
    }
}
