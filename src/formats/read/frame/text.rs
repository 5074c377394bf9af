//! Plain text, line by line: puzzles, grids, and what stands between them.

use super::grid::Grids;
use super::part::{Context, Part, RecordKind};
use super::{iss_lines, table};
use crate::formats::read::classify::line::{self, Class};
use crate::formats::read::fault::{Cause, Warning};
use crate::formats::read::notation::{said, words};
use crate::formats::read::options::InputFormat;
use crate::formats::read::source::{Cursor, Halt, Step};
use crate::formats::setters::{self, is_address, is_link, iss};
use crate::sudoku::notation::split_rules;

/// The most lines above a table's header, not counting comments.
const MOST_TITLES: u64 = 200;

/// So many lines with a number or three each, and no puzzle, list a puzzle's cells.
const LEAST_ENTRIES: u64 = 12;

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

/// A number on a line of its own: a count, a size or a puzzle's number.
#[derive(Clone, Copy)]
struct Number {
    value: u64,
    line: u64,
    /// The records before it.
    records: u64,
}

#[derive(Clone, Default)]
pub(super) struct Text {
    grids: Grids,
    seen: Seen,
    /// The lines of prose before the first record. After any, more of it is no surprise.
    titles: u64,
    tagged_values: u64,
    /// In a file with a `[Puzzle]` section, whether this is another one.
    in_other_section: Option<bool>,
    /// The first such number and the last.
    numbers: Option<[Number; 2]>,
    /// Whether this is a run of ISS text with a puzzle on each line.
    in_iss_list: bool,
}

impl Text {
    /// Takes a line, or the grid or header that begins on it.
    pub(super) fn next<'a>(&mut self, cursor: &mut Cursor<'a>, context: Context) -> Step<Part<'a>> {
        let (start, spelling) = (*cursor, context.spelling);
        let options = &spelling.options;
        let (format, is_lone) = (options.format, options.is_lone);
        let line = cursor.line()?.ok_or(Halt::Clipped)?;
        let (text, length) = (&*line.text, cursor.since(start).len());
        if let Some(part) = self.section(text) {
            self.grids.pass_empty();
            return Ok(part);
        }
        if iss::is_text(text.trim()) && format != InputFormat::Grid && options.column.is_none() {
            self.in_iss_list = self.in_iss_list || !iss_lines::pass_puzzle(cursor, text, is_lone)?;
            let damage =
                if self.in_iss_list { None } else { iss_lines::pass_damage(cursor, is_lone)? };
            let part = self.note_line(true);
            return Ok(damage.map_or(part, |cause| Part::fault(RecordKind::Line, cause)));
        }
        if let Some(cause) = self.remains(text.trim(), cursor, is_lone)? {
            self.note_line(false);
            return Ok(Part::fault(RecordKind::Line, cause));
        }
        self.in_iss_list &= line::is_comment(text);
        let class = Class::of(text, spelling);
        let may_be_header = matches!(format, InputFormat::Auto | InputFormat::Csv)
            && !spelling.is_settled()
            && self.seen != Seen::Lines
            && self.titles + context.records < MOST_TITLES;
        let header = |cursor: &mut Cursor<'a>| table::header(cursor, &line, spelling);
        if may_be_header
            && table::is_odd_header(line.raw)
            && let Some(header) = header(cursor)?
        {
            return Ok(Part::Header(header));
        }
        let may_be_line =
            format != InputFormat::Grid && (format != InputFormat::Json || text.starts_with('"'));
        let may_be_row = !matches!(format, InputFormat::Line | InputFormat::Json);
        let is_puzzle = class == Class::Puzzle && may_be_line;
        if is_puzzle && options.column.is_some() && !spelling.is_settled() {
            *cursor = start;
            return Ok(Part::Header(table::without_header(line.raw)));
        }
        let is_in_doubt = || {
            split_rules(text).is_none()
                && line::grid_in(text, spelling).is_none_or(|it| line::is_in_doubt(&it, spelling))
        };
        if may_be_row
            && class != Class::Blank
            && (!is_puzzle || spelling.size().is_none() && is_in_doubt())
        {
            let is_sixteen = self.numbers.is_some_and(|[first, _]| first.value == 4);
            if let Some(part) = self.grids.take(cursor, &line, is_puzzle, is_sixteen, spelling)? {
                self.seen = Seen::Grids;
                return Ok(part);
            }
        }
        let in_list = matches!(self.seen, Seen::Lines | Seen::BrokenLines);
        let number = line::number(text).filter(|&value| !in_list || self.expects(value, context));
        let is_label = number.is_some() || class == Class::Label && !in_list;
        match class {
            Class::Blank => {
                self.grids.pass_empty();
                return Ok(Part::Aside);
            }
            Class::Verdict => {
                self.grids.pass_line();
                return Ok(Part::fault(RecordKind::Verdict, Cause::text(text)));
            }
            // This is how a table of one column, or JSON Lines, writes a missing value.
            Class::Spacer if text.trim() == "\"\"" && (in_list || !context.heading.is_empty()) => {
                return Ok(self.note_line(false));
            }
            Class::Spacer => self.grids.pass_empty(),
            Class::Rule => self.grids.pass_rule(length),
            Class::Puzzle if may_be_line => {
                let is_good = self.seen == Seen::Lines || line::grid_in(text, spelling).is_some();
                return Ok(self.note_line(is_good));
            }
            Class::Label | Class::Row if is_label && cursor.byte(0)?.is_some() => {
                if let Some(value) = number {
                    let last = Number { value, line: line.start.line, records: context.records };
                    self.numbers = Some([self.numbers.map_or(last, |[first, _]| first), last]);
                }
                self.grids.pass_title(length);
            }
            Class::Puzzle | Class::Label | Class::Row | Class::Remnant => {
                if context.records == 0 && lists_cells(start)? {
                    return Err(Cause::CellByCell.refusal(line.start.line).into());
                }
                let in_grid_file = format == InputFormat::Grid || self.seen == Seen::Grids;
                if may_be_row
                    && self.seen != Seen::Lines
                    && let Some(part) =
                        self.grids.take_broken(cursor, start, in_grid_file, spelling)?
                {
                    self.seen = Seen::Grids;
                    return Ok(part);
                }
                let part = self.note_line(false);
                let cause = || spelling.read(text).err().unwrap_or_else(|| Cause::text(text));
                return Ok(if may_be_line { part } else { Part::fault(RecordKind::Line, cause()) });
            }
            Class::Prose => {
                if may_be_header && let Some(header) = header(cursor)? {
                    self.titles = 0;
                    return Ok(Part::Header(header));
                } else if !self.is_title(text, context)
                    // An input that is nothing but an address is meant as a puzzle.
                    || context.records == 0 && is_address(text.trim()) && cursor.byte(0)?.is_none()
                    || is_cut_short(text.trim(), *cursor)?
                    || self.seen == Seen::Nothing
                        && line::is_end_of_rules(text)
                        && said::by_title(text).is_empty()
                        && has_own_rules(*cursor)?
                {
                    return Ok(self.note_line(false));
                }
                self.titles += u64::from(self.seen == Seen::Nothing);
                self.tagged_values += u64::from(line::is_tagged_value(text));
                self.grids.pass_title(length);
            }
        }
        Ok(Part::Filler)
    }

    /// The fault of a record that has lost its start, and would pass for a comment, a title or a
    /// header. The cursor moves past the rest of it.
    fn remains(&self, text: &str, cursor: &mut Cursor, is_lone: bool) -> Step<Option<Cause>> {
        Ok(if line::is_cut_link(text) {
            Some(setters::Error::DamagedLink.into())
        } else if line::lacks_cells(text) && self.seen != Seen::Grids {
            (self.seen != Seen::Nothing || has_own_rules(*cursor)?).then_some(Cause::Missing)
        } else if !self.in_iss_list && iss_lines::pass_below_damage(cursor, text, is_lone)? {
            iss_lines::pass_damage(cursor, is_lone)?;
            Some(Cause::text(text))
        } else {
            None
        })
    }

    /// Takes note of a record of one line, good or broken.
    pub(super) fn note_line<'a>(&mut self, is_good: bool) -> Part<'a> {
        if is_good {
            self.seen = Seen::Lines;
        } else if self.seen == Seen::Nothing {
            self.seen = Seen::BrokenLines;
        }
        self.grids.pass_line();
        Part::record(RecordKind::Line)
    }

    /// Whether a number continues a numbering, or follows a batch of the announced length. Any
    /// other among a list's puzzles is what is left of one.
    fn expects(&self, value: u64, context: Context) -> bool {
        self.numbers.is_some_and(|[_, last]| {
            let since = context.records - last.records;
            since == last.value || since == 1 && value == last.value + 1
        })
    }

    /// Whether prose is to be passed over. In a list, or under a column's name, it is taken for a
    /// broken record unless there is reason to expect it.
    fn is_title(&self, text: &str, context: Context) -> bool {
        let heading = context.heading.trim_ascii();
        let is_table =
            matches!(context.spelling.options.format, InputFormat::Csv | InputFormat::Json);
        match self.seen {
            _ if context.spelling.options.verdicts.is_none()
                && !(self.seen == Seen::Lines && line::closes_quote(text))
                && !said::by_title(text).is_empty() =>
            {
                true
            }
            Seen::Nothing => heading.is_empty() || text.trim().contains(' '),
            Seen::Grids => true,
            Seen::Lines | Seen::BrokenLines => {
                text.trim().as_bytes().eq_ignore_ascii_case(heading)
                    || !is_table && (self.titles > 0 || line::is_annotation(text))
            }
        }
    }

    /// What a line is, if it names a section or lies in one that only looks like a puzzle.
    fn section<'a>(&mut self, text: &str) -> Option<Part<'a>> {
        let is_puzzle = line::section(text).map(|name| name.eq_ignore_ascii_case("puzzle"));
        match is_puzzle.filter(|&is_puzzle| is_puzzle || self.in_other_section.is_some()) {
            Some(is_puzzle) => self.in_other_section = Some(!is_puzzle),
            None => return self.is_skipping().then_some(Part::Aside),
        }
        Some(Part::Filler)
    }

    /// Whether even a puzzle on the next line would be passed over.
    pub(super) fn is_skipping(&self) -> bool {
        self.in_other_section == Some(true)
    }

    pub(super) fn finish(&self, context: Context) -> Result<Vec<Warning>, Cause> {
        let (found, size) = (context.records, context.spelling.size().unwrap_or(9) as u64);
        let mut warnings = Vec::from_iter(self.grids.shifted.map(|line| Warning::Shifted { line }));
        if let Some([Number { value: announced, line, records: 0 }, last]) = self.numbers {
            let is_size = self.seen == Seen::Grids && [announced, announced.pow(2)].contains(&size);
            if last.line == line && ![0, found].contains(&announced) && !is_size {
                warnings.push(Warning::CountDiffers { line, announced, found });
            }
        }
        match found {
            0 if self.tagged_values >= LEAST_ENTRIES => return Err(Cause::CellByCell),
            0 => warnings.push(Warning::NoPuzzle),
            _ => {}
        }
        Ok(warnings)
    }
}

/// Whether the line at the cursor has written rules after its cells.
fn has_own_rules(mut ahead: Cursor) -> Step<bool> {
    let has_both = |text: &str| split_rules(text).is_some() && !line::lacks_cells(text);
    Ok(ahead.line()?.is_some_and(|line| has_both(&line.text)))
}

/// Whether a line is the start or the end of a link like the one at the cursor.
fn is_cut_short(text: &str, mut ahead: Cursor) -> Step<bool> {
    let is_base64 = text.bytes().all(|it| it.is_ascii_alphanumeric() || b"+/%".contains(&it));
    // A title in camel case may end in a year.
    let is_name = text.trim_end_matches(char::is_numeric).chars().all(char::is_alphabetic);
    let is_end = text.ends_with('=')
        || line::rarer_case(text) > if is_base64 && !is_name { 2 } else { text.len().max(24) / 4 };
    let is_longer = |next: &str| (is_end || next.starts_with(text)) && is_link(next.trim());
    Ok(!text.contains(' ') && ahead.line()?.is_some_and(|next| is_longer(&next.text)))
}

/// Whether the lines at the cursor each hold a row, a column and a digit.
fn lists_cells(mut cursor: Cursor) -> Step<bool> {
    for _ in 0..LEAST_ENTRIES {
        let is_number = |word: &str| word.parse::<u8>().is_ok_and(|number| number <= 25);
        if !cursor.line()?.is_some_and(|line| words(&line.text).map(is_number).eq([true; 3])) {
            return Ok(false);
        }
    }
    Ok(true)
}
