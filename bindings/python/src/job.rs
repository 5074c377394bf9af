//! Running a job on rows of puzzles, chunk by chunk on all threads.

use std::cell::RefCell;
use std::ffi::CString;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use dlxs::audit::Answer;
use dlxs::formats::write::Value;
use dlxs::formats::{Symbols, Warning};
use dlxs::jobs::{self, Case, Intake, Operation, Plain};
use dlxs::{Grid, Solver, Status, Stop};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::effort::{Effort, MOMENT};
use crate::rows::{Rows, Shape, Source};
use crate::stream::Stream;
use crate::table::{Object, Table};
use crate::{Cause, invalid};

/// Some consecutive rows of a batch, or a lone puzzle.
#[derive(FromPyObject)]
pub(crate) struct Block<'py> {
    pub(crate) source: Source<'py>,
    pub(crate) shape: PyRef<'py, Shape>,
    /// The number in the batch of the first row. A lone puzzle has none.
    first_row: Option<usize>,
    /// Whether the grids that result are to be strings.
    is_text: bool,
    effort: Effort,
}

/// One of the library's jobs, with its options.
#[pyclass(frozen, module = "dlxs._native")]
pub(crate) struct Job {
    operation: Arc<dyn Operation>,
    /// The rows of the earlier blocks.
    rows_done: AtomicU64,
}

/// One thread's share of a block.
#[derive(Default)]
struct Share {
    rows: Range<usize>,
    /// The cells of the first so many puzzles, and of what goes with them.
    cells: Vec<u8>,
    claims: Vec<u8>,
    puzzles: Vec<Grid>,
    /// The alphabets of the last so many puzzles. The others have the usual one.
    symbols: Vec<Symbols>,
    answers: Vec<Answer>,
    warning: Option<(usize, Warning)>,
    table: Option<Table>,
    error: Option<(usize, Cause)>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(name: &str, options: &str) -> PyResult<Self> {
        let operation = jobs::named(name, options).map_err(invalid)?.into();
        Ok(Self { operation, rows_done: AtomicU64::new(0) })
    }

    /// The `wanted` columns of the rows for a block. The first row that is invalid ends it.
    #[pyo3(signature = (wanted, block, beside = None))]
    fn run(
        &self,
        py: Python,
        wanted: &str,
        block: Block,
        beside: Option<Source>,
    ) -> PyResult<Table> {
        let (rows, beside) = (block.source.rows(), beside.as_ref().map(Source::rows));
        let Block { ref effort, first_row, is_text, .. } = block;
        let (job, intake) = (&*self.operation, &block.shape.0);
        let first = self.rows_done.fetch_add(rows.len() as u64, Relaxed);
        let table = || Table::new(wanted, job.columns(), intake.shape(), is_text);
        let (mut all, mut warning) = (table()?, None);

        let work = |solver: &mut Solver, share: &mut Share| {
            let (beside, shape) = (beside.as_deref(), intake.shape());
            share.table = table().ok();
            share.cells.clear();
            rows.cells_in_bulk(share.rows.clone(), shape.cells(), &mut share.cells);
            if *shape != dlxs::Shape::CLASSIC
                || !share.run_plain(job, beside, first_row.unwrap_or(0), solver)
            {
                let intake = &intake.bounded_as(solver);
                share.error = share.read(&*rows, beside, intake, job.takes_entries()).err();
                share.run(job, first, first_row.unwrap_or(0), solver);
            }
        };
        let place = |row: usize| {
            first_row.map(|first| format!("row {}: ", first + row)).unwrap_or_default()
        };
        let mut deliver = |share: &mut Share| {
            warning = warning.take().or(share.warning.take());
            match share.error.take() {
                Some((row, cause)) => Err(invalid(format!("{}{cause}", place(row)))),
                None => share.table.iter_mut().try_for_each(|more| all.append(more)),
            }
        };
        if first_row.is_none() {
            deliver(&mut effort.on_one(py, |solver| {
                let mut share = Share { rows: 0..1, ..Share::default() };
                work(solver, &mut share);
                share
            })?)?;
        } else {
            let (solver, mut next) = (effort.solver()?, 0);
            effort.interruptible(py, |monitor| {
                let (solver, like) = (solver.monitor(monitor.clone()), Grid::empty(intake.shape()));
                let read = |share: &mut Share, wanted: usize| {
                    share.rows = next..rows.len().min(next + wanted);
                    next = share.rows.end;
                    if monitor.is_cancelled() {
                        Err(invalid(Stop::Cancelled))
                    } else {
                        Ok(share.rows.len())
                    }
                };
                // Later chunks may be deep in searches whose results are no longer wanted.
                let deliver = |share: &mut Share| deliver(share).inspect_err(|_| monitor.cancel());
                jobs::pipeline(job, &solver, Some(&like)).run(read, work, deliver)
            })??;
        }
        if let Some((row, warning)) = warning {
            let message = CString::new(format!("{}{warning}", place(row)))?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 3)?;
        }
        Ok(all)
    }

    /// An iterator over the answers for a lone puzzle.
    fn stream(&self, block: Block) -> PyResult<Stream> {
        let parsed = block.source.rows().puzzle(0, &block.shape.0).map_err(invalid)?;
        let (job, solver, is_text) =
            (self.operation.clone(), block.effort.solver()?, block.is_text);
        let convert = move |value: Value| match value {
            Value::Grid(grid) if !is_text => Object::Digits(grid.digits().to_vec()),
            value => Object::of(value, &parsed.1),
        };
        let run = move |monitor, sink: jobs::Sink| {
            job.run(&mut solver.monitor(monitor), &[Case::new(0, &parsed.0)], sink);
        };
        Stream::start(run, convert)
    }
}

impl Share {
    /// Runs a job on its cells as they are, if they are all its puzzles' and the job can.
    fn run_plain(
        &mut self,
        job: &dyn Operation,
        beside: Option<&dyn Rows>,
        first_row: usize,
        solver: &mut Solver,
    ) -> bool {
        let Self { rows, cells, claims, table: Some(table), error, .. } = self else {
            return false;
        };
        claims.clear();
        beside.inspect(|beside| beside.cells_in_bulk(rows.clone(), 81, claims));
        let plain = Plain { puzzles: cells.as_chunks().0, claims: claims.as_chunks().0 };
        plain.puzzles.len() == rows.len()
            && job.run_plain(solver, plain, &mut |streak, row, solutions| {
                let (start, first) = (rows.start + streak.start, first_row + rows.start);
                let indices = first + streak.start..first + streak.end;
                let added = table.add(indices, row, solutions, &Symbols::USUAL);
                *error = added.err().map(|cause| (start, cause));
                if error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
    }

    /// Reads its puzzles, and what goes with them, up to the first that can't be read.
    fn read(
        &mut self,
        rows: &dyn Rows,
        beside: Option<&dyn Rows>,
        intake: &Intake,
        takes_entries: bool,
    ) -> Result<(), (usize, Cause)> {
        self.puzzles.clear();
        self.symbols.clear();
        self.answers.clear();
        let bulk = self.cells.chunks_exact(intake.shape().cells());
        self.puzzles.extend(bulk.map_while(|cells| Grid::new(intake.shape(), cells).ok()));
        for row in self.rows.clone().skip(self.puzzles.len()) {
            let (puzzle, symbols, warning) =
                rows.puzzle(row, intake).map_err(|cause| (row, cause))?;
            self.warning = self.warning.take().or(warning.map(|warning| (row, warning)));
            self.puzzles.push(puzzle);
            self.symbols.push(symbols);
        }
        let Some(beside) = beside else { return Ok(()) };
        for (at, row) in self.rows.clone().enumerate() {
            let answer = match takes_entries {
                true => (beside.puzzle(row, intake).map(|it| Answer::solution(it.0)))
                    .map_err(|cause| format!("the entries: {cause}").into()),
                false => beside.answer(row, &self.puzzles[at], self.symbols_of(at)),
            };
            self.answers.push(answer.map_err(|cause| (row, cause))?);
        }
        Ok(())
    }

    #[inline]
    fn symbols_of(&self, at: usize) -> &Symbols {
        let own = (at + self.symbols.len()).checked_sub(self.puzzles.len());
        own.map_or(&Symbols::USUAL, |own| &self.symbols[own])
    }

    fn run(&mut self, job: &dyn Operation, first: u64, first_row: usize, solver: &mut Solver) {
        let (mut table, mut error, start) = (self.table.take(), self.error.take(), self.rows.start);
        let case = |(at, puzzle)| {
            let mut case = Case::new(first + (start + at) as u64, puzzle);
            (case.symbols, case.answer) = (self.symbols_of(at), self.answers.get(at));
            case
        };
        let readable = self.puzzles.iter().take(if error.is_some() { 0 } else { usize::MAX });
        let cases = Vec::from_iter(readable.enumerate().map(case));
        let (span, monitor) =
            (first + start as u64..first + self.rows.end as u64, solver.own_monitor().clone());
        job.run_span(span, solver, &cases, &mut |at, row| {
            let index = first_row + start + at;
            let added = (table.iter_mut())
                .try_for_each(|it| it.add(index..index + 1, row, &[], cases[at].symbols));
            error = added.err().map(|cause| (start + at, cause));
            let is_stopped = error.is_some() || job.is_unbounded() && monitor.is_cancelled();
            if is_stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (self.table, self.error) = (table, error);
    }
}

/// The line that the command prints for a plain 9x9 line, to `check` or `solve` it or for its `first`
/// solution. It is `None` for any other string, and for a search that takes more than a [`MOMENT`].
/// A loop calls this so often that making arrays, or a solver, would cost more than the search.
#[pyfunction]
pub(crate) fn search_line(py: Python, line: &str, job: &str) -> Option<String> {
    static JOBS: LazyLock<Vec<Box<dyn Operation>>> = LazyLock::new(|| {
        let all = [("check", "{}"), ("solve", "{}"), ("solve", r#"{"first":true}"#)];
        all.into_iter().flat_map(|(name, options)| jobs::named(name, options)).collect()
    });
    thread_local!(static SOLVER: RefCell<Solver> = Solver::new().timeout(Some(MOMENT)).into());
    let puzzle = Grid::new(&dlxs::Shape::CLASSIC, &Plain::digits(line)?).ok()?;
    let (job, mut text) = (
        &JOBS[["check", "solve", "first"].iter().position(|&it| it == job)?],
        Vec::with_capacity(81),
    );
    py.detach(|| {
        SOLVER.with_borrow_mut(|solver| {
            job.run(solver, &[Case::new(0, &puzzle)], &mut |_, row| {
                match row.answer {
                    _ if matches!(row.status, Some(Status::Unfinished(_))) => {}
                    Value::Absent => text.extend(row.word.bytes()),
                    answer => answer.append(&Symbols::USUAL, &mut text),
                }
                ControlFlow::Continue(())
            })
        })
    });
    String::from_utf8(text).ok().filter(|text| !text.is_empty())
}
