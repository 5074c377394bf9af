//! Rendering a job's rows for a batch of records.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::batch::Batch;
use super::document::{Document, Frame};
use super::schema::{Entry, Schema, Style};
use super::tally::Notes;
use crate::formats::Record;
use crate::formats::write::{Format, Value, Writer};
use crate::jobs::{Operation, Row};
use crate::{Monitor, Status, Stop};

/// The most text that a batch may hold before its turn.
pub(super) const MOST_BYTES_AHEAD: usize = 4 << 20;
/// The longest that a batch may go on listing before its turn, with nothing to be seen.
const MOST_TIME_AHEAD: Duration = Duration::from_millis(250);
/// In its turn, a listing is sent on reaching this size, or with the first row after this delay.
const SEND_BYTES: usize = 64 << 10;
const SEND_DELAY: Duration = Duration::from_millis(100);

pub(super) const CANCELLED: Option<Status> = Some(Status::Unfinished(Stop::Cancelled));

/// Why a batch was not answered to its last record.
pub(super) enum Halt {
    /// The record's rows are too many or too slow to be written before their turn.
    Deferred,
    Interrupted,
    Failed(anyhow::Error),
}

/// Takes the rows for a batch's records, and what the run should note about them.
pub(super) struct Reply<'a> {
    schema: &'a Schema,
    monitor: &'a Monitor,
    batch: &'a Batch,
    frame: Frame<'a>,
    text: &'a mut Vec<u8>,
    notes: &'a mut Notes,
    /// The output, once it is the batch's turn.
    document: Option<&'a mut Document>,
    /// Whether a row is its answer on a line, which must cost next to nothing: a quick puzzle is
    /// solved in little more time than it takes to write.
    is_plain: bool,
    is_unbounded: bool,
    /// Where the job says if a puzzle is proved minimal.
    proven: Option<usize>,
    /// When a listing was last sent or, before its turn, when it began.
    held_since: Option<Instant>,
    halt: Option<Halt>,
    /// The first record that has no row yet.
    next: usize,
    /// Where the text of the record before it begins, and its status so far.
    start: usize,
    status: Option<Status>,
}

impl<'a> Reply<'a> {
    pub(super) fn new(
        (job, schema, monitor): (&dyn Operation, &'a Schema, &'a Monitor),
        batch: &'a Batch,
        (text, notes): (&'a mut Vec<u8>, &'a mut Notes),
        document: Option<&'a mut Document>,
    ) -> Self {
        Self {
            schema,
            monitor,
            batch,
            frame: schema.frame(&batch.records),
            text,
            notes,
            document,
            is_plain: schema.format == Format::Line && schema.answers_every_record(),
            is_unbounded: job.is_unbounded(),
            proven: job.columns().iter().position(|&name| name == "proven_minimal"),
            held_since: None,
            halt: None,
            next: batch.answered,
            start: 0,
            status: None,
        }
    }

    /// Takes a row for the record `at` some place, which is this `case` among the readable ones.
    #[inline(always)]
    pub(super) fn put(&mut self, at: usize, case: usize, row: &Row) -> ControlFlow<()> {
        if at >= self.next {
            self.pass_to(at);
            self.begin();
        }
        let record = self.record(at);
        self.status = row.status;
        if row.status == CANCELLED {
            self.interrupt(record, row.answer);
        } else {
            self.note(record, row);
            if self.is_plain {
                self.write_line(record, row);
            } else {
                self.write(at, self.batch.answers.get(case).map(|&(line, _)| line), row);
            }
            if self.is_unbounded {
                self.flush();
            }
        }
        if self.halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// How many of the records have been answered, and why no more. A deferred one leaves no trace.
    pub(super) fn end(mut self) -> (usize, Option<Halt>) {
        match self.halt {
            None => self.pass_to(self.batch.records.len()),
            Some(Halt::Deferred) => self.text.truncate(self.start),
            Some(_) => {}
        }
        (self.next - usize::from(self.halt.is_some()), self.halt)
    }

    #[inline(always)]
    fn record(&self, at: usize) -> Record<'a> {
        self.batch.records.get(at).expect("rows are for the batch's own records")
    }

    #[inline(always)]
    fn begin(&mut self) {
        (self.start, self.next) = (self.text.len(), self.next + 1);
        if self.schema.style == Style::Listing {
            self.text.extend_from_slice(self.frame.separator);
        }
    }

    /// Closes the last record, and refuses the unreadable ones between it and the one `at` a place.
    #[inline(always)]
    fn pass_to(&mut self, at: usize) {
        if let Some(status) = self.status.take() {
            let record = self.record(self.next - 1);
            self.notes.searched(record.line(), 1, status, |_| record.grid().ok()?.clash());
        }
        while self.next < at {
            self.refuse_next();
        }
    }

    #[cold]
    fn refuse_next(&mut self) {
        let record = self.record(self.next);
        let cause = record.grid().err().map(ToString::to_string).unwrap_or_default();
        self.begin();
        self.note(record, &Row::invalid(&cause));
        self.write(self.next - 1, None, &Row::invalid(&cause));
    }

    #[inline(always)]
    fn note(&mut self, record: Record, row: &Row) {
        self.notes.is_negative |= !row.is_hoped_for && self.schema.style != Style::Filter;
        if row.status.is_none() {
            self.notes.remark_on(record, row);
        } else if let Some(&Value::Bool(false)) = self.proven.and_then(|at| row.values.get(at)) {
            self.notes.unproven += 1;
        }
    }

    #[inline(always)]
    fn write_line(&mut self, record: Record, row: &Row) {
        Writer::new(Format::Line, record.symbols(), self.text).record(shown(record, row), []);
    }

    #[inline(never)]
    fn write(&mut self, at: usize, answer_line: Option<u64>, row: &Row) {
        let (schema, record, file) = (self.schema, self.record(at), &*self.batch.file);
        let report;
        let answer = match schema.style {
            _ if schema.answers_every_record() => shown(record, row),
            Style::Filter if !row.is_hoped_for => return,
            Style::Filter if schema.copies_records() => {
                return self.text.extend(self.frame.separator.iter().chain(record.text()));
            }
            Style::Filter => {
                record.grid().map_or(Value::Absent, Value::Grid).with_rules(record.has_own_rules())
            }
            _ if row.is_hoped_for || row.is_invalid() || row.status.is_some() => return,
            _ => {
                let own = (schema.answer_file.as_deref().unwrap_or(file), answer_line.unwrap_or(0));
                let puzzle = (own != (file, record.line()))
                    .then(|| format!(" (puzzle {file}:{})", record.line()));
                report = format!(
                    "{}:{}: {}{}",
                    own.0,
                    own.1,
                    row.reason.unwrap_or(row.word),
                    puzzle.unwrap_or_default()
                );
                Value::Text(&report)
            }
        };
        if let Some(sheet) = self.document.as_mut().and_then(|it| it.sheet.as_mut()) {
            let full = sheet.add(record.grid().ok(), answer, record.symbols()).err();
            return self.halt = full.map(|full| Halt::Failed(full.into()));
        }
        let may_clash = row.status == Some(Status::None) && schema.format.has_fields();
        let clash =
            record.grid().ok().filter(|_| may_clash).and_then(|it| Some(it.clash()?.to_string()));
        let guesses = self.batch.guesses.get(at).copied().flatten().or(row.guesses);
        let row = Row { answer, guesses, reason: clash.as_deref().or(row.reason), ..*row };
        let answer_line = answer_line.filter(|_| row.word != "missing");
        schema.write(&Entry { file, record, answer_line, row }, self.text);
    }

    /// Lets the rows so far go out, or gives up on writing more ahead of their turn.
    fn flush(&mut self) {
        if self.monitor.is_cancelled() {
            self.halt.get_or_insert(Halt::Interrupted);
        } else if let Some(document) = &mut self.document {
            let is_due = self.held_since.is_none_or(|since| since.elapsed() >= SEND_DELAY);
            if is_due || self.text.len() >= SEND_BYTES {
                self.held_since = Some(Instant::now());
                let failure = document.send(self.frame, self.text).err();
                self.halt = self.halt.take().or(failure.map(|it| Halt::Failed(it.into())));
            }
        } else {
            let held = self.held_since.get_or_insert_with(Instant::now).elapsed();
            if held >= MOST_TIME_AHEAD || self.text.len() >= MOST_BYTES_AHEAD {
                self.halt = Some(Halt::Deferred);
            }
        }
    }

    /// Of a cancelled search, only the bound that a count had reached is worth telling.
    #[cold]
    fn interrupt(&mut self, record: Record, answer: Value) {
        self.halt = Some(Halt::Interrupted);
        if let Value::Count(count) = answer {
            self.notes.interrupted(record.line(), count);
            if !self.schema.format.has_fields() {
                self.write_line(record, &Row::new(answer, &[]));
            }
        }
    }
}

/// A row's answer as a line shows it. A puzzle has its rules only if the options don't give them.
#[inline(always)]
fn shown<'v>(record: Record, row: &Row<'v>) -> Value<'v> {
    match row.answer {
        Value::Absent => Value::Text(row.word),
        Value::Puzzle(_) | Value::RuledCandidates(_) => {
            row.answer.with_rules(record.has_own_rules())
        }
        answer => answer,
    }
}
