//! Jobs on the classic methods, which only know how to visit solutions.

use std::ops::ControlFlow;

use super::tally::Tally;
use super::{Engine, Job, Outcome, reference};
use crate::search::{Budget, Count, Stop};
use crate::sudoku::Grid;

/// Does a job on a classic puzzle.
pub(super) fn run(method: Engine, puzzle: &Grid, job: Job, budget: &Budget) -> Outcome {
    let mut solution = None;
    let outcome = visit(method, puzzle, budget, job.limit(), &mut |digits| {
        if job.wants_solution() && solution.is_none() {
            solution = Some(Grid::from_valid(puzzle.shape(), digits));
        }
        ControlFlow::Continue(())
    });
    Outcome { solution, ..outcome }
}

/// Shows `visit` the digits of each solution, until it breaks or the limit is reached.
pub(super) fn visit(
    method: Engine,
    puzzle: &Grid,
    budget: &Budget,
    limit: Option<u64>,
    visit: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
) -> Outcome {
    let mut found = 0;
    let mut take = |digits: &[u8]| {
        found += 1;
        if visit(digits).is_break() || Some(found) == limit { Err(Stop::Limit) } else { Ok(()) }
    };
    let mut tally = Tally::new(budget, &mut take);
    let stop = reference::search(method, puzzle, &mut tally).err();
    let guesses = Some(tally.guesses());
    Outcome { count: Count::new(found, stop), solution: None, guesses }
}
