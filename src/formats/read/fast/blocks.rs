//! Lending a stretch of plain lines to other threads, a block of bytes at a time.
//!
//! The reader hands out blocks without looking into them, in the hope that every line fits the last
//! one's pattern. A thread parses its block, and then learns from the block before it whether that
//! hope has held so far, and at which line. After the first line that does not fit, all blocks are
//! void, and the reader takes the input back from there. So no record is read other than by the
//! pattern, or by the general path.

use std::collections::VecDeque;
use std::fs::File;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use memchr::{memchr, memrchr};

use super::lines::Pattern;
use crate::formats::read::chunk::Chunk;
use crate::formats::read::notation::has_blank;
use crate::formats::read::row::Dialect;
use crate::formats::read::source::{Cursor, Window, read_at};
use crate::search::unpoisoned;

/// How far past its end a block is read, for its last line and the one after. Longer lines end the
/// stretch.
const OVERLAP: usize = 1024;

/// How far the blocks are known to be plain.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    blocks: u64,
    offset: u64,
    line: u64,
    /// Whether the line at `offset` is not for a block.
    is_broken: bool,
    pub(crate) records: u64,
    /// Whether the last of those had something left to solve.
    pub(crate) has_blank: bool,
}

/// What the blocks of a stretch share.
struct Relay {
    pattern: Pattern,
    dialect: Arc<Dialect>,
    progress: Mutex<Progress>,
    turn: Condvar,
}

impl Relay {
    /// Waits until so many blocks have been parsed.
    fn after(&self, blocks: u64) -> MutexGuard<'_, Progress> {
        unpoisoned(self.turn.wait_while(unpoisoned(self.progress.lock()), |it| it.blocks < blocks))
    }
}

/// The reader's side.
pub(crate) struct Stretch {
    relay: Arc<Relay>,
    /// The length of the first line.
    pub(crate) width: usize,
    /// The blocks handed out, and where the next begins.
    blocks: u64,
    offset: u64,
    /// Of an input that can't be read twice, the blocks that may yet be taken back.
    held: VecDeque<(Range<u64>, Arc<[u8]>)>,
}

/// The lines that begin within some bytes of the input.
pub(crate) struct Block {
    relay: Arc<Relay>,
    number: u64,
    span: Range<u64>,
    bytes: Bytes,
}

enum Bytes {
    File(Arc<File>),
    /// The block's lines, and one more.
    Held(Arc<[u8]>),
}

impl Stretch {
    /// A stretch from where the window stands, if the line there fits.
    pub(crate) fn new(pattern: Pattern, dialect: &Arc<Dialect>, window: &Window) -> Option<Self> {
        let (offset, cursor) = (window.offset(), window.cursor());
        let width = pattern.length(cursor.rest()).filter(|&width| width < OVERLAP / 4)?;
        let progress = Mutex::new(Progress { offset, line: cursor.line, ..Progress::default() });
        let relay = Relay { pattern, dialect: dialect.clone(), progress, turn: Condvar::new() };
        Some(Self { relay: relay.into(), width, blocks: 0, offset, held: VecDeque::new() })
    }

    /// A block of about so many lines, unless the stretch has ended or a stream has too few ready.
    pub(crate) fn next(&mut self, window: &mut Window, lines: usize) -> Option<Block> {
        let progress = *self.relay.after(0);
        if progress.is_broken || (window.is_stopped)() {
            return None;
        }
        let (start, number, length) = (self.offset, self.blocks, lines * self.width);
        let (bytes, length) = match &window.file {
            Some(file) => (Bytes::File(file.clone()), length),
            None => {
                self.held.retain(|(span, _)| span.end > progress.offset);
                let ready = window.ready(length + 2 * self.width);
                let end = memrchr(b'\n', ready)?;
                let own = memrchr(b'\n', &ready[..end])? + 1;
                let bytes: Arc<[u8]> = ready[..=end].into();
                self.held.push_back((start..start + own as u64, bytes.clone()));
                window.consume((own, progress.line));
                (Bytes::Held(bytes), own)
            }
        };
        (self.offset, self.blocks) = (start + length as u64, number + 1);
        Some(Block { relay: self.relay.clone(), number, span: start..self.offset, bytes })
    }

    /// Waits for the blocks that are out, and sets the window to the first line that none has taken.
    pub(crate) fn take_back(self, window: &mut Window) -> Progress {
        let progress = *self.relay.after(self.blocks);
        let unread = self.held.iter().map(|(Range { start, end }, bytes)| {
            &bytes[(progress.offset.clamp(*start, *end) - start) as usize..(end - start) as usize]
        });
        window.go_to(progress.offset, progress.line, &Vec::from_iter(unread).concat());
        progress
    }
}

/// A block's puzzles as bare digits. Its buffers serve one block after another.
#[derive(Default)]
pub(crate) struct Digits {
    pub(crate) puzzles: Vec<[u8; 81]>,
    /// If they were asked for, the solutions of the first so many, which claim nothing else.
    pub(crate) claims: Vec<[u8; 81]>,
    /// The line of the first puzzle, and its number among the stretch's.
    pub(crate) line: u64,
    pub(crate) first: u64,
    buffer: Vec<u8>,
    /// Where in a file's buffer the puzzles' lines are, with the one after them.
    text: Range<usize>,
}

impl Block {
    /// Finds the puzzles, and waits for the blocks before this one. It has none if one of those
    /// ended the stretch. This must be done, once, for every block.
    pub(crate) fn parse(&self, digits: &mut Digits, wants_claims: bool) {
        let Digits { puzzles, claims, buffer, .. } = digits;
        let length = (self.span.end - self.span.start) as usize;
        let (text, own) = match &self.bytes {
            Bytes::Held(bytes) => (&bytes[..], length),
            // The byte before the block shows whether it begins with a line.
            Bytes::File(file) => {
                let wanted = 1 + length + OVERLAP;
                buffer.resize(buffer.len().max(wanted), 0);
                let filled = read_at(file, &mut buffer[..wanted], self.span.start - 1);
                let first = memchr(b'\n', &buffer[..filled]).map_or(filled, |at| at + 1);
                digits.text = first..filled;
                (&buffer[first..filled], (1 + length).saturating_sub(first))
            }
        };
        puzzles.clear();
        claims.clear();
        let taken = self.relay.pattern.digits((text, own), puzzles, wants_claims.then_some(claims));

        let mut progress = self.relay.after(self.number);
        (digits.line, digits.first) = (progress.line, progress.records);
        if progress.is_broken || progress.offset + own as u64 != self.span.end {
            puzzles.clear();
            progress.is_broken = true;
        } else {
            progress.offset += taken as u64;
            progress.line += puzzles.len() as u64;
            progress.records += puzzles.len() as u64;
            progress.has_blank = puzzles.last().map_or(progress.has_blank, |it| has_blank(it));
            progress.is_broken = taken < own;
        }
        claims.truncate(puzzles.len());
        progress.blocks += 1;
        self.relay.turn.notify_all();
    }

    /// Replaces a chunk's records with the first so many of those that were parsed into `digits`.
    pub(crate) fn records(&self, digits: &Digits, most: usize, chunk: &mut Chunk) {
        let mut cursor = Cursor::over(match &self.bytes {
            Bytes::Held(bytes) => bytes,
            Bytes::File(_) => &digits.buffer[digits.text.clone()],
        });
        cursor.line = digits.line;
        chunk.clear();
        self.relay.pattern.run(cursor, chunk, most);
        chunk.speak(&self.relay.dialect);
    }
}
