//! How a user's own rules are written. Their arguments are more than a few plain numbers.

use std::fmt;

use super::{Cell, Condition, Constraint, ConstraintError, Pattern};
use crate::sudoku::notation::{cells_named, words};

/// Whether a word names one of them, other than `sum`. They are not in the vocabulary, since
/// solvers' logs and data sets have such words for other things.
pub(crate) fn is_own_rule(name: &str) -> bool {
    ["pairs", "regex", "automaton"].iter().any(|own| own.eq_ignore_ascii_case(name))
}

impl Constraint {
    /// The constraint that a written rule is, if it is of these kinds.
    pub(crate) fn own(rule: &str) -> Result<Option<Self>, ConstraintError> {
        let (name, rest) = rule.split_once(char::is_whitespace).unwrap_or((rule, ""));
        let all = Vec::from_iter(words(rest));
        let is_number = |word: &&&str| word.starts_with(|it: char| it.is_ascii_digit());
        let (lists, cells) = all.split_at(all.iter().take_while(is_number).count());
        let (condition, cells) = match &*name.to_ascii_lowercase() {
            "sum" if rest.contains(['*', '-']) => return weighted_sum(&all).map(Some),
            "pairs" => {
                let pairs = lists.iter().map(|word| joined(word)).collect::<Option<_>>();
                let needs = ConstraintError::Malformed("pairs", "pairs such as 1-2, then cells");
                (Condition::Pairs(pairs.ok_or(needs)?), cells_named(cells)?)
            }
            "automaton" => {
                let moves = Vec::from_iter(lists.iter().filter_map(|word| joined(word)));
                let accepting = Vec::from_iter(lists.iter().filter_map(|word| word.parse().ok()));
                if moves.len() + accepting.len() != lists.len() {
                    let needs = "moves such as 0-5-1 and accepting states, then cells";
                    return Err(ConstraintError::Malformed("automaton", needs));
                }
                (Condition::Matches(Pattern::automaton(moves, accepting)), cells_named(cells)?)
            }
            "regex" => {
                // A pattern may have commas.
                let (source, cells) = (rest.trim_start().split_once(char::is_whitespace))
                    .ok_or(ConstraintError::Malformed("regex", "a pattern, then cells"))?;
                let cells = cells_named(&Vec::from_iter(words(cells)))?;
                (Condition::Matches(Pattern::regex(source)?), cells)
            }
            _ => return Ok(None),
        };
        Ok(Some(Self::new(condition, cells)))
    }
}

/// So many numbers with hyphens between them.
fn joined<const N: usize>(word: &str) -> Option<[u32; N]> {
    word.split('-').map(|it| it.parse().ok()).collect::<Option<Vec<u32>>>()?.try_into().ok()
}

fn weighted_sum(words: &[&str]) -> Result<Constraint, ConstraintError> {
    let term = |word: &&str| match (word.split_once('*'), word.strip_prefix('-')) {
        (Some((weight, cell)), _) => weight.parse::<i32>().ok().zip(Cell::from_name(cell)),
        (None, Some(cell)) => Some((-1, Cell::from_name(cell)?)),
        (None, None) => Some((1, Cell::from_name(word)?)),
    };
    let read = words.split_first().and_then(|(total, terms)| {
        let (weights, cells): (Vec<_>, Vec<_>) = terms.iter().map(term).collect::<Option<_>>()?;
        Some(Constraint::new(Condition::WeightedSum(total.parse().ok()?, weights), cells))
    });
    read.ok_or(ConstraintError::Malformed("sum", "a total, then terms such as A1, -A2 or 10*A3"))
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.condition.name())?;
        match &self.condition {
            Condition::WeightedSum(total, weights) => {
                write!(f, " {total}")?;
                return weights
                    .iter()
                    .zip(&self.cells)
                    .try_for_each(|(by, it)| write!(f, " {by}*{it}"));
            }
            Condition::Pairs(pairs) => pairs.iter().try_for_each(|[a, b]| write!(f, " {a}-{b}"))?,
            Condition::Matches(Pattern { source: Some(source), .. }) => write!(f, " {source}")?,
            Condition::Matches(Pattern { moves, accepting, .. }) => {
                moves.iter().try_for_each(|[from, digit, to]| write!(f, " {from}-{digit}-{to}"))?;
                accepting.iter().try_for_each(|state| write!(f, " {state}"))?;
            }
            named => named.clone().numbers_mut().iter().try_for_each(|it| write!(f, " {it}"))?,
        }
        self.cells.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}
