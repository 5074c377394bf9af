//! `solve --all` and `solve --sample`, where one puzzle's output has no bound.

use std::ops::ControlFlow;

use crate::formats::write::Value;
use crate::{Engine, Grid, Job, Outcome, Shape, Solver, Status, Stop, Unsupported};

use super::record_seed;
use crate::cli::common::{Exit, Grids, Reply, Task};

/// Which of a puzzle's solutions to print.
#[derive(Clone, Copy)]
pub(super) enum Listing {
    All { limit: Option<u64> },
    Sample { size: u64, seed: u64 },
}

impl Listing {
    pub(super) fn run(self, task: Task<'_>, engine: Engine) -> anyhow::Result<Exit> {
        task.listing().run(
            |solver, puzzles| solve_classic(solver, engine, puzzles),
            |outcome, reply| match outcome.as_ref().map(|it| (it.status(), it.solution())) {
                Some((Status::Unique, Some(solution))) => self.write_unique(solution, reply),
                Some((Status::None, _)) => write_end(Status::None, reply),
                _ => self.write_search(reply),
            },
        )
    }

    fn write_unique(self, solution: &Grid, reply: &mut Reply<'_>) {
        write_solution(solution, reply);
        if let Self::Sample { size, .. } = self {
            for _ in 1..size {
                if reply.flush().is_break() {
                    break;
                }
                write_solution(solution, reply);
            }
        }
    }

    fn write_search(self, reply: &mut Reply<'_>) {
        let (puzzle, index, mut shown) = (reply.puzzle(), reply.index(), 0);
        let search = |solver: &mut Solver, reply: &mut Reply<'_>| match self {
            // The search goes one solution past the limit, so that `more` is never a guess.
            Self::All { limit } => solver.for_each_solution(puzzle, |solution| {
                if Some(shown) == limit {
                    return ControlFlow::Break(());
                }
                shown += 1;
                write_solution(&solution, reply);
                reply.flush()
            }),
            Self::Sample { size, seed } => {
                solver.for_each_sample(puzzle, record_seed(seed, index), |solution| {
                    shown += 1;
                    write_solution(&solution, reply);
                    if shown == size { ControlFlow::Break(()) } else { reply.flush() }
                })
            }
        };
        let Some(count) = reply.with_solver(search) else { return };
        match (count.map(|count| count.stopped_by()), self) {
            (Err(refusal), _) => reply.refuse(&refusal),
            (Ok(None), _) if shown == 0 => write_end(Status::None, reply),
            (Ok(None), _) | (Ok(Some(Stop::Limit)), Self::Sample { .. }) => {}
            (Ok(Some(Stop::Limit)), Self::All { .. }) => {
                let reason = "more solutions than the limit";
                reply.set_status(Status::Multiple);
                reply.row_with_reason(Value::Text("more"), &[], Some(reason));
            }
            (Ok(Some(stop)), _) => write_end(Status::Unfinished(stop), reply),
        }
    }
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
