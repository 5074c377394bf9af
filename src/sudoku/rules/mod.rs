//! Constraints: conditions on the digits of chosen cells.
//!
//! A condition has two meanings that share no code, so that each can check the other: a direct test
//! in `direct`, and its translation to a few general kinds in `kinds::translate`.

mod direct;
mod indexers;
mod own;
mod pattern;

use std::mem::discriminant;

use super::kinds::{Automaton, MOST_STEPS};
use super::vocabulary::Term;
use super::{Cell, Shape, Variant};
pub(crate) use indexers::Indexing;
pub(super) use own::is_own_rule;
pub use pattern::Pattern;

/// The most that the constraints of one grid may weigh. One on `k` cells with `n` digits weighs
/// `(k * n)^2`, which is about the most options that its encoding takes.
const MOST_WEIGHT: usize = 1 << 24;

/// The most cells of an arrow's bulb. No shaft adds up to a longer number.
const LONGEST_BULB: u32 = 4;

/// What a [`Constraint`] asks of the digits in its cells, taken in their order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// They differ, as in an extra region.
    Distinct,
    /// They differ, and have this sum: a killer cage.
    Cage(u32),
    /// They have this sum, and may repeat: a little killer, or an X or a V.
    Sum(u32),
    /// The first so many spell a decimal number, which is the sum of the others.
    Arrow(u32),
    /// Those between the lowest and the highest digit of the grid have this sum. The cells are as
    /// many as the digits, and differ.
    Sandwich(u32),
    /// They increase.
    Thermometer,
    /// Each differs from the next by this much, as at a white dot.
    Difference(u32),
    /// Of each and the next, one is this many times the other, as at a black dot.
    Ratio(u32),
    /// Each differs from the next by at least this much.
    Whispers(u32),
    /// None differs from the next by this much.
    NotDifference(u32),
    /// Of each and the next, neither is this many times the other.
    NotRatio(u32),
    /// None has this sum with the next.
    NotSum(u32),
    /// They are odd.
    Odd,
    /// They are even.
    Even,
    /// The first is below all the others.
    Minimum,
    /// The first is above all the others.
    Maximum,
    /// They read the same backwards.
    Palindrome,
    /// The second half repeats the first.
    Clone,
    /// They are a run of consecutive digits, in any order.
    Renban,
    /// All the others lie strictly between the first and the last.
    Between,
    /// They include these digits, of which there are at most four, each as often as it is listed.
    Quadruple(Vec<u32>),
    /// Each stretch of the line within one box or region has the same sum.
    RegionSum,
    /// Any three in a row are a low, a middle and a high digit, and any two differ in that. The low
    /// and the high digits are each a third of the grid's, rounded to the nearest.
    Entropic,
    /// Any so many in a row leave different remainders when divided by this.
    Modular(u32),
    /// Those equally far from the middle have the same sum, which a middle cell holds.
    Zipper,
    /// The first and the last have the same sum as the others.
    DoubleArrow,
    /// No two are equal or consecutive.
    Nabner,
    /// They never decrease.
    SlowThermometer,
    /// The first and the last differ by at least this much. The others are below both or above both.
    Lockout(u32),
    /// The first X have this sum, where X is the first.
    XSum(u32),
    /// This many are higher than all before them.
    Skyscraper(u32),
    /// The first says which of the others, from 1, holds this digit. It may be among them itself.
    Indexer(u32),
    /// Each and the next are one of these pairs. See also [`Condition::pairs`].
    Pairs(Vec<[u32; 2]>),
    /// They spell a word of this pattern.
    Matches(Pattern),
    /// They have this sum, once each is multiplied by its weight.
    WeightedSum(i32, Vec<i32>),
}

/// Each condition but a user's own, by its name, with its numbers yet to be filled in.
pub(super) static CONDITIONS: &[(&str, Condition)] = &[
    ("distinct", Condition::Distinct),
    ("cage", Condition::Cage(0)),
    ("sum", Condition::Sum(0)),
    ("arrow", Condition::Arrow(0)),
    ("sandwich", Condition::Sandwich(0)),
    ("thermometer", Condition::Thermometer),
    ("difference", Condition::Difference(0)),
    ("ratio", Condition::Ratio(0)),
    ("whispers", Condition::Whispers(0)),
    ("not-difference", Condition::NotDifference(0)),
    ("not-ratio", Condition::NotRatio(0)),
    ("not-sum", Condition::NotSum(0)),
    ("odd", Condition::Odd),
    ("even", Condition::Even),
    ("minimum", Condition::Minimum),
    ("maximum", Condition::Maximum),
    ("palindrome", Condition::Palindrome),
    ("clone", Condition::Clone),
    ("renban", Condition::Renban),
    ("between", Condition::Between),
    ("quadruple", Condition::Quadruple(Vec::new())),
    ("regionsum", Condition::RegionSum),
    ("entropic", Condition::Entropic),
    ("modular", Condition::Modular(0)),
    ("zipper", Condition::Zipper),
    ("double-arrow", Condition::DoubleArrow),
    ("nabner", Condition::Nabner),
    ("slow-thermometer", Condition::SlowThermometer),
    ("lockout", Condition::Lockout(0)),
    ("xsum", Condition::XSum(0)),
    ("skyscraper", Condition::Skyscraper(0)),
    ("indexer", Condition::Indexer(0)),
];

impl Condition {
    /// Its name in [written rules](super::Shape::with_rules).
    pub fn name(&self) -> &'static str {
        let own = CONDITIONS.iter().find(|(_, blank)| discriminant(blank) == discriminant(self));
        match self {
            Self::Pairs(_) => "pairs",
            Self::Matches(Pattern { source: Some(_), .. }) => "regex",
            Self::Matches(_) => "automaton",
            Self::WeightedSum(..) => "sum",
            _ => own.expect("every condition has a name").0,
        }
    }

    /// The [`Pairs`](Self::Pairs) of digits from 1 to `size` that pass a test.
    pub fn pairs(size: u32, mut test: impl FnMut(u32, u32) -> bool) -> Self {
        let all = (1..=size).flat_map(|a| (1..=size).map(move |b| [a, b]));
        Self::Pairs(all.filter(|&[a, b]| test(a, b)).collect())
    }

    pub(super) fn keeps_digit_symmetry(&self) -> bool {
        matches!(self, Self::Distinct | Self::Palindrome | Self::Clone)
    }

    /// The condition of that name, with the numbers that follow the name.
    pub(super) fn from_words(name: &str, numbers: &[u32]) -> Result<Self, ConstraintError> {
        let mut condition: Self = name.parse()?;
        if let Self::Quadruple(digits) = &mut condition {
            digits.resize(numbers.len(), 0);
        }
        let (name, own) = (condition.name(), condition.numbers_mut());
        if own.len() != numbers.len() {
            let needs =
                if own.is_empty() { "cells, and no number" } else { "one number, then cells" };
            return Err(ConstraintError::Malformed(name, needs));
        }
        own.copy_from_slice(numbers);
        Ok(condition)
    }

    fn numbers_mut(&mut self) -> &mut [u32] {
        use Condition::*;
        match self {
            Cage(n) | Sum(n) | Arrow(n) | Sandwich(n) | Difference(n) | Ratio(n) | Whispers(n)
            | NotDifference(n) | NotRatio(n) | NotSum(n) | Modular(n) | Lockout(n) | XSum(n)
            | Skyscraper(n) | Indexer(n) => std::slice::from_mut(n),
            Quadruple(digits) => digits,
            _ => &mut [],
        }
    }
}

/// The condition of a [`name`](Self::name), with 0 for its number.
impl std::str::FromStr for Condition {
    type Err = ConstraintError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = CONDITIONS.iter().find(|(own, _)| *own == name);
        known.map(|(_, blank)| blank.clone()).ok_or_else(|| ConstraintError::unknown(name))
    }
}

/// A [`Condition`] on some cells. It displays as in [written rules](super::Shape::with_rules):
/// `cage 4 A1 A2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    condition: Condition,
    cells: Vec<Cell>,
}

impl Constraint {
    /// A constraint. It is checked when a [`Shape`](super::Shape) takes it.
    pub fn new(condition: Condition, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { condition, cells: cells.into_iter().collect() }
    }

    /// What it asks.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    /// Its cells, in order. A line that crosses itself has a cell twice.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// What it lacks to make sense in a grid.
    fn lack(&self, shape: &Shape) -> Option<&'static str> {
        use Condition::*;
        let (cells, count, size) = (&self.cells, self.cells.len(), shape.size());
        let repeats = || (1..count).any(|place| cells[..place].contains(&cells[place]));
        Some(match &self.condition {
            _ if count == 0 => "a cell",
            Distinct | Cage(_) | Renban | Nabner | Sandwich(_) | Quadruple(_) if repeats() => {
                "each of its cells only once"
            }
            Difference(_) | Ratio(_) | NotDifference(_) | NotRatio(_) | NotSum(_) | Lockout(_)
            | Indexer(_) | Pairs(_)
                if count < 2 =>
            {
                "two cells"
            }
            Sandwich(_) if count != size => "as many cells as there are digits",
            DoubleArrow if count < 3 => "three cells",
            WeightedSum(_, weights) if weights.len() != count => "a weight for each cell",
            Modular(0) => "a number above 0",
            RegionSum if shape.has(Variant::Latin) => "boxes or regions",
            Clone if count % 2 == 1 => "two halves of equal length",
            Quadruple(digits) if digits.len() > 4 => "at most four digits",
            &Arrow(bulb) if !(1..=LONGEST_BULB).contains(&bulb) || bulb as usize >= count => {
                "a bulb of 1 to 4 cells, and a shaft"
            }
            Arrow(2..) if size > 9 => "a bulb of one cell where digits go beyond 9",
            _ => return None,
        })
    }
}

/// Why a grid can't have a constraint.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// The rule of this name has a cell that the grid lacks.
    #[error("the rule `{0}` has the cell {1}, which is outside the grid")]
    Outside(&'static str, Cell),
    /// The rule of this name needs what is described.
    #[error("the rule `{0}` needs {1}")]
    Malformed(&'static str, &'static str),
    /// Written rules have a word that is no rule, number or cell.
    #[error("{0:?} is not a known rule, a number or a cell{hint}", hint = suggestion(.0))]
    Unknown(String),
    /// The sum of (cells × digits)² over all constraints is above 2²⁴.
    #[error("the rules are too many or too long: (cells x digits)^2 may add up to {MOST_WEIGHT}")]
    TooLarge,
    /// A regular expression is malformed, or its automaton takes over 1 MiB to build.
    #[error("the rule `regex` has a pattern that can't be used: {0}")]
    Regex(String),
    /// The patterns take over 2²² steps to unroll along their lines.
    #[error("the rules' automata are too large: they may take {MOST_STEPS} steps to unroll")]
    LargeAutomata,
}

impl ConstraintError {
    pub(super) fn unknown(word: &str) -> Self {
        Self::Unknown(word.chars().take(40).collect())
    }
}

fn suggestion(word: &str) -> String {
    Term::suggest(word).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// Checks all that a shape is to have: first its own constraints, and then more.
pub(super) fn validate(constraints: &[Constraint], shape: &Shape) -> Result<(), ConstraintError> {
    let (size, is_inside) = (shape.size(), |cell| shape.index(cell).is_some());
    let mut weight: usize = 0;
    for constraint in constraints {
        let terms = constraint.cells.len();
        // The partial sums are as many as if a cell came as often as its weight says.
        let span = match &constraint.condition {
            Condition::WeightedSum(_, weights) => {
                weights.iter().map(|it| it.unsigned_abs() as usize).fold(0, usize::saturating_add)
            }
            _ => terms,
        };
        weight = weight.saturating_add((terms * size * size).saturating_mul(span.max(terms)));
        let name = constraint.condition.name();
        if weight > MOST_WEIGHT {
            return Err(ConstraintError::TooLarge);
        } else if let Some(&cell) = constraint.cells.iter().find(|&&cell| !is_inside(cell)) {
            return Err(ConstraintError::Outside(name, cell));
        } else if let Some(lack) = constraint.lack(shape) {
            return Err(ConstraintError::Malformed(name, lack));
        }
    }
    let mut steps = MOST_STEPS;
    for Constraint { condition, cells } in &constraints[shape.constraints().len()..] {
        if let Condition::Matches(pattern) = condition {
            Automaton::of_pattern(pattern, (cells.len(), size as u32), &mut steps)
                .ok_or(ConstraintError::LargeAutomata)?;
        }
    }
    Ok(())
}
