//! One puzzle a line, among any other fields, with no header to name them.

use crate::formats::read::cells::{Reading, Spelling, is_cell, marks, words};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::{Look, ends_in_puzzle};

/// Reads the puzzle on a line, if any part of it is meant as one. `is_paired` says that the
/// file's lines have a solution beside the puzzle.
pub(crate) fn read(
    text: &str,
    spelling: &Spelling,
    is_paired: bool,
) -> Option<(Kind, Result<Reading, Cause>)> {
    let fields: Vec<&str> = words(text).collect();
    let mut looks = Look::of_all(&fields, spelling);
    // The first grid that is not a solution. A broken one must not be passed over for a solution.
    let unsolved = looks.iter().position(|look| look.is_grid() && !look.is_full());
    let Some(puzzle) = unsolved.or_else(|| looks.iter().position(Look::is_grid)) else {
        return in_pieces(text, spelling).map(|reading| (Kind::Line, reading));
    };
    if matches!(looks[puzzle], Look::Broken(_))
        && let Some(Ok(reading)) = in_pieces(text, spelling)
    {
        return Some((Kind::Line, Ok(reading)));
    }
    let grids = looks.iter().filter(|look| look.is_grid()).count();
    let kind = if grids > 1 { Kind::Pair } else { Kind::Fields };
    let rival = looks.iter().position(|other| looks[puzzle].is_rivalled_by(other));
    let is_remnant =
        |field: &&&str| field.len() > 3 && field.contains("..") && field.bytes().all(is_cell);
    let reading = match (rival, fields.iter().find(is_remnant)) {
        (Some(rival), _) if !is_paired => {
            Err(Cause::Columns(format!("field {}", puzzle + 1), format!("field {}", rival + 1)))
        }
        _ if is_joined(&fields, &looks, puzzle, spelling) => Err(Cause::Joined),
        (_, Some(remnant)) if unsolved.is_none() => spelling.read(remnant),
        _ if unsolved.is_none() && is_paired && grids == 1 && text.trim() != fields[puzzle] => {
            Err(Cause::Missing)
        }
        _ => looks.swap_remove(puzzle).into_reading(),
    };
    Some((kind, reading))
}

/// Whether another puzzle follows: stuck to the end of a field, or as one of two pairs of grids.
fn is_joined(fields: &[&str], looks: &[Look], puzzle: usize, spelling: &Spelling) -> bool {
    let Look::Open(own) = &looks[puzzle] else { return false };
    let has_two_pairs = looks.iter().filter(|look| look.is_grid()).count() >= 4;
    std::iter::zip(fields, looks).skip(puzzle + 1).any(|(field, look)| {
        let is_suspect = match look {
            Look::Other | Look::Broken(_) => true,
            _ => has_two_pairs && looks[puzzle].is_rivalled_by(look),
        };
        is_suspect && ends_in_puzzle(field, &own.grid, spelling)
    })
}

/// Reads a whole line as one grid, with separators between its cells or rows.
fn in_pieces(text: &str, spelling: &Spelling) -> Option<Result<Reading, Cause>> {
    if marks::is_candidate_row(text, spelling.size().unwrap_or(9)) {
        return None;
    }
    match Look::of(text, spelling) {
        Look::Other => None,
        look => Some(look.into_reading()),
    }
}
