//! A spreadsheet's empty rows and columns, which look the same within a grid and around one.

use crate::formats::read::notation::marks::{self, Mark};
use crate::formats::read::source::{Cursor, Step};
use crate::sudoku::Grid;

/// Enough rows for any sheet that was laid out by hand.
const ROWS_AHEAD: usize = 256;

/// The most empty rows between grids that are looked for as a pattern.
const WIDEST_SPACER: usize = 4;

/// Fewer empty rows may fall into a pattern by chance.
const LEAST_SPACERS: usize = 4;

pub(super) fn is_empty_row(text: &str, size: usize) -> bool {
    let is_bare = text.bytes().all(|byte| b",;\t\" ".contains(&byte));
    is_bare
        && marks::row(text, size).is_some_and(|cells| cells.iter().all(|&mark| mark == Mark::Space))
}

/// Whether a grid that was read from the first column of these rows may as well begin further
/// right. Only a clash there, and none here, rules that out.
pub(super) fn may_be_shifted<'a>(rows: impl Iterator<Item = &'a str>, grid: &Grid) -> bool {
    let size = grid.shape().size();
    let room = |row: &str| {
        let separator = row.chars().next().filter(|first| ",;\t".contains(*first))?;
        let leading = row.chars().take_while(|&symbol| symbol == separator).count();
        Some(leading.min((row.matches(separator).count() + 1).saturating_sub(size)))
    };
    let most = rows.map(room).min().flatten().unwrap_or(0).min(size - 1);
    (1..=most).filter(|_| grid.clues() > 0).any(|shift| {
        // The cells that wrap around to the end of a row are blank.
        let mut digits = grid.digits().to_vec();
        digits.rotate_left(shift);
        grid.clash().is_some() || Grid::from_valid(grid.shape(), &digits).clash().is_none()
    })
}

/// Whether the empty row at the cursor comes before a grid, and is not the first of it. The
/// reading that leaves whole grids wins. `is_first` says that nothing comes before it.
pub(super) fn is_spacer(mut cursor: Cursor, size: usize, is_first: bool) -> Step<bool> {
    let mut is_empty = Vec::new();
    while let Some(line) = cursor.line()?.filter(|line| marks::row(&line.text, size).is_some()) {
        is_empty.push(is_empty_row(&line.text, size));
        if is_empty.len() == ROWS_AHEAD {
            break;
        }
    }
    let leading = is_empty.iter().take_while(|&&empty| empty).count();
    let divides = |rows: &[bool]| {
        let has_spacers = rows.len() % (size + 1) == size
            && rows.iter().skip(size).step_by(size + 1).all(|&empty| empty);
        rows.len().is_multiple_of(size) || has_spacers
    };
    // The count alone can mislead: nine grids with a spacer each have as many rows as ten without.
    if let Some(is_spacer) = by_rhythm(&is_empty, size) {
        return Ok(is_spacer);
    }
    Ok(match leading {
        _ if leading == is_empty.len() => !is_first || leading != size,
        _ if divides(&is_empty) => false,
        _ => {
            is_empty.get(size) == Some(&false)
                || !is_first && (1..=leading).any(|skip| divides(&is_empty[skip..]))
        }
    })
}

/// Whether the first row is a spacer, if like spacers recur after every grid and leave no doubt.
fn by_rhythm(is_empty: &[bool], size: usize) -> Option<bool> {
    (1..=WIDEST_SPACER).find_map(|width| {
        let grids_begin_at = |start: usize| {
            let spacers = (0..is_empty.len())
                .filter(|row| (row + width - start) % (size + width) < width)
                .map(|row| is_empty[row]);
            spacers.clone().count() >= LEAST_SPACERS && spacers.into_iter().all(|empty| empty)
        };
        let is_spacer = (1..=width).any(grids_begin_at);
        (is_spacer != grids_begin_at(0)).then_some(is_spacer)
    })
}
