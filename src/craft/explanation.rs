//! The steps that solve a puzzle on either scale, and what they prove.

use std::fmt::Debug;

use super::scale::Rated;
use super::step::Step;
use crate::engines::{Engine, Job, Solver, Status};
use crate::search::{Budget, Stop};
use crate::sudoku::{Cell, Grid};

/// One scale's way through a puzzle. [`Explanation`] says what the methods give.
pub(super) trait Walk: Debug + Send + Sync {
    /// There is none once the grid is solved, or proved to have no solution.
    fn step(&mut self, budget: &Budget) -> Result<Option<Step>, Stop>;

    fn grid(&self) -> Grid;

    fn candidates(&self) -> Vec<u32>;

    fn guesses(&self) -> Vec<(Cell, u8)> {
        Vec::new()
    }

    fn rated(&self, _: Option<Stop>) -> Option<Rated> {
        None
    }
}

/// The steps by which a person could solve a puzzle, easiest first, made as they are asked for.
///
/// They end at the first solution, with a contradiction that no guess caused, or when they are cut
/// short. Only the [`status`](Self::status) tells which.
#[derive(Debug)]
pub struct Explanation {
    walk: Box<dyn Walk>,
    puzzle: Grid,
    budget: Budget,
    has_guessed: bool,
    end: Option<Result<(), Stop>>,
}

impl Explanation {
    pub(super) fn new(walk: impl Walk + 'static, puzzle: &Grid, budget: Budget) -> Self {
        Self { walk: Box::new(walk), puzzle: puzzle.clone(), budget, has_guessed: false, end: None }
    }

    /// The givens and the digits written so far.
    pub fn grid(&self) -> Grid {
        self.walk.grid()
    }

    /// For each cell in reading order, the digits that it holds or may still hold: bit `d - 1`
    /// stands for the digit `d`.
    pub fn candidates(&self) -> Vec<u32> {
        self.walk.candidates()
    }

    /// The guesses on which the grid now rests, oldest first.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = (Cell, u8)> + use<> {
        self.walk.guesses().into_iter()
    }

    /// The solution, once the steps have reached one.
    pub fn solution(&self) -> Option<Grid> {
        Some(self.grid()).filter(|grid| !grid.digits().contains(&0) && grid.clash().is_none())
    }

    /// The puzzle's rating, once steps on the Sudoku Explainer scale have ended.
    pub fn rated(&self) -> Option<Rated> {
        self.walk.rated(self.end?.err())
    }

    /// Whether the puzzle is proved to have one solution, several or none, or else why not. It
    /// takes any steps that are left.
    pub fn status(&mut self, solver: &mut Solver) -> Status {
        self.for_each(drop);
        match self.end {
            Some(Err(stop)) => Status::Unfinished(stop),
            _ if self.solution().is_none() => Status::None,
            // Deductions lose no solution, so only a guess can have passed one by.
            _ if !self.has_guessed => Status::Unique,
            _ => {
                // The default engine takes every shape, if the chosen one does not.
                let check = |solver: &mut Solver| solver.run(&self.puzzle, Job::Check);
                let outcome =
                    check(solver).or_else(|_| check(&mut solver.clone().engine(Engine::Auto)));
                outcome.map_or(Status::Unfinished(Stop::Limit), |outcome| outcome.status())
            }
        }
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.end.is_none() {
            match self.walk.step(&self.budget) {
                Ok(Some(step)) => {
                    self.has_guessed = self.has_guessed || self.guesses().len() > 0;
                    return Some(step);
                }
                end => self.end = Some(end.map(drop)),
            }
        }
        None
    }
}
