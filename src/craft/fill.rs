//! Random full grids, each found by a randomised search of its own.
//!
//! No grid depends on which solution an engine finds first: that may change as the engines are
//! tuned, and a seed's puzzles must not.

use super::error::{Error, finished, require_unique};
use super::logic::Trail;
use super::singles::{ALL_DIGITS, UNITS};
use crate::engines::{Job, Solver};
use crate::search::{Budget, Random, luby};
use crate::sudoku::{Grid, Shape};

/// The search for a grid gives up when its steps times the grid's cells reach this.
const MOST_WORK: u64 = 1 << 28;

/// The random swaps made in each classic grid: twice what it takes to lose the bias of its search.
const MIXING_SWAPS: usize = 64;

/// A random solution of the empty grid.
pub(super) fn random_grid(
    shape: &Shape,
    random: &mut Random,
    solver: &mut Solver,
) -> Result<Grid, Error> {
    if *shape == Shape::CLASSIC {
        return Ok(classic(random));
    }
    if shape.has_extra_rules() {
        return by_verdicts(shape, random, solver);
    }
    let grid = by_steps(shape, random, &solver.budget())?;
    // This is also where an engine that can't take the shape says so.
    require_unique(solver.run(&grid, Job::Check))?;
    Ok(grid)
}

/// Gives each cell in turn the first of some shuffled digits that leaves the grid solvable.
fn by_verdicts(shape: &Shape, random: &mut Random, solver: &mut Solver) -> Result<Grid, Error> {
    let mut solve = |digits: &[u8]| {
        let outcome = finished(solver.run(&Grid::from_valid(shape, digits), Job::First));
        outcome.map(|outcome| outcome.solution().cloned())
    };
    let mut digits = vec![0; shape.cells()];
    // The latest solution vouches for its own digit, which saves a search.
    let mut solution = solve(&digits)?.ok_or_else(|| Error::Impossible(shape.clone()))?;
    let mut choices: Vec<u8> = (1..=shape.size() as u8).collect();
    let peers = shape.peers();
    for cell in 0..shape.cells() {
        random.shuffle(&mut choices);
        for &digit in &choices {
            digits[cell] = digit;
            if solution.digits()[cell] == digit {
                break;
            }
            if peers[cell].iter().all(|&peer| digits[peer] != digit)
                && let Some(other) = solve(&digits)?
            {
                solution = other;
                break;
            }
        }
    }
    Ok(solution)
}

/// Takes the steps of a [`Trail`], which knows only units, with random guesses. It restarts,
/// since a few early guesses can doom a search for hours.
fn by_steps(shape: &Shape, random: &mut Random, budget: &Budget) -> Result<Grid, Error> {
    // Any grid can be relabelled to have this first row, so a search that fails is a proof.
    let mut digits: Vec<u8> = (1..=shape.size() as u8).collect();
    random.shuffle(&mut digits);
    digits.resize(shape.cells(), 0);
    let start = Trail::new(&Grid::from_valid(shape, &digits));

    let mut steps_left = MOST_WORK / shape.cells() as u64;
    for run in 1.. {
        let mut search = start.clone();
        let mut backtracks_left = 32 * luby(run);
        while backtracks_left > 0 {
            let Some(step) = search.advance(|choices| random.below(choices)) else {
                return search.solution().ok_or_else(|| Error::Impossible(shape.clone()));
            };
            if step.is_backtrack() {
                backtracks_left -= 1;
            }
            budget.check()?;
            steps_left = steps_left.saturating_sub(1);
        }
        if steps_left == 0 {
            break;
        }
    }
    Err(Error::GaveUp(shape.clone()))
}

/// Two tries in three succeed, which makes starting afresh quicker than backtracking.
fn classic(random: &mut Random) -> Grid {
    loop {
        if let Some(mut digits) = try_classic(random) {
            (0..MIXING_SWAPS).for_each(|_| swap_cycle(&mut digits, random));
            return Grid::classic(digits);
        }
    }
}

fn try_classic(random: &mut Random) -> Option<[u8; 81]> {
    let mut filling = Filling { digits: [0; 81], used: [0; 27] };
    // The three boxes of the diagonal share no row or column, so any digits will do there.
    for corner in [0, 30, 60] {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut digits);
        for (place, digit) in digits.into_iter().enumerate() {
            filling.write(corner + place / 3 * 9 + place % 3, digit);
        }
    }
    let mut blanks = Vec::with_capacity(54);
    blanks.extend((0..81).filter(|&cell| filling.digits[cell] == 0));
    random.shuffle(&mut blanks);
    while !blanks.is_empty() {
        let cell = blanks.swap_remove(filling.tightest(&blanks));
        let candidates = filling.candidates(cell);
        let skipped = match DIGIT_COUNTS[usize::from(candidates)] {
            0 => return None,
            1 => 0,
            count => random.below(count.into()),
        };
        let rest = (0..skipped).fold(candidates, |mask, _| mask & (mask - 1));
        filling.write(cell, rest.trailing_zeros() as u8 + 1);
    }
    Some(filling.digits)
}

/// Makes two rows of a band, or columns of a stack, trade one cycle of their digits.
///
/// A search favours the grids that it reaches by few choices. This move undoes itself and is as
/// likely from either side, so repeating it evens out the odds.
fn swap_cycle(digits: &mut [u8; 81], random: &mut Random) {
    let (along, across) = [(1, 9), (9, 1)][random.below(2)];
    let one = random.below(9);
    let other = one / 3 * 3 + (one + 1 + random.below(2)) % 3;
    let cell = |line: usize, place: usize| line * across + place * along;
    let mut place_in_one = [0; 10];
    for place in 0..9 {
        place_in_one[usize::from(digits[cell(one, place)])] = place;
    }
    let start = random.below(9);
    let mut place = start;
    loop {
        digits.swap(cell(one, place), cell(other, place));
        place = place_in_one[usize::from(digits[cell(one, place)])];
        if place == start {
            return;
        }
    }
}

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
    /// The index of the first blank with no choice left, or else with the fewest candidates.
    fn tightest(&self, blanks: &[usize]) -> usize {
        let mut best = (u8::MAX, 0);
        for (index, &cell) in blanks.iter().enumerate() {
            let count = DIGIT_COUNTS[usize::from(self.candidates(cell))];
            if count <= 1 {
                return index;
            }
            if count < best.0 {
                best = (count, index);
            }
        }
        best.1
    }

    fn candidates(&self, cell: usize) -> u16 {
        UNITS[cell].iter().fold(ALL_DIGITS, |mask, &unit| mask & !self.used[usize::from(unit)])
    }

    fn write(&mut self, cell: usize, digit: u8) {
        self.digits[cell] = digit;
        for unit in UNITS[cell] {
            self.used[usize::from(unit)] |= 1 << (digit - 1);
        }
    }
}
