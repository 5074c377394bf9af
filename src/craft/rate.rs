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
    each_gradable(solver, puzzles, |puzzle, _| logic::grade(puzzle))
}

/// Grades the puzzles that are classic and unique, and says what is wrong with the others.
pub(super) fn each_gradable<'a, T>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
    grade: impl Fn(&Grid, &Solver) -> T,
) -> Vec<Result<T, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let gradable = puzzles.iter().copied().filter(|puzzle| require_graded(puzzle.shape()).is_ok());
    let mut checks = solver.run_batch(gradable, Job::Check).into_iter();
    let grade = |puzzle: &Grid| {
        require_graded(puzzle.shape())?;
        require_unique(checks.next().expect("each gradable puzzle was checked"))?;
        Ok(grade(puzzle, solver))
    };
    puzzles.into_iter().map(grade).collect()
}

pub(super) fn require_graded(shape: &Shape) -> Result<(), Error> {
    if *shape == Shape::CLASSIC { Ok(()) } else { Err(Error::Ungraded(shape.clone())) }
}
