//! The steps behind a rating.

use super::path::Path;
use super::position::Position;
use super::reason;
use crate::craft::error::{Error, unique_solution};
use crate::craft::explanation::{Explanation, Walk};
use crate::craft::scale::{Rated, Rating, Scale};
use crate::craft::step::Step;
use crate::engines::Solver;
use crate::search::{Budget, Stop};
use crate::sudoku::Grid;

/// Explains a unique, classic 9x9 puzzle. The solver's timeout runs from now, for all the steps.
pub fn explain(solver: &mut Solver, puzzle: &Grid) -> Result<Explanation, Error> {
    Scale::Se.require(puzzle.shape())?;
    unique_solution(solver, puzzle)?;
    Ok(Explanation::new(Steps::new(puzzle), puzzle, solver.budget()))
}

/// The easiest step from a classic position that has one solution, unless it is full.
pub(in crate::craft) fn first_step(position: &Grid, budget: &Budget) -> Result<Option<Step>, Stop> {
    Steps::new(position).step(budget)
}

/// A path, and the digits written along it.
#[derive(Debug)]
struct Steps {
    path: Path,
    digits: [u8; 81],
}

impl Steps {
    fn new(puzzle: &Grid) -> Self {
        let digits = std::array::from_fn(|cell| puzzle.digits()[cell]);
        Self { path: Path::new(Position::of(puzzle)), digits }
    }
}

impl Walk for Steps {
    fn step(&mut self, budget: &Budget) -> Result<Option<Step>, Stop> {
        let Some(deduction) = self.path.next(Rating::MAX, budget)? else { return Ok(None) };
        let step = reason::step(&deduction, self.path.position());
        self.path.apply(&deduction);
        if let Some((cell, digit)) = step.placed {
            self.digits[9 * cell.row() + cell.column()] = digit;
        }
        Ok(Some(step))
    }

    fn grid(&self) -> Grid {
        Grid::classic(self.digits)
    }

    fn candidates(&self) -> Vec<u32> {
        let marks = |cell| u32::from(self.path.position().slots(cell));
        (0..81).map(|cell| marks(cell) | (1 << self.digits[cell]) >> 1).collect()
    }

    fn rated(&self, stop: Option<Stop>) -> Option<Rated> {
        Some(Rated { hardest: self.path.hardest(), stop })
    }
}
