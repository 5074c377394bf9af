//! Plain text, line by line: puzzles, grids, and what stands between them. Other layouts are
//! entered from here.

use super::grid::{Grids, is_row};
use super::nested::Nested;
use super::table::Table;
use super::{Found, list, prose, xml};
use crate::formats::InputFormat;
use crate::formats::read::cells::{Reading, Spelling, trim};
use crate::formats::read::chunk::{Dialect, Kind};
use crate::formats::read::fault::{Cause, Warning};
use crate::formats::read::roles::names_puzzle;
use crate::formats::read::small;
use crate::formats::read::source::{Cursor, Halt, Line, Step};

/// Enough of a line to see whether it opens JSON or XML, which need not have line ends at all.
const HEAD: usize = 4096;

/// What a step found.
pub(crate) enum Event<'a> {
    Nothing,
    Record(Found<'a>),
    /// A line that holds only a number.
    Number {
        line: u64,
        number: u64,
    },
    /// The header of a table with one column, which is otherwise a list.
    Heading(&'a [u8]),
    Table(Table, &'a [u8]),
    Nested(Nested),
    Xml,
}

#[derive(Default)]
pub(crate) struct Text {
    grids: Grids,
    /// Whether the last record was a grid of rows, or `None` before the first.
    has_grids: Option<bool>,
    /// Whether prose came before the first record, so that more of it is no surprise.
    has_titles: bool,
    /// In a file with a `[Puzzle]` section, whether this is another one.
    in_other_section: Option<bool>,
}

impl Text {
    /// `may_be_number` says whether a number among a list's puzzles can be a count or a title.
    pub(crate) fn step<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        dialect: &Dialect,
        may_be_number: &dyn Fn(u64) -> bool,
        warnings: &mut Vec<Warning>,
    ) -> Step<Event<'a>> {
        let (start, spelling) = (*cursor, &dialect.spelling);
        if !self.is_skipping()
            && let Some(event) = structure(cursor, spelling)?
        {
            return Ok(event);
        }
        let line = cursor.line()?.ok_or(Halt::Clipped)?;
        let (text, whole) = (&*line.text, cursor.since(start));
        if self.passes_section(text) || text.is_empty() || prose::is_comment(text) {
            self.grids.pass_empty();
            return Ok(Event::Nothing);
        }
        if let Some(event) = self.puzzle(cursor, start, &line, dialect, warnings)? {
            return Ok(event);
        }
        let is_verdict = spelling.options.verdicts.is_some_and(|test| test(text.trim()));
        let in_list = self.has_grids == Some(false);
        let is_first = self.has_grids.is_none();
        let number = prose::number(text).filter(|&number| !in_list || may_be_number(number));
        let is_numeric_title = number.is_some()
            || !in_list && prose::is_numeric_title(text, spelling.size().unwrap_or(9));
        if is_verdict {
            return Ok(self.record(&line, whole, Kind::Verdict, Err(Cause::text(text))));
        } else if prose::is_rule(text) {
            self.grids.pass_rule(whole);
        } else if prose::is_empty(text) {
            self.grids.pass_empty();
        } else if is_numeric_title && cursor.byte(0)?.is_some() {
            self.grids.pass_title(whole);
            return Ok(
                number.map_or(Event::Nothing, |number| Event::Number { line: line.number, number })
            );
        } else if prose::is_mostly_cells(text, spelling) || prose::is_stand_in(text) {
            return self.broken(cursor, start, &line, spelling, warnings);
        } else if is_first && let Some(event) = header(cursor, start, text, spelling)? {
            self.has_titles = false;
            return Ok(event);
        } else if in_list && !self.is_title_in_list(text, dialect) {
            return Ok(self.record(&line, whole, Kind::Line, Err(Cause::text(text))));
        } else {
            self.has_titles |= is_first && !prose::is_annotation(text);
            self.grids.pass_title(whole);
        }
        Ok(Event::Nothing)
    }

    /// The puzzle on this line, or the readable grid that begins on it.
    fn puzzle<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        start: Cursor<'a>,
        line: &Line<'a>,
        dialect: &Dialect,
        warnings: &mut Vec<Warning>,
    ) -> Step<Option<Event<'a>>> {
        let (spelling, options) = (&dialect.spelling, &dialect.spelling.options);
        let listed = list::read(&line.text, spelling, dialect.is_paired)
            .filter(|_| options.format != InputFormat::Grid);
        if listed.is_some() && options.column.is_some() {
            *cursor = start;
            return Ok(Some(Event::Table(
                Table::without_header(line.raw, spelling, line.number)?,
                b"",
            )));
        }
        let reading = listed.as_ref().and_then(|(_, reading)| reading.as_ref().ok());
        let is_certain = reading.is_some_and(|reading| !small::is_in_doubt(reading, spelling));
        if !is_certain
            && options.format != InputFormat::Line
            && let Some(mut block) = self.grids.find(start, spelling)?
        {
            // Sixteen lines of sixteen cells, with no digit above 4, may be sixteen puzzles.
            let is_low = |whole: &&Reading| {
                reading.is_some() && whole.grid.digits().iter().all(|&digit| digit <= 4)
            };
            let clashes = block
                .reading
                .as_ref()
                .ok()
                .filter(is_low)
                .map(|whole| whole.grid.clash().is_some());
            if clashes == Some(false) {
                block.reading = Err(Cause::OneOrSixteen);
            }
            if clashes != Some(true) {
                *cursor = start;
                let found = self.grids.take(cursor, block, warnings)?;
                self.has_grids = Some(true);
                return Ok(Some(Event::Record(found)));
            }
        }
        let is_verdict = || options.verdicts.is_some_and(|test| test(line.text.trim()));
        let Some((kind, reading)) = listed else { return Ok(None) };
        if reading.is_err()
            && (is_verdict()
                || prose::is_rule(&line.text)
                || prose::is_empty(&line.text)
                || is_row(&line.text, spelling))
        {
            return Ok(None);
        }
        let reading = small::confirm(reading, *cursor, spelling)?;
        Ok(Some(self.record(line, cursor.since(start), kind, reading)))
    }

    /// The broken grid that begins on this line, or else the line as a broken puzzle.
    fn broken<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        start: Cursor<'a>,
        line: &Line<'a>,
        spelling: &Spelling,
        warnings: &mut Vec<Warning>,
    ) -> Step<Event<'a>> {
        let format = spelling.options.format;
        let in_grid_file = format == InputFormat::Grid || self.has_grids == Some(true);
        if format != InputFormat::Line
            && let Some(block) = self.grids.find_broken(start, spelling, in_grid_file)?
        {
            *cursor = start;
            let found = self.grids.take(cursor, block, warnings)?;
            self.has_grids = Some(true);
            return Ok(Event::Record(found));
        }
        let cause = spelling.read(&line.text).err().unwrap_or_else(|| Cause::text(&line.text));
        Ok(self.record(line, cursor.since(start), Kind::Line, Err(cause)))
    }

    fn record<'a>(
        &mut self,
        line: &Line,
        text: &'a [u8],
        kind: Kind,
        reading: Result<Reading, Cause>,
    ) -> Event<'a> {
        if reading.is_ok() || self.has_grids.is_none() && kind != Kind::Verdict {
            self.has_grids = Some(false);
        }
        self.grids = Grids::default();
        Event::Record(Found { line: line.number, text: text.into(), kind, reading })
    }

    /// Whether even a puzzle on the next line would be passed over.
    pub(crate) fn is_skipping(&self) -> bool {
        self.in_other_section == Some(true)
    }

    /// Forgets what came before the lines that the fast path has taken.
    pub(crate) fn resume(&mut self) {
        self.grids = Grids::default();
    }

    /// In a list, prose is taken for a broken record unless there is reason to expect it.
    fn is_title_in_list(&self, text: &str, dialect: &Dialect) -> bool {
        let is_heading_again =
            text.trim().as_bytes().eq_ignore_ascii_case(dialect.header.trim_ascii());
        let is_table = dialect.spelling.options.format == InputFormat::Csv;
        is_heading_again || !is_table && (self.has_titles || prose::is_annotation(text))
    }

    /// Whether a line names a section, or lies in one that only looks like a puzzle.
    fn passes_section(&mut self, text: &str) -> bool {
        match prose::section(text) {
            Some(name) if name.eq_ignore_ascii_case("puzzle") => {
                self.in_other_section = Some(false)
            }
            Some(_) if self.in_other_section.is_some() => self.in_other_section = Some(true),
            _ => return self.is_skipping(),
        }
        true
    }
}

/// Sees whether a line opens something that is not read by lines.
fn structure<'a>(cursor: &mut Cursor<'a>, spelling: &Spelling) -> Step<Option<Event<'a>>> {
    let head = cursor.peek(HEAD)?;
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25);
    if !spelling.is_settled() && (head.contains(&0) || head.iter().filter(is_control).count() > 2) {
        return Err(Halt::Refused(Cause::Binary.refusal(cursor.line_number())));
    }
    let start = match spelling.options.format {
        InputFormat::Xml => return Ok(Some(Event::Xml)),
        InputFormat::Auto if xml::begins(head) => return Ok(Some(Event::Xml)),
        InputFormat::Auto => Nested::find_start(head),
        InputFormat::Json => {
            let indent = head.len() - head.trim_ascii_start().len();
            Some(indent).filter(|&at| matches!(head.get(at), Some(b'[' | b'{')))
        }
        _ => None,
    };
    Ok(start.map(|start| {
        cursor.advance(start);
        Event::Nested(Nested::new(head[..start].trim_ascii().is_empty()))
    }))
}

/// Sees whether a line of prose is the header of a table.
fn header<'a>(
    cursor: &mut Cursor<'a>,
    start: Cursor<'a>,
    text: &str,
    spelling: &Spelling,
) -> Step<Option<Event<'a>>> {
    let options = &spelling.options;
    let mut ahead = start;
    if !matches!(options.format, InputFormat::Auto | InputFormat::Csv) {
        return Ok(None);
    }
    if let Some(table) = Table::under_header(&mut ahead, spelling)? {
        *cursor = ahead;
        return Ok(Some(Event::Table(table, ahead.since(start))));
    }
    let name = trim(text);
    if options.column.as_ref().is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)) {
        return Ok(Some(Event::Table(Table::with_one_column(name), cursor.since(start))));
    }
    let is_heading =
        names_puzzle(name) && !text.contains(':') && !name.eq_ignore_ascii_case("sudoku");
    Ok(is_heading.then(|| Event::Heading(cursor.since(start))))
}
