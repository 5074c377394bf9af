//! The reference solver: fill the cells in order, scanning row, column and box.
//!
//! Every other engine is checked against this one, so it shares no table or logic with them.

use crate::engines::tally::Tally;
use crate::search::Stop;
use crate::sudoku::Grid;

/// Visits the solutions of a classic 9x9 puzzle, smallest first.
pub(crate) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    let mut board = [0; 81];
    for (cell, &given) in puzzle.digits().iter().enumerate() {
        if puzzle.candidates(cell) == 0 || (given != 0 && !fits(&board, cell, given)) {
            return Ok(());
        }
        board[cell] = given;
    }
    fill(puzzle, &mut board, tally)
}

fn fill(puzzle: &Grid, board: &mut [u8; 81], tally: &mut Tally) -> Result<(), Stop> {
    tally.step()?;
    let Some(cell) = board.iter().position(|&digit| digit == 0) else {
        return tally.solution(board);
    };
    let mut tried = false;
    for digit in 1..=9 {
        if puzzle.candidates(cell) & (1 << (digit - 1)) != 0 && fits(board, cell, digit) {
            if std::mem::replace(&mut tried, true) {
                tally.guess();
            }
            board[cell] = digit;
            fill(puzzle, board, tally)?;
            board[cell] = 0;
        }
    }
    Ok(())
}

fn fits(board: &[u8; 81], cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    let (top, left) = (row - row % 3, column - column % 3);
    (0..9).all(|i| {
        board[row * 9 + i] != digit
            && board[i * 9 + column] != digit
            && board[(top + i / 3) * 9 + left + i % 3] != digit
    })
}
