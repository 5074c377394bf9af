//! Reading Knuth's format, without his limits on names and colours.

use std::collections::{HashMap, HashSet};
use std::io::BufRead;

use super::error::{ReadError, ReadErrorKind, Warning};
use super::lines::{Comments, Lines, MOST_WORD_BYTES, TOO_LONG, number, shown, uncommented};
use crate::cover::problem::{TextProblem, is_cost};
use crate::text::decode;

const NO_ITEMS: &str = "there is no line of items";
const NO_ITEM: &str = "is not an item: expected name, b|name, a:b|name or name[a:b], with bounds \
                       below 2^32 and no : or | in the name";
const NO_ENTRY: &str =
    "is not an entry: expected name or name:colour, with no : or | in the colour";
const NO_COST: &str =
    "is not a cost: expected | and a whole number, such as |25 or |-3, in all within 2^64 of 0";

pub(super) fn read(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<TextProblem, ReadError> {
    let mut reader = Reader::default();
    if !lines.advance_past(Comments::Bar)? {
        return Err(lines.error(NO_ITEMS));
    }
    reader.read_items(lines.current()).map_err(|kind| lines.error(kind))?;
    let first = lines.number();
    while lines.advance_past(Comments::Bar)? {
        let option = reader.read_option(lines.current()).map_err(|kind| lines.error(kind))?;
        Warning::if_dropped(&reader.problem, option, lines.number(), warn);
    }
    let problem = reader.problem;
    let mut items = problem.item_labels().iter().zip(problem.matrix().lengths());
    if items.any(|(name, holders)| name == "#" && holders == 0) {
        let cause = "no option holds the item #: a comment starts with | or //";
        return Err(ReadError::new(first, cause));
    }
    Ok(problem)
}

/// Reads the same after a line that counts the items and the options.
pub(super) fn read_counted(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<TextProblem, ReadError> {
    lines.advance_past(Comments::Bar)?;
    let counts = counts(lines.current()).ok_or_else(|| lines.error(NO_ITEMS))?;
    let problem = read(lines, warn)?;
    let found = [problem.item_count(), problem.option_count()];
    if found != counts {
        return Err(lines.error(format!(
            "the first line counts {} items and {} options, but there are {} and {}",
            counts[0], counts[1], found[0], found[1]
        )));
    }
    Ok(problem)
}

/// The numbers of a line that is just two numbers.
pub(super) fn counts(line: &[u8]) -> Option<[usize; 2]> {
    uncommented(line).take(3).map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[derive(Default)]
struct Reader {
    problem: TextProblem,
    spellings: Spellings,
}

impl Reader {
    fn read_items(&mut self, line: &[u8]) -> Result<(), ReadErrorKind> {
        // Counted first, since an item takes many times the memory of its name.
        TextProblem::check_items(uncommented(line).filter(|word| word != b"|").count() as u64)?;
        let mut secondary = false;
        for word in uncommented(line) {
            let mut word = short(word)?;
            if let Some(rest) = word.strip_prefix(b"|") {
                if std::mem::replace(&mut secondary, true) {
                    return Err("a second | separates the items".into());
                } else if rest.is_empty() {
                    continue;
                }
                word = rest;
            }
            let malformed = || fault(word, NO_ITEM);
            let (bounds, name) = bounded(word).map_or((None, word), |(b, n)| (Some(b), n));
            if name.is_empty() || has_mark(name) {
                return Err(malformed());
            }
            self.spellings.note(name);
            let name = self.spellings.label(name).to_owned();
            match (bounds, secondary) {
                (None, false) => self.problem.add_primary(name)?,
                (None, true) => self.problem.add_secondary(name)?,
                (Some(_), true) => {
                    return Err(format!("{name:?} is secondary, so it can't have bounds").into());
                }
                (Some(bounds), false) => {
                    let (lower, upper) = split(bounds, b':').unwrap_or((bounds, bounds));
                    let lower = if lower.is_empty() { Some(0) } else { number(lower) };
                    let (lower, upper) = lower.zip(number(upper)).ok_or_else(malformed)?;
                    self.problem.add_primary_times(name, lower..=upper)?;
                }
            }
        }
        Ok(())
    }

    fn read_option(&mut self, line: &[u8]) -> Result<usize, ReadErrorKind> {
        let mut cost: Option<i128> = None;
        self.problem.begin_option();
        for word in uncommented(line) {
            if let Some(digits) = short(word)?.strip_prefix(b"|") {
                let sum = number(digits).and_then(|more| cost.unwrap_or(0).checked_add(more));
                cost = Some(sum.filter(|&sum| is_cost(sum)).ok_or_else(|| fault(word, NO_COST))?);
                continue;
            }
            let (name, colour) = split(word, b':').map_or((word, None), |(n, c)| (n, Some(c)));
            // A longer colour with a mark is most likely two entries that lost the space between.
            let is_bad = |colour: &[u8]| colour.is_empty() || colour.len() > 1 && has_mark(colour);
            if name.is_empty() || colour.is_some_and(is_bad) {
                return Err(fault(word, NO_ENTRY));
            }
            self.spellings.note(name);
            colour.inspect(|colour| self.spellings.note(colour));
            let colour = colour.map(|colour| self.spellings.label(colour));
            self.problem.push_entry(self.spellings.label(name), colour)?;
        }
        let option = self.problem.end_option()?;
        cost.inspect(|&cost| self.problem.set_cost(option, cost));
        Ok(option)
    }
}

/// The labels of names that are not ASCII. Names with different bytes get different labels.
#[derive(Default)]
struct Spellings {
    labels: HashMap<Vec<u8>, String>,
    used: HashSet<String>,
}

impl Spellings {
    fn note(&mut self, name: &[u8]) {
        if name.is_ascii() || self.labels.contains_key(name) {
            return;
        }
        let mut label = decode(name).into_owned();
        if !self.used.insert(label.clone()) {
            label = format!("{label} ({})", name.escape_ascii());
        }
        self.labels.insert(name.to_vec(), label);
    }

    /// The label of a name that has been noted.
    fn label<'a>(&'a self, name: &'a [u8]) -> &'a str {
        match str::from_utf8(name) {
            Ok(text) if text.is_ascii() => text,
            _ => &self.labels[name],
        }
    }
}

fn fault(word: &[u8], cause: &str) -> ReadErrorKind {
    format!("{:?} {cause}", shown(word)).into()
}

fn short(word: &[u8]) -> Result<&[u8], ReadErrorKind> {
    if word.len() > MOST_WORD_BYTES { Err(TOO_LONG.into()) } else { Ok(word) }
}

/// The bounds and the name of `a:b|name` or `name[a:b]`. Knuth's names hold no `:`, so the latter
/// is none of them, as `name[b]` is.
fn bounded(word: &[u8]) -> Option<(&[u8], &[u8])> {
    split(word, b'|').or_else(|| {
        let rest = word.strip_suffix(b"]")?;
        let open = rest.iter().rposition(|&byte| byte == b'[')?;
        rest[open..].contains(&b':').then(|| (&rest[open + 1..], &rest[..open]))
    })
}

fn split(word: &[u8], mark: u8) -> Option<(&[u8], &[u8])> {
    word.iter().position(|&byte| byte == mark).map(|at| (&word[..at], &word[at + 1..]))
}

fn has_mark(word: &[u8]) -> bool {
    word.contains(&b':') || word.contains(&b'|')
}
