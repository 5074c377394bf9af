//! Writing results, in formats that a [`Reader`](super::Reader) reads back.
//!
//! ```
//! use dlxs::formats::Symbols;
//! use dlxs::formats::write::{Format, Value, Writer};
//!
//! let puzzle = "1..4.41.2..3.3..".parse()?;
//! let mut out = Vec::new();
//! let mut writer = Writer::new(Format::Csv, &Symbols::default(), &mut out);
//! writer.header(["puzzle", "note"]);
//! let fields = [("puzzle", Value::Grid(&puzzle)), ("note", Value::Text("=1+1, surely"))];
//! writer.record(Value::Grid(&puzzle), fields);
//! assert_eq!(out, b"puzzle,note\n1..4.41.2..3.3..,\"'=1+1, surely\"\n");
//! # Ok::<(), dlxs::GridError>(())
//! ```

mod boxed;
mod csv;
mod json;
mod svg;
mod value;

pub use svg::{Sheet, SheetFull};
pub use value::Value;

use super::Symbols;
use crate::named::named;
use crate::sudoku::Grid;

named! {
    /// A way to write results.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Format {
        /// One answer a line.
        #[default]
        Line = "line",
        /// As [`Line`](Self::Line), but grids are drawn with their boxes, for people.
        Grid = "grid",
        /// A table with a header. Text that a spreadsheet would run as a formula gets a leading `'`.
        Csv = "csv",
        /// One JSON object a line.
        Jsonl = "jsonl",
        /// An image to print, which does not read back. A [`Writer`] makes one for each record; a
        /// [`Sheet`] puts many grids in one.
        Svg = "svg",
    }
}

impl Format {
    /// Whether a record is written as named fields, and not as its answer alone.
    #[inline]
    pub fn has_fields(self) -> bool {
        matches!(self, Self::Csv | Self::Jsonl)
    }
}

/// Appends whole records to a buffer. It keeps no state, so threads can each fill a buffer of
/// their own and have them joined.
#[derive(Debug)]
pub struct Writer<'a> {
    format: Format,
    symbols: Symbols,
    out: &'a mut Vec<u8>,
}

impl<'a> Writer<'a> {
    /// A writer that spells digits in `symbols`.
    #[inline]
    pub fn new(format: Format, symbols: &Symbols, out: &'a mut Vec<u8>) -> Self {
        Self { format, symbols: *symbols, out }
    }

    /// Writes the names of the fields, if the format has a header.
    pub fn header<'n>(&mut self, names: impl IntoIterator<Item = &'n str>) {
        if self.format == Format::Csv {
            csv::append_row(names.into_iter().map(Value::Text), &self.symbols, self.out);
        }
    }

    /// Writes a record: its `fields` if the format [has fields](Format::has_fields), and else its
    /// `answer`. For CSV, give the fields that the header names, in its order.
    #[inline(always)]
    pub fn record<'v>(
        &mut self,
        answer: Value<'_>,
        fields: impl IntoIterator<Item = (&'v str, Value<'v>)>,
    ) {
        let (symbols, out) = (&self.symbols, &mut *self.out);
        match (self.format, answer) {
            (Format::Csv, _) => {
                csv::append_row(fields.into_iter().map(|(_, value)| value), symbols, out);
            }
            (Format::Jsonl, _) => json::append_object(fields, symbols, out),
            (Format::Grid, Value::Grid(grid)) if grid.pencilmarks().is_none() => {
                boxed::append(grid, symbols, out);
            }
            (Format::Grid, Value::Puzzle(grid)) if grid.pencilmarks().is_none() => {
                boxed::append(grid, symbols, out);
                append_rules_below(grid, out);
            }
            (Format::Grid, Value::Candidates(grid)) => boxed::append_candidates(grid, symbols, out),
            (Format::Grid, Value::RuledCandidates(grid)) => {
                boxed::append_candidates(grid, symbols, out);
                append_rules_below(grid, out);
            }
            (Format::Svg, _) => svg::append(answer, symbols, out),
            (Format::Line | Format::Grid, _) => answer.append_line(symbols, out),
        }
    }
}

/// Puts a puzzle's rules between its drawing and the empty line that ends that.
fn append_rules_below(puzzle: &Grid, out: &mut Vec<u8>) {
    let rules = puzzle.shape().rules();
    if !rules.is_empty() {
        out.pop();
        out.extend(format!("; {rules}\n\n").bytes());
    }
}
