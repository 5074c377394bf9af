//! The Sudoku engines, and the solver that picks among them.

pub(crate) mod dlx;
mod engine;
mod outcome;
mod reference;
mod solver;
mod tally;

pub use engine::{Engine, Unsupported};
pub use outcome::{Job, Outcome, Status};
pub use solver::Solver;
