//! Constraint propagation for 9x9 variants: each cell's candidates, its *domain*, are a bit mask,
//! which each general kind of constraint narrows in its own way.
//!
//! Sums make a wide tree in which learnt clauses cut little, and on the matrix each partial sum is
//! an option of its own. Here a whole sum or cage takes a few dozen instructions.

mod model;
mod pooled;
mod propagate;
mod sandwich;
mod search;
mod sets;
mod sums;
mod turns;

pub(super) use turns::take_turns;

use super::enumerator::Enumerator;
use crate::sudoku::{Condition, Constraint, Shape};

/// The cells that must be in sums. With fewer, the matrix's searches are the safer choice, since
/// they restart and learn.
const LEAST_SUMMED_CELLS: usize = 16;

pub(super) const ENGINE: Enumerator =
    Enumerator { name: "domains", search: search::search, takes: |shape| shape.cells() == 81 };

/// Whether it is the best engine for this shape.
pub(super) fn suits(shape: &Shape) -> bool {
    use Condition::*;
    let is_sum = |rule: &&Constraint| {
        matches!(
            rule.condition(),
            Cage(_) | Sum(_) | Arrow(_) | WeightedSum(..) | RegionSum | Zipper | DoubleArrow
        )
    };
    let summed: usize = shape.constraints().iter().filter(is_sum).map(|it| it.cells().len()).sum();
    summed >= LEAST_SUMMED_CELLS && (ENGINE.takes)(shape)
}
