//! The classic methods, each kept plain enough to trust by reading.

pub(super) mod backtrack;

use super::Engine;
use super::tally::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// Visits the solutions of a classic 9x9 puzzle by one of the classic methods.
pub(super) fn search(_engine: Engine, puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    backtrack::search(puzzle, tally)
}
