//! Making, grading and explaining puzzles.
//!
//! ```
//! use dlxs::Solver;
//! use dlxs::craft::{self, Difficulty, Generator};
//!
//! let mut solver = Solver::new();
//! let generator = Generator::new(7).difficulty(Some(Difficulty::Easy));
//! for made in generator.puzzles(&solver, 3) {
//!     let made = made?;
//!     assert_eq!(craft::rate(&mut solver, [made.puzzle()]), [Ok(Difficulty::Easy)]);
//!     assert_eq!(craft::redundant_clue(&mut solver, [made.puzzle()]), [Ok(None)]);
//! }
//! # Ok::<(), craft::Error>(())
//! ```

mod error;
mod fill;
mod generate;
mod generated;
mod local_search;
mod logic;
mod minimize;
mod neighbours;
mod oracle;
mod rate;
mod reduce;
pub mod se;
mod singles;
mod symmetry;
mod target;

pub use error::Error;
pub use generate::Generator;
pub use generated::Generated;
pub use logic::{Difficulty, Explanation, Step, StepKind};
pub use minimize::{Minimized, Minimizer, redundant_clue, redundant_elimination};
pub use rate::rate;
pub use symmetry::Symmetry;
