//! The cells to be covered.

use std::io::Read;
use std::str::FromStr;

use super::geometry::{self, Cell};
use super::{Error, picture};
use crate::search::sort_by_rank;

/// A box or a picture, which spans at most 100,000 cells.
///
/// A box is `ROWSxCOLUMNS` or `LAYERSxROWSxCOLUMNS`. A picture has `#` for a cell, `.` for none,
/// and an empty line between layers. Either can be parsed from a string.
#[derive(Clone, Debug)]
pub struct Board {
    /// Across the board first and along it last, which keeps the frontier of a search narrow.
    pub(super) cells: Vec<Cell>,
    pub(super) size: [usize; 3],
    /// The number of the cell at each place of the box.
    numbers: Vec<Option<u32>>,
}

impl Board {
    /// Reads a picture.
    pub fn read(mut input: impl Read) -> Result<Self, Error> {
        let (cells, size) = picture::parse(&picture::lines(&picture::read_text(&mut input)?))?;
        Self::new(cells, size)
    }

    /// The box, if the text has the form of one.
    pub(crate) fn named(text: &str) -> Option<Result<Self, Error>> {
        let side = |side: &str| {
            let is_number = !side.is_empty() && side.bytes().all(|it| it.is_ascii_digit());
            is_number.then(|| side.parse().unwrap_or(usize::MAX))
        };
        let sides = text.split(['x', 'X', '×']).map(str::trim).map(side);
        let size = match sides.collect::<Option<Vec<_>>>()?[..] {
            [rows, columns] | [1, rows, columns] | [rows, 1, columns] | [rows, columns, 1] => {
                [1, rows, columns]
            }
            [layers, rows, columns] => [layers, rows, columns],
            _ => return None,
        };
        Some(
            picture::check_size(size)
                .and_then(|()| Self::new(geometry::cells_of(size).collect(), size)),
        )
    }

    fn new(mut cells: Vec<Cell>, size: [usize; 3]) -> Result<Self, Error> {
        if cells.is_empty() {
            return Err(Error::new("the board has no cells"));
        }
        let mut axes = [0, 1, 2];
        sort_by_rank(&mut axes, |&axis| -(size[axis] as i64));
        cells.sort_unstable_by_key(|cell| axes.map(|axis| cell[axis]));
        let mut numbers = vec![None; size.iter().product()];
        for (number, &cell) in (0..).zip(&cells) {
            numbers[geometry::place(cell, size)] = Some(number);
        }
        Ok(Self { cells, size, numbers })
    }

    /// The numbers of some cells, after a shift, if all are on the board.
    pub(super) fn numbers(&self, cells: &[Cell], shift: Cell) -> Option<Vec<u32>> {
        let number = |cell: &Cell| {
            let cell = [0, 1, 2].map(|axis| cell[axis] + shift[axis]);
            let is_inside = (0..3).all(|axis| cell[axis] < self.size[axis]);
            is_inside.then(|| self.numbers[geometry::place(cell, self.size)])?
        };
        cells.iter().map(number).collect()
    }

    pub(super) fn is_flat(&self) -> bool {
        self.cells.iter().all(|cell| cell[0] == self.cells[0][0])
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match Self::named(text) {
            Some(board) => board,
            None if text.contains('#') => Self::read(text.as_bytes()),
            None => {
                Err(Error::new(format!("{text:?} is neither a picture nor a box such as 6x10")))
            }
        }
    }
}
