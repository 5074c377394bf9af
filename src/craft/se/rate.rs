//! Rating puzzles.

use super::path::Path;
use super::position::Position;
use crate::craft::Error;
use crate::craft::rate::each_gradable;
use crate::craft::scale::{Rated, Rating, Scale};
use crate::engines::Solver;
use crate::search::Budget;
use crate::sudoku::Grid;

/// Rates unique, classic 9x9 puzzles. The results are in input order. The solver's timeout holds
/// for each puzzle, and leaves a bound.
pub fn rate<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Rated, Error>> {
    each_gradable(solver, puzzles, Scale::Se, |puzzle, solver| {
        rate_unique(puzzle, Rating::MAX, &solver.budget())
    })
}

/// Rates a puzzle that is known to be classic and unique. If it needs a step above the ceiling,
/// the result is a bound above that, with [`Stop::Limit`](crate::Stop::Limit).
pub(crate) fn rate_unique(puzzle: &Grid, ceiling: Rating, budget: &Budget) -> Rated {
    let mut path = Path::new(Position::of(puzzle));
    loop {
        match path.next(ceiling, budget) {
            Ok(Some(step)) => path.apply(&step),
            end => return Rated { hardest: path.hardest(), stop: end.err() },
        }
    }
}
