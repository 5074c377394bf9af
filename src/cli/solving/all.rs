//! `solve --all`, where one puzzle's output has no bound.

use std::ops::ControlFlow;

use dlxs::formats::write::Value;
use dlxs::{Engine, Grid, Job, Outcome, Shape, Solver, Status, Stop, Unsupported};

use crate::common::{Exit, Grids, Reply, Task};

pub(super) fn run(task: Task<'_>, engine: Engine, limit: Option<u64>) -> anyhow::Result<Exit> {
    task.listing().run(
        |solver, puzzles| solve_classic(solver, engine, puzzles),
        |outcome, reply| match outcome.as_ref().map(|it| (it.status(), it.solution())) {
            Some((Status::Unique, Some(solution))) => write_solution(solution, reply),
            Some((Status::None, _)) => write_end(Status::None, reply),
            _ => list(limit, reply),
        },
    )
}

/// Solves the puzzles together if the lanes can take them, which is far faster than listing those
/// that prove to have one solution or none.
fn solve_classic(
    solver: &mut Solver,
    engine: Engine,
    puzzles: Grids<'_>,
) -> Vec<Result<Option<Outcome>, Unsupported>> {
    let is_classic = |puzzle: &Grid| *puzzle.shape() == Shape::CLASSIC;
    if matches!(engine, Engine::Auto | Engine::Lanes) && puzzles.clone().all(is_classic) {
        solver.run_batch(puzzles, Job::Solve).into_iter().map(|it| it.map(Some)).collect()
    } else {
        puzzles.map(|_| Ok(None)).collect()
    }
}

fn list(limit: Option<u64>, reply: &mut Reply<'_>) {
    let mut shown = 0;
    // The search goes one solution past the limit, so that `more` is never a guess.
    let search = |solver: &mut Solver, reply: &mut Reply<'_>| {
        solver.for_each_solution(reply.puzzle(), |solution| {
            if Some(shown) == limit {
                return ControlFlow::Break(());
            }
            shown += 1;
            write_solution(&solution, reply);
            reply.flush()
        })
    };
    let Some(count) = reply.with_solver(search) else { return };
    match count.map(|count| count.stopped_by()) {
        Err(refusal) => reply.refuse(&refusal),
        Ok(Some(Stop::Limit)) => {
            reply.set_status(Status::Multiple);
            reply.row_with_reason(Value::Text("more"), &[], Some("more solutions than the limit"));
        }
        Ok(Some(stop)) => write_end(Status::Unfinished(stop), reply),
        Ok(None) if shown == 0 => write_end(Status::None, reply),
        Ok(None) => {}
    }
}

#[inline]
fn write_solution(solution: &Grid, reply: &mut Reply<'_>) {
    reply.set_status(Status::Solved);
    reply.row(Value::Grid(solution), &[Value::Grid(solution)]);
}

/// Ends a listing that has no solution, or was cut short.
fn write_end(status: Status, reply: &mut Reply<'_>) {
    reply.set_status(status);
    reply.hope(false);
    reply.row(Value::Absent, &[]);
}
