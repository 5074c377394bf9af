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

mod cages;
mod clashes;
mod error;
mod explain;
mod explanation;
mod fill;
mod generate;
mod generated;
mod hint;
mod layout;
mod local_search;
mod logic;
mod minimize;
mod neighbours;
mod oracle;
mod rate;
mod reduce;
mod scale;
pub mod se;
mod singles;
mod step;
mod symmetry;
mod target;
mod wording;

pub(crate) use clashes::clashes;
pub use error::Error;
pub use explain::explain;
pub use explanation::Explanation;
pub use generate::Generator;
pub use generated::Generated;
pub use hint::hint;
pub use logic::Difficulty;
pub use minimize::{
    Minimized, Minimizer, redundant_clue, redundant_constraint, redundant_elimination,
};
pub use rate::rate;
pub use scale::Scale;
pub use step::Step;
pub use symmetry::Symmetry;
