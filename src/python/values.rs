//! Small values, as they cross between the languages.

use std::fmt::Display;
use std::time::Duration;

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;

use crate::{Count, Job, Part, Solver, Status};

/// The command line's words, by [`status_code`].
pub(super) const STATUSES: [&str; 5] = ["none", "unique", "multiple", "solved", "timeout"];

/// A cancelled search never gets this far: its call raises what the signal handler raised.
pub(super) fn status_code(status: Status) -> u8 {
    match status {
        Status::None => 0,
        Status::Unique => 1,
        Status::Multiple => 2,
        Status::Solved => 3,
        Status::Unfinished(_) => 4,
    }
}

/// What a search may spend: a number of threads, 0 for all, and perhaps a number of seconds.
#[derive(Clone, Copy, FromPyObject)]
pub(super) struct Effort(usize, Option<f64>);

impl Effort {
    pub(super) fn threads(self) -> usize {
        self.0
    }

    pub(super) fn timeout(self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.1?).ok()
    }

    pub(super) fn solver(self) -> Solver {
        Solver::new().threads(self.threads()).timeout(self.timeout())
    }
}

/// A number of any size in little-endian bytes, and whether it is exact.
pub(super) type PackedCount = (Vec<u8>, bool);

pub(super) fn pack(count: &Count) -> PackedCount {
    (count.at_least().to_bytes_le(), count.is_exact())
}

pub(super) fn part((index, total): (u32, u32)) -> PyResult<Part> {
    Part::new(index, total).ok_or_else(|| invalid(format!("there is no part {index} of {total}")))
}

pub(super) fn solving(first: bool) -> Job {
    if first { Job::First } else { Job::Solve }
}

pub(super) fn counting(limit: Option<u64>) -> Job {
    limit.map_or(Job::Count, Job::CountUpTo)
}

pub(super) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(super) fn timed_out(cause: impl Display) -> PyErr {
    PyTimeoutError::new_err(cause.to_string())
}
