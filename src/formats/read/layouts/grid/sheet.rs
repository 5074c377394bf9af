//! A spreadsheet's empty rows, which look the same within a grid and around one.

use crate::formats::read::cells::marks::{self, Mark};
use crate::formats::read::source::{Cursor, Step};

/// Enough rows for any sheet that was laid out by hand.
const ROWS_AHEAD: usize = 256;

pub(super) fn is_empty_row(text: &str, size: usize) -> bool {
    let is_bare = text.bytes().all(|byte| b",;\t\" ".contains(&byte));
    is_bare
        && marks::row(text, size).is_some_and(|cells| cells.iter().all(|&mark| mark == Mark::Space))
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
    let recurs = |first| is_empty.iter().skip(first).step_by(size + 1).all(|&empty| empty);
    Ok(match leading {
        _ if leading == is_empty.len() => !is_first || leading != size,
        // Nine grids with a spacer each have as many rows as ten without.
        _ if is_empty.len() > 3 * (size + 1) && recurs(0) && !recurs(size) => true,
        _ if divides(&is_empty) => false,
        _ => {
            is_empty.get(size) == Some(&false)
                || !is_first && (1..=leading).any(|skip| divides(&is_empty[skip..]))
        }
    })
}
