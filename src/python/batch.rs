//! Many puzzles at a time. Each function fills arrays that its caller has zeroed.

use std::mem;

use numpy::PyReadwriteArray1 as Output;
use pyo3::prelude::*;

use super::interrupt::interruptible;
use super::rows::Source;
use super::shape::PyShape;
use super::values::{self, Effort, invalid, status_code};
use crate::audit::check_solution;
use crate::batch::Pipeline;
use crate::craft::{Difficulty, Generator, Symmetry};
use crate::{Grid, Job, Outcome, Shape, Solver, Status, Stop};

/// The number of rows in the first chunk and in the largest. Classic puzzles start with enough to
/// fill the lanes; others may take long enough that each deserves a thread.
const CLASSIC_CHUNKS: (usize, usize) = (1024, 4096);
const OTHER_CHUNKS: (usize, usize) = (1, 4096);

/// Some consecutive rows of a batch, and the number in the batch of the first.
#[derive(FromPyObject)]
pub(super) struct Block<'py>(Source<'py>, PyRef<'py, PyShape>, usize);

/// One thread's share of a block, with the parts of the results that are its to write: a byte for
/// each row, and any fixed number of values.
#[derive(Default)]
struct Chunk<'a, T> {
    start: usize,
    puzzles: Vec<Grid>,
    flags: &'a mut [u8],
    values: &'a mut [T],
    error: Option<String>,
}

#[pyfunction]
pub(super) fn solve_rows(
    block: Block,
    first: bool,
    effort: Effort,
    mut statuses: Output<u8>,
    mut solutions: Output<u8>,
) -> PyResult<()> {
    let cells = block.shape().cells();
    block.run(effort, statuses.as_slice_mut()?, solutions.as_slice_mut()?, |solver, chunk| {
        let places = chunk.flags.iter_mut().zip(chunk.values.chunks_exact_mut(cells));
        for ((code, digits), outcome) in
            places.zip(outcomes(solver, &chunk.puzzles, values::solving(first)))
        {
            *code = status_code(outcome.status());
            match (outcome.status(), outcome.solution()) {
                (Status::Unfinished(_), _) | (_, None) => {}
                (_, Some(solution)) => digits.copy_from_slice(solution.digits()),
            }
        }
    })
}

#[pyfunction]
pub(super) fn check_rows(block: Block, effort: Effort, mut statuses: Output<u8>) -> PyResult<()> {
    block.run::<()>(effort, statuses.as_slice_mut()?, &mut [], |solver, chunk| {
        for (code, outcome) in
            chunk.flags.iter_mut().zip(outcomes(solver, &chunk.puzzles, Job::Check))
        {
            *code = status_code(outcome.status());
        }
    })
}

#[pyfunction]
pub(super) fn count_rows(
    block: Block,
    limit: Option<u64>,
    effort: Effort,
    mut exact: Output<u8>,
    mut found: Output<i64>,
) -> PyResult<()> {
    block.run(effort, exact.as_slice_mut()?, found.as_slice_mut()?, |solver, chunk| {
        let places = chunk.flags.iter_mut().zip(&mut *chunk.values);
        for ((exact, found), outcome) in
            places.zip(outcomes(solver, &chunk.puzzles, values::counting(limit)))
        {
            let fitting = outcome.count().at_least_u64().and_then(|count| count.try_into().ok());
            *found = fitting.unwrap_or(i64::MAX);
            *exact = (fitting.is_some() && outcome.count().is_exact()).into();
        }
    })
}

#[pyfunction]
pub(super) fn verify_rows(
    block: Block,
    answers: Source,
    effort: Effort,
    mut right: Output<u8>,
) -> PyResult<()> {
    let (answers, shape) = (answers.rows(), block.shape());
    block.run::<()>(effort, right.as_slice_mut()?, &mut [], |solver, chunk| {
        let (mut cells, mut denied) = (Vec::new(), Vec::new());
        for (row, (puzzle, right)) in chunk.puzzles.iter().zip(&mut *chunk.flags).enumerate() {
            match answers.answer(chunk.start + row, shape, &mut cells) {
                Ok(Some(answer)) => *right = check_solution(puzzle, answer).is_ok().into(),
                Ok(None) => denied.push((puzzle, right)),
                Err(_) => {}
            }
        }
        let (puzzles, rights): (Vec<_>, Vec<_>) = denied.into_iter().unzip();
        for (right, outcome) in rights.into_iter().zip(outcomes(solver, puzzles, Job::CountUpTo(1)))
        {
            *right = (outcome.status() == Status::None).into();
        }
    })
}

#[pyfunction]
pub(super) fn read_rows(block: Block, effort: Effort, mut grids: Output<u8>) -> PyResult<()> {
    let (grids, cells) = (grids.as_slice_mut()?, block.shape().cells());
    block.run(effort, &mut vec![0; grids.len() / cells], grids, |_, chunk| {
        for (digits, puzzle) in chunk.values.chunks_exact_mut(cells).zip(&chunk.puzzles) {
            digits.copy_from_slice(puzzle.digits());
        }
    })
}

#[pyfunction]
pub(super) fn generate(
    shape: &PyShape,
    seed: u64,
    difficulty: Option<&str>,
    symmetry: &str,
    effort: Effort,
    mut puzzles: Output<u8>,
    mut solutions: Output<u8>,
) -> PyResult<()> {
    let difficulty = difficulty.map(|name| one_of(name, Difficulty::ALL, Difficulty::name));
    let generator = (Generator::new(seed).shape(shape.0.clone()))
        .symmetry(one_of(symmetry, Symmetry::ALL, Symmetry::name)?)
        .difficulty(difficulty.transpose()?);
    let (py, cells) = (puzzles.py(), shape.0.cells());
    let places = (puzzles.as_slice_mut()?.chunks_exact_mut(cells))
        .zip(solutions.as_slice_mut()?.chunks_exact_mut(cells));
    interruptible(py, |monitor| {
        let made = generator.puzzles(&effort.solver().monitor(monitor), places.len() as u64);
        for ((puzzle, solution), made) in places.zip(made) {
            let made = made.map_err(invalid)?;
            puzzle.copy_from_slice(made.puzzle().digits());
            solution.copy_from_slice(made.solution().digits());
        }
        Ok(())
    })?
}

impl Block<'_> {
    fn shape(&self) -> &Shape {
        &self.1.0
    }

    /// Reads as many rows as there are `flags`, and does `work` on them, chunk by chunk on all
    /// threads. The first row that is no puzzle ends it.
    fn run<T: Default + Send>(
        &self,
        effort: Effort,
        mut flags: &mut [u8],
        mut values: &mut [T],
        work: impl Fn(&mut Solver, &mut Chunk<T>) + Sync,
    ) -> PyResult<()> {
        let (rows, shape, offset) = (self.0.rows(), self.shape(), self.2);
        let (total, width) = (flags.len(), values.len().checked_div(flags.len()).unwrap_or(0));
        let (first, most) = if *shape == Shape::CLASSIC { CLASSIC_CHUNKS } else { OTHER_CHUNKS };
        let read_and_work = |solver: &mut Solver, chunk: &mut Chunk<T>| {
            let (end, mut cells) = (chunk.start + chunk.flags.len(), Vec::new());
            chunk.puzzles.clear();
            rows.puzzles_in_bulk(chunk.start..end, shape, &mut chunk.puzzles);
            for row in chunk.start + chunk.puzzles.len()..end {
                match rows.puzzle(row, shape, &mut cells) {
                    Ok(puzzle) => chunk.puzzles.push(puzzle),
                    Err(cause) => {
                        chunk.error = Some(format!("row {}: {cause}", offset + row));
                        return;
                    }
                }
            }
            work(solver, chunk);
        };
        interruptible(self.1.py(), |monitor| {
            let pipeline = Pipeline::new(&effort.solver().monitor(monitor.clone()));
            pipeline.chunk_sizes(first, most).run(
                |chunk: &mut Chunk<T>, wanted| {
                    if monitor.is_cancelled() {
                        return Err(Stop::Cancelled.to_string());
                    }
                    let taken = wanted.min(flags.len());
                    chunk.start = total - flags.len();
                    (chunk.flags, flags) = mem::take(&mut flags).split_at_mut(taken);
                    (chunk.values, values) = mem::take(&mut values).split_at_mut(taken * width);
                    Ok(taken)
                },
                read_and_work,
                // Later chunks may be deep in searches whose results are no longer wanted.
                |chunk| chunk.error.take().map_or(Ok(()), Err).inspect_err(|_| monitor.cancel()),
            )
        })?
        .map_err(invalid)
    }
}

fn outcomes<'a, P: IntoIterator<Item = &'a Grid>>(
    solver: &mut Solver,
    puzzles: P,
    job: Job,
) -> impl Iterator<Item = Outcome> + use<P> {
    let results = solver.run_batch(puzzles, job).into_iter();
    results.map(|result| result.expect("the auto engine takes every shape"))
}

fn one_of<T: Copy>(name: &str, all: &[T], name_of: fn(T) -> &'static str) -> PyResult<T> {
    all.iter().copied().find(|&choice| name_of(choice) == name).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name_of).collect();
        invalid(format!("expected one of {}, found {name:?}", names.join(", ")))
    })
}
