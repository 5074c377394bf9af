//! Explaining a puzzle on the scale of one's choice.

use super::error::Error;
use super::explanation::Explanation;
use super::logic::Trail;
use super::scale::Scale;
use super::se;
use crate::engines::Solver;
use crate::sudoku::Grid;

/// Explains a puzzle. The solver's timeout runs from now, for all the steps.
///
/// [`Scale::Grades`] guesses where its steps get stuck, and takes any shape without
/// [extra rules](crate::Shape::has_extra_rules). [`Scale::Se`] takes unique, classic 9x9 puzzles.
///
/// ```
/// use dlxs::craft::{self, Scale};
/// use dlxs::{Grid, Solver, Status};
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut solver = Solver::new();
/// let mut steps = craft::explain(&mut solver, &puzzle, Scale::Grades)?;
/// assert_eq!(steps.next().unwrap().to_string(), "naked single: E5 = 5, its only candidate");
/// assert_eq!(steps.by_ref().count(), 50);
/// assert_eq!(steps.status(&mut solver), Status::Unique);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(solver: &mut Solver, puzzle: &Grid, scale: Scale) -> Result<Explanation, Error> {
    scale.require(puzzle.shape())?;
    match scale {
        Scale::Se => se::explain(solver, puzzle),
        Scale::Grades => Ok(Explanation::new(Trail::new(puzzle), puzzle, solver.budget())),
    }
}
