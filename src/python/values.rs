//! Small values, as they cross between the languages.

use std::error::Error;
use std::fmt::Display;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::{Count, Estimate, Part, Status, craft};

/// Why a row can't be read, or a job can't take it.
pub(super) type Cause = Box<dyn Error + Send + Sync>;

/// The command line's word. A cancelled search never gets this far: its call raises what the
/// signal handler raised.
pub(super) fn status_word(status: Status) -> &'static str {
    match status {
        Status::None => "none",
        Status::Unique => "unique",
        Status::Multiple => "multiple",
        Status::Solved => "solved",
        Status::Unfinished(_) => "timeout",
    }
}

/// What a job found, or else the status of a puzzle that it could not take. Any other failure is an
/// error of the call.
pub(super) fn finding<T>(result: Result<T, craft::Error>) -> Result<Result<T, Status>, Cause> {
    match result {
        Ok(found) => Ok(Ok(found)),
        Err(error) => Ok(Err(error.status().ok_or(error)?)),
    }
}

/// A number of any size in little-endian bytes, and whether it is exact.
pub(super) type PackedCount = (Vec<u8>, bool);

pub(super) fn pack(count: &Count) -> PackedCount {
    (count.at_least().to_bytes_le(), count.is_exact())
}

/// See `Estimate` in the Python half.
pub(super) type PackedEstimate = (f64, f64, f64, f64, PackedCount, Option<f64>);

pub(super) fn pack_estimate(estimate: &Estimate) -> PackedEstimate {
    let seconds = estimate.time_to_count().map(|time| time.as_secs_f64());
    let (count, [log10, ..]) = (pack(estimate.count()), estimate.log10());
    (estimate.value(), estimate.low(), estimate.high(), log10, count, seconds)
}

pub(super) fn part((index, total): (u32, u32)) -> PyResult<Part> {
    Part::new(index, total).ok_or_else(|| invalid(format!("there is no part {index} of {total}")))
}

/// The choice of that name.
pub(super) fn one_of<T: Copy>(
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> PyResult<T> {
    all.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name_of).collect();
        invalid(format!("expected one of {}, found {name:?}", names.join(", ")))
    })
}

pub(super) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(super) fn timed_out(cause: impl Display) -> PyErr {
    PyTimeoutError::new_err(cause.to_string())
}
