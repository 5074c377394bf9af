//! JSON, JSON Lines, and lists from program text.
//!
//! A value that holds many records is entered and read item by item, so its length has no limit.

use std::sync::Arc;

use memchr::memchr;

use super::part::{Content, Part, RecordKind};
use super::recovery::{Next, is_line, is_torn, pass_damage};
use crate::formats::read::classify::line::is_comment;
use crate::formats::read::classify::value::{self as classify, Meaning, WIDEST_ROW, is_remnant};
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::look::could_be_puzzle;
use crate::formats::read::notation::said::{self, Said};
use crate::formats::read::notation::value::{self, Flaw, MISPLACED, Node, Sort};
use crate::formats::read::notation::{Look, Name, Spelling, is_cell, stem, words};
use crate::formats::read::options::InputFormat;
use crate::formats::read::source::{Cursor, Halt, Step, decode};
use crate::formats::setters;
use crate::sudoku::notation::split_rules;

/// A list or object that has been entered.
#[derive(Clone)]
struct Holder {
    sort: Sort,
    closer: u8,
    is_collection: bool,
    /// Whether it holds solutions, which are not to be taken for puzzles.
    is_aside: bool,
    /// What its key and its members say of the records in it.
    said: Arc<[Said]>,
}

#[derive(Clone, Default)]
pub(super) struct Nested {
    /// From a line's first bracket to the end of the line on which the last closes.
    pub(super) is_open: bool,
    holders: Vec<Holder>,
    /// The key that has just been passed.
    key: Option<String>,
    /// Whether the next value begins a line, as in JSON, and is not assigned, as in a program.
    stands_alone: bool,
    /// Whether an outermost value on this line was no record. It may be a piece of one.
    has_passed: bool,
    /// How the last record began, in this collection or, outside any, in JSON Lines.
    last: Vec<u8>,
    /// What the last record's key says of it.
    label: Vec<Said>,
}

impl Nested {
    /// Moves to where a value begins in the first bytes of a line, if one does.
    pub(super) fn begin(&mut self, cursor: &mut Cursor, head: &[u8], format: InputFormat) -> bool {
        let indent = head.len() - head.trim_ascii_start().len();
        // A line of JSON Lines may have lost its first bracket.
        let is_record = |text: &str| {
            (text.contains("\":") || text.contains("],[") || text.contains("], ["))
                && !text.contains('=')
                && !is_comment(text)
        };
        let start = match format {
            InputFormat::Line | InputFormat::Grid | InputFormat::Csv | InputFormat::Xml => None,
            _ if !self.last.is_empty() && is_record(&decode(head)) => Some(indent),
            InputFormat::Json => matches!(head.get(indent), Some(b'[' | b'{')).then_some(indent),
            InputFormat::Auto => find_start(head),
        };
        (self.is_open, self.stands_alone) = (start.is_some(), start == Some(indent));
        self.has_passed = false;
        cursor.advance(start.unwrap_or(0));
        self.is_open
    }

    pub(super) fn depth(&self) -> usize {
        self.holders.len()
    }

    pub(super) fn said(&self) -> Vec<Said> {
        let outer = self.holders.iter().flat_map(|holder| holder.said.iter());
        outer.chain(self.label.iter().filter(|_| self.is_open)).cloned().collect()
    }

    /// Takes a value, or a bracket or key of one that holds records.
    pub(super) fn next<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        spelling: &Spelling,
    ) -> Step<Part<'a>> {
        let Some(holder) = self.holders.last() else { return self.outside(cursor, spelling) };
        let start = *cursor;
        match value::pass_filler(cursor, holder.closer)? {
            _ if !cursor.since(start).is_empty() => return Ok(Part::Aside),
            // What is left of a record that has lost its start.
            Some(closer @ (b']' | b'}'))
                if closer != holder.closer && cursor.byte(1)? == Some(b',') =>
            {
                return self.value(cursor, spelling);
            }
            Some(b']' | b'}' | b')') | None => cursor.advance(1),
            // The bracket was a stray one, and a list would part these puzzles from their rules.
            Some(_)
                if holder.sort == Sort::List
                    && self.depth() == 1
                    && is_plain_line(*cursor, spelling)? =>
            {
                self.is_open = false;
            }
            Some(_) if holder.sort == Sort::List || self.key.is_some() => {
                return self.value(cursor, spelling);
            }
            // The object is cut off, and this is the next record.
            Some(b'{' | b'[') => {}
            Some(_) => {
                self.key = value::parse_key(cursor)?.map(String::from);
                if self.key.is_some() {
                    return Ok(Part::Filler);
                }
                *cursor = start;
                return self.value(cursor, spelling);
            }
        }
        self.holders.pop();
        (self.key, self.last) = (None, Vec::new());
        Ok(Part::Filler)
    }

    /// Takes the next outermost value on a line, or else the rest of the line.
    fn outside<'a>(&mut self, cursor: &mut Cursor<'a>, spelling: &Spelling) -> Step<Part<'a>> {
        if self.stands_alone || matches!(cursor.byte(0)?, Some(b'[' | b'{')) {
            return self.value(cursor, spelling);
        }
        let head = cursor.peek(4096)?;
        let commas = head.iter().take_while(|byte| b" \t,]}".contains(byte)).count();
        if let Some(start) = find_start(&head[commas..]) {
            cursor.advance(commas + start);
            return Ok(Part::Filler);
        }
        let rest = decode(&head[commas..]);
        let has_solution = words(&rest).any(|word| Look::of(word, spelling).is_full());
        let line = cursor.pass_line()?;
        self.is_open = false;
        // A list was closed too soon, and what should have been in it has been passed over.
        let has_data = self.has_passed || line.iter().any(u8::is_ascii_digit);
        Ok(if has_data && ends_in_stray_closer(line) && !is_comment(&rest) {
            Part::fault(RecordKind::Value, Cause::Syntax("list or object", MISPLACED))
        } else if has_solution || is_comment(&rest) {
            Part::Aside
        } else {
            Part::Filler
        })
    }

    fn value<'a>(&mut self, cursor: &mut Cursor<'a>, spelling: &Spelling) -> Step<Part<'a>> {
        let (start, parent, key) = (*cursor, self.holders.last().cloned(), self.key.take());
        let parent = parent.as_ref();
        let (sort, stands_alone) =
            (parent.map(|own| own.sort), std::mem::take(&mut self.stands_alone));
        let kind = if parent.is_some() { RecordKind::Item } else { RecordKind::Value };
        let mut value = Node::parse(cursor, self.depth(), &self.last)?;
        value.key = key.clone().unwrap_or_default().into();
        let mut meaning = classify::meaning(&value, sort, !self.last.is_empty(), spelling);
        // The first line of JSON Lines is known by the second.
        let is_whole_line = stands_alone && value.flaw.is_none() && cursor.line == start.line;
        if is_whole_line
            && value.sort == Sort::Object
            && meaning.is_holder()
            && is_line(start, &[])?
        {
            meaning = classify::meaning(&value, sort, true, spelling);
        }
        // A key that is a puzzle is the record, and its value the solution.
        let is_aside = matches!(Name::of(&stem(&value.key)), Name::Solution | Name::Regions)
            || could_be_puzzle(&value.key)
            || parent.is_some_and(|own| own.is_aside);
        // A member such as "source" is no record, unless it is what is left of one.
        let is_id = |key: &String| {
            key.len() == 1 && value.sort != Sort::Atom
                || key.ends_with(|last: char| last.is_ascii_digit())
        };
        let is_lost = || matches!(value.raw, b"null" | b"\"\"") || is_remnant(&value, spelling);
        let is_expected = parent.map_or(stands_alone, |own| own.is_collection)
            && (key.iter().all(is_id) || is_lost());
        let in_lines = parent.is_none() && !self.last.is_empty();
        let problem = match value.flaw {
            Some(Flaw::Syntax(problem)) => Some(problem),
            Some(Flaw::Clipped) if !meaning.is_holder() => return Err(Halt::Clipped),
            None if sort == Some(Sort::Object) && key.is_none() && value.sort == Sort::String => {
                Some(MISPLACED)
            }
            None if is_expected && !in_lines && !meaning.is_holder() => {
                is_torn(&value, *cursor, sort, spelling)?.then_some(MISPLACED)
            }
            Some(Flaw::Clipped) | None => None,
        };
        if let Some(problem) = problem {
            *cursor = start;
            let next = if stands_alone && is_line(start, &self.last)? {
                cursor.advance(cursor.peek(usize::MAX)?.len());
                Next::Beside
            } else if meaning.is_holder() && self.last.is_empty() {
                Next::Inside(meaning)
            } else {
                pass_damage(cursor, &value, sort, &self.last, spelling)?
            };
            if next == Next::Outside {
                self.holders.clear();
            }
            let has_cells = cursor.since(start).iter().filter(|&&byte| is_cell(byte)).count() > 8;
            meaning = match next {
                Next::Inside(holder) => holder,
                _ if is_aside => return Ok(Part::Aside),
                // Programs have brackets of other kinds.
                _ if parent.is_none() && !stands_alone && !has_cells => return Ok(Part::Filler),
                _ => return Ok(Part::fault(kind, Cause::Syntax("list or object", problem))),
            };
        }
        let label = key.map_or_else(Vec::new, |key| said::kinds(&key));
        if meaning.is_holder() {
            *cursor = start;
            let (sort, closer) = value::open(cursor)?;
            let is_collection = meaning == Meaning::Collection;
            let members = value.items.iter().flat_map(|item| said_by(item, spelling));
            let said = label.into_iter().chain(members).collect();
            self.holders.push(Holder { sort, closer, is_collection, is_aside, said });
            self.last.clear();
            return Ok(Part::Filler);
        } else if is_aside || meaning == Meaning::Other && !is_expected {
            // Of a long object, only the start was in view when its records were read.
            let is_late = |said: &Said| parent.is_some_and(|own| !own.said.contains(said));
            let mut said = said_by(&value, spelling).into_iter();
            if said.any(|said| !matches!(said, Said::Doubt(_)) && is_late(&said))
                && !spelling.options.ignores(&value.key)
            {
                return Err(Cause::LateRules.refusal(start.line).into());
            }
            self.has_passed |= parent.is_none();
            return Ok(if is_aside { Part::Aside } else { Part::Filler });
        }

        self.label = label;
        let is_like_next = parent.map_or(is_whole_line, |own| own.is_collection);
        self.last = if is_like_next { value::opening(value.raw).to_vec() } else { Vec::new() };
        Ok(Part::Record { kind, lead: 0, content: Content::Value(value) })
    }
}

/// Whether a line's last bracket closes one that is not on it.
fn ends_in_stray_closer(line: &[u8]) -> bool {
    let count = |brackets: &[u8]| line.iter().filter(|byte| brackets.contains(byte)).count();
    matches!(line.trim_ascii_end(), [.., b']' | b'}'] | [.., b']' | b'}', b','])
        && count(b"]}") > count(b"[{")
}

/// Whether the line at the cursor is a puzzle as a plain file has it, and not as a list does.
fn is_plain_line(cursor: Cursor, spelling: &Spelling) -> Step<bool> {
    if cursor.byte(0)?.is_none_or(|byte| b"\"'[{(".contains(&byte)) {
        return Ok(false);
    }
    let line = decode(cursor.peek(1024)?);
    let cells = split_rules(&line).map_or(&*line, |[cells, ..]| cells);
    let has_rules = cells.len() < line.len();
    let marks = if has_rules { &['"', '\'', '[', '{'][..] } else { &['"', '\'', ',', ']', '}'] };
    let has_grid = || words(cells).any(|word| Look::of(word, spelling).is_grid());
    Ok(!cells.contains(marks) && (has_rules || has_grid()))
}

/// What a member says of the records beside it. One that holds records answers for its own rules.
fn said_by(member: &Node, spelling: &Spelling) -> Vec<Said> {
    let holds_records = || {
        Name::of(&member.key) != Name::Regions && classify::grids(member, spelling).next().is_some()
    };
    let is_silent = member.key.is_empty() || spelling.options.verdicts.is_some() || holds_records();
    if is_silent {
        Vec::new()
    } else {
        said::from_afar(said::by_field(&member.key, &member.text()))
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
    // Whatever stands before an object, its members are not to be taken one by one.
    let brace = memchr(b'"', &head[..start]).and_then(|quote| quote.checked_sub(1));
    let start = brace.filter(|&at| head[at] == b'{').unwrap_or(start);
    let (before, inside) = (decode(&head[..start]), decode(&head[start + 1..]));
    let first = words(&inside).next().filter(|word| inside.trim_start().starts_with(word));
    let is_prose = first
        .is_some_and(|word| word.len() > 4 && word.starts_with(char::is_alphabetic))
        && !inside.contains([':', '[', '"']);
    let follows_cells = words(&before).any(|word| word.len() > 8 && word.bytes().all(is_cell))
        || setters::recognises(&before);
    let flat = inside.split_once([']', '}']).filter(|(flat, _)| !flat.contains(['[', '{', '(']));
    let is_more = flat.is_none_or(|(flat, _)| {
        let is_object = head[start] == b'{' && (flat.contains(':') || flat.is_empty());
        let has_strings = flat.contains(['"', '\'']) && words(flat).any(|word| word.len() > 3);
        is_object || has_strings || words(flat).count().max(flat.matches(',').count()) > WIDEST_ROW
    });
    (is_more && !is_prose && !follows_cells && !is_comment(&before)).then_some(start)
}
