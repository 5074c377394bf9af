//! Exact cover, with no knowledge of Sudoku.
