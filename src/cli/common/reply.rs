//! What a command's rendering says about one record.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::formats::Record;
use crate::formats::write::{Format, Value, Writer};
use crate::{Grid, Monitor, Outcome, Solver, Status, Stop};

use super::document::{Document, Frame};
use super::schema::{Row, Schema, Style};
use super::tally::Notes;

/// The most text that a batch may hold before its turn.
pub(super) const MOST_BYTES_AHEAD: usize = 4 << 20;
/// The longest that a batch may go on listing before its turn, with nothing to be seen.
const MOST_TIME_AHEAD: Duration = Duration::from_millis(250);
/// In its turn, a listing is sent on reaching this size, or with the first row after this delay.
const SEND_BYTES: usize = 64 << 10;
const SEND_DELAY: Duration = Duration::from_millis(100);

const CANCELLED: Status = Status::Unfinished(Stop::Cancelled);

/// The word for a status, in the `status` column and wherever there is no better answer.
#[inline]
pub(crate) fn status_word(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique",
        Status::Multiple => "multiple",
        Status::None => "none",
        Status::Solved => "solved",
        CANCELLED => "interrupted",
        _ => "timeout",
    }
}

/// Why a batch's rendering stopped short of its last record.
pub(super) enum Halt {
    /// The record's rows are too many or too slow to be written before their turn.
    Deferred,
    Interrupted,
    Failed(anyhow::Error),
}

/// Where the replies to a batch go.
pub(super) struct Sink<'a> {
    pub(super) schema: &'a Schema,
    pub(super) monitor: &'a Monitor,
    pub(super) frame: Frame<'a>,
    pub(super) file: &'a str,
    /// Those that were measured apart from the computation, by the record's index.
    pub(super) guesses: &'a BTreeMap<u64, u64>,
    pub(super) text: &'a mut Vec<u8>,
    pub(super) notes: &'a mut Notes,
    /// The output, once it is the batch's turn.
    pub(super) document: Option<&'a mut Document>,
}

/// Takes the rows for one record, any number of them, and what the run should note about it.
pub(crate) struct Reply<'a> {
    sink: Sink<'a>,
    solver: Option<&'a mut Solver>,
    /// Whether a row is its answer on a line, which must cost next to nothing: a quick puzzle is
    /// solved in little more time than it takes to write.
    is_plain: bool,
    /// When a listing was last sent or, before its turn, when it began.
    held_since: Option<Instant>,
    halt: Option<Halt>,
    record: Record<'a>,
    index: u64,
    status: Option<Status>,
    /// What the `status` column says.
    word: &'static str,
    guesses: Option<u64>,
}

impl<'a> Reply<'a> {
    /// The record that is being answered.
    #[inline]
    pub(crate) fn record(&self) -> Record<'a> {
        self.record
    }

    /// The record's puzzle.
    #[inline]
    pub(crate) fn puzzle(&self) -> &'a Grid {
        self.record.grid().expect("only a readable record has a finding to render")
    }

    /// The record's number among all the records of the run, from 0.
    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    /// The name of the record's file.
    pub(crate) fn file(&self) -> &'a str {
        self.sink.file
    }

    pub(crate) fn format(&self) -> Format {
        self.sink.schema.format
    }

    /// Says what a search proved. It is the `status` of the rows that follow, which is otherwise
    /// `ok`. A timeout or a clash gets its message, and a cancelled search ends the run.
    #[inline]
    pub(crate) fn set_status(&mut self, status: Status) {
        (self.status, self.word) = (Some(status), status_word(status));
    }

    /// Sets the `status` of the rows that follow to a word of the command's own.
    pub(crate) fn set_word(&mut self, word: &'static str) {
        self.word = word;
    }

    /// Sets the status, and the guesses for `--stats`.
    #[inline]
    pub(crate) fn set_outcome(&mut self, outcome: &Outcome) {
        self.set_status(outcome.status());
        self.guesses = outcome.guesses();
    }

    /// Makes the exit code 1, unless the answer is the hoped-for one.
    #[inline]
    pub(crate) fn hope(&mut self, is_hoped_for: bool) {
        self.sink.notes.is_negative |= !is_hoped_for;
    }

    /// Writes a row: its `answer` or, in `csv` and `jsonl`, its `values` in the task's columns.
    /// An absent answer shows as the status.
    #[inline(always)]
    pub(crate) fn row(&mut self, answer: Value<'_>, values: &[Value<'_>]) {
        if self.is_plain && self.status != Some(CANCELLED) {
            self.write_line(answer);
        } else {
            self.row_with_reason(answer, values, None);
        }
    }

    /// As [`row`](Self::row), with a text for the `reason` column.
    #[inline(never)]
    pub(crate) fn row_with_reason(
        &mut self,
        answer: Value<'_>,
        values: &[Value<'_>],
        reason: Option<&str>,
    ) {
        let schema = self.sink.schema;
        if self.status == Some(CANCELLED) {
            self.report_bound(answer);
        } else if schema.copies_records() {
            self.sink.text.extend_from_slice(self.sink.frame.separator);
            self.sink.text.extend_from_slice(self.record.text());
        } else {
            let is_filter = schema.style == Style::Filter;
            let puzzle = || Value::Grid(self.puzzle()).with_rules(self.record.has_own_rules());
            let answer = if is_filter { puzzle() } else { self.shown(answer) };
            let may_clash = self.status == Some(Status::None) && schema.format.has_fields();
            let clash = may_clash.then(|| self.puzzle().clash()).flatten().map(|it| it.to_string());
            self.write(answer, self.word, values, clash.as_deref().or(reason));
        }
    }

    /// Answers `invalid`, and gives the cause on standard error.
    #[cold]
    pub(crate) fn refuse(&mut self, cause: &dyn Display) {
        let cause = cause.to_string();
        if self.sink.schema.answers_every_record() {
            self.write(Value::Text("invalid"), "invalid", &[], Some(&cause));
        }
        self.sink.notes.invalid(self.record, cause);
    }

    /// Lets the rows so far go out. A rendering that has no bound calls this after each row, and
    /// returns as soon as it breaks. The record may then be rendered once more, from its start.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        let Sink { monitor, frame, text, document, .. } = &mut self.sink;
        if self.halt.is_some() {
            return ControlFlow::Break(());
        } else if monitor.is_cancelled() {
            self.halt = Some(Halt::Interrupted);
        } else if let Some(document) = document {
            let is_due = self.held_since.is_none_or(|since| since.elapsed() >= SEND_DELAY);
            if is_due || text.len() >= SEND_BYTES {
                self.held_since = Some(Instant::now());
                self.halt =
                    document.send(*frame, text).err().map(|error| Halt::Failed(error.into()));
            }
        } else {
            let held = self.held_since.get_or_insert_with(Instant::now).elapsed();
            if held >= MOST_TIME_AHEAD || text.len() >= MOST_BYTES_AHEAD {
                self.halt = Some(Halt::Deferred);
            }
        }
        if self.halt.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Lends a solver to a rendering whose rows are too many to find beforehand. Gives `None` if
    /// [`flush`](Self::flush) broke meanwhile.
    pub(crate) fn with_solver<T>(
        &mut self,
        search: impl FnOnce(&mut Solver, &mut Self) -> T,
    ) -> Option<T> {
        let solver = self.solver.take().expect("the solver is lent to one search at a time");
        let found = search(solver, self);
        self.solver = Some(solver);
        self.halt.is_none().then_some(found)
    }

    pub(super) fn new(sink: Sink<'a>, solver: &'a mut Solver, first: Record<'a>) -> Self {
        Self {
            is_plain: sink.schema.format == Format::Line && sink.schema.style != Style::Filter,
            sink,
            solver: Some(solver),
            held_since: None,
            halt: None,
            record: first,
            index: 0,
            status: None,
            word: "",
            guesses: None,
        }
    }

    /// Has `render` answer a record, and notes its status. A deferred record leaves no trace.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        (index, record): (u64, Record<'a>),
        render: impl FnOnce(&mut Self),
    ) -> Result<(), Halt> {
        (self.index, self.record, self.guesses) = (index, record, None);
        (self.status, self.word) = (None, "ok");
        let start = self.sink.text.len();
        if self.sink.schema.style == Style::Listing {
            self.sink.text.extend_from_slice(self.sink.frame.separator);
        }
        render(self);
        if self.halt.is_some() || self.status == Some(CANCELLED) {
            return Err(self.break_off(start));
        }
        if let Some(status) = self.status {
            self.sink.notes.searched(record, status);
        }
        Ok(())
    }

    /// Why the record, whose text begins at `start`, is the last to be rendered for now.
    #[cold]
    fn break_off(&mut self, start: usize) -> Halt {
        let halt = self.halt.take().unwrap_or(Halt::Interrupted);
        if let Halt::Deferred = halt {
            self.sink.text.truncate(start);
        }
        halt
    }

    /// Says what a search proved, where that leaves the command with nothing to add.
    pub(super) fn status_alone(&mut self, status: Status) {
        self.set_status(status);
        self.hope(false);
        if self.sink.schema.answers_every_record() {
            self.row(Value::Absent, &[]);
        }
    }

    #[inline(always)]
    fn shown<'v>(&self, answer: Value<'v>) -> Value<'v> {
        if let Value::Absent = answer { Value::Text(self.word) } else { answer }
    }

    #[inline(always)]
    fn write_line(&mut self, answer: Value<'_>) {
        let answer = self.shown(answer);
        Writer::new(Format::Line, self.record.symbols(), self.sink.text).record(answer, []);
    }

    fn write(&mut self, answer: Value, status: &str, values: &[Value], reason: Option<&str>) {
        let (file, record) = (self.sink.file, self.record);
        if let Some(sheet) = self.sink.document.as_mut().and_then(|it| it.sheet.as_mut()) {
            if let Err(full) = sheet.add(record.grid().ok(), answer, record.symbols()) {
                self.halt = Some(Halt::Failed(full.into()));
            }
            return;
        }
        let guesses = self.sink.guesses.get(&self.index).copied().or(self.guesses);
        let row = Row { file, record, answer, status, values, guesses, reason };
        self.sink.schema.write(&row, self.sink.text);
    }

    /// Of a cancelled search, only the bound that a count had reached is worth telling.
    #[cold]
    fn report_bound(&mut self, answer: Value<'_>) {
        if let Value::Count(count) = answer {
            self.sink.notes.interrupted(self.record, count);
            if !self.format().has_fields() {
                self.write_line(answer);
            }
        }
    }
}
