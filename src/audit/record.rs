//! Finding the answer in a record's fields.

use std::cell::LazyCell;

use super::Answer;
use super::phrase::{self, Phrase};
use super::response::denies_solution;
use crate::formats::Record;
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

impl Answer {
    /// What a record claims about its own puzzle, in its solution, count or status field.
    #[inline]
    pub fn of_record(record: Record) -> Self {
        Self::of_record_for(record, record.grid().ok())
    }

    /// The same in a file of answers, whose records need not hold their puzzles.
    #[inline]
    pub(super) fn of_record_for(record: Record, puzzle: Option<&Grid>) -> Self {
        let solution = match (record.claimed_solution(), record.claimed_count()) {
            (Some(Ok(grid)), None) if !grid.digits().contains(&0) => {
                return Self { count: count_in_status(record), ..Self::solution(grid) };
            }
            (Some(Ok(grid)), _) if !grid.digits().contains(&0) => Self::solution(grid),
            (Some(read), _) => match (record.field("solution").unwrap_or_default(), puzzle) {
                (text, Some(puzzle)) => Self::of_text(&text, puzzle, record.symbols()),
                (text, None) if denies_solution(&text) => Self::count(0),
                _ => read.map_or_else(|fault| Self::unreadable(&fault), Self::solution),
            },
            (None, _) => Self::missing(),
        };
        Self::of_fields(record, solution)
    }

    /// Adds what a record's count and status claim to what its solution's field does.
    fn of_fields(record: Record, solution: Self) -> Self {
        let mut answer = match record.claimed_count().as_deref().filter(|text| !text.is_empty()) {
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
        // Beside a zero, the field may be a placeholder.
        if !answer.says_none() {
            let denial = answer.count.as_ref().and(solution.count.as_ref());
            let denial = denial.map(|_| "the solution's field and the count disagree".into());
            answer.defect = solution.defect.or(denial).or(answer.defect);
        }
        Self { solution: solution.solution, count: answer.count.or(solution.count), ..answer }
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
    let solution = LazyCell::new(|| record.field("solution"));
    record.columns().iter().find_map(|column| {
        let name = column.name().to_lowercase();
        let is_apt =
            ["status", "solution", "answer", "column"].iter().any(|apt| name.contains(apt));
        // The solution's own field has been read, and its prose claims no count.
        let is_read = solution.as_deref() == Some(column.value().trim());
        let is_words = phrase::number(column.value()).is_none() && !is_read;
        phrase::parse(column.value()).filter(|_| is_apt && is_words)
    })
}
