//! Every Sudoku engine against the reference solver, through the public API.

mod batches;
mod cases;
mod parts;
mod properties;
mod puzzles;
mod stopping;
mod types;
