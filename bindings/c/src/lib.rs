//! The C library. It only converts. cbindgen copies the comments on public items into `dlxs.h`.

#![allow(unsafe_code, reason = "C passes pointers")]
#![allow(clippy::missing_safety_doc, reason = "the top of the header has the contract")]

mod boundary;
mod results;
mod sudoku;

// The header follows this order.
mod cover;

use std::ffi::c_char;
use std::time::Duration;

pub use boundary::{Error, dlxs_message};
use boundary::{bad, guard, needed, string};
pub use cover::*;
use dlxs::jobs::Reading;
use results::Sheet;
pub use results::{Outcome, Status};
pub use sudoku::*;

/// Settings, the engines' memory, and the strings of the latest results. Reuse it.
#[derive(Default)]
pub struct Solver {
    threads: usize,
    timeout: Option<Duration>,
    reading: Reading,
    /// A search takes it out, so that a panic can't leave a broken one behind.
    warm: Option<dlxs::Solver>,
    sheets: Vec<Sheet>,
}

// The header promises that a solver may move between threads, and that they may share a problem.
const _: fn(Solver, &'static Problem) -> Box<dyn Send> =
    |solver, problem| Box::new((solver, problem));

/// The library's version, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A solver with all cores and no timeout. It is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_solver_new() -> Box<Solver> {
    Box::default()
}

/// Frees a solver, and the strings of its results. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_solver_free(solver: Option<Box<Solver>>) {
    drop(solver);
}

/// Sets the most threads that search at once; 0 means one per core.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_set_threads(solver: Option<&mut Solver>, threads: usize) -> Error {
    guard(|| needed(solver, "solver").map(|solver| solver.threads = threads))
}

/// Sets the time that each puzzle or problem may take; INFINITY means no timeout.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_set_timeout(solver: Option<&mut Solver>, seconds: f64) -> Error {
    guard(|| {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(bad(format!("a timeout can't be {seconds} seconds")));
        }
        needed(solver, "solver")?.timeout = Duration::try_from_secs_f64(seconds).ok();
        Ok(())
    })
}

/// Says what puzzles' texts leave open, and the rules of new puzzles, in place of any earlier
/// options. `json` is an object with some of the command's options, as in
///
///     {"box": [3, 2], "variants": ["x"], "rules": "cage 3 A1 A2", "symbols": "ABCDEF"}
///
/// The others are "regions", "format", "column" and the list "ignore".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_set_reading(
    solver: Option<&mut Solver>,
    json: *const c_char,
) -> Error {
    guard(|| {
        let json = unsafe { string(json) }.map_err(|cause| bad(cause.to_string_lossy()))?;
        let reading = Reading::from_json(json).map_err(bad)?;
        reading.options().map_err(bad)?;
        needed(solver, "solver")?.reading = reading;
        Ok(())
    })
}
