//! Puzzles side by side with their answers.

use dlxs::audit::{Answer, Verdicts, Verifier};
use dlxs::formats::{Chunk, Record};
use dlxs::{Grid, Solver, Unsupported};

/// A chunk of puzzles on its way through the pipeline.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) records: Chunk,
    /// Each readable puzzle's answer, with its line; empty if the records hold their own.
    pub(super) answers: Vec<(u64, Answer)>,
    pub(super) verdicts: Option<Result<Verdicts, Unsupported>>,
}

impl Rows {
    pub(super) fn readable(&self) -> impl Iterator<Item = Record<'_>> {
        self.records.iter().filter(|record| record.grid().is_ok())
    }

    pub(super) fn judge(
        &self,
        verifier: Verifier,
        solver: &mut Solver,
    ) -> Result<Verdicts, Unsupported> {
        let puzzles = self.records.iter().filter_map(|record| Some((record.grid().ok()?, record)));
        if self.answers.is_empty() {
            verifier.judge(solver, puzzles.map(|(grid, record)| (grid, Answer::of_record(record))))
        } else {
            let rows = puzzles.zip(&self.answers).map(|((grid, _), (_, answer))| (grid, answer));
            verifier.judge(solver, rows)
        }
    }
}

/// A warning, if a record holds several grids besides its puzzle: a table of true solutions and
/// predictions scores in full if the wrong one is judged.
pub(super) fn rival_column(record: Record, puzzle: &Grid) -> Option<String> {
    let is_grid = |text: &str| {
        text.len() == puzzle.digits().len() && text.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    let columns = record.columns();
    let grids = columns.iter().filter(|column| is_grid(column.value()));
    let mut names: Vec<String> = grids.map(|column| format!("{:?}", column.name())).collect();
    if !record.grid().is_ok_and(|grid| grid.digits() == puzzle.digits()) {
        names.push("another column".to_owned());
    }
    (names.len() > 1).then(|| {
        let names = names.join(" and ");
        format!("{names} hold grids, but only one is judged; choose with --answer-column")
    })
}
