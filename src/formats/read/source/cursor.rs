//! A place in the text. Copy one to look ahead.

use std::borrow::Cow;
use std::io;

use memchr::{memchr2, memchr2_iter};

use super::typography::to_ascii;
use crate::text::line_end;

/// The most bytes in a record, and the furthest that anything looks ahead.
pub(crate) const MAX_RECORD: usize = 1 << 20;

/// Why a step of reading could not be taken.
#[derive(Debug)]
pub(crate) enum Halt {
    /// It needs text that has not arrived yet.
    Starved,
    /// It needs text beyond [`MAX_RECORD`], or beyond a failed read.
    Clipped,
    /// The input can't be read any further.
    Refused(io::Error),
}

impl From<io::Error> for Halt {
    fn from(refusal: io::Error) -> Self {
        Self::Refused(refusal)
    }
}

pub(crate) type Step<T> = Result<T, Halt>;

/// What follows the text in view.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Open,
    Clipped,
    Final,
}

/// A line without its end.
pub(crate) struct Line<'a> {
    pub(crate) start: Cursor<'a>,
    pub(crate) raw: &'a [u8],
    /// With typographic characters made plain.
    pub(crate) text: Cow<'a, str>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
    pub(crate) line: u64,
    end: End,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8], line: u64, end: End) -> Self {
        Self { text, at: 0, line, end }
    }

    /// A cursor on a text that is all there.
    pub(crate) fn over(text: &'a [u8]) -> Self {
        Self::new(text, 1, End::Final)
    }

    /// The bytes passed, and the line reached.
    pub(crate) fn position(&self) -> (usize, u64) {
        (self.at, self.line)
    }

    /// All the text ahead that is in view.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// The text between an earlier cursor and this one.
    pub(crate) fn since(&self, earlier: Self) -> &'a [u8] {
        &self.text[earlier.at..self.at]
    }

    /// Succeeds if the input ends where the view does.
    pub(crate) fn require_end(&self) -> Step<()> {
        match self.end {
            End::Open => Err(Halt::Starved),
            End::Clipped => Err(Halt::Clipped),
            End::Final => Ok(()),
        }
    }

    /// The byte at an offset from here, or `None` past the end of the input.
    #[inline]
    pub(crate) fn byte(&self, offset: usize) -> Step<Option<u8>> {
        match self.rest().get(offset) {
            Some(&byte) => Ok(Some(byte)),
            None => self.require_end().map(|()| None),
        }
    }

    pub(crate) fn starts_line(&self) -> bool {
        self.at > 0 && matches!(self.text[self.at - 1], b'\n' | b'\r')
    }

    /// Moves within a line.
    #[inline]
    pub(crate) fn advance(&mut self, length: usize) {
        self.at += length;
    }

    /// Moves over so much text, or to the end of the input if the length is unknown.
    pub(crate) fn advance_or_finish(&mut self, length: Option<usize>) -> Step<()> {
        let length = length.map_or_else(|| self.require_end().map(|()| self.rest().len()), Ok)?;
        self.advance_over_lines(length);
        Ok(())
    }

    /// Moves over text that may hold line ends, and does not stop inside one.
    pub(crate) fn advance_over_lines(&mut self, length: usize) {
        let rest = self.rest();
        let ends_line =
            |&at: &usize| !matches!(rest[at..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]);
        self.line += memchr2_iter(b'\n', b'\r', &rest[..length]).filter(ends_line).count() as u64;
        self.at += length;
    }

    /// The rest of this line, or its first `most` bytes.
    pub(crate) fn peek(&self, most: usize) -> Step<&'a [u8]> {
        let view = &self.rest()[..self.rest().len().min(most)];
        match memchr2(b'\n', b'\r', view) {
            Some(length) => Ok(&view[..length]),
            None if view.len() < most && self.end == End::Open => Err(Halt::Starved),
            None => Ok(view),
        }
    }

    /// Moves past the rest of this line and its end, and returns the former.
    pub(crate) fn pass_line(&mut self) -> Step<&'a [u8]> {
        let rest = self.rest();
        let Some(end) = line_end(rest) else {
            self.require_end()?;
            self.at = self.text.len();
            return Ok(rest);
        };
        if self.end == End::Open && matches!(rest[end.start..], [b'\r'] | [b'\r', b'\r']) {
            return Err(Halt::Starved);
        }
        self.at += end.end;
        self.line += 1;
        Ok(&rest[..end.start])
    }

    /// The start of the next line, if that is within reach.
    pub(crate) fn below(mut self) -> Step<Self> {
        self.line().map(|_| self)
    }

    /// The next line, or `None` if there is no whole line within reach.
    pub(crate) fn line(&mut self) -> Step<Option<Line<'a>>> {
        let (start, is_empty) = (*self, self.rest().is_empty());
        match self.pass_line() {
            Ok(raw) if !is_empty => Ok(Some(Line { start, raw, text: to_ascii(raw) })),
            Ok(_) | Err(Halt::Clipped) => Ok(None),
            Err(halt) => Err(halt),
        }
    }
}
