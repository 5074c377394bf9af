//! Reading a 0/1 matrix, whose rows are options and whose columns are primary items.

use std::fmt::Display;
use std::io::BufRead;

use super::lines::{Comments, Lines, number, shown, words};
use super::{Named, ReadError, ReadErrorKind, Warning};

pub(super) fn read(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<Named, ReadError> {
    let (mut table, mut brackets) = (Table::default(), None);
    let mut seen = 0;
    let mut warn_of_new = |problem: &Named, line| {
        let new = std::mem::replace(&mut seen, problem.option_count())..problem.option_count();
        new.for_each(|option| Warning::if_dropped(problem, option, line, warn));
    };
    while lines.advance_past(Comments::BarOrHash)? {
        let line = lines.current();
        let mut add = |row: &[u8]| table.add(row);
        let brackets = brackets.get_or_insert_with(|| is_bracketed(line).then(Brackets::default));
        let added = match brackets {
            Some(brackets) => brackets.feed(line, add),
            None => add(line),
        };
        added.map_err(|kind| lines.error(kind))?;
        table.body.iter().for_each(|body| warn_of_new(&body.problem, lines.number()));
    }
    if brackets.flatten().is_some_and(|brackets| brackets.depth > 0) {
        return Err(lines.error(malformed("the file ends before its last ]")));
    }
    let problem = table.finish().map_err(|kind| lines.error(kind))?;
    warn_of_new(&problem, lines.number());
    Ok(problem)
}

pub(super) fn is_bracketed(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"[")
}

/// Whether a line is mostly zeros and ones.
pub(super) fn resembles_row(line: &[u8]) -> bool {
    let cells = cells(line);
    !cells.is_empty() && 2 * cells.iter().filter_map(|cell| bit(cell)).count() >= cells.len()
}

/// Finds the rows in JSON, or in what Python and NumPy print: the innermost lists.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// The text of the open row, if there is one.
    row: Option<Vec<u8>>,
}

impl Brackets {
    fn feed(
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
                    row.take().map_or(Ok(()), |row| add(&row))?;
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

/// Takes rows, of which the first may name the columns or give the size.
#[derive(Default)]
struct Table {
    /// The first row, until the second shows what it is.
    first: Option<Vec<u8>>,
    body: Option<Body>,
}

struct Body {
    problem: Named,
    names: Vec<String>,
    /// Whether each row starts with a label, as pandas and R write them.
    is_labelled: bool,
    /// Whether 0 and 1 have been labels. If one comes again, they are more likely entries.
    bit_labels: [bool; 2],
    /// The number of rows, if the file gave it.
    height: Option<usize>,
}

impl Table {
    fn add(&mut self, row: &[u8]) -> Result<(), ReadErrorKind> {
        let cells = cells(row);
        match (&mut self.body, self.first.take()) {
            // A spreadsheet's empty row.
            (_, first) if cells.is_empty() => self.first = first,
            (None, None) => self.first = Some(row.to_vec()),
            (None, Some(first)) => {
                self.body.insert(Body::new(&first, &cells)?).add(&cells)?;
            }
            (Some(body), _) => body.add(&cells)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Named, ReadErrorKind> {
        let body = match (self.body, self.first) {
            (Some(body), _) => body,
            (None, Some(only)) => {
                let mut body = Body::numbered(cells(&only).len())?;
                body.add(&cells(&only))?;
                body
            }
            (None, None) => return Err(malformed("there are no rows")),
        };
        match (body.height, body.problem.option_count()) {
            (Some(height), rows) if rows != height => Err(malformed(format_args!(
                "the first line counts {height} rows, but there are {rows}"
            ))),
            _ => Ok(body.problem),
        }
    }
}

impl Body {
    fn numbered(width: usize) -> Result<Self, ReadErrorKind> {
        let problem = Named::numbered(width as u64)?;
        let names = problem.item_labels().to_vec();
        Ok(Self { problem, names, is_labelled: false, bit_labels: [false; 2], height: None })
    }

    /// Begins with the first row, which the `second` helps to understand.
    fn new(first: &[u8], second: &[&[u8]]) -> Result<Self, ReadErrorKind> {
        let (top, width) = (cells(first), second.len());
        let bits = top.iter().filter_map(|cell| bit(cell)).count();
        // A header that numbers its columns has a 0 or a 1 too, but once, and then a 2.
        let is_header = bits == 0 || bits <= 2 && top.contains(&&b"2"[..]);
        let size: Option<Vec<usize>> = fields(first).into_iter().map(number).collect();
        match size.as_deref() {
            _ if bits == width && top.len() == width => {}
            Some(&[columns]) if columns == width => return Self::numbered(width),
            Some(&[height, columns] | &[columns, height]) if columns == width => {
                return Ok(Self { height: Some(height), ..Self::numbered(width)? });
            }
            _ if is_header => return Self::named(&top, second),
            _ => {}
        }
        let mut body = Self::numbered(top.len())?;
        body.add(&top)?;
        Ok(body)
    }

    fn named(header: &[&[u8]], row: &[&[u8]]) -> Result<Self, ReadErrorKind> {
        if ![header.len(), header.len() + 1].contains(&row.len()) {
            let width = row.len();
            let cause = format_args!("the line above is no size or header for {width} columns");
            return Err(malformed(cause));
        }
        let is_labelled = header[0].is_empty()
            || header.len() + 1 == row.len()
            || number::<f64>(row[0]).is_none() && bit(row[0]).is_none();
        let corner = usize::from(is_labelled && header.len() + 1 != row.len());
        let names: Vec<String> = header[corner..].iter().map(|name| shown(name)).collect();
        let mut problem = Named::default();
        names.iter().try_for_each(|name| problem.add_primary(name.clone()))?;
        Ok(Self { problem, names, is_labelled, bit_labels: [false; 2], height: None })
    }

    fn add(&mut self, row: &[&[u8]]) -> Result<(), ReadErrorKind> {
        if let Some(label) = bit(row[0]).filter(|_| self.is_labelled)
            && std::mem::replace(&mut self.bit_labels[usize::from(label)], true)
        {
            return Err(malformed("the first column mixes labels and entries, or has no name"));
        }
        let (row, width) = (&row[usize::from(self.is_labelled)..], self.names.len());
        if row.len() != width {
            let (number, length) = (self.problem.option_count() + 1, row.len());
            return Err(malformed(format_args!("row {number} has {length} entries, not {width}")));
        }
        self.problem.begin_option();
        for (name, cell) in self.names.iter().zip(row) {
            let bad =
                || malformed(format_args!("{:?} in column {name} is not 0 or 1", shown(cell)));
            if bit(cell).ok_or_else(bad)? {
                self.problem.push_entry(name.as_str(), None::<&str>)?;
            }
        }
        self.problem.end_option()?;
        Ok(())
    }
}

/// A row's entries. Where it has no separator, each digit is one.
fn cells(row: &[u8]) -> Vec<&[u8]> {
    let fields = fields(row);
    match fields[..] {
        [digits] if digits.iter().all(|digit| b"01".contains(digit)) => digits.chunks(1).collect(),
        _ => fields,
    }
}

/// Splits at commas, semicolons, tabs or else spaces. An empty field counts, except at the end.
fn fields(row: &[u8]) -> Vec<&[u8]> {
    let Some(separator) = b",;\t".iter().find(|separator| row.contains(separator)) else {
        return words(row).map(unquoted).collect();
    };
    let mut fields: Vec<&[u8]> = row.split(|byte| byte == separator).map(unquoted).collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', text @ .., b'"'] | text => text,
    }
}

fn bit(cell: &[u8]) -> Option<bool> {
    match cell {
        b"0" | b"false" | b"False" | b"FALSE" => Some(false),
        b"1" | b"true" | b"True" | b"TRUE" => Some(true),
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => {
            number(cell).filter(|x| [0.0, 1.0].contains(x)).map(|x| x == 1.0)
        }
        _ => None,
    }
}

fn malformed(cause: impl Display) -> ReadErrorKind {
    ReadErrorKind::Malformed(format!("as a 0/1 matrix: {cause}"))
}
