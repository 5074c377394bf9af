//! The jobs on a tiling puzzle.

use std::num::NonZeroU64;

use super::listing::{Listing, put_any, put_samples};
use super::row::{self, NoFinding, Put};
use super::{BadOptions, Row, Sink};
use crate::cover::Solver;
use crate::formats::write::Value;
use crate::tile::Puzzle;

/// What is asked about a puzzle. In JSON, it is an object such as `{"count": {"distinct": true}}`.
///
/// A tiling's row has its placements as the answer, and its picture on one line as the `solution`.
/// A row that finds none has the puzzle's obstacle as its reason.
#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the options are those of the command line")]
pub enum Question {
    /// Any one tiling.
    Solve {},
    /// Every tiling, in a fixed order.
    List {
        limit: Option<NonZeroU64>,
        #[serde(default)]
        distinct: bool,
    },
    /// Tilings drawn uniformly.
    Sample {
        size: NonZeroU64,
        seed: u64,
        #[serde(default)]
        distinct: bool,
    },
    /// The number of tilings.
    Count {
        limit: Option<NonZeroU64>,
        #[serde(default)]
        distinct: bool,
    },
}

impl Question {
    /// The question of this name, with the options in a JSON object.
    pub fn named(name: &str, options: &str) -> Result<Self, BadOptions> {
        super::parse(&format!("{{{name:?}:{options}}}"))
    }

    /// The names of each row's [`values`](Row::values).
    pub fn columns(&self) -> &'static [&'static str] {
        match self {
            Self::Count { .. } => row::count_columns(None),
            _ => &["solution"],
        }
    }

    /// Gives `sink` the rows of the answer, until that breaks.
    pub fn run(&self, solver: &Solver, puzzle: &Puzzle, sink: Sink) {
        let put: Put = &mut |row| match row.answer {
            Value::Options(placements) => {
                sink(0, &Row { values: &[Value::Text(&puzzle.tiling(placements).line())], ..*row })
            }
            _ => sink(0, &Row { reason: row.reason.or(puzzle.obstacle()), ..*row }),
        };
        let tilings =
            |distinct| if distinct { puzzle.distinct_tilings() } else { puzzle.tilings() };
        _ = match *self {
            Self::Solve {} => put_any(tilings(false).solve(solver), put),
            Self::List { limit, distinct } => {
                let mut listing = Listing::new(limit.map(u64::from), false, put);
                let end = tilings(distinct).for_each(solver, |it| listing.show(Value::Options(it)));
                listing.end(end.err())
            }
            Self::Sample { size, seed, distinct } => {
                put_samples(tilings(distinct).samples(solver, seed), size, put)
            }
            Self::Count { limit, distinct } => {
                match tilings(distinct).count(solver, limit.map(u64::from)) {
                    Ok(count) => row::put_count(&count, "", None, put),
                    Err(error) => error.to_string().put(put),
                }
            }
        };
    }
}
