//! Which column of a table holds the answers.

use super::{Answer, phrase};
use crate::formats::{Column, RESPONSES, Record, is_response};
use crate::sudoku::{Grid, Shape};

/// The last words of names that may as well be those of the true solutions.
const SOLUTIONS: &[&str] = &["solution", "answer", "guess", "predicted", "generation"];
/// The records in which a column of responses is looked for.
pub(crate) const COLUMN_SAMPLE: usize = 64;

/// Several columns could hold the answers. A table of true solutions and predictions would score
/// in full if the wrong one were judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the answers could be in {}", .0.join(" or "))]
pub struct RivalColumns(Vec<String>);

impl Answer {
    /// The column of a record that holds a model's answer to `puzzle`, such as `response`. With
    /// `None`, the answer is what [`of_record`](Self::of_record) finds.
    pub fn column(record: Record, puzzle: &Grid) -> Result<Option<String>, RivalColumns> {
        let columns = record.columns();
        // A run's first records may lack their responses, for which nothing else must stand in.
        let has_response = |all: &Vec<Column>| all.iter().any(|it| is_response(it.name()));
        let mut sample = [record].into_iter().chain(record.chunk().iter().take(COLUMN_SAMPLE));
        let telling = sample.find_map(|it| Some(it.columns()).filter(has_response));
        let responses = telling.iter().flatten().map(Column::name).filter(|name| is_response(name));
        let mut names: Vec<&str> = responses.collect();
        // In a file of answers alone, the reader may have taken the response for the puzzle.
        let is_own = record.grid().is_ok_and(|grid| grid.digits() == puzzle.digits());
        if names.is_empty() && !is_own {
            names.extend(RESPONSES.iter().find(|name| record.field(name).is_some()));
        }
        let mut rivals = Vec::from_iter(names.iter().map(|name| format!("{name:?}")));
        if names.is_empty() {
            let others = columns.iter().filter(|column| may_answer(column, record, puzzle));
            let others: Vec<_> = others.map(Column::name).collect();
            rivals.extend(others.iter().map(|name| format!("{name:?}")));
            if !is_own && record.grid().is_ok_and(|grid| !grid.digits().contains(&0)) {
                rivals.push("another column".to_owned());
            } else if record.claimed_count().is_none() && record.field("status").is_none() {
                // The reader knows these, and is much quicker with them.
                let is_known = |name: &str| {
                    ["solution", "answer", "column"]
                        .iter()
                        .any(|known| name.to_lowercase().starts_with(known))
                };
                let has_claim = record.claimed_solution().is_some();
                names.extend(others.into_iter().filter(|name| !(has_claim && is_known(name))));
            }
        }
        match rivals.len() {
            0 | 1 => Ok(names.pop().map(str::to_owned)),
            _ => Err(RivalColumns(rivals)),
        }
    }

    /// The answer to `puzzle` in a record's column of that name, as [`of_text`](Self::of_text)
    /// finds it.
    pub fn of_column(record: Record, name: &str, puzzle: &Grid) -> Self {
        let read = |text: String| Self::of_text(&text, puzzle, record.symbols());
        text(record, name).map_or_else(Self::missing, read)
    }
}

/// The value in a record's column of that name. JSON's `null` is absent.
pub(super) fn text(record: Record, name: &str) -> Option<String> {
    match record.columns().iter().find(|column| column.name().eq_ignore_ascii_case(name)) {
        Some(column) if column.is_json() && column.value() == "null" => None,
        Some(column) => Some(column.value().to_owned()),
        None => record.field(name).map(Into::into),
    }
}

/// Whether a column has the name of a solution and no flag or count in it, or holds a full grid
/// that is not a jigsaw's layout.
fn may_answer(column: &Column, record: Record, puzzle: &Grid) -> bool {
    let (name, text, shape) = (column.name(), column.value(), puzzle.shape());
    let is_flag = ["true", "false", "yes", "no"].iter().any(|flag| text.eq_ignore_ascii_case(flag));
    let is_layout = |own: Shape| (0..shape.cells()).all(|c| own.region_of(c) == shape.region_of(c));
    let is_solution = |grid: Grid| {
        !grid.digits().contains(&0) && !Shape::jigsaw(grid.digits()).is_ok_and(is_layout)
    };
    let is_named = SOLUTIONS.iter().any(|word| name.to_lowercase().ends_with(word))
        && !is_flag
        && phrase::number(text).is_none();
    // `--keep-columns` writes `input_solution` beside `solution`.
    !["input", "prompt"].iter().any(|start| name.starts_with(start))
        && (is_named
            || Answer::of_text(text, puzzle, record.symbols()).solution.is_some_and(is_solution))
}
