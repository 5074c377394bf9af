//! Cutting the input into parts: records, headers, and what lies between them.

mod columns;
mod grid;
mod iss_lines;
mod nested;
mod part;
mod recovery;
mod surroundings;
mod table;
mod text;
mod xml;

use self::nested::Nested;
use self::text::Text;
use super::classify::line::{announces_solution, is_solution};
use super::fault::{Cause, Warning};
use super::notation::look::could_be_puzzle;
use super::notation::said::Said;
use super::options::InputFormat;
use super::source::{Cursor, Step, to_ascii};

pub(super) use columns::Table;
pub(super) use part::{Content, Context, Header, Part, RecordKind};
pub(super) use surroundings::{Below, Titles, below};

/// Enough of a line to see whether it opens JSON or XML, which need not have line ends at all.
const HEAD: usize = 4096;

/// What the parts so far say about the next. A step that fails is taken again from a copy.
#[derive(Clone, Default)]
pub(super) struct Framer {
    text: Text,
    nested: Nested,
    /// In XML, whether the root element is open.
    xml: Option<bool>,
    /// Whether the last words since the last record announced a solution.
    expects_solution: bool,
}

impl Framer {
    /// Moves past the next part, and says what it is.
    pub(super) fn next<'a>(&mut self, cursor: &mut Cursor<'a>, context: Context) -> Step<Part<'a>> {
        let start = *cursor;
        let part = self.cut(cursor, context)?;
        let text = || to_ascii(cursor.since(start));
        let part = match part {
            // This is what lets no puzzle pass for a title, a key, or a damaged tag.
            Part::Filler if could_be_puzzle(&text()) => Part::record(RecordKind::Line),
            Part::Filler if text().contains(char::is_alphabetic) => {
                self.expects_solution = announces_solution(&text());
                Part::Filler
            }
            part => part,
        };
        let Part::Record {
            kind: RecordKind::Line | RecordKind::Grid { .. } | RecordKind::Value,
            ..
        } = part
        else {
            return Ok(part);
        };
        let is_announced = std::mem::take(&mut self.expects_solution);
        let is_aside =
            context.follows_puzzle && is_solution(&text(), is_announced, context.spelling);
        Ok(if is_aside { Part::Aside } else { part })
    }

    fn cut<'a>(&mut self, cursor: &mut Cursor<'a>, context: Context) -> Step<Part<'a>> {
        let (spelling, format) = (context.spelling, context.spelling.options.format);
        if let Some(table) = context.table {
            return table::next(table, cursor, context);
        } else if let Some(is_root_open) = &mut self.xml {
            return xml::next(cursor, is_root_open);
        } else if self.nested.is_open {
            return self.nested.next(cursor, spelling);
        } else if self.text.is_skipping() {
            return self.text.next(cursor, context);
        }
        let head = cursor.peek(HEAD)?;
        let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=25);
        if !spelling.is_settled()
            && (head.contains(&0) || head.iter().filter(is_control).count() > 2)
        {
            return Err(Cause::Binary.refusal(cursor.line).into());
        }
        if format == InputFormat::Xml || format == InputFormat::Auto && xml::begins(head) {
            self.xml = Some(false);
        } else if !self.nested.begin(cursor, head, format) {
            return self.text.next(cursor, context);
        }
        Ok(Part::Filler)
    }

    /// Whether a puzzle on a line of its own would be a record here.
    pub(super) fn is_between_lines(&self) -> bool {
        self.is_in_lines() && !self.text.is_skipping() && !self.expects_solution
    }

    /// Whether reading can go on at the end of this line, whatever is on it.
    pub(super) fn is_in_lines(&self) -> bool {
        self.xml.is_none() && !self.nested.is_open
    }

    /// How many lists and objects have been entered.
    pub(super) fn depth(&self) -> usize {
        self.nested.depth()
    }

    /// What the lists and objects around the last record say of its rules.
    pub(super) fn said(&self) -> Vec<Said> {
        self.nested.said()
    }

    /// Takes note of lines with puzzles that were read without the framer.
    pub(super) fn pass_puzzle_lines(&mut self) {
        self.text.note_line(true);
    }

    /// The doubts that need the whole input, unless it is cut off or of a kind that is not read.
    pub(super) fn finish(&self, context: Context) -> Result<Vec<Warning>, Cause> {
        match self.xml {
            Some(true) => Err(Cause::Unfinished("XML elements")),
            _ if self.depth() > 0 => Err(Cause::Unfinished("lists and objects")),
            _ => self.text.finish(context),
        }
    }
}
