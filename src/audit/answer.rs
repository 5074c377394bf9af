//! What is claimed about one puzzle.

use super::phrase::{self, Phrase};
use crate::formats::{self, Record};
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

/// What is claimed about one puzzle: a solution, a number of solutions, or both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    pub(super) solution: Option<Grid>,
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

    /// What a record claims about its own puzzle, in its solution, count or status field.
    #[inline]
    pub fn of_record(record: Record) -> Self {
        match (record.claimed_solution(), record.claimed_count()) {
            (Some(Ok(solution)), None) => {
                Self { count: count_in_status(record), ..Self::solution(solution) }
            }
            (solution, count) => Self::of_fields(record, solution, count.as_deref()),
        }
    }

    fn of_fields(
        record: Record,
        solution: Option<Result<Grid, formats::Fault>>,
        count: Option<&str>,
    ) -> Self {
        let mut answer = match count.filter(|text| !text.is_empty()) {
            Some(text) => match phrase::parse(text) {
                Some(phrase) => Self::of_phrase(phrase),
                None => Self::malformed(format!("{text:?} is not a count")),
            },
            None => verdict_among_fields(record).map_or_else(Self::missing, Self::of_phrase),
        };
        if record.field("exact").is_some_and(|exact| exact.eq_ignore_ascii_case("false")) {
            answer.count = answer.count.map(|n| Count::big(n.at_least(), Some(Stop::Limit)));
        }
        if answer.count.as_ref().zip(count_in_status(record)).is_some_and(is_contradiction) {
            answer.defect = Some("the status and the count disagree".into());
        }
        if record.field("part").is_some_and(|part| part.contains('/') && part != "1/1") {
            answer.defect = Some("the count is of one part of the search".into());
        }
        match solution {
            Some(Ok(solution)) => answer.solution = Some(solution),
            // The field holds the words for "no solution", or is a placeholder beside a zero.
            Some(Err(_)) if answer.says_none() => {}
            Some(Err(fault)) => answer.defect = Self::unreadable(&fault).defect,
            None => {}
        }
        answer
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

    pub(super) fn malformed(cause: String) -> Self {
        Self { defect: Some(cause.into()), ..Self::missing() }
    }

    /// The reader calls every grid a puzzle, which would point at the wrong file or column.
    pub(super) fn unreadable(fault: &formats::Fault) -> Self {
        Self::malformed(fault.to_string().replacen(" puzzle", " grid", 1))
    }

    /// Whether the "solution" is the puzzle over again.
    pub(super) fn repeats(&self, puzzle: &Grid) -> bool {
        self.solution.as_ref().is_some_and(|grid| grid.digits() == puzzle.digits())
    }

    pub(super) fn says_multiple(&self) -> bool {
        self.count == Some(Count::new(2, Some(Stop::Limit)))
    }

    pub(super) fn says_none(&self) -> bool {
        self.count == Some(Count::new(0, None))
    }
}

/// The number of solutions that a field named `status` claims in words. A number there is a code.
#[inline]
fn count_in_status(record: Record) -> Option<Count> {
    let status =
        record.field("status").filter(|text| !text.ends_with(|c: char| c.is_ascii_digit()))?;
    match phrase::parse(&status)? {
        Phrase::Count(count) | Phrase::Postscript(count) => Some(count),
        _ => None,
    }
}

fn is_contradiction((one, other): (&Count, Count)) -> bool {
    let exceeds = |a: &Count, b: &Count| b.is_exact() && a.at_least() > b.at_least();
    exceeds(one, &other) || exceeds(&other, one)
}

/// A verdict in words, in a field that is unnamed or named for it: a note that says "none" is not.
fn verdict_among_fields(record: Record) -> Option<Phrase> {
    record.columns().iter().find_map(|column| {
        let name = column.name().to_lowercase();
        let is_apt =
            ["status", "solution", "answer", "column"].iter().any(|apt| name.contains(apt));
        let is_words = phrase::number(column.value()).is_none();
        phrase::parse(column.value()).filter(|_| is_apt && is_words)
    })
}
