//! Judging other solvers, and timing our own.
//!
//! - [`check_solution`] judges one grid, with no search.
//! - A [`Verifier`] judges and scores a batch of [`Answer`]s, such as [`Answers`] reads.
//! - A [`Crosscheck`] runs another solver, finds its faults and shrinks them.
//! - [`Timings`] times an engine puzzle by puzzle.

mod answer;
mod answers;
mod bench;
mod column;
#[cfg(feature = "crosscheck")]
mod crosscheck;
mod fault;
mod phrase;
mod record;
mod response;
mod rules;
mod runs;
mod totals;
mod verdict;
mod verify;

pub use answer::Answer;
pub use answers::Answers;
pub use bench::Timings;
pub(crate) use column::COLUMN_SAMPLE;
pub use column::RivalColumns;
#[cfg(feature = "crosscheck")]
pub use crosscheck::{Category, Crosscheck, Error, Failure, Program, Report, Score, Subject};
pub use fault::Fault;
pub use rules::check_solution;
pub use totals::Totals;
pub use verdict::{CellCounts, Verdict};
pub use verify::{Claims, Verdicts, Verifier};
