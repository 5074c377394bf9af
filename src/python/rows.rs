//! Reading grids from Python's strings and arrays, in place and without the GIL.

use std::fmt::Display;
use std::ops::Range;

use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString};

use super::values::Cause;
use crate::formats::{ReadOptions, setters};
use crate::{Cell, Grid, GridError, Shape};

/// What a cell reads as if it holds no digit of any grid.
const STRAY: u8 = u8::MAX;

/// How many rows of an array are narrowed to bytes at a time: few enough to stay in the cache.
const STRIP: usize = 32;

/// Rows as Python hands them over: a list of strings with the start and end of a span in it, or an
/// aligned array in native byte order.
#[derive(FromPyObject)]
pub(super) enum Source<'py> {
    Text(Bound<'py, PyList>, usize, usize),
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
            &Self::Text(ref list, start, end) => Box::new(
                list.iter().skip(start).take(end - start).map(Line::new).collect::<Vec<_>>(),
            ),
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

/// Rows that any thread may read.
pub(super) trait Rows: Send + Sync {
    fn len(&self) -> usize;

    /// Appends a row's cells, with 0 for a blank, and returns any rules that it has of its own.
    /// The cells may not fit the shape.
    fn append(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<&str, Cause>;

    /// The row, if it is a string of more than plain digits.
    fn text(&self, _row: usize) -> Option<&str> {
        None
    }

    /// A cell as the caller wrote it.
    fn quote(&self, row: usize, cell: usize) -> Option<String>;

    /// Appends as many of these rows, from the first, as can be read in bulk. The others are left
    /// for [`puzzle`](Self::puzzle) to read or to explain.
    fn puzzles_in_bulk(&self, rows: Range<usize>, shape: &Shape, puzzles: &mut Vec<Grid>);

    /// A row as a puzzle. `cells` is scratch space.
    fn puzzle(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<Grid, Cause> {
        if let Some(puzzle) = self.text(row).and_then(decode) {
            return Ok(setters::with_rules(&puzzle?, &shape.rules())?);
        }
        cells.clear();
        let shape = &match self.append(row, shape, cells)? {
            "" => shape.clone(),
            rules => shape.clone().with_rules(rules)?,
        };
        let stray = |cell: Cell, place: usize, wanted: String| {
            let held = self.quote(row, place).unwrap_or_default();
            format!("{cell} holds {held}, which is not a blank or {wanted}").into()
        };
        let size = shape.size();
        if cells.len() == shape.cells() * size {
            let mut masks = vec![0; shape.cells()];
            for (place, &mark) in cells.iter().enumerate().filter(|&(_, &mark)| mark != 0) {
                let (index, bit) = (place / size, place % size);
                if usize::from(mark) != bit + 1 {
                    return Err(stray(shape.cell(index), place, format!("candidate {}", bit + 1)));
                }
                masks[index] |= 1 << bit;
            }
            return Ok(Grid::with_candidates(shape, &masks)?);
        }
        Grid::new(shape, cells).map_err(|error| match error {
            GridError::Digit(cell) => {
                let place = shape.index(cell).unwrap_or_default();
                stray(cell, place, format!("a digit of a {shape} grid"))
            }
            error => error.into(),
        })
    }

    /// A row as an answer. One of the wrong type is an error.
    fn answer<'a>(
        &self,
        row: usize,
        shape: &Shape,
        cells: &'a mut Vec<u8>,
    ) -> Result<Claim<'a>, Cause> {
        Ok(Claim::read(self, row, shape, cells))
    }
}

/// What an answer says.
pub(super) enum Claim<'a> {
    /// These cells, which may not fit the shape, are a solution.
    Solution(&'a [u8]),
    /// There is no solution.
    NoSolution,
    /// It can't be read.
    Malformed(Cause),
}

impl<'a> Claim<'a> {
    fn read(
        rows: &(impl Rows + ?Sized),
        row: usize,
        shape: &Shape,
        cells: &'a mut Vec<u8>,
    ) -> Self {
        cells.clear();
        match rows.append(row, shape, cells) {
            Err(cause) => Self::Malformed(cause),
            Ok(_) if cells.len() == shape.cells() && cells.iter().all(|&cell| cell == 0) => {
                Self::NoSolution
            }
            Ok(_) => Self::Solution(cells),
        }
    }
}

impl<T: Copy + Display + Sync + Into<i128>> Rows for ArrayView3<'_, T> {
    fn len(&self) -> usize {
        self.len_of(Axis(0))
    }

    fn append(&self, row: usize, _: &Shape, cells: &mut Vec<u8>) -> Result<&str, Cause> {
        let grid = self.index_axis(Axis(0), row);
        match grid.as_slice() {
            Some(values) => narrow_all(values, cells),
            None => grid.iter().for_each(|&value| cells.push(narrow(value))),
        }
        Ok("")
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

/// Whether a value is `None`, or what pandas or NumPy puts in its place.
#[pyfunction]
pub(super) fn is_missing(value: &Bound<PyAny>) -> bool {
    value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan())
        || value.get_type().name().is_ok_and(|name| name == "NAType" || name == "MaskedConstant")
}

/// Why a value can't stand for a string.
#[pyfunction]
pub(super) fn not_text(value: &Bound<PyAny>) -> String {
    let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let is_number = kind.contains("int") || kind.contains("float");
    let advice = if is_number { "; read the column as text, such as by dtype=str" } else { "" };
    format!("expected a string, found {kind}{advice}")
}

/// An element of a list of strings. It is a copy, since strings lie all over the memory, and to
/// keep a reference would take two more visits to each.
enum Line {
    /// The digits of [`plain_classic`].
    Plain([u8; 81]),
    Text(String),
    Missing,
    /// What a spreadsheet has left of a string of digits.
    Float(String),
    Other(String),
}

impl Line {
    fn new(object: Bound<PyAny>) -> Self {
        match object.cast::<PyString>().map(|string| string.to_string_lossy()) {
            Ok(text) => plain_classic(&text).map_or_else(|| Self::Text(text.into()), Self::Plain),
            Err(_) if is_missing(&object) => Self::Missing,
            Err(_) if object.is_instance_of::<PyFloat>() => Self::Float(not_text(&object)),
            Err(_) => Self::Other(not_text(&object)),
        }
    }
}

impl Rows for Vec<Line> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn append(&self, row: usize, shape: &Shape, cells: &mut Vec<u8>) -> Result<&str, Cause> {
        let text = match &self[row] {
            Line::Plain(digits) => {
                cells.extend_from_slice(digits);
                return Ok("");
            }
            Line::Text(text) => text,
            Line::Missing => return Err("expected a string, found a missing value".into()),
            Line::Float(cause) | Line::Other(cause) => return Err(cause.as_str().into()),
        };
        let (text, rules) = text.split_once(';').unwrap_or((text, ""));
        if shape.size() > 9 && text.contains('0') {
            return Err("above 9x9, 0 could be a digit or a blank: write 1-9A-P and dots".into());
        }
        cells.extend(symbols(text).map(|symbol| match symbol {
            '.' | '_' | '*' | '-' | 'x' | 'X' => 0,
            _ => symbol.to_digit(26).map_or(STRAY, |digit| digit as u8),
        }));
        Ok(rules)
    }

    fn text(&self, row: usize) -> Option<&str> {
        if let Line::Text(text) = &self[row] { Some(text) } else { None }
    }

    fn quote(&self, row: usize, cell: usize) -> Option<String> {
        symbols(self.text(row)?).nth(cell).map(|symbol| format!("{symbol:?}"))
    }

    fn puzzles_in_bulk(&self, rows: Range<usize>, shape: &Shape, puzzles: &mut Vec<Grid>) {
        if *shape == Shape::CLASSIC {
            puzzles.extend(self[rows].iter().map_while(|line| match line {
                Line::Plain(digits) => Some(Grid::classic(*digits)),
                _ => None,
            }));
        }
    }

    fn answer<'a>(
        &self,
        row: usize,
        shape: &Shape,
        cells: &'a mut Vec<u8>,
    ) -> Result<Claim<'a>, Cause> {
        match &self[row] {
            Line::Missing => Ok(Claim::NoSolution),
            Line::Plain(_) | Line::Text(_) | Line::Float(_) => {
                Ok(Claim::read(self, row, shape, cells))
            }
            Line::Other(cause) => Err(cause.as_str().into()),
        }
    }
}

/// The puzzle of a link, or of another string that brings its own rules.
fn decode(text: &str) -> Option<Result<Grid, Cause>> {
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    let parsed = (!is_plain || text.contains("N4I")).then(|| ReadOptions::new().parse(text))?;
    Some(parsed.map(|parsed| parsed.grid).map_err(Cause::from))
}

/// The number of cells or pencilmarks in a string.
pub(super) fn length(text: &str) -> usize {
    match decode(text) {
        Some(Ok(puzzle)) => puzzle.shape().cells(),
        _ => symbols(text).take_while(|&symbol| symbol != ';').count(),
    }
}

/// The digits of a line of 81 decimals and dots, as nearly all are.
#[inline]
pub(super) fn plain_classic(text: &str) -> Option<[u8; 81]> {
    // With a known length and no early exit, the compiler does many cells at a time.
    let mut digits: [u8; 81] = text.as_bytes().try_into().ok()?;
    for byte in &mut digits {
        *byte = if *byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    }
    (digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9).then_some(digits)
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|symbol| !symbol.is_whitespace())
}
