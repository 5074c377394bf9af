//! JSON, JSON Lines, and lists from program text.
//!
//! A value that holds many records is entered and read item by item, so its length has no limit. A
//! damaged record reaches to where the next begins, as in a compiler's panic-mode recovery.

use memchr::{memchr3, memmem};

use super::part::{Content, Kind, Part};
use crate::formats::read::classify::line::is_comment;
use crate::formats::read::classify::value::{self as classify, Meaning, WIDEST_ROW, meaning};
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::look::could_be_puzzle;
use crate::formats::read::notation::value::{
    Flaw, MISPLACED, Sort, Value, open, opening, parse_key, pass_filler,
};
use crate::formats::read::notation::{Look, Name, Spelling, is_cell, stem, words};
use crate::formats::read::options::InputFormat;
use crate::formats::read::source::{Cursor, Halt, Step, decode};

/// A list or object that has been entered.
#[derive(Clone, Copy)]
struct Holder {
    sort: Sort,
    closer: u8,
    is_collection: bool,
    /// Whether it holds solutions, which are not to be taken for puzzles.
    is_aside: bool,
}

/// What a key says about its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    /// In a collection it is a record, whatever it holds.
    Id,
    Word,
    Aside,
}

#[derive(Clone, Default)]
pub(super) struct Nested {
    /// From a line's first bracket to the end of the line on which the last closes.
    pub(super) is_open: bool,
    holders: Vec<Holder>,
    /// The key that has just been passed.
    key: Option<Key>,
    /// Whether the next value begins a line, as in JSON, and is not assigned, as in a program.
    stands_alone: bool,
    /// The [`opening`] of the last record in this collection or, outside any, in JSON Lines.
    last: Vec<u8>,
}

impl Nested {
    /// Moves to where a value begins in the first bytes of a line, if one does.
    pub(super) fn begin(&mut self, cursor: &mut Cursor, head: &[u8], format: InputFormat) -> bool {
        let indent = head.len() - head.trim_ascii_start().len();
        let is_bracket = matches!(head.get(indent), Some(b'[' | b'{'));
        let is_torn = || [b"\":", b"],"].iter().any(|mark| memmem::find(head, *mark).is_some());
        let start = match format {
            InputFormat::Line | InputFormat::Grid | InputFormat::Csv | InputFormat::Xml => None,
            _ if !self.last.is_empty()
                && is_torn()
                && !is_comment(&decode(head))
                && !head.contains(&b'=') =>
            {
                Some(indent)
            }
            InputFormat::Json => is_bracket.then_some(indent),
            InputFormat::Auto => find_start(head),
        };
        (self.is_open, self.stands_alone) = (start.is_some(), start == Some(indent));
        cursor.advance(start.unwrap_or(0));
        self.is_open
    }

    pub(super) fn depth(&self) -> usize {
        self.holders.len()
    }

    /// Takes a value, or a bracket or key of one that holds records.
    pub(super) fn next<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        spelling: &Spelling,
    ) -> Step<Part<'a>> {
        let Some(&holder) = self.holders.last() else { return self.outside(cursor, spelling) };
        let start = *cursor;
        match pass_filler(cursor, holder.closer)? {
            _ if !cursor.since(start).is_empty() => return Ok(Part::Aside),
            Some(b']' | b'}' | b')') | None => cursor.advance(1),
            Some(_) if holder.sort == Sort::List || self.key.is_some() => {
                return self.value(cursor, spelling);
            }
            // The object is cut off, and this is the next record.
            Some(b'{' | b'[') => {}
            Some(_) => {
                let Some(key) = parse_key(cursor)? else {
                    *cursor = start;
                    return self.damaged(cursor, MISPLACED, Some(b""), false, spelling);
                };
                // A key that is a puzzle is the record, and its value the solution.
                let is_aside = Name::of(&stem(&key)) == Name::Solution || could_be_puzzle(&key);
                let is_id = key.len() == 1 || key.ends_with(|symbol: char| symbol.is_ascii_digit());
                self.key = Some(if is_aside {
                    Key::Aside
                } else if is_id {
                    Key::Id
                } else {
                    Key::Word
                });
                return Ok(Part::Filler);
            }
        }
        self.holders.pop();
        (self.key, self.last) = (None, Vec::new());
        Ok(Part::Filler)
    }

    /// Takes the next outermost value on a line, or else the rest of the line.
    fn outside<'a>(&mut self, cursor: &mut Cursor<'a>, spelling: &Spelling) -> Step<Part<'a>> {
        if self.stands_alone || matches!(cursor.byte(0)?, Some(b'[' | b'{')) {
            let part = self.value(cursor, spelling);
            self.stands_alone = false;
            return part;
        }
        let head = cursor.peek(4096)?;
        let commas = head.iter().take_while(|byte| b" \t,]}".contains(byte)).count();
        let rest = decode(&head[commas..]);
        let is_aside =
            is_comment(&rest) || words(&rest).any(|word| Look::of(word, spelling).is_full());
        match find_start(&head[commas..]) {
            Some(start) => cursor.advance(commas + start),
            None => self.is_open = cursor.pass_line().map(|_| false)?,
        }
        Ok(if is_aside && !self.is_open { Part::Aside } else { Part::Filler })
    }

    fn value<'a>(&mut self, cursor: &mut Cursor<'a>, spelling: &Spelling) -> Step<Part<'a>> {
        let (start, parent, key) = (*cursor, self.holders.last().copied(), self.key.take());
        let value = Value::parse(cursor, self.depth(), &self.last)?;
        let follows_record = !self.last.is_empty();
        let meaning = meaning(&value, parent.map(|parent| parent.sort), follows_record, spelling);
        let is_aside = key == Some(Key::Aside) || parent.is_some_and(|parent| parent.is_aside);
        let is_lost =
            matches!(value.raw, b"null" | b"\"\"") || classify::is_remnant(&value, spelling);
        let is_expected = parent.map_or(self.stands_alone, |parent| parent.is_collection)
            && (key != Some(Key::Word) || is_lost);
        let is_holder = matches!(meaning, Meaning::Collection | Meaning::Wrapper);
        let problem = match value.flaw {
            Some(Flaw::Syntax(problem)) => Some(problem),
            Some(Flaw::Clipped) if !is_holder => return Err(Halt::Clipped),
            None if !is_holder && is_expected && self.is_torn(&value, *cursor, spelling)? => {
                Some(MISPLACED)
            }
            Some(Flaw::Clipped) | None => None,
        };
        if let Some(problem) = problem {
            let has_puzzle = value.items.iter().any(|item| classify::is_named(item, spelling));
            let is_one = value.is_scalar() || has_puzzle && !is_holder;
            let like = (follows_record || is_one).then(|| opening(value.raw));
            let is_line = parent.is_none() && self.stands_alone && self.is_line(start)?;
            *cursor = start;
            if is_line || follows_record || !is_holder {
                self.stands_alone = is_line;
                let part = self.damaged(cursor, problem, like, is_expected, spelling)?;
                return Ok(if is_aside && matches!(part, Part::Record { .. }) {
                    Part::Aside
                } else {
                    part
                });
            }
        }
        if is_holder {
            *cursor = start;
            return self.enter(cursor, meaning == Meaning::Collection, is_aside);
        } else if is_aside {
            return Ok(Part::Aside);
        } else if meaning == Meaning::Other && !is_expected {
            return Ok(Part::Filler);
        }
        let is_line = self.stands_alone && cursor.line_number() == start.line_number();
        self.last.clear();
        if parent.map_or(is_line, |parent| parent.is_collection) {
            self.last.extend(opening(value.raw));
        }
        Ok(Part::Record { kind: self.kind(), lead: 0, content: Content::Value(value) })
    }

    fn enter<'a>(
        &mut self,
        cursor: &mut Cursor,
        is_collection: bool,
        is_aside: bool,
    ) -> Step<Part<'a>> {
        let (sort, closer) = open(cursor)?;
        self.holders.push(Holder { sort, closer, is_collection, is_aside });
        self.last.clear();
        Ok(Part::Filler)
    }

    fn kind(&self) -> Kind {
        if self.holders.is_empty() { Kind::Value } else { Kind::Item }
    }

    /// Whether a list that is no readable grid was closed too soon, since more rows follow it.
    fn is_torn(&self, list: &Value, mut ahead: Cursor, spelling: &Spelling) -> Step<bool> {
        if list.sort != Sort::List
            || self.depth() == 0 && !self.last.is_empty()
            || spelling.read(&classify::cells(list, spelling)).is_ok()
        {
            return Ok(false);
        }
        let is_next = |byte| byte != b'{' && byte != b']' && (self.depth() > 0 || byte == b'[');
        Ok(pass_filler(&mut ahead, b']')?.is_some_and(is_next) && {
            let next = Value::parse(&mut ahead, 0, &[])?;
            next.raw.len() == 1 || classify::is_row(&next, spelling)
        })
    }

    /// Whether a damaged value that begins a line is a line of JSON Lines.
    fn is_line(&self, mut ahead: Cursor) -> Step<bool> {
        let own = ahead.pass_line()?.trim_ascii();
        let is_open = own.last().is_some_and(|last| b",[{(".contains(last));
        Ok(!self.last.is_empty() && !is_open || {
            let (opening, next) =
                (if self.last.is_empty() { opening(own) } else { &self.last }, ahead.peek(80)?);
            opening.len() > 1 && next.starts_with(opening) || !is_open && next.starts_with(b"{\"")
        })
    }

    /// Takes the damaged value at the cursor, up to the next record. If it is known to be one
    /// record, the next is `like` it or the last. If not, it may turn out to hold the next.
    fn damaged<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        problem: &'static str,
        like: Option<&[u8]>,
        is_expected: bool,
        spelling: &Spelling,
    ) -> Step<Part<'a>> {
        let (start, kind, parent) =
            (*cursor, self.kind(), self.holders.last().map(|holder| holder.sort));
        let like = if self.last.is_empty() { like } else { Some(&self.last[..]) };
        let is_at_end = loop {
            let comma = if self.stands_alone { b'\n' } else { b',' };
            cursor.advance_or_finish(memchr3(comma, b'\n', b'\r', cursor.rest()))?;
            if self.stands_alone {
                break true;
            }
            let mut next = *cursor;
            next.advance_or_finish(
                next.rest().iter().position(|byte| !b", \t\r\n".contains(byte)),
            )?;
            let Some(first) = next.byte(0)? else { break true };
            let (gap, mut ahead) = (next.since(*cursor), next);
            let key = if b"[{(".contains(&first) { None } else { parse_key(&mut ahead)? };
            let is_new_line = next.starts_line() || parent.is_none() && !gap.contains(&b',');
            if is_new_line
                && key.is_none()
                && (first.is_ascii_alphabetic()
                    || could_be_puzzle(&decode(next.peek(81)?)) && is_cell(first))
            {
                break true;
            }
            let mut ahead = if key.is_some() { ahead } else { next };
            let is_beside = match parent {
                Some(sort) => key.is_some() == (sort == Sort::Object),
                None => key.is_none() && !gap.contains(&b','),
            };
            let is_field = key.is_some_and(|key| Name::of(&key) != Name::Other);
            let is_like = |like: &[u8]| {
                is_beside && like.iter().take(1).all(|&own| ahead.rest().starts_with(&[own]))
            };
            if !is_field && like.is_none_or(is_like) {
                let is_alike = like.is_some_and(|like| {
                    like.trim_ascii().len() > 1 && ahead.rest().starts_with(like)
                });
                let value = Value::parse(&mut ahead, self.depth(), &[])?;
                if is_alike
                    || value.flaw.is_none()
                        && meaning(&value, parent, false, spelling) == Meaning::Record
                {
                    if is_beside || !b"[{(".contains(&start.rest()[0]) {
                        break false;
                    }
                    *cursor = start;
                    return self.enter(cursor, start.rest()[0] == b'[', false);
                }
            }
            *cursor = next;
        };
        let text = decode(cursor.since(start));
        if is_at_end && (cursor.byte(0)?.is_some() || text.trim_end().ends_with([']', '}', ';'])) {
            self.holders.clear();
        }
        let cells =
            words(&text).filter(|word| word.bytes().all(is_cell)).map(str::len).sum::<usize>();
        let cause = Cause::Syntax("list or object", problem);
        Ok(if is_expected || cells >= 16 { Part::fault(kind, cause) } else { Part::Filler })
    }
}

/// Where a value begins in the first bytes of a line, if one does that is more than a row.
fn find_start(head: &[u8]) -> Option<usize> {
    let opens = |&at: &usize| {
        let before = || head[..at].trim_ascii_end().last();
        match head[at] {
            b'[' if head[at..].starts_with(b"[[") && !head[..at].contains(&b'"') => true,
            b'[' => {
                matches!(before(), None | Some(b'=' | b'(' | b':'))
                    || head[..at].ends_with(b"return ")
            }
            b'{' => matches!(before(), None | Some(b'=' | b'(' | b':' | b']')),
            _ => false,
        }
    };
    let start = (0..head.len().min(80)).find(opens)?;
    let (before, inside) = (decode(&head[..start]), decode(&head[start + 1..]));
    let first = words(&inside).next().filter(|word| inside.trim_start().starts_with(word));
    let is_prose = first
        .is_some_and(|word| word.len() > 4 && word.starts_with(char::is_alphabetic))
        && !inside.contains([':', '[']);
    let follows_cells = words(&before).any(|word| word.len() > 8 && word.bytes().all(is_cell));
    let flat = inside.split_once([']', '}']).filter(|(flat, _)| !flat.contains(['[', '{', '(']));
    let is_more = flat.is_none_or(|(flat, _)| {
        let is_object = head[start] == b'{' && (flat.contains(':') || flat.is_empty());
        let has_strings = flat.contains(['"', '\'']) && words(flat).any(|word| word.len() > 3);
        is_object || has_strings || words(flat).count().max(flat.matches(',').count()) > WIDEST_ROW
    });
    (is_more && !is_prose && !follows_cells && !is_comment(&before)).then_some(start)
}
