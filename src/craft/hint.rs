//! A hint for a player: a mistake, or the next step.

use super::error::{Error, unique_solution};
use super::step::Step;
use super::wording::symbol;
use super::{logic, se};
use crate::engines::Solver;
use crate::sudoku::{Grid, Shape};

/// A hint for a unique puzzle: the player's first mistake, or else the easiest next step, or `None`
/// if the grid is solved. The `entries` are digits or pencilmarks, with or without the givens, and
/// the rules are those of the puzzle.
///
/// A classic 9x9 gets a step on the Sudoku Explainer scale. Any other gets one of the four grades,
/// which use no cage or line; but in place of a guess, which could be wrong, a `reveal` of one digit.
pub fn hint(
    solver: &mut Solver,
    puzzle: &Grid,
    entries: Option<&Grid>,
) -> Result<Option<Step>, Error> {
    let (shape, entries) = (puzzle.shape(), entries.unwrap_or(puzzle));
    if entries.shape().cells() != shape.cells() {
        return Err(Error::Entries { expected: shape.cells(), found: entries.shape().cells() });
    }
    let solution = unique_solution(solver, puzzle)?;
    let is_wrong = |&cell: &usize| entries.candidates(cell) & solution.candidates(cell) == 0;
    let mistake = (0..shape.cells()).filter(is_wrong).min_by_key(|&it| entries.digits()[it] == 0);
    if let Some(index) = mistake {
        let cell = shape.cell(index);
        let (technique, reason) = match entries.digits()[index] {
            0 => ("wrong pencilmarks", format!("those of {cell} leave out its digit")),
            digit => ("wrong entry", format!("{cell} is not {}", symbol(digit))),
        };
        let cells = vec![cell];
        return Ok(Some(Step { technique, cells, is_mistake: true, reason, ..Step::default() }));
    }
    let marks = (0..shape.cells()).map(|cell| puzzle.candidates(cell) & entries.candidates(cell));
    let position = Grid::with_candidates(shape, &Vec::from_iter(marks))
        .expect("the marks are among the puzzle's");
    match *shape == Shape::CLASSIC {
        true => Ok(se::first_step(&position, &solver.budget())?),
        false => Ok(logic::sure_step(&position, &solution)),
    }
}
