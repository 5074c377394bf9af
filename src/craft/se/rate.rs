//! Rating puzzles.

use std::fmt;

use super::path::Path;
use super::position::Position;
use super::scale::{Rating, Technique};
use crate::craft::Error;
use crate::craft::rate::each_gradable;
use crate::engines::Solver;
use crate::search::{Budget, Stop};
use crate::sudoku::Grid;

/// A puzzle's rating, or a lower bound on it. It displays as `7.2`, or as `9.6+` if it is a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rated {
    hardest: Option<(Rating, Technique)>,
    stop: Option<Stop>,
}

impl Rated {
    pub(super) fn of(path: &Path, stop: Option<Stop>) -> Self {
        Self { hardest: path.hardest(), stop }
    }

    /// The rating of the hardest step: 0.0 for a full grid.
    pub fn rating(self) -> Rating {
        self.hardest.map(|(rating, _)| rating).unwrap_or_default()
    }

    /// The technique of the hardest step, unless the grid is full.
    pub fn technique(self) -> Option<Technique> {
        self.hardest.map(|(_, technique)| technique)
    }

    /// Why the rating is only a lower bound, if it is.
    pub fn stop(self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating(), if self.stop.is_some() { "+" } else { "" }))
    }
}

/// Rates unique, classic 9x9 puzzles. The results are in input order. The solver's timeout holds
/// for each puzzle, and leaves a bound.
pub fn rate<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Rated, Error>> {
    each_gradable(solver, puzzles, |puzzle, solver| {
        rate_unique(puzzle, Rating::MAX, &solver.budget())
    })
}

/// Rates a puzzle that is known to be classic and unique. If it needs a step above the ceiling,
/// the result is a bound above that, with [`Stop::Limit`].
pub(crate) fn rate_unique(puzzle: &Grid, ceiling: Rating, budget: &Budget) -> Rated {
    let mut path = Path::new(Position::of(puzzle));
    loop {
        match path.next(ceiling, budget) {
            Ok(Some(step)) => path.apply(&step),
            end => return Rated::of(&path, end.err()),
        }
    }
}
