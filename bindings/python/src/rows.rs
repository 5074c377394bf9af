//! Reading grids from Python's strings and arrays, in place and without the GIL.

use std::fmt::Display;
use std::ops::Range;

use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyList, PyString};

use dlxs::audit::Answer;
use dlxs::formats::{Symbols, Warning};
use dlxs::jobs::{Intake, Plain, Reading};
use dlxs::{Cell, Grid, GridError};
use pyo3::pybacked::PyBackedStr;

use crate::{Cause, invalid};

/// What a cell reads as if it holds no digit of any grid.
const STRAY: u8 = u8::MAX;

/// How many rows of an array are narrowed to bytes at a time: few enough to stay in the cache.
const STRIP: usize = 32;

/// The size and rules of a batch.
#[pyclass(frozen, module = "dlxs._native")]
pub(crate) struct Shape(pub(crate) Intake);

#[derive(FromPyObject)]
enum FirstRow {
    Text(PyBackedStr),
    Length(usize),
}

#[pymethods]
impl Shape {
    #[new]
    fn new(first: FirstRow, reading: &str) -> PyResult<Self> {
        let intake = Reading::from_json(reading).and_then(|reading| match first {
            FirstRow::Text(text) => reading.for_texts(&text),
            FirstRow::Length(cells) => reading.for_cells(cells),
        });
        intake.map(Self).map_err(invalid)
    }

    #[getter]
    fn cells(&self) -> usize {
        self.0.shape().cells()
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.shape().size()
    }
}

/// Rows as Python hands them over: a list of strings with the start and end of a span in it, or an
/// aligned array in native byte order.
#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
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
    pub(crate) fn rows(&self) -> Box<dyn Rows + '_> {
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

/// What a row holds.
pub(crate) enum Given<'a> {
    Cells(Vec<u8>),
    Text(&'a str),
    Missing,
    /// A value of the wrong type, and whether a spreadsheet may have made it of a string of digits.
    Other(&'a str, bool),
}

/// Rows that any thread may read.
pub(crate) trait Rows: Send + Sync {
    fn len(&self) -> usize;

    fn get(&self, row: usize) -> Given<'_>;

    /// A cell of an array as the caller wrote it.
    fn quote(&self, _row: usize, _cell: usize) -> Option<String> {
        None
    }

    /// Appends the cells of as many of these rows, from the first, as are just `width` bytes. The
    /// others are left for [`puzzle`](Self::puzzle) to read or to explain.
    fn cells_in_bulk(&self, rows: Range<usize>, width: usize, cells: &mut Vec<u8>);

    /// A row as a puzzle, with its alphabet and any warning.
    fn puzzle(
        &self,
        row: usize,
        intake: &Intake,
    ) -> Result<(Grid, Symbols, Option<Warning>), Cause> {
        let (shape, size) = (intake.shape(), intake.shape().size());
        let cells = match self.get(row) {
            Given::Cells(cells) => cells,
            Given::Text(text) => {
                let parsed = intake.parse(text)?;
                return Ok((parsed.grid, parsed.symbols, parsed.warnings.into_iter().next()));
            }
            Given::Missing => return Err("expected a string, found a missing value".into()),
            Given::Other(cause, _) => return Err(cause.into()),
        };
        let stray = |cell: Cell| {
            let held = shape.index(cell).and_then(|at| self.quote(row, at));
            format!(
                "{cell} holds {}, which is not a blank or a digit of a {shape} grid",
                held.unwrap_or_default()
            )
        };
        // The Python half makes each mark its digit.
        let mask =
            |marks: &[u8]| marks.iter().rfold(0, |mask, &mark| mask << 1 | u32::from(mark != 0));
        let are_marks = cells.len() == shape.cells() * size
            && cells
                .iter()
                .enumerate()
                .all(|(at, &it)| it == 0 || usize::from(it) == at % size + 1);
        let grid = match are_marks {
            true => Grid::with_candidates(shape, &Vec::from_iter(cells.chunks(size).map(mask))),
            false => Grid::new(shape, &cells),
        };
        match grid {
            Err(GridError::Digit(cell)) => Err(stray(cell).into()),
            grid => Ok((grid?, Symbols::USUAL, None)),
        }
    }

    /// A row as an answer to a puzzle. One of the wrong type is an error.
    fn answer(&self, row: usize, puzzle: &Grid, symbols: &Symbols) -> Result<Answer, Cause> {
        Ok(match self.get(row) {
            Given::Cells(cells) => Answer::of_cells(&cells, puzzle.shape()),
            Given::Text(text) => Answer::of_text(text, puzzle, symbols),
            Given::Missing => Answer::count(0),
            Given::Other(cause, true) => Answer::malformed(cause.into()),
            Given::Other(cause, false) => return Err(cause.into()),
        })
    }
}

impl<T: Copy + Display + Sync + Into<i128>> Rows for ArrayView3<'_, T> {
    fn len(&self) -> usize {
        self.len_of(Axis(0))
    }

    fn get(&self, row: usize) -> Given<'_> {
        let (grid, mut cells) = (self.index_axis(Axis(0), row), Vec::new());
        match grid.as_slice() {
            Some(values) => narrow_all(values, &mut cells),
            None => cells.extend(grid.iter().map(|&value| narrow(value))),
        }
        Given::Cells(cells)
    }

    fn quote(&self, row: usize, cell: usize) -> Option<String> {
        self.index_axis(Axis(0), row).iter().nth(cell).map(T::to_string)
    }

    fn cells_in_bulk(&self, rows: Range<usize>, width: usize, cells: &mut Vec<u8>) {
        let block = self.slice_axis(Axis(0), rows.clone().into());
        let values = block.as_slice().filter(|it| it.len() == rows.len() * width);
        values.unwrap_or_default().chunks(STRIP * width).for_each(|it| narrow_all(it, cells));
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
pub(crate) fn is_missing(value: &Bound<PyAny>) -> bool {
    value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan())
        || value.get_type().name().is_ok_and(|name| name == "NAType" || name == "MaskedConstant")
}

/// Why a value can't stand for a string.
#[pyfunction]
pub(crate) fn not_text(value: &Bound<PyAny>) -> String {
    let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let is_number = kind.contains("int") || kind.contains("float");
    let advice = if is_number { "; read the column as text, such as by dtype=str" } else { "" };
    format!("expected a string, found {kind}{advice}")
}

/// An element of a list of strings. It is a copy, since strings lie all over the memory, and to
/// keep a reference would take two more visits to each.
enum Line {
    /// The digits of [`Plain::digits`].
    Plain([u8; 81]),
    Text(String),
    Missing,
    Other(String, bool),
}

impl Line {
    fn new(object: Bound<PyAny>) -> Self {
        match object.cast::<PyString>().map(|string| string.to_string_lossy()) {
            Ok(text) => Plain::digits(&text).map_or_else(|| Self::Text(text.into()), Self::Plain),
            Err(_) if is_missing(&object) => Self::Missing,
            Err(_) => Self::Other(not_text(&object), object.is_instance_of::<PyFloat>()),
        }
    }
}

impl Rows for Vec<Line> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn get(&self, row: usize) -> Given<'_> {
        match &self[row] {
            Line::Plain(digits) => Given::Cells(digits.to_vec()),
            Line::Text(text) => Given::Text(text),
            Line::Missing => Given::Missing,
            Line::Other(cause, is_float) => Given::Other(cause, *is_float),
        }
    }

    fn cells_in_bulk(&self, rows: Range<usize>, width: usize, cells: &mut Vec<u8>) {
        for line in &self[rows] {
            let (Line::Plain(digits), 81) = (line, width) else { return };
            cells.extend(digits);
        }
    }
}
