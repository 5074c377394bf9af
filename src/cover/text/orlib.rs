//! Reading the set-partitioning problems of Beasley's OR-Library.
//!
//! A file is the numbers of rows and columns, and then for each column its cost, its length and its
//! rows from 1. Lines break anywhere. Rows are items, and columns are options.

use std::io::BufRead;
use std::str::FromStr;

use super::error::{ReadError, Warning};
use super::lines::{Comments, Lines, number, shown, uncommented};
use crate::cover::problem::{TextProblem, is_cost};

/// A file with so many more rows than entries is taken for a mistake, not for a problem.
const MOST_SPARE_ROWS: u64 = 10_000;

pub(super) fn read(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<TextProblem, ReadError> {
    let mut numbers = Numbers { lines, at: 0 };
    let rows: u64 = numbers.expect("the number of rows")?;
    TextProblem::check_items(rows).map_err(|error| numbers.lines.error(error))?;
    let columns: u64 = numbers.expect("the number of columns")?;
    // The items wait for the columns, so that a short file can't call for millions of them.
    let (mut entries, mut heads) = (Vec::new(), Vec::new());
    for column in 1..=columns {
        let what = format_args!("column {column} of {columns}");
        let (cost, length): (i128, u64) = (numbers.expect(what)?, numbers.expect(what)?);
        if !is_cost(cost) {
            return Err(numbers.error(format_args!("{what} has a cost 2^64 or more from 0")));
        }
        for _ in 0..length {
            let row: u64 = numbers.expect(what)?;
            if !(1..=rows).contains(&row) {
                return Err(numbers.error(format_args!("{what} has row {row}, of 1 to {rows}")));
            }
            entries.push(row);
        }
        heads.push((cost, length as usize, numbers.lines.number()));
        TextProblem::check_size(entries.len().max(heads.len()))
            .map_err(|it| numbers.lines.error(it))?;
    }
    if numbers.next::<i128>()?.is_some() {
        return Err(numbers.error(format_args!("there is more after the {columns} columns")));
    } else if rows > entries.len() as u64 + MOST_SPARE_ROWS {
        let held = entries.len();
        return Err(numbers.error(format_args!("the columns hold only {held} of {rows} rows")));
    }

    let mut problem = TextProblem::numbered(rows).map_err(|error| numbers.lines.error(error))?;
    let mut entries = entries.into_iter();
    for (cost, length, line) in heads {
        let at_line = |error| ReadError::new(line, error);
        problem.begin_option();
        for row in entries.by_ref().take(length) {
            problem.push_entry(itoa::Buffer::new().format(row), None::<&str>).map_err(at_line)?;
        }
        let option = problem.end_option().map_err(at_line)?;
        problem.set_cost(option, cost);
        Warning::if_dropped(&problem, option, line, warn);
    }
    Ok(problem)
}

struct Numbers<'a, R> {
    lines: &'a mut Lines<R>,
    /// How much of the current line is used up.
    at: usize,
}

impl<R: BufRead> Numbers<'_, R> {
    fn next<T: FromStr>(&mut self) -> Result<Option<T>, ReadError> {
        loop {
            let rest = &self.lines.current()[self.at..];
            if let Some(word) = uncommented(rest).next() {
                self.at += word.as_ptr_range().end.addr() - rest.as_ptr().addr();
                let bad = || self.error(format_args!("{:?} is not a whole number", shown(word)));
                return number(word).map(Some).ok_or_else(bad);
            }
            self.at = 0;
            if !self.lines.advance_past(Comments::BarOrHash)? {
                return Ok(None);
            }
        }
    }

    fn expect<T: FromStr>(&mut self, what: impl std::fmt::Display) -> Result<T, ReadError> {
        self.next()?.ok_or_else(|| self.error(format_args!("the file ends without all of {what}")))
    }

    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.lines.error(format!("as OR-Library set partitioning: {cause}"))
    }
}
