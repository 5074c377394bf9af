//! JSON, JSON Lines, and lists from program text.
//!
//! A value that holds many records is entered and read item by item, so its length has no limit.

mod records;
mod value;

use self::records::{Meaning, WIDEST_ROW, meaning};
use self::value::{Flaw, open, parse_key, pass_filler};
use super::{Found, prose};
use crate::formats::read::cells::{Spelling, decode, is_cell, words};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::roles::names_solution;
use crate::formats::read::source::{Cursor, Step};

pub(crate) use self::records::{grid_text, is_grid, roles};
pub(crate) use self::value::{Sort, Value};

/// A list or object that has been entered.
#[derive(Clone, Copy)]
struct Holder {
    sort: Sort,
    closer: u8,
    /// Whether an item with no puzzle is a broken record, and not some other detail.
    is_all_records: bool,
    /// Whether it holds solutions, which are not to be taken for puzzles.
    is_ignored: bool,
}

/// Reading values, from a line's first bracket to the end of the line on which the last closes.
pub(crate) struct Nested {
    holders: Vec<Holder>,
    /// Whether the values stand alone, as in JSON, and not in an assignment, as in a program.
    stands_alone: bool,
    pub(crate) is_done: bool,
}

impl Nested {
    pub(crate) fn new(stands_alone: bool) -> Self {
        Self { holders: Vec::new(), stands_alone, is_done: false }
    }

    /// Where a value begins in the first bytes of a line, if one does that is more than a row.
    pub(super) fn find_start(head: &[u8]) -> Option<usize> {
        let opens = |&at: &usize| match (head[..at].trim_ascii_end().last(), head[at]) {
            (None | Some(b'=' | b'(' | b':'), b'[' | b'{') | (Some(b']'), b'{') => true,
            _ if head[at..].starts_with(b"[[") => !head[..at].contains(&b'"'),
            _ => head[..at].ends_with(b"return ") && head[at] == b'[',
        };
        let start = (0..head.len().min(80)).find(opens)?;
        let (before, inside) = (decode(&head[..start]), decode(&head[start + 1..]));
        if prose::is_comment(&before)
            || words(&before).any(|word| word.len() > 8 && word.bytes().all(is_cell))
        {
            return None;
        }
        let first = words(&inside).next().filter(|word| inside.trim_start().starts_with(word));
        if first.is_some_and(|word| word.len() > 4 && word.starts_with(char::is_alphabetic))
            && !inside.contains([':', '['])
        {
            return None;
        }
        let Some((flat, _)) =
            inside.split_once([']', '}']).filter(|(flat, _)| !flat.contains(['[', '{', '(']))
        else {
            return Some(start);
        };
        let is_object = head[start] == b'{' && (flat.contains(':') || flat.is_empty());
        let has_strings = flat.contains(['"', '\'']) && words(flat).any(|word| word.len() > 3);
        let is_long = words(flat).count().max(flat.matches(',').count()) > WIDEST_ROW;
        (is_object || has_strings || is_long).then_some(start)
    }

    /// Takes a value, or a bracket of one that holds records.
    pub(crate) fn step<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        spelling: &Spelling,
    ) -> Step<Option<Found<'a>>> {
        let Some(&holder) = self.holders.last() else {
            match cursor.byte(0)? {
                Some(b' ' | b'\t' | b',') => cursor.advance(1),
                Some(b'[' | b'{') => return self.value(cursor, None, spelling),
                _ => self.is_done = cursor.pass_line().map(|_| true)?,
            }
            return Ok(None);
        };
        match pass_filler(cursor, holder.closer)? {
            None => {}
            Some(b']' | b'}' | b')') => {
                cursor.advance(1);
                self.holders.pop();
            }
            Some(_) if holder.sort == Sort::List => {
                return self.value(cursor, Some(holder), spelling);
            }
            // The object is cut off, and this is the next record.
            Some(b'{' | b'[') => _ = self.holders.pop(),
            Some(_) => {
                if let Some(key) = parse_key(cursor)? {
                    let is_ignored = holder.is_ignored || names_solution(&key);
                    return self.value(cursor, Some(Holder { is_ignored, ..holder }), spelling);
                }
            }
        }
        Ok(None)
    }

    /// Whether the input may end here.
    pub(crate) fn is_closed(&self) -> bool {
        self.holders.is_empty()
    }

    fn value<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        parent: Option<Holder>,
        spelling: &Spelling,
    ) -> Step<Option<Found<'a>>> {
        let (start, line) = (*cursor, cursor.line_number());
        let value = Value::parse(cursor, self.holders.len())?;
        let is_ignored = parent.is_some_and(|parent| parent.is_ignored);
        let is_expected = parent.map_or(self.stands_alone, |parent| parent.is_all_records);
        let reading = match meaning(&value, parent.map(|parent| parent.sort), spelling) {
            Meaning::Holder { is_all_records } => {
                *cursor = start;
                let (sort, closer) = open(cursor)?;
                self.holders.push(Holder { sort, closer, is_all_records, is_ignored });
                return Ok(None);
            }
            _ if is_ignored => return Ok(None),
            Meaning::Record(reading) => reading,
            Meaning::Other if !is_expected => return Ok(None),
            Meaning::Other if value.is_scalar() => spelling.read(&value.text()),
            Meaning::Other => Err(Cause::Missing),
        };
        let reading = match value.flaw {
            Some(Flaw::Syntax(problem)) => Err(Cause::Syntax { format: "list or object", problem }),
            _ => reading,
        };
        let kind = if parent.is_some() { Kind::Item } else { Kind::Value };
        Ok(Some(Found { line, text: value.raw.into(), kind, reading }))
    }
}
