//! The symmetries of Sudoku: the changes that turn any puzzle into an equivalent one.
//!
//! A classic 9x9 grid can be transposed, and its bands, its stacks, the rows of each band and the
//! columns of each stack can be reordered. That makes 3,359,232 rearrangements, each with 9! ways
//! to relabel the digits.

mod full;
mod minlex;
mod prefix;
mod transform;

pub(crate) use minlex::minlex;
pub use transform::Transform;
