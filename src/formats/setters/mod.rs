//! The formats in which setters exchange variant puzzles. Each record brings its own rules.
//!
//! These are pure decoders: the reader finds where a record begins and ends.

mod fpuzzles;
mod jsudoku;
mod link;
mod samurai;

pub(crate) use fpuzzles::decode_fpuzzles;
pub(crate) use samurai::{is_samurai_row, samurai_picture};

use crate::sudoku::{Cell, Condition, Constraint, Grid, GridError, Shape, ShapeError};

/// A puzzle with its rules.
#[derive(Debug)]
pub(crate) struct Decoded {
    pub(crate) grid: Grid,
    /// The kinds of drawing in it that no rule accounts for.
    pub(crate) unapplied: Vec<&'static str>,
}

impl From<Grid> for Decoded {
    fn from(grid: Grid) -> Self {
        Self { grid, unapplied: Vec::new() }
    }
}

/// Why a record is not a puzzle that can be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error("the link is damaged or cut short")]
    DamagedLink,
    #[error("too large: a link may carry 16 KiB, which may unpack to 1 MiB; give the JSON instead")]
    LargeLink,
    #[error(
        "the link holds no f-puzzles data, and links are never opened; export it for f-puzzles"
    )]
    ForeignLink,
    #[error("malformed f-puzzles JSON: {0}")]
    Json(String),
    #[error("the f-puzzles field {0:?} needs {1}")]
    Field(String, &'static str),
    #[error("unsupported rule: {0}")]
    Unsupported(String),
    #[error("malformed JSudoku killer: {0}")]
    JSudoku(&'static str),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// Whether a trimmed line or field is for [`decode`].
pub(crate) fn recognises(text: &str) -> bool {
    link::is_link(text)
        || jsudoku::is_killer(text)
        || samurai::is_line(text)
        || split_rules(text).is_some()
}

/// Decodes a link, a JSudoku string, a samurai's 369 cells, or cells with their rules after a `;`.
pub(crate) fn decode(text: &str) -> Result<Decoded, Error> {
    if link::is_link(text) {
        decode_fpuzzles(&link::unpack(text)?)
    } else if jsudoku::is_killer(text) {
        jsudoku::decode(text).map(Decoded::from)
    } else {
        let (cells, rules) = split_rules(text).unwrap_or((text, ""));
        cells_with_rules(cells, rules).map(Decoded::from)
    }
}

/// Whether a field called `rules` is for [`with_rules`], and not prose.
pub(crate) fn are_rules(text: &str) -> bool {
    Shape::are_rules(text)
}

/// A grid with more rules, as [`Shape::rules`] writes them. They may repeat all that it has.
pub(crate) fn with_rules(grid: &Grid, rules: &str) -> Result<Grid, Error> {
    let (own, both) = (grid.shape(), grid.shape().clone().with_rules(rules)?);
    let repeats = both.constraints()[own.constraints().len()..].starts_with(own.constraints());
    let shape = if repeats { own.without_constraints().with_rules(rules)? } else { both };
    Ok(grid.reshaped(&shape)?)
}

fn split_rules(text: &str) -> Option<(&str, &str)> {
    let (cells, rules) = text.split_once("; ")?;
    let are_cells =
        cells.len() >= 16 && cells.bytes().all(|b| b == b'.' || b.is_ascii_alphanumeric());
    (are_cells && are_rules(rules)).then_some((cells, rules))
}

/// The cells are digits, or each cell's candidates, in the usual alphabet.
fn cells_with_rules(cells: &str, rules: &str) -> Result<Grid, Error> {
    let digit = |symbol: char| match symbol {
        '.' => Ok(0),
        _ => symbol.to_digit(26).map(|digit| digit as u8).ok_or(GridError::Symbol(symbol)),
    };
    let digits: Vec<u8> = cells.chars().map(digit).collect::<Result<_, _>>()?;
    let (length, samurai) = (digits.len(), Shape::SAMURAI.cells());
    // An 8x8 grid is as long as a 4x4's candidates, but has too few digits that could be those.
    let may_be_marks = |marks: &[u8]| {
        marks.iter().zip(1..).all(|(&mark, own)| mark == 0 || mark == own)
            && (length != 64 || marks.iter().any(|&mark| mark != 0))
    };
    let marked = (4..=25_usize)
        .find(|&size| length == size.pow(3) || (size, length) == (9, 9 * samurai))
        .filter(|&size| digits.chunks(size).all(may_be_marks));
    let shape = match length / marked.unwrap_or(1) {
        cells if cells == samurai => Shape::SAMURAI,
        cells if cells.isqrt().pow(2) == cells => shape_of_size(cells.isqrt())?,
        found => return Err(GridError::Length { expected: 81, found }.into()),
    };
    let shape = shape.with_rules(rules)?;
    let mask = |marks: &[u8]| marks.iter().rfold(0, |mask, &mark| mask << 1 | u32::from(mark != 0));
    Ok(match marked {
        Some(size) => {
            Grid::with_candidates(&shape, &Vec::from_iter(digits.chunks(size).map(mask)))?
        }
        None => Grid::new(&shape, &digits)?,
    })
}

/// The usual boxes, or for a prime size none but the rows.
fn shape_of_size(size: usize) -> Result<Shape, ShapeError> {
    match Shape::with_size(size) {
        Err(ShapeError::Boxes(_)) => latin_square(size),
        shape => shape,
    }
}

fn latin_square(size: usize) -> Result<Shape, ShapeError> {
    Shape::jigsaw(&Vec::from_iter((0..size * size).map(|cell| cell / size)))
}

/// A long diagonal. As a constraint, and not [`Variant::Diagonal`](crate::Variant), it is written
/// with the record's rules.
fn diagonal(size: usize, rises: bool) -> Constraint {
    let cell = |row| Cell::new(row, if rises { size - 1 - row } else { row });
    Constraint::new(Condition::Distinct, (0..size).map(cell))
}
