//! One cage, line, dot or other entry in a field's list.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Error;
use crate::sudoku::Cell;

/// The keys of numbers that only name or draw an entry.
const NOT_CLUES: [&str; 7] = ["angle", "height", "id", "index", "size", "thickness", "width"];

/// An object in the list of the field `name`.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    name: &'a str,
    json: &'a Value,
}

impl<'a> Entry<'a> {
    /// The entries of one of a puzzle's fields.
    pub(super) fn all(puzzle: &'a Value, name: &'a str) -> Result<Vec<Self>, Error> {
        let entries = Self { name, json: puzzle }.list(&puzzle[name], "a list")?;
        Ok(entries.iter().map(|json| Self { name, json }).collect())
    }

    pub(super) fn needs(self, what: &'static str) -> Error {
        Error::Field(self.name.into(), what)
    }

    pub(super) fn get(self, key: &str) -> &'a Value {
        &self.json[key]
    }

    /// Its value, unless that is left blank. One under another name must not pass for none.
    pub(super) fn clue(self) -> Result<Option<&'a Value>, Error> {
        let value = [self.get("value"), self.get("sum")].into_iter().find(|it| !is_unset(it));
        let is_astray = |(key, value): (&String, &Value)| {
            let is_mark = matches!(value.as_str(), Some("X" | "V" | "x" | "v"));
            (is_mark || number(value).is_some()) && !NOT_CLUES.contains(&key.as_str())
        };
        if value.is_none() && self.json.as_object().into_iter().flatten().any(is_astray) {
            return Err(self.needs("its clue under the key `value`"));
        }
        Ok(value)
    }

    /// Its number, unless that is left blank.
    pub(super) fn value(self) -> Result<Option<u32>, Error> {
        self.clue()?
            .map(|value| number(value).ok_or_else(|| self.needs("a whole number as its value")))
            .transpose()
    }

    /// Its sum. Setters' tools write 0 for none.
    pub(super) fn sum(self) -> Result<Option<u32>, Error> {
        Ok(self.value()?.filter(|&sum| sum != 0))
    }

    /// Whether it marks the cells that fog does not hide at first.
    pub(super) fn is_fog(self) -> bool {
        let value = self.get("value").as_str().unwrap_or_default();
        ["foglight", "fow"].iter().any(|word| value.eq_ignore_ascii_case(word))
    }

    pub(super) fn values(self) -> Result<Vec<u32>, Error> {
        let numbers = self.list(self.get("values"), "a list of values")?.iter().map(number);
        numbers.collect::<Option<_>>().ok_or_else(|| self.needs("whole numbers as its values"))
    }

    pub(super) fn cell(self) -> Result<Cell, Error> {
        self.cell_named(self.get("cell"))
    }

    /// The row and the column of its `cell`, both from 1, which may lie in the grid's margin.
    pub(super) fn margin(self) -> Result<(usize, usize), Error> {
        let name = self.get("cell").as_str().and_then(|name| name.strip_prefix(['R', 'r']));
        let place = |(row, column): (&str, &str)| row.parse().ok().zip(column.parse().ok());
        let place = name.and_then(|name| name.split_once(['C', 'c'])).and_then(place);
        place.ok_or_else(|| self.needs("a cell beside the grid, such as R0C1"))
    }

    pub(super) fn cells(self, key: &str) -> Result<Vec<Cell>, Error> {
        self.cells_named(self.get(key))
    }

    pub(super) fn lines(self) -> Result<Vec<Vec<Cell>>, Error> {
        let lines = self.get("lines").as_array().ok_or_else(|| self.needs("lines"))?;
        lines.iter().map(|line| self.cells_named(line)).collect()
    }

    /// Each set of cells that it names.
    pub(super) fn places(self) -> impl Iterator<Item = BTreeSet<&'a str>> {
        let lines = self.get("lines").as_array().into_iter().flatten();
        let lists = lines.chain(["cell", "cells", "clonecells"].map(|key| self.get(key)));
        lists.filter(|list| !is_unset(list)).map(|list| {
            list.as_array().into_iter().flatten().chain([list]).filter_map(Value::as_str).collect()
        })
    }

    fn cells_named(self, names: &Value) -> Result<Vec<Cell>, Error> {
        let names = names.as_array().ok_or_else(|| self.needs("a list of cells"))?;
        names.iter().map(|name| self.cell_named(name)).collect()
    }

    fn cell_named(self, name: &Value) -> Result<Cell, Error> {
        name.as_str()
            .and_then(Cell::from_name)
            .ok_or_else(|| self.needs("cells inside the grid, such as R1C1"))
    }

    fn list(self, json: &'a Value, what: &'static str) -> Result<&'a [Value], Error> {
        match json {
            Value::Array(list) => Ok(list),
            _ if is_unset(json) => Ok(&[]),
            _ => Err(self.needs(what)),
        }
    }
}

/// Whether a value says no more than its absence would.
pub(super) fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// What a value says, if it is a yes or a no in any usual spelling.
pub(super) fn flag(value: &Value) -> Option<bool> {
    let word = value.as_str().map(|word| word.trim().to_ascii_lowercase());
    match (value.as_bool(), number(value), word.as_deref()) {
        (Some(true), ..) | (_, Some(1), _) | (.., Some("true" | "yes")) => Some(true),
        (_, Some(0), _) | (.., Some("false" | "no")) => Some(false),
        _ => is_unset(value).then_some(false),
    }
}

/// A whole number, bare or in a string. One that is negative or vast is as impossible a clue as
/// `u32::MAX`.
pub(super) fn number(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(if number < 0.0 { u32::MAX } else { number as u32 })
}
