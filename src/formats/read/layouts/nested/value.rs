//! One parser for JSON and for the lists of C, Python and NumPy.
//!
//! It is lenient about commas, quotes and comments, keeps each value's text, and returns what it
//! has of a broken value, none of which a JSON library does.

use std::borrow::Cow;

use memchr::{memchr3, memmem};

use crate::formats::read::cells::{decode, to_ascii};
use crate::formats::read::fault::Cause;
use crate::formats::read::source::{Cursor, Halt, Step};

const MAX_DEPTH: usize = 64;

/// A value with more long items than this is no record, and needs no further look.
const MOST_ITEMS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A number or a bare word.
    Atom,
    String,
    List,
    Object,
}

/// Why a value is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Syntax(&'static str),
    /// It goes on beyond what is in view, or what is worth holding.
    Clipped,
}

#[derive(Debug)]
pub(crate) struct Value<'a> {
    pub(crate) sort: Sort,
    pub(crate) raw: &'a [u8],
    /// Its key, if it is in an object.
    pub(crate) key: Cow<'a, str>,
    pub(crate) items: Vec<Self>,
    pub(super) flaw: Option<Flaw>,
}

const UNCLOSED: Flaw = Flaw::Syntax("a bracket is not closed");

impl<'a> Value<'a> {
    /// Parses a text that holds one value.
    pub(crate) fn of(text: &'a [u8]) -> Option<Self> {
        Self::parse(&mut Cursor::over(text), 0).ok()
    }

    /// Parses the value at the cursor, which is inside `depth` others. It always moves on.
    pub(super) fn parse(cursor: &mut Cursor<'a>, depth: usize) -> Step<Self> {
        Self::parse_within(cursor, depth, *cursor)
    }

    /// `root` is the start of the outermost value.
    fn parse_within(cursor: &mut Cursor<'a>, depth: usize, root: Cursor) -> Step<Self> {
        let start = *cursor;
        let mut value =
            Self { sort: Sort::Atom, raw: &[], key: "".into(), items: Vec::new(), flaw: None };
        match cursor.byte(0)? {
            Some(b'[' | b'{' | b'(') if depth >= MAX_DEPTH => {
                return Err(Halt::Refused(Cause::TooDeep(MAX_DEPTH).refusal(cursor.line_number())));
            }
            Some(b'[' | b'{' | b'(') => {
                let closer;
                (value.sort, closer) = open(cursor)?;
                match value.parse_items(cursor, closer, depth + 1, root) {
                    Err(Halt::Clipped) => value.flaw = Some(Flaw::Clipped),
                    result => result?,
                }
            }
            Some(b'"' | b'\'') => (value.sort, value.flaw) = (Sort::String, pass_string(cursor)?),
            _ => cursor.advance(atom_length(cursor)?.max(1).min(cursor.rest().len())),
        }
        value.raw = cursor.since(start).trim_ascii_end();
        Ok(value)
    }

    fn parse_items(
        &mut self,
        cursor: &mut Cursor<'a>,
        closer: u8,
        depth: usize,
        root: Cursor,
    ) -> Step<()> {
        loop {
            let is_cut_off = match pass_filler(cursor, closer)? {
                Some(byte) if byte == closer => {
                    cursor.advance(1);
                    return Ok(());
                }
                None | Some(b']' | b'}') => true,
                Some(b'[' | b'{') if self.sort == Sort::Object => true,
                Some(b'[' | b'{') => self.is_cut_off_by(cursor, root)?,
                Some(_) => false,
            };
            let key = match self.sort {
                _ if is_cut_off => None,
                Sort::Object => parse_key(cursor)?,
                _ => Some("".into()),
            };
            let Some(key) = key else {
                self.flaw = self.flaw.or(Some(UNCLOSED));
                return Ok(());
            };
            let item = Self { key, ..Self::parse_within(cursor, depth, root)? };
            let flaw = item.flaw;
            self.items.push(item);
            if flaw == Some(Flaw::Clipped)
                || self.items.len() > MOST_ITEMS && self.items[0].raw.len() > 80
            {
                return Err(Halt::Clipped);
            }
            self.flaw = self.flaw.or(flaw);
        }
    }

    /// Whether a bracket at the start of a line opens the next record, this list being cut off.
    /// It does if it follows cells, or begins as the root does: with `[[`, or with the same key.
    fn is_cut_off_by(&self, cursor: &Cursor, root: Cursor) -> Step<bool> {
        if !cursor.starts_line() {
            return Ok(false);
        }
        let opening = match root.peek(80)? {
            [b'[', b'[', ..] => b"[[".as_slice(),
            head @ [b'{', ..] => {
                head.iter().position(|&byte| byte == b':').map_or(&[][..], |at| &head[..at])
            }
            _ => &[],
        };
        let is_alike = !opening.is_empty() && cursor.peek(opening.len())? == opening;
        Ok(is_alike || self.items.first().is_some_and(Self::is_scalar))
    }

    pub(crate) fn is_scalar(&self) -> bool {
        matches!(self.sort, Sort::Atom | Sort::String)
    }

    /// Its [`text`](Self::text) with typographic characters made plain.
    pub(super) fn plain_text(&self) -> Cow<'a, str> {
        let text = self.text();
        if text.is_ascii() { text } else { to_ascii(text.as_bytes()).into_owned().into() }
    }

    /// A string's content, or any other value's text.
    pub(crate) fn text(&self) -> Cow<'a, str> {
        match self.raw {
            [first, inner @ .., last] if self.sort == Sort::String && first == last => {
                let unescape =
                    || serde_json::from_str::<String>(&format!("\"{}\"", decode(inner))).ok();
                inner
                    .contains(&b'\\')
                    .then(unescape)
                    .flatten()
                    .map_or_else(|| decode(inner), Cow::from)
            }
            raw => decode(raw),
        }
    }
}

/// Moves past a bracket, and returns what it opens and the bracket that closes that. C's braces
/// hold a list, so an object is known by its first key.
pub(super) fn open(cursor: &mut Cursor) -> Step<(Sort, u8)> {
    let opener = cursor.rest()[0];
    cursor.advance(1);
    if opener != b'{' {
        return Ok((Sort::List, if opener == b'[' { b']' } else { b')' }));
    }
    let mut ahead = *cursor;
    let is_object = match pass_filler(&mut ahead, b'}')? {
        None | Some(b'[' | b'{' | b'(' | b'}') => false,
        Some(_) => {
            Value::parse(&mut ahead, 0)?;
            pass_filler(&mut ahead, b'}')? == Some(b':')
        }
    };
    Ok((if is_object { Sort::Object } else { Sort::List }, b'}'))
}

/// Parses a key and its colon, if a value follows them.
pub(super) fn parse_key<'a>(cursor: &mut Cursor<'a>) -> Step<Option<Cow<'a, str>>> {
    let key = Value::parse(cursor, MAX_DEPTH - 1)?.text();
    if pass_filler(cursor, b'}')? == Some(b':') {
        cursor.advance(1);
    }
    let has_value = match pass_filler(cursor, b'}')? {
        None | Some(b']' | b'}') => false,
        Some(b'{') => !cursor.starts_line() || cursor.byte(1)? != Some(b'"'),
        Some(_) => true,
    };
    Ok(has_value.then_some(key))
}

/// Moves past spaces, commas, comments and the calls around lists, and returns the next byte.
pub(super) fn pass_filler(cursor: &mut Cursor, closer: u8) -> Step<Option<u8>> {
    while let Some(byte) = cursor.byte(0)? {
        match byte {
            b' ' | b'\t' | b',' | b';' => cursor.advance(1),
            b')' if closer != b')' => cursor.advance(1),
            // A web page's no-break space.
            0xc2 if cursor.byte(1)? == Some(0xa0) => cursor.advance(2),
            b'\n' | b'\r' | b'#' => _ = cursor.pass_line()?,
            b'/' if cursor.byte(1)? == Some(b'/') => _ = cursor.pass_line()?,
            b'/' if cursor.byte(1)? == Some(b'*') => match memmem::find(&cursor.rest()[2..], b"*/")
            {
                Some(at) => cursor.advance_over_lines(at + 4),
                None => return cursor.require_end().map(|()| Some(byte)),
            },
            b'a'..=b'z' => {
                let length = atom_length(cursor)?;
                if cursor.byte(length)? == Some(b'(') {
                    cursor.advance(length + 1);
                } else if cursor.rest().starts_with(b"dtype=") {
                    cursor.advance(length);
                } else {
                    return Ok(Some(byte));
                }
            }
            _ => return Ok(Some(byte)),
        }
    }
    Ok(None)
}

fn atom_length(cursor: &Cursor) -> Step<usize> {
    let length = cursor.rest().iter().position(|byte| b" \t\r\n,;:[]{}()\"'".contains(byte));
    length.map_or_else(|| cursor.require_end().map(|()| cursor.rest().len()), Ok)
}

/// Moves past a string. One that is not closed ends with its line.
fn pass_string(cursor: &mut Cursor) -> Step<Option<Flaw>> {
    let rest = cursor.rest();
    let mut at = 1;
    loop {
        let Some(length) = memchr3(rest[0], b'\n', b'\r', &rest[at..]) else {
            cursor.require_end()?;
            at = rest.len();
            break;
        };
        at += length;
        if rest[at] != rest[0] {
            break;
        }
        let escapes = rest[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        at += 1;
        if escapes.is_multiple_of(2) {
            cursor.advance(at);
            return Ok(None);
        }
    }
    cursor.advance(at);
    Ok(Some(Flaw::Syntax("a string is not closed")))
}
