//! One step of reading: a part is framed, a record is read, and the file's dialect is learnt.

use std::sync::Arc;

use super::cells;
use super::chunk::Chunk;
use super::fast::{Pattern, Stencil};
use super::fault::{Cause, Warning};
use super::frame::{Context, Framer, Header, Kind, Part};
use super::notation::look::regions;
use super::notation::{Reading, Spelling, has_blank};
use super::options::ReadOptions;
use super::row::{Dialect, Field, Roles, Row};
use super::source::{BYTE_ORDER_MARK, Cursor, Step, decode};
use crate::formats::symbols::Symbols;

/// How much of the text since the last record is kept, for a title or a stencil.
const KEPT_FILLER: usize = 4096;

/// Learning a stencil costs as much as reading a record, so one that fails waits for so many.
const RECORDS_PER_STENCIL: u64 = 16;

/// A record's line, its text, the bytes before that which are its own too, and its kind.
type Framed<'a> = (u64, &'a [u8], usize, Kind);

#[derive(Default)]
pub(super) struct Parser {
    pub(super) dialect: Arc<Dialect>,
    pub(super) warnings: Vec<Warning>,
    framer: Framer,
    /// The input's byte-order mark, if any, once its start has been seen.
    mark: Option<&'static [u8]>,
    heading: Vec<u8>,
    filler: Vec<u8>,
    /// Rules named since the last record, and their line. The next may turn out to bring its own.
    rules_above: Option<(u64, String)>,
    records: u64,
    /// The kind and depth of the last record, and whether it had something left to solve.
    last: Option<(Kind, usize)>,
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
        if self.rules_above.is_some() {
            return position;
        } else if let Some(pattern) = self.pattern.filter(|_| self.framer.is_between_lines()) {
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
        }
        position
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
        let text = cursor.since(start);
        match part {
            Part::Record { kind, lead, content } => {
                let is_value = kind == Kind::Item || kind == Kind::Value;
                let text = if is_value { text.trim_ascii_end() } else { text };
                let row = Row { text, kind, dialect: &self.dialect };
                let is_grid = matches!(kind, Kind::Grid { .. });
                let reading = match cells::read(row, content) {
                    Ok(own)
                        if !is_grid && !cells::stands(&own, *cursor, &row.dialect.spelling)? =>
                    {
                        Err(Cause::CutOff { size: own.grid.shape().size() })
                    }
                    reading => reading,
                };
                self.framer = framer;
                self.add((line, text, lead, kind), reading, chunk);
                return Ok(());
            }
            Part::Header(header) => {
                self.take_header(header, text).map_err(|cause| cause.refusal(line))?
            }
            Part::Filler | Part::Aside | Part::Rules(_) => {
                if let Part::Rules(name) = part
                    && self.dialect.spelling.options.variants.is_empty()
                {
                    self.rules_above.get_or_insert((line, name));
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
            self.add((line, &[], 0, Kind::Line), Err(Cause::TooLong), chunk);
        }
        self.framer.is_in_lines()
    }

    /// Draws the conclusions that need the whole input, which ends on `line`.
    pub(super) fn finish(&mut self, line: u64) -> Step<()> {
        let warnings = self.framer.finish(self.context()).map_err(|cause| cause.refusal(line))?;
        self.warnings.extend(warnings);
        self.rules_above.take().into_iter().for_each(|(at, name)| self.warn_unapplied(at, &name));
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
        let is_layout = || matches!(kind, Kind::Grid { .. }) && regions(&decode(text)).is_some();
        if let Some((line, name)) = self.rules_above.take()
            && !reading.as_ref().is_ok_and(|reading| reading.has_own_rules)
        {
            self.warn_unapplied(line, &name);
        }
        if let Ok(Reading { unapplied: Some(name), .. }) = &reading {
            self.warn_unapplied(line, name);
        } else if is_full && self.follows_puzzle && is_layout() {
            self.warn_unapplied(line, "a jigsaw layout below its puzzle");
        }
        let (row, is_steady) = (Row { text, kind, dialect: &self.dialect }, self.last == place);
        if !is_steady {
            self.stencil = None;
        }
        if let Some(grid) = grid.filter(|_| self.dialect.spelling.is_classic()) {
            self.pattern = Pattern::of(row);
            if is_steady && self.records >= self.next_stencil && self.filler.len() < KEPT_FILLER {
                self.stencil = Stencil::of(&self.filler, lead, row, grid);
                self.next_stencil = self.records + RECORDS_PER_STENCIL;
            }
        }
        // An element that is not closed by its own tag is closed here, to stand alone.
        let (text, closer) = match text.strip_suffix(b">") {
            Some(open) if kind == Kind::Element && !open.ends_with(b"/") => (open, &b"/>"[..]),
            _ => (text, &[][..]),
        };
        let pieces = [&self.filler[self.filler.len() - lead..], text, closer];
        chunk.add(line, &pieces, kind, reading.map(|reading| reading.grid).map_err(Cause::into));
        (self.records, self.last, self.follows_puzzle) = (self.records + 1, place, !is_full);
        self.filler.clear();
    }

    /// Learns the dialect from a record, for good if it is readable and like any other in its file.
    fn settle(&mut self, line: u64, text: &[u8], kind: Kind, reading: Option<&Reading>) {
        let row = Row { text, kind, dialect: &self.dialect };
        let is_paired = kind == Kind::Line
            && row.roles(&row.fields()).is_ok_and(|(roles, _)| roles.solution.is_some());
        let header: &[u8] = match kind {
            Kind::Item => b"[\n",
            Kind::Element => b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n",
            _ => &self.heading,
        };
        let dialect = Arc::make_mut(&mut self.dialect);
        (dialect.kind, dialect.header) = (kind, [self.mark.unwrap_or_default(), header].concat());
        let Some(reading) = reading.filter(|reading| !reading.has_own_rules) else { return };
        // A grid with letters, but not the last one, may as well count from 0.
        let highest = reading.grid.digits().iter().max().map_or(0, |&digit| usize::from(digit));
        if dialect.spelling.options.symbols.is_none()
            && reading.symbols == Symbols::default()
            && (10..reading.grid.shape().size()).contains(&highest)
        {
            self.warnings.push(Warning::AlphabetAssumed { line });
        }
        dialect.is_paired = is_paired;
        dialect.spelling.settle(reading);
    }

    fn warn_unapplied(&mut self, line: u64, name: &str) {
        if !self.warnings.iter().any(|warning| matches!(warning, Warning::RulesNotApplied { .. })) {
            self.warnings.push(Warning::RulesNotApplied { line, name: name.to_owned() });
        }
    }
}
