//! What a Sudoku is: its shape, its rules and its cells, and its form as an exact cover.

mod cell;
pub(crate) mod encoding;
mod grid;
pub(crate) mod kinds;
pub(crate) mod notation;
mod rules;
mod shape;
pub(crate) mod symmetry;
mod variant;
pub(crate) mod vocabulary;

pub use cell::Cell;
pub use grid::{Clash, Grid, GridError};
pub(crate) use rules::Indexing;
pub use rules::{Condition, Constraint, ConstraintError, Pattern};
pub use shape::{Shape, ShapeError};
pub use variant::Variant;
