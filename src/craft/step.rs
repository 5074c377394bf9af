//! One step on either scale, as data and as words.

use std::fmt;

use super::scale::Rating;
use super::wording::spell;
use crate::formats::Symbols;
use crate::sudoku::Cell;

/// A step of an explanation, or a hint. It displays as a line for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: &'static str,
    pub(super) rating: Option<Rating>,
    pub(super) placed: Option<(Cell, u8)>,
    pub(super) eliminated: Vec<(Cell, u8)>,
    pub(super) cells: Vec<Cell>,
    pub(super) is_mistake: bool,
    /// Its digits are those of [`symbol`](super::wording::symbol).
    pub(super) reason: String,
}

impl Step {
    /// What sort of reasoning this is, such as `hidden pair`, `guess` or `wrong entry`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// How hard it is, if it is on the Sudoku Explainer scale.
    pub fn rating(&self) -> Option<Rating> {
        self.rating
    }

    /// The cell that the step fills, and its digit.
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.placed
    }

    /// The candidates that the step rules out, other than by filling a cell.
    pub fn eliminated(&self) -> &[(Cell, u8)] {
        &self.eliminated
    }

    /// The cells of a rated step's pattern or chains, in reading order, or the cell of a mistake.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether it is a hint that the player has gone wrong.
    pub fn is_mistake(&self) -> bool {
        self.is_mistake
    }

    /// Why the step is right and what it concludes, with digits in an alphabet of your choice.
    pub fn reason_in(&self, symbols: &Symbols) -> String {
        spell(&self.reason, symbols)
    }

    /// The technique, any rating, and the [reason](Self::reason_in).
    pub fn describe(&self, symbols: &Symbols) -> String {
        let rating = self.rating.map(|rating| format!(" ({rating})")).unwrap_or_default();
        format!("{}{rating}: {}", self.technique, self.reason_in(symbols))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::default()))
    }
}
