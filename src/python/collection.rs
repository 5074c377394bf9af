//! Canonical forms, duplicates, shuffles and true candidates.

use pyo3::prelude::*;

use super::batch::Pace::{Quick, Slow};
use super::batch::{Block, Chunk};
use super::results::Results;
use super::rows::{Claim, Source};
use super::values::Cause;
use crate::collection::{self, Candidates, Canonical, Error};
use crate::{Grid, Solver, Status, Stop};

fn forms(solver: &mut Solver, chunk: &Chunk) -> Vec<Result<Canonical, Error>> {
    let budget = solver.budget();
    let form = |grid| match budget.monitor().is_cancelled() {
        true => Err(Stop::Cancelled.into()),
        false => collection::canonical(grid),
    };
    chunk.puzzles.iter().map(form).collect()
}

#[pyfunction]
pub(super) fn canonical(block: Block) -> PyResult<Results> {
    block.run(Quick, forms, |class, results| {
        let class = class?;
        results.digits(Some(class.form())).number(class.automorphisms().into());
        Ok(())
    })
}

/// The classes of the puzzles seen so far.
#[pyclass(module = "dlxs._native")]
pub(super) struct Classes(collection::Classes);

#[pymethods]
impl Classes {
    #[new]
    fn new() -> Self {
        Self(collection::Classes::new())
    }

    /// Adds each puzzle's class, and flags those that are new.
    fn insert(&mut self, block: Block) -> PyResult<Results> {
        let record = |class: Result<_, Error>, results: &mut Results| {
            results.classes.push(class?);
            Ok(())
        };
        block.run_in_order(Quick, forms, record, |results| {
            for class in std::mem::take(&mut results.classes) {
                results.flag(self.0.insert(&class));
            }
        })
    }
}

/// For each copy of each puzzle, the copy and then any solution.
#[pyfunction]
#[pyo3(signature = (block, solutions = None, *, seed, copies))]
pub(super) fn shuffle(
    block: Block,
    solutions: Option<Source>,
    seed: u64,
    copies: usize,
) -> PyResult<Results> {
    let (solutions, first_row) = (solutions.as_ref().map(Source::rows), block.first_row());
    let solution_of = |row, puzzle: &Grid| -> Result<Option<Grid>, Cause> {
        let Some(solutions) = &solutions else { return Ok(None) };
        match solutions.answer(row, puzzle.shape(), &mut Vec::new())? {
            Claim::Solution(cells) => Ok(Some(Grid::new(puzzle.shape(), cells)?)),
            Claim::NoSolution => Ok(None),
            Claim::Malformed(cause) => Err(cause),
        }
    };
    block.run(
        if copies == 1 { Quick } else { Slow },
        |solver, chunk| {
            let rows = chunk.rows.clone().zip(chunk.puzzles.clone());
            rows.zip(std::iter::repeat(solver.budget())).collect()
        },
        |((row, puzzle), budget), results| {
            let solution = solution_of(row, &puzzle).map_err(|it| format!("its solution: {it}"))?;
            let index = (first_row + row) as u64;
            for transform in collection::shuffles(puzzle.shape(), seed, index)?.take(copies) {
                if budget.monitor().is_cancelled() {
                    return Err(Stop::Cancelled.into());
                }
                results.puzzle(&transform.apply(&puzzle))?;
                if solutions.is_some() {
                    results.digits(solution.as_ref().map(|it| transform.apply(it)).as_ref());
                }
            }
            Ok(())
        },
    )
}

/// Each puzzle's true candidates, or just those that would make it unique.
#[pyfunction]
pub(super) fn candidates(block: Block, only_fixes: bool) -> PyResult<Results> {
    let shape = block.shape();
    let find = |solver: &mut Solver, chunk: &Chunk| {
        let all = collection::candidates(solver, &chunk.puzzles);
        let mut fixes =
            collection::fixes(solver, all.iter().flatten().filter(|_| only_fixes)).into_iter();
        let with_fixes = |found: Result<Candidates, Error>| Ok((found?, fixes.next().transpose()?));
        all.into_iter().map(with_fixes).collect()
    };
    block.run(Quick, find, |found: Result<(Candidates, Option<Vec<_>>), Error>, results| {
        let mut masks = vec![0; shape.cells()];
        let status = match found {
            Ok((found, fixes)) => {
                let own = found.grid().shape();
                if own.cells() != shape.cells() {
                    return Err(format!("expected a {shape} grid, found a {own} one").into());
                }
                match fixes {
                    None => masks = found.masks().collect(),
                    Some(clues) => {
                        for (cell, digit) in clues {
                            masks[own.index(cell).ok_or("no such cell")?] |= 1 << (digit - 1);
                        }
                    }
                }
                if found.is_unique() { Status::Unique } else { Status::Multiple }
            }
            Err(error) => error.status().ok_or(error)?,
        };
        results.status(status).marks(&masks, shape.size());
        Ok(())
    })
}
