//! Puzzle files, the forms of a batch, and the command line.

use std::ffi::OsString;
use std::process;

use pyo3::prelude::*;

use super::batch::{Block, Pace::Quick};
use super::effort::Effort;
use super::results::Results;
use super::rows::{Claim, Source};
use super::values::{Cause, invalid, one_of};
use crate::formats::write::{Sheet, Value};
use crate::formats::{InputFormat, ReadOptions, Reader, Record, Symbols, setters};
use crate::{Shape, Variant};

/// What the caller knows about a file. See `read` in the Python half.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Hints {
    format: String,
    column: Option<String>,
    symbols: Option<String>,
    boxes: Option<(usize, usize)>,
    regions: Option<String>,
    jigsaw: bool,
    rules: String,
}

impl Hints {
    fn options(&self) -> Result<ReadOptions, Cause> {
        let mut options = self.column.iter().fold(ReadOptions::new(), |it, name| it.column(name));
        if let Some(symbols) = &self.symbols {
            options = options.symbols(symbols.parse()?);
        }
        if let Some((height, width)) = self.boxes {
            options = options.boxes(height, width)?;
        }
        if let Some(layout) = &self.regions {
            options = options.regions(layout)?;
        }
        Ok(if self.jigsaw { options.variant(Variant::Jigsaw) } else { options })
    }

    fn write(&self, record: Record, results: &mut Results) -> Result<(), Cause> {
        let puzzle = record.grid().map_err(Clone::clone)?;
        match self.rules.as_str() {
            "" => results.puzzle(puzzle)?,
            rules => results.puzzle(&setters::with_rules(puzzle, rules)?)?,
        };
        Ok(())
    }
}

/// Something wrong or doubtful in a file, and the line that it concerns.
type Remark = (Option<u64>, String);

/// A file's puzzles as strings, the faults of the records that are none, and its warnings.
#[pyfunction]
pub(super) fn read(
    py: Python,
    bytes: Vec<u8>,
    hints: Hints,
    effort: Effort,
) -> PyResult<(Results, Vec<Remark>, Vec<Remark>)> {
    let format = one_of(&hints.format, InputFormat::ALL, InputFormat::name)?;
    let options = hints.options().map_err(invalid)?.format(format);
    effort.interruptible(py, |monitor| {
        let mut reader =
            Reader::from_bytes(bytes, &options).stop_when(move || monitor.is_cancelled());
        let (mut results, mut faults) = (Results::default(), Vec::new());
        results.prepare(&Shape::CLASSIC, true);
        while let Some(record) = reader.next_record().map_err(invalid)? {
            if let Err(cause) = hints.write(record, &mut results) {
                faults.push((Some(record.line()), cause.to_string()));
                results.digits(None);
            }
        }
        let warnings = reader.warnings().iter().map(|it| (it.line(), it.to_string()));
        Ok((results, faults, warnings.collect()))
    })?
}

/// The puzzles as they are, in the form that the block asks for.
#[pyfunction]
pub(super) fn convert(block: Block) -> PyResult<Results> {
    let record = |puzzle, results: &mut Results| results.puzzle(&puzzle).map(drop);
    block.run(Quick, |_, chunk| chunk.puzzles.clone(), record)
}

/// The puzzles, and any answers, as an SVG image.
#[pyfunction]
pub(super) fn draw(block: Block, answers: Option<Source>) -> PyResult<String> {
    let (puzzles, answers) = (block.rows(), answers.as_ref().map(Source::rows));
    let (mut sheet, mut cells) = (Sheet::new(), Vec::new());
    let mut add = |row| -> Result<(), Cause> {
        let puzzle = puzzles.puzzle(row, block.shape(), &mut cells)?;
        let answer = match &answers {
            None => Some(puzzle.clone()),
            Some(answers) => match answers.answer(row, puzzle.shape(), &mut cells)? {
                Claim::NoSolution => None,
                _ => {
                    Some(answers.puzzle(row, block.shape(), &mut cells)?.reshaped(puzzle.shape())?)
                }
            },
        };
        let shown = match &answer {
            None => Value::Text("none"),
            Some(marks) if marks.pencilmarks().is_some() => Value::Candidates(marks),
            Some(grid) => Value::Grid(grid),
        };
        Ok(sheet.add(Some(&puzzle), shown, &Symbols::default())?)
    };
    for row in 0..puzzles.len() {
        add(row).map_err(|cause| invalid(format!("row {row}: {cause}")))?;
    }
    Ok(sheet.to_string())
}

#[pyfunction]
pub(super) fn encode(block: Block, form: &str) -> PyResult<Vec<u8>> {
    let ((puzzle, _), mut text) = (block.lone()?, Vec::new());
    match form {
        "dlx" => puzzle.write_dlx(&mut text).map_err(invalid)?,
        "cnf" => puzzle.write_cnf(&mut text).map_err(invalid)?,
        _ => return Err(invalid(format!("expected dlx or cnf, found {form:?}"))),
    }
    Ok(text)
}

/// Runs the `dlxs` command, and ends the process as it would.
#[pyfunction]
pub(super) fn command(py: Python, arguments: Vec<OsString>) {
    py.detach(|| process::exit(crate::cli::run(arguments).into()))
}
