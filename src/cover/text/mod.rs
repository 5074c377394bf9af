//! The text format of Knuth's DLX programs.

mod read;
mod write;

pub use read::{ReadError, ReadErrorKind, Warning};
pub(crate) use write::write_matrix;
