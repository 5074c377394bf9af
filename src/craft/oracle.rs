//! The one question that decides whether a unique puzzle can spare a clue: without it, is there a
//! solution with another digit in its cell?

use super::Error;
use crate::engines::{Job, Outcome, Solver, Status};
use crate::sudoku::Grid;

/// A puzzle without one of its clues, that clue's cell, and its digit.
pub(super) type Question = (Grid, u16, u8);

/// What a search proved about a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Needed,
    Redundant,
    /// The search reached its bound on work.
    Unknown,
}

/// How far to go for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    Unbounded,
    /// Give up on a question about a large or unusual grid after a fixed amount of work.
    Bounded,
}

/// Answers many questions at once, which is how the lane engine is fastest.
pub(super) fn ask(
    solver: &mut Solver,
    questions: &[Question],
    _effort: Effort,
) -> Vec<Result<Answer, Error>> {
    let rivals: Vec<Grid> = questions.iter().map(rival).collect();
    let outcomes = solver.run_batch(&rivals, Job::CountUpTo(1));
    outcomes.into_iter().map(|outcome| answer(&outcome?)).collect()
}

/// The puzzle whose solutions are the ones that the clue rules out.
fn rival((puzzle, cell, digit): &Question) -> Grid {
    let shape = puzzle.shape();
    let mut masks: Vec<u32> = (0..shape.cells()).map(|cell| puzzle.candidates(cell)).collect();
    masks[usize::from(*cell)] &= !(1 << (digit - 1));
    Grid::with_candidates(shape, &masks).expect("the masks come from a grid of this shape")
}

fn answer(outcome: &Outcome) -> Result<Answer, Error> {
    match outcome.status() {
        Status::None => Ok(Answer::Redundant),
        Status::Unfinished(stop) => Err(stop.into()),
        Status::Solved | Status::Unique | Status::Multiple => Ok(Answer::Needed),
    }
}
