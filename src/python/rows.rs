//! Reading grids from Python's strings and arrays, in place and without the GIL.

use std::fmt::Display;
use std::ops::Range;

use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyFloat, PyList};

use crate::{Grid, GridError, Shape};

/// What a cell reads as if it holds no digit of any grid.
const STRAY: u8 = u8::MAX;

/// How many rows of an array are narrowed to bytes at a time: few enough to stay in the cache.
const STRIP: usize = 32;

/// Each byte's digit, in the alphabet `1-9A-P` of either case.
const DIGITS: [u8; 256] = {
    let (mut digits, mut byte) = ([STRAY; 256], 0);
    while byte < 128 {
        digits[byte] = match (byte as u8 as char, (byte as u8 as char).to_digit(26)) {
            ('.' | '_' | '*' | '-' | 'x' | 'X', _) => 0,
            (_, Some(digit)) => digit as u8,
            (_, None) => STRAY,
        };
        byte += 1;
    }
    digits
};

/// Rows as Python hands them over: a list of strings, or an aligned array in native byte order.
#[derive(FromPyObject)]
pub(super) enum Source<'py> {
    Text(Bound<'py, PyList>),
    U8(PyReadonlyArray3<'py, u8>),
    I8(PyReadonlyArray3<'py, i8>),
    U16(PyReadonlyArray3<'py, u16>),
    I16(PyReadonlyArray3<'py, i16>),
    U32(PyReadonlyArray3<'py, u32>),
    I32(PyReadonlyArray3<'py, i32>),
    U64(PyReadonlyArray3<'py, u64>),
    I64(PyReadonlyArray3<'py, i64>),
}

impl Source<'_> {
    pub(super) fn rows(&self) -> Box<dyn Rows + '_> {
        match self {
            Self::Text(list) => Box::new(list.iter().map(Line::new).collect::<Vec<_>>()),
            Self::U8(array) => Box::new(array.as_array()),
            Self::I8(array) => Box::new(array.as_array()),
            Self::U16(array) => Box::new(array.as_array()),
            Self::I16(array) => Box::new(array.as_array()),
            Self::U32(array) => Box::new(array.as_array()),
            Self::I32(array) => Box::new(array.as_array()),
            Self::U64(array) => Box::new(array.as_array()),
            Self::I64(array) => Box::new(array.as_array()),
        }
    }
}

/// Rows that any thread may read. Errors are causes, in words.
pub(super) trait Rows: Send + Sync {
    /// Appends a row's cells, with 0 for a blank. They may not fit the shape.
    fn append(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<(), String>;

    /// A cell as the caller wrote it.
    fn quote(&self, row: usize, cell: usize) -> Option<String>;

    /// Whether the row is `None`, or the NaN that pandas puts in its place.
    fn is_missing(&self, _row: usize) -> bool {
        false
    }

    /// Appends as many of these rows, from the first, as can be read in bulk. A row that is no
    /// puzzle is left for [`puzzle`](Self::puzzle) to explain.
    fn puzzles_in_bulk(&self, _rows: Range<usize>, _shape: &Shape, _puzzles: &mut Vec<Grid>) {}

    /// A row as a puzzle. `cells` is scratch space.
    fn puzzle(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<Grid, String> {
        cells.clear();
        self.append(row, shape, cells)?;
        Grid::new(shape, cells).map_err(|error| match error {
            GridError::Digit(cell) => {
                let size = shape.size();
                let held = self.quote(row, cell.row() * size + cell.column()).unwrap_or_default();
                format!("{cell} holds {held}, which is not a blank or a digit of a {shape} grid")
            }
            error => error.to_string(),
        })
    }

    /// A row as an answer: its cells, or `None` if it says that there is no solution.
    fn answer<'a>(
        &self,
        row: usize,
        shape: &Shape,
        cells: &'a mut Vec<u8>,
    ) -> Result<Option<&'a [u8]>, String> {
        if self.is_missing(row) {
            return Ok(None);
        }
        cells.clear();
        self.append(row, shape, cells)?;
        let is_blank = cells.len() == shape.cells() && cells.iter().all(|&cell| cell == 0);
        Ok((!is_blank).then_some(cells))
    }
}

impl<T: Copy + Display + Sync + Into<i128>> Rows for ArrayView3<'_, T> {
    fn append(&self, row: usize, _: &Shape, cells: &mut Vec<u8>) -> Result<(), String> {
        let grid = self.index_axis(Axis(0), row);
        match grid.as_slice() {
            Some(values) => narrow_all(values, cells),
            None => grid.iter().for_each(|&value| cells.push(narrow(value))),
        }
        Ok(())
    }

    fn quote(&self, row: usize, cell: usize) -> Option<String> {
        self.index_axis(Axis(0), row).iter().nth(cell).map(T::to_string)
    }

    fn puzzles_in_bulk(&self, rows: Range<usize>, shape: &Shape, puzzles: &mut Vec<Grid>) {
        let (width, mut cells) = (shape.cells(), Vec::new());
        let block = self.slice_axis(Axis(0), rows.clone().into());
        let Some(values) = block.as_slice().filter(|it| it.len() == rows.len() * width) else {
            return;
        };
        for strip in values.chunks(STRIP * width) {
            cells.clear();
            narrow_all(strip, &mut cells);
            for digits in cells.chunks_exact(width) {
                let Ok(puzzle) = Grid::new(shape, digits) else { return };
                puzzles.push(puzzle);
            }
        }
    }
}

fn narrow(value: impl Into<i128>) -> u8 {
    value.into().try_into().unwrap_or(STRAY)
}

fn narrow_all<T: Copy + Into<i128>>(values: &[T], cells: &mut Vec<u8>) {
    // Two loops without a branch, so that the compiler does many cells at a time.
    if values.iter().fold(0, |bits, &value| bits | value.into() as u64) <= u8::MAX.into() {
        cells.extend(values.iter().map(|&value| value.into() as u8));
    } else {
        cells.extend(values.iter().copied().map(narrow));
    }
}

/// An element of a list of strings.
enum Line {
    Text(PyBackedStr),
    Missing,
    /// Anything else, by the name of its type.
    Other(String),
}

impl Line {
    fn new(object: Bound<PyAny>) -> Self {
        if let Ok(text) = object.extract() {
            Self::Text(text)
        } else if object.is_none() || object.cast::<PyFloat>().is_ok_and(|it| it.value().is_nan()) {
            Self::Missing
        } else {
            Self::Other(object.get_type().name().map(|name| name.to_string()).unwrap_or_default())
        }
    }

    fn text(&self) -> Result<&str, String> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Missing => Err("expected a string, found a missing value".into()),
            Self::Other(kind) => Err(format!("expected a string, found {kind}")),
        }
    }
}

impl Rows for Vec<Line> {
    fn append(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<(), String> {
        let text = self[row].text()?;
        if shape.size() > 9 && text.contains('0') {
            return Err("above 9x9, 0 could be a digit or a blank: write 1-9A-P and dots".into());
        }
        let digit = |byte: u8| DIGITS[usize::from(byte)];
        // No early exit, so that the compiler tests many bytes at a time.
        if text.bytes().fold(true, |plain, byte| plain & byte.is_ascii_graphic()) {
            cells.extend(text.bytes().map(digit));
        } else {
            cells.extend(symbols(text).map(|symbol| symbol.try_into().map_or(STRAY, digit)));
        }
        Ok(())
    }

    fn quote(&self, row: usize, cell: usize) -> Option<String> {
        symbols(self[row].text().ok()?).nth(cell).map(|symbol| format!("{symbol:?}"))
    }

    fn is_missing(&self, row: usize) -> bool {
        matches!(self[row], Line::Missing)
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}
