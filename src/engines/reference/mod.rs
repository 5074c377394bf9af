//! The classic methods, each kept plain enough to trust by reading.

pub(super) mod backtrack;
mod bitmask;
mod crosshatch;
mod propagate;

use super::Engine;
use super::tally::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// Visits the solutions of a classic 9x9 puzzle by one of the classic methods.
pub(super) fn search(engine: Engine, puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    match engine {
        Engine::Bitmask => bitmask::search(puzzle, tally),
        Engine::Crosshatch => crosshatch::search(puzzle, tally),
        Engine::Propagate => propagate::search(puzzle, tally),
        _ => backtrack::search(puzzle, tally),
    }
}
