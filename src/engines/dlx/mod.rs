//! Sudoku on Dancing Links: encode, search, decode.
