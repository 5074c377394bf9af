//! Moved to `sudoku::encoding`.
