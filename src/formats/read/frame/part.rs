//! What the framer is told, and what it answers.

use super::columns::Table;
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::value::Node;
use crate::formats::read::notation::{Reading, Spelling};

/// What has been learnt from the records so far.
#[derive(Clone, Copy)]
pub(crate) struct Context<'c> {
    pub(crate) spelling: &'c Spelling,
    pub(crate) table: Option<&'c Table>,
    /// The header of a table, or the name above a list.
    pub(crate) heading: &'c [u8],
    pub(crate) records: u64,
    /// Whether the last record is a puzzle, which its solution may follow.
    pub(crate) follows_puzzle: bool,
}

/// What a stretch of the input is.
pub(crate) enum Part<'a> {
    /// `lead` bytes before it, its title and top rule, belong to its text too.
    Record {
        kind: RecordKind,
        lead: usize,
        content: Content<'a>,
    },
    Header(Header),
    /// Layout, titles, keys and the like. It must hold nothing that could be a puzzle.
    Filler,
    /// What the file itself sets apart from its puzzles: comments, solutions and saved states.
    Aside,
}

impl Part<'_> {
    pub(super) fn record(kind: RecordKind) -> Self {
        Self::Record { kind, lead: 0, content: Content::Text }
    }

    pub(super) fn fault(kind: RecordKind, cause: Cause) -> Self {
        Self::Record { kind, lead: 0, content: Content::Read(Err(cause)) }
    }
}

/// What the framer had to work out about a record in order to find its end.
pub(crate) enum Content<'a> {
    Text,
    Value(Node<'a>),
    Read(Result<Reading, Cause>),
}

pub(crate) enum Header {
    /// The name of a table's only column, which is otherwise a list.
    Name,
    /// With a row that shows what its columns hold.
    Table(Table, Vec<String>),
}

/// How a record is written, which says where its fields are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum RecordKind {
    /// A line, with any fields unnamed.
    #[default]
    Line,
    /// A line that stands for an answer but is no grid.
    Verdict,
    /// A grid with a row a line.
    Grid { has_title: bool },
    /// A row of a table.
    Row,
    /// A JSON value or the like, standing alone.
    Value,
    /// The same, inside another.
    Item,
    /// An XML element.
    Element,
}
