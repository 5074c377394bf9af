//! The WebAssembly half of the npm package. It keeps nothing between calls but a warm solver, so
//! JavaScript has nothing to free. Options come as JSON, and rows go back as a table in JSON.

pub mod cover;
pub mod files;
pub mod puzzles;
mod table;
pub mod tile;

use std::cell::Cell;
use std::str::FromStr;
use std::time::Duration;

use dlxs::{Solver, UnknownName};
use wasm_bindgen::JsError;

type Result<T> = std::result::Result<T, JsError>;

thread_local! {
    /// Making a solver takes longer than solving most puzzles.
    static WARM_SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

/// What JavaScript asks for.
#[derive(serde::Deserialize)]
struct Request {
    job: String,
    /// The job's options and the reader's, each as the text of a JSON object.
    options: String,
    reading: String,
    /// The columns to return.
    wanted: Vec<String>,
    /// In seconds.
    timeout: Option<f64>,
    engine: Option<String>,
}

impl Request {
    fn parse(json: &str) -> Result<Self> {
        Ok(serde_json::from_str(json)?)
    }

    fn timeout(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.timeout?).ok()
    }

    fn engine<E: Default + FromStr<Err = UnknownName>>(&self) -> Result<E> {
        Ok(self.engine.as_deref().map_or(Ok(E::default()), str::parse)?)
    }

    fn with_solver<R>(&self, work: impl FnOnce(&mut Solver) -> R) -> Result<R> {
        let solver = WARM_SOLVER.take().unwrap_or_default();
        let mut solver = solver.threads(1).timeout(self.timeout()).engine(self.engine()?);
        let result = work(&mut solver);
        WARM_SOLVER.set(Some(solver));
        Ok(result)
    }

    fn cover_solver(&self) -> Result<dlxs::cover::Solver> {
        Ok(dlxs::cover::Solver::new().threads(1).timeout(self.timeout()).engine(self.engine()?))
    }
}

/// An error's message after the place that it concerns.
fn located(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> JsError {
    JsError::new(&format!("{place}: {cause}"))
}
