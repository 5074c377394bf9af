//! The answer checker. It judges the engines too, so it shares no table or logic with them.

use super::{Fault, Rule};
use crate::sudoku::{Cell, Grid, Shape, Variant};

/// Checks that `answer`, one digit a cell in reading order, solves `puzzle`. Any valid completion
/// does. This needs no search, and allocates nothing for a grid of the right size.
///
/// # Errors
///
/// The first thing wrong: a cell that is unfilled, changed or ruled out, in reading order; then a
/// repeat in the rows, the columns, the boxes or regions, and the diagonals or windows.
///
/// ```
/// use dlxs::{Grid, audit::check_solution};
///
/// let puzzle: Grid = "12.4341.2.434321".parse()?;
/// assert!(check_solution(&puzzle, &[1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]).is_ok());
///
/// let fault = check_solution(&puzzle, &[1, 2, 4, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]);
/// assert_eq!(fault.unwrap_err().to_string(), "A3 and A4 hold the same digit in one row");
/// # Ok::<(), dlxs::GridError>(())
/// ```
#[inline]
pub fn check_solution(puzzle: &Grid, answer: &[u8]) -> Result<(), Fault> {
    match (puzzle.as_classic(), answer.try_into()) {
        (Some(givens), Ok(answer)) if solves_classic(givens, answer) => Ok(()),
        _ => find_fault(puzzle, answer),
    }
}

/// The common case, in bytes and words so that it compiles to vector code without a branch.
///
/// A byte has bits for the digits 1 to 8 only, and that is enough: a unit that has all eight has one
/// cell to spare, so if the grid has nine 9s, then each unit has one of them.
fn solves_classic(givens: &[u8; 81], answer: &[u8; 81]) -> bool {
    let (mut bits, mut nines, mut changes) = ([0; 81], 0, 0);
    for ((bit, &digit), &given) in bits.iter_mut().zip(answer).zip(givens) {
        // This is `1 << (digit - 1)`, spelled without the shift that vectors of bytes lack.
        let pick =
            |mask: u8, yes: u8, no: u8| if digit.wrapping_sub(1) & mask != 0 { yes } else { no };
        *bit =
            pick(1, 0xAA, 0x55) & pick(2, 0xCC, 0x33) & pick(4, 0xF0, 0x0F) & pick(0xF8, 0, 0xFF);
        nines += u8::from(digit == 9);
        changes |= given.min(given ^ digit);
    }
    // A row is a word for its first eight cells, and a byte for the last.
    let (mut columns, mut last_column, mut complete) = (0, 0, u8::MAX);
    for band in bits.as_chunks::<27>().0 {
        let (mut stacked, mut last_stacked) = (0, 0);
        for &[ref first @ .., last] in band.as_chunks::<9>().0 {
            let row = u64::from_le_bytes(*first);
            complete &= [32, 16, 8].iter().fold(row, |row, half| row | row >> half) as u8 | last;
            (stacked, last_stacked) = (stacked | row, last_stacked | last);
        }
        let boxes = (stacked | stacked >> 8 | stacked >> 16).to_le_bytes();
        complete &= boxes[0] & boxes[3] & (boxes[6] | last_stacked);
        (columns, last_column) = (columns | stacked, last_column | last_stacked);
    }
    (changes, nines, columns, complete & last_column) == (0, 9, u64::MAX, u8::MAX)
}

fn find_fault(puzzle: &Grid, answer: &[u8]) -> Result<(), Fault> {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    if answer.len() != shape.cells() {
        let (expected, found) = (shape.cells(), answer.len());
        return Err(Fault::Malformed(format!("expected {expected} cells, found {found}")));
    }
    for (cell, (&given, &digit)) in puzzle.digits().iter().zip(answer).enumerate() {
        let fault = if digit == 0 || usize::from(digit) > size {
            Fault::Unfilled
        } else if given != 0 && given != digit {
            Fault::ChangedGiven
        } else if puzzle.pencilmarks().is_some_and(|masks| masks[cell] >> (digit - 1) & 1 == 0) {
            Fault::RuledOut
        } else {
            continue;
        };
        return Err(fault(Cell::at(cell, size)));
    }
    for &family in families(shape) {
        let mut seen = [0_u32; 25];
        for (cell, &digit) in answer.iter().enumerate() {
            let Some(group) = family.group_of(shape, cell) else { continue };
            if seen[group] >> digit & 1 == 1 {
                let is_twin = |&other: &usize| {
                    answer[other] == digit && family.group_of(shape, other) == Some(group)
                };
                let twin = (0..cell).find(is_twin).unwrap_or(cell);
                return Err(Fault::Repeat(family.rule(), [twin, cell].map(|c| Cell::at(c, size))));
            }
            seen[group] |= 1 << digit;
        }
    }
    Ok(())
}

/// Groups of cells that don't overlap, and in each of which no digit may repeat.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Rows,
    Columns,
    Boxes,
    Regions,
    FallingDiagonal,
    RisingDiagonal,
    Windows,
}

pub(super) fn families(shape: &Shape) -> &'static [Family] {
    use Family::*;
    match shape.variant() {
        Variant::Classic => &[Rows, Columns, Boxes],
        Variant::Diagonal => &[Rows, Columns, Boxes, FallingDiagonal, RisingDiagonal],
        Variant::Windoku => &[Rows, Columns, Boxes, Windows],
        Variant::Jigsaw => &[Rows, Columns, Regions],
    }
}

impl Family {
    /// The group that a cell is in, if any. There are no more groups than rows.
    pub(super) fn group_of(self, shape: &Shape, cell: usize) -> Option<usize> {
        let size = shape.size();
        let (row, column) = (cell / size, cell % size);
        match self {
            Self::Rows => Some(row),
            Self::Columns => Some(column),
            Self::Boxes => {
                shape.boxes().map(|(height, width)| row / height * (size / width) + column / width)
            }
            Self::Regions => Some(shape.region_of(cell)),
            Self::FallingDiagonal => (row == column).then_some(0),
            Self::RisingDiagonal => (row + column == size - 1).then_some(0),
            Self::Windows => {
                // Along each axis, a gap of one cell and a window take turns.
                let period = shape.boxes()?.0 + 1;
                let inside = row % period != 0 && column % period != 0;
                inside.then_some(row / period * (period - 2) + column / period)
            }
        }
    }

    fn rule(self) -> Rule {
        match self {
            Self::Rows => Rule::Row,
            Self::Columns => Rule::Column,
            Self::Boxes => Rule::Box,
            Self::Regions => Rule::Region,
            Self::FallingDiagonal | Self::RisingDiagonal => Rule::Diagonal,
            Self::Windows => Rule::Window,
        }
    }
}
