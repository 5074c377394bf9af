//! The ways in which an answer, or the solver that gave it, can be wrong.

use std::time::Duration;

use crate::search::Count;
use crate::sudoku::Cell;

/// Why an answer is not accepted.
///
/// The messages name cells rather than digits, so that they hold in any alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The answer differs from the puzzle at a given.
    #[error("the given at {0} was changed")]
    ChangedGiven(Cell),
    /// A cell of the answer is blank, or holds a digit too large for the grid.
    #[error("{0} is not filled with a digit of the grid")]
    Unfilled(Cell),
    /// A cell holds a digit that the puzzle's pencilmarks rule out.
    #[error("{0} holds a digit that is not among its candidates")]
    RuledOut(Cell),
    /// Two cells, in reading order, hold one digit in a unit of this kind, such as `row`.
    #[error("{} and {} hold the same digit in one {}", .1[0], .1[1], .0)]
    Repeat(&'static str, [Cell; 2]),
    /// The number of solutions is not as claimed. "No solution" is a claim of zero.
    #[error("claims {}, but the puzzle has {}", solutions(.claimed), solutions(.actual))]
    #[non_exhaustive]
    WrongCount {
        /// What the answer says.
        claimed: Count,
        /// What our search found, which stops soon after it has refuted the claim.
        actual: Count,
    },
    /// The answer can't be read, or does not say what was asked.
    #[error("malformed answer: {0}")]
    Malformed(String),
    /// The puzzle got no answer.
    #[error("the answer is missing")]
    Missing,
    /// There are more answers than puzzles.
    #[error("an extra answer, with no puzzle")]
    Extra,
    /// The solver had not finished after this long.
    #[error("the solver timed out after {0:.1?}")]
    Hang(Duration),
    /// The solver ended abnormally, in the way described.
    #[error("the solver crashed: {0}")]
    Crash(String),
    /// The solver printed far more than any answer needs.
    #[error("the solver flooded its output")]
    Flood,
    /// Our own search was cut short, so the claim is neither proved nor refuted.
    #[error("undecided: our search was cut short")]
    Undecided,
    /// The digits in these cells break the variant or the constraint of this name.
    #[error("the rule `{0}` is broken at {cells}", cells = names(.1))]
    Broken(&'static str, Vec<Cell>),
}

impl Fault {
    /// A short name for the kind of fault, such as `changed-given`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ChangedGiven(_) => "changed-given",
            Self::Unfilled(_) => "unfilled",
            Self::RuledOut(_) => "ruled-out",
            Self::Repeat(..) => "repeat",
            Self::WrongCount { .. } => "wrong-count",
            Self::Malformed(_) => "malformed",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Hang(_) => "hang",
            Self::Crash(_) => "crash",
            Self::Flood => "flood",
            Self::Undecided => "undecided",
            Self::Broken(..) => "broken-rule",
        }
    }
}

fn names(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn solutions(count: &Count) -> String {
    match (count.at_least_u64(), count.is_exact()) {
        (Some(0), true) => "no solution".into(),
        (Some(1), true) => "1 solution".into(),
        (Some(1), false) => "a solution".into(),
        (_, true) => format!("{count} solutions"),
        (_, false) => format!("at least {} solutions", count.at_least()),
    }
}
