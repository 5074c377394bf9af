//! What is claimed about one puzzle.

use super::phrase::Phrase;
use crate::formats;
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

/// What is claimed about one puzzle: a solution, a number of solutions, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub(crate) solution: Option<Grid>,
    pub(super) count: Option<Count>,
    /// Why the answer can't be read.
    pub(super) defect: Option<Box<str>>,
}

impl Answer {
    /// A claimed solution. Only its digits matter: the rules are those of the puzzle.
    #[inline]
    pub fn solution(solution: Grid) -> Self {
        Self { solution: Some(solution), ..Self::missing() }
    }

    /// The claim of exactly this many solutions. Zero is "no solution".
    pub fn count(count: u64) -> Self {
        Self::counted(Count::new(count, None))
    }

    /// The claim of this many solutions or more.
    pub fn at_least(count: u64) -> Self {
        Self::counted(Count::new(count, Some(Stop::Limit)))
    }

    /// No answer, which is a failure.
    #[inline]
    pub fn missing() -> Self {
        Self::default()
    }

    /// An array has no other way to say "no solution".
    #[inline]
    pub(super) fn with_blank_grid_as_none(self) -> Self {
        let is_blank = |grid: &Grid| grid.digits().iter().all(|&digit| digit == 0);
        match self.count.is_none() && self.solution.as_ref().is_some_and(is_blank) {
            true => Self::count(0),
            false => self,
        }
    }

    pub(super) fn of_phrase(phrase: Phrase) -> Self {
        match phrase {
            Phrase::Count(count) | Phrase::Postscript(count) => Self::counted(count),
            Phrase::GaveUp => Self::malformed("the solver gave up".into()),
            Phrase::Unclear => Self::malformed("the words settle no number of solutions".into()),
            Phrase::Chatter => Self::missing(),
        }
    }

    pub(super) fn counted(count: Count) -> Self {
        Self { count: Some(count), ..Self::missing() }
    }

    /// An answer that can't be read, for this cause.
    pub fn malformed(cause: String) -> Self {
        Self { defect: Some(cause.into()), ..Self::missing() }
    }

    /// The reader calls every grid a puzzle, which would point at the wrong file or column.
    pub(crate) fn unreadable(fault: &formats::Fault) -> Self {
        Self::malformed(fault.to_string().replacen(" puzzle", " grid", 1))
    }

    /// Whether the "solution" is the puzzle over again.
    pub(super) fn repeats(&self, puzzle: &Grid) -> bool {
        self.solution.as_ref().is_some_and(|grid| grid.digits() == puzzle.digits())
    }

    pub(super) fn says_multiple(&self) -> bool {
        self.count == Some(Count::new(2, Some(Stop::Limit)))
    }

    /// Its grid, if it has one, or why it can't be read.
    pub(crate) fn grid(&self) -> Result<Option<&Grid>, &str> {
        self.defect.as_deref().map_or(Ok(self.solution.as_ref()), Err)
    }

    /// Whether it claims that there is no solution.
    pub fn says_none(&self) -> bool {
        self.count == Some(Count::new(0, None))
    }
}
