//! The steps that solve a puzzle: deduce while that works, else guess, and undo a guess that fails.

use std::iter::FusedIterator;

use super::pencilmarks::Pencilmarks;
use super::step::{Reason, Step};
use super::techniques;
use crate::sudoku::{Cell, Clash, Grid};

/// The steps by which a person could solve a puzzle, easiest first, made as they are asked for.
///
/// They end at the first solution, or with a contradiction that no guess caused.
///
/// ```
/// use dlxs::Grid;
/// use dlxs::craft::Explanation;
///
/// let puzzle: Grid =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let mut steps = Explanation::new(&puzzle);
/// assert_eq!(steps.next().unwrap().to_string(), "naked single: E5 = 5, its only candidate");
/// assert_eq!(steps.by_ref().count(), 50);
/// assert!(steps.solution().is_some());
/// # Ok::<(), dlxs::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    marks: Pencilmarks,
    guesses: Vec<Guess>,
    state: State,
}

#[derive(Clone, Debug)]
struct Guess {
    before: Pencilmarks,
    cell: usize,
    digit: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Clashing(Clash),
    Open,
    Contradicted,
    /// The shape has rules that no step knows.
    Unexplained,
}

impl Explanation {
    /// The explanation of a puzzle, before its first step. It has no steps and no solution if the
    /// shape [has extra rules](crate::Shape::has_extra_rules).
    pub fn new(puzzle: &Grid) -> Self {
        let state = match puzzle.shape().has_extra_rules() {
            true => State::Unexplained,
            false => puzzle.clash().map_or(State::Open, State::Clashing),
        };
        Self { marks: Pencilmarks::new(puzzle), guesses: Vec::new(), state }
    }

    /// The givens and the digits written so far.
    pub fn grid(&self) -> Grid {
        Grid::from_valid(&self.marks.table.shape, &self.marks.digits)
    }

    /// For each cell in reading order, the digits that it holds or may still hold: bit `d - 1`
    /// stands for the digit `d`.
    pub fn candidates(&self) -> Vec<u32> {
        (0..self.marks.digits.len()).map(|cell| self.marks.possible(cell)).collect()
    }

    /// The guesses on which the grid now rests, oldest first.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = (Cell, u8)> {
        let size = self.marks.table.shape.size();
        self.guesses.iter().map(move |guess| (Cell::at(guess.cell, size), guess.digit))
    }

    /// The solution, once the steps have reached one.
    pub fn solution(&self) -> Option<Grid> {
        (self.state == State::Open && self.marks.is_full()).then(|| self.grid())
    }

    /// Takes the next step. If that is a guess, `choose` picks among so many alternatives.
    pub(in crate::craft) fn step(&mut self, choose: impl FnOnce(usize) -> usize) -> Option<Step> {
        let dead_end = match self.state {
            State::Unexplained => return None,
            State::Contradicted => return self.backtrack(),
            State::Clashing(clash) => Some(Reason::Clash(clash)),
            State::Open => self.marks.dead_end(),
        };
        if let Some(reason) = dead_end {
            self.state = State::Contradicted;
            return Some(self.marks.step(reason));
        }
        let step = techniques::deduce(&self.marks).or_else(|| self.guess(choose))?;
        self.marks.apply(&step);
        Some(step)
    }

    fn guess(&mut self, choose: impl FnOnce(usize) -> usize) -> Option<Step> {
        let reason = self.marks.guess(choose)?;
        let (cell, digit) = reason.placement()?;
        self.guesses.push(Guess { before: self.marks.clone(), cell, digit });
        Some(self.marks.step(reason))
    }

    fn backtrack(&mut self) -> Option<Step> {
        let Guess { before, cell, digit } = self.guesses.pop()?;
        let reason = Reason::Backtrack { cell, digit };
        let step = Step { eliminated: vec![(cell, digit)], ..before.step(reason) };
        (self.marks, self.state) = (before, State::Open);
        self.marks.apply(&step);
        Some(step)
    }
}

impl Iterator for Explanation {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.step(|_| 0)
    }
}

impl FusedIterator for Explanation {}
