//! Working out a text's format.
//!
//! Most files can only be Knuth's, as their first lines show, and are read as a stream. Any other
//! is read whole in each format that it resembles.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use super::error::{ReadError, ReadErrorKind, Warning};
use super::lines::{Comments, Lines, has_content, words};
use super::{cells, foreign, knuth, matrix, orlib};
use crate::cover::problem::{MOST_ITEMS, Problem, ProblemError, TextProblem};
use crate::named::named;
use crate::text;

/// The lines that show whether a file could be a matrix: titles, a header and a row.
const TELLING_LINES: usize = 12;

/// The lines that are searched for the signs of a foreign format, which may follow its comments.
const HEAD_LINES: usize = 200;

/// How much of a line shows what it is.
const TELLING_BYTES: usize = 4096;

/// Past its first three lines, the head ends at this size.
const HEAD_BYTES: usize = 16 << 20;

const MOST_HELD_BYTES: usize = 1 << 30;

named! {
    /// The format of a problem's file.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum InputFormat {
        /// The one that fits. It is an error if two do.
        #[default]
        Auto = "auto",
        /// That of Knuth's DLX programs, perhaps after a line that counts the items and options.
        Dlx = "dlx",
        /// A 0/1 matrix with a row for each option, as text, CSV or JSON.
        Matrix = "matrix",
        /// The set partitioning of the OR-Library.
        Orlib = "orlib",
    }
}

impl Problem<String, String> {
    /// Reads the format of Knuth's DLX programs, or any other [`InputFormat`]. To read a string and
    /// ignore warnings, `parse` it. The input may be in gzip.
    ///
    /// The first line names the primary items, each perhaps with bounds (`2|name`, `0:3|name`), and
    /// after a `|` the secondary ones. Each further line is an option, in which a secondary item
    /// may have a colour (`name:red`), and `|5` is a cost. A line that starts with `|` is a comment.
    pub fn read(input: impl BufRead, warn: impl FnMut(Warning)) -> Result<Self, ReadError> {
        Self::read_as(input, InputFormat::Auto, warn)
    }

    /// [`read`](Self::read), in the given format.
    pub fn read_as(
        mut input: impl BufRead,
        format: InputFormat,
        mut warn: impl FnMut(Warning),
    ) -> Result<Self, ReadError> {
        Self::read_dyn(&mut input, format, &mut warn)
    }

    /// This is not generic, so that the readers are compiled once, and not in each caller's crate.
    fn read_dyn(
        input: &mut dyn Read,
        format: InputFormat,
        warn: &mut dyn FnMut(Warning),
    ) -> Result<Self, ReadError> {
        let input = text::open(input).map_err(|error| ReadError::new(1, error))?;
        let mut lines = Lines::new(BufReader::new(input));
        let (mut text, mut head, mut first) = (Vec::new(), Vec::new(), 1);
        while head.len() < HEAD_LINES
            && (head.len() < 3 || text.len() < HEAD_BYTES)
            && hold_next(&mut lines, &mut text)?
        {
            let line = lines.current();
            if has_content(line, Comments::BarOrHash) {
                first = if head.is_empty() { lines.number() } else { first };
                head.push(line[..line.len().min(TELLING_BYTES)].to_vec());
                // Refused here, such a matrix is never held whole.
                if line.len() > MOST_ITEMS
                    && format == InputFormat::Auto
                    && !cells::is_bracketed(&head[0])
                    && head.last().is_some_and(|start| cells::resembles_row(start))
                {
                    cells::check_width(line).map_err(|kind| lines.error(kind))?;
                }
            }
        }
        let problem = read_any(lines, text, &head, format, first, warn);
        problem.map_err(|error| match (error.kind(), foreign::refusal(&head)) {
            (ReadErrorKind::Io(_), _) | (_, None) => error,
            (_, Some(cause)) => ReadError::new(first, cause),
        })
    }
}

impl FromStr for Problem<String, String> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), |_| ())
    }
}

type Reader<'a> =
    fn(&mut Lines<&'a [u8]>, &mut dyn FnMut(Warning)) -> Result<TextProblem, ReadError>;

/// What one format made of a text.
struct Reading {
    format: InputFormat,
    problem: TextProblem,
    warnings: Vec<Warning>,
}

/// Reads the `text` that is held, whose `head` starts on the `first` line, and the other `lines`.
fn read_any(
    mut lines: Lines<impl BufRead>,
    mut text: Vec<u8>,
    head: &[Vec<u8>],
    wanted: InputFormat,
    first: u64,
    warn: &mut dyn FnMut(Warning),
) -> Result<TextProblem, ReadError> {
    let top = head.first().map_or(&[][..], Vec::as_slice);
    let is_open = wanted == InputFormat::Auto;
    let is_counted = (is_open || wanted == InputFormat::Dlx) && knuth::counts(top).is_some();
    let mut telling = head.iter().take(TELLING_LINES);
    let is_matrix =
        is_open && (cells::is_bracketed(top) || telling.any(|line| cells::resembles_row(line)));
    if !(is_counted || is_matrix) {
        let lines = &mut Lines::new(text.chain(lines.into_rest()));
        return match wanted {
            InputFormat::Matrix => matrix::read(lines, warn),
            InputFormat::Orlib => orlib::read(lines, warn),
            InputFormat::Dlx => knuth::read(lines, warn),
            InputFormat::Auto => knuth::read(lines, warn).and_then(|it| plausible(it, first)),
        };
    }
    while hold_next(&mut lines, &mut text)? {}
    drop(lines);

    // A JSON matrix on one line would pass for a line of items.
    let is_json = is_open && head.len() == 1 && words(top).flatten().take(2).eq(b"[[");
    // So would a row of CSV, for the name of the only item.
    let is_row = is_matrix && words(top).count() == 1 && cells::is_separated_bits(top);
    let readers: [(bool, InputFormat, Reader); 4] = [
        (!is_json && !is_row, InputFormat::Dlx, knuth::read),
        (is_counted, InputFormat::Dlx, knuth::read_counted),
        (is_open && is_counted, InputFormat::Orlib, orlib::read),
        (is_matrix, InputFormat::Matrix, matrix::read),
    ];
    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for (_, format, read) in readers.into_iter().filter(|row| row.0) {
        let mut warnings = Vec::new();
        let problem = read(&mut Lines::new(&text), &mut |warning| warnings.push(warning));
        match problem.and_then(|it| if is_open { plausible(it, first) } else { Ok(it) }) {
            Ok(problem) => readings.push(Reading { format, problem, warnings }),
            Err(error) => errors.push(error),
        }
    }

    let mut readings = readings.into_iter();
    let Some(chosen) = readings.next() else {
        // The format that got furthest is the likeliest to be meant, and of equals the last.
        let is_size = |kind: &_| matches!(kind, ReadErrorKind::Problem(ProblemError::TooLarge));
        let likeliest =
            errors.into_iter().max_by_key(|error| (is_size(error.kind()), error.line()));
        return Err(likeliest.expect("some format was tried"));
    };
    if let Some(other) = readings.find(|other| other.format != chosen.format) {
        let (one, other) = (chosen.format, other.format);
        let cause = format!("this can be read as {one} or as {other}: choose with --input-format");
        return Err(ReadError::new(first, cause));
    }
    chosen.warnings.into_iter().for_each(warn);
    Ok(chosen.problem)
}

/// Any one line reads as a line of items. Refuses one that is rather a Sudoku, CSV, JSON or XML.
fn plausible(problem: TextProblem, line: u64) -> Result<TextProblem, ReadError> {
    let is_odd = |name: &String| name.len() >= 16 || name.contains([',', ';', '"', '{', '<']);
    if problem.option_count() == 0 && problem.item_labels().iter().any(is_odd) {
        let cause = "there are no options: for a Sudoku leave out `cover`, and for a line of items \
                     give --input-format dlx";
        return Err(ReadError::new(line, cause));
    }
    Ok(problem)
}

/// Appends the next line to the text, if there is one.
fn hold_next(lines: &mut Lines<impl BufRead>, text: &mut Vec<u8>) -> Result<bool, ReadError> {
    if !lines.advance()? {
        return Ok(false);
    } else if text.len() > MOST_HELD_BYTES {
        let cause = "past 1 GiB, the format is not worked out: name it with --input-format";
        return Err(lines.error(cause));
    }
    text.reserve(lines.current().len() + 1);
    text.extend(lines.current());
    text.push(b'\n');
    Ok(true)
}
