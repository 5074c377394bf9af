//! Every Sudoku engine against the reference solver, through the public API.

mod batches;
mod cases;
mod properties;
mod puzzles;
mod stopping;
mod types;
