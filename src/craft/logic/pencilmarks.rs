//! A grid part of the way to its solution.

use std::sync::Arc;

use super::moves::{Move, Reason};
use super::units::{Unit, UnitTable, digits_of, mask_of};
use crate::sudoku::Grid;

/// The digits written so far, and the candidates of the other cells.
#[derive(Clone, Debug)]
pub(super) struct Pencilmarks {
    pub(super) table: Arc<UnitTable>,
    pub(super) digits: Vec<u8>,
    /// Empty for a cell that has its digit.
    pub(super) candidates: Vec<u32>,
}

impl Pencilmarks {
    pub(super) fn new(puzzle: &Grid) -> Self {
        let cells = puzzle.shape().cells();
        let candidates = (0..cells).map(|cell| puzzle.candidates(cell)).collect();
        let mut marks =
            Self { table: UnitTable::of(puzzle.shape()), digits: vec![0; cells], candidates };
        for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            marks.place(cell, digit);
        }
        marks
    }

    pub(super) fn is_full(&self) -> bool {
        !self.digits.contains(&0)
    }

    pub(super) fn apply(&mut self, step: &Move) {
        if let Some((cell, digit)) = step.reason.placement() {
            self.place(cell, digit);
        }
        for &(cell, digit) in &step.eliminated {
            self.candidates[cell] &= !mask_of(digit);
        }
    }

    fn place(&mut self, cell: usize, digit: u8) {
        self.digits[cell] = digit;
        self.candidates[cell] = 0;
        let candidates = self.candidates.as_mut_slice();
        for &peer in &self.table.peers[cell] {
            candidates[peer] &= !mask_of(digit);
        }
    }

    /// The digits that a cell holds or may hold.
    pub(super) fn possible(&self, cell: usize) -> u32 {
        self.candidates[cell] | (1 << self.digits[cell]) >> 1
    }

    /// The cells of a unit that have any of these candidates.
    pub(super) fn places<'a>(&'a self, unit: &'a Unit, mask: u32) -> impl Iterator<Item = usize> {
        unit.cells.iter().copied().filter(move |&cell| self.candidates[cell] & mask != 0)
    }

    /// The candidates that occur in a unit exactly once, and exactly twice.
    pub(super) fn rare_digits(&self, unit: &Unit) -> [u32; 2] {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for &cell in &unit.cells {
            let mask = self.candidates[cell];
            thrice |= twice & mask;
            twice |= once & mask;
            once |= mask;
        }
        [once & !twice, twice & !thrice]
    }

    /// A cell with no candidate, or a unit with no place for a digit.
    pub(super) fn dead_end(&self) -> Option<Reason> {
        let no_place = |unit: &Unit| {
            let possible = unit.cells.iter().fold(0, |mask, &cell| mask | self.possible(cell));
            let digit = digits_of(self.table.all_digits() & !possible).next()?;
            Some(Reason::NoPlace { unit: unit.name, digit })
        };
        let empty = (0..self.digits.len()).find(|&cell| self.possible(cell) == 0);
        let empty = empty.map(|cell| Reason::NoCandidate { cell });
        empty.or_else(|| self.table.units.iter().find_map(no_place))
    }

    /// A guess with few alternatives, of which `choose` picks one by its index. `None` if no cell
    /// has a candidate.
    ///
    /// Guessing only among a cell's candidates can take millions of steps to refute a sparse
    /// puzzle, so a digit's two places in a unit come before a cell of three.
    pub(super) fn guess(&self, choose: impl FnOnce(usize) -> usize) -> Option<Reason> {
        let open = self.candidates.iter().enumerate().filter(|&(_, &mask)| mask != 0);
        let (cell, &among) = open.min_by_key(|(_, mask)| mask.count_ones())?;
        if among.count_ones() > 2 {
            for unit in &self.table.units {
                let [_, twice] = self.rare_digits(unit);
                if let Some(digit) = digits_of(twice).next() {
                    let cell = self.places(unit, mask_of(digit)).nth(choose(2))?;
                    return Some(Reason::GuessPlace { cell, digit, unit: unit.name });
                }
            }
        }
        let digit = digits_of(among).nth(choose(among.count_ones() as usize))?;
        Some(Reason::GuessDigit { cell, digit, among })
    }
}
