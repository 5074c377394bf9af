//! The candidates that are left.

use super::bits::count;
use super::matrix::{self, Candidate, Candidates, Cells, ITEMS, Item};
use crate::search::ones;
use crate::sudoku::Grid;

/// The candidates of the empty cells, both as one set and item by item.
#[derive(Clone, Debug)]
pub(super) struct Position {
    live: Candidates,
    /// Each item's live slots: none once it is covered.
    slots: [u16; ITEMS],
}

impl Position {
    /// The start of a classic puzzle whose givens don't clash.
    pub(super) fn of(puzzle: &Grid) -> Self {
        let (mut live, mut excluded) = (Candidates::EMPTY, Candidates::EMPTY);
        for (cell, &given) in puzzle.digits().iter().enumerate() {
            match usize::from(given).checked_sub(1) {
                Some(digit) => excluded |= matrix::rivals(matrix::candidate(cell, digit)),
                None => ones(puzzle.candidates(cell))
                    .for_each(|digit| live.insert(matrix::candidate(cell, digit))),
            }
        }
        let (live, mut slots) = (live - excluded, [0; ITEMS]);
        for candidate in live.iter() {
            matrix::items(candidate).into_iter().for_each(|(item, bit)| slots[item] |= bit);
        }
        Self { live, slots }
    }

    #[inline]
    pub(super) fn live(&self) -> Candidates {
        self.live
    }

    /// An item's live slots. For a cell, these are its digits.
    #[inline]
    pub(super) fn slots(&self, item: Item) -> u16 {
        self.slots[item]
    }

    /// How many candidates an item has.
    #[inline]
    pub(super) fn size(&self, item: Item) -> usize {
        count(self.slots[item])
    }

    #[inline]
    pub(super) fn candidates(&self, item: Item) -> impl Iterator<Item = Candidate> + Clone + use<> {
        ones(self.slots[item]).map(move |slot| matrix::in_slot(item, slot))
    }

    /// The first and the last candidate of an item that has any.
    #[inline]
    pub(super) fn ends(&self, item: Item) -> [Candidate; 2] {
        let slots = self.slots[item];
        [slots.trailing_zeros(), slots.ilog2()].map(|slot| matrix::in_slot(item, slot as usize))
    }

    /// The empty cells whose digits pass a test.
    #[inline]
    pub(super) fn cells_where(&self, test: impl Fn(u16) -> bool) -> Cells {
        let passes = |cell: usize| self.slots[cell] != 0 && test(self.slots[cell]);
        Cells::from_fn(81, passes)
    }

    #[inline]
    pub(super) fn remove(&mut self, candidate: Candidate) {
        self.live.remove(candidate);
        for (item, bit) in matrix::items(candidate) {
            self.slots[item] &= !bit;
        }
    }

    /// Covers a candidate's items, which removes it and its rivals.
    #[inline]
    pub(super) fn place(&mut self, candidate: Candidate) {
        (self.live & matrix::rivals(candidate)).iter().for_each(|rival| self.remove(rival));
        self.remove(candidate);
    }
}
