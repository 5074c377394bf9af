//! Judging answers.

use pyo3::prelude::*;

use super::batch::{Block, Chunk, Pace::Quick};
use super::results::Results;
use super::rows::{Claim, Source};
use super::values::{Cause, invalid};
use crate::audit::{Answer, Fault, Verifier, check_solution};
use crate::{Grid, Job, Solver, Status};

/// Whether each answer is right. Unlike [`score`], this needs no search for a wrong grid.
#[pyfunction]
pub(super) fn verify(block: Block, answers: Source) -> PyResult<Results> {
    let answers = answers.rows();
    let judge = |solver: &mut Solver, chunk: &Chunk| {
        let (mut cells, mut verdicts, mut denied) = (Vec::new(), Vec::new(), Vec::new());
        for (row, puzzle) in chunk.rows.clone().zip(&chunk.puzzles) {
            let claim = answers.answer(row, puzzle.shape(), &mut cells);
            if matches!(claim, Ok(Claim::NoSolution)) {
                denied.push(verdicts.len());
            }
            verdicts.push(claim.map(|claim| {
                matches!(claim, Claim::Solution(cells) if check_solution(puzzle, cells).is_ok())
            }));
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
        // A malformed answer is `None`.
        let read = |(row, puzzle): (usize, &Grid)| {
            Ok(match answers.answer(row, puzzle.shape(), &mut cells)? {
                Claim::Solution(cells) => {
                    Grid::new(puzzle.shape(), cells).ok().map(Answer::solution)
                }
                Claim::NoSolution => Some(Answer::count(0)),
                Claim::Malformed(_) => None,
            })
        };
        let claims: Vec<Result<_, Cause>> =
            chunk.rows.clone().zip(&chunk.puzzles).map(read).collect();
        let readable = (chunk.puzzles.iter().zip(&claims))
            .filter_map(|(puzzle, claim)| Some((puzzle, claim.as_ref().ok()?.as_ref()?)));
        let mut verdicts = Verifier::new().judge_each(solver, readable).into_iter();
        let mut judged = |claim: Option<_>| claim.and_then(|_| verdicts.next());
        claims.into_iter().map(|claim| claim.map(&mut judged)).collect()
    };
    block.run(Quick, judge, |verdict, results| {
        let verdict = verdict?.transpose()?;
        match &verdict {
            Some(verdict) => {
                results.word(verdict.name()).word(verdict.fault().map_or("", Fault::name))
            }
            None => results.word("malformed").word("malformed"),
        };
        let cells = verdict.and_then(|verdict| verdict.cells()).unwrap_or_default();
        results.number(cells.right.into()).number(cells.wrong.into()).number(cells.blank.into());
        Ok(())
    })
}

#[pyfunction]
pub(super) fn find_fault(py: Python, block: Block, answer: Source) -> PyResult<Option<String>> {
    let (puzzle, effort) = block.lone()?;
    match answer.rows().answer(0, puzzle.shape(), &mut Vec::new()).map_err(invalid)? {
        Claim::Malformed(cause) => Ok(Some(format!("malformed answer: {cause}"))),
        Claim::Solution(cells) => Ok(check_solution(&puzzle, cells).err().map(|it| it.to_string())),
        Claim::NoSolution => {
            let judge = |it: &mut Solver| Verifier::new().judge(it, [(&puzzle, Answer::count(0))]);
            let verdicts = effort.on_one(py, judge)?.map_err(invalid)?;
            Ok(verdicts.faults().first().map(|(_, fault)| fault.to_string()))
        }
    }
}
