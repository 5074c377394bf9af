//! Tilings of a board by polyominoes or polycubes, as exact covers.
//!
//! ```
//! use dlxs::cover::Solver;
//! use dlxs::tile::{Puzzle, Rules};
//!
//! let puzzle = Puzzle::new("3x20".parse()?, &"pentominoes".parse()?, Rules::default())?;
//! let solver = Solver::new();
//! assert_eq!(puzzle.tilings().count(&solver, None)?.to_string(), "8");
//! assert_eq!(puzzle.distinct_tilings().count(&solver, None)?.to_string(), "2");
//! # Ok::<(), dlxs::tile::Error>(())
//! ```

// `picture` reads a `Board` and `Pieces`, whose built-in sets are in `pieces`. A `Puzzle` lays the
// pieces on the board in every way, and `encoding` makes problems of those placements. `tilings`
// searches them, under the board's `symmetry` or none, and `drawing` shows the result.
mod board;
mod drawing;
mod encoding;
mod geometry;
mod picture;
mod pieces;
mod puzzle;
mod symmetry;
mod tilings;

pub use board::Board;
pub use drawing::Tiling;
pub use geometry::Cell;
pub use pieces::Pieces;
pub use puzzle::{Puzzle, Rules};
pub use tilings::Tilings;

/// Why a board, a set of pieces or a puzzle is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct Error {
    /// The line at fault, from 1, if there is one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Error {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}
