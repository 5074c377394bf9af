//! Working out a text's format.
//!
//! Most files can only be Knuth's, as their first lines show, and are read as a stream. Any other
//! is read whole in each format that it resembles.

use std::io::{BufRead, BufReader, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use strum::{IntoStaticStr, VariantArray};

use super::lines::{Comments, Lines, has_content, words};
use super::{Named, ReadError, ReadErrorKind, Warning, knuth, matrix, orlib};
use crate::cover::Problem;

/// The lines that show what a file could be: a header, a row, and a title above them.
const TELLING_LINES: usize = 5;

const MOST_HELD_BYTES: usize = 1 << 30;

/// The format of a problem's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum InputFormat {
    /// Knuth's if the text is valid in it, and otherwise the one that fits.
    #[default]
    Auto,
    /// That of Knuth's DLX programs, perhaps after a line that counts the items and options.
    Dlx,
    /// A 0/1 matrix with a row for each option, as text, CSV or JSON.
    Matrix,
    /// The set partitioning of the OR-Library.
    Orlib,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The format of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }
}

impl Problem<String, String> {
    /// Reads the format of Knuth's DLX programs, or any other [`InputFormat`]. To read a string and
    /// ignore warnings, `parse` it.
    ///
    /// The first line names the primary items, each perhaps with bounds (`2|name`, `0:3|name`), and
    /// after a `|` the secondary ones. Each further line is an option, in which a secondary item
    /// may have a colour (`name:red`), and `|5` is a cost. A line that starts with `|` is a comment.
    pub fn read(input: impl BufRead, warn: impl FnMut(Warning)) -> Result<Self, ReadError> {
        Self::read_as(input, InputFormat::Auto, warn)
    }

    /// [`read`](Self::read), in the given format.
    pub fn read_as(
        input: impl BufRead,
        format: InputFormat,
        mut warn: impl FnMut(Warning),
    ) -> Result<Self, ReadError> {
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let mut lines = Lines::new(BufReader::new(input));
        match format {
            InputFormat::Auto | InputFormat::Dlx => read_any(lines, format, &mut warn),
            InputFormat::Matrix => matrix::read(&mut lines, &mut warn),
            InputFormat::Orlib => orlib::read(&mut lines, &mut warn),
        }
    }
}

impl FromStr for Problem<String, String> {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text.as_bytes(), |_| ())
    }
}

type Reader<'a> = fn(&mut Lines<&'a [u8]>, &mut dyn FnMut(Warning)) -> Result<Named, ReadError>;

/// What one format made of a text.
struct Reading {
    format: InputFormat,
    problem: Named,
    warnings: Vec<Warning>,
}

fn read_any(
    mut lines: Lines<impl BufRead>,
    wanted: InputFormat,
    warn: &mut dyn FnMut(Warning),
) -> Result<Named, ReadError> {
    let (mut text, mut head) = (Vec::new(), Vec::new());
    while head.len() < TELLING_LINES && hold_next(&mut lines, &mut text)? {
        if has_content(lines.current(), Comments::BarOrHash) {
            head.push((lines.number(), lines.current().to_vec()));
        }
    }
    let (first_number, first) = head.first().map_or((1, &[][..]), |(n, line)| (*n, &line[..]));
    let (is_open, is_counted) = (wanted == InputFormat::Auto, knuth::counts(first).is_some());
    let is_matrix =
        matrix::is_bracketed(first) || head.iter().any(|(_, l)| matrix::resembles_row(l));
    if !(is_counted || is_open && is_matrix) {
        return knuth::read(&mut Lines::new(text.chain(lines.into_rest())), warn);
    }
    while hold_next(&mut lines, &mut text)? {}

    // A JSON matrix on one line would pass for a line of items.
    let is_json = is_open && head.len() == 1 && words(first).flatten().take(2).eq(b"[[");
    let readers: [(bool, InputFormat, Reader); 4] = [
        (!is_json, InputFormat::Dlx, knuth::read),
        (is_counted, InputFormat::Dlx, knuth::read_counted),
        (is_open && is_counted, InputFormat::Orlib, orlib::read),
        (is_open && is_matrix, InputFormat::Matrix, matrix::read),
    ];
    let (mut readings, mut errors, mut is_knuths) = (Vec::new(), Vec::new(), false);
    for (place, (_, format, read)) in readers.into_iter().enumerate().filter(|(_, row)| row.0) {
        let mut warnings = Vec::new();
        match read(&mut Lines::new(&text), &mut |warning| warnings.push(warning)) {
            Ok(problem) => readings.push(Reading { format, problem, warnings }),
            Err(error) => errors.push(error),
        }
        is_knuths |= place == 0 && errors.is_empty();
    }

    let mut readings = readings.into_iter();
    let Some(chosen) = readings.next() else {
        // The format that got furthest is the likeliest to be meant, and of equals the last.
        return Err(errors.into_iter().max_by_key(ReadError::line).expect("some format was tried"));
    };
    match readings.find(|other| other.format != chosen.format) {
        Some(other) if is_knuths => warn(Warning::other_reading(first_number, other.format)),
        Some(other) => {
            let kind = ReadErrorKind::Ambiguous(chosen.format, other.format);
            return Err(ReadError::new(first_number, kind));
        }
        None => {}
    }
    chosen.warnings.into_iter().for_each(warn);
    Ok(chosen.problem)
}

/// Appends the next line to the text, if there is one.
fn hold_next(lines: &mut Lines<impl BufRead>, text: &mut Vec<u8>) -> Result<bool, ReadError> {
    if !lines.advance()? {
        return Ok(false);
    } else if text.len() > MOST_HELD_BYTES {
        let cause = "past 1 GiB, the format is not worked out: name it with --input-format";
        return Err(lines.error(ReadErrorKind::Malformed(cause.to_owned())));
    }
    text.extend(lines.current());
    text.push(b'\n');
    Ok(true)
}
