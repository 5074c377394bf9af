//! The answer checker. It judges the engines too, so it shares no table or logic with them.

use strum::VariantArray;

use super::{Fault, Rule};
use crate::sudoku::{Cell, Grid, Shape, Variant};

/// Checks that `answer`, one digit a cell in reading order, solves `puzzle`. Any valid completion
/// does. This needs no search, and for a right answer to a classic puzzle no allocation.
///
/// # Errors
///
/// The first thing wrong: a cell that is unfilled, changed or ruled out, in reading order; then a
/// repeat in the rows, the columns, the boxes or regions, and the diagonals or windows; then any
/// other rule.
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
        return Err(fault(shape.cell(cell)));
    }
    let digit_in = |cell| shape.index(cell).map_or(0, |index| answer[index]);
    let corners: &[_] = match shape.has(Variant::Samurai) {
        true => &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
        false => &[(0, 0)],
    };
    for (top, left) in corners {
        let cell = |place: usize| Cell::new(top + place / size, left + place % size);
        for family in families(shape) {
            if let Some(places) = family.repeat(shape, |place| digit_in(cell(place))) {
                return Err(Fault::Repeat(family.rule(), places.map(cell)));
            }
        }
    }
    for variant in shape.variants() {
        if let Some(cells) = breach(variant, shape, digit_in) {
            return Err(Fault::Broken(variant.name(), cells.to_vec()));
        }
    }
    match shape.constraints().iter().find(|constraint| constraint.is_broken(size, digit_in)) {
        Some(broken) => Err(Fault::Broken(broken.condition().name(), broken.cells().to_vec())),
        None => Ok(()),
    }
}

/// Two cells that break a variant's rule on nearby cells, if it has one.
fn breach(variant: Variant, shape: &Shape, digit_in: impl Fn(Cell) -> u8) -> Option<[Cell; 2]> {
    use Variant::*;
    // The cells' squared distance, and the difference that their digits must not have.
    let (distance, difference) = match variant {
        AntiKnight => (5, 0),
        AntiKing => (2, 0),
        NonConsecutive => (1, 1),
        Classic | Diagonal | Windoku | Jigsaw | Disjoint | Samurai => return None,
    };
    let moves = (0..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let moves = moves.filter(|&(down, right)| down * down + right * right == distance);
    (0..shape.cells()).map(|index| shape.cell(index)).find_map(|cell| {
        let mut others =
            moves.clone().filter_map(|by| cell.moved(by)).filter(|&c| digit_in(c) != 0);
        Some([cell, others.find(|&other| digit_in(cell).abs_diff(digit_in(other)) == difference)?])
    })
}

/// Groups of cells that don't overlap, and in each of which no digit may repeat.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub(super) enum Family {
    Rows,
    Columns,
    Boxes,
    Regions,
    FallingDiagonal,
    RisingDiagonal,
    Windows,
    DisjointGroups,
}

pub(super) fn families(shape: &Shape) -> Vec<Family> {
    use Family::*;
    let is_in_force = |family: &Family| match family {
        Rows | Columns => true,
        Boxes => shape.boxes().is_some(),
        Regions => shape.boxes().is_none(),
        FallingDiagonal | RisingDiagonal => shape.has(Variant::Diagonal),
        Windows => shape.has(Variant::Windoku),
        DisjointGroups => shape.has(Variant::Disjoint),
    };
    Family::VARIANTS.iter().copied().filter(is_in_force).collect()
}

impl Family {
    /// The first two cells of one square grid that have the same group and the same digit.
    fn repeat(self, shape: &Shape, digit_in: impl Fn(usize) -> u8) -> Option<[usize; 2]> {
        let mut seen = [0_u32; 25];
        (0..shape.size().pow(2)).find_map(|cell| {
            let (group, digit) = (self.group_of(shape, cell)?, digit_in(cell));
            if seen[group] >> digit & 1 == 0 {
                seen[group] |= 1 << digit;
                return None;
            }
            let is_twin =
                |&c: &usize| digit_in(c) == digit && self.group_of(shape, c) == Some(group);
            Some([(0..cell).find(is_twin)?, cell])
        })
    }

    /// The group that a cell of one square grid is in, if any. There are no more groups than rows.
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
            Self::DisjointGroups => Some(match shape.boxes() {
                Some((height, width)) => row % height * width + column % width,
                None => (0..cell).filter(|&c| shape.region_of(c) == shape.region_of(cell)).count(),
            }),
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
            Self::DisjointGroups => Rule::DisjointGroup,
        }
    }
}
