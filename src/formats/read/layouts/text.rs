//! Plain text, line by line: puzzles, grids, and what stands between them. Other layouts are
//! entered from here.

use super::grid::{Block, Grids, is_row};
use super::nested::Nested;
use super::numbers::Numbers;
use super::table::Table;
use super::{Found, list, prose, xml};
use crate::formats::InputFormat;
use crate::formats::read::cells::{Reading, Spelling, trim};
use crate::formats::read::chunk::{Dialect, Kind};
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::names_puzzle;
use crate::formats::read::small;
use crate::formats::read::source::{Cursor, Halt, Line, Step};

/// Enough of a line to see whether it opens JSON or XML, which need not have line ends at all.
const HEAD: usize = 4096;

/// The most lines above a table's header, not counting comments.
const MOST_TITLES: u64 = 200;

/// What a step found.
pub(crate) enum Event<'a> {
    Nothing,
    Record(Found<'a>),

    /// The header of a table with one column, which is otherwise a list.
    Heading(&'a [u8]),
    Table(Table, &'a [u8]),
    Nested(Nested),
    Xml,
}

/// What the file has held so far.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Seen {
    #[default]
    Nothing,
    BrokenLines,
    /// The last good record was a line.
    Lines,
    Grids,
}

#[derive(Default)]
pub(crate) struct Text {
    grids: Grids,
    seen: Seen,
    /// The lines of prose before the first record. After any, more of it is no surprise.
    titles: u64,
    /// In a file with a `[Puzzle]` section, whether this is another one.
    in_other_section: Option<bool>,
    pub(crate) numbers: Numbers,
    /// The first line of grids that may be shifted.
    pub(crate) shifted: Option<u64>,
}

/// A line in hand, with the places before and after it.
struct Turn<'a, 't> {
    line: Line<'a>,
    start: Cursor<'a>,
    cursor: &'t mut Cursor<'a>,
    dialect: &'t Dialect,
}

impl Text {
    /// Takes a line, or the grid that begins on it, after so many records.
    pub(crate) fn step<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        dialect: &Dialect,
        records: u64,
    ) -> Step<Event<'a>> {
        let start = *cursor;
        if !self.is_skipping()
            && let Some(event) = structure(cursor, &dialect.spelling)?
        {
            return Ok(event);
        }
        let line = cursor.line()?.ok_or(Halt::Clipped)?;
        if self.may_be_header(&dialect.spelling, records)
            && Table::is_odd_header(line.raw)
            && let Some(event) = header(cursor, start, &line.text, &dialect.spelling)?
        {
            return Ok(event);
        }
        if self.passes_section(&line.text) || line.text.is_empty() || prose::is_comment(&line.text)
        {
            self.grids.pass_empty();
            return Ok(Event::Nothing);
        }
        let mut turn = Turn { line, start, cursor, dialect };
        match self.puzzle(&mut turn)? {
            Some(event) => Ok(event),
            None => self.other(&mut turn, records),
        }
    }

    /// The puzzle on this line, or the readable grid that begins on it.
    fn puzzle<'a>(&mut self, turn: &mut Turn<'a, '_>) -> Step<Option<Event<'a>>> {
        let (text, spelling) = (&*turn.line.text, &turn.dialect.spelling);
        let (may_be_line, may_be_row) = match spelling.options.format {
            InputFormat::Line => (true, false),
            InputFormat::Grid => (false, true),
            InputFormat::Json => (text.starts_with('"'), false),
            _ => (true, true),
        };
        let listed =
            may_be_line.then(|| list::read(text, spelling, turn.dialect.is_paired)).flatten();
        if listed.is_some() && spelling.options.column.is_some() && !spelling.is_settled() {
            let table = Table::without_header(turn.line.raw, spelling, turn.line.number)?;
            *turn.cursor = turn.start;
            return Ok(Some(Event::Table(table, b"")));
        }
        let whole = listed.as_ref().and_then(|(_, reading)| reading.as_ref().ok());
        if may_be_row
            && whole.is_none_or(|whole| small::is_in_doubt(whole, spelling))
            && let Some(mut block) = self.grids.find(turn.start, text, spelling)?
            && (whole.is_none() || small::may_be_one_grid(&mut block.reading))
        {
            return self.grid_record(turn, block).map(Some);
        }
        let is_other = || {
            spelling.options.is_verdict(text)
                || prose::is_rule(text)
                || prose::is_empty(text)
                || prose::is_banner(text)
                || self.seen == Seen::Nothing && prose::is_numeric_title(text, 9)
                || is_row(text, spelling)
        };
        let Some((kind, reading)) = listed.filter(|(_, reading)| reading.is_ok() || !is_other())
        else {
            return Ok(None);
        };
        let reading = small::confirm(reading, *turn.cursor, spelling)?;
        Ok(Some(self.line_record(turn, kind, reading)))
    }

    /// Sorts a line that begins no readable puzzle.
    fn other<'a>(&mut self, turn: &mut Turn<'a, '_>, records: u64) -> Step<Event<'a>> {
        let (text, spelling) = (&*turn.line.text, &turn.dialect.spelling);
        let raw = turn.cursor.since(turn.start);
        let in_list = matches!(self.seen, Seen::Lines | Seen::BrokenLines);
        let number =
            prose::number(text).filter(|&number| !in_list || self.numbers.expect(number, records));
        let is_numeric_title = number.is_some()
            || !in_list && prose::is_numeric_title(text, spelling.size().unwrap_or(9));
        if spelling.options.is_verdict(text) {
            return Ok(self.line_record(turn, Kind::Verdict, Err(Cause::text(text))));
        } else if text.trim() == "\"\"" && (in_list || !turn.dialect.header.is_empty()) {
            // This is how a table of one column, or JSON Lines, writes a missing value.
            return Ok(self.line_record(turn, Kind::Line, Err(Cause::Missing)));
        } else if prose::is_rule(text) {
            self.grids.pass_rule(raw);
        } else if prose::is_empty(text) {
            self.grids.pass_empty();
        } else if is_numeric_title && turn.cursor.byte(0)?.is_some() {
            if let Some(number) = number {
                self.numbers.note(number, turn.line.number, records);
            }
            self.grids.pass_title(raw);
        } else if prose::is_mostly_cells(text, spelling) || prose::is_stand_in(text) {
            return self.broken(turn);
        } else if self.may_be_header(spelling, records)
            && let Some(event) = header(turn.cursor, turn.start, text, spelling)?
        {
            self.titles = 0;
            return Ok(event);
        } else if self.is_title(text, turn.dialect) {
            self.titles += u64::from(self.seen == Seen::Nothing);
            self.grids.pass_title(raw);
        } else {
            return Ok(self.line_record(turn, Kind::Line, Err(Cause::text(text))));
        }
        Ok(Event::Nothing)
    }

    /// The broken grid that begins on this line, or else the line as a broken puzzle.
    fn broken<'a>(&mut self, turn: &mut Turn<'a, '_>) -> Step<Event<'a>> {
        let (text, spelling) = (&*turn.line.text, &turn.dialect.spelling);
        let format = spelling.options.format;
        let in_grid_file = format == InputFormat::Grid || self.seen == Seen::Grids;
        if !matches!(format, InputFormat::Line | InputFormat::Json)
            && self.seen != Seen::Lines
            && let Some(block) = self.grids.find_broken(turn.start, spelling, in_grid_file)?
        {
            return self.grid_record(turn, block);
        }
        let cause = spelling.read(text).err().unwrap_or_else(|| Cause::text(text));
        Ok(self.line_record(turn, Kind::Line, Err(cause)))
    }

    fn grid_record<'a>(&mut self, turn: &mut Turn<'a, '_>, block: Block<'a>) -> Step<Event<'a>> {
        *turn.cursor = turn.start;
        let (found, shifted) = self.grids.take(turn.cursor, block)?;
        (self.seen, self.shifted) = (Seen::Grids, self.shifted.or(shifted));
        Ok(Event::Record(found))
    }

    fn line_record<'a>(
        &mut self,
        turn: &Turn<'a, '_>,
        kind: Kind,
        reading: Result<Reading, Cause>,
    ) -> Event<'a> {
        if reading.is_ok() {
            self.seen = Seen::Lines;
        } else if self.seen == Seen::Nothing && kind != Kind::Verdict {
            self.seen = Seen::BrokenLines;
        }
        self.grids = Grids::default();
        let text = turn.cursor.since(turn.start).into();
        Event::Record(Found { line: turn.line.number, text, kind, reading })
    }

    fn may_be_header(&self, spelling: &Spelling, records: u64) -> bool {
        !spelling.is_settled() && self.titles + records < MOST_TITLES
    }

    /// Whether even a puzzle on the next line would be passed over.
    pub(crate) fn is_skipping(&self) -> bool {
        self.in_other_section == Some(true)
    }

    /// Forgets what came before the lines that the fast path has taken.
    pub(crate) fn resume(&mut self) {
        self.seen = Seen::Lines;
        self.grids = Grids::default();
    }

    /// Whether prose is to be passed over. In a list, or under a column's name, it is taken for a
    /// broken record unless there is reason to expect it.
    fn is_title(&self, text: &str, dialect: &Dialect) -> bool {
        let heading = dialect.header.trim_ascii();
        let is_table =
            matches!(dialect.spelling.options.format, InputFormat::Csv | InputFormat::Json);
        match self.seen {
            Seen::Nothing => heading.is_empty() || text.trim().contains(' '),
            Seen::Grids => true,
            _ if text.trim().as_bytes().eq_ignore_ascii_case(heading) => true,
            _ => !is_table && (self.titles > 0 || prose::is_annotation(text)),
        }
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
