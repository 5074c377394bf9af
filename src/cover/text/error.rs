//! What reading a problem can complain of.

use std::{fmt, io};

use crate::cover::problem::{ProblemError, TextProblem};

/// Why a text is not a problem, and where.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ReadError {
    line: u64,
    kind: ReadErrorKind,
}

impl ReadError {
    pub(super) fn new(line: u64, kind: impl Into<ReadErrorKind>) -> Self {
        Self { line, kind: kind.into() }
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
    /// The text breaks a rule of its format, or its format is unclear.
    #[error("{0}")]
    Malformed(String),
}

impl From<String> for ReadErrorKind {
    fn from(cause: String) -> Self {
        Self::Malformed(cause)
    }
}

impl From<&str> for ReadErrorKind {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

/// A likely mistake: an option that was dropped, because it holds no primary item; or a matrix
/// whose last column is empty and has no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    line: u64,
    cause: Mistake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mistake {
    Dropped(usize),
    EmptyColumn,
}

impl Warning {
    pub(super) fn if_dropped(
        problem: &TextProblem,
        option: usize,
        line: u64,
        warn: &mut dyn FnMut(Self),
    ) {
        if problem.option(option).len() == 0 {
            warn(Self { line, cause: Mistake::Dropped(option) });
        }
    }

    pub(super) fn empty_column(line: u64) -> Self {
        Self { line, cause: Mistake::EmptyColumn }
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
            Mistake::Dropped(option) => {
                write!(f, "option {} has no primary item, so it is dropped", option + 1)
            }
            Mistake::EmptyColumn => {
                f.write_str("the last column is empty and has no name, so it is not an item")
            }
        }
    }
}
