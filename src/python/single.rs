//! One puzzle at a time. Each function takes a [`Source`] of one row.

use std::cell::Cell;
use std::time::Duration;

use pyo3::prelude::*;

use super::interrupt::interruptible;
use super::rows::Source;
use super::shape::PyShape;
use super::stream::{Solution, Stream};
use super::values::{self, Effort, PackedCount, STATUSES, invalid, status_code, timed_out};
use crate::audit::{Answer, Verifier, check_solution};
use crate::{Grid, Job, Outcome, Solver, Status};

/// How long a search may stay on the caller's thread, deaf to Ctrl-C.
const MOMENT: Duration = Duration::from_millis(20);

thread_local! {
    static WARM_SOLVER: Cell<Option<Solver>> = const { Cell::new(None) };
}

#[pyfunction]
pub(super) fn solve(
    py: Python,
    puzzle: Source,
    shape: &PyShape,
    first: bool,
    effort: Effort,
) -> PyResult<Option<Vec<u8>>> {
    let outcome = run(py, &read(&puzzle, shape)?, values::solving(first), effort)?;
    match outcome.status() {
        Status::Unfinished(stop) => Err(timed_out(stop)),
        _ => Ok(outcome.solution().map(|solution| solution.digits().to_vec())),
    }
}

#[pyfunction]
pub(super) fn check(
    py: Python,
    puzzle: Source,
    shape: &PyShape,
    effort: Effort,
) -> PyResult<&'static str> {
    let outcome = run(py, &read(&puzzle, shape)?, Job::Check, effort)?;
    Ok(STATUSES[usize::from(status_code(outcome.status()))])
}

#[pyfunction]
pub(super) fn count(
    py: Python,
    puzzle: Source,
    shape: &PyShape,
    limit: Option<u64>,
    part: Option<(u32, u32)>,
    effort: Effort,
) -> PyResult<PackedCount> {
    let puzzle = read(&puzzle, shape)?;
    let outcome = match part {
        // Finding a part takes too long to be done twice.
        Some(part) => {
            run_long(py, &puzzle, Job::CountPart { part: values::part(part)?, limit }, effort)
        }
        None => run(py, &puzzle, values::counting(limit), effort),
    };
    Ok(values::pack(outcome?.count()))
}

#[pyfunction]
pub(super) fn solutions(puzzle: Source, shape: &PyShape) -> PyResult<Stream> {
    let puzzle = read(&puzzle, shape)?;
    Stream::start(move |monitor, send| {
        let visit = |solution: Grid| send(Solution::Digits(solution.digits().to_vec()));
        let count = Solver::new().monitor(monitor).for_each_solution(&puzzle, visit);
        count.is_ok_and(|count| count.is_exact())
    })
}

#[pyfunction]
pub(super) fn find_fault(
    py: Python,
    puzzle: Source,
    shape: &PyShape,
    answer: Source,
) -> PyResult<Option<String>> {
    let puzzle = read(&puzzle, shape)?;
    match answer.rows().answer(0, &shape.0, &mut Vec::new()) {
        Err(cause) => Ok(Some(format!("malformed answer: {cause}"))),
        Ok(Some(cells)) => Ok(check_solution(&puzzle, cells).err().map(|fault| fault.to_string())),
        Ok(None) => {
            let claim = [(&puzzle, Answer::count(0))];
            let judge = |monitor| Verifier::new().judge(&mut Solver::new().monitor(monitor), claim);
            let verdicts = interruptible(py, judge)?.map_err(invalid)?;
            Ok(verdicts.faults().first().map(|(_, fault)| fault.to_string()))
        }
    }
}

fn read(puzzle: &Source, shape: &PyShape) -> PyResult<Grid> {
    puzzle.rows().puzzle(0, &shape.0, &mut Vec::new()).map_err(invalid)
}

/// Most searches take less time than it takes to start a thread and a solver. So each is first
/// tried for a moment with those at hand, and only the few that need longer start over.
fn run(py: Python, puzzle: &Grid, job: Job, effort: Effort) -> PyResult<Outcome> {
    let moment = effort.timeout().map_or(MOMENT, |timeout| timeout.min(MOMENT));
    let attempt = py.detach(|| {
        let solver = WARM_SOLVER.take().unwrap_or_default();
        let mut solver = solver.threads(effort.threads()).timeout(Some(moment));
        let attempt = solver.run(puzzle, job);
        WARM_SOLVER.set(Some(solver));
        attempt
    });
    let attempt = attempt.map_err(invalid)?;
    if matches!(attempt.status(), Status::Unfinished(_)) && effort.timeout() != Some(moment) {
        return run_long(py, puzzle, job, effort);
    }
    Ok(attempt)
}

fn run_long(py: Python, puzzle: &Grid, job: Job, effort: Effort) -> PyResult<Outcome> {
    interruptible(py, |monitor| effort.solver().monitor(monitor).run(puzzle, job))?.map_err(invalid)
}
