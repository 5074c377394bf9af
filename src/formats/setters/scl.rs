//! SudokuPad's own format. Its givens, regions and cages are put as f-puzzles has them, and all its
//! other rules are only drawn.

use serde_json::{Map, Value, json};

use super::{Decoded, Doubt, Error, decode_fpuzzles};
use crate::sudoku::{Grid, Shape};

/// Each key that matters, after its short form.
const KEYS: [(&str, &str); 9] = [
    ("ce", "cells"),
    ("v", "value"),
    ("re", "regions"),
    ("ca", "cages"),
    ("cs", "cellSize"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
];

/// Fields that are for the player's screen.
const IGNORED: [&str; 5] = ["settings", "foglink", "videos", "vd", "cellSize"];

pub(super) fn decode(text: &str) -> Result<Decoded, Error> {
    let json = serde_json::from_str(text).or_else(|_| serde_json::from_str(&unzipped(text)));
    let mut fields: Map<String, Value> = json.map_err(|_| Error::DamagedLink)?;
    fields.retain(|key, _| !IGNORED.contains(&key.as_str()));
    let mut take = |key: &str| match fields.remove(key) {
        Some(Value::Array(list)) => list,
        _ => Vec::new(),
    };
    let (rows, regions, cages) = (take("cells"), take("regions"), take("cages"));
    let kinds = ["lines", "arrows", "overlays", "underlays"];
    let mut drawings = Vec::from_iter(kinds.into_iter().filter(|kind| !take(kind).is_empty()));
    let mut flags = take("global");

    let size = rows.len();
    let mut grid = Vec::new();
    for row in &rows {
        let row =
            row.as_array().filter(|row| row.len() == size).ok_or(Error::Scl("a square grid"))?;
        // As a text, a 0 is refused, and not taken for a blank.
        let given = |cell: &Value| json!({"value": text_of(&cell["value"]), "given": true});
        grid.push(Vec::from_iter(row.iter().map(given)));
    }
    let places = |list: &Value| {
        let line = |number: &Value| number.as_u64().map(|it| it as usize).filter(|&it| it < size);
        let place = |pair: &Value| line(&pair[0]).zip(line(&pair[1]));
        let all = list.as_array().into_iter().flatten().map(place);
        all.collect::<Option<Vec<_>>>().ok_or(Error::Scl("cells inside the grid"))
    };
    // With no regions it has the usual boxes, unless its solution shows that it has none. But
    // drawings may be regions too, or a margin of clues around a smaller grid.
    let has_boxes = keeps_boxes(&fields.get("metadata").unwrap_or(&Value::Null)["solution"], size);
    if !regions.is_empty() || has_boxes == Some(false) {
        grid.iter_mut().flatten().for_each(|cell| cell["region"] = Value::Null);
    }
    let mut covered = 0;
    for (number, region) in regions.iter().enumerate() {
        for (row, column) in places(region)? {
            grid[row][column]["region"] = number.into();
            covered += 1;
        }
    }
    let is_whole = covered == size * size && grid.iter().flatten().all(|it| it["region"].is_u64());
    let is_plain = regions.is_empty() && (drawings.is_empty() || has_boxes == Some(true));
    if !is_whole && !is_plain {
        return Err(Error::Scl("regions that cover its grid once"));
    }

    let mut killers = Vec::new();
    for cage in &cages {
        let (value, cells) = (text_of(&cage["value"]), places(&cage["cells"])?);
        let name = |(row, column): &(usize, usize)| format!("R{}C{}", row + 1, column + 1);
        let sum = value.parse::<u32>().ok().or(text_of(&cage["sum"]).parse().ok());
        match (value.split_once(':'), cage["unique"].as_bool()) {
            _ if ["fow", "foglight"].contains(&&*value.to_lowercase()) => {}
            // Older puzzles keep their title and rules in cages that have no cells.
            (Some((key, said)), _) if cells.is_empty() => {
                if said.trim() == "true" {
                    flags.push(key.into());
                } else if key == "rules" {
                    fields.insert("ruleset".into(), said.into());
                }
            }
            _ if sum.is_some() && cage["cells"].is_null() => {
                return Err(Error::Scl("the cells of each cage"));
            }
            _ if cells.is_empty() => {}
            (_, unique) if unique.unwrap_or(sum.is_some()) => {
                killers
                    .push(json!({"cells": Vec::from_iter(cells.iter().map(name)), "value": sum}));
                drawings.extend((sum.is_none() && !value.is_empty()).then_some("cages"));
            }
            _ => drawings.push("cages"),
        }
    }
    fields.extend(flags.iter().map(|flag| (text_of(flag), true.into())));
    fields.extend([("grid".into(), grid.into()), ("killercage".into(), killers.into())]);
    let decoded = decode_fpuzzles(&Value::from(fields).to_string())?;
    drawings.dedup();
    let drawn = (!drawings.is_empty()).then(|| Doubt::Drawings(drawings.join(", ")));
    Ok(Decoded { doubt: drawn.or(decoded.doubt), ..decoded })
}

/// Whether a solution, if there is one, keeps to the usual boxes.
fn keeps_boxes(solution: &Value, size: usize) -> Option<bool> {
    let digits = solution.as_str()?.chars().map(|digit| Some(digit.to_digit(10)? as u8));
    let grid = Grid::new(&Shape::with_size(size).ok()?, &digits.collect::<Option<Vec<_>>>()?);
    Some(grid.ok()?.clash().is_none())
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        _ => value.to_string(),
    }
}

/// The JSON for its shortened form. That has bare and short keys, single quotes, `t` and `f` for
/// true and false, bare colours, and nothing for an empty object in a list.
fn unzipped(text: &str) -> String {
    let (mut json, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut is_escaped = false;
        let closes = |sign| {
            !std::mem::take(&mut is_escaped) && {
                is_escaped = sign == '\\';
                sign == first
            }
        };
        let length = match first {
            '\'' | '"' => rest[1..].find(closes).map(|at| at + 2),
            '{' | '}' | '[' | ']' | ',' | ':' => Some(1),
            _ => rest.find(['}', ']', ',', ':']),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        let quoted = |text: &str| Value::from(text.trim_matches(['\'', '"'])).to_string();
        let long = KEYS.iter().find(|(short, _)| *short == token).map_or(token, |&(_, long)| long);
        let is_gap = json.ends_with(',') && [",", "]"].contains(&token)
            || json.ends_with('[') && token == ",";
        json += &match token {
            _ if is_gap => format!("{{}}{token}"),
            _ if rest.starts_with(':') => quoted(long),
            "t" => "true".into(),
            "f" => "false".into(),
            _ if "{}[],:".contains(first) || serde_json::from_str::<Value>(token).is_ok() => {
                token.into()
            }
            _ => quoted(token),
        };
    }
    json
}
