//! Rating, explaining and hinting on the scale of Nicolas Juillerat's Sudoku Explainer 1.2.1.
//!
//! A puzzle is solved by always taking the easiest step, and its rating is that of the hardest.
//!
//! ```
//! use dlxs::craft::se::{self, Technique};
//! use dlxs::{Grid, Solver};
//!
//! let puzzle: Grid =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let mut solver = Solver::new();
//! let rated = se::rate(&mut solver, [&puzzle]).remove(0)?;
//! assert_eq!(rated.to_string(), "1.2");
//! assert_eq!(rated.technique(), Some(Technique::HiddenSingle));
//! for step in se::explain(&mut solver, &puzzle)? {
//!     assert!(step.rating() <= Some(rated.rating()));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod chains;
mod deduction;
mod dynamic;
mod exclusion;
mod explain;
mod matrix;
mod path;
mod position;
mod rate;
mod reach;
mod reason;
mod subsets;
mod trace;
mod uniqueness;

pub use super::hint::hint;
pub use super::scale::{ParseRatingError, Rated, Rating, Technique};
pub use explain::explain;
pub(super) use explain::first_step;
pub use rate::rate;
pub(crate) use rate::rate_unique;
