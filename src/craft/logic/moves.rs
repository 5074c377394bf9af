//! The steps behind the four grades, and their wording.

use super::units::digits_of;
use crate::craft::step::Step;
use crate::craft::wording::{UnitName, list, losses, symbol};
use crate::sudoku::{Clash, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    NakedSingle { cell: usize, digit: u8 },
    HiddenSingle { cell: usize, digit: u8, unit: UnitName },
    Locked { digit: u8, unit: UnitName, within: UnitName },
    NakedPair { cells: [usize; 2], digits: u32, unit: UnitName },
    HiddenPair { cells: [usize; 2], digits: u32, unit: UnitName },
    GuessDigit { cell: usize, digit: u8, among: u32 },
    GuessPlace { cell: usize, digit: u8, unit: UnitName },
    Reveal { cell: usize, digit: u8 },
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
            | Self::Reveal { cell, digit }
            | Self::GuessDigit { cell, digit, .. }
            | Self::GuessPlace { cell, digit, .. } => Some((cell, digit)),
            _ => None,
        }
    }
}

/// A step without its words, which grading and filling have no time for.
pub(in crate::craft) struct Move {
    pub(super) reason: Reason,
    /// Sorted by cell.
    pub(super) eliminated: Vec<(usize, u8)>,
}

impl From<Reason> for Move {
    fn from(reason: Reason) -> Self {
        Self { reason, eliminated: Vec::new() }
    }
}

impl Move {
    pub(in crate::craft) fn is_backtrack(&self) -> bool {
        matches!(self.reason, Reason::Backtrack { .. })
    }

    pub(super) fn worded(&self, shape: &Shape) -> Step {
        let at = |cell| shape.cell(cell);
        let eliminated = Vec::from_iter(self.eliminated.iter().map(|&(cell, it)| (at(cell), it)));
        let lost = losses(&eliminated);
        let all = |mask| list(digits_of(mask).map(symbol), "and");
        let fill = |cell, digit| format!("{} = {}", at(cell), symbol(digit));
        let both = |cells: [usize; 2]| list(cells.map(at), "and");
        let (technique, reason) = match self.reason {
            Reason::NakedSingle { cell, digit } => {
                ("naked single", format!("{}, its only candidate", fill(cell, digit)))
            }
            Reason::HiddenSingle { cell, digit, unit } => {
                ("hidden single", format!("{}, the only place for it in {unit}", fill(cell, digit)))
            }
            Reason::Locked { digit, unit, within } => (
                "locked candidates",
                format!("the {} of {unit} lies in {within}, so {lost}", symbol(digit)),
            ),
            Reason::NakedPair { cells, digits, unit } => (
                "naked pair",
                format!("{} use up {} in {unit}, so {lost}", both(cells), all(digits)),
            ),
            Reason::HiddenPair { cells, digits, unit } => (
                "hidden pair",
                format!("in {unit}, {} fit only {}, so {lost}", all(digits), both(cells)),
            ),
            Reason::GuessDigit { cell, digit, among } => {
                ("guess", format!("{}, one of its candidates {}", fill(cell, digit), all(among)))
            }
            Reason::GuessPlace { cell, digit, unit } => {
                ("guess", format!("{}, one of two places for it in {unit}", fill(cell, digit)))
            }
            Reason::Reveal { cell, digit } => (
                "reveal",
                format!("{}, from the solution, as no technique applies", fill(cell, digit)),
            ),
            Reason::Clash(clash) => ("contradiction", clash.to_string()),
            Reason::NoCandidate { cell } => {
                ("contradiction", format!("{} has no candidate", at(cell)))
            }
            Reason::NoPlace { digit, unit } => {
                ("contradiction", format!("{unit} has no place for {}", symbol(digit)))
            }
            Reason::Backtrack { cell, digit } => {
                ("backtrack", format!("the guess {} was wrong, so {lost}", fill(cell, digit)))
            }
        };
        let placed = self.reason.placement().map(|(cell, digit)| (at(cell), digit));
        Step { technique, placed, eliminated, reason, ..Step::default() }
    }
}
