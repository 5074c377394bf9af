//! The words for units, digits and eliminations, which the steps of both scales use.

use std::fmt;

use crate::formats::Symbols;
use crate::sudoku::Cell;

/// What a person calls a unit. Rows are lettered and the rest numbered, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct UnitName(pub(super) &'static str, pub(super) usize);

impl fmt::Display for UnitName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self("row", index) => write!(f, "row {}", char::from(b'A' + index as u8)),
            Self(kind, index) => write!(f, "{kind} {}", index + 1),
        }
    }
}

/// Words are made before their alphabet is known, so they hold each digit as the character of that
/// number in Unicode's private use area.
const PRIVATE_USE: u32 = 0xE000;

pub(super) fn symbol(digit: u8) -> char {
    char::from_u32(PRIVATE_USE + u32::from(digit)).expect("the area has room for any byte")
}

/// Puts each [`symbol`] into an alphabet.
pub(super) fn spell(words: &str, symbols: &Symbols) -> String {
    let mut bytes = Vec::with_capacity(words.len());
    for character in words.chars() {
        match u32::from(character).checked_sub(PRIVATE_USE) {
            Some(digit) => symbols.append_digit(digit as u8, &mut bytes),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// "a", "a and b", "a, b and c", with any conjunction.
pub(super) fn list(words: impl IntoIterator<Item: ToString>, conjunction: &str) -> String {
    let mut words: Vec<String> = words.into_iter().map(|word| word.to_string()).collect();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} {conjunction} {last}", words.join(", ")) }
}

/// Eliminations that are sorted by cell, as in "A1 and A2 lose 3; A5 loses 3 and 4".
pub(super) fn losses(eliminated: &[(Cell, u8)]) -> String {
    let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
    for lost in eliminated.chunk_by(|one, other| one.0 == other.0) {
        let digits = list(lost.iter().map(|&(_, digit)| symbol(digit)), "and");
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
