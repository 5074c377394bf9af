//! What every search shares, Sudoku or not: how it is watched and stopped, and what it counts.

mod control;
mod count;
mod part;
mod stats;
mod threads;

pub(crate) use control::Budget;
pub use control::{Monitor, Stop};
pub use count::Count;
pub use part::Part;
pub use stats::Work;
pub(crate) use threads::{thread_count, unpoisoned};
