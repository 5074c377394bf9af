//! The jobs on an exact-cover problem.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::listing::{Listing, put_any, put_samples};
use super::row::{self, Put};
use super::{BadOptions, Row, Sink};
use crate::cover::{Problem, Solver};
use crate::engines::Status;
use crate::formats::write::Value;
use crate::search::Part;

/// What is asked about a problem. In JSON, it is an object such as `{"count": {"limit": 9}}`.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the options are those of the command line")]
pub enum Question {
    /// Any one solution.
    Solve {},
    /// Every solution, in a fixed order.
    List { limit: Option<NonZeroU64> },
    /// Solutions drawn uniformly.
    Sample { size: NonZeroU64, seed: u64 },
    /// The cheapest solutions, in order of cost.
    Cheapest { limit: Option<NonZeroU64> },
    /// The number of solutions.
    Count { limit: Option<NonZeroU64>, part: Option<Part> },
    /// That number, or an estimate of it.
    Estimate { seed: u64 },
}

impl Question {
    /// The question of this name, with the options in a JSON object.
    pub fn named(name: &str, options: &str) -> Result<Self, BadOptions> {
        super::parse(&format!("{{{name:?}:{options}}}"))
    }

    /// The names of each row's [`values`](Row::values).
    pub fn columns(&self) -> &'static [&'static str] {
        match *self {
            Self::Solve {} | Self::List { .. } | Self::Sample { .. } => &["solution"],
            Self::Cheapest { .. } => &["solution", "cost", "bound"],
            Self::Count { part, .. } => row::count_columns(part),
            Self::Estimate { .. } => row::ESTIMATE_COLUMNS,
        }
    }

    /// Gives `sink` the rows of the answer, until that breaks.
    pub fn run<I, C>(&self, solver: &Solver, problem: &Problem<I, C>, sink: Sink) {
        let put: Put = &mut |row| sink(0, row);
        _ = match *self {
            Self::Solve {} => put_any(solver.solve(problem), put),
            Self::List { limit } => {
                let mut listing = Listing::new(limit.map(u64::from), false, put);
                let count =
                    solver.for_each_solution(problem, |it| listing.show(Value::Options(it)));
                listing.end(count.stopped_by())
            }
            Self::Sample { size, seed } => put_samples(solver.samples(problem, seed), size, put),
            Self::Cheapest { limit } => cheapest(solver, problem, limit, put),
            Self::Count { limit, part: None } => {
                row::put_count(&solver.count(problem, limit.map(u64::from)), "", None, put)
            }
            Self::Count { limit, part: Some(part) } => {
                let count = solver.count_part(problem, part, limit.map(u64::from));
                row::put_count(&count, &part.to_string(), None, put)
            }
            Self::Estimate { seed } => row::put_estimate(&solver.estimate(problem, seed), put),
        };
    }
}

fn cheapest<I, C>(
    solver: &Solver,
    problem: &Problem<I, C>,
    limit: Option<NonZeroU64>,
    put: Put,
) -> ControlFlow<()> {
    let limit = limit.and_then(|limit| limit.get().try_into().ok()).unwrap_or(usize::MAX);
    let mut last = None;
    let end = solver.for_each_cheapest(problem, limit, |solution, is_proved| {
        let cost = solution.cost.to_string();
        let values = [Value::Options(&solution.options), Value::Json(&cost)];
        let row = Row::new(values[0], &values).proved(Status::Solved);
        *last.insert(put(&Row { word: if is_proved { "optimal" } else { row.word }, ..row }))
    });
    last.unwrap_or(ControlFlow::Continue(()))?;
    match end {
        Ok(()) if last.is_none() => put(&Row::only(Status::None)),
        Ok(()) => ControlFlow::Continue(()),
        Err((stop, bound)) => {
            let bound = bound.to_string();
            let reason = format!(
                "the search was cut short: a solution that is not listed could cost as little as {bound}"
            );
            let values = [Value::Absent, Value::Absent, Value::Json(&bound)];
            put(&Row {
                values: &values,
                reason: Some(&reason),
                ..Row::only(Status::Unfinished(stop))
            })
        }
    }
}
