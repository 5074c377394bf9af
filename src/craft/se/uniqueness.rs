//! Unique rectangles, unique loops and bivalue universal graves.
//!
//! Each is a *deadly pattern*: candidates of which every item has two or none, so that any way to
//! fill their cells has a twin. The puzzle has one solution, so one of the other candidates of
//! those cells, the *guardians*, is true.

use super::bits::{count, mask_where};
use super::deduction::{Deduction, Findings, Proof, Rank, Sequel};
use super::matrix::{self, BOX, COLUMN, Candidates, Cells, ITEMS, Unit};
use super::position::Position;
use super::subsets::combinations;
use crate::craft::scale::{Rating, Technique};
use crate::search::ones;

/// Rectangles and loops: two digits, in cells that take turns to hold them.
pub(super) fn loops(position: &Position, _: Technique, found: &mut Findings) {
    let bivalue = position.cells_where(|digits| count(digits) == 2);
    let holders: [Cells; 9] =
        std::array::from_fn(|digit| position.cells_where(|digits| digits >> digit & 1 != 0));
    let mut tried = Cells::EMPTY;
    for start in bivalue.iter() {
        let digits = position.slots(start);
        let free = ones(digits).map(|digit| holders[digit]).reduce(|one, other| one & other);
        let free = free.unwrap_or(Cells::EMPTY) - tried;
        let path = Loop { digits, free, cells: Cells::EMPTY, units: [0; 2], extra: (0, 0) };
        path.extend(position, start, 0, found);
        tried.insert(start);
    }
}

/// A loop in the making.
#[derive(Clone, Copy)]
struct Loop {
    digits: u16,
    /// The cells that may join it.
    free: Cells,
    cells: Cells,
    /// The units of its even and its odd cells. In a finished loop they are the same.
    units: [u32; 2],
    /// How many of its cells have other digits, and those digits.
    extra: (usize, u16),
}

impl Loop {
    fn extend(mut self, position: &Position, cell: usize, parity: usize, found: &mut Findings) {
        let units = matrix::units_of(cell).iter().fold(0, |units, unit| units | 1 << unit);
        let others = position.slots(cell) & !self.digits;
        self.extra = (self.extra.0 + usize::from(others != 0), self.extra.1 | others);
        if self.units[parity] & units != 0 || self.extra.0 > 2 && count(self.extra.1) > 1 {
            return;
        }
        self.units[parity] |= units;
        self.cells.insert(cell);
        self.free.remove(cell);
        // A unit with one cell of the loop needs another, of the other parity.
        let Some(unit) = ones(self.units[0] ^ self.units[1]).next() else {
            return self.pattern(position).conclude(found);
        };
        for next in (self.free & matrix::unit_cells(unit)).iter() {
            self.extend(position, next, (self.units[0] >> unit & 1) as usize, found);
        }
    }

    fn pattern(self, position: &Position) -> Deadly<'_> {
        let (technique, extra) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 1),
            8 => (Technique::UniqueLoop, 2),
            _ => (Technique::UniqueLoop, 5),
        };
        let others = |cell| {
            ones(position.slots(cell) & !self.digits).map(move |d| matrix::candidate(cell, d))
        };
        let guardians = self.cells.iter().flat_map(others).collect();
        let rating = technique.base().plus(extra);
        Deadly { position, technique, rating, cells: self.cells, guardians }
    }
}

/// A grave: the whole grid is a deadly pattern, but for a few guardians.
pub(super) fn grave(position: &Position, technique: Technique, found: &mut Findings) {
    let is_paired = |position: &Position, item| matches!(position.size(item), 0 | 2);
    let mut rest = position.clone();
    for item in matrix::items_of_kinds(BOX..COLUMN + 1).filter(|&item| !is_paired(position, item)) {
        let mut spare =
            position.candidates(item).filter(|&c| position.size(matrix::cell_of(c)) > 2);
        match (spare.next(), spare.next()) {
            (None, _) => return,
            (Some(guardian), None) => rest.remove(guardian),
            (Some(_), Some(_)) => {}
        }
    }
    if (0..ITEMS).all(|item| rest.size(item) == 2 || position.size(item) == 0) {
        let (cells, guardians) = (position.cells_where(|_| true), position.live() - rest.live());
        let is_lone = guardians.iter().map(matrix::cell_of).collect::<Cells>().len() == 1;
        let rating = technique.base().plus(usize::from(!is_lone));
        Deadly { position, technique, rating, cells, guardians }.conclude(found);
    }
}

struct Deadly<'a> {
    position: &'a Position,
    technique: Technique,
    /// Before anything is added for a subset.
    rating: Rating,
    cells: Cells,
    guardians: Candidates,
}

impl Deadly<'_> {
    fn conclude(&self, found: &mut Findings) {
        let cells: Cells = self.guardians.iter().map(matrix::cell_of).collect();
        let digits = self.guardians.iter().fold(0, |all, c| all | 1 << matrix::digit_of(c));
        let others = matrix::union(cells.iter()) - self.guardians;
        if cells.len() == 1 {
            return self.offer(0, others, Sequel::Rivals, found);
        }
        if count(digits) == 1 {
            let rivals = self.guardians.iter().map(matrix::rivals);
            self.offer(0, rivals.fold(self.position.live(), |a, b| a & b), Sequel::Rivals, found);
        }
        let Some(first) = cells.iter().next() else { return };
        let is_shared = |&unit: &Unit| (cells - matrix::unit_cells(unit)).is_empty();
        for unit in matrix::units_of(first).into_iter().filter(is_shared) {
            if count(digits) > 1 {
                self.naked(unit, cells, digits, found);
            }
            if count(digits) > 1 && self.technique != Technique::BivalueUniversalGrave {
                self.hidden(unit, cells, digits, found);
            }
            for digit in ones(self.position.slots(first) & !digits).filter(|_| cells.len() == 2) {
                let places = self.position.live() & matrix::members(matrix::unit_item(unit, digit));
                if (places - others).is_empty() {
                    self.offer(0, others - places, Sequel::Locked { unit, digit }, found);
                }
            }
        }
    }

    /// The guardians act as one cell of a naked subset.
    fn naked(&self, unit: Unit, guarded: Cells, extra: u16, found: &mut Findings) {
        let all = matrix::cells_of(unit);
        let masks = all.map(|cell| self.position.slots(cell));
        let (open, inside) = (mask_where(|at| masks[at] != 0), slots_of(unit, guarded));
        let is_grave = self.technique == Technique::BivalueUniversalGrave;
        for size in count(extra)..=if is_grave { 6 } else { count(open) / 2 } {
            let start = (inside & inside.wrapping_neg(), extra);
            combinations(&masks, open & !inside, size, start, &mut |chosen, digits| {
                let cells: Cells = ones(chosen & !inside).map(|at| all[at]).collect();
                let cover = matrix::union(ones(digits).map(|d| matrix::unit_item(unit, d)));
                let removed = cover - matrix::union((cells | guarded).iter());
                self.offer(size - 1, removed, Sequel::Naked { unit, cells, digits }, found);
            });
        }
    }

    /// At most one of a loop's two guarded cells holds one of its digits, so they act as one place
    /// of a hidden subset.
    fn hidden(&self, unit: Unit, guarded: Cells, extra: u16, found: &mut Findings) {
        let (all, inside) = (matrix::cells_of(unit), slots_of(unit, guarded));
        let second = inside & (inside - 1);
        let places = |digit| self.position.slots(matrix::unit_item(unit, digit)) & !second;
        let masks: [u16; 9] = std::array::from_fn(places);
        let open = mask_where(|digit| masks[digit] != 0) | extra;
        let pair = guarded.iter().fold(0, |pair, cell| pair | self.position.slots(cell)) & !extra;
        let start = (pair, ones(pair).fold(0, |all, digit| all | masks[digit]));
        for size in count(extra)..count(open).div_ceil(2) {
            combinations(&masks, open & !extra & !pair, size, start, &mut |digits, slots| {
                let cells: Cells = ones(slots & !inside).map(|at| all[at]).collect();
                let base = matrix::union(ones(digits).map(|d| matrix::unit_item(unit, d)));
                let removed = matrix::union(cells.iter()) - base;
                self.offer(size - 2, removed, Sequel::Hidden { unit, cells, digits }, found);
            });
        }
    }

    fn offer(&self, tenths: usize, removed: Candidates, sequel: Sequel, found: &mut Findings) {
        let (rank, removed) =
            (Rank::pattern(self.rating.plus(tenths)), removed & self.position.live());
        if found.wants(rank) && !removed.is_empty() {
            let proof = Proof::Deadly { cells: self.cells, guardians: self.guardians, sequel };
            found.push(Deduction::removing(self.technique, rank, removed, proof));
        }
    }
}

fn slots_of(unit: Unit, cells: Cells) -> u16 {
    mask_where(|at| cells.contains(matrix::cells_of(unit)[at]))
}
