//! The score of a set of answers.

use std::ops::AddAssign;

use super::Fault;
use crate::sudoku::Grid;

/// The score of a set of answers. Add those of several batches with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub(super) puzzles: u64,
    wrong: u64,
    malformed: u64,
    missing: u64,
    undecided: u64,
    has_grids: bool,
    cells: Share,
    blanks: Share,
}

/// So many right, out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Share(u64, u64);

impl Totals {
    /// The number of puzzles: the sum of the next five.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The answers that were proved right.
    pub fn right(&self) -> u64 {
        self.puzzles - self.wrong - self.malformed - self.missing - self.undecided
    }

    /// The answers that were proved wrong.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }

    /// The answers that can't be read, or don't say what was asked.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// The puzzles with no answer.
    pub fn missing(&self) -> u64 {
        self.missing
    }

    /// The claims whose search was cut short.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The number of right cells and of all cells, givens included, unless no answer was a grid.
    ///
    /// All the cells of a valid solution are right. A wrong grid is compared with the solution
    /// that [`Job::Solve`](crate::Job::Solve) gives. A missing or malformed answer, or a false count or
    /// "no solution", has no right cell. A true one has no cells.
    pub fn cells(&self) -> Option<(u64, u64)> {
        self.has_grids.then_some((self.cells.0, self.cells.1))
    }

    /// As [`cells`](Self::cells), but only of the cells that the puzzles leave blank.
    pub fn blanks(&self) -> Option<(u64, u64)> {
        self.has_grids.then_some((self.blanks.0, self.blanks.1))
    }

    pub(super) fn add_fault(&mut self, fault: &Fault) {
        *match fault {
            Fault::Malformed(_) => &mut self.malformed,
            Fault::Missing => &mut self.missing,
            Fault::Undecided => &mut self.undecided,
            _ => &mut self.wrong,
        } += 1;
    }

    #[inline]
    pub(super) fn add_right_grid(&mut self, puzzle: &Grid) {
        let (cells, blanks) = measure(puzzle);
        self.has_grids = true;
        self.cells += Share(cells, cells);
        self.blanks += Share(blanks, blanks);
    }

    pub(super) fn add_absent_grid(&mut self, puzzle: &Grid) {
        let (cells, blanks) = measure(puzzle);
        self.cells += Share(0, cells);
        self.blanks += Share(0, blanks);
    }

    pub(super) fn add_wrong_grid(&mut self, puzzle: &Grid, answer: &[u8], solution: &[u8]) {
        self.has_grids = true;
        self.add_absent_grid(puzzle);
        for ((&given, digit), truth) in puzzle.digits().iter().zip(answer).zip(solution) {
            self.cells.0 += u64::from(digit == truth);
            self.blanks.0 += u64::from(digit == truth && given == 0);
        }
    }
}

/// The number of a puzzle's cells, and of its blanks.
#[inline]
fn measure(puzzle: &Grid) -> (u64, u64) {
    match puzzle.as_classic() {
        // A sum in bytes, over a known length, becomes a few vector instructions.
        Some(digits) => (81, digits.iter().map(|&digit| u8::from(digit == 0)).sum::<u8>().into()),
        None => (puzzle.digits().len() as u64, (puzzle.digits().len() - puzzle.clues()) as u64),
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.wrong += other.wrong;
        self.malformed += other.malformed;
        self.missing += other.missing;
        self.undecided += other.undecided;
        self.has_grids |= other.has_grids;
        self.cells += other.cells;
        self.blanks += other.blanks;
    }
}
