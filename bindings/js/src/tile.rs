//! Tilings. One crosses as the numbers of its placements.

use dlxs::formats::Symbols;
use dlxs::formats::write::Value;
use dlxs::jobs::tile::Question;
use dlxs::tile::{Puzzle, Rules};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::table::Table;
use crate::{Request, Result};

/// The puzzle in a JSON list of its board, its pieces, `reuse` and `one_sided`.
fn build(source: &str) -> Result<Puzzle> {
    let (board, pieces, reuse, one_sided): (String, String, bool, bool) =
        serde_json::from_str(source)?;
    Ok(Puzzle::new(board.parse()?, &pieces.parse()?, Rules { reuse, one_sided })?)
}

/// The warnings about a puzzle, and any obstacle.
#[wasm_bindgen(js_name = tileRemarks)]
pub fn remarks(source: &str) -> Result<Vec<String>> {
    let puzzle = build(source)?;
    Ok(puzzle.warnings().iter().cloned().chain(puzzle.obstacle().map(Into::into)).collect())
}

/// The rows that answer a question about a puzzle.
#[wasm_bindgen(js_name = askTile)]
pub fn ask(request: &str, source: &str) -> Result<String> {
    let (request, puzzle) = (Request::parse(request)?, build(source)?);
    let question = Question::named(&request.job, &request.options)?;
    let mut table = Table::new(&request.wanted, question.columns(), &["drawing"]);
    question.run(&request.cover_solver()?, &puzzle, &mut |at, row| {
        let Value::Options(placements) = row.answer else {
            return table.add_valid(at, row, &Symbols::USUAL);
        };
        let tiling = puzzle.tiling(placements);
        let pieces = tiling.pieces().map(|(name, cells)| json!({"name": name, "cells": cells}));
        let drawing = json!({"pieces": Vec::from_iter(pieces), "picture": tiling.to_string()});
        table.add(at, row, &Symbols::USUAL, &[Value::Text(&drawing.to_string())])
    });
    table.into_json()
}

/// A tiling as an SVG image.
#[wasm_bindgen(js_name = tileSvg)]
pub fn svg(source: &str, placements: Vec<usize>) -> Result<String> {
    Ok(build(source)?.svg(&[placements]))
}
