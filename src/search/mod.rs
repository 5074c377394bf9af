//! What every search shares, Sudoku or not: how it is watched and stopped, and what it counts.

mod control;
mod count;
mod estimate;
mod parallel;
mod part;
mod random;
mod stats;

pub(crate) use control::Budget;
pub use control::{Monitor, Stop};
pub use count::Count;
pub use estimate::Estimate;
pub(crate) use estimate::{Mean, ln_big, ln_sum};
pub(crate) use parallel::{fork_join, thread_count, unpoisoned};
pub use part::Part;
pub(crate) use random::{Random, luby};
pub use stats::Work;
