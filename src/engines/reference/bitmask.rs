//! Backtracking over the cells in order, with a mask of the digits used in each unit.

use crate::engines::enumerator::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// Visits the solutions of a classic 9x9 puzzle, smallest first.
pub(super) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    let mut board = MaskedGrid { digits: [0; 81], rows: [0; 9], columns: [0; 9], boxes: [0; 9] };
    let mut blanks = Vec::new();
    for (cell, &given) in puzzle.digits().iter().enumerate() {
        let allowed = puzzle.candidates(cell);
        if allowed & !board.used(cell) == 0 {
            return Ok(());
        }
        match given {
            0 => blanks.push((cell, allowed)),
            _ => board.toggle(cell, allowed),
        }
    }
    board.fill(&blanks, tally)
}

/// In each mask, bit `d - 1` stands for the digit `d`.
struct MaskedGrid {
    digits: [u8; 81],
    rows: [u32; 9],
    columns: [u32; 9],
    boxes: [u32; 9],
}

impl MaskedGrid {
    /// Fills the blanks, each a cell and the digits that the puzzle allows in it.
    fn fill(&mut self, blanks: &[(usize, u32)], tally: &mut Tally) -> Result<(), Stop> {
        tally.step()?;
        let Some((&(cell, allowed), rest)) = blanks.split_first() else {
            return tally.solution(&self.digits);
        };
        let mut untried = allowed & !self.used(cell);
        while untried != 0 {
            let bit = 1 << untried.trailing_zeros();
            untried ^= bit;
            if untried != 0 {
                tally.guess();
            }
            self.toggle(cell, bit);
            self.fill(rest, tally)?;
            self.toggle(cell, bit);
        }
        Ok(())
    }

    fn used(&self, cell: usize) -> u32 {
        self.rows[cell / 9] | self.columns[cell % 9] | self.boxes[box_of(cell)]
    }

    /// Writes a digit, or rubs it out again.
    fn toggle(&mut self, cell: usize, bit: u32) {
        self.digits[cell] ^= bit.trailing_zeros() as u8 + 1;
        self.rows[cell / 9] ^= bit;
        self.columns[cell % 9] ^= bit;
        self.boxes[box_of(cell)] ^= bit;
    }
}

fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}
