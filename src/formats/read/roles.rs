//! Which field of a record is its puzzle, and which its solution, count or regions.

use super::cells::marks::{self, Mark};
use super::cells::{Reading, Spelling, classic, exponent, is_separator, trim, words};
use super::fault::Cause;
use super::options::jigsaw;
use crate::sudoku::{Grid, Shape};

/// Fewer cells than this are an id or a rating, unless they fit a small grid.
pub(super) const LEAST_CELLS: usize = 40;

const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "quiz", "quizz", "quizze", "question", "sudoku", "problem", "grid", "board", "given",
    "mission", "input", "task",
];
const SOLUTION_NAMES: &[&str] = &["solution", "answer"];
const COUNT_NAMES: &[&str] =
    &["count", "solutioncount", "solutionscount", "numsolution", "nsolution", "numberofsolution"];

/// What a field's text appears to be.
pub(super) enum Look {
    Other,
    /// A grid with something left to solve.
    Open(Reading),
    Full(Reading),
    /// Meant as a grid, but unreadable.
    Broken(Cause),
}

impl Look {
    pub(super) fn of(text: &str, spelling: &Spelling) -> Self {
        if text.len() < 16 && exponent(trim(text)).is_none() {
            return Self::Other;
        }
        match spelling.read(text) {
            Ok(reading) if classic::has_blank(reading.grid.digits()) => Self::Open(reading),
            Ok(reading) => Self::Full(reading),
            Err(cause @ (Cause::Zero { .. } | Cause::Shape(_))) => Self::Broken(cause),
            Err(cause) if is_meant_as_grid(text, spelling) => Self::Broken(cause),
            Err(_) => Self::Other,
        }
    }

    /// The looks of a record's fields, with jigsaw layouts and grids too small to count left out.
    pub(super) fn of_all(texts: &[&str], spelling: &Spelling) -> Vec<Self> {
        let mut looks: Vec<Self> = texts.iter().map(|text| Self::of(text, spelling)).collect();
        if !spelling.is_settled() || spelling.needs_regions() {
            let mut grids = looks.iter().filter(|look| look.is_grid()).count();
            // An id of 16 digits must not pass for a 4x4 beside a larger puzzle.
            let longest = looks
                .iter()
                .zip(texts)
                .filter(|(look, _)| look.is_grid())
                .map(|(_, text)| text.len())
                .max();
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

    pub(super) fn is_grid(&self) -> bool {
        !matches!(self, Self::Other)
    }

    pub(super) fn is_full(&self) -> bool {
        matches!(self, Self::Full(_))
    }

    /// Whether both are puzzles, and the other is not this one with more cells filled in.
    pub(super) fn is_rivalled_by(&self, other: &Self) -> bool {
        let (Self::Open(own), Self::Open(other)) = (self, other) else { return false };
        let mut cells = own.grid.digits().iter().zip(other.grid.digits());
        cells.any(|(&given, &digit)| given != 0 && given != digit)
    }

    pub(super) fn into_reading(self) -> Result<Reading, Cause> {
        match self {
            Self::Open(reading) | Self::Full(reading) => Ok(reading),
            Self::Broken(cause) => Err(cause),
            Self::Other => Err(Cause::Missing),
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

/// Whether a field ends in a puzzle like `own`, as when the next record has lost its line end and
/// been joined on.
pub(super) fn ends_in_puzzle(text: &str, own: &Grid, spelling: &Spelling) -> bool {
    let cells = own.shape().cells();
    let tail = text.len().checked_sub(cells).and_then(|start| text.get(start..));
    tail.and_then(|tail| spelling.read(tail).ok()).is_some_and(|Reading { grid, .. }| {
        (1..=cells - least_blanks(cells)).contains(&grid.clues()) && grid.clash().is_none()
    })
}

/// With fewer blanks, a grid is likelier a flawed solution than a puzzle.
pub(super) const fn least_blanks(cells: usize) -> usize {
    cells / 4
}

/// Whether a text that is no grid has so many cells that it can be nothing else.
pub(super) fn is_meant_as_grid(text: &str, spelling: &Spelling) -> bool {
    let is_enough = |cells: usize| {
        cells >= LEAST_CELLS || spelling.size().is_some_and(|size| cells.abs_diff(size * size) <= 2)
    };
    let text = trim(text);
    if let Some(exponent) = exponent(text) {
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
pub(super) fn regions(text: &str) -> Option<Shape> {
    let shape = jigsaw(text).ok()?;
    let (size, cells) = (shape.size(), shape.cells());
    let alike = |step: usize| {
        (step..cells).filter(|&cell| shape.region_of(cell) == shape.region_of(cell - step)).count()
    };
    (!text.contains('.') && alike(1) + alike(size) >= cells / 2).then_some(shape)
}

/// Whether a name is in a list, whatever its case, punctuation or plural.
fn is_among(name: &str, names: &[&str]) -> bool {
    let plain =
        || name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    names.iter().any(|name| plain().eq(name.bytes()) || plain().eq(name.bytes().chain([b's'])))
}

pub(super) fn names_puzzle(name: &str) -> bool {
    is_among(name, PUZZLE_NAMES)
}

pub(super) fn names_regions(name: &str) -> bool {
    is_among(name, &["region"])
}

pub(super) fn names_solution(name: &str) -> bool {
    is_among(name, SOLUTION_NAMES)
}

/// Whether a text is a count of solutions, such as `17` or `2+`.
pub(super) fn is_count(text: &str) -> bool {
    let digits = text.strip_suffix('+').unwrap_or(text);
    (1..LEAST_CELLS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The places of a record's named fields.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roles {
    pub(super) puzzle: usize,
    pub(super) solution: Option<usize>,
    pub(super) count: Option<usize>,
}

impl Roles {
    /// Finds the roles by the fields' names and by one record's texts; there are as many of each.
    pub(super) fn assign(
        names: &[&str],
        texts: &[&str],
        spelling: &Spelling,
    ) -> Result<Self, Cause> {
        let looks = Look::of_all(texts, spelling);
        let puzzle = match &spelling.options.column {
            Some(wanted) => chosen(wanted, names)?,
            None => likeliest(names, &looks)?,
        };
        let others = || (0..names.len()).filter(|&index| index != puzzle);
        // A column called "solutions" holds grids in some sets, and counts in others.
        let counts = |&index: &usize| {
            names[index].ends_with(['s', 'S'])
                && !looks[index].is_grid()
                && is_count(texts[index].trim())
        };
        let is_solved = |index: usize| {
            looks[index].is_full() || names[index].is_empty() && looks[index].is_grid()
        };
        let solution = others()
            .find(|index| names_solution(names[*index]) && !counts(index))
            .or_else(|| others().find(|&index| is_solved(index) && !names_regions(names[index])));
        let count = others()
            .find(|&index| is_among(names[index], COUNT_NAMES))
            .or_else(|| others().filter(counts).find(|&index| names_solution(names[index])));
        Ok(Self { puzzle, solution, count })
    }
}

fn chosen(wanted: &str, names: &[&str]) -> Result<usize, Cause> {
    let by_position =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < names.len());
    let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(wanted.trim()));
    by_position().or(by_name).ok_or_else(|| {
        let present: Vec<String> =
            (0..names.len().min(20)).map(|index| label(names, index)).collect();
        Cause::NoColumn { wanted: wanted.to_owned(), present: present.join(", ") }
    })
}

/// The puzzle's field: by the best evidence that singles any out.
fn likeliest(names: &[&str], looks: &[Look]) -> Result<usize, Cause> {
    let is_unsolved = |index: usize| looks[index].is_grid() && !looks[index].is_full();
    let tests: [&dyn Fn(usize) -> bool; 7] = [
        &|index| is_among(names[index], &["puzzle"]) && looks[index].is_grid(),
        &|index| names_puzzle(names[index]) && is_unsolved(index),
        &|index| !names_solution(names[index]) && is_unsolved(index),
        &|index| names_puzzle(names[index]) && looks[index].is_grid(),
        &|index| names_puzzle(names[index]),
        &|index| looks[index].is_grid(),
        &|index| names_solution(names[index]),
    ];
    let passing = |test: &dyn Fn(usize) -> bool| {
        Vec::from_iter((0..names.len()).filter(|&index| test(index)))
    };
    let found =
        tests.into_iter().map(passing).find(|found| !found.is_empty()).ok_or(Cause::Missing)?;
    match found.iter().find(|&&other| looks[found[0]].is_rivalled_by(&looks[other])) {
        Some(&rival) => Err(Cause::Columns(label(names, found[0]), label(names, rival))),
        None => Ok(found[0]),
    }
}

fn label(names: &[&str], index: usize) -> String {
    if names[index].is_empty() {
        format!("column {}", index + 1)
    } else {
        format!("{:?}", names[index])
    }
}
