//! One step on the scale, as data and as words.

use std::fmt;

use super::deduction::{Deduction, Proof, Sequel};
use super::matrix::{self, Cells};
use super::position::Position;
use super::reason::{Narrator, cell, cell_and_digit};
use super::scale::{Rating, Technique};
use crate::formats::Symbols;
use crate::sudoku::Cell;

/// A step that fills a cell or rules out candidates. It displays as a line for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    deduction: Box<Deduction>,
    cells: Cells,
}

impl Step {
    pub(super) fn new(deduction: Deduction, before: &Position) -> Self {
        Self { cells: cells(&deduction, before), deduction: Box::new(deduction) }
    }

    /// What sort of reasoning this is.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.deduction.rank.rating
    }

    /// The cell that the step fills, and its digit.
    pub fn placed(&self) -> Option<(Cell, u8)> {
        self.deduction.placed.map(cell_and_digit)
    }

    /// The candidates that the step rules out, other than by filling a cell.
    pub fn eliminated(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.deduction.removed.iter().map(cell_and_digit)
    }

    /// The cells of its pattern or its chains, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(cell)
    }

    /// Why the step is right, and what it concludes.
    pub fn reason(&self) -> String {
        self.reason_in(&Symbols::default())
    }

    /// The [`reason`](Self::reason), with its digits in an alphabet of your choice.
    pub fn reason_in(&self, symbols: &Symbols) -> String {
        Narrator(symbols).reason(&self.deduction)
    }

    /// The technique, the rating and the reason, with digits in an alphabet of your choice.
    pub fn describe(&self, symbols: &Symbols) -> String {
        format!("{} ({}): {}", self.technique(), self.rating(), self.reason_in(symbols))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::default()))
    }
}

fn cells(deduction: &Deduction, position: &Position) -> Cells {
    match &deduction.proof {
        Proof::Single(item) => position.candidates(*item).map(matrix::cell_of).collect(),
        Proof::Subset { base, .. } => {
            base.iter().flat_map(|&item| position.candidates(item)).map(matrix::cell_of).collect()
        }
        &Proof::Wing { pivot, pincers: [one, other], .. } => Cells::from_iter([pivot, one, other]),
        &Proof::Aligned { cells, excluders } => cells | excluders,
        &Proof::Deadly { cells, sequel, .. } => match sequel {
            Sequel::Naked { cells: more, .. } | Sequel::Hidden { cells: more, .. } => cells | more,
            Sequel::Rivals | Sequel::Locked { .. } => cells,
        },
        Proof::Cycle(_) | Proof::Refutation(_) | Proof::Cases { .. } => {
            let links = deduction.chains().iter().flatten();
            links.map(|(literal, _)| matrix::cell_of(literal.candidate)).collect()
        }
    }
}
