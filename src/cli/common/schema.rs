//! How a run's results are written: the format, the columns, and where their values come from.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::formats::write::{Format, Value, Writer};
use crate::formats::{Chunk, Column, Record};
use crate::{Grid, Variant};

use super::document::Frame;
use crate::jobs::Row;

/// What a record's rows stand for in the formats that have no fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Each is an answer.
    Answers,
    /// Each is a solution, which hides whether there are others. The run closes by telling of those.
    Solutions,
    /// Each is an answer, with an empty line between one record's and the next's.
    Listing,
    /// A row that is hoped for stands for its record, which is kept as it came.
    Filter,
    /// A row that is not hoped for is a line of a report, and the others show nothing. In the formats
    /// with fields, every row is written, and `status` is called `verdict`.
    Verdicts,
}

/// A row, and where its record is.
pub(super) struct Entry<'a> {
    pub(super) file: &'a str,
    pub(super) record: Record<'a>,
    pub(super) answer_line: Option<u64>,
    pub(super) row: Row<'a>,
}

/// Where a column's values come from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    File,
    Line,
    Puzzle,
    Status,
    /// The command's own value with this index.
    Command(usize),
    AnswerLine,
    Guesses,
    Reason,
    Regions,
    Rules,
}

/// The format of a run's results, and its columns.
pub(super) struct Schema {
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) answer_file: Option<String>,
    columns: Vec<(&'static str, Origin)>,
    /// Which of the command's values is a puzzle that takes the place of the record's, if any.
    own_puzzle: Option<usize>,
    is_told_jigsaw: bool,
    has_rules_column: bool,
    kept: Option<KeptColumns>,
    dropped_a_column: AtomicBool,
}

/// For `--keep-columns`, the other columns of the first record, which CSV's header has room for.
struct KeptColumns {
    input_names: Vec<String>,
    output_names: Vec<String>,
}

impl Schema {
    /// A CSV header must precede all rows, so it goes by the shape of the `first` record.
    pub(super) fn new(
        (format, style): (Format, Style),
        own_columns: &[&'static str],
        has_guesses: bool,
        is_told_jigsaw: bool,
        first: Option<Record<'_>>,
    ) -> Self {
        let shape = first.and_then(|record| record.grid().ok()).map(Grid::shape);
        let is_jigsaw = is_told_jigsaw || shape.is_some_and(|it| it.variant() == Variant::Jigsaw);
        let has_rules_column =
            format != Format::Csv || first.is_some_and(|it| needs_rules(it, is_told_jigsaw));
        let mut columns = vec![("file", Origin::File), ("line", Origin::Line)];
        let own_puzzle = own_columns.iter().position(|&name| name == "puzzle");
        columns.extend(own_puzzle.is_none().then_some(("puzzle", Origin::Puzzle)));
        columns.push((if style == Style::Verdicts { "verdict" } else { "status" }, Origin::Status));
        let origin =
            |index| if Some(index) == own_puzzle { Origin::Puzzle } else { Origin::Command(index) };
        columns.extend(own_columns.iter().copied().zip((0..).map(origin)));
        columns.extend((style == Style::Verdicts).then_some(("answer_line", Origin::AnswerLine)));
        columns.extend(has_guesses.then_some(("guesses", Origin::Guesses)));
        columns.push(("reason", Origin::Reason));
        columns.extend(is_jigsaw.then_some(("regions", Origin::Regions)));
        columns.extend(has_rules_column.then_some(("rules", Origin::Rules)));
        let (answer_file, kept, dropped_a_column) = Default::default();
        Self {
            format,
            style,
            answer_file,
            columns,
            own_puzzle,
            is_told_jigsaw,
            has_rules_column,
            kept,
            dropped_a_column,
        }
    }

    /// Adds the input's other columns. A CSV header names those of the `first` record.
    pub(super) fn keep_columns(&mut self, first: Option<Record<'_>>) {
        let columns = first.map(Record::columns).unwrap_or_default();
        let input_names = columns.iter().map(|column| column.name().to_owned()).collect();
        self.kept = Some(KeptColumns { input_names, output_names: self.rename(&columns) });
    }

    pub(super) fn has_guesses(&self) -> bool {
        self.columns.iter().any(|&(_, origin)| origin == Origin::Guesses)
    }

    /// Whether some record had a column that the CSV header lacks.
    pub(super) fn has_dropped_a_column(&self) -> bool {
        self.dropped_a_column.load(Relaxed)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.columns.iter().map(|&(name, _)| name);
        let kept = self.kept.iter().flat_map(|kept| &kept.output_names).map(String::as_str);
        own.chain(kept)
    }

    pub(super) fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        Writer::new(self.format, &Default::default(), &mut header).header(self.names());
        header
    }

    /// A row that belongs to no record, and has just these fields.
    pub(super) fn loose_row(&self, answer: Value<'_>, fields: &[(&str, Value<'_>)]) -> Vec<u8> {
        let field = |name| fields.iter().copied().find(|&(given, _)| given == name);
        let fields = self.names().map(|name| field(name).unwrap_or((name, Value::Absent)));
        let mut row = Vec::new();
        Writer::new(self.format, &Default::default(), &mut row).record(answer, fields);
        row
    }

    /// Whether the output is records as they came.
    pub(super) fn copies_records(&self) -> bool {
        self.style == Style::Filter && self.format == Format::Line
    }

    /// Whether a record that has no finding still gets a row.
    pub(super) fn answers_every_record(&self) -> bool {
        match self.style {
            Style::Answers | Style::Solutions | Style::Listing => true,
            Style::Filter => false,
            Style::Verdicts => self.format.has_fields(),
        }
    }

    /// Whether a row is written as its answer on a line or, as a right verdict is, not at all.
    pub(super) fn is_plain(&self) -> bool {
        self.format == Format::Line && !matches!(self.style, Style::Filter | Style::Listing)
    }

    /// What surrounds the results for these records.
    pub(super) fn frame<'a>(&self, records: &'a Chunk) -> Frame<'a> {
        if self.copies_records() {
            let (separator, footer) = (records.separator(), records.footer());
            Frame { header: records.header(), separator, footer }
        } else if self.style == Style::Listing && matches!(self.format, Format::Line | Format::Grid)
        {
            Frame { separator: b"\n", ..Frame::default() }
        } else {
            Frame::default()
        }
    }

    pub(super) fn write(&self, entry: &Entry, text: &mut Vec<u8>) {
        let &Entry { file, record, answer_line, ref row } = entry;
        let puzzle = match self.own_puzzle.and_then(|index| row.values.get(index)) {
            Some(&Value::Grid(own)) => Some(own),
            _ => record.grid().ok(),
        };
        let ruled = puzzle.filter(|_| needs_rules(record, self.is_told_jigsaw));
        let value = |origin| match origin {
            Origin::File => Value::Text(file),
            Origin::Line => Value::Number(record.line()),
            Origin::Puzzle => match ruled {
                Some(puzzle) if !self.has_rules_column => Value::Puzzle(puzzle),
                _ => puzzle.map_or(Value::Null, Value::Grid),
            },
            Origin::Status => Value::Text(row.word),
            Origin::Command(index) => row.values.get(index).copied().unwrap_or(Value::Absent),
            Origin::AnswerLine => answer_line.map_or(Value::Absent, Value::Number),
            Origin::Guesses => row.guesses.map_or(Value::Absent, Value::Number),
            Origin::Reason => row.reason.map_or(Value::Absent, Value::Text),
            Origin::Regions => puzzle.map(Grid::shape).map_or(Value::Absent, Value::Regions),
            Origin::Rules => ruled.map(Grid::shape).map_or(Value::Absent, Value::Rules),
        };
        let mut writer = Writer::new(self.format, record.symbols(), text);
        let own = self.columns.iter().map(|&(name, origin)| (name, value(origin)));
        let Some(kept) = &self.kept else { return writer.record(row.answer, own) };

        let others = record.columns();
        let (header, values) = (kept.output_names.iter().map(String::as_str), others.iter());
        if others.iter().map(Column::name).eq(&kept.input_names) {
            return writer.record(row.answer, own.chain(header.zip(values.map(column_value))));
        }
        let names = self.rename(&others);
        let fields = names.iter().map(String::as_str).zip(values.map(column_value));
        if self.format != Format::Csv {
            return writer.record(row.answer, own.chain(fields));
        }
        let mut fields: HashMap<_, _> = fields.collect();
        let in_header = header.map(|name| (name, fields.remove(name).unwrap_or(Value::Absent)));
        writer.record(row.answer, own.chain(in_header));
        if !fields.is_empty() {
            self.dropped_a_column.store(true, Relaxed);
        }
    }

    /// The names for the input's columns. One that is taken gets `input_` in front.
    fn rename(&self, columns: &[Column<'_>]) -> Vec<String> {
        let is_own =
            |name: &str| self.columns.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        let mut taken = HashSet::with_capacity(columns.len());
        let rename = |column: &Column<'_>| {
            let mut name = column.name().to_owned();
            while is_own(&name) || !taken.insert(name.clone()) {
                name.insert_str(0, "input_");
            }
            name
        };
        columns.iter().map(rename).collect()
    }
}

/// Whether a row must give a record's rules in order to read back.
#[inline]
fn needs_rules(record: Record<'_>, is_told_jigsaw: bool) -> bool {
    record.grid().map(Grid::shape).is_ok_and(|shape| {
        let has_regions_column = is_told_jigsaw && shape.variant() == Variant::Jigsaw;
        shape.has_extra_rules() || !has_regions_column && record.has_own_rules()
    })
}

fn column_value<'a>(column: &'a Column<'_>) -> Value<'a> {
    match column.value() {
        "null" if column.is_json() => Value::Null,
        json if column.is_json() => Value::Json(json),
        text => Value::Text(text),
    }
}
