//! The Sudoku engines, and the solver that picks among them.

mod alone;
mod cores;
pub(crate) mod dlx;
mod engine;
mod lanes;
mod method;
mod outcome;
mod reference;
mod settings;
mod solver;
mod symmetry;
mod tally;
mod worker;

pub(crate) use cores::Place;
pub use engine::{Engine, Unsupported};
pub use lanes::backend;
pub use outcome::{Job, Outcome, Status};
pub use solver::Solver;
