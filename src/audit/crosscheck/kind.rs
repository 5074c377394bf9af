//! The kinds of puzzle by which results are reported.

use std::fmt;

use crate::sudoku::Grid;

/// A kind of puzzle. Each tends to catch a fault of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// One solution, and clues to spare.
    Easy,
    /// One solution, and no clue to spare.
    Minimal,
    /// The minimal puzzles that need the most guesses.
    Hard,
    /// Each puzzle twice in a row.
    Repeat,
    /// A puzzle, then the same one rotated, then relabelled.
    Twins,
    /// Already solved.
    Full,
    /// Exactly two solutions.
    Two,
    /// More solutions, up to a few hundred in the suite.
    Many,
    /// No givens.
    Empty,
    /// No solution, though no givens clash.
    None,
    /// Givens that break a rule.
    Clash,
    /// The puzzles of the other kinds that passed, shuffled into one run.
    Mixed,
    /// One solution: a kind for the caller's own puzzles only.
    Unique,
}

impl Kind {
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

    /// The kind's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Minimal => "minimal",
            Self::Hard => "hard",
            Self::Repeat => "repeat",
            Self::Twins => "twins",
            Self::Full => "full",
            Self::Two => "two",
            Self::Many => "many",
            Self::Empty => "empty",
            Self::None => "none",
            Self::Clash => "clash",
            Self::Mixed => "mixed",
            Self::Unique => "unique",
        }
    }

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

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
