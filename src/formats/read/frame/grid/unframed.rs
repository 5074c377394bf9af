//! Grids with spaces in place of cells: a 9x9 with no frame, and a samurai.

use super::block::Block;
use crate::formats::read::classify::line::is_rule;
use crate::formats::read::notation::Spelling;
use crate::formats::read::notation::marks::Mark;
use crate::formats::read::source::{Cursor, Line, Step};
use crate::formats::setters::{is_samurai_row, samurai_picture};

/// Reads a samurai's 21 rows, from this line on.
pub(super) fn samurai<'a>(line: &Line<'a>, spelling: &Spelling) -> Step<Option<Block<'a>>> {
    let (mut end, top, has_bars) = (line.start, &*line.text, line.text.contains('|'));
    if top.len() < 18 || is_rule(top) || !is_samurai_row(top) {
        return Ok(None);
    }
    let mut rows = Vec::new();
    for _ in 0..3 * 21 {
        let Some(line) = end.line()? else { break };
        if !is_rule(&line.text) && !line.text.trim().is_empty() {
            rows.push(line.text);
        }
        if rows.len() == 21 {
            let grid = samurai_picture(&Vec::from_iter(rows.iter().map(|row| &**row)));
            let block = |reading| Block { reading, end, gaps: Vec::new(), has_bars };
            return Ok(grid.map(|grid| block(spelling.adopt(grid.into()))));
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
    let symbols = lines
        .iter()
        .enumerate()
        .flat_map(|(row, text)| text.char_indices().map(move |(at, symbol)| (row, at, symbol)));
    let digits = || symbols.clone().filter(|&(.., symbol)| symbol != ' ');
    let columns = || digits().map(|(_, at, _)| at);
    let (Some(left), Some(right)) = (columns().min(), columns().max()) else { return Ok(None) };
    // The places are certain if the lines are as wide as a row, or the outer columns have givens.
    let is_wide = |pitch: &usize| lines.iter().all(|text| text.len() == 8 * pitch + 1);
    let (left, pitch) = (1..=2).find(is_wide).map_or((left, (right - left) / 8), |it| (0, it));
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
