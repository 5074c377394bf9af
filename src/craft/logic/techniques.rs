//! The deductions. Each finds its first instance that changes the pencilmarks.

use super::moves::{Move, Reason};
use super::pencilmarks::Pencilmarks;
use super::units::{Unit, digits_of, mask_of};

/// The easiest deduction that the pencilmarks allow.
pub(super) fn deduce(marks: &Pencilmarks) -> Option<Move> {
    let units = || marks.table.units.iter();
    naked_single(marks)
        .or_else(|| units().find_map(|unit| hidden_single(marks, unit)))
        .or_else(|| locked_candidates(marks))
        .or_else(|| units().find_map(|unit| naked_pair(marks, unit)))
        .or_else(|| units().find_map(|unit| hidden_pair(marks, unit)))
}

/// A cell with one candidate holds it.
fn naked_single(marks: &Pencilmarks) -> Option<Move> {
    // A test for exactly one bit that needs no popcount instruction.
    let is_single = |&mask: &u32| mask ^ mask.wrapping_sub(1) > mask.wrapping_sub(1);
    let cell = marks.candidates.iter().position(is_single)?;
    Some(Move::from(Reason::NakedSingle { cell, digit: digits_of(marks.candidates[cell]).next()? }))
}

/// A digit with one place in a unit goes there.
fn hidden_single(marks: &Pencilmarks, unit: &Unit) -> Option<Move> {
    let [once, _] = marks.rare_digits(unit);
    let digit = digits_of(once).next()?;
    let cell = marks.places(unit, mask_of(digit)).next()?;
    Some(Move::from(Reason::HiddenSingle { cell, digit, unit: unit.name }))
}

/// A digit that one unit must hold where it crosses another can't be elsewhere in that other.
fn locked_candidates(marks: &Pencilmarks) -> Option<Move> {
    let union = |cells: &[usize]| cells.iter().fold(0, |mask, &cell| mask | marks.candidates[cell]);
    marks.table.crossings.iter().find_map(|crossing| {
        let rests = [union(&crossing.rests[0]), union(&crossing.rests[1])];
        let digit = digits_of(union(&crossing.shared) & (rests[0] ^ rests[1])).next()?;
        let cleared = usize::from(rests[1] & mask_of(digit) != 0);
        let (unit, within) = (crossing.names[1 - cleared], crossing.names[cleared]);
        let reason = Reason::Locked { digit, unit, within };
        eliminate(marks, reason, crossing.rests[cleared].iter().copied(), mask_of(digit))
    })
}

/// Two cells of a unit with the same two candidates use them up.
fn naked_pair(marks: &Pencilmarks, unit: &Unit) -> Option<Move> {
    unit.cells.iter().enumerate().find_map(|(index, &first)| {
        let digits = Some(marks.candidates[first]).filter(|mask| mask.count_ones() == 2)?;
        let twin =
            unit.cells[index + 1..].iter().find(|&&cell| marks.candidates[cell] == digits)?;
        let cells = [first, *twin];
        let others = unit.cells.iter().copied().filter(|cell| !cells.contains(cell));
        eliminate(marks, Reason::NakedPair { cells, digits, unit: unit.name }, others, digits)
    })
}

/// Two digits with the same two places in a unit fill them.
fn hidden_pair(marks: &Pencilmarks, unit: &Unit) -> Option<Move> {
    let [_, twice] = marks.rare_digits(unit);
    digits_of(twice).find_map(|digit| {
        let mut places = marks.places(unit, mask_of(digit));
        let cells = [places.next()?, places.next()?];
        let confined = twice & marks.candidates[cells[0]] & marks.candidates[cells[1]];
        let digits = mask_of(digit) | mask_of(digits_of(confined & !mask_of(digit)).next()?);
        let reason = Reason::HiddenPair { cells, digits, unit: unit.name };
        eliminate(marks, reason, cells.into_iter(), !digits)
    })
}

/// The step that removes the candidates in `mask` from `cells`, if they have any.
fn eliminate(
    marks: &Pencilmarks,
    reason: Reason,
    cells: impl Iterator<Item = usize>,
    mask: u32,
) -> Option<Move> {
    let lost = |cell: usize| digits_of(marks.candidates[cell] & mask).map(move |d| (cell, d));
    let eliminated: Vec<_> = cells.flat_map(lost).collect();
    (!eliminated.is_empty()).then_some(Move { reason, eliminated })
}
