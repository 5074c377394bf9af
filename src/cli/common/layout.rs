//! Which fields a record's result has, and where their values come from.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dlxs::formats::write::{Format, Value, Writer};
use dlxs::formats::{Column, Record};
use dlxs::{Grid, Status};

/// What a command has to say about a record.
pub(crate) struct Reply<'a, F> {
    /// What `line` and `grid` output show.
    pub(crate) answer: Value<'a>,
    pub(crate) status: &'static str,
    /// Gives the value in one of the command's own columns.
    pub(crate) field: F,
}

impl Reply<'static, fn(&str) -> Value<'static>> {
    /// A reply that is its status and nothing more.
    pub(crate) fn word(status: &'static str) -> Self {
        Self { answer: Value::Text(status), status, field: |_| Value::Absent }
    }
}

/// The word for a status, in the `status` column and wherever there is no better answer.
#[inline]
pub(crate) fn status_word(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique",
        Status::Multiple => "multiple",
        Status::None => "none",
        Status::Solved => "solved",
        _ => "timeout",
    }
}

/// Where a column's values come from.
#[derive(Clone, Copy)]
enum Origin {
    File,
    Line,
    Puzzle,
    Status,
    Command,
    Reason,
    Regions,
}

/// The format of a run's results, and its columns.
pub(crate) struct Layout {
    format: Format,
    columns: Vec<(&'static str, Origin)>,
    /// With `--keep-columns`, the names that CSV's header has room for.
    kept: Option<Vec<String>>,
    dropped_a_column: AtomicBool,
}

impl Layout {
    pub(super) fn new(format: Format, own_columns: &[&'static str], is_jigsaw: bool) -> Self {
        let mut columns = vec![
            ("file", Origin::File),
            ("line", Origin::Line),
            ("puzzle", Origin::Puzzle),
            ("status", Origin::Status),
        ];
        columns.extend(own_columns.iter().map(|&name| (name, Origin::Command)));
        columns.push(("reason", Origin::Reason));
        columns.extend(is_jigsaw.then_some(("regions", Origin::Regions)));
        Self { format, columns, kept: None, dropped_a_column: AtomicBool::new(false) }
    }

    /// Adds the input's other columns. A CSV header must precede all rows, so it names those of
    /// the `first` record.
    pub(super) fn keep_columns(&mut self, first: Option<Record<'_>>) {
        self.kept = Some(self.rename(&first.map(Record::columns).unwrap_or_default()));
    }

    pub(crate) fn format(&self) -> Format {
        self.format
    }

    /// Whether some record had a column that the CSV header lacks.
    pub(super) fn has_dropped_a_column(&self) -> bool {
        self.dropped_a_column.load(Relaxed)
    }

    pub(super) fn header(&self) -> Vec<u8> {
        let own = self.columns.iter().map(|&(name, _)| name);
        let kept = self.kept.iter().flatten().map(String::as_str);
        let mut header = Vec::new();
        Writer::new(self.format, &Default::default(), &mut header).header(own.chain(kept));
        header
    }

    /// Why a puzzle has no solution, if its givens clash and the format has room to say so.
    #[inline]
    pub(crate) fn reason(&self, record: Record<'_>, status: Status) -> Option<String> {
        let puzzle =
            record.grid().ok().filter(|_| status == Status::None && self.format.has_fields());
        Some(puzzle?.clash()?.to_string())
    }

    /// Writes the reply to a record. A `reason` says why it is invalid or has no solution.
    pub(crate) fn write<'a>(
        &self,
        text: &mut Vec<u8>,
        file: &str,
        record: Record<'_>,
        reply: Reply<'_, impl Fn(&str) -> Value<'a>>,
        reason: Option<&str>,
    ) {
        let mut writer = Writer::new(self.format, record.symbols(), text);
        let value = |name, origin| match origin {
            Origin::File => Value::Text(file),
            Origin::Line => Value::Number(record.line()),
            Origin::Puzzle => record.grid().map_or(Value::Null, Value::Grid),
            Origin::Status => Value::Text(reply.status),
            Origin::Command => (reply.field)(name),
            Origin::Reason => reason.map_or(Value::Absent, Value::Text),
            Origin::Regions => record.grid().map(Grid::shape).map_or(Value::Absent, Value::Regions),
        };
        let own = self.columns.iter().map(|&(name, origin)| (name, value(name, origin)));
        let Some(header) = &self.kept else { return writer.record(reply.answer, own) };

        let others = record.columns();
        let names = self.rename(&others);
        let shown = if self.format == Format::Csv { header } else { &names };
        if !names.iter().all(|name| shown.contains(name)) {
            self.dropped_a_column.store(true, Relaxed);
        }
        let kept = shown.iter().map(|name| {
            let column = names.iter().position(|other| other == name).map(|at| &others[at]);
            (name.as_str(), column.map_or(Value::Absent, column_value))
        });
        writer.record(reply.answer, own.chain(kept));
    }

    /// The names for the input's columns. One that is taken gets `input_` in front.
    fn rename(&self, columns: &[Column<'_>]) -> Vec<String> {
        let mut names: Vec<String> = Vec::with_capacity(columns.len());
        for column in columns {
            let own = || self.columns.iter().map(|&(name, _)| name);
            let mut name = column.name().to_owned();
            while own().any(|own| own.eq_ignore_ascii_case(&name)) || names.contains(&name) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        names
    }
}

fn column_value<'a>(column: &'a Column<'_>) -> Value<'a> {
    match column.value() {
        "null" if column.is_json() => Value::Null,
        json if column.is_json() => Value::Json(json),
        text => Value::Text(text),
    }
}
