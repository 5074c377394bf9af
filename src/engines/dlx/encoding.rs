//! The encoding, which lives with the rules.

pub(super) use crate::sudoku::encoding::Encoding;
