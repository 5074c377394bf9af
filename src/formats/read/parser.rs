//! One step of reading: a part is framed, a record is read, and the file's dialect is learnt.

use std::sync::Arc;

use super::cells;
use super::chunk::Chunk;
use super::fast::{Pattern, Progress, Stencil};
use super::fault::{Cause, Warning};
use super::frame::{self, Below, Context, Framer, Header, Part, RecordKind, Titles};
use super::notation::said::{self, Said};
use super::notation::{Reading, Spelling, has_blank};
use super::options::ReadOptions;
use super::row::{Dialect, Field, Roles, Row};
use super::source::{BYTE_ORDER_MARK, Cursor, Halt, Step, to_ascii};
use crate::formats::setters::Doubt;
use crate::formats::symbols::Symbols;
use crate::sudoku::Grid;

/// How much of the text since the last record is kept, for a title or a stencil.
const KEPT_FILLER: usize = 4096;

/// Learning a stencil costs as much as reading a record, so one that fails waits for so many.
const RECORDS_PER_STENCIL: u64 = 16;

/// A record's line, its text, the bytes before that which are its own too, and its kind.
type Framed<'a> = (u64, &'a [u8], usize, RecordKind);

#[derive(Default)]
pub(super) struct Parser {
    pub(super) dialect: Arc<Dialect>,
    pub(super) warnings: Vec<Warning>,
    framer: Framer,
    /// The input's byte-order mark, if any, once its start has been seen.
    mark: Option<&'static [u8]>,
    heading: Vec<u8>,
    filler: Vec<u8>,
    titles: Titles,
    /// Whether a stream has no more for now, so that a puzzle can't wait for what is below it.
    pub(super) is_idle: bool,
    /// Whether what is below the last record has been seen, and if so whether that refused it.
    below: Option<bool>,
    /// The doubt about the last record, and so about those that are written just like it.
    doubt: Option<Doubt>,
    records: u64,
    /// The kind and depth of the last record, and whether it had something left to solve.
    last: Option<(RecordKind, usize)>,
    follows_puzzle: bool,
    pattern: Option<Pattern>,
    stencil: Option<Stencil>,
    /// The record from which a stencil may next be learnt.
    next_stencil: u64,
    #[cfg(test)]
    pub(super) is_slow: bool,
}

impl Parser {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let dialect = Dialect { spelling: Spelling::new(options), ..Dialect::default() };
        Self { dialect: Arc::new(dialect), ..Self::default() }
    }

    /// Adds up to `most` records by a fast path, and returns the position after them.
    pub(super) fn run_fast(&mut self, at: Cursor, chunk: &mut Chunk, most: usize) -> (usize, u64) {
        let (before, mut position) = (chunk.len(), at.position());
        #[cfg(test)]
        let most = if self.is_slow { 0 } else { most };
        if let Some(pattern) = self.pattern.filter(|_| self.framer.is_between_lines()) {
            position = pattern.run(at, chunk, most);
        }
        if chunk.len() > before {
            self.framer.pass_puzzle_lines();
            self.stencil = None;
        } else if let Some(stencil) = self.stencil.as_ref().filter(|_| self.filler.is_empty()) {
            position = stencil.run(at, chunk, most);
        }
        if let Some(last) = chunk.entries[before..].last() {
            self.records += (chunk.len() - before) as u64;
            self.follows_puzzle = last.grid.as_ref().is_ok_and(|grid| has_blank(grid.digits()));
            self.filler.clear();
            self.doubt.iter().for_each(|doubt| chunk.doubt(before, doubt));
        }
        position
    }

    /// The pattern, if lines that fit it can be read without the parser.
    pub(super) fn pattern_to_lend(&self) -> Option<Pattern> {
        self.pattern.filter(|_| self.framer.is_between_lines() && self.doubt.is_none())
    }

    /// Takes note of the lines that others have read.
    pub(super) fn pass_lent(&mut self, lent: &Progress) {
        if lent.records > 0 {
            self.framer.pass_puzzle_lines();
            (self.stencil, self.follows_puzzle) = (None, lent.has_blank);
            self.records += lent.records;
            self.filler.clear();
        }
    }

    /// Moves on by one part. If that is a record, it adds one to the chunk, readable or not.
    pub(super) fn step(&mut self, cursor: &mut Cursor, chunk: &mut Chunk) -> Step<()> {
        if self.mark.is_none() {
            let has_mark = cursor.peek(BYTE_ORDER_MARK.len())? == BYTE_ORDER_MARK;
            cursor.advance(self.mark.insert(if has_mark { BYTE_ORDER_MARK } else { &[] }).len());
            return Ok(());
        }
        let (start, line, mut framer) = (*cursor, cursor.line, self.framer.clone());
        let part = framer.next(cursor, self.context())?;
        match part {
            Part::Record { kind, lead, content } => {
                let is_grid = matches!(kind, RecordKind::Grid { .. });
                let (below, is_seen) = match kind {
                    RecordKind::Line | RecordKind::Grid { .. } if self.takes_rules() => {
                        match frame::below(cursor, cursor.since(start), is_grid) {
                            Err(Halt::Starved) if self.is_idle => (Below::default(), false),
                            below => (below?, true),
                        }
                    }
                    _ => (Below::default(), true),
                };
                let (text, is_value) =
                    (cursor.since(start), kind == RecordKind::Item || kind == RecordKind::Value);
                let text = if is_value { text.trim_ascii_end() } else { text };
                let row = Row { text, kind, dialect: &self.dialect };
                let has_rules_below = is_seen.then_some(!below.said.is_empty());
                let said = [self.titles.said(), framer.said(), below.said].concat();
                let reading = match cells::read(row, content, Below { said, ..below }) {
                    Ok(own)
                        if !is_grid && !cells::stands(&own, *cursor, &row.dialect.spelling)? =>
                    {
                        Err(Cause::CutOff { size: own.grid.shape().size() })
                    }
                    reading => reading,
                };
                (self.framer, self.below) = (framer, has_rules_below);
                self.add((line, text, lead, kind), reading, chunk);
                return Ok(());
            }
            Part::Header(header) => self
                .take_header(header, cursor.since(start))
                .map_err(|cause| cause.refusal(line))?,
            Part::Filler | Part::Aside => {
                let text = cursor.since(start);
                if self.takes_rules() && framer.depth() + self.framer.depth() == 0 {
                    self.take_title(line, text, matches!(part, Part::Aside))?;
                }
                if self.filler.len() > 2 * KEPT_FILLER {
                    self.filler.drain(..self.filler.len() - KEPT_FILLER);
                }
                self.filler.extend(text);
            }
        }
        self.framer = framer;
        Ok(())
    }

    /// Adds a record that is too long to look at, if reading can go on at the end of its line.
    pub(super) fn add_too_long(&mut self, line: u64, chunk: &mut Chunk) -> bool {
        if self.framer.is_in_lines() {
            self.add((line, &[], 0, RecordKind::Line), Err(Cause::TooLong), chunk);
        }
        self.framer.is_in_lines()
    }

    /// Draws the conclusions that need the whole input, which ends on `line`.
    pub(super) fn finish(&mut self, line: u64) -> Step<()> {
        let warnings = self.framer.finish(self.context()).map_err(|cause| cause.refusal(line))?;
        self.warnings.extend(warnings);
        match self.titles.unused.filter(|_| self.records > 0 && self.below != Some(true)) {
            Some(line) if !self.dialect.spelling.options.ignores("all") => {
                Err(Cause::LateRules.refusal(line).into())
            }
            _ => Ok(()),
        }
    }

    /// Answers have no rules of their own.
    fn takes_rules(&self) -> bool {
        self.dialect.spelling.options.verdicts.is_none()
    }

    /// Takes note of what the text between records says.
    fn take_title(&mut self, line: u64, text: &[u8], is_comment: bool) -> Step<()> {
        if !text.iter().any(u8::is_ascii_alphabetic) {
            return Ok(());
        }
        let (text, before) = (to_ascii(text), self.titles.said());
        if is_comment {
            said::by_comment(&text).into_iter().for_each(|said| self.titles.add_lasting(said));
        } else {
            let said = said::by_title(text.trim());
            let has_cells = said.iter().any(|said| matches!(said, Said::Unknown(_)));
            if has_cells && self.records > 0 && self.below.is_none() {
                return Err(Cause::LateRules.refusal(line).into());
            }
            self.titles.add(line, said);
        }
        if self.titles.said() != before {
            (self.pattern, self.stencil) = (None, None);
        }
        Ok(())
    }

    fn context(&self) -> Context<'_> {
        let (spelling, table) = (&self.dialect.spelling, self.dialect.table.as_ref());
        // Among answers, a solution that follows its puzzle is the very record that is wanted.
        let follows_puzzle = self.follows_puzzle && spelling.options.verdicts.is_none();
        let (table, heading) = (table.map(|(table, _)| table), &self.heading);
        Context { spelling, table, heading, records: self.records, follows_puzzle }
    }

    fn take_header(&mut self, header: Header, text: &[u8]) -> Result<(), Cause> {
        let dialect = Arc::make_mut(&mut self.dialect);
        if let Header::Table(table, sample) = header {
            let text = |column| sample.get(column).map_or("", String::as_str).into();
            let field = |(column, name)| Field::new(name, &[], text(column));
            let fields = Vec::from_iter(table.names.iter().enumerate().map(field));
            let (roles, _) = Roles::assign(&fields, &dialect.spelling, false)?;
            dialect.table = Some((table, roles));
        }
        dialect.header = [self.mark.unwrap_or_default(), text].concat();
        self.heading = text.to_vec();
        Ok(())
    }

    fn add(&mut self, framed: Framed, reading: Result<Reading, Cause>, chunk: &mut Chunk) {
        let (line, text, lead, kind) = framed;
        if !self.dialect.spelling.is_settled() {
            self.settle(line, text, kind, reading.as_ref().ok());
        }
        let (lead, place) = (lead.min(self.filler.len()), Some((kind, self.framer.depth())));
        let grid = reading.as_ref().ok().map(|reading| &reading.grid);
        let is_full = grid.is_some_and(|grid| !has_blank(grid.digits()));
        self.titles.note_record();
        if let Some(name) = reading.as_ref().ok().and_then(|reading| reading.ignored.first()) {
            Warning::RulesNotApplied { line, name: name.clone() }.add_once(&mut self.warnings);
        }
        let doubt = reading.as_ref().ok().and_then(|reading| reading.doubt.clone());
        // A fast path may go on only from a record that passed, and carries on its doubt.
        if grid.is_none_or(|grid| grid.as_classic().is_none()) || doubt != self.doubt {
            (self.pattern, self.stencil, self.doubt) = (None, None, doubt);
        }
        let (row, is_steady) = (Row { text, kind, dialect: &self.dialect }, self.last == place);
        if !is_steady {
            self.stencil = None;
        }
        let is_classic = |grid: &&Grid| grid.as_classic().is_some();
        if let Some(grid) = grid.filter(is_classic).filter(|_| self.dialect.spelling.is_classic()) {
            let is_shared = self.doubt.is_none() || !self.titles.said().is_empty();
            self.pattern = Pattern::of(row).filter(|_| is_shared);
            if is_steady && self.records >= self.next_stencil && self.filler.len() < KEPT_FILLER {
                self.stencil = Stencil::of(&self.filler, lead, row, grid);
                self.next_stencil = self.records + RECORDS_PER_STENCIL;
            }
        }
        // An element that is not closed by its own tag is closed here, to stand alone.
        let (text, closer) = match text.strip_suffix(b">") {
            Some(open) if kind == RecordKind::Element && !open.ends_with(b"/") => {
                (open, &b"/>"[..])
            }
            _ => (text, &[][..]),
        };
        let pieces = [&self.filler[self.filler.len() - lead..], text, closer];
        chunk.add(line, &pieces, kind, reading.map(|reading| reading.grid).map_err(Cause::into));
        self.doubt.iter().for_each(|doubt| chunk.doubt(chunk.len() - 1, doubt));
        (self.records, self.last, self.follows_puzzle) = (self.records + 1, place, !is_full);
        self.filler.clear();
    }

    /// Learns the dialect from a record, for good if it is readable and like any other in its file.
    fn settle(&mut self, line: u64, text: &[u8], kind: RecordKind, reading: Option<&Reading>) {
        let row = Row { text, kind, dialect: &self.dialect };
        let is_paired = kind == RecordKind::Line
            && row.roles(&row.fields()).is_ok_and(|(roles, _)| roles.solution.is_some());
        let header: &[u8] = match kind {
            RecordKind::Item => b"[\n",
            RecordKind::Element => b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n",
            _ => &self.heading,
        };
        let dialect = Arc::make_mut(&mut self.dialect);
        (dialect.kind, dialect.header) = (kind, [self.mark.unwrap_or_default(), header].concat());
        let Some(reading) = reading else { return };
        // One with rules of its own can show only the alphabet.
        let shape = match dialect.spelling.options.shape_of(reading.grid.shape().size()) {
            _ if !reading.has_own_rules => reading.grid.shape().clone(),
            Ok(shape) if reading.symbols != Symbols::default() => shape,
            _ => return,
        };
        // A grid with letters, but not the last one, may as well count from 0.
        let highest = reading.grid.digits().iter().max().map_or(0, |&digit| usize::from(digit));
        if dialect.spelling.options.symbols.is_none()
            && reading.symbols == Symbols::default()
            && (10..reading.grid.shape().size()).contains(&highest)
        {
            self.warnings.push(Warning::AlphabetAssumed { line });
        }
        dialect.is_paired = is_paired;
        dialect.spelling.settle(shape, reading.symbols);
    }
}
