//! The rows of a table of puzzles, in which a stray quote must not swallow other rows.

use memchr::memchr_iter;

use super::look::Look;
use super::spelling::Spelling;
use super::words::words;
use crate::formats::read::source::{Cursor, Step, to_ascii};
use crate::text::csv::{has_open_quote, quoted_length};
pub(crate) use crate::text::csv::{raw_fields, unquoted};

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

/// Whether a line that continues a quoted field ends that field as it should.
fn has_closing_quote(raw: &[u8], separator: u8) -> bool {
    let whole = [b"\"", raw].concat();
    quoted_length(&whole, separator).is_some_and(|length| whole[length - 1] == b'"')
}
