//! What goes into a job, and what comes out.

use std::fmt::Display;
use std::ops::{ControlFlow, Range};

use crate::audit::Answer;
use crate::engines::{Status, Unsupported};
use crate::formats::Symbols;
use crate::formats::write::Value;
use crate::search::{Count, Estimate, Part, Stop};
use crate::sudoku::Grid;
use crate::{collection, craft};

/// One puzzle of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Case<'a> {
    /// Its number among all the run's records, from 0. Random choices depend on it.
    pub index: u64,
    /// The puzzle.
    pub puzzle: &'a Grid,
    /// The alphabet for any digits in words.
    pub symbols: &'a Symbols,
    /// What goes with it: a claim to judge, its solution, or a player's entries.
    pub answer: Option<&'a Answer>,
}

impl<'a> Case<'a> {
    /// A puzzle in the usual alphabet, with nothing beside it.
    #[inline]
    pub fn new(index: u64, puzzle: &'a Grid) -> Self {
        Self { index, puzzle, symbols: &Symbols::USUAL, answer: None }
    }

    /// The seed of its own random choices. The first case has the run's, and the others are spread
    /// out, so that runs with nearby seeds share none.
    pub(super) fn seed(&self, seed: u64) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        seed ^ self.index.wrapping_mul(GOLDEN_RATIO)
    }
}

/// Takes each row, after the place of its case in the batch.
pub type Sink<'s> = &'s mut dyn FnMut(usize, &Row) -> ControlFlow<()>;

/// Classic puzzles with nothing but givens, as digits with 0 for a blank.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain<'a> {
    /// The puzzles.
    pub puzzles: &'a [[u8; 81]],
    /// For `verify`, the solution that is claimed for each.
    pub claims: &'a [[u8; 81]],
}

impl Plain<'_> {
    /// The digits of a line of 81 decimals and dots, as nearly all are.
    #[inline]
    pub fn digits(text: &str) -> Option<[u8; 81]> {
        // With a known length and no early exit, the compiler does many cells at a time.
        let mut digits: [u8; 81] = text.as_bytes().try_into().ok()?;
        for byte in &mut digits {
            *byte = if *byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        }
        (digits.iter().fold(0, |most, &digit| digit.max(most)) <= 9).then_some(digits)
    }
}

/// Takes the row of the first of some consecutive puzzles, after their places in the batch. The
/// others have the same, but for their solutions, which are then given for all.
pub type StreakSink<'s> = &'s mut dyn FnMut(Range<usize>, &Row, &[[u8; 81]]) -> ControlFlow<()>;

/// One result.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'a> {
    /// What a search proved, if there was one.
    pub status: Option<Status>,
    /// The status in a word, which is `invalid` if the job can't take the puzzle.
    pub word: &'static str,
    /// The result in brief. If it is absent, the word says it all.
    pub answer: Value<'a>,
    /// The values in the job's columns. Any that are left off are absent.
    pub values: &'a [Value<'a>],
    /// Why, in words.
    pub reason: Option<&'a str>,
    /// Whether it is the answer that one hopes for, or one that a filter keeps.
    pub is_hoped_for: bool,
    /// The guesses that the search made, if its engine counts them.
    pub guesses: Option<u64>,
}

impl<'a> Row<'a> {
    const INVALID: &'static str = "invalid";

    /// Whether the job could not take the puzzle. The reason says why.
    #[inline]
    pub fn is_invalid(&self) -> bool {
        self.status.is_none() && self.word == Self::INVALID
    }

    /// A result that took no search.
    #[inline]
    pub(crate) fn new(answer: Value<'a>, values: &'a [Value<'a>]) -> Self {
        let (status, reason, guesses) = Default::default();
        Self { status, word: "ok", answer, values, reason, is_hoped_for: true, guesses }
    }

    #[inline]
    pub(crate) fn proved(self, status: Status) -> Self {
        Self { status: Some(status), word: status.name(), ..self }
    }

    /// What a search proved, where that leaves the job with nothing to add.
    pub(crate) fn only(status: Status) -> Self {
        Self { is_hoped_for: false, ..Self::new(Value::Absent, &[]).proved(status) }
    }

    pub(crate) fn invalid(cause: &'a str) -> Self {
        let (word, reason) = (Self::INVALID, Some(cause));
        Self { word, reason, is_hoped_for: false, ..Self::new(Value::Absent, &[]) }
    }
}

/// Takes the rows of one case.
pub(super) type Put<'p> = &'p mut dyn FnMut(&Row) -> ControlFlow<()>;

/// Why a job has no finding for a puzzle.
pub(super) trait NoFinding: Display {
    /// What a search proved instead, which is then the answer. With none, it is `invalid`.
    fn status(&self) -> Option<Status> {
        None
    }

    fn put(&self, put: Put) -> ControlFlow<()> {
        match self.status() {
            Some(status) => put(&Row::only(status)),
            None => put(&Row::invalid(&self.to_string())),
        }
    }
}

impl NoFinding for String {}
impl NoFinding for Unsupported {}
impl NoFinding for &Unsupported {}

impl NoFinding for craft::Error {
    fn status(&self) -> Option<Status> {
        self.status()
    }
}

impl NoFinding for collection::Error {
    fn status(&self) -> Option<Status> {
        self.status()
    }
}

/// Has `render` turn the finding for each case into rows, until the sink breaks.
#[inline]
pub(super) fn each<F, E: NoFinding>(
    findings: impl IntoIterator<Item = Result<F, E>>,
    sink: Sink,
    mut render: impl FnMut(usize, F, Put) -> ControlFlow<()>,
) {
    _ = findings.into_iter().enumerate().try_for_each(|(at, finding)| match finding {
        Ok(finding) => render(at, finding, &mut |row| sink(at, row)),
        Err(error) => error.put(&mut |row| sink(at, row)),
    });
}

/// The columns of a count. That of a part names it, since its status and count are the part's.
pub(super) fn count_columns(part: Option<Part>) -> &'static [&'static str] {
    &["count", "exact", "part"][..if part.is_some() { 3 } else { 2 }]
}

#[inline]
pub(super) fn put_count(
    count: &Count,
    part: &str,
    guesses: Option<u64>,
    put: Put,
) -> ControlFlow<()> {
    let values = [Value::Count(count), Value::Bool(count.is_exact()), Value::Text(part)];
    put(&Row { guesses, ..Row::new(values[0], &values).proved(count.into()) })
}

/// The `count` of an estimate is a lower bound.
pub(super) const ESTIMATE_COLUMNS: &[&str] = &["count", "exact", "estimate", "low", "high"];

pub(super) fn put_estimate(estimate: &Estimate, put: Put) -> ControlFlow<()> {
    let (count, text) = (estimate.count(), estimate.to_string());
    let mut values = vec![Value::Count(count), Value::Bool(count.is_exact())];
    if count.stopped_by() != Some(Stop::Timeout) {
        return put(&Row::new(Value::Estimate(estimate), &values).proved(count.into()));
    }
    values.extend(text.trim_start_matches('~').split(' ').map(Value::Text));
    put(&Row { word: "estimated", ..Row::new(Value::Estimate(estimate), &values) })
}
