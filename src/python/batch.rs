//! Doing a job on rows of puzzles, chunk by chunk on all threads.

use std::ops::Range;

use pyo3::prelude::*;

use super::effort::Effort;
use super::results::Results;
use super::rows::{Rows, Source};
use super::shape::PyShape;
use super::values::{Cause, invalid};
use crate::batch::Pipeline;
use crate::{Grid, Shape, Solver, Stop};

/// The number of rows in the first chunk of a quick job on classic puzzles: enough to fill the
/// lanes. Any other row may take long enough to deserve a thread of its own.
const QUICK_START: usize = 1024;
const LARGEST_CHUNK: usize = 4096;

/// Some consecutive rows of a batch, or a lone puzzle.
#[derive(FromPyObject)]
pub(super) struct Block<'py> {
    source: Source<'py>,
    shape: PyRef<'py, PyShape>,
    /// The number in the batch of the first row. A lone puzzle has none.
    first_row: Option<usize>,
    /// Whether the grids that result are to be strings.
    pub(super) is_text: bool,
    effort: Effort,
}

/// What a job costs for each classic puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// Microseconds.
    Quick,
    /// Perhaps milliseconds.
    Slow,
}

/// One thread's share of a block.
#[derive(Default)]
pub(super) struct Chunk {
    /// Its places in the block.
    pub(super) rows: Range<usize>,
    pub(super) puzzles: Vec<Grid>,
}

#[derive(Default)]
struct Share {
    chunk: Chunk,
    results: Results,
    error: Option<String>,
}

impl Block<'_> {
    pub(super) fn shape(&self) -> &Shape {
        &self.shape.0
    }

    pub(super) fn first_row(&self) -> usize {
        self.first_row.unwrap_or(0)
    }

    pub(super) fn rows(&self) -> Box<dyn Rows + '_> {
        self.source.rows()
    }

    /// The lone puzzle, for a job that has no form for batches, and how it may be searched.
    pub(super) fn lone(&self) -> PyResult<(Grid, &Effort)> {
        let puzzle = self.rows().puzzle(0, self.shape(), &mut Vec::new());
        Ok((puzzle.map_err(invalid)?, &self.effort))
    }

    /// Does a job: `compute` finds something out about each puzzle of a chunk, and `record` writes
    /// down one finding. The first row that can't be read or recorded ends it.
    pub(super) fn run<T>(
        &self,
        pace: Pace,
        compute: impl Fn(&mut Solver, &Chunk) -> Vec<T> + Sync,
        record: impl Fn(T, &mut Results) -> Result<(), Cause> + Sync,
    ) -> PyResult<Results> {
        self.run_in_order(pace, compute, record, |_| {})
    }

    /// [`run`](Self::run), for a job whose rows depend on earlier ones: `finish` sees the results
    /// of each chunk of a batch, in order.
    pub(super) fn run_in_order<T>(
        &self,
        pace: Pace,
        compute: impl Fn(&mut Solver, &Chunk) -> Vec<T> + Sync,
        record: impl Fn(T, &mut Results) -> Result<(), Cause> + Sync,
        mut finish: impl FnMut(&mut Results) + Send,
    ) -> PyResult<Results> {
        let Self { ref effort, first_row, is_text, .. } = *self;
        let (py, rows, shape) = (self.shape.py(), self.rows(), self.shape());
        let work = |solver: &mut Solver, share: &mut Share| {
            share.results.prepare(shape, is_text);
            let done = share.chunk.read(&*rows, shape).and_then(|()| {
                let mut findings = share.chunk.rows.clone().zip(compute(solver, &share.chunk));
                findings.try_for_each(|(row, finding)| {
                    record(finding, &mut share.results).map_err(|cause| (row, cause))
                })
            });
            share.error = done.err().map(|(row, cause)| match first_row {
                Some(first) => format!("row {}: {cause}", first + row),
                None => cause.to_string(),
            });
        };

        if first_row.is_none() {
            let Share { results, error, .. } = effort.on_one(py, |solver| {
                let mut share = Share::default();
                share.chunk.rows = 0..1;
                work(solver, &mut share);
                share
            })?;
            return error.map_or(Ok(results), |cause| Err(invalid(cause)));
        }

        let start = if pace == Pace::Quick && *shape == Shape::CLASSIC { QUICK_START } else { 1 };
        let (solver, mut results, mut next) = (effort.solver()?, Results::default(), 0);
        results.prepare(shape, is_text);
        effort.interruptible(py, |monitor| {
            let pipeline = Pipeline::new(&solver.monitor(monitor.clone()));
            pipeline.chunk_sizes(start, LARGEST_CHUNK).run(
                |share: &mut Share, wanted| {
                    if monitor.is_cancelled() {
                        return Err(invalid(Stop::Cancelled));
                    }
                    share.chunk.rows = next..rows.len().min(next + wanted);
                    next = share.chunk.rows.end;
                    Ok(share.chunk.rows.len())
                },
                work,
                |share| {
                    finish(&mut share.results);
                    let delivered = match share.error.take() {
                        Some(cause) => Err(invalid(cause)),
                        None => results.append(&mut share.results),
                    };
                    // Later chunks may be deep in searches whose results are no longer wanted.
                    delivered.inspect_err(|_| monitor.cancel())
                },
            )
        })??;
        Ok(results)
    }
}

impl Chunk {
    fn read(&mut self, rows: &dyn Rows, shape: &Shape) -> Result<(), (usize, Cause)> {
        let mut cells = Vec::new();
        self.puzzles.clear();
        rows.puzzles_in_bulk(self.rows.clone(), shape, &mut self.puzzles);
        for row in self.rows.clone().skip(self.puzzles.len()) {
            self.puzzles.push(rows.puzzle(row, shape, &mut cells).map_err(|cause| (row, cause))?);
        }
        Ok(())
    }
}
