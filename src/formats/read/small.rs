//! Telling a small puzzle from a larger one that was cut off, before the size is settled.

use super::cells::{Reading, Spelling, is_cell, words};
use super::fault::Cause;
use super::source::{Cursor, Step};
use crate::sudoku::Grid;

/// The most lines in which to look for the next puzzle.
const LINES_AHEAD: usize = 16;

/// Whether a first puzzle on one line may be of its size by accident. A proper puzzle leaves no
/// doubt, and is answered at once: it has no clash, lacks one digit at most, and, unlike the row
/// of a larger grid, has some digit twice.
pub(super) fn is_in_doubt(Reading { grid, .. }: &Reading, spelling: &Spelling) -> bool {
    let size = grid.shape().size();
    if size == 9 || spelling.size().is_some() || grid.digits().iter().any(|&digit| digit > 9) {
        return false;
    }
    let distinct = (1..=size as u8).filter(|digit| grid.digits().contains(digit)).count();
    let is_proper = distinct + 1 >= size && grid.clues() > distinct;
    let has_rules = !spelling.needs_regions();
    has_rules && grid.clash().is_some() || size < 9 && !is_proper
}

/// Lets a puzzle in doubt stand if the next is of its size. With none to go by, it stands unless
/// it makes more sense as the start of a 9x9.
pub(super) fn confirm(
    reading: Result<Reading, Cause>,
    mut ahead: Cursor,
    spelling: &Spelling,
) -> Step<Result<Reading, Cause>> {
    let Some(Reading { grid, .. }) =
        reading.as_ref().ok().filter(|reading| is_in_doubt(reading, spelling))
    else {
        return Ok(reading);
    };
    let (size, cells) = (grid.shape().size(), grid.shape().cells());
    let mut is_confirmed = None;
    for _ in 0..LINES_AHEAD {
        let Some(line) = ahead.line()? else { break };
        let is_grid = |word: &&str| {
            word.len() >= 16 && 2 * word.bytes().filter(|&byte| is_cell(byte)).count() > word.len()
        };
        if let Some(next) = words(&line.text).filter(is_grid).max_by_key(|word| word.len()) {
            let is_alike = spelling.read(next).is_ok_and(|next| next.grid.shape().size() == size);
            is_confirmed = Some(is_alike || next.len().abs_diff(cells) < 3 && next.len() != cells);
            break;
        }
    }
    let as_classic =
        || Grid::classic(std::array::from_fn(|cell| grid.digits().get(cell).copied().unwrap_or(0)));
    let stands =
        is_confirmed.unwrap_or_else(|| grid.clash().is_none() || as_classic().clash().is_some());
    Ok(if stands { reading } else { Err(Cause::CutOff { size }) })
}

/// Weighs a grid of rows whose first row is also a whole 4x4. With no digit above 4 it is either
/// sixteen puzzles, as a clash shows, or ambiguous.
pub(super) fn may_be_one_grid(reading: &mut Result<Reading, Cause>) -> bool {
    match reading {
        Ok(Reading { grid, .. }) if grid.digits().iter().all(|&digit| digit <= 4) => {
            let is_ambiguous = grid.clash().is_none();
            *reading = Err(Cause::OneOrSixteen);
            is_ambiguous
        }
        _ => true,
    }
}
