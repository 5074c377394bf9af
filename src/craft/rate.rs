//! Grading puzzles by the steps that they need.

use super::error::require_unique;
use super::{Difficulty, Error, Scale, logic};
use crate::engines::{Job, Solver};
use crate::sudoku::Grid;

/// Grades unique puzzles without [extra rules](crate::Shape::has_extra_rules) by the hardest step
/// of their [`Explanation`](super::Explanation). The results are in input order.
pub fn rate<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Difficulty, Error>> {
    each_gradable(solver, puzzles, Scale::Grades, |puzzle, _| logic::grade(puzzle))
}

/// Grades the puzzles that are unique and that the scale covers, and says what is wrong with the others.
pub(super) fn each_gradable<'a, T>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
    scale: Scale,
    grade: impl Fn(&Grid, &Solver) -> T,
) -> Vec<Result<T, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let gradable = puzzles.iter().copied().filter(|puzzle| scale.require(puzzle.shape()).is_ok());
    let mut checks = solver.run_batch(gradable, Job::Check).into_iter();
    let grade = |puzzle: &Grid| {
        scale.require(puzzle.shape())?;
        require_unique(checks.next().expect("each gradable puzzle was checked"))?;
        Ok(grade(puzzle, solver))
    };
    puzzles.into_iter().map(grade).collect()
}
