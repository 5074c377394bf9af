//! Grading puzzles by the steps that they need.

use super::error::require_unique;
use super::{Difficulty, Error, logic};
use crate::engines::{Job, Solver};
use crate::sudoku::{Grid, Shape};

/// Grades unique, classic 9x9 puzzles by the hardest step of their
/// [`Explanation`](super::Explanation). The results are in input order.
pub fn rate<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Difficulty, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let gradable = puzzles.iter().copied().filter(|puzzle| require_graded(puzzle.shape()).is_ok());
    let mut checks = solver.run_batch(gradable, Job::Check).into_iter();
    let grade = |puzzle: &Grid| {
        require_graded(puzzle.shape())?;
        require_unique(checks.next().expect("each gradable puzzle was checked"))?;
        Ok(logic::grade(puzzle))
    };
    puzzles.into_iter().map(grade).collect()
}

pub(super) fn require_graded(shape: &Shape) -> Result<(), Error> {
    if *shape == Shape::CLASSIC { Ok(()) } else { Err(Error::Ungraded(shape.clone())) }
}
