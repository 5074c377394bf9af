//! The judgement on one answer.

use super::Fault;
use crate::sudoku::Grid;

/// The judgement on one answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// Boxed, since most answers have none.
    pub(super) fault: Option<Box<Fault>>,
    pub(super) cells: Option<CellCounts>,
    /// How many of the right cells the puzzle leaves blank.
    pub(super) right_blanks: u32,
}

/// How the cells of a claimed solution fare, givens included. The three add up to the whole grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellCounts {
    /// The cells that hold the solution's digit.
    pub right: u32,
    /// The cells that hold another digit.
    pub wrong: u32,
    /// The cells that hold none.
    pub blank: u32,
}

impl Verdict {
    /// Why the answer is not accepted, or `None` if it was proved right.
    #[inline]
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_deref()
    }

    /// `right`, `wrong`, `malformed`, `missing` or `undecided`, as [`Totals`](super::Totals)
    /// counts it.
    pub fn name(&self) -> &'static str {
        match self.fault() {
            None => "right",
            Some(fault @ (Fault::Malformed(_) | Fault::Missing | Fault::Undecided)) => fault.name(),
            Some(_) => "wrong",
        }
    }

    /// The cells of the answer's grid, if it has one of the right size and our search finished.
    ///
    /// In a grid that is a solution, or that can be filled in to one, no cell is wrong. Any other
    /// is compared with the solution that [`Job::Solve`](crate::Job::Solve) gives.
    #[inline]
    pub fn cells(&self) -> Option<CellCounts> {
        self.cells
    }

    #[inline]
    pub(super) fn of_solution(puzzle: &Grid) -> Self {
        let (right, right_blanks) = measure(puzzle);
        Self { fault: None, cells: Some(CellCounts { right, wrong: 0, blank: 0 }), right_blanks }
    }

    /// Counts the cells of an answer. If the puzzle has no solution, none can be shown to be right.
    pub(super) fn compare_cells(&mut self, puzzle: &Grid, answer: &Grid, solution: Option<&Grid>) {
        let cells = self.cells.insert(CellCounts::default());
        for (cell, (&given, &digit)) in puzzle.digits().iter().zip(answer.digits()).enumerate() {
            if digit == 0 {
                cells.blank += 1;
            } else if solution.is_some_and(|solution| solution.digits()[cell] == digit) {
                cells.right += 1;
                self.right_blanks += u32::from(given == 0);
            } else {
                cells.wrong += 1;
            }
        }
    }
}

/// The number of a puzzle's cells, and of its blanks.
#[inline]
pub(super) fn measure(puzzle: &Grid) -> (u32, u32) {
    match puzzle.as_classic() {
        Some(digits) => (81, classic_blanks(digits).into()),
        None => (puzzle.digits().len() as u32, (puzzle.digits().len() - puzzle.clues()) as u32),
    }
}

/// A sum in bytes, over a known length, becomes a few vector instructions.
#[inline]
pub(super) fn classic_blanks(digits: &[u8; 81]) -> u8 {
    digits.iter().map(|&digit| u8::from(digit == 0)).sum()
}
