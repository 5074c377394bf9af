//! Making, grading and explaining puzzles.
