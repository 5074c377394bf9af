//! The formats in which setters exchange variant puzzles.
