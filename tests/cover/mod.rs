//! Exact cover and the Dancing Links engine, through the public API and the binary.

mod cheapest;
#[cfg(feature = "cli")]
mod commands;
mod problems;
mod search;
mod sudoku;
mod text;
