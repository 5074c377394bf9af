//! An exact-cover and Sudoku solver for large batches.
//!
//! ```
//! use dlxs::{Grid, Job, Solver, Status};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let outcome = Solver::new().run(&puzzle, Job::Solve)?;
//! assert_eq!(outcome.status(), Status::Unique);
//! assert!(outcome.solution().unwrap().to_string().starts_with("534678912"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What only a feature uses is dead without it. The full build shows what nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod audit;
pub mod batch;
#[cfg(feature = "cli")]
pub mod cli;
pub mod collection;
pub mod cover;
pub mod craft;
mod engines;
pub mod formats;
#[cfg(feature = "jobs")]
pub mod jobs;
mod named;
mod search;
mod sudoku;
mod text;
pub mod tile;

pub use engines::{Engine, Job, Outcome, Solver, Status, Unsupported, backend};
pub use named::UnknownName;
pub use num_bigint::BigUint;
pub use search::{Count, Estimate, Monitor, Part, Stop, Work};
pub use sudoku::{
    Cell, Clash, Condition, Constraint, ConstraintError, Grid, GridError, Pattern, Shape,
    ShapeError, Variant,
};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
