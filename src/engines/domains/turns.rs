//! Taking turns with another search. Turns are counted in steps and never by the clock, so the same
//! search wins, with the same solution, on every run.

use super::ENGINE;
use super::search::{DepthFirst, Step};
use crate::engines::outcome::{Job, Outcome};
use crate::search::{Budget, Count, Stop, Work};
use crate::sudoku::Grid;

/// Guesses between two looks at the budget.
const GUESSES_PER_CHECK: u64 = 1024;

/// Guesses before the rival's first turn. They settle most puzzles sooner than a matrix is built.
const FIRST_TURN: u64 = 4096;

/// The rival starts afresh in each turn, so its turns must grow quickly.
const GROWTH: u64 = 4;

/// The rival's ticks for each guess so far: under half of what a guess takes, since it seldom wins.
const TICKS_PER_GUESS: u64 = 1000;

/// Does a job, and pauses now and then for `rival` to try it on a budget of ticks.
pub(in crate::engines) fn take_turns(
    puzzle: &Grid,
    job: Job,
    budget: &Budget,
    mut rival: impl FnMut(&Budget) -> Outcome,
) -> Outcome {
    let (mut guesses, mut turn, mut found) = (0, FIRST_TURN, 0);
    let (mut solution, mut winner) = (None, None);
    let end = DepthFirst::new(puzzle).try_for_each(|step| {
        if let Step::Solution(digits) = step {
            found += 1;
            if found == 1 && job.wants_solution() {
                solution = Some(Grid::from_valid(puzzle.shape(), &digits));
            }
            return if Some(found) == job.limit() { Err(Stop::Limit) } else { Ok(()) };
        }
        guesses += 1;
        if guesses == turn {
            turn = turn.saturating_mul(GROWTH);
            let outcome = rival(&budget.with_steps(guesses.saturating_mul(TICKS_PER_GUESS)));
            if matches!(outcome.count.stopped_by(), None | Some(Stop::Limit)) {
                winner = Some(outcome);
                return Err(Stop::Limit);
            }
        }
        if guesses.is_multiple_of(GUESSES_PER_CHECK) { budget.check() } else { Ok(()) }
    });
    budget.monitor().record(ENGINE.name, Work { nodes: guesses, guesses, ..Work::default() });
    let count = Count::new(found, end.err());
    winner.unwrap_or(Outcome { count, solution, guesses: Some(guesses) })
}
