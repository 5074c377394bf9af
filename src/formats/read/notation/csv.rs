//! The rows and fields of CSV.
//!
//! A CSV library lets an unclosed quote swallow the rest of the file, and copies every field.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter};

use super::look::Look;
use super::spelling::Spelling;
use super::words::words;
use crate::formats::read::source::{Cursor, Step, decode, to_ascii};

pub(crate) const SEPARATORS: [u8; 4] = *b"\t,;|";

/// The most lines in a quoted field.
const LINES_IN_FIELD: usize = 1000;

/// Takes a row: a line, or several if a quoted field runs on. A quote that is never properly
/// closed ends with its line, so that it can't swallow other rows.
pub(crate) fn row<'a>(
    cursor: &mut Cursor<'a>,
    separator: u8,
    spelling: &Spelling,
) -> Step<Option<&'a [u8]>> {
    let start = *cursor;
    let Some(first) = cursor.line()? else { return Ok(None) };
    if !has_open_quote(first.raw, separator) {
        return Ok(Some(first.raw));
    }
    let mut ahead = *cursor;
    for _ in 0..LINES_IN_FIELD {
        let length = ahead.since(start).len();
        let Some(line) = ahead.line()? else { break };
        if !memchr_iter(b'"', line.raw).count().is_multiple_of(2) {
            let whole = &start.rest()[..length + line.raw.len()];
            if has_closing_quote(line.raw, separator) && !swallows_row(whole, separator, spelling) {
                *cursor = ahead;
                return Ok(Some(whole));
            }
            break;
        }
    }
    Ok(Some(first.raw))
}

/// Whether two lines have a puzzle between separators: in a field of several lines, or at its end.
/// Its quotes are then stray ones in two rows, which happen to pair up.
fn swallows_row(raw: &[u8], separator: u8, spelling: &Spelling) -> bool {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let is_puzzle = |piece: &[u8]| {
        let text = to_ascii(piece);
        words(&text).count() == 1 && matches!(Look::of(&text, spelling), Look::Open(_))
    };
    let is_row = |line: &[u8]| {
        line.contains(&separator) && line.split(|&own| own == separator).any(is_puzzle)
    };
    let long_fields = raw_fields(raw, separator).filter(|field| field.iter().any(is_line_end));
    let rows = long_fields.flat_map(|field| field.split(is_line_end)).filter(|line| is_row(line));
    rows.count() + usize::from(raw.rsplit(is_line_end).take(1).any(is_row)) > 1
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
pub(crate) fn raw_fields(raw: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(raw);
    std::iter::from_fn(move || {
        let text = rest?;
        let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let quoted = text.strip_prefix(b"\"").and_then(closing_quote).map_or(0, |at| at + 2);
        // A field of one cell is not worth a call.
        let near = text[quoted..].iter().take(2).position(|&byte| byte == separator);
        let end = near.or_else(|| memchr(separator, &text[quoted..])).map(|length| quoted + length);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The text of a field, without its quotes.
pub(crate) fn unquoted(field: &[u8]) -> Cow<'_, str> {
    match field.trim_ascii_end() {
        [b'"', inner @ .., b'"'] if memchr(b'"', inner).is_none() => decode(inner),
        [b'"', inner @ .., b'"'] => decode(inner).replace("\"\"", "\"").into(),
        _ => decode(field),
    }
}
