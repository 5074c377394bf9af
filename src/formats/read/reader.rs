//! The loop that feeds the parser, and decides when to wait for input.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memchr::memchr2;

use super::chunk::{Chunk, Record};
use super::doubts;
use super::fast::{Block, Stretch};
use super::fault::{Cause, Warning};
use super::options::ReadOptions;
use super::parser::Parser;
use super::source::{Halt, MAX_RECORD, Step, Window};
use crate::engines::Solver;

/// The text at which a chunk is full, however few its records.
const FULL_CHUNK: usize = 4 << 20;

/// The most of one line that is passed over in order to reach the next.
const MAX_PASSED: usize = 32 << 20;

/// Reads the records of one input, in bounded memory.
///
/// What it reads depends on the input's bytes alone, with one exception: a puzzle on a pipe does not
/// wait for rules on the lines below it. If some come after all, they end the input with an error.
pub struct Reader {
    pub(super) window: Window,
    pub(super) parser: Parser,
    /// How much has been passed of a line that is too long.
    passed: Option<usize>,
    /// How reading ended, once it has. An error is handed out once.
    ending: Option<io::Result<()>>,
    current: Chunk,
    /// The lines that are lent to other threads.
    pub(super) stretch: Option<Stretch>,
    /// For the puzzles that come with drawings or prose.
    solver: Option<Solver>,
}

impl Reader {
    /// Reads a stream, such as a pipe. A thread of its own waits for the stream's data, and ends
    /// with the stream, or at its next read after the reader is dropped. The stream must block:
    /// [`WouldBlock`](io::ErrorKind::WouldBlock) is an error like any other.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        Self::on(Window::on_stream(input), options)
    }

    /// Reads an open file of any kind. For a regular file this is faster than [`new`](Self::new).
    pub fn from_file(file: File, options: &ReadOptions) -> Self {
        if file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            Self::on(Window::on_file(file), options)
        } else {
            Self::new(file, options)
        }
    }

    /// Reads the file at a path.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> io::Result<Self> {
        Ok(Self::from_file(File::open(path)?, options))
    }

    /// Reads text or bytes in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Self {
        Self::from_stored(io::Cursor::new(bytes.into()), options)
    }

    /// Reads an input that never keeps its reader waiting, and so needs no thread.
    pub fn from_stored(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        Self::on(Window::on_stored(input), options)
    }

    pub(super) fn on(mut window: Window, options: &ReadOptions) -> Self {
        let monitor = options.monitor.clone();
        window.is_stopped = Box::new(move || monitor.is_cancelled());
        let (parser, current) = (Parser::new(options), Chunk::new());
        Self { window, parser, passed: None, ending: None, current, stretch: None, solver: None }
    }

    /// Replaces the chunk's records with up to `max` new ones, and returns how many: 0 at the end
    /// of the input. It waits for the first record only. A `max` of 0 is taken for 1.
    ///
    /// An error ends the input. It comes after all the records that were read before it. Input
    /// that is binary or past a limit gives one of kind [`InvalidData`](io::ErrorKind::InvalidData).
    pub fn fill(&mut self, chunk: &mut Chunk, max: usize) -> io::Result<usize> {
        chunk.clear();
        let max = max.max(1);
        while self.ending.is_none() && chunk.len() < max && chunk.text.len() < FULL_CHUNK {
            match self.step(chunk, max) {
                Ok(()) => {}
                Err(Halt::Starved) if !self.parser.is_idle => {
                    self.parser.is_idle = !self.window.extend(false);
                }
                Err(Halt::Starved) if self.window.extend(chunk.is_empty()) => {
                    self.parser.is_idle = false;
                }
                Err(Halt::Starved) => break,
                Err(Halt::Refused(refusal)) => self.ending = Some(Err(refusal)),
                Err(Halt::Clipped) => self.pass_or_fail(chunk),
            }
        }
        self.parser.is_idle = false;
        if !chunk.doubts.is_empty() {
            let solver = self.solver.get_or_insert_with(|| {
                let ReadOptions { timeout, monitor, .. } = &self.parser.dialect.spelling.options;
                Solver::new().threads(1).timeout(*timeout).monitor(monitor.clone())
            });
            doubts::settle(chunk, solver, &mut self.parser.warnings);
        }
        chunk.speak(&self.parser.dialect);
        match &mut self.ending {
            Some(ending) if chunk.is_empty() => std::mem::replace(ending, Ok(())).map(|()| 0),
            _ => Ok(chunk.len()),
        }
    }

    /// Hands out about so many lines unread, if they are likely to be plain. Once it does not,
    /// [`recall`](Self::recall) must come before [`fill`](Self::fill).
    pub(crate) fn lend(&mut self, lines: usize) -> Option<Block> {
        if self.stretch.is_none() && self.passed.is_none() && self.ending.is_none() {
            let (pattern, dialect) = (self.parser.pattern_to_lend()?, &self.parser.dialect);
            self.stretch = Stretch::new(pattern, dialect, &self.window);
        }
        self.stretch.as_mut()?.next(&mut self.window, lines)
    }

    /// Waits until the blocks that are out have been parsed, and returns how many records they had.
    pub(crate) fn recall(&mut self) -> u64 {
        let Some(stretch) = self.stretch.take() else { return 0 };
        let lent = stretch.take_back(&mut self.window);
        self.parser.pass_lent(&lent);
        lent.records
    }

    /// The next record, or `None` at the end of the input.
    pub fn next_record(&mut self) -> io::Result<Option<Record<'_>>> {
        let mut chunk = std::mem::take(&mut self.current);
        self.fill(&mut chunk, 1)?;
        self.current = chunk;
        Ok(self.current.get(0))
    }

    /// The doubts about the input so far. The list is complete once the input has ended.
    pub fn warnings(&self) -> &[Warning] {
        &self.parser.warnings
    }

    fn step(&mut self, chunk: &mut Chunk, max: usize) -> Step<()> {
        let mut cursor = self.window.cursor();
        let line = cursor.line;
        if cursor.byte(0)?.is_none() {
            self.parser.finish(line)?;
            self.ending = Some(Ok(()));
            return Ok(());
        }
        if let Some(passed) = self.passed {
            match memchr2(b'\n', b'\r', cursor.rest()) {
                _ if passed > MAX_PASSED => return Err(Cause::TooLong.refusal(line).into()),
                Some(0) => self.passed = cursor.pass_line().map(|_| None)?,
                length => {
                    let length = length.unwrap_or(cursor.rest().len());
                    cursor.advance(length);
                    self.passed = Some(passed + length);
                }
            }
        } else {
            let position = self.parser.run_fast(cursor, chunk, max - chunk.len());
            if position != cursor.position() {
                self.window.consume(position);
                return Ok(());
            }
            self.parser.step(&mut cursor, chunk)?;
        }
        self.window.consume(cursor.position());
        Ok(())
    }

    /// Deals with a record that can't be seen whole: a read failed, or it is too long.
    fn pass_or_fail(&mut self, chunk: &mut Chunk) {
        let cursor = self.window.cursor();
        let (line, is_long) = (cursor.line, cursor.rest().len() == MAX_RECORD);
        if let Some(error) = self.window.take_error() {
            self.ending = Some(Err(error));
        } else if is_long && self.parser.add_too_long(line, chunk) {
            self.passed = Some(0);
        } else {
            self.ending = Some(Err(Cause::TooLong.refusal(line)));
        }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
