//! One step of reading: the layout in force finds a record, and the file's dialect is learnt.

use std::sync::Arc;

use super::cells::{Reading, Spelling};
use super::chunk::{Chunk, Dialect, Kind};
use super::columns::Fields;
use super::fault::{Cause, Warning};
use super::layouts::fast::Pattern;
use super::layouts::nested::Nested;
use super::layouts::text::{Event, Text};
use super::layouts::{Found, xml};
use super::options::jigsaw;
use super::source::{Cursor, Halt, Step};
use super::{ReadOptions, roles, small};
use crate::formats::Symbols;

enum Layout {
    Text,
    Table,
    Nested(Nested),
    Xml { is_root_open: bool },
}

pub(super) struct Parser {
    pub(super) dialect: Arc<Dialect>,
    pub(super) warnings: Vec<Warning>,
    layout: Layout,
    text: Text,
    pattern: Option<Pattern>,
    records: u64,
}

impl Parser {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            dialect: Arc::new(Dialect { spelling: Spelling::new(options), ..Dialect::default() }),
            warnings: Vec::new(),
            layout: Layout::Text,
            text: Text::default(),
            pattern: None,
            records: 0,
        }
    }

    /// Adds up to `most` records by the fast path, and returns the position after them.
    pub(super) fn sprint(
        &mut self,
        cursor: Cursor,
        chunk: &mut Chunk,
        most: usize,
    ) -> (usize, u64) {
        let Some(pattern) = self.pattern else { return cursor.position() };
        let position = pattern.run(cursor, chunk, most);
        if position != cursor.position() {
            self.records += position.1 - cursor.line_number();
            self.text.resume();
        }
        position
    }

    /// Moves on by one record, which it adds to the chunk, or by something that is none.
    pub(super) fn step(&mut self, cursor: &mut Cursor, chunk: &mut Chunk) -> Step<()> {
        let (dialect, spelling) = (&*self.dialect, &self.dialect.spelling);
        let found = match (&mut self.layout, &dialect.table) {
            (Layout::Xml { is_root_open }, _) => xml::step(cursor, is_root_open, spelling)?,
            (Layout::Nested(nested), _) => {
                let found = nested.step(cursor, spelling)?;
                if nested.is_done {
                    self.layout = Layout::Text;
                }
                found
            }
            (Layout::Table, Some(table)) => table.step(cursor, spelling)?,
            _ => return self.step_in_text(cursor, chunk),
        };
        if let Some(found) = found {
            let reading = small::confirm(found.reading, *cursor, spelling)?;
            self.add(Found { reading, ..found }, chunk);
        }
        Ok(())
    }

    fn step_in_text(&mut self, cursor: &mut Cursor, chunk: &mut Chunk) -> Step<()> {
        match self.text.step(cursor, &self.dialect, self.records)? {
            Event::Record(found) => {
                self.add(found, chunk);
                return Ok(());
            }
            Event::Nothing if !self.text.is_skipping() => return Ok(()),
            Event::Nothing => {}
            Event::Heading(header) => Arc::make_mut(&mut self.dialect).header = header.to_vec(),
            Event::Table(table, header) => {
                let dialect = Arc::make_mut(&mut self.dialect);
                (dialect.table, dialect.header) = (Some(table), header.to_vec());
                self.layout = Layout::Table;
            }
            Event::Nested(nested) => self.layout = Layout::Nested(nested),
            Event::Xml => self.layout = Layout::Xml { is_root_open: false },
        }
        self.pattern = None;
        Ok(())
    }

    /// Adds a record that is too long to look at, if reading can go on at the end of its line.
    pub(super) fn add_too_long(&mut self, line: u64, chunk: &mut Chunk) -> bool {
        let has_lines = matches!(self.layout, Layout::Text | Layout::Table);
        if has_lines {
            let reading = Err(Cause::TooLong);
            self.add(Found { line, text: Vec::new().into(), kind: Kind::Line, reading }, chunk);
        }
        has_lines
    }

    fn add(&mut self, Found { line, text, kind, reading }: Found, chunk: &mut Chunk) {
        let reading = reading.and_then(|reading| self.with_regions(reading, &text, kind));
        if !self.dialect.spelling.is_settled() {
            let dialect = Arc::make_mut(&mut self.dialect);
            dialect.kind = kind;
            if let Ok(reading) = &reading {
                dialect.is_paired = kind == Kind::Pair;
                if dialect.spelling.options.symbols.is_none() && fits_two_alphabets(reading) {
                    self.warnings.push(Warning::AlphabetAssumed { line });
                }
                dialect.spelling.settle(reading);
            }
        }
        let Dialect { spelling, table, is_paired, .. } = &*self.dialect;
        if reading.is_ok() {
            let is_fast =
                spelling.is_classic() && matches!(kind, Kind::Fields | Kind::Pair | Kind::Row);
            self.pattern =
                is_fast.then(|| Pattern::of(&text, table.as_ref(), *is_paired)).flatten();
        }
        let start = chunk.text_len();
        chunk.push_text(&text);
        if !text.ends_with(b"\n") && !text.ends_with(b"\r") && self.dialect.kind != Kind::Item {
            chunk.push_text(b"\n");
        }
        let grid = reading.map(|reading| reading.grid).map_err(Cause::into);
        chunk.push(line, start..chunk.text_len(), kind, grid);
        self.records += 1;
    }

    /// Gives a jigsaw the regions in its record. Without them it would have wrong answers, so a
    /// file that has some must not be read as classic by default.
    fn with_regions(&self, reading: Reading, text: &[u8], kind: Kind) -> Result<Reading, Cause> {
        let spelling = &self.dialect.spelling;
        let options = &spelling.options;
        let is_unasked = !spelling.is_settled()
            && options.variants.is_empty()
            && reading.grid.shape().boxes().is_some();
        if !spelling.needs_regions() && !is_unasked {
            return Ok(reading);
        }
        let columns =
            Fields { text, kind, grid: Some(&reading.grid), dialect: &self.dialect }.columns();
        let mut layouts = columns.iter().filter_map(|column| match column.name() {
            name if roles::names_solution(name) => None,
            name if roles::names_regions(name) => jigsaw(column.value()).ok(),
            _ => roles::regions(column.value()),
        });
        match layouts.find(|shape| shape.size() == reading.grid.shape().size()) {
            Some(_) if is_unasked => Err(Cause::UnaskedRegions),
            Some(shape) => Ok(reading.reshaped(&shape)),
            None if is_unasked => Ok(reading),
            None => Err(Cause::NoRegions),
        }
    }

    /// Draws the conclusions that need the whole input, which ends on `line`.
    pub(super) fn finish(&mut self, line: u64) -> Step<()> {
        let cut_off = |what| Err(Halt::Refused(Cause::Unfinished(what).refusal(line)));
        match &self.layout {
            Layout::Nested(nested) if !nested.is_closed() => return cut_off("lists and objects"),
            Layout::Xml { is_root_open: true } => return cut_off("XML elements"),
            _ => {}
        }
        let (found, size) = (self.records, self.dialect.spelling.size().unwrap_or(9) as u64);
        self.warnings.extend(self.text.shifted.map(|line| Warning::Shifted { line }));
        if let Some((announced, line)) = self.text.numbers.announced() {
            let is_size = matches!(self.dialect.kind, Kind::Grid { .. })
                && (announced == size || announced.pow(2) == size);
            if ![0, found].contains(&announced) && !is_size {
                self.warnings.push(Warning::CountDiffers { line, announced, found });
            }
        }
        if found == 0 {
            self.warnings.push(Warning::NoPuzzle);
        }
        Ok(())
    }
}

/// Whether a grid read as `1-9A-G` or the like has letters, but not the last one.
fn fits_two_alphabets(Reading { grid, symbols }: &Reading) -> bool {
    let highest = grid.digits().iter().max().map_or(0, |&digit| usize::from(digit));
    *symbols == Symbols::default() && (10..grid.shape().size()).contains(&highest)
}
