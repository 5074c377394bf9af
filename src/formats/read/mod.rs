//! Bytes in, records out.

mod options;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

pub use options::{InputFormat, ReadOptions};

use super::Symbols;
use crate::sudoku::Grid;

/// Why a record can't be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<str>);

/// A doubt about a file as a whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The input ended without a record.
    #[error("no puzzle found")]
    NoPuzzle,
}

impl Warning {
    /// The line that raised the doubt, if one did.
    pub fn line(&self) -> Option<u64> {
        None
    }
}

/// A field of a record other than its puzzle.
#[derive(Clone, Debug)]
pub struct Column<'a> {
    name: Cow<'a, str>,
    value: Cow<'a, str>,
    is_json: bool,
}

impl Column<'_> {
    /// The name in the header or the JSON key, or else `column2`, `column3` and so on.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value, without its quotes and escapes.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether the value is JSON text that is no string: a number, literal, array or object.
    pub fn is_json(&self) -> bool {
        self.is_json
    }
}

#[derive(Debug)]
struct Entry {
    line: u64,
    text: Range<usize>,
    grid: Result<Grid, Fault>,
    is_verdict: bool,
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
        &self.chunk.text[self.entry.text.clone()]
    }

    /// The alphabet of its file.
    #[inline]
    pub fn symbols(self) -> &'a Symbols {
        self.chunk.symbols()
    }

    /// Its other fields, in order. They are split on each call.
    pub fn columns(self) -> Vec<Column<'a>> {
        Vec::new()
    }

    /// The solution that the record itself gives, if it has a field for one that is not empty.
    pub fn claimed_solution(self) -> Option<Result<Grid, Fault>> {
        None
    }

    /// The number of solutions that the record itself gives, as written: `17` or `2+`.
    pub fn claimed_count(self) -> Option<Cow<'a, str>> {
        None
    }

    /// The value of the column or key of that name, in any letter case. JSON's `null` is absent.
    pub(crate) fn field(self, name: &str) -> Option<Cow<'a, str>> {
        self.columns().into_iter().find(|c| c.name.eq_ignore_ascii_case(name)).map(|c| c.value)
    }

    /// The trimmed line, if [`ReadOptions::verdicts`] marked it. Its grid is then a fault.
    pub(crate) fn verdict(self) -> Option<Cow<'a, str>> {
        self.entry.is_verdict.then(|| String::from_utf8_lossy(self.text().trim_ascii()))
    }
}

/// A run of records, with their text. Refill one to reuse its memory.
#[derive(Debug, Default)]
pub struct Chunk {
    text: Vec<u8>,
    entries: Vec<Entry>,
    symbols: Symbols,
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

    /// What opens a file of this kind. The header, then any records' [`text`](Record::text) with
    /// the [`separator`](Self::separator) between them, then the [`footer`](Self::footer), make a
    /// file that reads as those records.
    pub fn header(&self) -> &[u8] {
        b""
    }

    /// What goes between the texts of two records.
    pub fn separator(&self) -> &'static [u8] {
        b""
    }

    /// What closes a file of this kind.
    pub fn footer(&self) -> &'static [u8] {
        b""
    }
}

/// Reads the records of one input.
pub struct Reader {
    input: BufReader<Box<dyn Read + Send>>,
    options: ReadOptions,
    line: u64,
    found: bool,
    warnings: Vec<Warning>,
    current: Chunk,
}

impl Reader {
    /// Reads a stream, such as a pipe.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 18, Box::new(input)),
            options: options.clone(),
            line: 0,
            found: false,
            warnings: Vec::new(),
            current: Chunk::new(),
        }
    }

    /// Reads an open file of any kind. For a regular file this is faster than [`new`](Self::new).
    pub fn from_file(file: File, options: &ReadOptions) -> Self {
        Self::new(file, options)
    }

    /// Reads the file at a path.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> io::Result<Self> {
        Ok(Self::from_file(File::open(path)?, options))
    }

    /// Reads text or bytes in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Self {
        Self::new(io::Cursor::new(bytes.into()), options)
    }

    /// Replaces the chunk's records with up to `max` new ones, and returns how many: 0 at the end
    /// of the input. It waits for the first record only.
    ///
    /// An error ends the input. It comes after all the records that were read before it.
    pub fn fill(&mut self, chunk: &mut Chunk, max: usize) -> io::Result<usize> {
        chunk.text.clear();
        chunk.entries.clear();
        while chunk.is_empty() || chunk.len() < max && self.input.buffer().contains(&b'\n') {
            let start = chunk.text.len();
            if self.input.read_until(b'\n', &mut chunk.text)? == 0 {
                self.warnings = Vec::from_iter((!self.found).then_some(Warning::NoPuzzle));
                break;
            }
            self.line += 1;
            if !chunk.text.ends_with(b"\n") {
                chunk.text.push(b'\n');
            }
            let text = String::from_utf8_lossy(chunk.text[start..].trim_ascii());
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let grid = text.parse::<Grid>().map_err(|error| error.to_string()).and_then(|grid| {
                let shape =
                    self.options.shape_of(grid.shape().size()).map_err(|e| e.to_string())?;
                Grid::new(&shape, grid.digits()).map_err(|error| error.to_string())
            });
            let is_verdict = grid.is_err() && self.options.verdicts.is_some_and(|test| test(&text));
            let (text, grid) = (start..chunk.text.len(), grid.map_err(|cause| Fault(cause.into())));
            chunk.entries.push(Entry { line: self.line, text, grid, is_verdict });
            self.found = true;
        }
        Ok(chunk.len())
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
        &self.warnings
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
