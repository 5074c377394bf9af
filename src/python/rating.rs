//! Rating and explaining puzzles.

use pyo3::prelude::*;

use super::batch::Pace::{Quick, Slow};
use super::batch::{Block, Chunk};
use super::results::{Results, Step};
use super::rows::Source;
use super::values::{Cause, finding, status_word};
use crate::craft::se::{self, Hint};
use crate::craft::{self, Difficulty, Explanation};
use crate::{Cell, Grid, Solver, Status, Stop};

#[pyfunction]
pub(super) fn grade(block: Block) -> PyResult<Results> {
    block.run(
        Quick,
        |solver, chunk| craft::rate(solver, &chunk.puzzles),
        |result, results| {
            results.word(finding(result)?.map_or_else(status_word, Difficulty::name));
            Ok(())
        },
    )
}

#[pyfunction]
pub(super) fn rate_se(block: Block) -> PyResult<Results> {
    block.run(
        Slow,
        |solver, chunk| se::rate(solver, &chunk.puzzles),
        |result, results| {
            match finding(result)? {
                Ok(rated) => results
                    .number(rated.rating().tenths().into())
                    .word(rated.technique().map_or("", se::Technique::name))
                    .status(rated.stop().map_or(Status::Unique, Status::Unfinished)),
                Err(status) => results.number(-1).word("").status(status),
            };
            Ok(())
        },
    )
}

/// Some steps and a status, or why the puzzle has none.
type Explained = Result<(Vec<Step>, Status), Cause>;

/// Does a job that gives steps, on one puzzle after another. It is told the puzzle's row.
fn explain_each(
    block: &Block,
    job: impl Fn(&mut Solver, &Grid, usize) -> Explained + Sync,
) -> PyResult<Results> {
    let each = |solver: &mut Solver, chunk: &Chunk| {
        chunk.puzzles.iter().zip(chunk.rows.clone()).map(|(it, row)| job(solver, it, row)).collect()
    };
    block.run(Slow, each, |explained: Explained, results| {
        let (steps, status) = explained?;
        results.steps(steps).status(status);
        Ok(())
    })
}

#[pyfunction]
pub(super) fn explain(block: Block) -> PyResult<Results> {
    explain_each(&block, |solver, puzzle, _| {
        if puzzle.shape().has_extra_rules() {
            return Err(format!("no steps are known for {} puzzles", puzzle.shape()).into());
        }
        let (mut steps, budget) = (Explanation::new(puzzle), solver.budget());
        let in_time = steps.by_ref().map(|step| budget.check().map(|()| plain_step(&step)));
        Ok(match in_time.collect() {
            Ok(all) => (all, steps.solution().map_or(Status::None, |_| Status::Solved)),
            Err(stop) => (Vec::new(), Status::Unfinished(stop)),
        })
    })
}

#[pyfunction]
pub(super) fn explain_se(block: Block) -> PyResult<Results> {
    explain_each(&block, |solver, puzzle, _| {
        let all = |steps: se::Explanation| {
            steps
                .map(|step| Ok(se_step(&step?)))
                .collect::<Result<_, Stop>>()
                .map_err(Status::Unfinished)
        };
        Ok(unique_or(finding(se::explain(solver, puzzle))?.and_then(all)))
    })
}

#[pyfunction]
#[pyo3(signature = (block, entries = None))]
pub(super) fn hint(block: Block, entries: Option<Source>) -> PyResult<Results> {
    let (entries, shape) = (entries.as_ref().map(Source::rows), block.shape());
    explain_each(&block, |solver, puzzle, row| {
        let entries = entries.as_ref().map(|rows| rows.puzzle(row, shape, &mut Vec::new()));
        let entries = entries.transpose().map_err(|cause| format!("the entries: {cause}"))?;
        let hint = finding(se::hint(solver, puzzle, entries.as_ref()))?;
        Ok(unique_or(hint.map(|hint| hint_step(&hint).into_iter().collect())))
    })
}

fn unique_or(steps: Result<Vec<Step>, Status>) -> (Vec<Step>, Status) {
    steps.map_or_else(|status| (Vec::new(), status), |steps| (steps, Status::Unique))
}

fn place(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}

fn placement((cell, digit): (Cell, u8)) -> (usize, usize, u8) {
    (cell.row(), cell.column(), digit)
}

fn plain_step(step: &craft::Step) -> Step {
    Step {
        technique: step.kind().to_string(),
        text: step.to_string(),
        placed: step.placed().map(placement),
        eliminated: step.eliminated().map(placement).collect(),
        ..Step::default()
    }
}

fn se_step(step: &se::Step) -> Step {
    Step {
        technique: step.technique().to_string(),
        text: step.to_string(),
        placed: step.placed().map(placement),
        eliminated: step.eliminated().map(placement).collect(),
        rating: Some(f64::from(step.rating().tenths()) / 10.0),
        cells: step.cells().map(place).collect(),
    }
}

fn hint_step(hint: &Hint) -> Option<Step> {
    let mistake = |technique: &str, cell| Step {
        technique: technique.into(),
        text: hint.to_string(),
        cells: vec![place(cell)],
        ..Step::default()
    };
    match *hint {
        Hint::Wrong { cell, .. } => Some(mistake("wrong entry", cell)),
        Hint::RuledOut { cell } => Some(mistake("wrong pencilmarks", cell)),
        Hint::Step(ref step) => Some(se_step(step)),
        Hint::Solved => None,
    }
}
