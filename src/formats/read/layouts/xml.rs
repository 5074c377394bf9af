//! OpenSudoku's XML: a puzzle in the `data` attribute of each `game` element.

use memchr::{memchr, memmem};
use quick_xml::XmlVersion;
use quick_xml::events::attributes::Attributes;

use super::Found;
use crate::formats::read::cells::{Spelling, decode};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::source::{Cursor, Step};

pub(crate) const PUZZLE_ATTRIBUTE: &str = "data";

/// Whether a line's first bytes open such a file.
pub(super) fn begins(head: &[u8]) -> bool {
    let has = |tag: &[u8]| memmem::find(head, tag).is_some();
    head.trim_ascii_start().starts_with(b"<") && (has(b"<opensudoku") || has(b"<game "))
}

/// Takes a tag, a comment or the text between two, and keeps track of whether the root is open.
pub(crate) fn step<'a>(
    cursor: &mut Cursor<'a>,
    is_root_open: &mut bool,
    spelling: &Spelling,
) -> Step<Option<Found<'a>>> {
    let (rest, line) = (cursor.rest(), cursor.line_number());
    let length = match rest {
        [b'<', b'!', b'-', b'-', ..] => memmem::find(rest, b"-->").map(|at| at + 3),
        [b'<', b'!', b'[', ..] => memmem::find(rest, b"]]>").map(|at| at + 3),
        [b'<', ..] => tag_length(rest),
        _ => memchr(b'<', rest),
    };
    let length = length.map_or_else(|| cursor.require_end().map(|()| rest.len()), Ok)?;
    cursor.advance_over_lines(length);
    let tag = &rest[..length];
    if tag.starts_with(b"<opensudoku") || tag.starts_with(b"</opensudoku") {
        *is_root_open = tag[1] != b'/' && !tag.ends_with(b"/>");
    }
    if !matches!(
        tag.strip_prefix(b"<game"),
        Some([] | [b' ' | b'\t' | b'\n' | b'\r' | b'/' | b'>', ..])
    ) {
        return Ok(None);
    }
    let reading = match attributes(tag).into_iter().find(|(name, _)| name == PUZZLE_ATTRIBUTE) {
        _ if !tag.ends_with(b">") => {
            Err(Cause::Syntax { format: "XML", problem: "the tag is not closed" })
        }
        Some((_, data)) => spelling.read(&data),
        None => Err(Cause::Missing),
    };
    let text = match tag.strip_suffix(b">") {
        Some(open) if !open.ends_with(b"/") => [open, b"/>"].concat().into(),
        _ => tag.into(),
    };
    Ok(Some(Found { line, text, kind: Kind::Element, reading }))
}

/// The length of a tag. One that is cut off ends where the next begins.
fn tag_length(text: &[u8]) -> Option<usize> {
    let mut quote = None;
    text.iter().enumerate().skip(1).find_map(|(at, &byte)| {
        match (byte, quote) {
            (b'<', _) => return Some(at),
            (b'>', None) => return Some(at + 1),
            (b'"' | b'\'', None) => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        None
    })
}

/// The names and values in a `game` tag.
pub(crate) fn attributes(tag: &[u8]) -> Vec<(String, String)> {
    let tag = decode(tag);
    let inner = tag.trim_end().trim_end_matches(['/', '>']);
    let attributes = Attributes::new(inner, "<game".len()).map_while(Result::ok);
    let pairs = attributes.map(|attribute| {
        let value =
            attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or(attribute.value.clone());
        (attribute.key.into_inner().to_owned(), value.into_owned())
    });
    pairs.collect()
}
