//! Rows that answer no record: new puzzles, or the solutions of an exact-cover problem.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Instant;

use super::{Exit, Output};
use crate::formats::Symbols;
use crate::formats::write::{Format, Sheet, Value, Writer};

/// Rows show at once, unless they come faster than one a millisecond after this many.
const FREE_FLUSHES: u128 = 100;

pub(crate) struct Table {
    output: Output,
    format: Format,
    symbols: Symbols,
    /// Each column's place among a row's values, and its name.
    columns: Vec<(usize, &'static str)>,
    text: Vec<u8>,
    sheet: Sheet,
    start: Instant,
    flushes: u128,
    failure: Option<io::Error>,
}

impl Table {
    pub(crate) fn new(
        output: Output,
        format: Format,
        symbols: Symbols,
        columns: Vec<(usize, &'static str)>,
    ) -> Self {
        let (mut text, sheet, flushes, failure) = Default::default();
        Writer::new(format, &symbols, &mut text).header(columns.iter().map(|&(_, name)| name));
        Self {
            output,
            format,
            symbols,
            columns,
            text,
            sheet,
            start: Instant::now(),
            flushes,
            failure,
        }
    }

    /// Writes a row's answer or its values, and breaks if that fails.
    pub(crate) fn write(&mut self, answer: Value, values: &[Value]) -> ControlFlow<()> {
        self.failure = self.try_write(answer, values).err();
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn finish(mut self, exit: Exit) -> anyhow::Result<Exit> {
        self.failure.map_or(Ok(()), Err)?;
        self.output.write_all(&self.text)?;
        if self.format == Format::Svg {
            write!(self.output, "{}", self.sheet)?;
        }
        self.output.finish(exit)
    }

    fn try_write(&mut self, answer: Value, values: &[Value]) -> io::Result<()> {
        if self.format == Format::Svg {
            return self.sheet.add(None, answer, &self.symbols).map_err(io::Error::other);
        }
        let field =
            |&(at, name): &(usize, _)| (name, values.get(at).copied().unwrap_or(Value::Absent));
        Writer::new(self.format, &self.symbols, &mut self.text)
            .record(answer, self.columns.iter().map(field));
        self.output.write_all(&self.text)?;
        self.text.clear();
        if self.flushes < FREE_FLUSHES + self.start.elapsed().as_millis() {
            self.flushes += 1;
            self.output.flush()?;
        }
        Ok(())
    }
}
