//! A samurai, as a line of 369 cells or a picture of 21 rows.

use crate::sudoku::{Cell, Grid, Shape};

const SIDE: usize = 21;

pub(super) fn is_line(text: &str) -> bool {
    text.len() == Shape::SAMURAI.cells() && text.bytes().all(|b| b == b'.' || b.is_ascii_digit())
}

/// Whether a line may be the first row of a picture: two grids' rows, with or without the gap.
pub(crate) fn is_samurai_row(line: &str) -> bool {
    row(0, line).is_some()
}

/// The samurai that 21 rows show, if they show one. Cells outside the five grids are blanks, or
/// left out.
pub(crate) fn samurai_picture(rows: &[&str]) -> Option<Grid> {
    let cells: Option<Vec<Vec<u8>>> =
        rows.iter().enumerate().map(|(i, line)| row(i, line)).collect();
    let grid = Grid::new(&Shape::SAMURAI, &cells?.concat()).ok()?;
    // A full square of blanks is an empty 21x21 grid.
    let has_gaps = || rows.iter().any(|line| symbols(line).count() < SIDE);
    (rows.len() == SIDE && (grid.clues() > 0 || has_gaps())).then_some(grid)
}

/// The digits that a line gives to the samurai's cells in one row.
fn row(row: usize, line: &str) -> Option<Vec<u8>> {
    let digit = |symbol: char| match symbol {
        '.' | '_' | '*' | 'x' | 'X' | '#' | '-' => Some(0),
        _ => symbol.to_digit(10).map(|digit| digit as u8),
    };
    let digits: Vec<u8> = symbols(line).take(SIDE + 1).map(digit).collect::<Option<_>>()?;
    let is_inside = |column: &usize| Shape::SAMURAI.index(Cell::new(row, *column)).is_some();
    let (inside, outside): (Vec<usize>, Vec<usize>) = (0..SIDE).partition(is_inside);
    if digits.len() == SIDE && outside.iter().all(|&column| digits[column] == 0) {
        return Some(inside.into_iter().map(|column| digits[column]).collect());
    }
    (digits.len() == inside.len()).then_some(digits)
}

fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&symbol| !symbol.is_whitespace() && !matches!(symbol, '|' | ','))
}
