//! Cross-hatching: place one digit everywhere before starting on the next.
//!
//! Each copy of a digit strikes out its row and column, and a box that lacks the digit tries
//! whichever of its cells are left. The digit with the fewest places left to fill goes first,
//! since its copies strike out the most.

use crate::engines::enumerator::Tally;
use crate::search::{Stop, sort_by_rank};
use crate::sudoku::Grid;

/// A set of cells: bit `n` is the cell `n` in reading order.
type Cells = u128;

const FIRST_ROW: Cells = 0o777;
const FIRST_COLUMN: Cells = 0o001_001_001_001_001_001_001_001_001;
const FIRST_BOX: Cells = 0o007_007_007;
const BOX_CORNERS: [u32; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];

/// What the givens leave to do for one digit.
struct Plan {
    digit: u8,
    /// The cells that allow the digit, and that no given copy of it strikes out.
    places: Cells,
    boxes_to_fill: Vec<Cells>,
}

/// Visits the solutions of a classic 9x9 puzzle.
pub(super) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    let plans: Option<Vec<Plan>> = (1..=9).map(|digit| plan(puzzle, digit)).collect();
    let Some(mut plans) = plans.filter(|_| (0..81).all(|cell| puzzle.candidates(cell) != 0)) else {
        return Ok(());
    };
    sort_by_rank(&mut plans, |plan| plan.boxes_to_fill.len() as i64);
    let mut board = std::array::from_fn(|cell| puzzle.digits()[cell]);
    let blanks = cells_where(|cell| board[cell] == 0);
    fill(&plans, 0, blanks, 0, &mut board, tally)
}

/// `None` if two given copies of the digit clash.
fn plan(puzzle: &Grid, digit: u8) -> Option<Plan> {
    let givens = cells_where(|cell| puzzle.digits()[cell] == digit);
    let mut places = cells_where(|cell| puzzle.candidates(cell) & (1 << (digit - 1)) != 0);
    let mut boxes_to_fill = Vec::new();
    for cells in BOX_CORNERS.map(|corner| FIRST_BOX << corner) {
        match givens & cells {
            0 => boxes_to_fill.push(cells),
            given if given.is_power_of_two() && given & places != 0 => {
                places &= !lines_through(given.trailing_zeros());
            }
            _ => return None,
        }
    }
    Some(Plan { digit, places, boxes_to_fill })
}

/// Goes on with the first plan, of which `filled` boxes are done and have struck out `struck`.
fn fill(
    plans: &[Plan],
    filled: usize,
    blanks: Cells,
    struck: Cells,
    board: &mut [u8; 81],
    tally: &mut Tally,
) -> Result<(), Stop> {
    tally.step()?;
    let Some((plan, later)) = plans.split_first() else {
        return tally.solution(board);
    };
    let Some(&cells) = plan.boxes_to_fill.get(filled) else {
        return fill(later, 0, blanks, 0, board, tally);
    };
    let mut untried = cells & plan.places & blanks & !struck;
    while untried != 0 {
        let cell = untried.trailing_zeros();
        untried &= untried - 1;
        if untried != 0 {
            tally.guess();
        }
        board[cell as usize] = plan.digit;
        fill(plans, filled + 1, blanks ^ (1 << cell), struck | lines_through(cell), board, tally)?;
    }
    Ok(())
}

fn lines_through(cell: u32) -> Cells {
    (FIRST_ROW << (cell - cell % 9)) | (FIRST_COLUMN << (cell % 9))
}

fn cells_where(test: impl Fn(usize) -> bool) -> Cells {
    (0..81).rev().fold(0, |cells, cell| cells << 1 | Cells::from(test(cell)))
}
