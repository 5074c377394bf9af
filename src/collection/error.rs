//! Why a puzzle has no canonical form, shuffle or candidates.

use crate::engines::{Status, Unsupported};
use crate::search::Stop;
use crate::sudoku::Shape;

/// Why a puzzle has no canonical form, shuffle or candidates.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Canonical forms are defined for classic 4x4, 6x6 and 9x9 grids only.
    #[error("only classic 4x4, 6x6 and 9x9 grids have a canonical form, not {0} ones")]
    NotClassic(Shape),
    /// Canonical forms are defined for givens only.
    #[error("a puzzle with pencilmarks has no canonical form")]
    Pencilmarks,
    /// A shuffle would break the constraints on chosen cells.
    #[error("a puzzle with cages, lines or other constraints on chosen cells can't be shuffled")]
    Constrained,
    /// The puzzle has no solution, and so no candidates.
    #[error("the puzzle has no solution")]
    NoSolution,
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
            Self::Stopped(stop) => Some(Status::Unfinished(stop)),
            Self::NotClassic(_) | Self::Pencilmarks | Self::Constrained | Self::Unsupported(_) => {
                None
            }
        }
    }
}
