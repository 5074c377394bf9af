//! Making puzzles, and reducing them.

use pyo3::prelude::*;

use super::batch::{Block, Chunk, Pace::Quick};
use super::effort::Effort;
use super::results::Results;
use super::shape::PyShape;
use super::values::{finding, invalid, one_of, status_word};
use crate::craft::{self, Difficulty, Generator, Minimizer, Symmetry};
use crate::{Grid, Solver, Status};

fn symmetry_named(name: &str) -> PyResult<Symmetry> {
    one_of(name, Symmetry::ALL, Symmetry::name)
}

/// What the puzzles must be like. See `generate` in the Python half.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Target {
    difficulty: Option<String>,
    symmetry: String,
    rating: Option<(String, String)>,
    clues: Option<(usize, usize)>,
    pattern: Option<Vec<bool>>,
}

impl Target {
    fn applied_to(self, generator: Generator) -> PyResult<Generator> {
        let grade = self.difficulty.map(|name| one_of(&name, Difficulty::ALL, Difficulty::name));
        let mut generator =
            generator.symmetry(symmetry_named(&self.symmetry)?).difficulty(grade.transpose()?);
        if let Some((least, most)) = self.rating {
            generator =
                generator.rating(least.parse().map_err(invalid)?..=most.parse().map_err(invalid)?);
        }
        if let Some((least, most)) = self.clues {
            generator = generator.clues(least..=most);
        }
        Ok(self.pattern.as_deref().into_iter().fold(generator, Generator::pattern))
    }
}

/// The puzzles, and their solutions. There are fewer than `count` only if the time ran out.
#[pyfunction]
pub(super) fn generate(
    py: Python,
    shape: &PyShape,
    count: u64,
    seed: u64,
    target: Target,
    effort: Effort,
) -> PyResult<(Results, Results)> {
    let generator = target.applied_to(Generator::new(seed).shape(shape.0.clone()))?;
    let solver = effort.solver()?;
    effort.interruptible(py, |monitor| {
        let (mut puzzles, mut solutions) = (Results::default(), Results::default());
        for made in generator.puzzles(&solver.monitor(monitor), count) {
            let made = match made {
                Err(craft::Error::Stopped(_)) => break,
                made => made.map_err(invalid)?,
            };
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
    let is_redundant = |solver: &mut Solver, chunk: &Chunk| {
        let clues = craft::redundant_clue(solver, &chunk.puzzles).into_iter().zip(&chunk.puzzles);
        let or_elimination = |(clue, puzzle): (Result<Option<_>, craft::Error>, &Grid)| {
            Ok(clue?.is_some()
                || puzzle.pencilmarks().is_some()
                    && craft::redundant_elimination(solver, puzzle)?.is_some())
        };
        clues.map(or_elimination).collect()
    };
    block.run(Quick, is_redundant, |result, results| {
        let verdict = |is_redundant| if is_redundant { "redundant" } else { "minimal" };
        results.word(finding(result)?.map_or_else(status_word, verdict));
        Ok(())
    })
}
