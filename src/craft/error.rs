//! Why a puzzle could not be made, reduced or graded.

use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::search::Stop;
use crate::sudoku::{Grid, Shape};

/// Why a puzzle could not be made, reduced or graded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has more than one solution.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// No grid obeys the shape's rules.
    #[error("no {0} grid obeys these rules, so there is no such puzzle")]
    Impossible(Shape),
    /// A long search neither found a grid of the shape nor proved that there is none.
    #[error("a long search found no {0} grid that obeys these rules; there may be none")]
    GaveUp(Shape),
    /// Sudoku Explainer ratings are defined for classic 9x9 puzzles only.
    #[error("only classic 9x9 puzzles have Sudoku Explainer ratings, not {0} ones")]
    Ungraded(Shape),
    /// The shape has rules that no step knows, and so no grade or hint either.
    #[error("no steps are known for {0} puzzles")]
    Unexplained(Shape),
    /// A player's entries are for a grid of another size.
    #[error("the entries have {found} cells, and the puzzle {expected}")]
    #[non_exhaustive]
    Entries {
        /// The puzzle's cells.
        expected: usize,
        /// Those of the entries.
        found: usize,
    },
    /// No puzzle can have the clues, pattern or rating that was asked for, for this reason.
    #[error("no such puzzle can be made: {0}")]
    Unattainable(String),
    /// The run finds only puzzles that it has made already, or only those of other grades.
    #[error(
        "too few such puzzles turn up: after {found} different ones came {repeats} misses in a row"
    )]
    #[non_exhaustive]
    Exhausted {
        /// How many it made.
        found: u64,
        /// How many more it tried.
        repeats: u64,
    },
    /// A search ran out of time or was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The solver's engine can't take the shape.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
}

impl Error {
    /// What a search found out about the puzzle, if that is the trouble.
    pub fn status(&self) -> Option<Status> {
        match *self {
            Self::NoSolution => Some(Status::None),
            Self::Multiple => Some(Status::Multiple),
            Self::Stopped(stop) => Some(Status::Unfinished(stop)),
            _ => None,
        }
    }
}

/// Passes only the outcome of a search that did its job.
pub(super) fn finished(outcome: Result<Outcome, Unsupported>) -> Result<Outcome, Error> {
    let outcome = outcome?;
    if let Status::Unfinished(stop) = outcome.status() { Err(stop.into()) } else { Ok(outcome) }
}

/// Passes only the outcome of a check that found its puzzle unique.
pub(super) fn require_unique(checked: Result<Outcome, Unsupported>) -> Result<(), Error> {
    match checked?.status() {
        Status::Unique => Ok(()),
        Status::None => Err(Error::NoSolution),
        Status::Multiple => Err(Error::Multiple),
        Status::Solved => Err(Stop::Limit.into()),
        Status::Unfinished(stop) => Err(stop.into()),
    }
}

/// The solution of a puzzle that has just one.
pub(super) fn unique_solution(solver: &mut Solver, puzzle: &Grid) -> Result<Grid, Error> {
    let outcome = solver.run(puzzle, Job::Solve)?;
    let solution = outcome.solution().cloned();
    require_unique(Ok(outcome))?;
    Ok(solution.expect("a unique puzzle has been solved"))
}
