//! The fields of a row of CSV, as slices of the row.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use memchr::memchr;

use super::encoding::decode;

thread_local! {
    /// The last separator's parser, since building one takes longer than solving a puzzle.
    static PARSER: RefCell<Option<(u8, Reader)>> = const { RefCell::new(None) };
}

/// A row's fields, with their quotes but without the spaces before them. A quote that is never
/// closed is plain text.
pub(crate) fn raw_fields(raw: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(raw);
    std::iter::from_fn(move || {
        let text = rest?;
        let text = &text[text.iter().take_while(|&&byte| byte == b' ').count()..];
        let quoted = quoted_length(text, separator).unwrap_or(0);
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

/// Whether a quoted field runs on past the end of a line.
pub(crate) fn has_open_quote(raw: &[u8], separator: u8) -> bool {
    let is_open =
        |field: &[u8]| field.starts_with(b"\"") && quoted_length(field, separator).is_none();
    memchr(b'"', raw).is_some() && raw_fields(raw, separator).any(is_open)
}

/// The length of the first field, if it opens a quote and closes it.
#[inline]
pub(crate) fn quoted_length(text: &[u8], separator: u8) -> Option<usize> {
    let length = memchr(b'"', text.strip_prefix(b"\"")?)? + 2;
    // With no quote inside it, there is nothing to parse.
    if text.get(length).is_none_or(|&next| next == separator) {
        Some(length)
    } else {
        parsed_length(text, separator)
    }
}

fn parsed_length(text: &[u8], separator: u8) -> Option<usize> {
    PARSER.with_borrow_mut(|parser| {
        parser.take_if(|(own, _)| *own != separator);
        let build = || (separator, ReaderBuilder::new().delimiter(separator).build());
        let (_, parser) = parser.get_or_insert_with(build);
        parser.reset();
        let mut length = 0;
        for mut rest in [text, &[separator]] {
            while !rest.is_empty() {
                let (result, read, _) = parser.read_field(rest, &mut [0; 256]);
                (length, rest) = (length + read, &rest[read..]);
                if let ReadFieldResult::Field { .. } = result {
                    return Some(length - 1);
                }
            }
        }
        None
    })
}
