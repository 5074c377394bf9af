//! The steps behind a rating, and hints.

use super::path::Path;
use super::position::Position;
use super::reason;
use crate::craft::error::{Error, require_unique};
use crate::craft::explanation::{Explanation, Walk};
use crate::craft::rate::require_graded;
use crate::craft::scale::{Rated, Rating};
use crate::craft::step::Step;
use crate::craft::wording::symbol;
use crate::engines::{Job, Solver};
use crate::search::{Budget, Stop};
use crate::sudoku::Grid;

/// Explains a unique, classic 9x9 puzzle. The solver's timeout runs from now, for all the steps.
pub fn explain(solver: &mut Solver, puzzle: &Grid) -> Result<Explanation, Error> {
    solve(solver, puzzle)?;
    Ok(Explanation::new(Steps::new(puzzle), puzzle, solver.budget()))
}

fn solve(solver: &mut Solver, puzzle: &Grid) -> Result<Grid, Error> {
    require_graded(puzzle.shape())?;
    let outcome = solver.run(puzzle, Job::Solve)?;
    let solution = outcome.solution().cloned();
    require_unique(Ok(outcome))?;
    Ok(solution.expect("a unique puzzle has been solved"))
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

/// A hint for a unique, classic 9x9 puzzle: the player's first mistake, or else the easiest next
/// step, or `None` if the grid is solved. The `entries` are digits or pencilmarks, with or without
/// the givens.
pub fn hint(
    solver: &mut Solver,
    puzzle: &Grid,
    entries: Option<&Grid>,
) -> Result<Option<Step>, Error> {
    let entries = entries.unwrap_or(puzzle);
    require_graded(entries.shape())?;
    let solution = solve(solver, puzzle)?;
    let is_wrong = |&cell: &usize| entries.candidates(cell) & solution.candidates(cell) == 0;
    let mistake = (0..81).filter(is_wrong).min_by_key(|&cell| entries.digits()[cell] == 0);
    if let Some(index) = mistake {
        let cell = reason::cell(index);
        let (technique, reason) = match entries.digits()[index] {
            0 => ("wrong pencilmarks", format!("those of {cell} leave out its digit")),
            digit => ("wrong entry", format!("{cell} is not {}", symbol(digit))),
        };
        return Ok(Some(Step {
            technique,
            cells: vec![cell],
            is_mistake: true,
            reason,
            ..Step::default()
        }));
    }
    let marks: Vec<u32> =
        (0..81).map(|at| puzzle.candidates(at) & entries.candidates(at)).collect();
    let position = Grid::with_candidates(puzzle.shape(), &marks).expect("both grids are classic");
    Ok(Steps::new(&position).step(&solver.budget())?)
}
