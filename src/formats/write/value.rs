//! The things that can be written, and their plain text.

use std::fmt;

use crate::formats::Symbols;
use crate::search::{Count, Estimate};
use crate::sudoku::{Cell, Grid, Shape};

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
    /// A count, or its estimate and interval.
    Estimate(&'a Estimate),
    /// Clues, as `A3=5 B7=1`.
    Clues(&'a [(Cell, u8)]),
    /// A digit in a cell, as a JSON object.
    Placement(Cell, u8),
    /// A JSON list of those.
    Placements(&'a [(Cell, u8)]),
    /// A JSON list of cells' names.
    Cells(&'a [Cell]),
    /// The options of an exact cover, from 0. They are written from 1.
    Options(&'a [usize]),
}

impl Value<'_> {
    /// The same grid or candidates with their rules, if those `are_needed` to read it back.
    #[must_use]
    pub fn with_rules(self, are_needed: bool) -> Self {
        match self {
            Self::Grid(grid) if are_needed => Self::Puzzle(grid),
            Self::Candidates(grid) if are_needed => Self::RuledCandidates(grid),
            Self::Puzzle(grid) if !are_needed => Self::Grid(grid),
            Self::RuledCandidates(grid) if !are_needed => Self::Candidates(grid),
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

    /// Appends the text with no quoting.
    #[inline(always)]
    pub fn append(self, symbols: &Symbols, out: &mut Vec<u8>) {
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
            Self::Estimate(estimate) => out.extend(estimate.to_string().bytes()),
            Self::Clues(clues) => append_list(clues, ["", " ", ""], out, |&(cell, digit), out| {
                out.extend(format!("{cell}=").bytes());
                symbols.append_digit(digit, out);
            }),
            Self::Placement(cell, digit) => append_placement(&(cell, digit), out),
            Self::Placements(all) => append_list(all, ["[", ",", "]"], out, append_placement),
            Self::Cells(cells) => append_list(cells, ["[", ",", "]"], out, |cell, out| {
                out.extend(format!("\"{cell}\"").bytes())
            }),
            Self::Options(all) => {
                append_list(all, ["", " ", ""], out, |&it, out| append_number(it as u64 + 1, out))
            }
            Self::Puzzle(grid) => append_ruled(Self::Grid(grid), grid.shape(), symbols, out),
            Self::RuledCandidates(grid) => {
                append_ruled(Self::Candidates(grid), grid.shape(), symbols, out)
            }
        }
    }
}

/// Its text in the usual alphabet.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append(&Symbols::default(), &mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

fn append_list<T>(
    items: &[T],
    [open, between, close]: [&str; 3],
    out: &mut Vec<u8>,
    append: impl Fn(&T, &mut Vec<u8>),
) {
    out.extend(open.bytes());
    for (index, item) in items.iter().enumerate() {
        out.extend(between.bytes().filter(|_| index > 0));
        append(item, out);
    }
    out.extend(close.bytes());
}

fn append_placement(&(cell, digit): &(Cell, u8), out: &mut Vec<u8>) {
    out.extend(format!(r#"{{"cell":"{cell}","digit":{digit}}}"#).bytes());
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
