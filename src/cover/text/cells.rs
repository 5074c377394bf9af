//! The rows of a 0/1 matrix, and their cells.

use std::fmt::Display;

use super::error::ReadErrorKind;
use super::lines::number;
use crate::cover::problem::TextProblem;
use crate::text::csv::raw_fields;

/// In order of preference, since a name or a decimal in a row may hold a later one.
const SEPARATORS: [u8; 4] = *b"\t;, ";

pub(super) fn is_bracketed(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"[")
}

/// Whether a line is mostly zeros and ones.
pub(super) fn resembles_row(line: &[u8]) -> bool {
    let cells = cells(line, separator(line));
    !cells.is_empty() && 2 * bits(&cells) >= cells.len()
}

/// Whether a line is nothing but zeros and ones with separators between them.
pub(super) fn is_separated_bits(line: &[u8]) -> bool {
    let cells = cells(line, separator(line));
    cells.len() > 1 && digits(line).is_none() && bits(&cells) == cells.len()
}

/// Fails if a row has more cells than a problem may have items. It takes no memory.
pub(super) fn check_width(row: &[u8]) -> Result<(), ReadErrorKind> {
    if TextProblem::check_items(row.len() as u64).is_err() {
        let width = digits(row).map_or_else(|| fields(row, separator(row)).count(), <[_]>::len);
        TextProblem::check_items(width as u64)?;
    }
    Ok(())
}

/// The separator that cuts a row into the most zeros and ones, or else the first that cuts it.
pub(super) fn separator(row: &[u8]) -> u8 {
    let cuts = SEPARATORS.into_iter().filter(|separator| row.contains(separator));
    let merit = |&separator: &u8| {
        let fields = Vec::from_iter(fields(row, separator).take(64));
        (bits(&fields), fields.len() > 1)
    };
    cuts.rev().max_by_key(merit).unwrap_or(b' ')
}

/// A row's cells, with their quotes but without the empty ones at its end.
pub(super) fn cells(row: &[u8], separator: u8) -> Vec<&[u8]> {
    if let Some(digits) = digits(row).filter(|_| separator == b' ') {
        return digits.chunks(1).collect();
    }
    let mut cells = Vec::with_capacity(row.len().min(4096) / 2 + 1);
    cells.extend(fields(row, separator));
    while cells.pop_if(|cell| is_empty(cell)).is_some() {}
    cells
}

/// A row that has no separator, in which each digit is a cell.
fn digits(row: &[u8]) -> Option<&[u8]> {
    Some(bare(row.trim_ascii())).filter(|row| row.iter().all(|digit| b"01".contains(digit)))
}

pub(super) fn fields(row: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> {
    raw_fields(row, separator).map(<[u8]>::trim_ascii)
}

/// A cell without the quotes around it.
pub(super) fn bare(cell: &[u8]) -> &[u8] {
    match cell {
        [b'"', text @ .., b'"'] => text.trim_ascii(),
        _ => cell,
    }
}

pub(super) fn is_empty(cell: &[u8]) -> bool {
    bare(cell).is_empty()
}

pub(super) fn bits(cells: &[&[u8]]) -> usize {
    cells.iter().filter_map(|cell| bit(cell)).count()
}

#[inline]
pub(super) fn bit(cell: &[u8]) -> Option<bool> {
    if let [digit @ (b'0' | b'1')] = cell {
        return Some(*digit == b'1');
    }
    match bare(cell) {
        b"0" | b"false" | b"False" | b"FALSE" => Some(false),
        b"1" | b"true" | b"True" | b"TRUE" => Some(true),
        cell @ [b'0' | b'1', b'.' | b'e' | b'E', ..] => {
            number(cell).filter(|x| [0.0, 1.0].contains(x)).map(|x| x == 1.0)
        }
        _ => None,
    }
}

pub(super) fn malformed(cause: impl Display) -> ReadErrorKind {
    ReadErrorKind::Malformed(format!("as a 0/1 matrix: {cause}"))
}

/// Finds the rows in JSON, or in what Python and NumPy print: the innermost lists.
#[derive(Default)]
pub(super) struct Brackets {
    pub(super) depth: usize,
    /// The text of the open row, if there is one.
    row: Option<Vec<u8>>,
}

impl Brackets {
    pub(super) fn feed(
        &mut self,
        line: &[u8],
        mut add: impl FnMut(&[u8]) -> Result<(), ReadErrorKind>,
    ) -> Result<(), ReadErrorKind> {
        for &byte in line.iter().chain(b" ") {
            match (byte, &mut self.row) {
                (b'[', row)
                    if self.depth < 2 && row.iter().all(|row| row.trim_ascii().is_empty()) =>
                {
                    self.depth += 1;
                    self.row = Some(Vec::new());
                }
                (b']', Some(row)) if row.trim_ascii().is_empty() => {
                    return Err(malformed("a list is empty"));
                }
                (b']', row) if self.depth > 0 => {
                    self.depth -= 1;
                    row.take().map_or(Ok(()), |row| {
                        add(row.trim_ascii_end().strip_suffix(b",").unwrap_or(&row))
                    })?;
                }
                (b'\t', Some(row)) => row.push(b' '),
                (_, Some(row)) => row.push(byte),
                (b' ' | b'\t' | b',', None) => {}
                (_, None) => {
                    return Err(malformed(format_args!("{:?} is outside a row", byte as char)));
                }
            }
        }
        Ok(())
    }
}
