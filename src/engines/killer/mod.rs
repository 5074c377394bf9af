//! A specialist for 9x9 killers: each cell's candidates are a bit mask, narrowed by the units, the
//! cages and the sums that these imply.
//!
//! A hard killer has a wide tree in which learnt clauses cut little, and on the matrix each partial
//! sum is an option of its own. Here a whole sum or cage takes a few dozen instructions.

mod model;
mod propagate;
mod search;

use super::reference::Method;
use crate::sudoku::Shape;

/// The cells that must be in cages with sums. With fewer, little is implied, and the matrix's
/// searches are the safer choice, since they restart.
const LEAST_CAGED_CELLS: usize = 54;

pub(super) const METHOD: Method =
    Method { name: "killer", search: search::search, takes: model::takes };

/// Whether it is the best engine for this shape.
pub(super) fn suits(shape: &Shape) -> bool {
    shape.cages().map(|(cells, _)| cells.len()).sum::<usize>() >= LEAST_CAGED_CELLS
        && model::takes(shape)
}
