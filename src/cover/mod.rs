//! Exact cover, with no knowledge of Sudoku: colours, multiplicities and Knuth's text format.
//!
//! Build a [`Problem`] with labels of your own, or [read](Problem::read) one, and give it to a
//! [`Solver`]. To place eight queens, cover each row and column once, and no diagonal twice:
//!
//! ```
//! use dlxs::cover::{Problem, Solver};
//!
//! let mut problem = Problem::new();
//! for i in 0..8 {
//!     problem.add_primary(("row", i))?;
//!     problem.add_primary(("column", i))?;
//! }
//! for i in 0..15 {
//!     problem.add_secondary(("rising", i))?;
//!     problem.add_secondary(("falling", i))?;
//! }
//! for r in 0..8 {
//!     for c in 0..8 {
//!         problem.add_option([("row", r), ("column", c), ("rising", r + c), ("falling", 7 + r - c)])?;
//!     }
//! }
//! let solver = Solver::new();
//! assert_eq!(solver.count(&problem, None).to_string(), "92");
//! assert_eq!(solver.solve(&problem)?.map(|queens| queens.len()), Some(8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `Problem` holds a `Matrix`. A `Walk` runs Algorithm X over it on a `Board`: `links` or
// `bitsets`. The `portfolio` answers by turns of `restarts`, `count` and `learning`, as the
// `policy` says, for each of the `factors`, with its items in an order that `sweep` finds.
// `solutions` and `ordered` list, and `estimate` and `sample` draw at random. `tuning` holds the
// numbers by which they all decide.
mod bitsets;
mod board;
mod branching;
mod cheapest;
mod count;
mod estimate;
mod factors;
mod learning;
mod links;
mod lists;
mod matrix;
mod model;
mod ordered;
mod policy;
mod portfolio;
mod problem;
mod restarts;
mod sample;
mod solutions;
mod solver;
mod split;
mod standing;
mod sweep;
#[cfg(test)]
mod tests;
mod text;
mod tuning;
mod turn;
mod walk;

pub use cheapest::{Cheapest, PricedSolution};
pub use policy::Engine;
pub use problem::{Problem, ProblemError};
pub use sample::Samples;
pub use solutions::Solutions;
pub use solver::Solver;
pub use text::{InputFormat, ReadError, ReadErrorKind, Warning};

pub(crate) use board::Move;
pub(crate) use estimate::estimate;
pub(crate) use matrix::{Entry, Item, Matrix};
pub(crate) use portfolio::{Portfolio, RaceResult};
pub(crate) use sample::Sampler;
pub(crate) use text::{write_cnf, write_matrix};
pub(crate) use walk::Cube;
