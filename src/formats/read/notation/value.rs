//! One parser for JSON and for the lists of C, Python and NumPy.
//!
//! It is lenient about commas, quotes and comments, keeps each value's text, and returns what it
//! has of a broken value, none of which a JSON library does.

use std::borrow::Cow;

use memchr::{memchr3, memmem};

use crate::formats::read::fault::Cause;
use crate::formats::read::source::{Cursor, Halt, Step, decode};

const MAX_DEPTH: usize = 64;

/// An outermost list with more long items than this is no record, and needs no further look.
const MOST_ITEMS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A number or a bare word.
    #[default]
    Atom,
    String,
    List,
    Object,
}

/// Why a value is not whole. Parsing stops at the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Syntax(&'static str),
    /// It goes on beyond what is in view, or what is worth holding.
    Clipped,
}

pub(crate) const UNCLOSED: &str = "a bracket is not closed";
pub(crate) const MISPLACED: &str = "a quote, colon, comma or bracket is out of place";

#[derive(Debug, Default)]
pub(crate) struct Node<'a> {
    pub(crate) sort: Sort,
    pub(crate) raw: &'a [u8],
    /// Its key, if it is in an object.
    pub(crate) key: Cow<'a, str>,
    pub(crate) items: Vec<Self>,
    pub(crate) flaw: Option<Flaw>,
}

impl<'a> Node<'a> {
    /// Parses the value at the cursor, which is inside `depth` others. A line cuts it off that is
    /// an assignment, or begins with `next` or else as this value does.
    pub(crate) fn parse(cursor: &mut Cursor<'a>, depth: usize, next: &[u8]) -> Step<Self> {
        let next = if next.is_empty() { opening(cursor.peek(80)?) } else { next };
        Self::parse_within(cursor, depth, next, depth)
    }

    fn parse_within(cursor: &mut Cursor<'a>, depth: usize, next: &[u8], top: usize) -> Step<Self> {
        let start = *cursor;
        if !matches!(cursor.byte(0)?, Some(b'[' | b'{' | b'(')) {
            let value = scalar(cursor)?;
            let is_apart = cursor.byte(0)?.is_none_or(|byte| b", \t\r\n;]})#/\xc2".contains(&byte));
            let flaw = value.flaw.or((!is_apart).then_some(Flaw::Syntax(MISPLACED)));
            return Ok(Self { flaw, ..value });
        } else if depth >= MAX_DEPTH {
            return Err(Cause::TooDeep(MAX_DEPTH).refusal(cursor.line).into());
        }
        let (sort, closer) = open(cursor)?;
        let mut value = Self { sort, ..Self::default() };
        value.flaw = match value.parse_items(cursor, closer, depth, next, top) {
            Err(Halt::Clipped) => Some(Flaw::Clipped),
            flaw => flaw?,
        };
        value.raw = cursor.since(start).trim_ascii_end();
        Ok(value)
    }

    fn parse_items(
        &mut self,
        cursor: &mut Cursor<'a>,
        closer: u8,
        depth: usize,
        next: &[u8],
        top: usize,
    ) -> Step<Option<Flaw>> {
        while let Some(byte) = pass_filler(cursor, closer)? {
            if byte == closer {
                cursor.advance(1);
                return Ok(None);
            }
            let mut key = Cow::default();
            if self.sort == Sort::Object && !b"[]{}".contains(&byte) {
                match parse_key(cursor)? {
                    Some(own) => key = own,
                    // Part of an expression, in a program.
                    None if !b"\"':".contains(&byte) && cursor.byte(0)? != Some(b'"') => continue,
                    None => return Ok(Some(Flaw::Syntax(MISPLACED))),
                }
            } else if self.sort == Sort::Object {
                break;
            }
            // A lone bracket shows the next record only after cells.
            let is_telling =
                next.len() > 1 || next == b"[" && self.items.get(1).is_some_and(Self::is_scalar);
            let (is_first, is_name) = (cursor.starts_line(), byte.is_ascii_alphabetic());
            if matches!(cursor.byte(0)?, None | Some(b']' | b'}'))
                || is_first && is_telling && cursor.peek(next.len())? == next
                || is_first && is_name && cursor.peek(80)?.contains(&b'=')
            {
                break;
            }
            let item = Self { key, ..Self::parse_within(cursor, depth + 1, next, top)? };
            let flaw = item.flaw;
            self.items.push(item);
            if flaw.is_some() {
                return Ok(flaw);
            } else if depth == top && self.items.len() > MOST_ITEMS && self.items[0].raw.len() > 80
            {
                return Ok(Some(Flaw::Clipped));
            }
        }
        Ok(Some(Flaw::Syntax(UNCLOSED)))
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.sort, Sort::Atom | Sort::String)
    }

    /// A string's content, or any other value's text.
    pub(crate) fn text(&self) -> Cow<'a, str> {
        match self.raw {
            [first, inner @ .., last] if self.sort == Sort::String && first == last => {
                let text = decode(inner);
                text.contains('\\').then(|| unescape(&text)).flatten().map_or(text, Cow::Owned)
            }
            raw => decode(raw),
        }
    }
}

/// What the inside of a JSON string stands for, unless one of its escapes is malformed.
fn unescape(mut text: &str) -> Option<String> {
    let mut units = Vec::new();
    while let Some((plain, escape)) = text.split_once('\\') {
        let (unit, length) = match *escape.as_bytes().first()? {
            b'u' => (u16::from_str_radix(escape.get(1..5)?, 16).ok()?, 5),
            letter => (b"\"\\/\x08\x0c\n\r\t"[memchr::memchr(letter, b"\"\\/bfnrt")?].into(), 1),
        };
        units.extend(plain.encode_utf16().chain([unit]));
        text = &escape[length..];
    }
    units.extend(text.encode_utf16());
    String::from_utf16(&units).ok()
}

/// How a value begins, and its like with it: its first key, its brackets, or its first byte.
pub(crate) fn opening(raw: &[u8]) -> &[u8] {
    let brackets = raw.iter().take_while(|byte| b"[{( \t\r\n".contains(byte)).count();
    let key = raw.iter().take(80).position(|&byte| byte == b':').filter(|_| raw[0] == b'{');
    &raw[..key.unwrap_or(brackets.max(1)).min(raw.len())]
}

/// Moves past a bracket, and returns what it opens and the bracket that closes that. C's braces
/// hold a list, so an object is known by a key.
pub(crate) fn open(cursor: &mut Cursor) -> Step<(Sort, u8)> {
    let opener = cursor.rest()[0];
    cursor.advance(1);
    if opener != b'{' {
        return Ok((Sort::List, if opener == b'[' { b']' } else { b')' }));
    }
    let mut ahead = *cursor;
    let has_key = |at: Cursor| at.peek(40).map(|head| memmem::find(head, b"\":").is_some());
    let is_object = match pass_filler(&mut ahead, b'}')? {
        None | Some(b'[' | b'{' | b'(' | b'}') => false,
        // The first key may be the damaged one, and the next on its own line.
        Some(_) if has_key(ahead)? => true,
        Some(b'"') if ahead.line > cursor.line && has_key(ahead.below()?)? => true,
        Some(_) => parse_key(&mut ahead)?.is_some(),
    };
    Ok((if is_object { Sort::Object } else { Sort::List }, b'}'))
}

/// Moves past a string or a word. If a colon follows, it is a key, and its value comes next.
pub(crate) fn parse_key<'a>(cursor: &mut Cursor<'a>) -> Step<Option<Cow<'a, str>>> {
    let key = scalar(cursor)?;
    if key.flaw.is_some() || pass_filler(cursor, b'}')? != Some(b':') {
        return Ok(None);
    }
    cursor.advance(1);
    pass_filler(cursor, b'}')?;
    Ok(Some(key.text()))
}

/// Moves past spaces, commas, comments and the calls around lists, and returns the next byte.
pub(crate) fn pass_filler(cursor: &mut Cursor, closer: u8) -> Step<Option<u8>> {
    while let Some(byte) = cursor.byte(0)? {
        match byte {
            b' ' | b'\t' | b',' | b';' => cursor.advance(1),
            b')' if closer != b')' => cursor.advance(1),
            // A web page's no-break space.
            0xc2 if cursor.byte(1)? == Some(0xa0) => cursor.advance(2),
            b'\n' | b'\r' | b'#' => _ = cursor.pass_line()?,
            b'/' if cursor.byte(1)? == Some(b'/') => _ = cursor.pass_line()?,
            b'/' if cursor.byte(1)? == Some(b'*') => cursor
                .advance_or_finish(memmem::find(&cursor.rest()[2..], b"*/").map(|at| at + 4))?,
            b'a'..=b'z' => match atom_length(cursor)? {
                length if cursor.byte(length)? == Some(b'(') => cursor.advance(length + 1),
                length if cursor.rest().starts_with(b"dtype=") => cursor.advance(length),
                _ => return Ok(Some(byte)),
            },
            _ => return Ok(Some(byte)),
        }
    }
    Ok(None)
}

fn atom_length(cursor: &Cursor) -> Step<usize> {
    let ends = |byte: &u8| !byte.is_ascii_alphanumeric() && b", \t\r\n;:[]{}()\"'".contains(byte);
    let length = cursor.rest().iter().position(ends);
    length.map_or_else(|| cursor.require_end().map(|()| cursor.rest().len()), Ok)
}

/// Parses a word or a string, and always moves on. A string that is not closed ends with its line.
fn scalar<'a>(cursor: &mut Cursor<'a>) -> Step<Node<'a>> {
    let rest = cursor.rest();
    let (sort, length, flaw) = match rest.first() {
        Some(&quote @ (b'"' | b'\'')) => {
            let mut at = 1;
            let is_closed = loop {
                let Some(length) = memchr3(quote, b'\n', b'\r', &rest[at..]) else {
                    at = rest.len();
                    break cursor.require_end().map(|()| false)?;
                };
                at += length;
                let escapes = rest[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
                if rest[at] != quote || escapes.is_multiple_of(2) {
                    break rest[at] == quote;
                }
                at += 1;
            };
            let flaw = (!is_closed).then_some(Flaw::Syntax("a string is not closed"));
            (Sort::String, at + usize::from(is_closed), flaw)
        }
        _ => match atom_length(cursor)? {
            0 => (Sort::Atom, rest.len().min(1), Some(Flaw::Syntax(MISPLACED))),
            length => (Sort::Atom, length, None),
        },
    };
    cursor.advance(length);
    Ok(Node { sort, raw: &rest[..length], flaw, ..Node::default() })
}

#[cfg(all(test, feature = "json"))]
proptest::proptest! {
    #[test]
    fn escapes_mean_what_they_do_to_serde_json(
        text in r#"([aé😀]|\\["\\/bfnrtx]|\\u(00[0-9a-fA-G]{2}|d83d|de00)|\\ud83d\\ude00){0,4}\\?"#
    ) {
        assert_eq!(unescape(&text), serde_json::from_str(&format!("\"{text}\"")).ok());
    }
}
