//! Reading a 0/1 matrix, whose rows are options and whose columns are primary items.
//!
//! A line above the rows, or a first column, is passed over only where it can't be entries.

use std::io::BufRead;

use super::cells::{
    Brackets, bare, bit, bits, cells, check_width, fields, is_bracketed, is_empty, malformed,
    resembles_row, separator,
};
use super::error::{ReadError, ReadErrorKind, Warning};
use super::lines::{Comments, Lines, number, shown};
use crate::cover::problem::TextProblem;
use crate::text::csv::{has_open_quote, unquoted};
use crate::text::decode;

/// The most lines above the rows.
const MOST_HEAD_LINES: usize = 20;

const NO_ROW: &str = "there is no row of 0 and 1";

/// What pandas, R, databases and people call a column of row numbers.
const INDEX_NAMES: [&str; 9] = ["", "#", "id", "idx", "index", "no", "option", "row", "unnamed: 0"];

pub(super) fn read(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<TextProblem, ReadError> {
    let (mut table, mut brackets) = (Table::default(), None);
    while lines.advance_past(Comments::BarOrHash)? {
        let line = lines.current();
        let mut add = |row: &[u8]| table.add(row, lines.number());
        let added = match brackets.get_or_insert_with(|| is_bracketed(line).then(Brackets::default))
        {
            Some(brackets) => brackets.feed(line, add),
            None => add(line),
        };
        added.map_err(|kind| lines.error(kind))?;
    }
    if brackets.flatten().is_some_and(|brackets| brackets.depth > 0) {
        return Err(lines.error(malformed("the file ends before its last ]")));
    }
    if table.body.is_none() {
        table.begin_body(None).map_err(|kind| lines.error(kind))?;
    }
    let top = table.head.first().map_or(1, |&(_, line)| line);
    let body = table.body.ok_or_else(|| ReadError::new(top, malformed(NO_ROW)))?;
    body.finish(warn).map_err(|kind| lines.error(kind))
}

#[derive(Default)]
struct Table {
    /// The lines so far with their numbers, until one proves to be the first row.
    head: Vec<(Vec<u8>, u64)>,
    body: Option<Body>,
}

impl Table {
    fn add(&mut self, row: &[u8], line: u64) -> Result<(), ReadErrorKind> {
        check_width(row)?;
        // A spreadsheet's empty row, or Excel's note of the separator, which the rows show anyway.
        let is_blank = row.iter().all(|byte| b"\t;, \"".contains(byte));
        let is_note =
            |row: &[u8]| bare(row).get(..4).is_some_and(|it| it.eq_ignore_ascii_case(b"sep="));
        match (&mut self.body, self.head.last_mut()) {
            (None, Some((last, _)))
                if has_open_quote(last, separator(last)) && !resembles_row(row) =>
            {
                last.extend([b" ", row].concat());
            }
            _ if is_blank => {}
            (Some(body), _) => body.add(row, line)?,
            (None, None) if is_note(row.trim_ascii()) => {}
            (None, _) => {
                self.begin_body(Some(row))?;
                match &mut self.body {
                    Some(body) => body.add(row, line)?,
                    None if self.head.len() < MOST_HEAD_LINES => {
                        self.head.push((row.to_vec(), line))
                    }
                    None => return Err(malformed(NO_ROW)),
                }
            }
        }
        Ok(())
    }

    /// Begins the body if the last line of the head is a row, which the `next` helps to tell.
    fn begin_body(&mut self, next: Option<&[u8]>) -> Result<(), ReadErrorKind> {
        let Some(((row, line), above)) = self.head.split_last() else { return Ok(()) };
        let own = cells(row, separator(row));
        let is_above = next.is_some_and(|next| {
            let below = cells(next, separator(next));
            let is_size = (own.len() != below.len() || bits(&own) < own.len())
                && size(row, below.len()).is_some();
            // Rows have labels only under a header.
            let has_label = own.first().is_none_or(|it| bit(it).is_none());
            let is_title = above.is_empty() && own.len() != below.len() && has_label;
            is_size
                || is_title
                || is_numbering(&own) && below.first().is_some_and(|it| !is_empty(it))
        });
        if !is_above && resembles_row(row) {
            self.body.insert(Body::new(above, row)?).add(row, *line)?;
        }
        Ok(())
    }
}

/// The height, if any, of a line that gives the size of a matrix of this width.
fn size(line: &[u8], width: usize) -> Option<Option<usize>> {
    let numbers = fields(line, separator(line)).filter(|field| !is_empty(field)).take(3);
    match numbers.map(|field| number(bare(field))).collect::<Option<Vec<usize>>>()?[..] {
        [columns] if columns == width => Some(None),
        [height, columns] | [columns, height] if columns == width => Some(Some(height)),
        _ => None,
    }
}

fn is_index_name(cell: &[u8]) -> bool {
    INDEX_NAMES.iter().any(|name| bare(cell).eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether cells number the columns, and can't be a row.
fn is_numbering(cells: &[&[u8]]) -> bool {
    let Some(corner) = cells.first() else { return false };
    let names = &cells[usize::from(number::<f64>(bare(corner)).is_none())..];
    let numbers: Option<Vec<f64>> =
        names.iter().map(|name| number(bare(name)).filter(|it: &f64| it.fract() == 0.0)).collect();
    numbers.is_some_and(|numbers| {
        let is_rising = numbers.is_sorted_by(|a, b| a < b);
        is_rising && (is_index_name(corner) || numbers.last().is_some_and(|&last| last > 1.0))
            || 2 * bits(names) < names.len()
    })
}

/// The rows, held until the whole first column shows whether it is labels or entries.
#[derive(Default)]
struct Body {
    separator: u8,
    width: usize,
    /// A name for each column, if there is a header. One that R leaves out is empty.
    names: Vec<String>,
    /// The number of rows, if the file gave it.
    height: Option<usize>,
    /// The lines of prose above the rows.
    titles: usize,
    /// Per row, its line and its number of `ones`.
    rows: Vec<(u64, usize)>,
    /// The columns that have a 1, row after row.
    ones: Vec<u32>,
    first_column: FirstColumn,
    /// The first line that ends in an empty cell.
    padded: Option<u64>,
}

impl Body {
    fn new(above: &[(Vec<u8>, u64)], row: &[u8]) -> Result<Self, ReadErrorKind> {
        let mark = separator(row);
        let width = cells(row, mark).len();
        let mut body = Self { separator: mark, width, ..Self::default() };
        for (place, (line, number)) in above.iter().rev().enumerate() {
            let is_last = place == 0;
            if let Some(height) = size(line, width).filter(|_| is_last) {
                body.height = height;
                continue;
            }
            let cells = cells(line, mark);
            let is_header = |cells: &[&[u8]]| bits(cells) == 0 || is_numbering(cells);
            // One name over two columns is more likely a title.
            let fits = cells.len() == width || cells.len() + 1 == width && cells.len() > 1;
            let is_labelled = || bit(self::cells(row, mark)[0]).is_none();
            if is_last && is_header(&cells) && (fits || width == 2 && is_labelled()) {
                body.names = vec![String::new(); width.saturating_sub(cells.len())];
                body.names.extend(cells.iter().map(|name| unquoted(name).trim().to_owned()));
                continue;
            }
            let filled = cells.iter().filter(|cell| !is_empty(cell)).count();
            let is_prose = mark == b' ' && cells.len() != width || !is_last && filled + 1 < width;
            let has_words = line.iter().any(|byte| !byte.is_ascii() || byte.is_ascii_alphabetic());
            let is_broken_row = 2 * line.iter().filter(|it| b"01".contains(it)).count()
                > decode(line).chars().count();
            body.titles += 1;
            // A bar would set secondary items apart.
            if !(filled == 1 || is_prose)
                || !has_words
                || bits(&cells) > 0
                || is_broken_row
                || is_last && line.contains(&b'|')
            {
                return Err(malformed(match cells.get(width) {
                    Some(name) if is_last && fields(row, mark).count() > width => {
                        format!("column {} is empty", unquoted(name))
                    }
                    _ => format!("line {number} is no title, size or header for {width} columns"),
                }));
            }
        }
        Ok(body)
    }

    fn add(&mut self, row: &[u8], line: u64) -> Result<(), ReadErrorKind> {
        let mark = if row.contains(&self.separator) { self.separator } else { separator(row) };
        let cells = cells(row, mark);
        if cells.len() != self.width {
            let (number, length, width) = (self.rows.len() + 1, cells.len(), self.width);
            return Err(malformed(format_args!("row {number} has {length} entries, not {width}")));
        } else if mark != b' '
            && row.rsplit(|&byte| byte == mark).take(1).any(|it| is_empty(it.trim_ascii()))
        {
            self.padded.get_or_insert(line);
        }
        let held = self.ones.len();
        for (column, cell) in cells.iter().enumerate() {
            match bit(cell) {
                Some(true) => self.ones.push(column as u32),
                None if column > 0 || self.names.is_empty() => {
                    let name = self.names.get(column).cloned().unwrap_or((column + 1).to_string());
                    let (row, cell) = (self.rows.len() + 1, shown(bare(cell)));
                    return Err(malformed(format_args!(
                        "in row {row}, {cell:?} in column {name} is not 0 or 1"
                    )));
                }
                _ => {}
            }
        }
        self.first_column.add(bare(cells[0]), self.rows.len())?;
        self.rows.push((line, self.ones.len() - held));
        Ok(TextProblem::check_size(self.rows.len().max(self.ones.len()))?)
    }

    fn finish(self, warn: &mut dyn FnMut(Warning)) -> Result<TextProblem, ReadErrorKind> {
        let rows = self.rows.len();
        if let Some(height) = self.height.filter(|&height| height != rows) {
            let cause = format_args!("the first line counts {height} rows, but there are {rows}");
            return Err(malformed(cause));
        } else if self.titles > rows && (self.names.is_empty() || self.width <= 2) {
            // The "titles" may be options in Knuth's format, of which one is broken.
            return Err(malformed("most of the lines are no rows of 0 and 1"));
        }
        let labels =
            self.names.first().map_or(Ok(false), |it| self.first_column.is_labels(it, rows))?;
        let mut problem =
            TextProblem::numbered(if self.names.is_empty() { self.width as u64 } else { 0 })?;
        for name in self.names.into_iter().skip(labels.into()) {
            problem.add_primary(name)?;
        }
        self.padded.inspect(|&line| warn(Warning::empty_column(line)));
        let (names, mut ones) = (problem.item_labels().to_vec(), self.ones.into_iter());
        for (line, length) in self.rows {
            problem.begin_option();
            for item in ones.by_ref().take(length).filter_map(|it| it.checked_sub(labels.into())) {
                problem.push_entry(names[item as usize].as_str(), None::<&str>)?;
            }
            let option = problem.end_option()?;
            Warning::if_dropped(&problem, option, line, warn);
        }
        Ok(problem)
    }
}

/// How many cells of each kind the first column has.
#[derive(Default)]
struct FirstColumn {
    bits: usize,
    numbers: usize,
    /// The cells that are their row's number, from 0 and from 1.
    counting: [usize; 2],
}

impl FirstColumn {
    fn add(&mut self, cell: &[u8], row: usize) -> Result<(), ReadErrorKind> {
        if [&b"total"[..], b"totals", b"sum"].iter().any(|sum| cell.eq_ignore_ascii_case(sum)) {
            return Err(malformed("a row of totals is no option: delete it, or rename it"));
        }
        let value = number::<f64>(cell);
        self.bits += usize::from(bit(cell).is_some());
        self.numbers += usize::from(value.is_some() || bit(cell).is_some());
        for (start, count) in self.counting.iter_mut().enumerate() {
            *count += usize::from(value == Some((row + start) as f64));
        }
        Ok(())
    }

    /// Whether it labels the rows, given its name.
    fn is_labels(&self, name: &str, rows: usize) -> Result<bool, ReadErrorKind> {
        let (is_index, is_counting) =
            (is_index_name(name.as_bytes()), self.counting.contains(&rows));
        let is_cost =
            ["cost", "price", "weight"].iter().any(|it| name.to_lowercase().starts_with(it));
        if self.bits == rows && !(name.is_empty() || is_index && is_counting) {
            Ok(false)
        } else if self.numbers == 0 || is_counting && !is_cost || is_index && self.bits < rows {
            Ok(true)
        } else {
            Err(malformed(format_args!(
                "the first column, {name:?}, is neither all 0 and 1 nor plainly labels: mend its \
                 entries, or delete it"
            )))
        }
    }
}
