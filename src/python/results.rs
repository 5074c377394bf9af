//! What a job found, kept where any thread may write it, and then handed over as arrays.

use std::io::Write;
use std::{mem, ptr};

use numpy::IntoPyArray;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::values::{Cause, status_word};
use crate::collection::Canonical;
use crate::formats::Symbols;
use crate::{Grid, Shape, Status};

/// A step of an explanation. See `Step` in the Python half.
#[derive(Default, IntoPyObject)]
pub(super) struct Step {
    pub(super) technique: String,
    pub(super) text: String,
    pub(super) placed: Option<(usize, usize, u8)>,
    pub(super) eliminated: Vec<(usize, usize, u8)>,
    pub(super) rating: Option<f64>,
    pub(super) cells: Vec<(usize, usize)>,
}

/// The values of all rows, by type and in the order of writing. A job writes as many of each type
/// for every row, so that the Python half can cut them into columns.
#[derive(Default)]
pub(super) struct Results {
    /// The batch's shape.
    shape: Option<Shape>,
    /// Whether grids are lines of text, and not digits.
    is_text: bool,
    grids: Vec<u8>,
    words: Vec<&'static str>,
    numbers: Vec<i64>,
    flags: Vec<bool>,
    steps: Vec<Step>,
    /// What is yet to be compared with earlier rows. It is not handed over.
    pub(super) classes: Vec<Canonical>,
}

impl Results {
    pub(super) fn prepare(&mut self, shape: &Shape, is_text: bool) {
        (self.shape, self.is_text) = (Some(shape.clone()), is_text);
    }

    fn cells(&self) -> usize {
        self.shape.as_ref().map_or(0, Shape::cells)
    }

    /// Writes a word. An empty one becomes `None`.
    pub(super) fn word(&mut self, word: &'static str) -> &mut Self {
        self.words.push(word);
        self
    }

    pub(super) fn status(&mut self, status: Status) -> &mut Self {
        self.word(status_word(status))
    }

    pub(super) fn number(&mut self, number: i64) -> &mut Self {
        self.numbers.push(number);
        self
    }

    pub(super) fn flag(&mut self, flag: bool) -> &mut Self {
        self.flags.push(flag);
        self
    }

    /// Writes a flag for each digit of each cell.
    pub(super) fn marks(&mut self, masks: &[u32], size: usize) -> &mut Self {
        for mask in masks {
            self.flags.extend((0..size).map(|bit| mask >> bit & 1 == 1));
        }
        self
    }

    /// Writes some steps, and how many they are as a number.
    pub(super) fn steps(&mut self, steps: Vec<Step>) -> &mut Self {
        self.number(steps.len() as i64).steps.extend(steps);
        self
    }

    /// Writes a grid's digits. No grid becomes `None` among strings, and zeros among digits.
    pub(super) fn digits(&mut self, grid: Option<&Grid>) -> &mut Self {
        match (grid, self.is_text) {
            (Some(grid), true) => Symbols::default().append(grid, &mut self.grids),
            (Some(grid), false) => self.grids.extend_from_slice(grid.digits()),
            (None, true) => {}
            (None, false) => self.grids.resize(self.grids.len() + self.cells(), 0),
        }
        self.grids.extend(self.is_text.then_some(b'\n'));
        self
    }

    /// Writes a whole puzzle: with its pencilmarks, and its rules if they are not the batch's.
    pub(super) fn puzzle(&mut self, puzzle: &Grid) -> Result<&mut Self, Cause> {
        let has_own_rules = Some(puzzle.shape()) != self.shape.as_ref();
        if !has_own_rules && puzzle.pencilmarks().is_none() {
            return Ok(self.digits(Some(puzzle)));
        }
        if !self.is_text {
            let lost = if has_own_rules { "rules of its own" } else { "pencilmarks" };
            return Err(format!("the puzzle has {lost}, which only a string can hold").into());
        }
        let mut rules = if has_own_rules { puzzle.shape().rules() } else { String::new() };
        if puzzle.pencilmarks().is_none() {
            Symbols::default().append(puzzle, &mut self.grids);
        } else {
            Symbols::default().append_pencilmarks(puzzle, &mut self.grids);
            if rules.is_empty() && puzzle.shape().size() == 4 {
                // Alone, these 64 marks would read as an 8x8 grid.
                rules = "box 2 2".into();
            }
        }
        writeln!(self.grids, "{}{rules}", if rules.is_empty() { "" } else { "; " })?;
        Ok(self)
    }

    /// Moves all of `more` to the end.
    pub(super) fn append(&mut self, more: &mut Self) -> PyResult<()> {
        fn append<T>(all: &mut Vec<T>, more: &mut Vec<T>) -> PyResult<()> {
            all.try_reserve(more.len()).map_err(|_| PyMemoryError::new_err(()))?;
            all.append(more);
            Ok(())
        }
        append(&mut self.grids, &mut more.grids)?;
        append(&mut self.words, &mut more.words)?;
        append(&mut self.numbers, &mut more.numbers)?;
        append(&mut self.flags, &mut more.flags)?;
        append(&mut self.steps, &mut more.steps)
    }
}

/// See `Results` in the Python half.
impl<'py> IntoPyObject<'py> for Results {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let object = |text: &[u8]| match text {
            [] => Ok(py.None()),
            _ => PyString::from_bytes(py, text).map(|string| string.into_any().unbind()),
        };
        let grids = if self.is_text {
            let mut start = 0;
            let line = |end| object(&self.grids[mem::replace(&mut start, end + 1)..end]);
            let lines = memchr::memchr_iter(b'\n', &self.grids).map(line);
            lines.collect::<PyResult<Vec<_>>>()?.into_pyarray(py).into_any()
        } else {
            self.grids.into_pyarray(py).into_any()
        };
        // There are few different words, so each is made once.
        let mut made: Vec<(&str, Py<PyAny>)> = Vec::new();
        let mut words = Vec::with_capacity(self.words.len());
        for word in self.words {
            let place = made.iter().position(|&(known, _)| ptr::eq(known, word));
            if place.is_none() {
                made.push((word, object(word.as_bytes())?));
            }
            words.push(made[place.unwrap_or(made.len() - 1)].1.clone_ref(py));
        }
        let (numbers, flags) = (self.numbers.into_pyarray(py), self.flags.into_pyarray(py));
        // Millions of steps take seconds.
        let step = |step: Step| py.check_signals().and_then(|()| step.into_pyobject(py));
        let steps = self.steps.into_iter().map(step).collect::<PyResult<Vec<_>>>()?;
        (grids, words.into_pyarray(py), numbers, flags, steps).into_pyobject(py)
    }
}
