//! The kinds of puzzle by which results are reported.

use crate::named::named;
use crate::sudoku::Grid;

named! {
    /// A kind of puzzle. Each tends to catch a fault of its own.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Category {
        /// One solution, and clues to spare.
        Easy = "easy",
        /// One solution, and no clue to spare.
        Minimal = "minimal",
        /// The minimal puzzles that need the most guesses.
        Hard = "hard",
        /// Each puzzle twice in a row.
        Repeat = "repeat",
        /// A puzzle, then the same one rotated, then relabelled.
        Twins = "twins",
        /// Already solved.
        Full = "full",
        /// Exactly two solutions.
        Two = "two",
        /// More solutions, up to a few hundred in the suite.
        Many = "many",
        /// No givens.
        Empty = "empty",
        /// No solution, though no givens clash.
        None = "none",
        /// Givens that break a rule.
        Clash = "clash",
        /// The puzzles of the other kinds that passed, shuffled into one run.
        Mixed = "mixed",
        /// One solution: a kind for the caller's own puzzles only.
        Unique = "unique",
    }
}

impl Category {
    /// The kinds that the suite can be asked for.
    pub const SUITE: &[Self] = &[
        Self::Easy,
        Self::Minimal,
        Self::Hard,
        Self::Repeat,
        Self::Twins,
        Self::Full,
        Self::Two,
        Self::Many,
        Self::Empty,
        Self::None,
        Self::Clash,
    ];

    /// Those of them with one solution and some blanks, which is all that many solvers promise.
    pub const PROPER: &[Self] = &[Self::Easy, Self::Minimal, Self::Hard, Self::Repeat, Self::Twins];

    /// The kind of any puzzle, given its number of solutions up to at least 3.
    pub(super) fn of(puzzle: &Grid, solutions: u64) -> Self {
        match solutions {
            0 if puzzle.clash().is_some() => Self::Clash,
            0 => Self::None,
            1 if puzzle.clues() == puzzle.shape().cells() => Self::Full,
            1 => Self::Unique,
            2 => Self::Two,
            _ if puzzle.clues() == 0 && puzzle.pencilmarks().is_none() => Self::Empty,
            _ => Self::Many,
        }
    }
}
