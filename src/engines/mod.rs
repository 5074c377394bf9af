//! The Sudoku engines, and the solver that picks among them.
//!
//! Each engine has a folder, and implements `search::Search`. `registry` names them, and `policy`
//! says which runs when. `solver` deals batches out to threads.

mod bands;
mod bitboard;
mod cores;
pub(crate) mod dlx;
mod domains;
mod lanes;
mod outcome;
mod policy;
mod reference;
mod registry;
mod search;
mod settings;
mod solver;
mod symmetry;
mod vector;

pub(crate) use cores::Place;
pub use outcome::{Job, Outcome, Status};
pub use registry::{Engine, Unsupported};
pub use solver::Solver;
pub use vector::backend;
