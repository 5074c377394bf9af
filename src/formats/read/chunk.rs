//! Records, and the runs in which they are handed out.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::fault::Fault;
use super::frame::RecordKind;
use super::row::{Dialect, Row};
use super::source::decode;
use crate::formats::setters::Doubt;
use crate::formats::symbols::Symbols;
use crate::sudoku::{Grid, Shape};

#[derive(Debug)]
pub(super) struct Entry {
    pub(super) grid: Result<Grid, Fault>,
    pub(super) line: u64,
    /// The place of its text in the chunk's.
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) kind: RecordKind,
}

/// One puzzle of a file, or what stands in its place.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    chunk: &'a Chunk,
    entry: &'a Entry,
}

impl<'a> Record<'a> {
    /// The line on which it starts, from 1.
    #[inline]
    pub fn line(self) -> u64 {
        self.entry.line
    }

    /// The puzzle, or why it can't be read.
    #[inline]
    pub fn grid(self) -> Result<&'a Grid, &'a Fault> {
        self.entry.grid.as_ref()
    }

    /// The record as it came, with its line end. See [`Chunk::header`].
    #[inline]
    pub fn text(self) -> &'a [u8] {
        &self.chunk.text[self.entry.start as usize..self.entry.end as usize]
    }

    /// The alphabet of its file, unless that is for grids of another size.
    #[inline]
    pub fn symbols(self) -> &'a Symbols {
        let symbols = self.chunk.symbols();
        let is_other = |size| self.grid().is_ok_and(|grid| grid.shape().size() != size);
        if symbols.size().is_some_and(is_other) { &Symbols::USUAL } else { symbols }
    }

    /// Whether its puzzle has rules that its cells and the reader's options don't give, so that
    /// they must be written with it.
    pub fn has_own_rules(self) -> bool {
        let options = &self.chunk.dialect.spelling.options;
        self.grid().map(Grid::shape).is_ok_and(|shape| {
            *shape != Shape::SAMURAI && options.shape_of(shape.size()).as_ref() != Ok(shape)
        })
    }

    /// The records that were read with it.
    pub(crate) fn chunk(self) -> &'a Chunk {
        self.chunk
    }

    /// Whether it is a grid of several lines with words above it.
    #[inline]
    pub(crate) fn has_title(self) -> bool {
        self.entry.kind == RecordKind::Grid { has_title: true }
    }

    /// The trimmed line, if [`ReadOptions::verdicts`] marked it. Its grid is then a fault.
    pub(crate) fn verdict(self) -> Option<Cow<'a, str>> {
        (self.entry.kind == RecordKind::Verdict).then(|| decode(self.text().trim_ascii()))
    }

    #[inline]
    pub(super) fn row(self) -> Row<'a> {
        Row { text: self.text(), kind: self.entry.kind, dialect: &self.chunk.dialect }
    }
}

/// A run of records, with their text. Refill one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    pub(super) text: Vec<u8>,
    pub(super) entries: Vec<Entry>,
    /// Runs of records that may have more rules than were read.
    pub(super) doubts: Vec<(Range<usize>, Doubt)>,
    pub(super) symbols: Symbols,
    pub(super) dialect: Arc<Dialect>,
}

impl Chunk {
    /// An empty chunk.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no records.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The record at an index.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        self.entries.get(index).map(|entry| Record { chunk: self, entry })
    }

    /// The records, in input order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.entries.iter().map(|entry| Record { chunk: self, entry })
    }

    /// The file's alphabet.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The size that the file has fixed for all of its grids, unless its records state their own.
    #[cfg(feature = "cli")]
    pub(crate) fn fixed_size(&self) -> Option<usize> {
        let is_stated = || self.get(0).is_some_and(|first| first.field("size").is_some());
        self.dialect.spelling.size().filter(|_| !is_stated())
    }

    /// What opens a file of this kind. The header, then any records' [`text`](Record::text) with
    /// the [`separator`](Self::separator) between them, then the [`footer`](Self::footer), make a
    /// file that reads as those records.
    pub fn header(&self) -> &[u8] {
        &self.dialect.header
    }

    /// What goes between the texts of two records.
    pub fn separator(&self) -> &'static [u8] {
        match self.dialect.kind {
            RecordKind::Item => b",\n",
            RecordKind::Grid { .. } => b"\n",
            _ => b"",
        }
    }

    /// What closes a file of this kind.
    pub fn footer(&self) -> &'static [u8] {
        match self.dialect.kind {
            RecordKind::Item => b"\n]\n",
            RecordKind::Element => b"</opensudoku>\n",
            _ => b"",
        }
    }

    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
    }

    /// Sets the dialect in which its records are written.
    pub(super) fn speak(&mut self, dialect: &Arc<Dialect>) {
        self.symbols = dialect.spelling.symbols().unwrap_or_default();
        self.dialect = dialect.clone();
    }

    /// Notes a doubt about the records from `first` on.
    pub(super) fn doubt(&mut self, first: usize, doubt: &Doubt) {
        match self.doubts.last_mut() {
            Some((run, last)) if run.end == first && last == doubt => run.end = self.entries.len(),
            _ => self.doubts.push((first..self.entries.len(), doubt.clone())),
        }
    }

    /// Adds a record with the text of these pieces, and a line end if it needs one.
    #[inline]
    pub(super) fn add(
        &mut self,
        line: u64,
        text: &[&[u8]],
        kind: RecordKind,
        grid: Result<Grid, Fault>,
    ) {
        let start = self.text.len();
        text.iter().for_each(|piece| self.text.extend_from_slice(piece));
        if kind != RecordKind::Item && !matches!(self.text[start..], [.., b'\n' | b'\r']) {
            self.text.push(b'\n');
        }
        let (start, end) = (start as u32, self.text.len() as u32);
        self.entries.push(Entry { grid, line, start, end, kind });
    }
}
