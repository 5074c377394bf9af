//! The jobs on puzzles that come as strings.

use dlxs::Grid;
use dlxs::formats::write::{Sheet, Value};
use dlxs::formats::{Parsed, Symbols};
use dlxs::jobs::{self, Reading};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::table::Table;
use crate::{Request, Result, located};

/// Enough puzzles to fill the lanes, and few enough to stay in the cache.
const CHUNK: usize = 4096;

/// Runs a job on one puzzle, and on what goes `beside` it.
#[wasm_bindgen(js_name = runOne)]
pub fn run_one(request: &str, text: &str, beside: Option<String>) -> Result<String> {
    run(request, &[text], beside.as_deref().as_slice(), |_| String::new())
}

/// Runs a job on texts that each end in a NUL. Bytes cross far faster than as many strings.
#[wasm_bindgen(js_name = runMany)]
pub fn run_many(request: &str, texts: &[u8]) -> Result<String> {
    let texts = str::from_utf8(texts)?;
    let (ends, mut start) = (memchr::memchr_iter(0, texts.as_bytes()), 0);
    let texts = Vec::from_iter(ends.map(|end| &texts[std::mem::replace(&mut start, end + 1)..end]));
    run(request, &texts, &[], |row| format!("row {row}: "))
}

/// `place` begins a message about a row.
fn run(
    request: &str,
    texts: &[&str],
    beside: &[&str],
    place: fn(usize) -> String,
) -> Result<String> {
    let request = Request::parse(request)?;
    let job = jobs::named(&request.job, &request.options)?;
    let intake = Reading::from_json(&request.reading)?.for_batch(texts)?;
    let mut table = Table::new(&request.wanted, job.columns(), &[]);
    request.with_solver(|solver| {
        for (first, texts) in (0..).step_by(CHUNK).zip(texts.chunks(CHUNK)) {
            let warnings = intake.run(
                &*job,
                solver,
                first as u64,
                (texts, beside),
                &mut |at, row, symbols| table.add_valid(first + at, row, symbols),
            );
            table
                .warnings
                .extend(warnings.iter().map(|(at, it)| format!("{}{it}", place(first + at))));
            if let Some((row, cause)) = &mut table.refusal {
                return cause.insert_str(0, &place(*row));
            }
        }
    })?;
    table.into_json()
}

fn read(request: &Request, text: &str) -> Result<Parsed> {
    // The job takes no options, and so refuses any that is misspelt.
    jobs::named(&request.job, &request.options)?;
    Ok(Reading::from_json(&request.reading)?.options()?.timeout(request.timeout()).parse(text)?)
}

fn warnings(parsed: &Parsed) -> impl Iterator<Item = String> {
    parsed.warnings.iter().map(ToString::to_string)
}

/// A puzzle's parts, as JSON.
#[wasm_bindgen]
pub fn parse(request: &str, text: &str) -> Result<String> {
    let parsed = read(&Request::parse(request)?, text)?;
    let (grid, shape) = (&parsed.grid, parsed.grid.shape());
    let cell = |(index, digit): (usize, &u8)| {
        let cell = shape.cell(index);
        json!({"row": cell.row(), "column": cell.column(), "digit": digit})
    };
    Ok(json!({
        "text": Value::Puzzle(grid).to_string(),
        "grid": Value::Grid(grid).to_string(),
        "rules": shape.rules(),
        "size": shape.size(),
        "cells": Vec::from_iter(grid.digits().iter().enumerate().map(cell)),
        "warnings": Vec::from_iter(warnings(&parsed)),
    })
    .to_string())
}

/// What to draw in a puzzle's empty cells.
#[derive(serde::Deserialize)]
#[serde(untagged, expecting = "an answer is a string, a list of each cell's candidates, or null")]
enum Filling {
    Text(String),
    Candidates(Vec<Vec<u8>>),
}

/// An SVG image and the warnings, as JSON. `figures` lists each puzzle with any filling.
#[wasm_bindgen]
pub fn draw(request: &str, figures: &str, is_sheet: bool) -> Result<String> {
    let (request, mut sheet, mut heard) = (Request::parse(request)?, Sheet::new(), Vec::new());
    for (text, filling) in serde_json::from_str::<Vec<(String, Option<Filling>)>>(figures)? {
        let parsed = read(&request, &text)?;
        let (shape, symbols): (_, &Symbols) = (parsed.grid.shape(), &parsed.symbols);
        let mask = |digits: &Vec<u8>| {
            let bit = |&digit: &u8| 1_u32.checked_shl(u32::from(digit).wrapping_sub(1));
            digits.iter().fold(0, |mask, digit| mask | bit(digit).unwrap_or(u32::MAX))
        };
        let filled = match &filling {
            None => Ok(parsed.grid.clone()),
            Some(Filling::Text(answer)) => read(&request, answer)?.grid.reshaped(shape),
            Some(Filling::Candidates(all)) => {
                Grid::with_candidates(shape, &Vec::from_iter(all.iter().map(mask)))
            }
        };
        let filled = filled.map_err(|cause| located("the answer", cause))?;
        let is_marks = matches!(filling, Some(Filling::Candidates(_)));
        let shown = if is_marks { Value::Candidates(&filled) } else { Value::Grid(&filled) };
        sheet.add(Some(&parsed.grid), shown, symbols)?;
        heard.extend(warnings(&parsed));
    }
    let svg = if is_sheet { Some(sheet.to_string()) } else { sheet.last_grid() };
    Ok(json!({"svg": svg, "warnings": heard}).to_string())
}

/// The empty grid that the reader's options describe, from which `generate` starts.
#[wasm_bindgen(js_name = emptyGrid)]
pub fn empty_grid(request: &str) -> Result<String> {
    let intake = Reading::from_json(&Request::parse(request)?.reading)?.for_cells(81)?;
    Ok(".".repeat(intake.shape().cells()))
}
