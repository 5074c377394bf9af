//! The keys in which ISS packs a table of pairs, a regular expression or an automaton.

use std::collections::BTreeMap;

use crate::sudoku::{Condition, Pattern};

/// What stands among an automaton's cells between two segments of its line.
pub(super) const BREAK: &str = "-";

/// The most moves of an automaton that is made for one line.
const MOST_MOVES: usize = 1 << 17;

const BASE64_URL: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn sextets(key: &str) -> Option<Vec<usize>> {
    key.trim_end_matches('=').chars().map(|symbol| BASE64_URL.find(symbol)).collect()
}

/// A text without its percent escapes. Only names, which are not used, have any beyond ASCII.
pub(super) fn unescaped(text: &str) -> String {
    let mut pieces = text.split('%');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) if byte.is_ascii() => {
                text + char::from(byte).encode_utf8(&mut [0]) + &piece[2..]
            }
            _ => text + "%" + piece,
        }
    })
}

/// A bit for each pair, in order, from the lowest of each sextet. Zeros at the end are left out.
pub(super) fn pairs(key: &str, size: u32) -> Option<Condition> {
    let sextets = sextets(key).filter(|all| all.len() <= (size * size / 6 + 1) as usize)?;
    Some(Condition::pairs(size, |a, b| {
        let bit = ((a - 1) * size + b - 1) as usize;
        sextets.get(bit / 6).is_some_and(|sextet| sextet >> (bit % 6) & 1 == 1)
    }))
}

/// The bits of the bytes in a key, last first.
struct Bits(Vec<u32>);

impl Bits {
    fn of(key: &str) -> Option<Self> {
        let bits = |sextet: usize| (0..6).rev().map(move |bit| (sextet >> bit & 1) as u32);
        let mut bits = Vec::from_iter(sextets(key)?.into_iter().flat_map(bits));
        bits.truncate(bits.len() / 8 * 8);
        bits.reverse();
        Some(Self(bits))
    }

    /// A number of so many bits, highest first.
    fn take(&mut self, count: u32) -> Option<u32> {
        let rest = self.0.len().checked_sub(count as usize)?;
        Some(self.0.drain(rest..).rfold(0, |number, bit| number << 1 | bit))
    }
}

/// The expression, in the syntax of [`Pattern::regex`].
pub(super) fn regex(key: &str) -> Option<String> {
    let text: String = if key.contains('%') {
        unescaped(key)
    } else {
        let mut bits = Bits::of(key)?;
        std::iter::from_fn(|| char::from_u32(bits.take(8)?)).collect()
    };
    // In ISS a `?` after a repetition makes it optional, and not lazy.
    Some(text.replace(char::is_whitespace, "").replace("+?", "*").replace("}?", "}{0,1}"))
}

/// A header, and then each state's moves: as a list, or packed as a set of digits and their targets.
/// The start states come first, and then the other accepting ones.
pub(super) fn automaton(key: &str) -> Option<Pattern> {
    if key.is_empty() {
        return Some(Pattern::automaton(Vec::new(), Vec::new()));
    }
    let mut bits = Bits::of(key)?;
    let is_packed = bits.take(2).filter(|&format| format < 2)? == 1;
    let (state_bits, digits) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, ends) = (bits.take(state_bits)?, bits.take(state_bits)?);
    // States count from 1 here, which leaves 0 to do what any of the start states does.
    let mut accepting = Vec::from_iter(starts + 1..=starts + ends);
    for state in (1..=starts).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(state));
    }
    let head_bits = if is_packed { digits } else { bits.take(4)? };
    let (mut moves, digit_bits) = (Vec::new(), digits.next_power_of_two().ilog2());
    for state in (1..).take_while(|_| head_bits > 0) {
        let Some(head) = bits.take(head_bits) else { break };
        for place in 0..if is_packed { digits } else { head } {
            if !is_packed || head >> place & 1 == 1 {
                let digit = if is_packed { place } else { bits.take(digit_bits)? } + 1;
                let to = bits.take(state_bits)? + 1;
                moves.push([state, digit, to]);
                moves.extend((state <= starts).then_some([0, digit, to]));
            }
        }
    }
    (!bits.0.contains(&1)).then(|| Pattern::automaton(moves, accepting))
}

/// The automaton for a line's cells alone, unless it is too large. The given one also reads each
/// break, as the digit after the highest. So a state here is one of its own, at one place.
pub(super) fn across_breaks(pattern: &Pattern, line: &[&str], size: u32) -> Option<Pattern> {
    if !line.contains(&BREAK) {
        return Some(pattern.clone());
    }
    // The states here, each by the states that it stands for, which only breaks make several.
    let (mut layer, mut moves, mut count) = (vec![(vec![0], 0)], Vec::new(), 1);
    for &step in line {
        if step == BREAK {
            layer.iter_mut().for_each(|(own, _)| *own = pattern.after(own, size + 1));
            continue;
        }
        let mut next = BTreeMap::new();
        for ((own, from), digit) in layer.iter().flat_map(|it| (1..=size).map(move |d| (it, d))) {
            for target in pattern.after(own, digit) {
                let fresh = count + next.len() as u32;
                moves.push([*from, digit, *next.entry(target).or_insert(fresh)]);
            }
            if moves.len() > MOST_MOVES {
                return None;
            }
        }
        count += next.len() as u32;
        layer = next.into_iter().map(|(target, state)| (vec![target], state)).collect();
    }
    let accepting = layer.iter().filter(|(own, _)| pattern.accepts_in(own)).map(|it| it.1);
    Some(Pattern::automaton(moves, accepting.collect()))
}
