//! The answer checker. It judges the engines too, so it takes from the shape only which cells each
//! rule is about, and tests the digits themselves.

use std::cell::RefCell;

use super::Fault;
use crate::sudoku::{Cell, Constraint, Grid, Shape};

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
pub(super) fn solves_classic(givens: &[u8; 81], answer: &[u8; 81]) -> bool {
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
    let digit_in = |cell: Cell| shape.index(cell).map_or(0, |index| answer[index]);
    LATEST.with_borrow_mut(|latest| {
        let bare = shape.without_constraints();
        latest.take_if(|rules| rules.shape != bare);
        latest.get_or_insert_with(|| GridRules::of(bare)).check(answer)
    })?;
    match shape.constraints().iter().find(|constraint| constraint.is_broken(shape, digit_in)) {
        Some(broken) => Err(Fault::Broken(broken.condition().name(), broken.cells().to_vec())),
        None => Ok(()),
    }
}

thread_local! {
    /// They take longer to list than to check, and a file's puzzles mostly share them.
    static LATEST: RefCell<Option<GridRules>> = const { RefCell::new(None) };
}

/// The rules that hold all over a grid.
struct GridRules {
    shape: Shape,
    families: Vec<(&'static str, Vec<Vec<usize>>)>,
    /// For each pair of nearby cells: its variant, its condition, and its places in reading order.
    pairs: Vec<(&'static str, Constraint, [usize; 2])>,
}

impl GridRules {
    fn of(shape: Shape) -> Self {
        let mut pairs = Vec::new();
        for variant in shape.variants() {
            let Some((moves, condition)) = variant.nearby_rule() else { continue };
            for (index, cell) in (0..shape.cells()).map(|index| (index, shape.cell(index))) {
                pairs.extend(moves.iter().filter_map(|&by| {
                    let other = cell.moved(by)?;
                    let rule = Constraint::new(condition.clone(), [cell, other]);
                    Some((variant.name(), rule, [index, shape.index(other)?]))
                }));
            }
        }
        Self { families: shape.families(), shape, pairs }
    }

    fn check(&self, answer: &[u8]) -> Result<(), Fault> {
        for (kind, units) in &self.families {
            if let Some(cells) = first_repeat(units, answer) {
                return Err(Fault::Repeat(kind, cells.map(|cell| self.shape.cell(cell))));
            }
        }
        for (name, rule, places) in &self.pairs {
            let digit_in = |cell| answer[places[usize::from(cell != rule.cells()[0])]];
            if rule.is_broken(&self.shape, digit_in) {
                return Err(Fault::Broken(name, rule.cells().to_vec()));
            }
        }
        Ok(())
    }
}

/// The first cell, in reading order, that repeats a digit of its unit, after the one that it repeats.
fn first_repeat(units: &[Vec<usize>], answer: &[u8]) -> Option<[usize; 2]> {
    let digits = |unit: &[usize]| unit.iter().fold(0_u32, |seen, &cell| seen | 1 << answer[cell]);
    let faulty = units.iter().filter(|unit| digits(unit).count_ones() as usize != unit.len());
    let pairs =
        faulty.flat_map(|unit| unit.iter().flat_map(|&a| unit.iter().map(move |&b| [a, b])));
    pairs.filter(|&[a, b]| a < b && answer[a] == answer[b]).min_by_key(|&[_, b]| b)
}
