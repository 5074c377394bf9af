//! The formats in which setters exchange variant puzzles. Each record brings its own rules.
//!
//! These are pure decoders: the reader finds where a record begins and ends.

#[cfg(feature = "json")]
mod fpuzzles;
pub(crate) mod iss;
mod jsudoku;
mod link;
mod samurai;
#[cfg(feature = "json")]
mod scl;

use std::collections::HashSet;

#[cfg(feature = "json")]
pub(crate) use fpuzzles::decode_fpuzzles;
pub(crate) use link::{is_address, is_link};
pub(crate) use samurai::{is_samurai_row, samurai_of_five, samurai_picture};

use crate::sudoku::{Cell, Condition, Constraint, Grid, GridError, Shape, ShapeError};

/// What a puzzle comes with that may be a rule, but is not sure to be one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    Prose,
    /// Drawings of these kinds, which no rule accounts for.
    Drawings(String),
}

/// A puzzle with its rules.
#[derive(Debug)]
pub(crate) struct Decoded {
    pub(crate) grid: Grid,
    /// The names of the rules that it has and the grid lacks.
    pub(crate) unknown: Vec<String>,
    pub(crate) doubt: Option<Doubt>,
    /// Whether it is a solver's own input. That has every rule, whatever a title or a link suggests.
    pub(crate) says_all: bool,
}

impl From<Grid> for Decoded {
    fn from(grid: Grid) -> Self {
        Self { grid, unknown: Vec::new(), doubt: None, says_all: false }
    }
}

/// Why a record is not a puzzle that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[cfg(not(feature = "json"))]
    #[error("f-puzzles JSON and links need the `json` feature of dlxs")]
    NeedsJson,
    #[error("the link is damaged or cut short")]
    DamagedLink,
    #[error("too large: a link may carry 16 KiB, which may unpack to 1 MiB; give the JSON instead")]
    LargeLink,
    #[error("the link only names a puzzle, and links are never opened; export it for f-puzzles")]
    ShortLink,
    #[error("dlxs does not read the format of {0}; export the puzzle for f-puzzles, or as text")]
    Foreign(String),
    #[error("malformed f-puzzles JSON: {0}")]
    Json(String),
    #[error("the f-puzzles field {0:?} needs {1}")]
    Field(String, &'static str),
    #[cfg(feature = "json")]
    #[error("a SudokuPad puzzle needs {0}")]
    Scl(&'static str),
    #[error("the ISS constraint `{0}` needs {1}")]
    Iss(String, &'static str),
    #[error("unsupported rule: {0}")]
    IssUnsupported(String),
    #[error("malformed JSudoku killer: {0}")]
    JSudoku(&'static str),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// Whether a trimmed line or field is for [`decode`].
pub(crate) fn recognises(text: &str) -> bool {
    is_link(text) || iss::is_text(text) || jsudoku::is_killer(text) || samurai::is_line(text)
}

/// Decodes a link, ISS text, a JSudoku string, or a samurai's 369 cells.
pub(crate) fn decode(text: &str) -> Result<Decoded, Error> {
    if iss::is_text(text) {
        iss::decode(text)
    } else if let Some(text) = iss::in_link(text) {
        iss::decode(&text)
    } else if jsudoku::is_killer(text) {
        jsudoku::decode(text).map(Decoded::from)
    } else if samurai::is_line(text) {
        samurai::decode(text).map(Decoded::from)
    } else {
        #[cfg(feature = "json")]
        if link::scl(text).is_some() {
            return scl::decode(&link::unpack(text)?);
        }
        decode_fpuzzles(&link::unpack(text)?)
    }
}

#[cfg(not(feature = "json"))]
pub(crate) fn decode_fpuzzles(_: &str) -> Result<Decoded, Error> {
    Err(Error::NeedsJson)
}

/// A grid with more rules, as [`Shape::rules`] writes them. They may repeat all that it has.
pub(crate) fn with_rules(grid: &Grid, rules: &str) -> Result<Grid, Error> {
    let (own, both) = (grid.shape(), grid.shape().clone().with_rules(rules)?);
    let repeats = both.constraints()[own.constraints().len()..].starts_with(own.constraints());
    let shape = if repeats { own.without_constraints().with_rules(rules)? } else { both };
    Ok(grid.reshaped(&shape)?)
}

/// The usual boxes, or for a prime size none but the rows.
pub(crate) fn shape_of_size(size: usize) -> Result<Shape, ShapeError> {
    match Shape::with_size(size) {
        Err(ShapeError::Boxes(_)) => latin_square(size),
        shape => shape,
    }
}

pub(crate) fn latin_square(size: usize) -> Result<Shape, ShapeError> {
    Shape::jigsaw(&Vec::from_iter((0..size * size).map(|cell| cell / size)))
}

/// A long diagonal. As a constraint, and not [`Variant::Diagonal`](crate::Variant), it is written
/// with the record's rules.
fn diagonal(size: usize, rises: bool) -> Constraint {
    let cell = |row| Cell::new(row, if rises { size - 1 - row } else { row });
    Constraint::new(Condition::Distinct, (0..size).map(cell))
}

/// A line's cells, without those that it comes back to.
fn first_visits(mut line: Vec<Cell>) -> Vec<Cell> {
    let mut visited = HashSet::new();
    line.retain(|&cell| visited.insert(cell));
    line
}

/// A condition on each two neighbours but the `marked` ones, which are in reading order.
fn unmarked(shape: &Shape, condition: &Condition, marked: &HashSet<Vec<Cell>>) -> Vec<Constraint> {
    let cells = (0..shape.cells()).map(|index| shape.cell(index));
    let pairs = cells.flat_map(|cell| [(0, 1), (1, 0)].map(|by| Some(vec![cell, cell.moved(by)?])));
    let pairs = pairs.flatten().filter(|it| shape.index(it[1]).is_some() && !marked.contains(it));
    pairs.map(|pair| Constraint::new(condition.clone(), pair)).collect()
}
