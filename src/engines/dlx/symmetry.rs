//! Digits that a puzzle does not tell apart.
//!
//! If no clue mentions `k` of the digits, any solution gives `k!` by permuting them, and exactly
//! one of those has them in ascending order along a chosen unit. So only those need counting.

use num_bigint::BigUint;

use crate::cover::{Entry, Item, Matrix};
use crate::sudoku::Grid;

/// A puzzle's interchangeable digits, and the unit that puts them in order.
#[derive(Debug)]
pub(super) struct Symmetry {
    size: usize,
    /// From 0, ascending. Each cell allows all of them or none.
    digits: Vec<usize>,
    unit: Vec<usize>,
}

impl Symmetry {
    /// The largest set of interchangeable digits, if there are two or more.
    pub(super) fn of(puzzle: &Grid) -> Option<Self> {
        let (size, cells) = (puzzle.shape().size(), puzzle.shape().cells());
        let masks: Vec<u32> = (0..cells).map(|cell| puzzle.candidates(cell)).collect();
        let alike = |a: usize, b: usize| masks.iter().all(|mask| mask >> a & 1 == mask >> b & 1);
        let class = |a: usize| (a..size).filter(|&b| alike(a, b)).collect::<Vec<_>>();
        let digits = (0..size).map(class).max_by_key(Vec::len).filter(|class| class.len() > 1)?;
        // The search gets to the fullest unit early, and so prunes near the root.
        let places =
            |unit: &Vec<usize>| unit.iter().filter(|&&c| masks[c] >> digits[0] & 1 == 1).count();
        let unit = puzzle.shape().units().into_iter().min_by_key(places)?;
        Some(Self { size, digits, unit })
    }

    /// How many solutions each one of [`break_in`](Self::break_in) stands for.
    pub(super) fn order(&self) -> BigUint {
        (1..=self.digits.len()).map(BigUint::from).product()
    }

    /// The matrix with the same options, whose solutions have the digits in ascending order.
    ///
    /// Each digit and the next share a row of secondary items, one per place in the unit. The lower
    /// digit holds those up to its place, and the higher one those from its place on.
    pub(super) fn break_in(&self, matrix: &Matrix) -> Matrix {
        let (size, first) = (self.size, matrix.items().len());
        let mut ordered = Matrix::default();
        let extra = std::iter::repeat_n(&Item::SECONDARY, (self.digits.len() - 1) * size);
        for &item in matrix.items().iter().chain(extra) {
            ordered.push_item(item);
        }
        for (option, entries) in matrix.options().enumerate() {
            let place = self.unit.iter().position(|&cell| cell == option / size);
            let rank = self.digits.iter().position(|&digit| digit == option % size);
            let (mut after_lower, mut before_higher) = (0..0, 0..0);
            if let (Some(place), Some(rank)) = (place, rank) {
                let row = first + rank * size;
                if rank > 0 {
                    after_lower = row - size + place..row;
                }
                if rank + 1 < self.digits.len() {
                    before_higher = row..row + place + 1;
                }
            }
            let extra = after_lower.chain(before_higher).map(Entry::plain);
            ordered.push_option(entries.iter().copied().chain(extra));
        }
        ordered
    }
}
