//! `dlxs._native`: the compiled half of the Python package, whose other half is in `../dlxs`.
//!
//! That half has the public names, checks arguments and gives results their shape. This one only
//! converts: `rows` reads puzzles in place, `job` runs one of `dlxs::jobs` on them without the GIL,
//! and `table` turns its rows into arrays.

mod cover;
mod effort;
mod files;
mod job;
mod rows;
mod stream;
mod table;
mod tile;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Why a row can't be read, or a job can't take it.
type Cause = Box<dyn std::error::Error + Send + Sync>;

fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::cover::Problem;
    #[pymodule_export]
    use super::files::{command, draw, encode, read};
    #[pymodule_export]
    use super::job::{Job, search_line};
    #[pymodule_export]
    use super::rows::{Shape, is_missing, not_text};
    #[pymodule_export]
    use super::tile::Puzzle;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
