//! What a record says besides its puzzle: its other columns, its solution and its count.

use std::borrow::Cow;

use memchr::memchr;

use super::chunk::Record;
use super::fault::Fault;
use super::frame::RecordKind;
use super::notation::csv::{self, SEPARATORS};
use super::notation::{Look, Reading, Spelling, classic_digits, is_cell, trim};
use super::row::{Field, Roles, Row, is_count};
use super::source::{decode, to_ascii};
use crate::sudoku::Grid;

/// A field of a record other than its puzzle.
#[derive(Clone, Debug)]
pub struct Column<'a> {
    name: Cow<'a, str>,
    value: Cow<'a, str>,
    is_json: bool,
}

impl Column<'_> {
    /// The name in the header or the JSON key, or else `column2`, `column3` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, without its quotes and escapes.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether the value is JSON text that is no string: a number, literal, array or object.
    /// Without the `json` feature, only `null`, `true` and `false` count.
    pub fn is_json(&self) -> bool {
        self.is_json
    }
}

impl<'a> Record<'a> {
    /// Its other fields, in order. They are split on each call.
    pub fn columns(self) -> Vec<Column<'a>> {
        let (row, mut fields) = (self.row(), self.row().fields());
        let mut puzzle = row.roles(&fields).ok().map(|(roles, _)| roles.puzzle);
        if row.kind == RecordKind::Line {
            (fields, puzzle) =
                puzzle.and_then(|at| set_apart(row.line(), &fields[at].cells)).unwrap_or_default();
        }
        let is_spare = |last: &mut Field| last.name.is_empty() && last.text.is_empty();
        while row.kind == RecordKind::Row && fields.pop_if(is_spare).is_some() {}
        let column = |(index, Field { name, text, is_literal, .. }): (usize, Field<'a>)| {
            let name = if name.is_empty() { format!("column{}", index + 1).into() } else { name };
            #[cfg(not(feature = "json"))]
            let is_json = is_literal && ["null", "true", "false"].contains(&&*text);
            #[cfg(feature = "json")]
            let is_json = is_literal && serde_json::from_str::<serde_json::Value>(&text).is_ok();
            // Valid JSON has line ends only between its tokens.
            let folded = || text.split(['\n', '\r']).map(str::trim).collect();
            let value = if is_json && text.contains(['\n', '\r']) { folded() } else { text };
            Column { name, value, is_json }
        };
        let others = fields.into_iter().enumerate().filter(|&(index, _)| Some(index) != puzzle);
        others.map(column).collect()
    }

    /// The solution that the record itself gives, if it has a field for one that is not empty.
    #[inline]
    pub fn claimed_solution(self) -> Option<Result<Grid, Fault>> {
        let (row, puzzle) = (self.row(), self.grid().ok());
        if let Some(digits) = puzzle.and_then(|puzzle| usual_solution(row, puzzle)) {
            return Some(Ok(Grid::classic(digits)));
        }
        let text = solution_text(row).filter(|text| !text.is_empty())?;
        let (spelling, shape) = (&row.dialect.spelling, puzzle.map(Grid::shape));
        // A puzzle with rules of its own need not be of the file's size.
        let reading = spelling.read(&text).or_else(|cause| {
            let shape = shape.filter(|shape| spelling.size() != Some(shape.size())).ok_or(cause)?;
            Spelling::new(&spelling.options.clone().with_shape(shape)).read(&text)
        });
        let reshaped = |reading| shape.into_iter().fold(reading, Reading::reshaped).grid;
        Some(reading.map(reshaped).map_err(Fault::from))
    }

    /// The number of solutions that the record itself gives, as written: `17` or `2+`.
    pub fn claimed_count(self) -> Option<Cow<'a, str>> {
        let row = self.row();
        if row.kind != RecordKind::Line {
            return with_role(row, |roles| roles.count).filter(|count| !count.is_empty());
        }
        // A number after a comma or a space is as likely a rating.
        let (puzzle, rest) = row.line().split_at(memchr(b':', row.line())?);
        let count = decode(rest.split(|&byte| byte == b':').nth(1)?.trim_ascii());
        let is_grid = |text: &str| Look::of(text, &row.dialect.spelling).is_grid();
        (is_count(&count) && !is_grid(&count) && is_grid(&to_ascii(puzzle))).then_some(count)
    }

    /// The value of the column or key of that name, in any letter case. JSON's `null` is absent,
    /// and the solution's field goes by `solution`, whatever else it is called.
    pub(crate) fn field(self, name: &str) -> Option<Cow<'a, str>> {
        let (row, is_it) = (self.row(), |own: &str| own.eq_ignore_ascii_case(name));
        let solution = (name == "solution").then(|| solution_text(row)).flatten();
        solution.or_else(|| match row.table() {
            Some((table, _)) => with_role(row, |_| table.names.iter().position(|own| is_it(own))),
            None if row.kind == RecordKind::Line => None,
            None => row.fields().into_iter().find(|field| is_it(&field.name)).and_then(content),
        })
    }

    /// The text of the field that is meant to hold the puzzle, readable or not.
    pub(crate) fn puzzle_field(self) -> Option<Cow<'a, str>> {
        with_role(self.row(), |roles| Some(roles.puzzle))
            .filter(|_| self.row().kind != RecordKind::Line)
    }
}

/// A line's fields by the first separator that sets its puzzle apart, and the puzzle's place.
fn set_apart<'a>(line: &'a [u8], puzzle: &str) -> Option<(Vec<Field<'a>>, Option<usize>)> {
    SEPARATORS.into_iter().chain(*b": ").filter(|mark| line.contains(mark)).find_map(|mark| {
        let pieces = csv::raw_fields(line, mark).filter(|raw| mark != b' ' || !raw.is_empty());
        let fields = Vec::from_iter(pieces.map(|raw| Field::new("", raw, csv::unquoted(raw))));
        let at = fields.iter().position(|field| trim(&field.cells) == puzzle)?;
        Some((fields, Some(at)))
    })
}

/// The content of the field that has some role.
fn with_role(row: Row<'_>, role: impl Fn(Roles) -> Option<usize>) -> Option<Cow<'_, str>> {
    if let Some((table, roles)) = row.table().filter(|(table, _)| !table.is_spread()) {
        let raw = csv::raw_fields(row.line(), table.separator).nth(role(*roles)?)?;
        return content(Field::new("", raw, csv::unquoted(raw)));
    }
    let mut fields = row.fields();
    let index = role(row.roles(&fields).ok()?.0)?;
    content(fields.swap_remove(index))
}

/// The solution in a line that is just `puzzle,solution`, if it is 81 plain cells.
#[inline]
fn usual_solution(row: Row, puzzle: &Grid) -> Option<[u8; 81]> {
    let puzzle = puzzle.as_classic().filter(|_| row.dialect.spelling.is_classic())?;
    let line: &[u8; 163] = row.line().try_into().ok()?;
    let is_pair = match row.table() {
        Some((table, at)) => (at.puzzle, at.solution, line[81]) == (0, Some(1), table.separator),
        None => row.kind == RecordKind::Line && classic_digits(line, b'.')? == *puzzle,
    };
    classic_digits(&line[82..], b'.').filter(|_| is_pair)
}

fn solution_text(row: Row<'_>) -> Option<Cow<'_, str>> {
    if row.kind != RecordKind::Line {
        return with_role(row, |roles| roles.solution);
    }
    let mut fields = row.fields();
    let (roles, _) = row.roles(&fields).ok()?;
    // Where a solution is due, a word or a scrap of cells is a claim too.
    let is_claim = |&next: &usize| {
        let Some(Field { cells: word, .. }) = fields.get(next) else { return false };
        let is_scrap =
            word.len() > 8 && word.bytes().all(is_cell) || word.starts_with(char::is_alphabetic);
        word.eq_ignore_ascii_case("none")
            || row.dialect.is_paired && is_scrap && fields.len() == next + 1
    };
    let index = roles.solution.or(Some(roles.puzzle + 1).filter(is_claim))?;
    content(fields.swap_remove(index))
}

/// A field's grid, or else its text, trimmed. JSON's `null` is absent.
fn content(field: Field<'_>) -> Option<Cow<'_, str>> {
    let is_null = field.is_literal && field.text == "null";
    (!is_null).then(|| match if field.cells.is_empty() { field.text } else { field.cells } {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    })
}
