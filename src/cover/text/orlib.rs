//! Reading the set-partitioning problems of Beasley's OR-Library.
//!
//! A file is the numbers of rows and columns, and then for each column its cost, its length and its
//! rows from 1. Lines break anywhere. Rows are items, and columns are options.

use std::io::BufRead;

use super::lines::{Comments, Lines, number, shown, words};
use super::{Named, ReadError, ReadErrorKind, Warning};

pub(super) fn read(
    lines: &mut Lines<impl BufRead>,
    warn: &mut dyn FnMut(Warning),
) -> Result<Named, ReadError> {
    let mut numbers = Numbers { lines, rest: Vec::new() };
    let rows = numbers.expect("the number of rows")?;
    let columns = numbers.expect("the number of columns")?;
    let mut problem = Named::numbered(rows).map_err(|error| numbers.lines.error(error))?;
    for column in 1..=columns {
        let what = format_args!("column {column} of {columns}");
        let (cost, length) = (numbers.expect(what)?, numbers.expect(what)?);
        problem.begin_option();
        for _ in 0..length {
            let row = numbers.expect(what)?;
            if !(1..=rows).contains(&row) {
                return Err(numbers.error(format_args!("{what} has row {row}, of 1 to {rows}")));
            }
            let entry = problem.push_entry(itoa::Buffer::new().format(row), None::<&str>);
            entry.map_err(|error| numbers.lines.error(error))?;
        }
        let option = problem.end_option().map_err(|error| numbers.lines.error(error))?;
        problem.set_cost(option, cost);
        Warning::if_dropped(&problem, option, numbers.lines.number(), warn);
    }
    match numbers.next()? {
        Some(_) => Err(numbers.error(format_args!("there is more after the {columns} columns"))),
        None => Ok(problem),
    }
}

struct Numbers<'a, R> {
    lines: &'a mut Lines<R>,
    /// What is left of the current line, backwards.
    rest: Vec<u64>,
}

impl<R: BufRead> Numbers<'_, R> {
    fn next(&mut self) -> Result<Option<u64>, ReadError> {
        if self.rest.is_empty() && self.lines.advance_past(Comments::BarOrHash)? {
            let bad = |word| self.error(format_args!("{:?} is not a whole number", shown(word)));
            let numbers = words(self.lines.current()).map(|w| number(w).ok_or_else(|| bad(w)));
            self.rest = numbers.collect::<Result<_, _>>()?;
            self.rest.reverse();
        }
        Ok(self.rest.pop())
    }

    fn expect(&mut self, what: impl std::fmt::Display) -> Result<u64, ReadError> {
        self.next()?.ok_or_else(|| self.error(format_args!("the file ends without all of {what}")))
    }

    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.lines
            .error(ReadErrorKind::Malformed(format!("as OR-Library set partitioning: {cause}")))
    }
}
