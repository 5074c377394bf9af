//! The words for units, digits and eliminations, which the steps of both scales use.

use std::fmt;

use crate::formats::Symbols;
use crate::sudoku::Cell;

/// What a person calls a unit. Rows are lettered and the rest numbered, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::craft) enum UnitName {
    Row(u8),
    Numbered(&'static str, u8),
}

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Row(index) => write!(f, "row {}", char::from(b'A' + index)),
            Self::Numbered(kind, index) => write!(f, "{kind} {}", index + 1),
        }
    }
}

pub(in crate::craft) fn symbol(symbols: &Symbols, digit: u8) -> String {
    let mut bytes = Vec::new();
    symbols.append_digit(digit, &mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// "a", "a and b", "a, b and c", with any conjunction.
pub(in crate::craft) fn list(
    words: impl IntoIterator<Item: ToString>,
    conjunction: &str,
) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// Eliminations that are sorted by cell, as in "A1 and A2 lose 3; A5 loses 3 and 4".
pub(in crate::craft) fn losses(
    eliminated: impl Iterator<Item = (Cell, u8)>,
    symbols: &Symbols,
) -> String {
    let eliminated: Vec<_> = eliminated.collect();
    let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
    for lost in eliminated.chunk_by(|one, other| one.0 == other.0) {
        let digits = list(lost.iter().map(|&(_, digit)| symbol(symbols, digit)), "and");
        match groups.iter_mut().find(|group| group.0 == digits) {
            Some((_, cells)) => cells.push(lost[0].0),
            None => groups.push((digits, vec![lost[0].0])),
        }
    }
    let clause = |(digits, cells): (String, Vec<Cell>)| {
        let verb = if cells.len() == 1 { "loses" } else { "lose" };
        format!("{} {verb} {digits}", list(cells, "and"))
    };
    groups.into_iter().map(clause).collect::<Vec<_>>().join("; ")
}
