//! The one question that decides whether a unique puzzle can spare a clue: without it, is there a
//! solution with another digit in its cell?

use super::Error;
use crate::engines::dlx::Dlx;
use crate::engines::{Job, Solver, Status};
use crate::search::Stop;
use crate::sudoku::{Grid, Shape};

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

impl Effort {
    /// The most placements of a digit that one question may take.
    fn most_work(self, shape: &Shape) -> Option<u64> {
        match shape.size() {
            _ if self == Self::Unbounded || *shape == Shape::CLASSIC => None,
            // Rules such as `nonconsecutive` leave so few clues that only learning decides them.
            ..=9 if shape.has_extra_rules() => None,
            ..=16 => Some(1_000_000),
            _ => Some(10_000),
        }
    }
}

/// Answers questions with a solver.
pub(super) struct Oracle<'a> {
    solver: &'a mut Solver,
    effort: Effort,
    /// For searches with a bound on their work, which the solver does not offer.
    dlx: Dlx,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(solver: &'a mut Solver, effort: Effort) -> Self {
        Self { solver, effort, dlx: Dlx::default() }
    }

    /// Answers many questions at once, which is how the lane engine is fastest.
    pub(super) fn ask(&mut self, questions: &[Question]) -> Vec<Result<Answer, Error>> {
        // Most questions are over before their search would look for a cancellation.
        if self.solver.budget().monitor().is_cancelled() {
            return vec![Err(Stop::Cancelled.into()); questions.len()];
        }
        // A timeout fails the lanes' whole batch, and only asking singly shows whose it was.
        if questions.iter().all(|(puzzle, ..)| self.solver.suits_lanes(puzzle))
            && let Ok(others) = self.solver.has_other_solution(questions)
        {
            let answer = |other| Ok(if other { Answer::Needed } else { Answer::Redundant });
            return others.into_iter().map(answer).collect();
        }
        questions.iter().map(|question| self.ask_one(question)).collect()
    }

    fn ask_one(&mut self, question: &Question) -> Result<Answer, Error> {
        let (others, job) = (other_solutions(question), Job::CountUpTo(1));
        let outcome = match self.effort.most_work(others.shape()) {
            Some(most) => self.dlx.run_within(&others, job, most, &self.solver.budget()),
            None => Some(self.solver.run(&others, job)?),
        };
        match outcome.map(|outcome| outcome.status()) {
            None => Ok(Answer::Unknown),
            Some(Status::None) => Ok(Answer::Redundant),
            Some(Status::Solved | Status::Unique | Status::Multiple) => Ok(Answer::Needed),
            Some(Status::Unfinished(stop)) => Err(stop.into()),
        }
    }
}

/// The puzzle whose solutions are the ones that the clue rules out.
fn other_solutions((puzzle, cell, digit): &Question) -> Grid {
    let shape = puzzle.shape();
    let mut masks: Vec<u32> = (0..shape.cells()).map(|cell| puzzle.candidates(cell)).collect();
    masks[usize::from(*cell)] &= !(1 << (digit - 1));
    Grid::with_candidates(shape, &masks).expect("the masks come from a grid of this shape")
}
