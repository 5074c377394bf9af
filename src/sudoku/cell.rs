//! A place in a grid.

use std::fmt;

/// A place in a grid. It displays as a row letter and a column number, `A1` to `I9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in a row and a column, both from 0. Numbers beyond 255 count as 255, which is
    /// outside every grid.
    pub fn new(row: usize, column: usize) -> Self {
        let byte = |number| u8::try_from(number).unwrap_or(u8::MAX);
        Self { row: byte(row), column: byte(column) }
    }

    /// The cell at `index`, in reading order, of a square grid with `size` columns.
    pub(crate) fn at(index: usize, size: usize) -> Self {
        Self { row: (index / size) as u8, column: (index % size) as u8 }
    }

    /// The cell called `B3` or `R2C3`, in either letter case.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let from_one = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let (letter, rest) = name.split_at_checked(1)?;
        let letter = letter.as_bytes()[0].to_ascii_uppercase();
        match (letter, rest.split_once(['C', 'c'])) {
            (b'R', Some((row, column))) => Some(Self::new(from_one(row)?, from_one(column)?)),
            (b'A'..=b'Z', None) => Some(Self::new((letter - b'A').into(), from_one(rest)?)),
            _ => None,
        }
    }

    /// The row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The cell so many rows down and columns to the right, unless that is above or left of `A1`.
    pub(crate) fn moved(self, (down, right): (i8, i8)) -> Option<Self> {
        let (row, column) =
            (self.row.checked_add_signed(down), self.column.checked_add_signed(right));
        Some(Self { row: row?, column: column? })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            ..26 => write!(f, "{}{}", char::from(b'A' + self.row), self.column() + 1),
            _ => write!(f, "R{}C{}", self.row() + 1, self.column() + 1),
        }
    }
}
