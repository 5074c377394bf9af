//! Random full grids, each found by a randomised search of its own.
//!
//! The engines are not used here: which solution they find first may change as they are tuned,
//! and a seed's puzzles must not.

use std::array;

use super::glance::{ALL_DIGITS, UNITS};
use super::{Error, Explanation, Random, StepKind};
use crate::engines::Solver;
use crate::sudoku::{Grid, Shape};

/// The steps, times the grid's cells, after which the search for a grid gives up.
const PATIENCE: u64 = 1 << 30;

/// A random solution of the empty grid. The solver lends only its timeout and monitor.
pub(super) fn random_grid(
    shape: &Shape,
    random: &mut Random,
    solver: &Solver,
) -> Result<Grid, Error> {
    if *shape == Shape::CLASSIC { Ok(classic(random)) } else { any_shape(shape, random, solver) }
}

/// Searches with restarts, since a few early choices can doom a search for hours.
fn any_shape(shape: &Shape, random: &mut Random, solver: &Solver) -> Result<Grid, Error> {
    let budget = solver.budget();
    // Any grid can be relabelled to have this first row, so a search that fails is a proof.
    let mut digits: Vec<u8> = (1..=shape.size() as u8).collect();
    random.shuffle(&mut digits);
    digits.resize(shape.cells(), 0);
    let start = Explanation::new(&Grid::from_valid(shape, &digits));

    let mut steps_left = PATIENCE / shape.cells() as u64;
    for run in 1.. {
        let mut search = start.clone();
        let mut backtracks_left = 32 * luby(run);
        while backtracks_left > 0 {
            let Some(step) = search.step(|choices| random.below(choices)) else {
                return search.solution().ok_or_else(|| Error::Impossible(shape.clone()));
            };
            if step.kind() == StepKind::Backtrack {
                backtracks_left -= 1;
                budget.check()?;
            }
            steps_left = steps_left.saturating_sub(1);
        }
        if steps_left == 0 {
            break;
        }
    }
    Err(Error::GaveUp(shape.clone()))
}

/// Luby's restart schedule, from `run` 1: 1, 1, 2, 1, 1, 2, 4, 1, ...
fn luby(run: u64) -> u64 {
    let power = 1 << run.ilog2();
    if run == 2 * power - 1 { power } else { luby(run + 1 - power) }
}

fn classic(random: &mut Random) -> Grid {
    loop {
        let mut filling = Filling { digits: [0; 81], used: [0; 27] };
        // The three boxes of the diagonal share no row or column, so any digits will do there.
        for corner in [0, 30, 60] {
            let mut digits: [u8; 9] = array::from_fn(|digit| digit as u8);
            random.shuffle(&mut digits);
            for (place, digit) in digits.into_iter().enumerate() {
                filling.toggle(corner + place / 3 * 9 + place % 3, digit.into());
            }
        }
        let mut blanks = OFF_DIAGONAL;
        if filling.complete(&mut blanks, random) {
            return Grid::classic(filling.digits);
        }
    }
}

/// The cells outside the diagonal's boxes.
const OFF_DIAGONAL: [u8; 54] = {
    let (mut cells, mut index) = ([0; 54], 0);
    while index < 54 {
        let corner = [3, 6, 33, 27, 54, 57][index as usize / 9];
        cells[index as usize] = corner + index % 9 / 3 * 9 + index % 3;
        index += 1;
    }
    cells
};

/// The number of digits in each mask. Not every processor can count bits in one instruction.
const DIGIT_COUNTS: [u8; 512] = {
    let (mut counts, mut mask) = ([0; 512], 0_usize);
    while mask < 512 {
        counts[mask] = mask.count_ones() as u8;
        mask += 1;
    }
    counts
};

/// A classic grid that is being filled.
struct Filling {
    digits: [u8; 81],
    /// For each row, column and box, the digits in it.
    used: [u16; 27],
}

impl Filling {
    /// Fills `blanks` box by box, and in each box the cell with the fewest candidates first.
    fn complete(&mut self, blanks: &mut [u8], random: &mut Random) -> bool {
        if blanks.is_empty() {
            return true;
        }
        let rest_of_box = &blanks[..(blanks.len() - 1) % 9 + 1];
        let ranked = rest_of_box.iter().enumerate().map(|(index, &cell)| {
            usize::from(DIGIT_COUNTS[usize::from(self.candidates(cell.into()))]) << 4 | index
        });
        blanks.swap(0, ranked.min().unwrap_or(0) & 15);
        let cell = usize::from(blanks[0]);
        let mut untried = self.candidates(cell);
        while untried != 0 {
            let skipped = random.below(DIGIT_COUNTS[usize::from(untried)].into());
            let bit = (0..skipped).fold(untried, |mask, _| mask & (mask - 1)).trailing_zeros();
            self.toggle(cell, bit);
            if self.complete(&mut blanks[1..], random) {
                return true;
            }
            self.toggle(cell, bit);
            untried ^= 1 << bit;
        }
        false
    }

    fn candidates(&self, cell: usize) -> u16 {
        UNITS[cell].iter().fold(ALL_DIGITS, |mask, &unit| mask & !self.used[usize::from(unit)])
    }

    /// Writes or erases the digit `bit + 1`.
    fn toggle(&mut self, cell: usize, bit: u32) {
        self.digits[cell] ^= bit as u8 + 1;
        for unit in UNITS[cell] {
            self.used[usize::from(unit)] ^= 1 << bit;
        }
    }
}
