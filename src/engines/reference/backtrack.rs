//! The reference solver: fill the cells in order, and test every rule on the digits themselves.
//!
//! Every other engine is checked against this one, so it shares no table or logic with them.

use crate::engines::enumerator::Tally;
use crate::search::Stop;
use crate::sudoku::{Cell, Constraint, Grid, Shape, Variant};

/// Visits the solutions of a puzzle of any shape, smallest first.
pub(crate) fn search(puzzle: &Grid, tally: &mut Tally) -> Result<(), Stop> {
    let shape = puzzle.shape();
    let rules: Vec<Rules> = (0..shape.cells()).map(|cell| Rules::on(shape, cell)).collect();
    let mut board = vec![0; shape.cells()];
    for (cell, &given) in puzzle.digits().iter().enumerate() {
        board[cell] = given;
        if puzzle.candidates(cell) == 0 || (given != 0 && !rules[cell].allow(shape, &board, given))
        {
            return Ok(());
        }
    }
    fill(puzzle, &rules, &mut board, tally)
}

fn fill(puzzle: &Grid, rules: &[Rules], board: &mut [u8], tally: &mut Tally) -> Result<(), Stop> {
    tally.step()?;
    let Some(cell) = board.iter().position(|&digit| digit == 0) else {
        return tally.solution(board);
    };
    let (shape, candidates, mut tried) = (puzzle.shape(), puzzle.candidates(cell), false);
    for digit in 1..=shape.size() as u8 {
        board[cell] = digit;
        if candidates & (1 << (digit - 1)) != 0 && rules[cell].allow(shape, board, digit) {
            if std::mem::replace(&mut tried, true) {
                tally.guess();
            }
            fill(puzzle, rules, board, tally)?;
        }
    }
    board[cell] = 0;
    Ok(())
}

/// The rules on one cell.
struct Rules<'a> {
    /// The cells whose digits must differ from its own.
    peers: Vec<usize>,
    /// The cells whose digits must not be one more or one less.
    neighbours: Vec<usize>,
    constraints: Vec<&'a Constraint>,
}

impl<'a> Rules<'a> {
    fn on(shape: &'a Shape, index: usize) -> Self {
        let (cell, others) =
            (shape.cell(index), (0..shape.cells()).filter(|&other| other != index));
        let is_neighbour = |&other: &usize| {
            shape.has(Variant::NonConsecutive) && distance(cell, shape.cell(other)) == [0, 1]
        };
        Self {
            peers: others.clone().filter(|&other| are_peers(shape, index, other)).collect(),
            neighbours: others.filter(is_neighbour).collect(),
            constraints: shape.constraints().iter().filter(|c| c.cells().contains(&cell)).collect(),
        }
    }

    /// Whether the cell may keep `digit`, which has just been written in it.
    fn allow(&self, shape: &Shape, board: &[u8], digit: u8) -> bool {
        let digit_in = |cell| shape.index(cell).map_or(0, |index| board[index]);
        self.peers.iter().all(|&peer| board[peer] != digit)
            && self.neighbours.iter().all(|&n| board[n] == 0 || board[n].abs_diff(digit) != 1)
            && self.constraints.iter().all(|rule| !rule.is_broken(shape, digit_in))
    }
}

/// How many rows and how many columns apart two cells are, the smaller number first.
fn distance(a: Cell, b: Cell) -> [usize; 2] {
    let (rows, columns) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    [rows.min(columns), rows.max(columns)]
}

fn are_peers(shape: &Shape, first: usize, second: usize) -> bool {
    let (a, b, size) = (shape.cell(first), shape.cell(second), shape.size());
    let corners: &[_] = match shape.has(Variant::Samurai) {
        true => &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)],
        false => &[(0, 0)],
    };
    let are_peers_in_grid = |&(top, left): &(usize, usize)| {
        let place = |cell: Cell| (cell.row().wrapping_sub(top), cell.column().wrapping_sub(left));
        let (a, b) = (place(a), place(b));
        a.0.max(a.1).max(b.0).max(b.1) < size && share_a_group(shape, a, b)
    };
    corners.iter().any(are_peers_in_grid)
        || shape.has(Variant::AntiKnight) && distance(a, b) == [1, 2]
        || shape.has(Variant::AntiKing) && distance(a, b) == [1, 1]
}

/// Whether two places of one square grid, each a row and a column, share a row, a box or the like.
fn share_a_group(shape: &Shape, a: (usize, usize), b: (usize, usize)) -> bool {
    let size = shape.size();
    let region = |(row, column): (usize, usize)| match shape.boxes() {
        Some((height, width)) => row / height * height + column / width,
        None => shape.region_of(row * size + column),
    };
    let place_in_region = |(row, column): (usize, usize)| {
        let earlier = (0..row * size + column).map(|cell| region((cell / size, cell % size)));
        earlier.filter(|&other| other == region((row, column))).count()
    };
    // Along each axis, a gap of one cell and a window take turns.
    let window = |line: usize| {
        let period = size.isqrt() + 1;
        (!line.is_multiple_of(period)).then_some(line / period)
    };
    let window = |(row, column)| window(row).zip(window(column));
    let share_a_diagonal =
        a.0 == a.1 && b.0 == b.1 || a.0 + a.1 == size - 1 && b.0 + b.1 == size - 1;
    a.0 == b.0
        || a.1 == b.1
        || region(a) == region(b)
        || shape.has(Variant::Diagonal) && share_a_diagonal
        || shape.has(Variant::Windoku) && window(a).is_some() && window(a) == window(b)
        || shape.has(Variant::Disjoint) && place_in_region(a) == place_in_region(b)
}
