//! Depth-first search on one puzzle's bitboard.

use super::sweep::{Cells, Options, bit_of, splat};
use crate::engines::vector::{Vector, step};
use crate::search::{Stop, Work};

/// Guesses between two polls: nearly every puzzle with one solution needs fewer.
pub(super) const GUESSES_PER_POLL: u64 = 512;

/// The cells that each digit may take at the start.
pub(super) type Start = [Cells; 9];

/// What a search is asked, and what it has found.
pub(super) struct Run<'a> {
    pub(super) start: Start,
    pub(super) limit: u64,
    /// An error ends the search.
    pub(super) poll: &'a mut dyn FnMut() -> Result<(), Stop>,
    pub(super) found: u64,
    pub(super) first_solution: Start,
    pub(super) work: Work,
}

/// By a cell's bit: its peers outside its two triads, in its lines and in its box.
static PEERS: [[Cells; 2]; 96] = {
    let (mut peers, mut pair) = ([[0; 2]; 96], 0);
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        let in_line = a / 9 == b / 9 || a % 9 == b % 9;
        let in_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if in_line != in_box {
            peers[bit_of(a)][in_box as usize] |= 1 << bit_of(b);
        }
        pair += 1;
    }
    peers
};

/// Searches until the tree ends, or says what stopped it. `untried` is the stack of alternatives.
/// Each guess closes a cell, so 81 are enough.
pub(super) fn search<V: Vector>(run: &mut Run, untried: &mut [Options<V>; 81]) -> Result<(), Stop> {
    step!({
        let mut depth = 0;
        let mut options = Options::<V>::from_cells(|digit| run.start[digit]);
        loop {
            run.work.nodes += 1;
            match options.propagate() {
                None => run.work.conflicts += 1,
                Some(0) => {
                    run.found += 1;
                    if run.found == 1 {
                        for digit in 0..9 {
                            run.first_solution[digit] = options.cells(digit);
                        }
                    }
                    if run.found == run.limit {
                        return Err(Stop::Limit);
                    }
                }
                Some(open) => {
                    run.work.guesses += 1;
                    if run.work.guesses.is_multiple_of(GUESSES_PER_POLL) {
                        (run.poll)()?;
                    }
                    guess(&mut options, open, &mut untried[depth]);
                    depth += 1;
                    continue;
                }
            }
            if depth == 0 {
                return Ok(());
            }
            depth -= 1;
            options.copy_from(&untried[depth]);
        }
    })
}

/// Gives the best of the `open` cells its lowest digit, and leaves the `alternative` its others.
#[inline(always)]
fn guess<V: Vector>(options: &mut Options<V>, open: Cells, alternative: &mut Options<V>) {
    let bit = choose(options, open);
    alternative.copy_from(options);
    let mut digits = 0;
    for digit in 0..9 {
        digits |= (*alternative.word(digit, bit) >> (bit % 64) & 1) << digit;
    }
    *alternative.word(digits.trailing_zeros() as usize, bit) ^= 1 << (bit % 64);
    for at in 0..Options::<V>::LEN {
        options.0[at] = options.0[at] & !(alternative.0[at] & splat(1 << bit));
    }
}

/// The bit of the cell to guess in, chosen as in the lanes: by its digits and whether one is lone,
/// then by its open peers outside its triads.
#[inline(always)]
fn choose<V: Vector>(options: &Options<V>, open: Cells) -> usize {
    let [_, _, three, four] = options.at_least();
    let (pairs, few, lone) = (open & !three.piece(0), open & !four.piece(0), options.lone());
    let ranks = [pairs & lone, pairs | (few & lone), few];
    let mut left = ranks.into_iter().find(|&cells| cells != 0).unwrap_or(open);
    let mut best = 0;
    while left != 0 {
        let bit = left.trailing_zeros();
        let [in_lines, in_box] = PEERS[bit as usize % 96];
        let score = (open & in_lines).count_ones() + 2 * (open & in_box).count_ones();
        best = best.max(score << 8 | bit);
        left &= left - 1;
    }
    best as usize % 128
}
