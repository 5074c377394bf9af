//! The Sudoku Explainer scale.
