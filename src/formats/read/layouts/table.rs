//! CSV and its kin: one puzzle a row, under a header.

use std::borrow::Cow;

use super::csv::{SEPARATORS, fields, row};
use super::spread::Spread;
use super::{Found, prose};
use crate::formats::read::cells::{Spelling, classic, decode, marks, to_ascii};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::{Look, Roles, ends_in_puzzle, names_puzzle, names_solution};
use crate::formats::read::source::{Cursor, Halt, Step};
use crate::sudoku::Grid;

/// The most rows between a header and the first that shows which column holds puzzles.
const ROWS_AHEAD: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) separator: u8,
    /// Empty where a column has no name.
    pub(crate) names: Vec<String>,
    pub(crate) roles: Roles,
    /// Where a grid has a column for each cell. Names and roles count those as one.
    pub(crate) spread: Option<Spread>,
}

impl Table {
    /// The table whose header is at the cursor, if that is a header.
    pub(super) fn under_header(cursor: &mut Cursor, spelling: &Spelling) -> Step<Option<Self>> {
        let (first, line) = (cursor.peek(usize::MAX)?, cursor.line_number());
        let Some(separator) = separator_of(first) else { return Ok(None) };
        let Some(header) = row(cursor, separator, spelling)? else { return Ok(None) };
        let mut table = Self::with_names(separator, texts(header, separator));
        if !table.names.iter().any(|name| names_puzzle(name))
            && let Some(spread) = Spread::of(&table.names)
        {
            (table.names, table.spread) = (spread.names(table.names), Some(spread));
        }
        let Some(sample) = table.sample(*cursor, spelling)? else { return Ok(None) };
        if has_row_names(&table.names, &sample, spelling) {
            table.names.insert(0, String::new());
        }
        table.with_roles(sample, spelling, line).map(Some)
    }

    /// Whether a line may be a header, though it looks like cells or a comment.
    pub(super) fn is_odd_header(raw: &[u8]) -> bool {
        separator_of(raw).map(|separator| texts(raw, separator)).is_some_and(|names| {
            names[0] == "#" && names.iter().any(|name| names_puzzle(name))
                || is_series(&names)
                || Spread::of(&names).is_some()
        })
    }

    /// The table that begins with a row of data, for a column chosen by its position.
    pub(super) fn without_header(raw: &[u8], spelling: &Spelling, line: u64) -> Step<Self> {
        let present =
            SEPARATORS.into_iter().chain([b':']).find(|separator| raw.contains(separator));
        let separator = present.unwrap_or(b' ');
        let sample = texts(raw, separator);
        Self::with_names(separator, vec![String::new(); sample.len()])
            .with_roles(sample, spelling, line)
    }

    pub(super) fn with_one_column(name: &str) -> Self {
        Self::with_names(b',', vec![name.to_owned()])
    }

    fn with_names(separator: u8, names: Vec<String>) -> Self {
        let roles = Roles { puzzle: 0, solution: None, count: None };
        Self { separator, names, roles, spread: None }
    }

    fn with_roles(self, mut sample: Vec<String>, spelling: &Spelling, line: u64) -> Step<Self> {
        sample.resize(self.names.len(), String::new());
        let [named, sample] =
            [&self.names, &sample].map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
        let roles = Roles::assign(&named, &sample, spelling)
            .map_err(|cause| Halt::Refused(cause.refusal(line)))?;
        Ok(Self { roles, ..self })
    }

    /// A row's fields, one for each name.
    pub(crate) fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Cow<'a, [u8]>> {
        let fields = fields(raw, self.separator).collect();
        match &self.spread {
            Some(spread) => spread.merge(fields, |cells| cells.join(&b',').into()),
            None => fields,
        }
    }

    pub(crate) fn field<'a>(&self, raw: &'a [u8], index: usize) -> Option<Cow<'a, [u8]>> {
        match self.spread {
            Some(_) => self.fields(raw).into_iter().nth(index),
            None => fields(raw, self.separator).nth(index),
        }
    }

    fn texts(&self, raw: &[u8]) -> Vec<String> {
        self.fields(raw).into_iter().map(text).collect()
    }

    /// Refuses a row of cells that has lost or gained a field, which may have shifted them.
    fn check_width(&self, raw: &[u8]) -> Result<(), Cause> {
        let Some(Spread { width: expected, .. }) = self.spread else { return Ok(()) };
        let row = || fields(raw, self.separator);
        let found = row().count();
        let fits = found >= expected && row().skip(expected).all(|field| field.is_empty());
        if fits { Ok(()) } else { Err(Cause::Fields { expected, found }) }
    }

    /// Whether a row runs past its last column, and has another puzzle from that column on.
    fn is_joined(&self, raw: &[u8], own: &Grid, spelling: &Spelling) -> bool {
        let last = self.names.len() - 1;
        let rest = || fields(raw, self.separator).skip(last.max(self.roles.puzzle + 1));
        self.spread.is_none()
            && fields(raw, self.separator).count() > self.names.len()
            && rest().any(|field| ends_in_puzzle(&to_ascii(&field), own, spelling))
    }

    /// Reads a row. Any that has text in it is a record, but for a comment or the header again.
    pub(crate) fn step<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        spelling: &Spelling,
    ) -> Step<Option<Found<'a>>> {
        let (start, line) = (*cursor, cursor.line_number());
        let raw = row(cursor, self.separator, spelling)?.ok_or(Halt::Clipped)?;
        let field = self.field(raw, self.roles.puzzle).unwrap_or_default();
        let mut reading = self.check_width(raw).and_then(|()| spelling.read(&to_ascii(&field)));
        if reading.is_err() || raw.starts_with(b"#") || raw.starts_with(b"//") {
            let (text, texts) = (to_ascii(raw), self.texts(raw));
            let is_row = reading.is_ok() || texts.len() == self.names.len();
            let is_data = is_row && self.roles.puzzle > 0 && may_be_id(&text)
                || prose::is_stand_in(&texts[0]);
            let is_name = |(text, name): (&String, &String)| text.eq_ignore_ascii_case(name);
            let is_header =
                texts.len() == self.names.len() && texts.iter().zip(&self.names).all(is_name);
            if !is_data && is_filler(&text) || is_header {
                return Ok(None);
            }
            let own_name = &self.names[self.roles.puzzle];
            let named_at =
                texts.iter().position(|text| !text.is_empty() && is_name((text, own_name)));
            if named_at.is_some_and(|index| index != self.roles.puzzle) && !has_number(&texts) {
                return Err(Halt::Refused(Cause::SecondHeader.refusal(line)));
            }
        }
        // A row that has lost a field may have its solution in the puzzle's place.
        let is_full =
            reading.as_ref().is_ok_and(|reading| !classic::has_blank(reading.grid.digits()));
        if is_full
            && self.roles.solution.is_some()
            && fields(raw, self.separator).count() < self.names.len()
        {
            reading = Err(Cause::Missing);
        }
        if reading.as_ref().is_ok_and(|own| self.is_joined(raw, &own.grid, spelling)) {
            reading = Err(Cause::Joined);
        }
        Ok(Some(Found { line, text: cursor.since(start).into(), kind: Kind::Row, reading }))
    }

    /// The row that shows what the columns hold, if their names are a header. Of the lines
    /// above the first puzzle, that is the last to name a puzzle column, or else the last as wide.
    fn sample(&self, mut ahead: Cursor, spelling: &Spelling) -> Step<Option<Vec<String>>> {
        let (names, separator) = (&self.names[..], self.separator);
        let wanted =
            spelling.options.column.as_deref().filter(|wanted| wanted.parse::<usize>().is_err());
        let is_wanted =
            |name: &String| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted));
        let is_known =
            |name: &String| names_puzzle(name) || names_solution(name) || is_wanted(name);
        let is_named = names.iter().any(is_known);
        if !is_named && has_number(names) && !is_series(names) {
            return Ok(None);
        }
        // If no row is readable, the names alone have to do.
        let mut unreadable = None;
        // A row whose puzzle is lost would make the solutions' column pass for the puzzles'.
        let mut solved = None;
        let names_suffice = names.iter().any(|name| names_puzzle(name) || is_wanted(name));
        for _ in 0..ROWS_AHEAD {
            let Some(raw) = row(&mut ahead, separator, spelling)? else { break };
            let (text, texts) = (to_ascii(raw), self.texts(raw));
            let slack = if is_named { names.len() / 2 } else { 0 };
            let is_as_wide = texts.len() > 1 && texts.len().abs_diff(names.len()) <= slack;
            let has_grid = texts.iter().any(|text| Look::of(text, spelling).is_grid());
            if is_filler(&text) && !(has_grid && may_be_id(&text)) {
                continue;
            } else if self.check_width(raw).is_err() {
                unreadable = unreadable.or(Some(texts));
                continue;
            } else if has_grid && is_as_wide && !names_suffice && may_lack_puzzle(&texts, spelling)
            {
                solved = solved.or(Some(texts));
                continue;
            } else if has_grid {
                return Ok((is_as_wide || names.iter().any(is_wanted)).then_some(texts).or(solved));
            }
            let is_header = texts.iter().any(is_known) && filled(&texts) > 1;
            let is_fuller = !is_named || filled(&texts) > filled(names);
            let is_sheet =
                marks::row(&text, 9).is_some() && prose::is_mostly_cells(&text, spelling);
            if is_header || is_sheet || is_as_wide && is_fuller && !has_number(&texts) {
                return Ok(solved);
            }
            unreadable =
                unreadable.or(Some(texts).filter(|_| is_as_wide && is_named && filled(names) > 1));
        }
        Ok(solved.or(unreadable))
    }
}

/// The separator that cuts a line into the most fields.
fn separator_of(raw: &[u8]) -> Option<u8> {
    let present = SEPARATORS.into_iter().filter(|separator| raw.contains(separator));
    present.rev().max_by_key(|&separator| fields(raw, separator).count())
}

/// Whether a row's only grid is full, beside a field that may be what is left of its puzzle.
fn may_lack_puzzle(texts: &[String], spelling: &Spelling) -> bool {
    let (grids, others): (Vec<_>, Vec<_>) =
        texts.iter().partition(|text| Look::of(text, spelling).is_grid());
    let is_id = |text: &&String| prose::number(text).is_some() && text.len() < 5;
    matches!(grids[..], [grid] if Look::of(grid, spelling).is_full()) && !others.iter().all(is_id)
}

/// Whether names are the numbers that pandas gives to a few columns, after any index.
fn is_series(names: &[String]) -> bool {
    let numbers = names.strip_prefix(&[String::new()]).unwrap_or(names);
    (1..=3).contains(&numbers.len())
        && numbers.iter().zip(0..).all(|(name, index)| name.parse() == Ok(index))
}

/// Whether rows begin with a number that the header has no field for, as R writes them.
fn has_row_names(names: &[String], sample: &[String], spelling: &Spelling) -> bool {
    let grids_in_place = |texts: &[String]| {
        let named = names.iter().zip(texts);
        let named = named.filter(|(name, _)| names_puzzle(name) || names_solution(name));
        named.filter(|(_, text)| Look::of(text, spelling).is_grid()).count()
    };
    sample.len() == names.len() + 1
        && prose::number(&sample[0]).is_some()
        && grids_in_place(&sample[1..]) > grids_in_place(sample)
}

fn is_filler(text: &str) -> bool {
    prose::is_empty(text) || prose::is_rule(text) || prose::is_comment(text)
}

/// Whether what looks like a comment may be a row that begins with an id such as `#12`.
fn may_be_id(text: &str) -> bool {
    text.starts_with('#') && !text.starts_with("# ")
}

fn filled(texts: &[String]) -> usize {
    texts.iter().filter(|text| !text.is_empty()).count()
}

fn has_number(texts: &[String]) -> bool {
    texts.iter().any(|text| text.starts_with(|symbol: char| symbol.is_ascii_digit()))
}

fn texts(raw: &[u8], separator: u8) -> Vec<String> {
    fields(raw, separator).map(text).collect()
}

fn text(field: Cow<[u8]>) -> String {
    decode(&field).trim_matches([' ', '\t', '\u{feff}']).to_owned()
}
