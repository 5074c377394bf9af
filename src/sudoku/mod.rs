//! What a Sudoku is: its shape, its rules and its cells.

mod grid;
mod shape;
pub(crate) mod symmetry;

pub use grid::{Cell, Clash, Grid, GridError};
pub use shape::{Shape, ShapeError, Variant};
