//! The things that can be written, and their plain text.

use crate::formats::Symbols;
use crate::search::Count;
use crate::sudoku::{Grid, Shape};

/// An answer, or one field of a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A field that does not apply: empty in CSV, and left out of JSON.
    Absent,
    /// A field that has no value: empty in CSV, and `null` in JSON.
    Null,
    /// Any text.
    Text(&'a str),
    /// JSON text. JSON output takes it as it is if it is well formed, and else as a string.
    Json(&'a str),
    /// `true` or `false`.
    Bool(bool),
    /// A number that fits a double, such as a line number.
    Number(u64),
    /// A number of solutions. As an answer, a bound ends in `+`. As a field it is the digits
    /// alone, and a string in JSON, since counts outgrow a double.
    Count(&'a Count),
    /// A grid, with `.` for a blank, or every cell's candidates if it has pencilmarks.
    Grid(&'a Grid),
    /// Every cell's candidates, even if the grid has only givens and open cells.
    Candidates(&'a Grid),
    /// Each cell's box or region, labelled `1-9A-P`.
    Regions(&'a Shape),
    /// A shape's [rules](Shape::rules).
    Rules(&'a Shape),
    /// A grid, and after a `;` its rules if it has any: a puzzle that reads back from one field.
    Puzzle(&'a Grid),
    /// The same, with every cell's candidates.
    RuledCandidates(&'a Grid),
}

impl Value<'_> {
    /// The same grid or candidates with their rules, if those `are_needed` to read it back.
    #[must_use]
    pub fn with_rules(self, are_needed: bool) -> Self {
        match self {
            Self::Grid(grid) if are_needed => Self::Puzzle(grid),
            Self::Candidates(grid) if are_needed => Self::RuledCandidates(grid),
            other => other,
        }
    }

    #[inline(always)]
    pub(super) fn append_line(self, symbols: &Symbols, out: &mut Vec<u8>) {
        self.append(symbols, out);
        if matches!(self, Self::Count(count) if !count.is_exact()) {
            out.push(b'+');
        }
        out.push(b'\n');
    }

    /// Appends the text with no quoting. Only text, JSON and rules can need any.
    #[inline(always)]
    pub(super) fn append(self, symbols: &Symbols, out: &mut Vec<u8>) {
        match self {
            Self::Absent | Self::Null => {}
            Self::Text(text) | Self::Json(text) => out.extend_from_slice(text.as_bytes()),
            Self::Bool(true) => out.extend_from_slice(b"true"),
            Self::Bool(false) => out.extend_from_slice(b"false"),
            Self::Number(number) => append_number(number, out),
            Self::Count(count) => append_count(count, out),
            Self::Grid(grid) if grid.pencilmarks().is_none() => symbols.append(grid, out),
            Self::Grid(grid) | Self::Candidates(grid) => symbols.append_pencilmarks(grid, out),
            Self::Regions(shape) => append_regions(shape, out),
            Self::Rules(shape) => out.extend_from_slice(shape.rules().as_bytes()),
            Self::Puzzle(grid) => append_ruled(Self::Grid(grid), grid.shape(), symbols, out),
            Self::RuledCandidates(grid) => {
                append_ruled(Self::Candidates(grid), grid.shape(), symbols, out)
            }
        }
    }
}

fn append_count(count: &Count, out: &mut Vec<u8>) {
    match count.at_least_u64() {
        Some(small) => append_number(small, out),
        None => out.extend(count.at_least().to_string().bytes()),
    }
}

/// `write!` takes several times as long, which shows when a puzzle takes 150 ns.
fn append_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn append_ruled(cells: Value<'_>, shape: &Shape, symbols: &Symbols, out: &mut Vec<u8>) {
    cells.append(symbols, out);
    let rules = shape.rules();
    if !rules.is_empty() {
        out.extend(b"; ".iter().chain(rules.as_bytes()));
    }
}

fn append_regions(shape: &Shape, out: &mut Vec<u8>) {
    for cell in 0..shape.cells() {
        Symbols::default().append_digit(shape.region_of(cell) as u8 + 1, out);
    }
}
