//! Work on whole collections of puzzles.
