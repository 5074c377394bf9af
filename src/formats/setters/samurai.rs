//! A samurai, as a line of 369 cells, a picture of 21 rows, or five grids.

use super::Error;
use crate::sudoku::{Cell, Grid, GridError, Shape};

const SIDE: usize = 21;
const CELLS: usize = 369;

/// Nearly empty grids agree by chance, unless they share a given.
const LEAST_CLUES: usize = 40;

/// Whether a text is a samurai's cells, or each cell's nine candidates.
pub(super) fn is_line(text: &str) -> bool {
    [CELLS, 9 * CELLS].contains(&text.len()) && text.chars().all(|symbol| digit(symbol).is_some())
}

pub(super) fn decode(line: &str) -> Result<Grid, Error> {
    let digits = Vec::from_iter(line.chars().filter_map(digit));
    if digits.len() == CELLS {
        return Ok(Grid::new(&Shape::SAMURAI, &digits)?);
    }
    let mask = |(cell, marks): (usize, &[u8])| {
        let mut marks = marks.iter().zip(1..).filter(|&(&mark, _)| mark != 0);
        let mask =
            marks.try_fold(0, |mask, (&mark, own)| (mark == own).then(|| mask | 1 << (own - 1)));
        mask.ok_or(GridError::Digit(Shape::SAMURAI.cell(cell)))
    };
    let masks = digits.chunks(9).enumerate().map(mask).collect::<Result<Vec<u32>, _>>()?;
    Ok(Grid::with_candidates(&Shape::SAMURAI, &masks)?)
}

/// The samurai that five 9x9 grids make, if one has the same corner boxes as the other four.
pub(crate) fn samurai_of_five(grids: &[[u8; 81]]) -> Option<Grid> {
    let corner = |grid: usize, (top, left): (usize, usize)| -> [u8; 9] {
        std::array::from_fn(|i| grids[grid][9 * (top + i / 3) + left + i % 3])
    };
    [2, 0, 4, 1, 3].into_iter().find_map(|middle| {
        let (mut places, mut shared) = (vec![(middle, 6, 6)], 0);
        for (top, left) in [(0, 0), (0, 6), (6, 0), (6, 6)] {
            let own = corner(middle, (top, left));
            let is_free = |grid: &usize| places.iter().all(|place| place.0 != *grid);
            let grid = (0..5).filter(is_free).find(|&it| corner(it, (6 - top, 6 - left)) == own)?;
            places.push((grid, 2 * top, 2 * left));
            shared += own.iter().filter(|&&digit| digit != 0).count();
        }
        let mut digits = [0; CELLS];
        for (grid, top, left) in places {
            for (i, &digit) in grids[grid].iter().enumerate() {
                digits[Shape::SAMURAI.index(Cell::new(top + i / 9, left + i % 9))?] = digit;
            }
        }
        Grid::new(&Shape::SAMURAI, &digits)
            .ok()
            .filter(|it| shared > 0 || it.clues() >= LEAST_CLUES)
    })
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
    let digits: Vec<u8> = symbols(line).take(SIDE + 1).map(digit).collect::<Option<_>>()?;
    let is_inside = |column: &usize| Shape::SAMURAI.index(Cell::new(row, *column)).is_some();
    let (inside, outside): (Vec<usize>, Vec<usize>) = (0..SIDE).partition(is_inside);
    if digits.len() == SIDE && outside.iter().all(|&column| digits[column] == 0) {
        return Some(inside.into_iter().map(|column| digits[column]).collect());
    }
    (digits.len() == inside.len()).then_some(digits)
}

fn digit(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '*' | 'x' | 'X' | '#' | '-' | '?' => Some(0),
        _ => symbol.to_digit(10).map(|digit| digit as u8),
    }
}

fn symbols(line: &str) -> impl Iterator<Item = char> {
    line.chars().filter(|&symbol| !symbol.is_whitespace() && !matches!(symbol, '|' | ','))
}
