//! Digits that a puzzle does not tell apart.
//!
//! If no clue or rule mentions `k` of the digits, any solution gives `k!` by permuting them, and
//! exactly one of those has them in ascending order along a chosen unit. So a search need visit only
//! those, and a count multiplies by `k!`.

use num_bigint::BigUint;

use crate::sudoku::Grid;

/// A puzzle's interchangeable digits, and the unit that puts them in order.
#[derive(Debug)]
pub(super) struct Interchangeable {
    /// From 0, ascending. Each cell allows all of them or none.
    pub(super) digits: Vec<usize>,
    pub(super) unit: Vec<usize>,
}

impl Interchangeable {
    /// The largest set of interchangeable digits, if there are two or more.
    pub(super) fn of(puzzle: &Grid) -> Option<Self> {
        if !puzzle.shape().keeps_digit_symmetry() {
            return None;
        }
        let (size, masks) = (puzzle.shape().size(), masks(puzzle));
        let alike = |a: usize, b: usize| masks.iter().all(|mask| mask >> a & 1 == mask >> b & 1);
        let class = |a: usize| (a..size).filter(|&b| alike(a, b)).collect::<Vec<_>>();
        let digits = (0..size).map(class).max_by_key(Vec::len).filter(|class| class.len() > 1)?;
        // The search gets to the fullest unit early, and so prunes near the root.
        let places =
            |unit: &Vec<usize>| unit.iter().filter(|&&c| masks[c] >> digits[0] & 1 == 1).count();
        let unit = puzzle.shape().units().into_iter().min_by_key(places)?;
        Some(Self { digits, unit })
    }

    /// How many solutions each one with the digits in order stands for.
    pub(super) fn order(&self) -> BigUint {
        (1..=self.digits.len()).map(BigUint::from).product()
    }

    /// The puzzle with the digits given, once for each way to put them in order. That is for a
    /// small grid: the ways are as many as the unit has subsets of their size.
    pub(super) fn in_order(&self, puzzle: &Grid) -> Vec<Grid> {
        let place = |subset: u32| {
            let mut masks = masks(puzzle);
            let cells = self.unit.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
            for ((_, &cell), digit) in cells.zip(&self.digits) {
                masks[cell] &= 1 << digit;
            }
            Grid::with_candidates(puzzle.shape(), &masks).ok().filter(|_| !masks.contains(&0))
        };
        let is_right_size = |subset: &u32| subset.count_ones() as usize == self.digits.len();
        (0..1 << self.unit.len()).filter(is_right_size).filter_map(place).collect()
    }
}

fn masks(puzzle: &Grid) -> Vec<u32> {
    (0..puzzle.shape().cells()).map(|cell| puzzle.candidates(cell)).collect()
}
