//! Whether a text is a grid, or is meant as one.

use super::marks::{self, Mark};
use super::spelling::{Reading, Spelling, exponent};
use super::words::{has_blank, is_blank, is_cell, is_separator, trim, words};
use crate::formats::read::fault::Cause;
use crate::formats::read::options::jigsaw;
use crate::formats::setters;
use crate::sudoku::notation::split_rules;
use crate::sudoku::{Grid, Shape};

/// Fewer cells than this are an id or a rating, unless they fit a small grid.
pub(crate) const LEAST_CELLS: usize = 40;

/// What a field's text appears to be.
pub(crate) enum Look {
    Other,
    /// A grid with something left to solve.
    Open(Reading),
    Full(Reading),
    /// Meant as a grid, but unreadable.
    Broken(Cause),
}

impl Look {
    pub(crate) fn of(text: &str, spelling: &Spelling) -> Self {
        if text.len() < 16 && exponent(trim(text)).is_none() && !setters::iss::is_text(text) {
            return Self::Other;
        }
        match spelling.read(text) {
            Ok(reading) if has_blank(reading.grid.digits()) => Self::Open(reading),
            Ok(reading) => Self::Full(reading),
            Err(cause) if cause.is_of_grid() || is_meant_as_grid(text, spelling) => {
                Self::Broken(cause)
            }
            Err(_) => Self::Other,
        }
    }

    /// The looks of a record's fields, with jigsaw layouts and grids too small to count left out.
    pub(crate) fn of_all(texts: &[&str], spelling: &Spelling) -> Vec<Self> {
        let mut looks: Vec<Self> = texts.iter().map(|text| Self::of(text, spelling)).collect();
        if texts.len() == 1 {
            return looks;
        }
        // A link beside a puzzle is where that came from.
        let is_link = |text: &&str| text.len() > 16 && setters::is_link(text.trim());
        if looks.iter().zip(texts).any(|(look, text)| look.is_unsolved() && !is_link(text)) {
            let links = looks.iter_mut().zip(texts).filter(|(_, text)| is_link(text));
            links.for_each(|(look, _)| *look = Self::Other);
        }
        if !spelling.is_settled() || spelling.options.needs_regions() {
            let mut grids = looks.iter().filter(|look| look.is_grid()).count();
            // An id of 16 digits must not pass for a 4x4 beside a larger puzzle.
            let lengths =
                looks.iter().zip(texts).map(|(look, it)| look.is_grid().then_some(it.len()));
            let longest = lengths.flatten().max();
            for (look, text) in looks.iter_mut().zip(texts).rev() {
                let is_small = text.len() < LEAST_CELLS && exponent(text).is_none();
                let is_minor = is_small && longest > Some(2 * text.len());
                if look.is_grid() && grids > 1 && (is_minor || regions(text).is_some()) {
                    (*look, grids) = (Self::Other, grids - 1);
                }
            }
        }
        if let Some(index) = damaged_puzzle(&looks, texts, spelling)
            && let Err(cause) = spelling.read(texts[index])
        {
            looks[index] = Self::Broken(cause);
        }
        looks
    }

    pub(crate) fn is_grid(&self) -> bool {
        !matches!(self, Self::Other)
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Full(_))
    }

    /// Whether it is a grid, readable or not, but no full one.
    pub(crate) fn is_unsolved(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Broken(_))
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Open(reading) | Self::Full(reading) => Some(&reading.grid),
            Self::Broken(_) | Self::Other => None,
        }
    }

    /// Whether both are puzzles, and the other is not this one with more cells filled in.
    pub(crate) fn is_rivalled_by(&self, other: &Self) -> bool {
        let (Self::Open(own), Self::Open(other)) = (self, other) else { return false };
        let mut cells = own.grid.digits().iter().zip(other.grid.digits());
        cells.any(|(&given, &digit)| given != 0 && given != digit)
    }

    pub(crate) fn into_reading(self) -> Option<Result<Reading, Cause>> {
        match self {
            Self::Open(reading) | Self::Full(reading) => Some(Ok(reading)),
            Self::Broken(cause) => Some(Err(cause)),
            Self::Other => None,
        }
    }
}

/// In a record whose only grid is full, the field that is no grid but has that one's digits in
/// their places. It is the puzzle, cut short or with an unknown blank.
fn damaged_puzzle(looks: &[Look], texts: &[&str], spelling: &Spelling) -> Option<usize> {
    let mut grids = looks.iter().filter(|look| look.is_grid());
    let (Some(Look::Full(solution)), None) = (grids.next(), grids.next()) else { return None };
    // An id may agree by chance, and a long file has many chances.
    let least_givens = if spelling.is_settled() { 9 } else { 3 };
    let agrees = |text: &str| {
        let cells = || trim(text).chars().zip(solution.grid.digits());
        let givens = || cells().filter(|(symbol, _)| matches!(symbol, '1'..='9'));
        (least_givens..cells().count()).contains(&givens().count())
            && givens().all(|(symbol, &digit)| symbol.to_digit(10) == Some(digit.into()))
    };
    looks.iter().zip(texts).position(|(look, text)| !look.is_grid() && agrees(text))
}

/// Whether a text that is no grid is what is left of an unsolved one: a run of cells, with the blanks
/// that an id or a damaged solution lacks.
pub(crate) fn is_damaged_puzzle(text: &str, spelling: &Spelling) -> bool {
    let symbols = || text.bytes().filter(|&byte| !is_separator(byte));
    let (length, blanks) = (symbols().count(), symbols().filter(|&byte| is_blank(byte)).count());
    let givens = symbols().filter(|&byte| spelling.is_cell(byte)).count().saturating_sub(blanks);
    (length >= LEAST_CELLS || length > 8 && text.contains(".."))
        && 10 * (blanks + givens) >= 9 * length
        && 3 * blanks >= length
        && givens > 0
        && spelling.read(text).is_err()
}

/// Whether a field ends in a puzzle like `own`, as when the next record has lost its line end and
/// been joined on.
pub(crate) fn ends_in_puzzle(text: &str, own: &Grid, spelling: &Spelling) -> bool {
    let cells = own.shape().cells();
    let tail = text.len().checked_sub(cells).and_then(|start| text.get(start..));
    tail.and_then(|tail| spelling.read(tail).ok()).is_some_and(|Reading { grid, .. }| {
        (1..=cells - least_blanks(cells)).contains(&grid.clues()) && grid.clash().is_none()
    })
}

/// With fewer blanks, a grid is likelier a flawed solution than a puzzle.
pub(crate) const fn least_blanks(cells: usize) -> usize {
    cells / 4
}

/// Whether a text that is no grid has so many cells that it can be nothing else.
fn is_meant_as_grid(text: &str, spelling: &Spelling) -> bool {
    let is_enough = |cells: usize| {
        cells >= LEAST_CELLS || spelling.size().is_some_and(|size| cells.abs_diff(size * size) <= 2)
    };
    let has_rules = split_rules(text).is_some_and(|[cells, ..]| is_damaged_puzzle(cells, spelling));
    let (is_announced, text) = (has_rules || marks::size_line(text).is_some(), trim(text));
    if is_announced {
        return true;
    } else if let Some(exponent) = exponent(text) {
        return is_enough(exponent + 1);
    }
    let is_hash = matches!(text.len(), 40 | 64)
        && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        && !text.bytes().all(|byte| byte.is_ascii_digit());
    let symbols = || text.bytes().filter(|&byte| !is_separator(byte));
    let length = symbols().count();
    let is_run = 5 * symbols().filter(|&byte| spelling.is_cell(byte)).count() >= 4 * length;
    let may_be_lettered =
        spelling.size().is_none() && length == text.len() && length >= 100 && text.contains("..");
    let items = words(text).count().max(text.matches(',').count() + 1);
    let is_list =
        || 5 * words(text).filter(|word| marks::mark(word, 25) == Mark::Word).count() < items;
    is_run && !is_hash && is_enough(length) || may_be_lettered || is_enough(items) && is_list()
}

/// The jigsaw that a field describes. A solved grid also has n cells for each of n labels, but
/// its neighbours are never alike.
pub(crate) fn regions(text: &str) -> Option<Shape> {
    let shape = jigsaw(text).ok()?;
    let (size, cells) = (shape.size(), shape.cells());
    let alike = |step: usize| {
        (step..cells).filter(|&cell| shape.region_of(cell) == shape.region_of(cell - step)).count()
    };
    (!text.contains('.') && alike(1) + alike(size) >= cells / 2).then_some(shape)
}

/// Whether a word of a text has so many cells that it must not be passed over, whatever else is in
/// it. A hash has as many, among letters up to `f`.
pub(crate) fn could_be_puzzle(text: &str) -> bool {
    words(text).filter(|word| word.len() >= LEAST_CELLS).any(|word| {
        let cells = word.bytes().filter(|&byte| is_cell(byte)).count();
        let is_hash = cells < word.len() && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let has_given = word.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
        cells >= LEAST_CELLS && 3 * cells >= 2 * word.len() && has_given && !is_hash
    })
}
