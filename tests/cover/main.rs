//! Exact cover and the Dancing Links engine, through the public API and the binary.

#[cfg(feature = "cli")]
mod commands;
mod problems;
mod search;
mod sudoku;
mod text;
