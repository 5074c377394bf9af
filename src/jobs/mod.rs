//! Each job once, for every front end: options in, and typed rows out.
//!
//! An [`Operation`] takes a batch of puzzles, and gives each at least one [`Row`]. It decides the
//! statuses, each puzzle's seed and the pace. Front ends only convert.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use dlxs::jobs::{self, Case};
//! use dlxs::{Grid, Solver};
//!
//! let puzzle: Grid = "12343412........".parse()?;
//! let (job, mut words) = (jobs::named("check", "{}")?, Vec::new());
//! job.run(&mut Solver::new(), &[Case::new(0, &puzzle)], &mut |_, row| {
//!     words.push(row.word);
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(words, ["multiple"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

/// Defines the options of jobs. One that JSON leaves out has its default.
macro_rules! options {
    ($($item:item)+) => {$(
        #[derive(Debug, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $item
    )+};
}

pub(crate) mod collection;
pub mod cover;
pub(crate) mod craft;
pub(crate) mod generate;
mod json;
mod listing;
mod reading;
mod row;
pub(crate) mod solving;
mod texts;
pub mod tile;
pub(crate) mod verify;

use std::ops::Range;

pub use reading::{Intake, Reading};
pub use row::{Case, Plain, Row, Sink, StreakSink};
use serde::de::DeserializeOwned;
pub use texts::{TextSink, run_records};

use crate::batch::{FULL_CHUNK, Pipeline};
use crate::engines::Solver;
use crate::sudoku::Grid;

/// The first chunk of a quick job on the lane engine, which loses speed on fewer puzzles.
const QUICK_CHUNK: usize = 1024;

/// Why a job or its options make no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadOptions(String);

/// What a job costs for each classic puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Less than it takes to bring the puzzle into the cache.
    Trifling,
    /// Microseconds.
    Quick,
    /// Perhaps milliseconds.
    Slow,
}

/// A job on puzzles.
pub trait Operation: Send + Sync {
    /// The names of each row's [`values`](Row::values).
    fn columns(&self) -> &'static [&'static str];

    /// Gives `sink` the rows of each case in turn, until that breaks.
    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink);

    /// [`run`](Self::run) with nothing made for each puzzle, on the caller's thread. It returns
    /// false, and gives no rows, if these puzzles need `run`.
    fn run_plain(&self, _solver: &mut Solver, _plain: Plain, _sink: StreakSink) -> bool {
        false
    }

    /// What a classic puzzle costs.
    fn pace(&self) -> Pace {
        Pace::Quick
    }

    /// Whether what goes with each puzzle is a player's entries, and not an answer.
    fn takes_entries(&self) -> bool {
        false
    }

    /// Whether one puzzle may have any number of rows.
    fn is_unbounded(&self) -> bool {
        false
    }

    /// [`run`](Self::run) for the readable ones of some records, while other threads have others. A
    /// job whose rows depend on earlier records waits for those, so every span must be given.
    fn run_span(&self, _span: Range<u64>, solver: &mut Solver, cases: &[Case], sink: Sink) {
        self.run(solver, cases, sink);
    }
}

/// The job of this name, with the options in a JSON object.
pub fn named(name: &str, options: &str) -> Result<Box<dyn Operation>, BadOptions> {
    fn job<T: Operation + DeserializeOwned + 'static>(
        options: &str,
    ) -> Result<Box<dyn Operation>, BadOptions> {
        Ok(Box::new(parse::<T>(options)?))
    }
    match name {
        "solve" => job::<solving::Solve>(options),
        "list" => job::<solving::List>(options),
        "check" => job::<solving::Check>(options),
        "count" => job::<solving::Count>(options),
        "estimate" => job::<solving::Estimate>(options),
        "copy" => job::<collection::Echo>(options),
        "canonical" => job::<collection::Canonical>(options),
        "dedupe" => job::<collection::Dedupe>(options),
        "shuffle" => job::<collection::Shuffle>(options),
        "candidates" => job::<collection::Candidates>(options),
        "generate" => job::<generate::Generate>(options),
        "minimize" => job::<craft::Minimize>(options),
        "rate" => job::<craft::Rate>(options),
        "explain" => job::<craft::Explain>(options),
        "hint" => job::<craft::Hint>(options),
        "clashes" => job::<craft::Clashes>(options),
        "verify" => job::<verify::Verify>(options),
        _ => Err(BadOptions(format!("there is no job {name:?}"))),
    }
}

/// A pipeline with the chunk sizes that suit a job on puzzles like the `first`.
pub fn pipeline(job: &dyn Operation, solver: &Solver, first: Option<&Grid>) -> Pipeline {
    let is_quick = job.pace() != Pace::Slow && first.is_some_and(|it| solver.suits_lanes(it));
    let most = if job.pace() == Pace::Trifling { QUICK_CHUNK } else { FULL_CHUNK };
    Pipeline::new(solver).chunk_sizes(if is_quick { QUICK_CHUNK } else { 1 }, most).timed()
}

fn parse<T: DeserializeOwned>(options: &str) -> Result<T, BadOptions> {
    serde_json::from_str(options).map_err(|error| {
        // The place in the JSON means nothing to someone who wrote the options in another language,
        // and a front end takes more options than the job's.
        let error = error.to_string();
        BadOptions(match error.strip_prefix("unknown field ") {
            Some(rest) => format!("there is no option {}", rest.split(", ").next().unwrap_or(rest)),
            None => error.split(" at line ").take(1).collect(),
        })
    })
}

fn puzzles<'a>(cases: &[Case<'a>]) -> impl Iterator<Item = &'a Grid> + Clone {
    cases.iter().map(|case| case.puzzle)
}
