//! What a record says besides its puzzle: its other columns, its solution and its count.

use std::borrow::Cow;

use memchr::memchr;

use super::fields::Row;
use super::roles::{Field, Roles, is_count};
use crate::formats::read::fault::Fault;
use crate::formats::read::frame::Kind;
use crate::formats::read::notation::csv::{self, SEPARATORS};
use crate::formats::read::notation::{Look, Spelling, classic_digits, is_cell, trim};
use crate::formats::read::source::{decode, to_ascii};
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
    pub fn is_json(&self) -> bool {
        self.is_json
    }
}

impl<'a> Row<'a> {
    pub(crate) fn columns(self) -> Vec<Column<'a>> {
        let mut fields = self.fields();
        let mut puzzle = self.roles(&fields).ok().map(|(roles, _)| roles.puzzle);
        if self.kind == Kind::Line {
            (fields, puzzle) =
                puzzle.and_then(|at| self.set_apart(&fields[at].cells)).unwrap_or_default();
        }
        while self.kind == Kind::Row
            && fields.pop_if(|last| last.name.is_empty() && last.text.is_empty()).is_some()
        {
        }
        let column = |(index, Field { name, text, is_literal, .. }): (usize, Field<'a>)| {
            let name = if name.is_empty() { format!("column{}", index + 1).into() } else { name };
            let is_json = is_literal && serde_json::from_str::<serde_json::Value>(&text).is_ok();
            // Valid JSON has line ends only between its tokens.
            let is_folded = is_json && text.contains(['\n', '\r']);
            let value =
                if is_folded { text.split(['\n', '\r']).map(str::trim).collect() } else { text };
            Column { name, value, is_json }
        };
        fields
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != puzzle)
            .map(column)
            .collect()
    }

    /// A line's fields by the first separator that sets its puzzle apart, and the puzzle's place.
    fn set_apart(self, puzzle: &str) -> Option<(Vec<Field<'a>>, Option<usize>)> {
        SEPARATORS.into_iter().chain(*b": ").filter(|mark| self.line().contains(mark)).find_map(
            |mark| {
                let pieces = csv::raw_fields(self.line(), mark)
                    .filter(|raw| mark != b' ' || !raw.is_empty());
                let fields = Vec::from_iter(
                    pieces.map(|raw| Field::new("".into(), raw, csv::unquoted(raw))),
                );
                let at = fields.iter().position(|field| trim(&field.cells) == puzzle)?;
                Some((fields, Some(at)))
            },
        )
    }

    /// The field of that name. The solution's goes by `solution`, whatever else it is called.
    pub(crate) fn named(self, name: &str) -> Option<Cow<'a, str>> {
        let is_it = |own: &str| own.eq_ignore_ascii_case(name);
        let solution = (name == "solution").then(|| self.solution_text()).flatten();
        solution.or_else(|| match self.table() {
            Some((table, _)) => self.with_role(|_| table.names.iter().position(|own| is_it(own))),
            None if self.kind == Kind::Line => None,
            None => self.fields().into_iter().find(|field| is_it(&field.name)).and_then(content),
        })
    }

    /// The content of the field that has some role.
    pub(crate) fn with_role(self, role: impl Fn(Roles) -> Option<usize>) -> Option<Cow<'a, str>> {
        match self.table() {
            Some((table, roles)) if !table.is_spread() => {
                let index = role(*roles)?;
                let raw = csv::raw_fields(self.line(), table.separator).nth(index)?;
                content(Field::new("".into(), raw, csv::unquoted(raw)))
            }
            _ => {
                let mut fields = self.fields();
                let index = role(self.roles(&fields).ok()?.0)?;
                content(fields.swap_remove(index))
            }
        }
    }

    /// The solution that it claims for its `puzzle`, under that puzzle's rules.
    #[inline]
    pub(crate) fn solution(self, puzzle: Option<&Grid>) -> Option<Result<Grid, Fault>> {
        if let Some(digits) = puzzle.and_then(|puzzle| self.usual_solution(puzzle)) {
            return Some(Ok(Grid::classic(digits)));
        }
        let text = self.solution_text().filter(|text| !text.is_empty())?;
        let (spelling, shape) = (&self.dialect.spelling, puzzle.map(Grid::shape));
        // A puzzle with rules of its own need not be of the file's size.
        let reading = spelling.read(&text).or_else(|cause| match shape {
            Some(shape) if spelling.size() != Some(shape.size()) => {
                Spelling::new(&spelling.options.clone().with_shape(shape)).read(&text)
            }
            _ => Err(cause),
        });
        let reshaped =
            |grid: Grid| shape.and_then(|shape| grid.reshaped(shape).ok()).unwrap_or(grid);
        Some(reading.map(|reading| reshaped(reading.grid)).map_err(Fault::from))
    }

    pub(crate) fn count(self) -> Option<Cow<'a, str>> {
        if self.kind != Kind::Line {
            return self.with_role(|roles| roles.count).filter(|count| !count.is_empty());
        }
        // A number after a comma or a space is as likely a rating.
        let (puzzle, rest) = self.line().split_at(memchr(b':', self.line())?);
        let count = decode(rest.split(|&byte| byte == b':').nth(1)?.trim_ascii());
        let is_grid = |text: &str| Look::of(text, &self.dialect.spelling).is_grid();
        (is_count(&count) && !is_grid(&count) && is_grid(&to_ascii(puzzle))).then_some(count)
    }

    /// The solution in a line that is just `puzzle,solution`, if it is 81 plain cells.
    #[inline]
    fn usual_solution(self, puzzle: &Grid) -> Option<[u8; 81]> {
        let puzzle = puzzle.as_classic().filter(|_| self.dialect.spelling.is_classic())?;
        let line: &[u8; 163] = self.line().try_into().ok()?;
        let is_pair = match self.table() {
            Some((table, roles)) => {
                (roles.puzzle, roles.solution, line[81]) == (0, Some(1), table.separator)
            }
            None => self.kind == Kind::Line && classic_digits(line, b'.')? == *puzzle,
        };
        classic_digits(&line[82..], b'.').filter(|_| is_pair)
    }

    fn solution_text(self) -> Option<Cow<'a, str>> {
        if self.kind != Kind::Line {
            return self.with_role(|roles| roles.solution);
        }
        let mut fields = self.fields();
        let (roles, _) = self.roles(&fields).ok()?;
        // Where a solution is due, a word or a scrap of cells is a claim too.
        let is_claim = |&next: &usize| {
            let Some(Field { cells: word, .. }) = fields.get(next) else { return false };
            let is_scrap = word.len() > 8 && word.bytes().all(is_cell)
                || word.starts_with(char::is_alphabetic);
            word.eq_ignore_ascii_case("none")
                || self.dialect.is_paired && is_scrap && fields.len() == next + 1
        };
        let index = roles.solution.or(Some(roles.puzzle + 1).filter(is_claim))?;
        content(fields.swap_remove(index))
    }
}

/// A field's grid, or else its text, trimmed. JSON's `null` is absent.
fn content(field: Field<'_>) -> Option<Cow<'_, str>> {
    let is_null = field.is_literal && field.text == "null";
    (!is_null).then(|| match if field.cells.is_empty() { field.text } else { field.cells } {
        Cow::Borrowed(text) => text.trim().into(),
        Cow::Owned(text) => text.trim().to_owned().into(),
    })
}
