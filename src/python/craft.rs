//! Making puzzles, and reducing them.

use pyo3::prelude::*;

use super::batch::{Block, Pace::Quick};
use super::effort::Effort;
use super::results::Results;
use super::shape::PyShape;
use super::values::{finding, invalid, one_of, status_word};
use crate::Status;
use crate::craft::{self, Difficulty, Generator, Minimizer, Symmetry};

fn symmetry_named(name: &str) -> PyResult<Symmetry> {
    one_of(name, Symmetry::ALL, Symmetry::name)
}

/// The puzzles, and their solutions.
#[pyfunction]
pub(super) fn generate(
    py: Python,
    shape: &PyShape,
    count: u64,
    seed: u64,
    difficulty: Option<&str>,
    symmetry: &str,
    effort: Effort,
) -> PyResult<(Results, Results)> {
    let difficulty = difficulty.map(|name| one_of(name, Difficulty::ALL, Difficulty::name));
    let generator = (Generator::new(seed).shape(shape.0.clone()))
        .symmetry(symmetry_named(symmetry)?)
        .difficulty(difficulty.transpose()?);
    let solver = effort.solver()?;
    effort.interruptible(py, |monitor| {
        let (mut puzzles, mut solutions) = (Results::default(), Results::default());
        for made in generator.puzzles(&solver.monitor(monitor), count) {
            let made = made.map_err(invalid)?;
            puzzles.digits(Some(made.puzzle()));
            solutions.digits(Some(made.solution()));
        }
        Ok((puzzles, solutions))
    })?
}

#[pyfunction]
pub(super) fn minimize(block: Block, seed: u64, symmetry: &str) -> PyResult<Results> {
    let minimizer = Minimizer::new(seed).symmetry(symmetry_named(symmetry)?);
    block.run(
        Quick,
        |solver, chunk| minimizer.run(solver, &chunk.puzzles),
        |result, results| {
            match finding(result)? {
                Ok(it) => {
                    results.puzzle(it.puzzle())?.status(Status::Unique).flag(it.is_proven_minimal())
                }
                Err(status) => results.digits(None).status(status).flag(false),
            };
            Ok(())
        },
    )
}

#[pyfunction]
pub(super) fn check_minimal(block: Block) -> PyResult<Results> {
    block.run(
        Quick,
        |solver, chunk| craft::redundant_clue(solver, &chunk.puzzles),
        |result, results| {
            let verdict = |clue: Option<_>| if clue.is_some() { "redundant" } else { "minimal" };
            results.word(finding(result)?.map_or_else(status_word, verdict));
            Ok(())
        },
    )
}
