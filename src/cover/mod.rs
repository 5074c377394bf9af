//! Exact cover, with no knowledge of Sudoku.

mod board;
mod hunt;
mod links;
mod matrix;
mod walk;

pub(crate) use board::Step;
pub(crate) use hunt::{Hunt, Quota};
pub(crate) use links::{Links, Mark};
pub(crate) use matrix::{Entry, Item, Matrix};
pub(crate) use walk::Walk;
