//! Why a crosscheck could not be done.

use std::io;

use crate::craft;
use crate::engines::Unsupported;
use crate::search::Stop;

/// Why a crosscheck could not be done. A fault of the subject is no error, but a [`Failure`](super::Failure).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A [`Program`](super::Program) can't be made from the text.
    #[error("the command is empty, or has an unclosed quote")]
    Command,
    /// The program could not be started, or given its input.
    #[error("can't run {program}: {cause}")]
    #[non_exhaustive]
    Run {
        /// The command's first word.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The suite can't be made for this shape.
    #[error("can't make the suite: {0}")]
    Suite(craft::Error),
    /// The suite can't be made for rules beyond diagonals, windows and jigsaw regions.
    #[error("there is no suite for these rules; give puzzles of your own")]
    NoSuite,
    /// An engine can't take a puzzle.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// Our own solver was cancelled, or ran out of time.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<craft::Error> for Error {
    fn from(error: craft::Error) -> Self {
        match error {
            craft::Error::Stopped(stop) => Self::Stopped(stop),
            other => Self::Suite(other),
        }
    }
}
