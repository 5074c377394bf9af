//! Reading pictures: `#` for a cell, `.` for none, and an empty line between layers.

use std::io::Read;

use super::{Cell, Error};
use crate::text;

const MOST_BYTES: usize = 4 << 20;
const MOST_CELLS: usize = 100_000;

pub(super) const LEGEND: &str = "a picture has `#` for a cell and `.` for none";

/// A line's number, and its text without a comment or spaces at the end.
pub(super) type Line<'a> = (usize, &'a str);

/// The text of a file, with plain spaces and line ends.
pub(super) fn read_text(input: &mut dyn Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read =
        text::open(input).and_then(|it| it.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(Error::new)? > MOST_BYTES {
        return Err(Error::new("a file of pictures may have 4 MiB"));
    } else if bytes.contains(&0) {
        return Err(Error::new("this is not plain text (is it UTF-16 without a byte-order mark?)"));
    }
    let (mut rest, mut line, mut plain) = (&bytes[..], Vec::new(), String::new());
    while text::read_line(&mut rest, &mut line, MOST_BYTES).map_err(Error::new)? {
        plain += &text::decode(&line).replace('\u{feff}', "").replace('\u{a0}', " ");
        plain.push('\n');
    }
    // Word processors make one character of three dots.
    Ok(plain.replace('…', "..."))
}

/// The lines that are not just comments. A comment follows `//`, or is words after a lone `#`.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let is_prose = |rest: &str| {
        let has_word =
            rest.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1);
        has_word && !rest.contains('#') && !rest.starts_with('.')
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| {
        let line = line.trim_start();
        !line.starts_with("//") && !line.strip_prefix("# ").is_some_and(is_prose)
    });
    lines.map(|(at, line)| (at, line.split("//").next().unwrap_or(line).trim_end())).collect()
}

/// Fails if a box is too large to be a board or a piece.
pub(super) fn check_size(size: [usize; 3]) -> Result<(), Error> {
    match size.map(|side| side.max(1)).into_iter().fold(1, usize::saturating_mul) {
        ..=MOST_CELLS => Ok(()),
        _ => Err(Error::new(format!("a box or a picture may span {MOST_CELLS} cells"))),
    }
}

/// The cells of a picture, and its layers, rows and columns. A row may leave off its last dots.
pub(super) fn parse(lines: &[Line]) -> Result<(Vec<Cell>, [usize; 3]), Error> {
    let rows = || lines.iter().filter(|(_, row)| !row.is_empty());
    for &(at, row) in rows() {
        if let Some(odd) = row.chars().find(|c| !matches!(c, '#' | '.' | ' ' | '\t')) {
            return Err(Error::at(at, format!("found {odd:?}, but {LEGEND}")));
        }
    }
    // Spaces may indent every row alike, or part every cell from the next. Any other could be
    // meant as a gap or as nothing.
    let indent = rows().map(|(_, row)| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let is_spaced =
        rows().all(|(_, row)| row.bytes().skip(indent + 1).step_by(2).all(|it| it <= b' '));
    let layers = lines.split(|(_, row)| row.is_empty()).filter(|layer| !layer.is_empty());
    let (mut cells, mut size) = (Vec::new(), [0; 3]);
    for (layer, rows) in layers.enumerate() {
        for (row, &(at, text)) in rows.iter().enumerate() {
            let marks = text.bytes().skip(indent).step_by(if is_spaced { 2 } else { 1 });
            size = [layer + 1, size[1].max(row + 1), size[2].max(marks.len())];
            check_size(size)?;
            for (column, mark) in marks.enumerate() {
                match mark {
                    b'#' => cells.push([layer, row, column]),
                    b'.' => {}
                    _ => {
                        return Err(Error::at(at, format!("found a space or a tab, but {LEGEND}")));
                    }
                }
            }
        }
    }
    Ok((cells, size))
}
