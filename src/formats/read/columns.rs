//! A record's other fields, split from its text only when they are asked for.

use std::borrow::Cow;

use memchr::memchr;

use super::cells::{classic, decode, is_cell, to_ascii, words};
use super::chunk::{Dialect, Kind};
use super::fault::Fault;
use super::layouts::csv::{self, SEPARATORS};
use super::layouts::nested::{self, Sort, Value};
use super::layouts::table::Table;
use super::layouts::xml;
use super::roles::{Look, Roles, is_count, regions};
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

impl<'a> Column<'a> {
    fn new(index: usize, name: Cow<'a, str>, value: Cow<'a, str>) -> Self {
        let name = if name.is_empty() { format!("column{}", index + 1).into() } else { name };
        Self { name, value, is_json: false }
    }
}

/// What it takes to find a record's fields.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub(super) text: &'a [u8],
    pub(super) kind: Kind,
    pub(super) grid: Option<&'a Grid>,
    pub(super) dialect: &'a Dialect,
}

impl<'a> Fields<'a> {
    pub(super) fn columns(self) -> Vec<Column<'a>> {
        match self.kind {
            Kind::Fields | Kind::Pair => self.list_columns(),
            Kind::Row => self.table_columns(),
            Kind::Value | Kind::Item => self.json_columns(),
            Kind::Element => {
                let others = xml::attributes(self.text)
                    .into_iter()
                    .filter(|(name, _)| name != xml::PUZZLE_ATTRIBUTE);
                others.map(|(name, value)| Column::new(0, name.into(), value.into())).collect()
            }
            Kind::Line | Kind::Verdict | Kind::Grid { .. } => Vec::new(),
        }
    }

    /// The field of that name. The solution's goes by `solution`, whatever else it is called.
    pub(super) fn named(self, name: &str) -> Option<Cow<'a, str>> {
        if name == "solution"
            && let Some(text) = self.solution_text()
        {
            return Some(text);
        }
        if let (Kind::Row, Some(table)) = (self.kind, &self.dialect.table) {
            return self
                .table_field(table.names.iter().position(|own| own.eq_ignore_ascii_case(name))?);
        }
        let is_null = |column: &Column| column.is_json && column.value == "null";
        let columns = if matches!(self.kind, Kind::Fields | Kind::Pair) {
            Vec::new()
        } else {
            self.columns()
        };
        let column = columns.into_iter().find(|column| column.name.eq_ignore_ascii_case(name));
        column.filter(|column| !is_null(column)).map(|column| column.value)
    }

    pub(super) fn puzzle(self) -> Option<Cow<'a, str>> {
        match self.kind {
            Kind::Row => self.table_field(self.dialect.table.as_ref()?.roles.puzzle),
            Kind::Value | Kind::Item => self.json_field(|roles| Some(roles.puzzle)),
            _ => None,
        }
    }

    pub(super) fn solution(self) -> Option<Result<Grid, Fault>> {
        if let Some(digits) = self.usual_solution() {
            return Some(Ok(Grid::classic(digits)));
        }
        let text = self.solution_text().filter(|text| !text.trim().is_empty())?;
        let reading = self.dialect.spelling.read(&to_ascii(text.as_bytes())).map_err(Fault::from);
        Some(reading.map(|reading| match self.grid.map(Grid::shape) {
            Some(shape) if shape.size() == reading.grid.shape().size() => {
                reading.reshaped(shape).grid
            }
            _ => reading.grid,
        }))
    }

    pub(super) fn count(self) -> Option<Cow<'a, str>> {
        let count = match self.kind {
            Kind::Row => self.table_field(self.dialect.table.as_ref()?.roles.count?)?,
            Kind::Value | Kind::Item => self.json_field(|roles| roles.count)?,
            // A number after a comma or a space is as likely a rating.
            Kind::Fields | Kind::Pair => {
                let (puzzle, rest) = self.line().split_at(memchr(b':', self.line())?);
                let count = decode(rest.split(|&byte| byte == b':').nth(1)?.trim_ascii());
                let is_claim = is_count(&count) && !self.look(&count).is_grid();
                (is_claim && self.is_puzzle(&decode(puzzle))).then_some(count)?
            }
            _ => return None,
        };
        Some(count).filter(|count| !count.is_empty())
    }

    /// The solution in a line that is just `puzzle,solution`, if it is 81 plain cells.
    #[inline]
    fn usual_solution(self) -> Option<[u8; 81]> {
        let puzzle = self.grid?.as_classic().filter(|_| self.dialect.spelling.is_classic())?;
        let line: &[u8; 163] = self.line().try_into().ok()?;
        let is_pair = match (self.kind, &self.dialect.table) {
            (Kind::Row, Some(Table { separator, roles, .. })) => {
                (roles.puzzle, roles.solution, line[81]) == (0, Some(1), *separator)
            }
            (Kind::Fields | Kind::Pair, _) => classic::digits(line, b'.')? == *puzzle,
            _ => false,
        };
        classic::digits(&line[82..], b'.').filter(|_| is_pair)
    }

    fn solution_text(self) -> Option<Cow<'a, str>> {
        match self.kind {
            Kind::Row => self.table_field(self.dialect.table.as_ref()?.roles.solution?),
            Kind::Value | Kind::Item => self.json_field(|roles| roles.solution),
            Kind::Fields | Kind::Pair
                if self.line().len() > self.grid.map_or(0, |grid| grid.shape().cells()) =>
            {
                let text = to_ascii(self.line());
                let puzzle = words(&text).position(|word| self.is_puzzle(word))?;
                let others = words(&text)
                    .enumerate()
                    .filter(|&(index, _)| index != puzzle)
                    .map(|(_, word)| word);
                let is_layout =
                    |word| self.dialect.spelling.needs_regions() && regions(word).is_some();
                let grid =
                    others.filter(|word| !is_layout(word)).find(|word| self.look(word).is_grid());
                // Where a solution is due, a word or a scrap of cells is a claim too.
                let is_claim = |word: &&str| {
                    let is_scrap = word.len() > 8 && word.bytes().all(is_cell)
                        || word.starts_with(char::is_alphabetic);
                    word.eq_ignore_ascii_case("none")
                        || self.dialect.is_paired && is_scrap && words(&text).count() == puzzle + 2
                };
                Some(
                    grid.or_else(|| words(&text).nth(puzzle + 1).filter(is_claim))?
                        .to_owned()
                        .into(),
                )
            }
            _ => None,
        }
    }

    /// The text without its line end.
    #[inline]
    fn line(self) -> &'a [u8] {
        let mut line = self.text;
        while let [rest @ .., b'\n' | b'\r'] = line {
            line = rest;
        }
        line
    }

    fn look(self, text: &str) -> Look {
        Look::of(text, &self.dialect.spelling)
    }

    /// Whether a field of a list is the one that was read.
    fn is_puzzle(self, text: &str) -> bool {
        match (self.look(&to_ascii(text.as_bytes())).into_reading(), self.grid) {
            (Ok(reading), Some(grid)) => reading.grid.digits() == grid.digits(),
            (Err(_), None) => self.look(text).is_grid(),
            _ => false,
        }
    }

    /// The fields of a line, by the first separator that sets its puzzle apart.
    fn list_columns(self) -> Vec<Column<'a>> {
        let line = self.line();
        if self.grid.is_some_and(|grid| grid.shape().cells() == line.len()) {
            return Vec::new();
        }
        let split = |separator| {
            let mut values: Vec<Cow<str>> = csv::fields(line, separator).map(to_text).collect();
            values.retain(|value| separator != b' ' || !value.is_empty());
            let puzzle = values.iter().position(|value| self.is_puzzle(value))?;
            Some((values, puzzle))
        };
        let separators =
            SEPARATORS.into_iter().chain(*b": ").filter(|separator| line.contains(separator));
        let Some((values, puzzle)) = separators.filter_map(split).next() else { return Vec::new() };
        let others = values.into_iter().enumerate().filter(|&(index, _)| index != puzzle);
        others.map(|(index, value)| Column::new(index, "".into(), value)).collect()
    }

    fn table_columns(self) -> Vec<Column<'a>> {
        let Some(table) = &self.dialect.table else { return Vec::new() };
        let name = |index| table.names.get(index).map_or("", String::as_str);
        let mut values: Vec<Cow<str>> =
            table.fields(self.line()).into_iter().map(to_text).collect();
        values.resize(values.len().max(table.names.len()), "".into());
        while values
            .last()
            .is_some_and(|value| value.is_empty() && name(values.len() - 1).is_empty())
        {
            values.pop();
        }
        let others =
            values.into_iter().enumerate().filter(|&(index, _)| index != table.roles.puzzle);
        others.map(|(index, value)| Column::new(index, name(index).into(), value)).collect()
    }

    fn table_field(self, index: usize) -> Option<Cow<'a, str>> {
        let field = self.dialect.table.as_ref()?.field(self.line(), index)?;
        Some(match to_text(field) {
            Cow::Borrowed(text) => text.trim().into(),
            Cow::Owned(text) => text.trim().to_owned().into(),
        })
    }

    /// The record as a value, if it has fields and is not just a grid.
    fn json(self) -> Option<Value<'a>> {
        Value::of(self.text).filter(|value| !nested::is_grid(value, &self.dialect.spelling))
    }

    fn json_columns(self) -> Vec<Column<'a>> {
        let Some(value) = self.json() else { return Vec::new() };
        let puzzle = nested::roles(&value, &self.dialect.spelling).ok().map(|roles| roles.puzzle);
        let column = |(index, item): (usize, Value<'a>)| {
            let text = item.text();
            let is_json = item.sort != Sort::String
                && serde_json::from_str::<serde_json::Value>(&text).is_ok();
            // Valid JSON has line ends only between its tokens.
            let text = if is_json && text.contains(['\n', '\r']) {
                text.split(['\n', '\r']).map(str::trim).collect()
            } else {
                text
            };
            Column { is_json, ..Column::new(index, item.key, text) }
        };
        value
            .items
            .into_iter()
            .enumerate()
            .filter(|&(index, _)| Some(index) != puzzle)
            .map(column)
            .collect()
    }

    fn json_field(self, role: fn(Roles) -> Option<usize>) -> Option<Cow<'a, str>> {
        let (value, spelling) = (self.json()?, &self.dialect.spelling);
        let item = &value.items[role(nested::roles(&value, spelling).ok()?)?];
        let is_grid = nested::is_grid(item, spelling);
        (item.raw != b"null")
            .then(|| if is_grid { nested::grid_text(item, spelling) } else { item.text() })
    }
}

fn to_text(field: Cow<[u8]>) -> Cow<str> {
    match field {
        Cow::Borrowed(raw) => decode(raw),
        Cow::Owned(raw) => decode(&raw).into_owned().into(),
    }
}
