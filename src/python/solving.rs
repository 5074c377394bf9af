//! Solving, checking, counting and sampling.

use std::cell::RefCell;
use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::batch::{Block, Chunk, Pace::Quick};
use super::effort::MOMENT;
use super::results::Results;
use super::rows::plain_classic;
use super::stream::{Solution, Stream};
use super::values::{self, PackedCount, PackedEstimate, invalid, status_word, timed_out};
use crate::formats::Symbols;
use crate::{Grid, Job, Outcome, Solver, Status, Stop, Unsupported};

fn outcomes(job: Job) -> impl Fn(&mut Solver, &Chunk) -> Vec<Result<Outcome, Unsupported>> {
    move |solver, chunk| solver.run_batch(&chunk.puzzles, job)
}

fn solving(first: bool) -> Job {
    if first { Job::First } else { Job::Solve }
}

fn counting(limit: Option<u64>) -> Job {
    limit.map_or(Job::Count, Job::CountUpTo)
}

/// The solution, unless the search was cut short.
fn settled_solution(outcome: &Outcome) -> Option<&Grid> {
    outcome.solution().filter(|_| !matches!(outcome.status(), Status::Unfinished(_)))
}

#[pyfunction]
pub(super) fn solve(block: Block, first: bool) -> PyResult<Results> {
    block.run(Quick, outcomes(solving(first)), |outcome, results| {
        let outcome = outcome?;
        results.status(outcome.status()).digits(settled_solution(&outcome));
        Ok(())
    })
}

/// The line that the command prints for a plain 9x9 line. It is `None` for any other string, and
/// for a search that takes more than a [`MOMENT`]. A loop calls this so often that making arrays,
/// or setting up a solver, would cost more than the search.
#[pyfunction]
pub(super) fn search_line<'py>(
    py: Python<'py>,
    line: &str,
    job: &str,
) -> PyResult<Option<Bound<'py, PyString>>> {
    thread_local!(static SOLVER: RefCell<Solver> = Solver::new().timeout(Some(MOMENT)).into());
    let Some(puzzle) = plain_classic(line).map(Grid::classic) else { return Ok(None) };
    let job = if job == "check" { Job::Check } else { solving(job == "first") };
    let outcome =
        py.detach(|| SOLVER.with_borrow_mut(|it| it.run(&puzzle, job))).map_err(invalid)?;
    Ok(match (outcome.status(), outcome.solution().filter(|_| job != Job::Check)) {
        (Status::Unfinished(_), _) => None,
        (status, None) => Some(PyString::new(py, status_word(status))),
        (_, Some(solution)) => {
            let mut text = Vec::with_capacity(line.len());
            Symbols::default().append(solution, &mut text);
            Some(PyString::from_bytes(py, &text)?)
        }
    })
}

#[pyfunction]
pub(super) fn check(block: Block) -> PyResult<Results> {
    block.run(Quick, outcomes(Job::Check), |outcome, results| {
        results.status(outcome?.status());
        Ok(())
    })
}

#[pyfunction]
pub(super) fn guesses(block: Block) -> PyResult<Results> {
    block.run(Quick, outcomes(Job::Check), |outcome, results| {
        results.number(outcome?.guesses().ok_or("the engine counts no guesses")?.try_into()?);
        Ok(())
    })
}

#[pyfunction]
pub(super) fn count(block: Block, limit: Option<u64>) -> PyResult<Results> {
    block.run(Quick, outcomes(counting(limit)), |outcome, results| {
        let outcome = outcome?;
        let fitting = outcome.count().at_least_u64().and_then(|count| count.try_into().ok());
        let is_exact = fitting.is_some() && outcome.count().is_exact();
        results.number(fitting.unwrap_or(i64::MAX)).flag(is_exact);
        Ok(())
    })
}

/// A lone puzzle's count, which may be of any size.
#[pyfunction]
pub(super) fn count_one(
    py: Python,
    block: Block,
    limit: Option<u64>,
    part: Option<(u32, u32)>,
) -> PyResult<PackedCount> {
    let (puzzle, effort) = block.lone()?;
    let outcome = match part.map(values::part).transpose()? {
        // Finding a part takes too long to be done twice.
        Some(part) => {
            let (solver, job) = (effort.solver()?, Job::CountPart { part, limit });
            effort.interruptible(py, |monitor| solver.monitor(monitor).run(&puzzle, job))?
        }
        None => effort.on_one(py, |solver| solver.run(&puzzle, counting(limit)))?,
    };
    Ok(values::pack(outcome.map_err(invalid)?.count()))
}

#[pyfunction]
pub(super) fn estimate(py: Python, block: Block, seed: u64) -> PyResult<PackedEstimate> {
    let (puzzle, effort) = block.lone()?;
    let solver = effort.solver()?;
    let estimate =
        effort.interruptible(py, |monitor| solver.monitor(monitor).estimate(&puzzle, seed))?;
    Ok(values::pack_estimate(&estimate.map_err(invalid)?))
}

#[pyfunction]
pub(super) fn solutions(block: Block) -> PyResult<Stream> {
    let (puzzle, effort) = block.lone()?;
    let (solver, is_text) = (effort.solver()?, block.is_text);
    Stream::start(move |monitor, send| {
        let visit = |grid: Grid| match is_text {
            true => send(Solution::Text(grid.to_string())),
            false => send(Solution::Digits(grid.digits().to_vec())),
        };
        let count = solver.monitor(monitor).for_each_solution(&puzzle, visit);
        count.is_ok_and(|count| count.is_exact())
    })
}

/// Some solutions of a lone puzzle, drawn uniformly, or none if it has none.
#[pyfunction]
pub(super) fn sample(py: Python, block: Block, mut wanted: u64, seed: u64) -> PyResult<Results> {
    let (puzzle, effort) = block.lone()?;
    let (solver, mut results) = (effort.solver()?, Results::default());
    results.prepare(puzzle.shape(), block.is_text);
    let keep = |solution: Grid| {
        results.digits(Some(&solution));
        wanted -= 1;
        if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let draw = |monitor| solver.monitor(monitor).for_each_sample(&puzzle, seed, keep);
    match effort.interruptible(py, draw)?.map_err(invalid)?.stopped_by() {
        None | Some(Stop::Limit) => Ok(results),
        Some(stop @ (Stop::Timeout | Stop::Cancelled)) => Err(timed_out(stop)),
    }
}
