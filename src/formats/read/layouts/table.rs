//! CSV and its kin: one puzzle a row, under a header.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter};

use super::{Found, prose};
use crate::formats::read::cells::{Spelling, classic, decode, marks, to_ascii, words};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::{Look, Roles, names_puzzle, names_solution};
use crate::formats::read::source::{Cursor, Halt, Step};

pub(crate) const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The most rows between a header and the first that shows which column holds puzzles.
const ROWS_AHEAD: usize = 32;

/// The most lines in a quoted field.
const LINES_IN_FIELD: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) separator: u8,
    /// Empty where a column has no name.
    pub(crate) names: Vec<String>,
    pub(crate) roles: Roles,
}

impl Table {
    /// The table whose header is at the cursor, if that is a header. Of several lines above the
    /// first puzzle, it is the last that names a puzzle column, or else the last that is as wide.
    pub(super) fn under_header(cursor: &mut Cursor, spelling: &Spelling) -> Step<Option<Self>> {
        let (mut ahead, line) = (*cursor, cursor.line_number());
        let first = cursor.peek(usize::MAX)?;
        let separator =
            SEPARATORS.into_iter().rev().max_by_key(|&separator| fields(first, separator).count());
        let Some(separator) = separator.filter(|&separator| first.contains(&separator)) else {
            return Ok(None);
        };
        let Some(header) = row(&mut ahead, separator, spelling)? else { return Ok(None) };
        let (after_header, names) = (ahead, texts(header, separator));
        let is_named = |names: &[String]| names.iter().any(|name| names_column(name, spelling));
        let mut sample = None;
        for _ in 0..ROWS_AHEAD {
            let Some(raw) = row(&mut ahead, separator, spelling)? else { break };
            let (text, texts) = (to_ascii(raw), texts(raw, separator));
            let is_as_wide = texts.len().abs_diff(names.len())
                <= usize::from(is_named(&names)) * names.len() / 2;
            if prose::is_empty(&text) || prose::is_rule(&text) || prose::is_comment(&text) {
                continue;
            } else if texts.iter().any(|text| Look::of(text, spelling).is_grid()) {
                sample = Some(texts)
                    .filter(|texts| is_as_wide && texts.len() > 1 || is_wanted(&names, spelling));
                break;
            } else if is_named(&texts) && filled(&texts) > 1
                || !is_named(&names) && is_as_wide && !has_number(&texts)
            {
                return Ok(None);
            } else if marks::row(&text, 9).is_some() && prose::is_mostly_cells(&text, spelling) {
                return Ok(None);
            } else if is_as_wide && is_named(&names) && filled(&names) > 1 {
                // Perhaps no row is readable. The names alone then have to do.
                sample = sample.or(Some(texts));
            }
        }
        let Some(sample) = sample.filter(|_| is_named(&names) || !has_number(&names)) else {
            return Ok(None);
        };
        *cursor = after_header;
        Self::new(separator, names, sample, spelling, line).map(Some)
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
            // An id may begin with a hash, but not with a hash and a space.
            let is_id = reading.is_ok()
                && self.roles.puzzle > 0
                && raw[0] == b'#'
                && raw.get(1) != Some(&b' ');
            let is_error = prose::is_stand_in(&texts[0]);
            let is_header = texts.len() == self.names.len()
                && texts.iter().zip(&self.names).all(|(a, b)| a.eq_ignore_ascii_case(b));
            if prose::is_empty(&text)
                || prose::is_rule(&text)
                || prose::is_comment(&text) && !is_id && !is_error
                || is_header
            {
                return Ok(None);
            }
            let is_other_header = |text: &String| {
                text.eq_ignore_ascii_case(&self.names[self.roles.puzzle]) && !text.is_empty()
            };
            if texts
                .iter()
                .enumerate()
                .any(|(index, text)| is_other_header(text) && index != self.roles.puzzle)
                && !has_number(&texts)
            {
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

fn names_column(name: &str, spelling: &Spelling) -> bool {
    names_puzzle(name) || names_solution(name) || is_wanted(&[name.to_owned()], spelling)
}

fn is_wanted(names: &[String], spelling: &Spelling) -> bool {
    let wanted = spelling.options.column.as_ref().filter(|wanted| wanted.parse::<usize>().is_err());
    wanted.is_some_and(|wanted| names.iter().any(|name| name.eq_ignore_ascii_case(wanted)))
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

/// Takes a row: a line, or several if a quoted field runs on. A quote that is never properly
/// closed ends with its line, so that it can't swallow other rows.
fn row<'a>(cursor: &mut Cursor<'a>, separator: u8, spelling: &Spelling) -> Step<Option<&'a [u8]>> {
    let start = *cursor;
    let Some(first) = cursor.line()? else { return Ok(None) };
    if !has_open_quote(first.raw, separator) {
        return Ok(Some(first.raw));
    }
    let mut ahead = *cursor;
    for _ in 0..LINES_IN_FIELD {
        let length = ahead.since(start).len();
        let Some(line) = ahead.line()? else { break };
        let quotes = memchr_iter(b'"', line.raw).count();
        if quotes.is_multiple_of(2) {
            let is_row = !has_closing_quote(line.raw, separator);
            if is_row && words(&line.text).any(|word| Look::of(word, spelling).is_grid()) {
                break;
            }
        } else if has_closing_quote(line.raw, separator) {
            *cursor = ahead;
            return Ok(Some(&start.rest()[..length + line.raw.len()]));
        } else {
            break;
        }
    }
    Ok(Some(first.raw))
}

fn has_open_quote(raw: &[u8], separator: u8) -> bool {
    let is_open =
        |field: &[u8]| field.strip_prefix(b"\"").is_some_and(|rest| closing_quote(rest).is_none());
    memchr(b'"', raw).is_some() && raw_fields(raw, separator).any(is_open)
}

/// Whether a line that continues a quoted field ends that field as it should.
fn has_closing_quote(raw: &[u8], separator: u8) -> bool {
    closing_quote(raw).is_some_and(|at| raw.get(at + 1).is_none_or(|&next| next == separator))
}

/// The first quote that is not doubled.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = memchr(b'"', text)?;
    while text.get(at + 1) == Some(&b'"') {
        at += 2 + memchr(b'"', &text[at + 2..])?;
    }
    Some(at)
}

/// A row's fields, with their quotes but without the spaces before them.
fn raw_fields(raw: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(raw);
    std::iter::from_fn(move || {
        let text = rest?;
        let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let quoted = text.strip_prefix(b"\"").and_then(closing_quote).map_or(0, |at| at + 2);
        let end = memchr(separator, &text[quoted..]).map(|length| quoted + length);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// A row's fields, unquoted.
pub(crate) fn fields(raw: &[u8], separator: u8) -> impl Iterator<Item = Cow<'_, [u8]>> {
    raw_fields(raw, separator).map(|field| match field.trim_ascii_end() {
        [b'"', inner @ .., b'"'] if memchr(b'"', inner).is_none() => inner.into(),
        [b'"', inner @ .., b'"'] => {
            let mut is_second = true;
            let keep = |&byte: &u8| {
                is_second = byte != b'"' || !is_second;
                is_second
            };
            inner.iter().copied().filter(keep).collect()
        }
        _ => field.into(),
    })
}
