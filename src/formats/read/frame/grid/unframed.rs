//! Grids with spaces in place of cells: a 9x9 with no frame, and a samurai.

use super::block::Block;
use crate::formats::read::classify::line::is_rule;
use crate::formats::read::notation::Spelling;
use crate::formats::read::notation::marks::Mark;
use crate::formats::read::source::{Cursor, Step};
use crate::formats::setters::{is_samurai_row, samurai_picture};

/// Reads a samurai's 21 rows, of which `top` is the first.
pub(super) fn samurai<'a>(
    mut cursor: Cursor<'a>,
    top: &str,
    spelling: &Spelling,
) -> Step<Option<Block<'a>>> {
    if top.len() < 18 || is_rule(top) || !is_samurai_row(top) {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for _ in 0..3 * 21 {
        let Some(line) = cursor.line()? else { break };
        if !is_rule(&line.text) && !line.text.trim().is_empty() {
            rows.push(line.text);
        }
        if rows.len() == 21 {
            let grid = samurai_picture(&Vec::from_iter(rows.iter().map(|row| &**row)));
            let reading = grid.map(|grid| spelling.adopt(grid.into()));
            return Ok(reading.map(|reading| Block {
                reading,
                end: cursor,
                gaps: Vec::new(),
                has_bars: top.contains('|'),
            }));
        }
    }
    Ok(None)
}

/// Reads nine lines in which only a digit's column says its cell, with up to three characters to one.
pub(super) fn nine<'a>(mut cursor: Cursor<'a>, spelling: &Spelling) -> Step<Option<Block<'a>>> {
    let is_row = |text: &str| {
        let is_spaced = text.contains(' ') || text.len() < 10;
        is_spaced && text.len() < 30 && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
    };
    let mut lines = Vec::new();
    while lines.len() < 9 && spelling.size().is_none_or(|size| size == 9) {
        match cursor.line()? {
            // An editor may have trimmed an empty row to nothing, but a grid can't begin so.
            Some(line) if is_row(&line.text) && (!lines.is_empty() || line.text.contains(' ')) => {
                lines.push(line.text)
            }
            _ => return Ok(None),
        }
    }
    let digits = || {
        lines.iter().enumerate().flat_map(|(row, text)| {
            text.char_indices()
                .filter(|&(_, symbol)| symbol != ' ')
                .map(move |(at, symbol)| (row, at, symbol))
        })
    };
    let columns = || digits().map(|(_, at, _)| at);
    let (Some(left), Some(right)) = (columns().min(), columns().max()) else { return Ok(None) };
    // The places are certain if the lines are as wide as a row, or the outer columns have givens.
    let is_wide = |width: usize| lines.iter().all(|text| text.len() == width);
    let (left, pitch) = if is_wide(9) {
        (0, 1)
    } else if is_wide(17) {
        (0, 2)
    } else {
        (left, (right - left) / 8)
    };
    let fits = pitch > 0
        && columns().all(|at| (at - left).is_multiple_of(pitch) && at - left <= 8 * pitch);
    let has_holes =
        |text: &str| text.get(left..).unwrap_or("").trim_end().contains(&" ".repeat(2 * pitch - 1));
    let is_end_certain =
        !lines[8].is_empty() && lines.iter().filter(|text| text.is_empty()).count() < 2;
    if !fits || !is_end_certain || lines.iter().filter(|text| has_holes(text)).count() < 3 {
        return Ok(None);
    }
    let mut cells = [Mark::Space; 81];
    for (row, at, symbol) in digits() {
        cells[9 * row + (at - left) / pitch] = Mark::Symbol(symbol);
    }
    let reading = spelling.decode(&cells, 9);
    // An empty line may as well be the gap after a grid that lacks a row.
    let has_empty_line = lines.iter().any(|text| text.is_empty());
    if has_empty_line && !cursor.peek(1)?.is_empty() {
        return Ok(None);
    }
    Ok(Some(Block { reading, end: cursor, gaps: Vec::new(), has_bars: false }))
}
