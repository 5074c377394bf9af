//! What every search shares, Sudoku or not: how it is watched and stopped, and what it counts.

mod bits;
mod clock;
mod control;
mod count;
mod estimate;
mod number;
mod parallel;
mod part;
mod random;
mod sort;
mod stats;

pub(crate) use bits::ones;
pub(crate) use clock::{Deadline, Stopwatch};
pub(crate) use control::Budget;
pub use control::{Monitor, Stop};
pub use count::Count;
pub use estimate::Estimate;
pub(crate) use estimate::{Mean, ln_sum};
pub(crate) use number::{Number, ln_big};
pub(crate) use parallel::{
    MOST_THREADS, Team, fork_join, spawn_detached, thread_count, unpoisoned, with_team,
};
pub use part::Part;
pub(crate) use random::{Random, luby};
pub(crate) use sort::{rank_of, sort_by_rank};
pub use stats::Work;
