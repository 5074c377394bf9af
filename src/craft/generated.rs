//! A new puzzle, and what is known of it.

use super::Difficulty;
use super::se::Rating;
use crate::sudoku::Grid;

/// A new puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub(super) puzzle: Grid,
    pub(super) solution: Grid,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) rating: Option<Rating>,
    pub(super) minimal: bool,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Its grade, if it has no extra rules and the generator was given a
    /// [`difficulty`](super::Generator::difficulty) or is [`graded`](super::Generator::graded).
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Its rating, if the generator was given a [`rating`](super::Generator::rating).
    pub fn rating(&self) -> Option<Rating> {
        self.rating
    }

    /// Whether every given (with a symmetry, every set of matching ones) was proved to be needed.
    /// On a large grid, a clue is kept if deciding would take too much work. Nothing is proved of a
    /// puzzle that keeps clues to fit a pattern or a range.
    pub fn is_proven_minimal(&self) -> bool {
        self.minimal
    }
}
