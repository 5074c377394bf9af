//! Solving as a person does, one reasoned step at a time.

mod difficulty;
mod moves;
mod pencilmarks;
mod techniques;
mod trail;
mod units;

pub use difficulty::Difficulty;
pub(super) use difficulty::grade;
pub(super) use trail::{Trail, sure_step};
