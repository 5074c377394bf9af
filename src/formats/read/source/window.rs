//! The text that has arrived and is not yet used up.

use std::io::{self, Read};

use super::cursor::{Cursor, End, MAX_RECORD};
use super::decode::{self, Bytes};
use super::pipe::{Patience, Pipe};

/// Bytes asked for at a time: few enough to stay in the processor's cache.
const READ: usize = 1 << 17;

pub(crate) struct Window {
    input: Bytes,
    is_decoded: bool,
    patience: Patience,
    buffer: Vec<u8>,
    /// The unused text is `buffer[start..end]`, and begins on `line`.
    start: usize,
    end: usize,
    line: u64,
    /// How the input ended, once it has.
    ending: Option<io::Result<()>>,
}

impl Window {
    /// A window on an input that never keeps its reader waiting.
    pub(crate) fn on_stored(input: impl Read + Send + 'static) -> Self {
        Self::new(Box::new(input), Patience::default())
    }

    /// A window on an input that may.
    pub(crate) fn on_stream(input: impl Read + Send + 'static) -> Self {
        let patience = Patience::default();
        Self::new(Box::new(Pipe::new(input, patience.clone())), patience)
    }

    fn new(input: Bytes, patience: Patience) -> Self {
        let buffer = Vec::new();
        Self { input, is_decoded: false, patience, buffer, start: 0, end: 0, line: 1, ending: None }
    }

    /// A cursor at the first unused byte. It never sees more than [`MAX_RECORD`] bytes, so that
    /// what is read does not depend on how much has arrived.
    pub(crate) fn cursor(&self) -> Cursor<'_> {
        let text = &self.buffer[self.start..self.end];
        let end = match self.ending {
            _ if text.len() > MAX_RECORD => End::Clipped,
            Some(Ok(())) => End::Final,
            Some(Err(_)) => End::Clipped,
            None => End::Open,
        };
        Cursor::new(&text[..text.len().min(MAX_RECORD)], self.line, end)
    }

    /// Uses up the text before a cursor's [`position`](Cursor::position).
    pub(crate) fn consume(&mut self, (length, line): (usize, u64)) {
        self.start += length;
        self.line = line;
    }

    /// The error that cut the text short, if that is why a cursor is clipped.
    pub(crate) fn take_error(&mut self) -> Option<io::Error> {
        self.ending.take_if(|end| end.is_err() && self.end - self.start <= MAX_RECORD)?.err()
    }

    /// Reads on. Returns false if nothing is ready and `wait` is not set.
    pub(crate) fn extend(&mut self, wait: bool) -> bool {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let (held, goal) = (self.end, self.end + READ);
        if self.buffer.len() < goal {
            self.buffer.resize(goal, 0);
        }
        // Taking all that is ready saves parsing a long record anew for each of its pieces.
        while self.end < goal && self.ending.is_none() {
            let wait = wait && self.end == held;
            self.patience.set(wait);
            match self.read(goal) {
                Ok(0) => self.ending = Some(Ok(())),
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && !wait => break,
                Err(error) => self.ending = Some(Err(error)),
            }
        }
        self.end > held || self.ending.is_some()
    }

    pub(crate) fn stop_when(&mut self, test: super::pipe::Stop) {
        self.patience.stop_when(test);
    }

    fn read(&mut self, goal: usize) -> io::Result<usize> {
        self.patience.check()?;
        if !std::mem::replace(&mut self.is_decoded, true) {
            self.input = decode::text(std::mem::replace(&mut self.input, Box::new(io::empty())))?;
        }
        self.input.read(&mut self.buffer[self.end..goal])
    }
}
