//! A job's rows, kept by column where any thread may write them, and then handed over as arrays.

use std::iter::repeat_n;
use std::ops::{ControlFlow, Range};
use std::ptr;

use dlxs::formats::Symbols;
use dlxs::formats::write::Value;
use dlxs::jobs::{Row, Sink};
use dlxs::{Cell, Count, Shape, cover};
use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::effort::Effort;
use crate::{Cause, invalid};

type Placement = (usize, usize, u8);

/// A number of solutions in little-endian bytes, and whether it is exact.
type Counted = (Vec<u8>, bool);

/// A value that has no array type of its own.
#[derive(IntoPyObject)]
pub(crate) enum Object {
    None(Option<bool>),
    Text(String),
    Digits(Vec<u8>),
    Count(Counted),
    /// See `Estimate` in the Python half.
    Estimate((f64, f64, f64, f64, Counted, Option<f64>)),
    Placement(Placement),
    Placements(Vec<Placement>),
    Cells(Vec<(usize, usize)>),
    Options(Vec<usize>),
}

impl Object {
    pub(crate) fn of(value: Value, symbols: &Symbols) -> Self {
        let placement = |&(cell, digit): &(Cell, u8)| (cell.row(), cell.column(), digit);
        let counted = |count: &Count| (count.at_least().to_bytes_le(), count.is_exact());
        match value {
            Value::Absent | Value::Null => Self::None(None),
            Value::Count(count) => Self::Count(counted(count)),
            Value::Estimate(it) => {
                let (seconds, log10) =
                    (it.time_to_count().map(|it| it.as_secs_f64()), it.log10()[0]);
                Self::Estimate((
                    it.value(),
                    it.low(),
                    it.high(),
                    log10,
                    counted(it.count()),
                    seconds,
                ))
            }
            Value::Placement(cell, digit) => Self::Placement(placement(&(cell, digit))),
            Value::Placements(all) | Value::Clues(all) => {
                Self::Placements(all.iter().map(placement).collect())
            }
            Value::Cells(all) => {
                Self::Cells(all.iter().map(|it| (it.row(), it.column())).collect())
            }
            Value::Options(all) => Self::Options(all.to_vec()),
            _ => {
                let mut text = Vec::new();
                value.append(symbols, &mut text);
                Self::Text(String::from_utf8_lossy(&text).into_owned())
            }
        }
    }
}

/// Which part of a row a column holds.
#[derive(Clone, Copy)]
enum Origin {
    /// The number of its puzzle in the batch.
    Index,
    Status,
    Answer,
    Reason,
    IsHopedFor,
    Guesses,
    Value(usize),
}

/// A column's values. One that is absent is `None`, or 0 in an array of numbers.
enum Values {
    /// There are few different ones, so each is made once.
    Words(Vec<&'static str>),
    Numbers(Vec<i64>),
    Flags(Vec<bool>),
    /// Grids as lines of text.
    Lines(Vec<u8>),
    Digits(Vec<u8>),
    /// A flag for each digit of each cell.
    Marks(Vec<bool>),
    Objects(Vec<Object>),
}

pub(crate) struct Table {
    columns: Vec<(Origin, Values)>,
    /// The batch's shape.
    shape: Shape,
}

impl Table {
    /// A table of the `wanted` columns among a job's own and those of every row. Each is written as
    /// its name, a colon and its type, with spaces between them.
    pub(crate) fn new(wanted: &str, own: &[&str], shape: &Shape, is_text: bool) -> PyResult<Self> {
        let column = |column: &str| {
            let (name, kind) = column.split_once(':').unwrap_or((column, ""));
            let origin = match name {
                "index" => Origin::Index,
                "status" => return Ok((Origin::Status, Values::Words(Vec::new()))),
                "answer" => Origin::Answer,
                "reason" => Origin::Reason,
                "hoped" => Origin::IsHopedFor,
                "guesses" => Origin::Guesses,
                _ => Origin::Value(
                    own.iter().position(|&it| it == name).ok_or_else(|| invalid(name))?,
                ),
            };
            Ok((
                origin,
                match kind {
                    "int" => Values::Numbers(Vec::new()),
                    "bool" => Values::Flags(Vec::new()),
                    "grid" if is_text => Values::Lines(Vec::new()),
                    "grid" => Values::Digits(Vec::new()),
                    "marks" => Values::Marks(Vec::new()),
                    _ => Values::Objects(Vec::new()),
                },
            ))
        };
        let columns = wanted.split(' ').map(column).collect::<PyResult<_>>()?;
        Ok(Self { columns, shape: shape.clone() })
    }

    /// The `wanted` columns of the rows that `ask` gives about one exact cover or tiling.
    pub(crate) fn of_answer(
        py: Python,
        wanted: &str,
        own: &[&str],
        effort: &Effort,
        ask: impl FnOnce(cover::Solver, Sink) + Send,
    ) -> PyResult<Self> {
        let solver = effort.cover_solver()?;
        let (mut table, mut added) = (Self::new(wanted, own, &Shape::CLASSIC, true)?, Ok(()));
        effort.interruptible(py, |monitor| {
            ask(solver.monitor(monitor), &mut |_, row| {
                added = table.add(0..1, row, &[], &Symbols::USUAL);
                if added.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        })?;
        added.map(|()| table).map_err(invalid)
    }

    /// Adds a row for each of the puzzles at some indices, with their own `solutions` if any are
    /// given. One that is invalid is an error.
    #[inline]
    pub(crate) fn add(
        &mut self,
        indices: Range<usize>,
        row: &Row,
        solutions: &[[u8; 81]],
        symbols: &Symbols,
    ) -> Result<(), Cause> {
        if row.is_invalid() {
            return Err(row.reason.unwrap_or(row.word).into());
        }
        for (origin, values) in &mut self.columns {
            let value = match *origin {
                Origin::Index | Origin::Status => Value::Absent,
                Origin::Answer => row.answer,
                Origin::Reason => row.reason.map_or(Value::Absent, Value::Text),
                Origin::IsHopedFor => Value::Bool(row.is_hoped_for),
                Origin::Guesses => row.guesses.map_or(Value::Absent, Value::Number),
                Origin::Value(at) => row.values.get(at).copied().unwrap_or(Value::Absent),
            };
            match values {
                Values::Numbers(all) if matches!(origin, Origin::Index) => {
                    all.extend(indices.start as i64..indices.end as i64);
                }
                Values::Digits(all) if !solutions.is_empty() => {
                    all.extend(solutions.as_flattened())
                }
                Values::Lines(all) if !solutions.is_empty() => {
                    for digits in solutions {
                        all.extend(digits.map(|digit| b'0' + digit));
                        all.push(b'\n');
                    }
                }
                Values::Words(all) => all.extend(repeat_n(row.word, indices.len())),
                Values::Numbers(all) => all.extend(repeat_n(number(value), indices.len())),
                Values::Flags(all) => {
                    all.extend(repeat_n(matches!(value, Value::Bool(true)), indices.len()));
                }
                values => {
                    (indices.clone()).try_for_each(|_| values.push(value, &self.shape, symbols))?
                }
            }
        }
        Ok(())
    }

    /// Moves all of `more` to the end.
    pub(crate) fn append(&mut self, more: &mut Self) -> PyResult<()> {
        fn append<T>(all: &mut Vec<T>, more: &mut Vec<T>) -> PyResult<()> {
            all.try_reserve(more.len()).map_err(|_| PyMemoryError::new_err(()))?;
            all.append(more);
            Ok(())
        }
        use Values::*;
        self.columns.iter_mut().zip(&mut more.columns).try_for_each(|((_, all), (_, more))| match (
            all, more,
        ) {
            (Words(all), Words(more)) => append(all, more),
            (Numbers(all), Numbers(more)) => append(all, more),
            (Flags(all), Flags(more)) | (Marks(all), Marks(more)) => append(all, more),
            (Lines(all), Lines(more)) | (Digits(all), Digits(more)) => append(all, more),
            (Objects(all), Objects(more)) => append(all, more),
            _ => unreachable!("a run's tables have the same columns"),
        })
    }
}

/// A count that outgrows the type is its greatest value.
#[inline]
fn number(value: Value) -> i64 {
    let number = match value {
        Value::Number(number) => Some(number),
        Value::Count(count) => count.at_least_u64(),
        _ => Some(0),
    };
    number.and_then(|number| number.try_into().ok()).unwrap_or(i64::MAX)
}

#[inline]
fn append_digits(value: Value, shape: &Shape, all: &mut Vec<u8>) -> Result<(), Cause> {
    let lost = |what| Err(format!("the puzzle has {what}, which only a string can hold").into());
    match value {
        Value::Puzzle(grid) if grid.shape() != shape => return lost("rules of its own"),
        Value::Puzzle(grid) | Value::Grid(grid) if grid.pencilmarks().is_some() => {
            return lost("pencilmarks");
        }
        Value::Puzzle(grid) | Value::Grid(grid) => all.extend_from_slice(grid.digits()),
        _ => all.resize(all.len() + shape.cells(), 0),
    }
    Ok(())
}

fn append_marks(value: Value, shape: &Shape, all: &mut Vec<bool>) -> Result<(), Cause> {
    let (start, size) = (all.len(), shape.size());
    all.resize(start + shape.cells() * size, false);
    match value {
        Value::Candidates(grid) if grid.shape().cells() != shape.cells() => {
            return Err(format!("expected a {shape} grid, found a {} one", grid.shape()).into());
        }
        Value::Candidates(grid) => {
            for (cell, marks) in all[start..].chunks_mut(size).enumerate() {
                let mask = grid.candidates(cell);
                marks.iter_mut().zip(0..).for_each(|(mark, bit)| *mark = mask >> bit & 1 == 1);
            }
        }
        Value::Clues(clues) => {
            for &(cell, digit) in clues.iter().filter(|&&(_, digit)| usize::from(digit) <= size) {
                all[start + shape.index(cell).ok_or("no such cell")? * size + usize::from(digit)
                    - 1] = true;
            }
        }
        _ => {}
    }
    Ok(())
}

impl Values {
    /// Adds a value that is no word, number or flag.
    #[inline]
    fn push(&mut self, value: Value, shape: &Shape, symbols: &Symbols) -> Result<(), Cause> {
        match self {
            Self::Lines(all) => {
                let has_rules = matches!(value, Value::Puzzle(it) if it.shape() != shape);
                value.with_rules(has_rules).append(symbols, all);
                all.push(b'\n');
            }
            Self::Digits(all) => append_digits(value, shape, all)?,
            Self::Marks(all) => append_marks(value, shape, all)?,
            Self::Objects(all) => all.push(Object::of(value, symbols)),
            Self::Words(_) | Self::Numbers(_) | Self::Flags(_) => unreachable!("added in bulk"),
        }
        Ok(())
    }

    fn into_array(self, py: Python) -> PyResult<Bound<PyAny>> {
        let objects: PyResult<Vec<Py<PyAny>>> = match self {
            Self::Numbers(all) => return Ok(all.into_pyarray(py).into_any()),
            Self::Flags(all) | Self::Marks(all) => return Ok(all.into_pyarray(py).into_any()),
            Self::Digits(all) => return Ok(all.into_pyarray(py).into_any()),
            Self::Words(all) => {
                let mut made: Vec<(&str, Py<PyAny>)> = Vec::new();
                let object = |word: &'static str| {
                    let known = made.iter().position(|&(known, _)| ptr::eq(known, word));
                    made.extend(
                        known
                            .is_none()
                            .then(|| (word, PyString::new(py, word).into_any().unbind())),
                    );
                    Ok(made[known.unwrap_or(made.len() - 1)].1.clone_ref(py))
                };
                all.into_iter().map(object).collect()
            }
            Self::Lines(all) => {
                let lines = str::from_utf8(&all).map_err(invalid)?.split_terminator('\n');
                lines.map(|line| Some(line).filter(|it| !it.is_empty()).into_py_any(py)).collect()
            }
            // Millions of them take seconds.
            Self::Objects(all) => all
                .into_iter()
                .map(|it| py.check_signals().and_then(|()| it.into_py_any(py)))
                .collect(),
        };
        Ok(objects?.into_pyarray(py).into_any())
    }
}

impl<'py> IntoPyObject<'py> for Table {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let arrays = self.columns.into_iter().map(|(_, values)| values.into_array(py));
        PyTuple::new(py, arrays.collect::<PyResult<Vec<_>>>()?)
    }
}
