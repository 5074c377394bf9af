//! `dlxs._native`: the compiled half of the Python package, whose other half is in `python/dlxs`.
//!
//! That half has the public names, checks options and gives results their shape. This one calls
//! the crate without the GIL. Every job on puzzles takes one road: [`rows`] reads them in place,
//! [`batch`] deals them to the threads, and the job writes what it found to [`results`].

mod batch;
mod collection;
mod cover;
mod craft;
mod effort;
mod files;
mod rating;
mod results;
mod rows;
mod shape;
mod solving;
mod stream;
mod values;
mod verify;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::collection::{Classes, candidates, canonical, shuffle};
    #[pymodule_export]
    use super::cover::Problem;
    #[pymodule_export]
    use super::craft::{check_minimal, generate, minimize};
    #[pymodule_export]
    use super::files::{command, convert, draw, encode, read};
    #[pymodule_export]
    use super::rating::{explain, explain_se, grade, hint, rate_se};
    #[pymodule_export]
    use super::rows::{is_missing, not_text};
    #[pymodule_export]
    use super::shape::PyShape;
    #[pymodule_export]
    use super::solving::{
        check, count, count_one, estimate, guesses, sample, search_line, solutions, solve,
    };
    #[pymodule_export]
    use super::verify::{find_fault, score, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
