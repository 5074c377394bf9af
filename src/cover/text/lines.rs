//! Lines and words. They stay bytes, since that is how Knuth's programs compare names.

use std::io::BufRead;

use super::error::{ReadError, ReadErrorKind};
use crate::text;

const MOST_LINE_BYTES: usize = 128 << 20;

/// Also keeps messages short.
pub(super) const MOST_WORD_BYTES: usize = 1024;
pub(super) const TOO_LONG: &str = "a line may have 128 MiB, and a word 1024 bytes";

/// The lines of a text, and their numbers.
pub(super) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, line: Vec::new(), number: 0 }
    }

    /// The number of the current line, from 1. At the end of the text, it is that of the last.
    pub(super) fn number(&self) -> u64 {
        self.number.max(1)
    }

    /// An error in the current line.
    pub(super) fn error(&self, kind: impl Into<ReadErrorKind>) -> ReadError {
        ReadError::new(self.number(), kind)
    }

    pub(super) fn current(&self) -> &[u8] {
        &self.line
    }

    pub(super) fn into_rest(self) -> R {
        self.input
    }

    /// Moves to the next line, if there is one.
    pub(super) fn advance(&mut self) -> Result<bool, ReadError> {
        let found = self.fill().map_err(|kind| ReadError::new(self.number + 1, kind))?;
        self.number += u64::from(found);
        if !self.line.is_ascii() {
            self.line = with_plain_spaces(&self.line);
        }
        Ok(found)
    }

    /// Moves to the next line that has words, and is no comment.
    pub(super) fn advance_past(&mut self, comments: Comments) -> Result<bool, ReadError> {
        while self.advance()? {
            if has_content(&self.line, comments) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fill(&mut self) -> Result<bool, ReadErrorKind> {
        let found = text::read_line(&mut self.input, &mut self.line, MOST_LINE_BYTES)?;
        if memchr::memchr(0, &self.line).is_some() {
            return Err("this is not plain text (is it UTF-16 without a byte-order mark?)".into());
        } else if self.line.len() > MOST_LINE_BYTES {
            return Err(TOO_LONG.into());
        }
        Ok(found)
    }
}

/// Replaces the other spaces of UTF-8, and its byte-order mark, which come with pasted text.
fn with_plain_spaces(line: &[u8]) -> Vec<u8> {
    let is_odd = |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}');
    let mut plain = Vec::new();
    for chunk in line.utf8_chunks() {
        plain.extend(chunk.valid().replace(is_odd, " ").bytes());
        plain.extend(chunk.invalid());
    }
    plain
}

/// What makes a line a comment.
#[derive(Clone, Copy, Debug)]
pub(super) enum Comments {
    /// It starts with `|` or `//`.
    Bar,
    /// That, or `#` and a space. Without the space it may be a row that starts with `#N/A`.
    BarOrHash,
}

pub(super) fn has_content(line: &[u8], comments: Comments) -> bool {
    uncommented(line).next().is_some_and(|word| match comments {
        Comments::Bar => word[0] != b'|',
        Comments::BarOrHash => word[0] != b'|' && word != b"#",
    })
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|word| !word.is_empty())
}

/// The words before any that starts with `//`.
pub(super) fn uncommented(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(line).take_while(|word| !word.starts_with(b"//"))
}

pub(super) fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// The start of a word, for a message.
pub(super) fn shown(word: &[u8]) -> String {
    text::decode(&word[..word.len().min(MOST_WORD_BYTES)]).into_owned()
}
