//! Reading Knuth's format, without his limits on names and colours.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, BufRead, Read};
use std::str::FromStr;

use crate::cover::{Problem, ProblemError};

const MOST_LINE_BYTES: u64 = 128 << 20;

/// Also keeps messages short.
const MOST_WORD_BYTES: usize = 1024;

/// Why a text is not a problem in Knuth's format, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ReadError {
    line: u64,
    kind: ReadErrorKind,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong with it.
    pub fn kind(&self) -> &ReadErrorKind {
        &self.kind
    }
}

/// The cause of a [`ReadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line is well formed, but the problem can't take it.
    #[error(transparent)]
    Problem(#[from] ProblemError<String>),
    /// The text has nothing but comments and empty lines.
    #[error("there is no line of items")]
    NoItems,
    /// A word of the first line is not `name`, `b|name` or `a:b|name`.
    #[error(
        "{0:?} is not an item: expected name, b|name or a:b|name, with bounds below 2^32 and no : \
         or | in the name"
    )]
    Item(String),
    /// The first line has a second `|` between items.
    #[error("a second | separates the items")]
    SecondBar,
    /// A secondary item has bounds.
    #[error("{0:?} is secondary, so it can't have bounds")]
    BoundedSecondary(String),
    /// A word of an option is not `name` or `name:colour`.
    #[error("{0:?} is not an entry: expected name or name:colour, with no : or | in the colour")]
    Entry(String),
    /// A line has more than 128 MiB, or a word more than 1024 bytes.
    #[error("a line may have 128 MiB, and a word {MOST_WORD_BYTES} bytes")]
    TooLong,
    /// The input has a NUL byte.
    #[error("this is not plain text (is it compressed, or UTF-16?)")]
    Binary,
}

/// An option that was dropped on reading, because it holds no primary item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    option: usize,
}

impl Warning {
    /// The option's line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// It counts options from 1, as the command line does.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option {} has no primary item, so it is dropped", self.option + 1)
    }
}

impl Problem<String, String> {
    /// Reads the format of Knuth's DLX programs. To read a string and ignore warnings, `parse` it.
    ///
    /// The first line names the primary items, each perhaps with bounds (`2|name`, `0:3|name`), and
    /// after a `|` the secondary ones. Each further line is an option, in which a secondary item
    /// may have a colour (`name:red`). A line that starts with `|` is a comment.
    pub fn read(mut input: impl BufRead, mut warn: impl FnMut(Warning)) -> Result<Self, ReadError> {
        let (mut problem, mut bytes, mut line) = (Self::default(), Vec::new(), 0);
        loop {
            line += 1;
            let at_line = |kind| ReadError { line, kind };
            let Some(text) = next_line(&mut input, &mut bytes).map_err(at_line)? else { break };
            let text = text.trim_start_matches('\u{feff}').trim_start();
            if text.is_empty() || text.starts_with('|') {
                continue;
            } else if problem.item_count() == 0 {
                problem.read_items(text).map_err(at_line)?;
                continue;
            }
            let option = problem.read_option(text).map_err(at_line)?;
            if problem.option(option).len() == 0 {
                warn(Warning { line, option });
            }
        }
        if problem.item_count() == 0 {
            return Err(ReadError { line: (line - 1).max(1), kind: ReadErrorKind::NoItems });
        }
        Ok(problem)
    }

    fn read_items(&mut self, text: &str) -> Result<(), ReadErrorKind> {
        let mut secondary = false;
        for word in words(text) {
            let mut word = word?;
            if let Some(rest) = word.strip_prefix('|') {
                if std::mem::replace(&mut secondary, true) {
                    return Err(ReadErrorKind::SecondBar);
                } else if rest.is_empty() {
                    continue;
                }
                word = rest;
            }
            let malformed = || ReadErrorKind::Item(word.to_owned());
            let (bounds, name) = word.split_once('|').map_or((None, word), |(b, n)| (Some(b), n));
            if name.is_empty() || name.contains([':', '|']) {
                return Err(malformed());
            }
            match (bounds, secondary) {
                (None, false) => self.add_primary(name.to_owned())?,
                (None, true) => self.add_secondary(name.to_owned())?,
                (Some(_), true) => return Err(ReadErrorKind::BoundedSecondary(name.to_owned())),
                (Some(bounds), false) => {
                    let (lower, upper) = bounds.split_once(':').unwrap_or((bounds, bounds));
                    let number = |text: &str| text.parse().map_err(|_| malformed());
                    self.add_primary_times(name.to_owned(), number(lower)?..=number(upper)?)?;
                }
            }
        }
        Ok(())
    }

    fn read_option(&mut self, text: &str) -> Result<usize, ReadErrorKind> {
        self.begin_option();
        for word in words(text) {
            let word = word?;
            let malformed = || ReadErrorKind::Entry(word.to_owned());
            match word.split_once(':') {
                None => self.push_entry(word, None::<&str>)?,
                Some(("", _) | (_, "")) => return Err(malformed()),
                // Most likely two entries that have lost the space between them.
                Some((_, colour)) if colour.contains([':', '|']) => return Err(malformed()),
                Some((name, colour)) => self.push_entry(name, Some(colour))?,
            }
        }
        Ok(self.end_option()?)
    }
}

impl FromStr for Problem<String, String> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), |_| ())
    }
}

/// The next line, taken as Latin-1 if it is not UTF-8.
fn next_line<'a>(
    input: &mut impl BufRead,
    bytes: &'a mut Vec<u8>,
) -> Result<Option<Cow<'a, str>>, ReadErrorKind> {
    bytes.clear();
    let length = input.take(MOST_LINE_BYTES + 1).read_until(b'\n', bytes)?;
    if bytes.contains(&0) {
        return Err(ReadErrorKind::Binary);
    } else if length as u64 > MOST_LINE_BYTES {
        return Err(ReadErrorKind::TooLong);
    }
    let latin1 = |_| bytes.iter().copied().map(char::from).collect();
    Ok((length > 0).then(|| str::from_utf8(bytes).map_or_else(latin1, Cow::Borrowed)))
}

fn words(text: &str) -> impl Iterator<Item = Result<&str, ReadErrorKind>> {
    text.split_whitespace().map(|word| {
        if word.len() > MOST_WORD_BYTES { Err(ReadErrorKind::TooLong) } else { Ok(word) }
    })
}
