//! The steps behind a rating, and hints.

use std::fmt;
use std::iter::FusedIterator;

use super::matrix;
use super::path::Path;
use super::position::Position;
use super::rate::Rated;
use super::reason;
use super::scale::Rating;
use super::step::Step;
use crate::craft::Error;
use crate::craft::error::require_unique;
use crate::craft::logic::wording::symbol;
use crate::craft::rate::require_graded;
use crate::engines::{Job, Solver};
use crate::formats::Symbols;
use crate::search::{Budget, Stop};
use crate::sudoku::{Cell, Grid};

/// The steps that solve a puzzle, made as they are asked for. If the search for one is cut short,
/// the last item says why.
#[derive(Clone, Debug)]
pub struct Explanation {
    path: Path,
    digits: [u8; 81],
    budget: Budget,
    stop: Option<Stop>,
}

/// Explains a unique, classic 9x9 puzzle. The solver's timeout runs from now, for all the steps.
pub fn explain(solver: &mut Solver, puzzle: &Grid) -> Result<Explanation, Error> {
    solve(solver, puzzle)?;
    Ok(Explanation::new(puzzle, solver.budget()))
}

fn solve(solver: &mut Solver, puzzle: &Grid) -> Result<Grid, Error> {
    require_graded(puzzle.shape())?;
    let outcome = solver.run(puzzle, Job::Solve)?;
    let solution = outcome.solution().cloned();
    require_unique(Ok(outcome))?;
    Ok(solution.expect("a unique puzzle has been solved"))
}

impl Explanation {
    fn new(puzzle: &Grid, budget: Budget) -> Self {
        let digits = std::array::from_fn(|cell| puzzle.digits()[cell]);
        Self { path: Path::new(Position::of(puzzle)), digits, budget, stop: None }
    }

    /// The givens and the digits written so far.
    pub fn grid(&self) -> Grid {
        Grid::classic(self.digits)
    }

    /// For each cell in reading order, the digits that it holds or may still hold: bit `d - 1`
    /// stands for the digit `d`.
    pub fn candidates(&self) -> Vec<u32> {
        let marks = |cell| u32::from(self.path.position().slots(cell));
        (0..81).map(|cell| marks(cell) | (1 << self.digits[cell]) >> 1).collect()
    }

    /// What [`rate`](super::rate()) says, once the steps have ended.
    pub fn rated(&self) -> Option<Rated> {
        let has_ended = self.stop.is_some() || !self.digits.contains(&0);
        has_ended.then(|| Rated::of(&self.path, self.stop))
    }
}

impl Iterator for Explanation {
    type Item = Result<Step, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stop.is_some() {
            return None;
        }
        let next = self.path.next(Rating::MAX, &self.budget).transpose()?;
        self.stop = next.as_ref().err().copied();
        Some(next.map(|deduction| {
            let before = self.path.position().clone();
            self.path.apply(&deduction);
            if let Some(placed) = deduction.placed {
                self.digits[matrix::cell_of(placed)] = matrix::digit_of(placed) as u8 + 1;
            }
            Step::new(deduction, &before)
        }))
    }
}

impl FusedIterator for Explanation {}

/// What to tell a player. It displays as a line for people, which gives away no more than it must.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// An entry is not the solution's digit.
    Wrong {
        /// The first such cell, in reading order.
        cell: Cell,
        /// The entry.
        digit: u8,
    },
    /// A cell's pencilmarks leave out the solution's digit.
    RuledOut {
        /// The first such cell, in reading order.
        cell: Cell,
    },
    /// Nothing is wrong, and this is the easiest next step.
    Step(Step),
    /// The grid is full and right.
    Solved,
}

impl Hint {
    /// Its kind: `wrong entry`, `wrong pencilmarks`, `step` or `solved`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Wrong { .. } => "wrong entry",
            Self::RuledOut { .. } => "wrong pencilmarks",
            Self::Step(_) => "step",
            Self::Solved => "solved",
        }
    }

    /// The cell in which the player has gone wrong, if there is one.
    pub fn mistake(&self) -> Option<Cell> {
        match *self {
            Self::Wrong { cell, .. } | Self::RuledOut { cell } => Some(cell),
            Self::Step(_) | Self::Solved => None,
        }
    }

    /// The hint in words, with its digits in an alphabet of your choice.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let name = self.name();
        match self {
            Self::Wrong { cell, digit } => {
                format!("{name}: {cell} is not {}", symbol(symbols, *digit))
            }
            Self::RuledOut { cell } => format!("{name}: those of {cell} leave out its digit"),
            Self::Step(step) => step.describe(symbols),
            Self::Solved => name.to_owned(),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&Symbols::default()))
    }
}

/// A hint for a unique, classic 9x9 puzzle. The player's `entries` are digits or pencilmarks, with
/// or without the givens.
pub fn hint(solver: &mut Solver, puzzle: &Grid, entries: Option<&Grid>) -> Result<Hint, Error> {
    let entries = entries.unwrap_or(puzzle);
    require_graded(entries.shape())?;
    let solution = solve(solver, puzzle)?;
    let is_wrong = |&cell: &usize| entries.candidates(cell) & solution.candidates(cell) == 0;
    let mistake = (0..81).filter(is_wrong).min_by_key(|&cell| entries.digits()[cell] == 0);
    if let Some(index) = mistake {
        let (cell, digit) = (reason::cell(index), entries.digits()[index]);
        return Ok(if digit == 0 { Hint::RuledOut { cell } } else { Hint::Wrong { cell, digit } });
    }
    let marks: Vec<u32> =
        (0..81).map(|at| puzzle.candidates(at) & entries.candidates(at)).collect();
    let position = Grid::with_candidates(puzzle.shape(), &marks).expect("both grids are classic");
    let step = Explanation::new(&position, solver.budget()).next().transpose()?;
    Ok(step.map_or(Hint::Solved, Hint::Step))
}
