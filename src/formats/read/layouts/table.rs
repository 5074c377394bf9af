//! CSV and its kin: one puzzle a row, under a header.

use super::csv::{SEPARATORS, fields, row};
use super::{Found, prose};
use crate::formats::read::cells::{Spelling, classic, decode, marks, to_ascii};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::{Look, Roles, names_puzzle, names_solution};
use crate::formats::read::source::{Cursor, Halt, Step};

/// The most rows between a header and the first that shows which column holds puzzles.
const ROWS_AHEAD: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) separator: u8,
    /// Empty where a column has no name.
    pub(crate) names: Vec<String>,
    pub(crate) roles: Roles,
}

impl Table {
    /// The table whose header is at the cursor, if that is a header.
    pub(super) fn under_header(cursor: &mut Cursor, spelling: &Spelling) -> Step<Option<Self>> {
        let (first, line) = (cursor.peek(usize::MAX)?, cursor.line_number());
        let present = SEPARATORS.into_iter().filter(|separator| first.contains(separator));
        let Some(separator) =
            present.rev().max_by_key(|&separator| fields(first, separator).count())
        else {
            return Ok(None);
        };
        let Some(header) = row(cursor, separator, spelling)? else { return Ok(None) };
        let names = texts(header, separator);
        let sample = sample(*cursor, &names, separator, spelling)?;
        sample.map(|sample| Self::new(separator, names, sample, spelling, line)).transpose()
    }

    /// The table that begins with a row of data, for a column chosen by its position.
    pub(super) fn without_header(raw: &[u8], spelling: &Spelling, line: u64) -> Step<Self> {
        let present =
            SEPARATORS.into_iter().chain([b':']).find(|separator| raw.contains(separator));
        let separator = present.unwrap_or(b' ');
        let sample = texts(raw, separator);
        Self::new(separator, vec![String::new(); sample.len()], sample, spelling, line)
    }

    pub(super) fn with_one_column(name: &str) -> Self {
        let roles = Roles { puzzle: 0, solution: None, count: None };
        Self { separator: b',', names: vec![name.to_owned()], roles }
    }

    fn new(
        separator: u8,
        names: Vec<String>,
        mut sample: Vec<String>,
        spelling: &Spelling,
        line: u64,
    ) -> Step<Self> {
        sample.resize(names.len(), String::new());
        let [named, sample] =
            [&names, &sample].map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
        let roles = Roles::assign(&named, &sample, spelling)
            .map_err(|cause| Halt::Refused(cause.refusal(line)))?;
        Ok(Self { separator, names, roles })
    }

    /// Reads a row. Any that has text in it is a record, but for a comment or the header again.
    pub(crate) fn step<'a>(
        &self,
        cursor: &mut Cursor<'a>,
        spelling: &Spelling,
    ) -> Step<Option<Found<'a>>> {
        let (start, line) = (*cursor, cursor.line_number());
        let raw = row(cursor, self.separator, spelling)?.ok_or(Halt::Clipped)?;
        let field = fields(raw, self.separator).nth(self.roles.puzzle).unwrap_or_default();
        let mut reading = spelling.read(&to_ascii(&field));
        if reading.is_err() || raw.starts_with(b"#") || raw.starts_with(b"//") {
            let (text, texts) = (to_ascii(raw), texts(raw, self.separator));
            let is_data = reading.is_ok() && self.roles.puzzle > 0 && may_be_id(&text)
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
        Ok(Some(Found { line, text: cursor.since(start).into(), kind: Kind::Row, reading }))
    }
}

/// The row that shows what the columns under `names` hold, if those are a header. Of the lines
/// above the first puzzle, that is the last to name a puzzle column, or else the last as wide.
fn sample(
    mut ahead: Cursor,
    names: &[String],
    separator: u8,
    spelling: &Spelling,
) -> Step<Option<Vec<String>>> {
    let wanted =
        spelling.options.column.as_deref().filter(|wanted| wanted.parse::<usize>().is_err());
    let is_wanted = |name: &String| wanted.is_some_and(|wanted| name.eq_ignore_ascii_case(wanted));
    let is_known = |name: &String| names_puzzle(name) || names_solution(name) || is_wanted(name);
    let is_named = names.iter().any(is_known);
    if !is_named && has_number(names) {
        return Ok(None);
    }
    // If no row is readable, the names alone have to do.
    let mut unreadable = None;
    for _ in 0..ROWS_AHEAD {
        let Some(raw) = row(&mut ahead, separator, spelling)? else { break };
        let (text, texts) = (to_ascii(raw), texts(raw, separator));
        let slack = if is_named { names.len() / 2 } else { 0 };
        let is_as_wide = texts.len() > 1 && texts.len().abs_diff(names.len()) <= slack;
        let has_grid = texts.iter().any(|text| Look::of(text, spelling).is_grid());
        if is_filler(&text) && !(has_grid && may_be_id(&text)) {
            continue;
        } else if has_grid {
            return Ok((is_as_wide || names.iter().any(is_wanted)).then_some(texts));
        }
        let is_header = texts.iter().any(is_known) && filled(&texts) > 1;
        let is_fuller = !is_named || filled(&texts) > filled(names);
        let is_sheet = marks::row(&text, 9).is_some() && prose::is_mostly_cells(&text, spelling);
        if is_header || is_sheet || is_as_wide && is_fuller && !has_number(&texts) {
            return Ok(None);
        }
        unreadable =
            unreadable.or(Some(texts).filter(|_| is_as_wide && is_named && filled(names) > 1));
    }
    Ok(unreadable)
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
    fields(raw, separator)
        .map(|field| decode(&field).trim_matches([' ', '\t', '\u{feff}']).to_owned())
        .collect()
}
