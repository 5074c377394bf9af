//! Judging answers.

use pyo3::prelude::*;

use super::batch::{Block, Chunk, Pace::Quick};
use super::results::Results;
use super::rows::{Claim, Rows, Source};
use super::values::{Cause, invalid};
use crate::audit::{Answer, Fault, Verifier, check_solution};
use crate::formats::Symbols;
use crate::{Grid, Job, Solver, Status};

/// The answer in a row: a string, an array's cells, or a missing value.
fn read(rows: &dyn Rows, row: usize, puzzle: &Grid, cells: &mut Vec<u8>) -> Result<Answer, Cause> {
    if let Some(text) = rows.text(row) {
        return Ok(Answer::of_text(text, puzzle, &Symbols::default()));
    }
    Ok(match rows.answer(row, puzzle.shape(), cells)? {
        Claim::Solution(cells) => Answer::of_cells(cells, puzzle.shape()),
        Claim::NoSolution => Answer::count(0),
        Claim::Malformed(cause) => Answer::malformed(cause.to_string()),
    })
}

/// Whether each answer is right. Unlike [`score`], this needs no search for a wrong grid.
#[pyfunction]
pub(super) fn verify(block: Block, answers: Source) -> PyResult<Results> {
    let answers = answers.rows();
    let judge = |solver: &mut Solver, chunk: &Chunk| {
        let (mut cells, mut verdicts, mut denied) = (Vec::new(), Vec::new(), Vec::new());
        for (row, puzzle) in chunk.rows.clone().zip(&chunk.puzzles) {
            let answer = read(&*answers, row, puzzle, &mut cells);
            if answer.as_ref().is_ok_and(Answer::says_none) {
                denied.push(verdicts.len());
            }
            let solves = |grid: Grid| check_solution(puzzle, grid.digits()).is_ok();
            verdicts.push(answer.map(|answer| answer.solution.is_some_and(solves)));
        }
        let outcomes =
            solver.run_batch(denied.iter().map(|&i| &chunk.puzzles[i]), Job::CountUpTo(1));
        for (index, outcome) in denied.into_iter().zip(outcomes) {
            verdicts[index] = outcome.map(|it| it.status() == Status::None).map_err(Into::into);
        }
        verdicts
    };
    block.run(Quick, judge, |is_right, results| {
        results.flag(is_right?);
        Ok(())
    })
}

#[pyfunction]
pub(super) fn score(block: Block, answers: Source) -> PyResult<Results> {
    let answers = answers.rows();
    let judge = |solver: &mut Solver, chunk: &Chunk| {
        let mut cells = Vec::new();
        let read = |(row, puzzle)| read(&*answers, row, puzzle, &mut cells);
        let claims: Vec<_> = chunk.rows.clone().zip(&chunk.puzzles).map(read).collect();
        let missing = Answer::missing();
        let rows =
            chunk.puzzles.iter().zip(claims.iter().map(|it| it.as_ref().unwrap_or(&missing)));
        let verdicts = Verifier::new().judge_each(solver, rows);
        claims.into_iter().zip(verdicts).map(|(claim, verdict)| claim.map(|_| verdict)).collect()
    };
    block.run(Quick, judge, |verdict, results| {
        let verdict = verdict??;
        results.word(verdict.name()).word(verdict.fault().map_or("", Fault::name));
        let cells = verdict.cells().unwrap_or_default();
        results.number(cells.right.into()).number(cells.wrong.into()).number(cells.blank.into());
        Ok(())
    })
}

#[pyfunction]
pub(super) fn find_fault(py: Python, block: Block, answer: Source) -> PyResult<Option<String>> {
    let (puzzle, effort) = block.lone()?;
    let answer = read(&*answer.rows(), 0, &puzzle, &mut Vec::new()).map_err(invalid)?;
    if let Some(grid) = &answer.solution {
        return Ok(check_solution(&puzzle, grid.digits()).err().map(|fault| fault.to_string()));
    }
    let judge = |solver: &mut Solver| Verifier::new().judge(solver, [(&puzzle, &answer)]);
    let verdicts = effort.on_one(py, judge)?.map_err(invalid)?;
    Ok(verdicts.faults().first().map(|(_, fault)| fault.to_string()))
}
