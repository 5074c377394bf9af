//! f-puzzles JSON: a `grid` of cells, and a field for each kind of rule or drawing.

mod entry;
mod rules;

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{Decoded, Doubt, Error, shape_of_size};
use crate::sudoku::{Grid, Shape};
use entry::{Entry, flag, is_unset};

/// Fields that are only drawn.
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];

/// Fields that say nothing about the solution. Nor does any other text or number, but for a flag.
const NOT_RULES: &str = "author difficulty disabledlogic foglight fogofwar grid highlightconflicts \
    id metadata rating size solution title triggereffect truecandidatesoptions version";

/// Decodes the text of a JSON object.
pub(crate) fn decode_fpuzzles(json: &str) -> Result<Decoded, Error> {
    let puzzle = serde_json::from_str(json).map_err(|e| Error::Json(e.to_string()))?;
    let mut puzzle = with_plain_keys(puzzle);
    // SudokuPad keeps some rules among the metadata.
    for (name, value) in puzzle["metadata"].as_object().cloned().into_iter().flatten() {
        if (rules::is_known(&name) || value == true) && flag(&puzzle[&name]) == Some(false) {
            puzzle[name] = value;
        }
    }
    let cells = cells(&puzzle)?;
    let fields = puzzle.as_object().into_iter().flatten().filter(|&(name, value)| {
        let is_remark = matches!(value, Value::String(_) | Value::Number(_))
            && flag(value).is_none()
            && !rules::is_known(name);
        !(flag(value) == Some(false) || is_remark || NOT_RULES.split(' ').any(|it| it == name))
    });
    let names = fields.map(|(name, _)| name.as_str()).filter(|name| !DRAWINGS.contains(name));
    let (rules, unknown): (Vec<&str>, Vec<&str>) = names.partition(|name| rules::is_known(name));
    let mut unknown = Vec::from_iter(unknown.iter().map(|&name| name.to_owned()));
    let shape = rules::apply(&puzzle, &rules, layout(&cells)?, &mut unknown)?;
    let masks = cells.iter().map(|cell| candidates(cell, shape.size()));
    let grid = Grid::with_candidates(&shape, &masks.collect::<Result<Vec<_>, _>>()?)?;

    // Setters' tools draw some rules a second time, for players' tools that don't know them.
    let entries = |name| Entry::all(&puzzle, name).unwrap_or_default();
    let named = rules.iter().copied().chain(unknown.iter().map(String::as_str));
    let is_copy = |entry: &Entry| {
        let source = entry.get("fromconstraint").as_str().unwrap_or_default();
        rules.contains(&&*source.to_lowercase().replace(' ', ""))
    };
    let is_unapplied = |name: &&'static str| {
        // A text on a cage with no sum is most likely its sum.
        let accounts = |it: &Entry| {
            *name != "text" || ["value", "values"].iter().any(|key| !is_unset(it.get(key)))
        };
        let rules = named.clone().flat_map(entries).filter(accounts);
        let ruled: HashSet<BTreeSet<_>> = rules.flat_map(Entry::places).collect();
        let drawn = entries(name).into_iter().filter(|it| !it.is_fog() && !is_copy(it));
        drawn.flat_map(Entry::places).any(|cells| !ruled.contains(&cells))
    };
    let is_shaded = cells.iter().any(|cell| !is_unset(&cell["c"]) && cell["c"] != "#FFFFFF");
    let drawings = DRAWINGS.into_iter().filter(is_unapplied).chain(is_shaded.then_some("shading"));
    let drawings = Vec::from_iter(drawings).join(", ");
    let prose = [&puzzle["ruleset"], &puzzle["rules"], &puzzle["metadata"]["rules"]];
    let prose = prose.into_iter().any(|text| !is_unset(text)).then_some(Doubt::Prose);
    let doubt = (!drawings.is_empty()).then_some(Doubt::Drawings(drawings)).or(prose);
    Ok(Decoded { grid, unknown, doubt, says_all: false })
}

/// The same JSON with its keys in lower case. Of two that then coincide, neither is lost.
fn with_plain_keys(json: Value) -> Value {
    match json {
        Value::Array(list) => list.into_iter().map(with_plain_keys).collect(),
        Value::Object(fields) => {
            let mut plain = serde_json::Map::new();
            for (key, value) in fields {
                let key = key.to_lowercase().replace(['_', ' '], "");
                match (plain.entry(key).or_insert(Value::Null), with_plain_keys(value)) {
                    (Value::Array(list), Value::Array(more)) => list.extend(more),
                    (own, value) if flag(own) == Some(false) => *own = value,
                    _ => {}
                }
            }
            plain.into()
        }
        json => json,
    }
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
        0 => return Ok(Shape::latin(usual.size())?),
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
    match &cell["givenpencilmarks"] {
        marks if is_unset(marks) => {}
        Value::Array(marks) => {
            allowed = marks
                .iter()
                .try_fold(0, |mask, mark| bit("givenPencilMarks", mark).map(|b| mask | b))?;
        }
        _ => return Err(Error::Field("givenPencilMarks".into(), "a list")),
    }
    let is_given = flag(&cell["given"]).ok_or(Error::Field("given".into(), "true or false"))?;
    let is_astray = |(key, value): (&String, &Value)| {
        value.is_number() && !["given", "region", "value"].contains(&key.as_str())
    };
    let mut fields = cell.as_object().into_iter().flatten();
    if is_given && cell.get("value").is_none() && fields.any(is_astray) {
        return Err(Error::Field("given".into(), "its digit under the key `value`"));
    }
    let is_flagged = cell.as_object().is_some_and(|all| all.values().any(|it| *it == true));
    if is_flagged && cell.get("given").is_none() && !is_unset(&cell["value"]) {
        return Err(Error::Field("value".into(), "its flag under the key `given`"));
    }
    if is_given && !is_unset(&cell["value"]) && cell["value"] != 0 {
        allowed &= bit("value", &cell["value"])?;
    }
    Ok(allowed)
}
