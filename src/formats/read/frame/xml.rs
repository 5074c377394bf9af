//! OpenSudoku's XML: a puzzle in the `data` attribute of each `game` element.

use memchr::{memchr, memchr_iter, memmem};

use super::part::{Part, RecordKind};
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::look::could_be_puzzle;
use crate::formats::read::source::{Cursor, Step, decode};

/// Whether a line's first bytes open such a file.
pub(super) fn begins(head: &[u8]) -> bool {
    let has = |tag: &[u8]| memmem::find(head, tag).is_some();
    head.trim_ascii_start().starts_with(b"<") && (has(b"<opensudoku") || has(b"<game "))
}

/// Takes a tag, a comment or the text between two, and keeps track of whether the root is open.
pub(super) fn next<'a>(cursor: &mut Cursor, is_root_open: &mut bool) -> Step<Part<'a>> {
    let (start, rest) = (*cursor, cursor.rest());
    cursor.advance_or_finish(match rest {
        [b'<', b'!', b'-', b'-', ..] => memmem::find(rest, b"-->").map(|at| at + 3),
        [b'<', b'!', b'[', ..] => memmem::find(rest, b"]]>").map(|at| at + 3),
        [b'<', b'n', b'a', b'm', b'e', b'>', name @ ..] => memchr(b'<', name).map(|at| at + 6),
        [b'<', ..] => tag_length(rest),
        _ => memchr(b'<', rest),
    })?;
    let tag = cursor.since(start);
    if tag.starts_with(b"<opensudoku") || tag.starts_with(b"</opensudoku") {
        *is_root_open = tag[1] != b'/' && !tag.ends_with(b"/>");
    }
    let is_game = tag
        .strip_prefix(b"<game")
        .is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic));
    Ok(match tag {
        #[cfg(not(feature = "xml"))]
        [.., b'>'] if is_game => Part::fault(RecordKind::Element, Cause::NeedsXml),
        #[cfg(feature = "xml")]
        [.., b'>'] if is_game => Part::record(RecordKind::Element),
        _ if is_game => {
            Part::fault(RecordKind::Element, Cause::Syntax("XML", "the tag is not closed"))
        }
        [b'<', b'!', ..] => Part::Aside,
        // Nothing else would see these: a saved game's cells are no run, nor is the end of a tag.
        _ if memchr_iter(b'|', tag).count() >= 81
            || tag.trim_ascii().ends_with(b"/>")
                && tag[0] != b'<'
                && !could_be_puzzle(&decode(tag)) =>
        {
            Part::fault(RecordKind::Element, Cause::Syntax("XML", "a game has lost its tag"))
        }
        _ if tag.starts_with(b"<name>") && tag.len() < 80 => Part::Filler,
        // A damaged tag, and not a description.
        _ if memmem::find(tag, b"data=").is_some() || tag.trim_ascii().ends_with(b"/>") => {
            Part::Filler
        }
        _ => Part::Aside,
    })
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
