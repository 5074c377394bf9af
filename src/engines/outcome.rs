//! What is asked of a search, and what comes of it.

use crate::search::{Count, Part, Stop};
use crate::sudoku::Grid;

/// What to find out about a puzzle. Every job is the same search, with its own limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Job {
    /// Find a solution, and whether it is the only one. Where there are several, the one given
    /// depends on the puzzle and the engine alone.
    Solve,
    /// Find any one solution, which may differ from run to run.
    First,
    /// Find whether there are no solutions, one or several.
    Check,
    /// Count every solution.
    Count,
    /// Count solutions, and stop on reaching this many.
    CountUpTo(u64),
    /// Count the solutions in one part of the search tree. The outcome's count and status are
    /// those of the part, and not of the puzzle.
    CountPart {
        /// The part to search.
        part: Part,
        /// The number of solutions at which to stop, if any.
        limit: Option<u64>,
    },
}

impl Job {
    /// The number of solutions at which the search stops.
    pub(crate) fn limit(self) -> Option<u64> {
        match self {
            Self::First => Some(1),
            Self::Solve | Self::Check => Some(2),
            Self::Count => None,
            Self::CountUpTo(limit) => Some(limit),
            Self::CountPart { limit, .. } => limit,
        }
    }

    /// Whether the search ends at its first or second solution.
    pub(crate) fn wants_few(self) -> bool {
        self.limit().is_some_and(|limit| limit <= 2)
    }

    pub(crate) fn wants_solution(self) -> bool {
        matches!(self, Self::Solve | Self::First)
    }
}

/// What a search proved about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has no solution.
    None,
    /// It has exactly one.
    Unique,
    /// It has at least two.
    Multiple,
    /// It has one, and the search did not look for a second.
    Solved,
    /// The search was cut short before it had done its job.
    Unfinished(Stop),
}

impl Status {
    /// The command's word for it.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Solved => "solved",
            Self::Unfinished(Stop::Cancelled) => "interrupted",
            Self::Unfinished(_) => "timeout",
        }
    }
}

impl From<&Count> for Status {
    #[inline]
    fn from(count: &Count) -> Self {
        match (count.at_least_u64(), count.stopped_by()) {
            (_, Some(stop @ (Stop::Timeout | Stop::Cancelled))) => Self::Unfinished(stop),
            (Some(0), None) => Self::None,
            (Some(0), Some(stop)) => Self::Unfinished(stop),
            (Some(1), None) => Self::Unique,
            (Some(1), Some(_)) => Self::Solved,
            _ => Self::Multiple,
        }
    }
}

/// The result of a [`Job`] on one puzzle.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) count: Count,
    pub(super) solution: Option<Grid>,
    pub(super) guesses: Option<u64>,
}

impl Outcome {
    pub(super) fn counted(count: Count) -> Self {
        Self { count, solution: None, guesses: None }
    }

    /// That of a search that has found nothing yet.
    pub(super) fn stopped(stop: Stop) -> Self {
        Self::counted(Count::new(0, Some(stop)))
    }

    /// The verdict.
    #[inline]
    pub fn status(&self) -> Status {
        Status::from(&self.count)
    }

    /// The number of solutions, or a bound on it.
    #[inline]
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// A solution, if the job was [`Job::Solve`] or [`Job::First`] and one was found.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// How often the engine had to choose among alternatives: a measure of work without a clock.
    /// It is `None` from the lane engine, which does not keep count for each puzzle.
    pub fn guesses(&self) -> Option<u64> {
        self.guesses
    }
}
