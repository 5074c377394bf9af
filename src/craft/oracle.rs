//! The one question that decides whether a unique puzzle can spare a clue: without it, is there a
//! solution with another digit in its cell?

use super::Error;
use crate::engines::dlx::ExactCover;
use crate::engines::{Job, Solver, Status};
use crate::search::Budget;
use crate::sudoku::{Grid, Shape};

/// A puzzle without one of its clues, that clue's cell, and its digit.
pub(super) type Trial = (Grid, u16, u8);

/// What a search proved about a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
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
    pub(super) solver: &'a mut Solver,
    effort: Effort,
    /// For searches with a bound on their work, which the solver does not offer.
    dlx: ExactCover,
    /// For searches that have less time than the solver's timeout.
    hurried: Option<Solver>,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(solver: &'a mut Solver, effort: Effort) -> Self {
        Self { solver, effort, dlx: ExactCover::default(), hurried: None }
    }

    /// Answers a question within what is left of its puzzle's budget.
    pub(super) fn ask(&mut self, trial: &Trial, budget: &Budget) -> Result<Clue, Error> {
        Ok(match self.search(&other_solutions(trial), Job::CountUpTo(1), budget)? {
            None => Clue::Unknown,
            Some(Status::None) => Clue::Redundant,
            Some(_) => Clue::Needed,
        })
    }

    /// The same for a clue that is no digit, given a unique puzzle that has just lost it.
    pub(super) fn ask_without(&mut self, rest: &Grid, budget: &Budget) -> Result<Clue, Error> {
        Ok(match self.search(rest, Job::Check, budget)? {
            None => Clue::Unknown,
            Some(Status::Unique) => Clue::Redundant,
            Some(_) => Clue::Needed,
        })
    }

    /// Whether a search proves that a grid has no solution.
    pub(super) fn is_unsolvable(&mut self, grid: &Grid, budget: &Budget) -> Result<bool, Error> {
        Ok(self.search(grid, Job::CountUpTo(1), budget)? == Some(Status::None))
    }

    /// What a finished search proves, or `None` if it takes too much work.
    fn search(&mut self, grid: &Grid, job: Job, budget: &Budget) -> Result<Option<Status>, Error> {
        // Most questions are over before their search would look at the budget.
        budget.check()?;
        let outcome = match (self.effort.most_work(grid.shape()), budget.remaining()) {
            (Some(most), _) => self.dlx.run_within(grid, job, most, budget),
            (None, None) => Some(self.solver.run(grid, job)?),
            (None, left) => {
                let hurried = self.hurried.take().unwrap_or_else(|| self.solver.clone());
                Some(self.hurried.insert(hurried.timeout(left)).run(grid, job)?)
            }
        };
        match outcome.map(|outcome| outcome.status()) {
            Some(Status::Unfinished(stop)) => Err(stop.into()),
            status => Ok(status),
        }
    }
}

/// The puzzle whose solutions are the ones that the clue rules out.
fn other_solutions((puzzle, cell, digit): &Trial) -> Grid {
    let shape = puzzle.shape();
    let mut masks: Vec<u32> = (0..shape.cells()).map(|cell| puzzle.candidates(cell)).collect();
    masks[usize::from(*cell)] &= !(1 << (digit - 1));
    Grid::with_candidates(shape, &masks).expect("the masks come from a grid of this shape")
}
