//! One step of an explanation, and its wording.

use std::fmt;

use super::digits_of;
use super::wording::{UnitName, list, losses, symbol};
use crate::formats::Symbols;
use crate::sudoku::{Cell, Clash};

/// What sort of reasoning a [`Step`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// A cell has one candidate left.
    NakedSingle,
    /// A digit has one place left in a row, column or box.
    HiddenSingle,
    /// All of a digit's places in one unit lie in another, which loses it elsewhere.
    LockedCandidates,
    /// Two cells of a unit have the same two candidates, which its other cells lose.
    NakedPair,
    /// Two digits have the same two places in a unit, which lose their other candidates.
    HiddenPair,
    /// Logic is stuck, so a digit is tried.
    Guess,
    /// The grid can't be completed.
    Contradiction,
    /// The latest guess is undone, with all that followed, and its digit ruled out.
    Backtrack,
}

impl fmt::Display for StepKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NakedSingle => "naked single",
            Self::HiddenSingle => "hidden single",
            Self::LockedCandidates => "locked candidates",
            Self::NakedPair => "naked pair",
            Self::HiddenPair => "hidden pair",
            Self::Guess => "guess",
            Self::Contradiction => "contradiction",
            Self::Backtrack => "backtrack",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    NakedSingle { cell: usize, digit: u8 },
    HiddenSingle { cell: usize, digit: u8, unit: UnitName },
    Locked { digit: u8, unit: UnitName, within: UnitName },
    NakedPair { cells: [usize; 2], digits: u32, unit: UnitName },
    HiddenPair { cells: [usize; 2], digits: u32, unit: UnitName },
    GuessDigit { cell: usize, digit: u8, among: u32 },
    GuessPlace { cell: usize, digit: u8, unit: UnitName },
    Clash(Clash),
    NoCandidate { cell: usize },
    NoPlace { digit: u8, unit: UnitName },
    Backtrack { cell: usize, digit: u8 },
}

impl Reason {
    pub(super) fn placement(self) -> Option<(usize, u8)> {
        match self {
            Self::NakedSingle { cell, digit }
            | Self::HiddenSingle { cell, digit, .. }
            | Self::GuessDigit { cell, digit, .. }
            | Self::GuessPlace { cell, digit, .. } => Some((cell, digit)),
            _ => None,
        }
    }
}

/// One step of an [`Explanation`](super::Explanation). It displays as a line for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) reason: Reason,
    /// Sorted by cell.
    pub(super) eliminated: Vec<(usize, u8)>,
    /// The grid's size, which the cells' names depend on.
    pub(super) size: usize,
}

impl Step {
    /// What sort of reasoning this is.
    pub fn kind(&self) -> StepKind {
        match self.reason {
            Reason::NakedSingle { .. } => StepKind::NakedSingle,
            Reason::HiddenSingle { .. } => StepKind::HiddenSingle,
            Reason::Locked { .. } => StepKind::LockedCandidates,
            Reason::NakedPair { .. } => StepKind::NakedPair,
            Reason::HiddenPair { .. } => StepKind::HiddenPair,
            Reason::GuessDigit { .. } | Reason::GuessPlace { .. } => StepKind::Guess,
            Reason::Clash(_) | Reason::NoCandidate { .. } | Reason::NoPlace { .. } => {
                StepKind::Contradiction
            }
            Reason::Backtrack { .. } => StepKind::Backtrack,
        }
    }

    /// The cell that the step fills, and its digit.
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.reason.placement().map(|(cell, digit)| (self.cell(cell), digit))
    }

    /// The candidates that the step rules out, other than by filling a cell.
    pub fn eliminated(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.eliminated.iter().map(|&(cell, digit)| (self.cell(cell), digit))
    }

    /// The step in words, with its digits in an alphabet of your choice.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let symbol = |digit| symbol(symbols, digit);
        let digit_list = |mask| list(digits_of(mask).map(symbol), "and");
        let fill = |cell, digit| format!("{} = {}", self.cell(cell), symbol(digit));
        let both = |cells: [usize; 2]| list(cells.map(|cell| self.cell(cell)), "and");
        let losses = || losses(self.eliminated(), symbols);
        let why = match self.reason {
            Reason::NakedSingle { cell, digit } => {
                format!("{}, its only candidate", fill(cell, digit))
            }
            Reason::HiddenSingle { cell, digit, unit } => {
                format!("{}, the only place for it in {unit}", fill(cell, digit))
            }
            Reason::Locked { digit, unit, within } => {
                format!("the {} of {unit} lies in {within}, so {}", symbol(digit), losses())
            }
            Reason::NakedPair { cells, digits, unit } => {
                format!("{} use up {} in {unit}, so {}", both(cells), digit_list(digits), losses())
            }
            Reason::HiddenPair { cells, digits, unit } => {
                format!(
                    "in {unit}, {} fit only {}, so {}",
                    digit_list(digits),
                    both(cells),
                    losses()
                )
            }
            Reason::GuessDigit { cell, digit, among } => {
                format!("{}, one of its candidates {}", fill(cell, digit), digit_list(among))
            }
            Reason::GuessPlace { cell, digit, unit } => {
                format!("{}, one of two places for it in {unit}", fill(cell, digit))
            }
            Reason::Clash(clash) => clash.to_string(),
            Reason::NoCandidate { cell } => format!("{} has no candidate", self.cell(cell)),
            Reason::NoPlace { digit, unit } => format!("{unit} has no place for {}", symbol(digit)),
            Reason::Backtrack { cell, digit } => {
                format!("the guess {} was wrong, so {}", fill(cell, digit), losses())
            }
        };
        format!("{}: {why}", self.kind())
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::at(index, self.size)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::default()))
    }
}
