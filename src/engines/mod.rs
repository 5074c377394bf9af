//! The Sudoku engines, and the solver that picks among them.
//!
//! Each engine has a folder, and implements `Searcher`. `registry` names them, and `policy`
//! says which runs when. `solver` deals batches out to threads.

mod bands;
mod batches;
mod bitboard;
mod cores;
pub(crate) mod dlx;
mod domains;
mod enumerator;
mod lanes;
mod outcome;
mod policy;
mod reference;
mod registry;
mod searcher;
mod settings;
mod solver;
mod symmetry;
mod vector;

pub use outcome::{Job, Outcome, Status};
pub use registry::{Engine, Unsupported};
pub use solver::Solver;
pub use vector::backend;
