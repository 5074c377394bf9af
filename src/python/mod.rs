//! `dlxs._native`: the compiled half of the Python package, whose other half is in `python/dlxs`.
//!
//! That half has the public names, checks options and allocates results. This one reads rows, and
//! calls the crate's public API without the GIL.

mod batch;
mod cover;
mod interrupt;
mod rows;
mod shape;
mod single;
mod stream;
mod values;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::batch::{check_rows, count_rows, generate, read_rows, solve_rows, verify_rows};
    #[pymodule_export]
    use super::cover::Problem;
    #[pymodule_export]
    use super::shape::PyShape;
    #[pymodule_export]
    use super::single::{check, count, find_fault, solutions, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const STATUSES: [&str; 5] = super::values::STATUSES;
}
