//! Peter Norvig's method: propagate constraints until stuck, then search.
//!
//! There are two rules. *Elimination*: a cell with one candidate takes it from its peers. *Only
//! choice*: a unit with one place for a digit puts it there. The search branches on the cell with
//! the fewest candidates, and works on a copy of the board so that there is nothing to undo.

use std::sync::LazyLock;

use crate::engines::enumerator::Tally;
use crate::search::{Stop, ones};
use crate::sudoku::Grid;

/// Each cell's row, column and box, less the cell itself.
static UNITS: LazyLock<[[[u8; 8]; 3]; 81]> = LazyLock::new(|| {
    let units: [fn(u8) -> u8; 3] = [|c| c / 9, |c| c % 9, |c| c / 27 * 3 + c % 9 / 3];
    std::array::from_fn(|cell| {
        let cell = cell as u8;
        units.map(|unit| {
            let mut peers = (0..81).filter(|&other| other != cell && unit(other) == unit(cell));
            std::array::from_fn(|_| peers.next().expect("a unit has nine cells"))
        })
    })
});

const ANY_DIGIT: u16 = 0o777;

/// Each cell's candidates: bit `d - 1` stands for the digit `d`.
#[derive(Clone, Copy)]
struct CandidateGrid([u16; 81]);

/// A cell has run out of candidates, or a unit out of places for a digit.
struct Contradiction;

/// Visits the solutions of a classic 9x9 puzzle.
pub(super) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    let mut board = CandidateGrid([ANY_DIGIT; 81]);
    match (0..81).try_for_each(|cell| board.keep_only(cell, puzzle.candidates(cell) as u16)) {
        Ok(()) => board.branch(tally),
        Err(Contradiction) => Ok(()),
    }
}

impl CandidateGrid {
    fn branch(&self, tally: &mut Tally) -> Result<(), Stop> {
        tally.step()?;
        let open = (0..81).filter(|&cell| !self.0[cell].is_power_of_two());
        let Some(cell) = open.min_by_key(|&cell| self.0[cell].count_ones()) else {
            return tally.solution(&self.0.map(|bit| bit.trailing_zeros() as u8 + 1));
        };
        for bit in ones(self.0[cell]).map(|digit| 1 << digit) {
            if self.0[cell] >= bit << 1 {
                tally.guess();
            }
            let mut copy = *self;
            if copy.keep_only(cell, bit).is_ok() {
                copy.branch(tally)?;
            }
        }
        Ok(())
    }

    fn keep_only(&mut self, cell: usize, kept: u16) -> Result<(), Contradiction> {
        ones(self.0[cell] & !kept).try_for_each(|digit| self.eliminate(cell, 1 << digit))
    }

    /// Takes a candidate from a cell, and follows both rules from there.
    fn eliminate(&mut self, cell: usize, bit: u16) -> Result<(), Contradiction> {
        if self.0[cell] & bit == 0 {
            return Ok(());
        }
        self.0[cell] ^= bit;
        let (left, units) = (self.0[cell], &UNITS[cell]);
        if left == 0 {
            return Err(Contradiction);
        }
        if left.is_power_of_two() {
            for &peer in units.as_flattened() {
                self.eliminate(peer.into(), left)?;
            }
        }
        for unit in units {
            let mut places = unit.iter().filter(|&&peer| self.0[usize::from(peer)] & bit != 0);
            match (places.next(), places.next()) {
                (None, _) => return Err(Contradiction),
                (Some(&only), None) => self.keep_only(only.into(), bit)?,
                _ => {}
            }
        }
        Ok(())
    }
}
