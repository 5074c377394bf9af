//! What reading a problem can complain of.

use std::{fmt, io};

use super::lines::MOST_WORD_BYTES;
use super::{InputFormat, Named};
use crate::cover::ProblemError;

/// Why a text is not a problem, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ReadError {
    line: u64,
    kind: ReadErrorKind,
}

impl ReadError {
    pub(super) fn new(line: u64, kind: ReadErrorKind) -> Self {
        Self { line, kind }
    }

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
    /// A word of the first line is not `name`, `b|name`, `a:b|name` or `name[a:b]`.
    #[error(
        "{0:?} is not an item: expected name, b|name, a:b|name or name[a:b], with bounds below \
         2^32 and no : or | in the name"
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
    #[error("this is not plain text (is it UTF-16 without a byte-order mark?)")]
    Binary,
    /// A cost is not a whole number, or an option's costs come to more than a `u64`.
    #[error("{0:?} is not a cost: expected | and a whole number, such as |25, in all below 2^64")]
    Cost(String),
    /// The text breaks a rule of a format other than Knuth's.
    #[error("{0}")]
    Malformed(String),
    /// The text is in this format of another solver.
    #[error("this is {0}, which is not read: give Knuth's format, a 0/1 matrix or OR-Library's")]
    Foreign(&'static str),
    /// The text is a different problem in each of two formats.
    #[error("this can be read as {} or as {}: choose with --input-format", .0.name(), .1.name())]
    Ambiguous(InputFormat, InputFormat),
}

/// A likely mistake: an option that was dropped, because it holds no primary item; or a matrix
/// whose last column is empty and has no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Dropped(usize),
    EmptyColumn,
}

impl Warning {
    pub(super) fn if_dropped(
        problem: &Named,
        option: usize,
        line: u64,
        warn: &mut dyn FnMut(Self),
    ) {
        if problem.option(option).len() == 0 {
            warn(Self { line, cause: Cause::Dropped(option) });
        }
    }

    pub(super) fn empty_column(line: u64) -> Self {
        Self { line, cause: Cause::EmptyColumn }
    }

    /// The line that it is about, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }
}

/// It counts options from 1, as the command line does.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Cause::Dropped(option) => {
                write!(f, "option {} has no primary item, so it is dropped", option + 1)
            }
            Cause::EmptyColumn => {
                f.write_str("the last column is empty and has no name, so it is not an item")
            }
        }
    }
}
