//! f-puzzles JSON: a `grid` of cells, and a field for each kind of rule or drawing.

mod entry;
mod rules;

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{Decoded, Error, latin_square, shape_of_size};
use crate::sudoku::{Grid, Shape};
use entry::{Entry, is_unset};

/// Fields that are only drawn.
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

/// Lists, objects and flags that say nothing about the solution. Nor does any text or number.
const NOT_RULES: [&str; 6] = [
    "grid",
    "solution",
    "metadata",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];

/// Decodes the text of a JSON object.
pub(crate) fn decode_fpuzzles(json: &str) -> Result<Decoded, Error> {
    let puzzle: Value = serde_json::from_str(json).map_err(|e| Error::Json(e.to_string()))?;
    let cells = cells(&puzzle)?;
    let fields = puzzle.as_object().into_iter().flatten().filter(|(name, value)| {
        let is_remark =
            matches!(value, Value::String(_) | Value::Number(_)) && !rules::is_known(name);
        !(is_unset(value) || is_remark || NOT_RULES.contains(&name.as_str()))
    });
    let (drawings, rules): (Vec<&str>, Vec<&str>) =
        fields.map(|(name, _)| name.as_str()).partition(|name| DRAWINGS.contains(name));
    let shape = rules::apply(&puzzle, &rules, layout(&cells)?)?;
    let masks = cells.iter().map(|cell| candidates(cell, shape.size()));
    let grid = Grid::with_candidates(&shape, &masks.collect::<Result<Vec<_>, _>>()?)?;

    // Setters' tools draw some rules a second time, for players' tools that don't know them.
    let entries = |name| Entry::all(&puzzle, name).unwrap_or_default();
    let ruled: HashSet<BTreeSet<_>> =
        rules.iter().flat_map(|name| entries(name)).flat_map(Entry::places).collect();
    let is_unapplied = |name: &&'static str| {
        let mut places = entries(name).into_iter().flat_map(Entry::places);
        drawings.contains(name) && places.any(|cells| !ruled.contains(&cells))
    };
    Ok(Decoded { grid, unapplied: DRAWINGS.into_iter().filter(is_unapplied).collect() })
}

/// The objects of the grid's cells, in reading order.
fn cells(puzzle: &Value) -> Result<Vec<&Value>, Error> {
    let rows = puzzle["grid"].as_array().map_or(&[][..], Vec::as_slice);
    let size = entry::number(&puzzle["size"]).map_or(rows.len(), |size| size as usize);
    let whole_rows = rows.iter().filter_map(Value::as_array).filter(|row| row.len() == size);
    let cells: Vec<&Value> = whole_rows.flatten().filter(|cell| cell.is_object()).collect();
    if rows.is_empty() || rows.len() != size || cells.len() != size * size {
        return Err(Error::Field("grid".into(), "`size` rows of `size` objects"));
    }
    Ok(cells)
}

/// The usual boxes, but for cells that name a region of their own.
fn layout(cells: &[&Value]) -> Result<Shape, Error> {
    let usual = shape_of_size(cells.len().isqrt())?;
    let label = |(index, cell): (usize, &&Value)| match cell.get("region") {
        Some(region) => entry::number(region),
        None => Some(usual.region_of(index) as u32),
    };
    let labels: Vec<Option<u32>> = cells.iter().enumerate().map(label).collect();
    let own = match labels.iter().flatten().count() {
        0 => latin_square(usual.size())?,
        count if count == cells.len() => Shape::jigsaw(&labels)?,
        _ => return Err(Error::Field("region".into(), "a number in every cell, or in none")),
    };
    let is_usual = (0..cells.len()).all(|cell| own.region_of(cell) == usual.region_of(cell));
    Ok(if is_usual { usual } else { own })
}

/// The digits that a cell's given and its given pencilmarks allow.
fn candidates(cell: &Value, size: usize) -> Result<u32, Error> {
    let bit = |name: &str, value: &Value| {
        let digit = entry::number(value).filter(|&digit| (1..=size).contains(&(digit as usize)));
        digit
            .map(|digit| 1 << (digit - 1))
            .ok_or_else(|| Error::Field(name.into(), "digits of the grid"))
    };
    let mut allowed = (1 << size) - 1;
    match &cell["givenPencilMarks"] {
        marks if is_unset(marks) => {}
        Value::Array(marks) => {
            allowed = marks
                .iter()
                .try_fold(0, |mask, mark| bit("givenPencilMarks", mark).map(|b| mask | b))?;
        }
        _ => return Err(Error::Field("givenPencilMarks".into(), "a list")),
    }
    if cell["given"] == true && !is_unset(&cell["value"]) && cell["value"] != 0 {
        allowed &= bit("value", &cell["value"])?;
    }
    Ok(allowed)
}
