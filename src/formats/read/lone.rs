//! One puzzle from a string, as an argument or a function takes it.

use std::io;
use std::str::FromStr;

use super::fault::{Cause, Fault, Warning};
use super::options::ReadOptions;
use super::reader::Reader;
use crate::formats::Symbols;
use crate::sudoku::{Grid, GridError};

/// A puzzle that was read from a string.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The puzzle, with its rules.
    pub grid: Grid,
    /// The alphabet that it was written in.
    pub symbols: Symbols,
    /// What was left out or assumed.
    pub warnings: Vec<Warning>,
}

impl ReadOptions {
    /// Reads a text that holds exactly one puzzle, in any form that a file may.
    pub fn parse(&self, text: &str) -> Result<Parsed, Fault> {
        if let Some(grid) = self.as_displayed(text.trim()) {
            return Ok(Parsed { grid, symbols: Symbols::default(), warnings: Vec::new() });
        }
        let failed = |error: io::Error| Fault::from(Cause::Input(error.to_string()));
        let mut reader = Reader::from_bytes(text, &Self { is_lone: true, ..self.clone() });
        let record = reader.next_record().map_err(failed)?;
        let record = record.ok_or_else(|| Cause::text(text))?;
        let (grid, symbols) = (record.grid().map_err(Fault::clone)?.clone(), *record.symbols());
        if reader.next_record().map_err(failed)?.is_some() {
            return Err(Cause::Several.into());
        }
        Ok(Parsed { grid, symbols, warnings: reader.warnings().to_vec() })
    }

    /// The grid that displays as this text, which a guess at the alphabet must not change.
    fn as_displayed(&self, text: &str) -> Option<Grid> {
        let size = self.size().unwrap_or(text.len().isqrt());
        let digit = |symbol: char| match symbol {
            '.' => Some(0),
            _ => symbol.to_digit(26).filter(|&it| it > 0 || size <= 9).map(|it| it as u8),
        };
        let digits: Vec<u8> = text.chars().map(digit).collect::<Option<_>>()?;
        Grid::new(&self.shape_of(size).ok()?, &digits).ok().filter(|grid| {
            // What is as long as an 8x8 grid may be a 4x4's candidates.
            self.symbols.is_none() && (size != 8 || grid.clash().is_none())
        })
    }
}

impl From<Fault> for GridError {
    fn from(fault: Fault) -> Self {
        match *fault.0 {
            Cause::Cells { expected, found } => Self::Length { expected, found },
            cause => Self::Text(cause.to_string()),
        }
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let parsed = ReadOptions::new().parse(text)?;
        // A grid has no alphabet of its own, so its answers would not match the text.
        let other = "the digits are not 1-9A-P; `ReadOptions::parse` keeps the alphabet";
        (parsed.symbols.digit('1') == Some(1))
            .then_some(parsed.grid)
            .ok_or(GridError::Text(other.into()))
    }
}
