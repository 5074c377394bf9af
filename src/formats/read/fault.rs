//! What can go wrong: with a record, with a file, and with reading on.

use std::io;
use std::mem::discriminant;

use crate::formats::setters;
use crate::sudoku::{Cell, ShapeError};

/// Why a record can't be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct Fault(pub(super) Box<Cause>);

impl From<Cause> for Fault {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}: expected {expected} cells, found {found}", short_or_long(*.found, *.expected))]
    Cells { expected: usize, found: usize },
    #[error("the cells are in groups of unequal length, so their places are not certain")]
    Groups,
    #[error("the header has {expected} fields, but this row has {found}")]
    Fields { expected: usize, found: usize },
    #[error("the line holds a second puzzle; a line end may be missing")]
    Joined,
    #[error(
        "the grid may begin in the sheet's first column or a later one; remove the spare columns"
    )]
    Margin,
    #[error("expected {expected} rows, found {found}")]
    Rows { expected: usize, found: usize },
    #[error("row {row}{} does not hold {expected} cells: {text:?}", on_line(*.line))]
    Row { row: usize, line: Option<u64>, expected: usize, text: String },
    #[error(
        "stray character {symbol:?} at {cell}: neither a blank nor a digit of a {size}x{size} grid"
    )]
    Stray { symbol: char, cell: Cell, size: usize },
    #[error("the value at {cell} is neither a blank nor a digit of a {size}x{size} grid")]
    Value { cell: Cell, size: usize },
    #[error(
        "the grid is a samurai but for a stray character at {0}; if it is 21x21, say so with --box"
    )]
    Samurai(Cell),
    #[error("{0} is empty, though other blanks are written out")]
    Unfilled(Cell),
    #[error("{0} holds several digits, though other cells are blank")]
    Crowded(Cell),
    #[error("{symbol:?} is out of its place among the candidates of {cell}")]
    Candidate { symbol: char, cell: Cell },
    #[error("a spreadsheet has turned the puzzle into the number {0}; import that column as text")]
    Number(String),
    #[error("not a puzzle: {0:?}")]
    Text(String),
    #[error("the puzzle is missing")]
    Missing,
    #[error("ambiguous: 0 may be a blank or a digit; choose with {}", alphabets(*.0))]
    Zero(usize),
    #[error("ambiguous: one 16x16 puzzle or sixteen 4x4; choose with --box 4x4 or --box 2x2")]
    OneOrSixteen,
    #[error("expected 81 cells, found {}; if it is a {size}x{size} puzzle, say so with --box", size * size)]
    CutOff { size: usize },
    #[error("ambiguous: {0} and {1} both hold puzzles; choose with --column")]
    Columns(String, String),
    #[error("no column is called {wanted:?}; there are {present}")]
    NoColumn { wanted: String, present: String },
    #[error("the record holds a jigsaw layout; read it with --variant jigsaw")]
    UnaskedRegions,
    #[error("a jigsaw needs its regions: in a field of the record, or from --regions")]
    NoRegions,
    #[error("unsupported rule: {0}; --ignore {0} goes on without it")]
    Unknown(String),
    #[error("the puzzle is marked {kind}, but has no such rule; {}--ignore {kind} goes on without it", variant.map(|it| format!("--variant {it} adds it, and ")).unwrap_or_default())]
    Lacks { kind: &'static str, variant: Option<&'static str> },
    #[error("the rule {0} is read only after its puzzle's cells and a `;`, or in a `rules` field")]
    Misplaced(String),
    #[error("the cages can't be read: {0}")]
    Cages(&'static str),
    #[error(
        "no rule accounts for its drawings ({0}), and without them it is not proved unique; \
         --ignore drawings goes on all the same"
    )]
    Drawings(String),
    #[error("these rules come after the puzzles that they may be meant for")]
    LateRules,
    #[error("expected one puzzle, found several")]
    Several,
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Setters(#[from] setters::Error),
    #[cfg(not(feature = "xml"))]
    #[error("XML needs the `xml` feature of dlxs")]
    NeedsXml,
    #[error("malformed {0}: {1}")]
    Syntax(&'static str, &'static str),
    #[error(
        "the cells are listed one by one, with their places; write the puzzle as rows or a line"
    )]
    CellByCell,
    #[error("the header numbers {0} cells, which are not all those of one grid")]
    Numbering(usize),
    #[error("the input ends before its {0} do")]
    Unfinished(&'static str),
    #[error("too long: a record may have up to 1 MiB")]
    TooLong,
    #[error("lists and objects are nested more than {0} deep")]
    TooDeep(usize),
    #[error("the input is binary, not puzzle text")]
    Binary,
    #[error("a second header has other columns than the first; read the two tables apart")]
    SecondHeader,
}

impl Cause {
    pub(super) fn text(text: &str) -> Self {
        Self::Text(excerpt(text))
    }

    pub(super) fn unknown(name: &str) -> Self {
        Self::Unknown(excerpt(name).escape_debug().to_string())
    }

    /// Whether it shows that the text is a grid, though one that can't be used as it is.
    pub(super) fn is_of_grid(&self) -> bool {
        matches!(
            self,
            Self::Zero(_) | Self::Shape(_) | Self::Setters(_) | Self::Margin | Self::Samurai(_)
        )
    }

    /// Ends the whole input for this cause.
    pub(super) fn refusal(self, line: u64) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {line}: {self}"))
    }
}

/// Enough of a text to recognise it by.
pub(super) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn alphabets(size: usize) -> String {
    let last = |n: usize| char::from_digit(n as u32, 36).unwrap_or('?').to_ascii_uppercase();
    format!("--symbols 1-{} or --symbols 0-{}", last(size), last(size - 1))
}

fn short_or_long(found: usize, expected: usize) -> &'static str {
    if found < expected { "too short" } else { "too long" }
}

fn on_line(line: Option<u64>) -> String {
    line.map(|line| format!(" (line {line})")).unwrap_or_default()
}

/// A doubt about a file as a whole.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The input ended without a record.
    #[error("no puzzle found")]
    NoPuzzle,
    /// The count at the top is not the number of records.
    #[error("this line announces {announced} puzzles, but there are {found}")]
    #[non_exhaustive]
    CountDiffers {
        /// The line of the count.
        line: u64,
        /// The count.
        announced: u64,
        /// The number of records, readable or not.
        found: u64,
    },
    /// Nothing shows where each grid begins, and the rows don't come out even.
    #[error(
        "the rows don't divide into whole grids, so the grids from this line on may be shifted"
    )]
    #[non_exhaustive]
    Shifted {
        /// The first line of the earliest grid in doubt.
        line: u64,
    },
    /// The first puzzle uses neither `0` nor the highest digit, so it fits two alphabets.
    #[error(
        "the digits may count from 0 or from 1; answers count from 1 unless --symbols is given"
    )]
    #[non_exhaustive]
    AlphabetAssumed {
        /// The line of that puzzle.
        line: u64,
    },
    /// Rules that the options ignore, or drawings that can't change the answer, were left out. Only
    /// the first such record is reported.
    #[error("not applied: {name}; the answers here, and to any such later puzzle, ignore it")]
    #[non_exhaustive]
    RulesNotApplied {
        /// The line of those rules, or of their record.
        line: u64,
        /// What the file calls them.
        name: String,
    },
    /// A puzzle with rules in prose has several solutions. Only the first is reported.
    #[error(
        "rules in prose or behind a link are not read; without them, this puzzle is not proved \
         unique, and later ones may not be"
    )]
    #[non_exhaustive]
    ProseNotRead {
        /// The line of that puzzle.
        line: u64,
    },
}

impl Warning {
    pub(super) fn add_once(self, warnings: &mut Vec<Self>) {
        if !warnings.iter().any(|it| discriminant(it) == discriminant(&self)) {
            warnings.push(self);
        }
    }

    /// The line that raised the doubt, if one did.
    pub fn line(&self) -> Option<u64> {
        match *self {
            Self::NoPuzzle => None,
            Self::CountDiffers { line, .. }
            | Self::Shifted { line }
            | Self::AlphabetAssumed { line }
            | Self::ProseNotRead { line }
            | Self::RulesNotApplied { line, .. } => Some(line),
        }
    }
}
