//! Puzzle files, pictures, encodings, and the command line.

use std::ffi::OsString;
use std::process;

use dlxs::formats::write::{Sheet, Value};
use dlxs::formats::{Reader, Symbols};
use dlxs::jobs::Reading;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::effort::Effort;
use crate::job::Block;
use crate::rows::Source;
use crate::{Cause, invalid};

/// Something wrong or doubtful in a file, and the line that it concerns.
type Remark = (Option<u64>, String);

/// A file's puzzles as strings, the faults of the records that are none, and its warnings.
type Contents = (Vec<Option<String>>, Vec<Remark>, Vec<Remark>);

#[pyfunction]
pub(crate) fn read(
    py: Python,
    bytes: PyBackedBytes,
    reading: &str,
    effort: Effort,
) -> PyResult<Contents> {
    let options = Reading::from_json(reading).and_then(|it| it.options()).map_err(invalid)?;
    effort.interruptible(py, |monitor| {
        let mut reader =
            Reader::from_stored(std::io::Cursor::new(bytes), &options.monitor(monitor));
        let (mut puzzles, mut faults) = (Vec::new(), Vec::new());
        while let Some(record) = reader.next_record().map_err(invalid)? {
            puzzles.push(record.grid().ok().map(|puzzle| Value::Puzzle(puzzle).to_string()));
            faults.extend(record.grid().err().map(|it| (Some(record.line()), it.to_string())));
        }
        let warnings = reader.warnings().iter().map(|it| (it.line(), it.to_string()));
        Ok((puzzles, faults, warnings.collect()))
    })?
}

/// The puzzles, and any answers, as an SVG image.
#[pyfunction]
pub(crate) fn draw(block: Block, answers: Option<Source>) -> PyResult<String> {
    let (puzzles, answers) = (block.source.rows(), answers.as_ref().map(Source::rows));
    let (mut sheet, intake) = (Sheet::new(), &block.shape.0);
    let mut add = |row| -> Result<(), Cause> {
        let (puzzle, ..) = puzzles.puzzle(row, intake)?;
        let answer = match &answers {
            None => Some(puzzle.clone()),
            Some(all) if all.answer(row, &puzzle, &Symbols::USUAL)?.says_none() => None,
            Some(all) => Some(all.puzzle(row, intake)?.0.reshaped(puzzle.shape())?),
        };
        let shown = match &answer {
            None => Value::Text("none"),
            Some(marks) if marks.pencilmarks().is_some() => Value::Candidates(marks),
            Some(grid) => Value::Grid(grid),
        };
        Ok(sheet.add(Some(&puzzle), shown, &Symbols::USUAL)?)
    };
    for row in 0..puzzles.len() {
        add(row).map_err(|cause| invalid(format!("row {row}: {cause}")))?;
    }
    Ok(sheet.to_string())
}

#[pyfunction]
pub(crate) fn encode(block: Block, form: &str) -> PyResult<Vec<u8>> {
    let (puzzle, ..) = block.source.rows().puzzle(0, &block.shape.0).map_err(invalid)?;
    let mut text = Vec::new();
    match form {
        "dlx" => puzzle.write_dlx(&mut text).map_err(invalid)?,
        "cnf" => puzzle.write_cnf(&mut text).map_err(invalid)?,
        _ => return Err(invalid(format!("expected dlx or cnf, found {form:?}"))),
    }
    Ok(text)
}

/// Runs the `dlxs` command, and ends the process as it would.
#[pyfunction]
pub(crate) fn command(py: Python, arguments: Vec<OsString>) {
    py.detach(|| process::exit(dlxs::cli::run(arguments).into()))
}
