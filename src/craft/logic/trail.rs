//! The steps that solve a puzzle: deduce while that works, else guess, and undo a guess that fails.

use super::moves::{Move, Reason};
use super::pencilmarks::Pencilmarks;
use super::techniques;
use crate::craft::explanation::Walk;
use crate::craft::step::Step;
use crate::search::{Budget, Stop};
use crate::sudoku::{Cell, Clash, Grid, Variant};

/// A grid on its way to its first solution, with the guesses that it may have to undo.
#[derive(Clone, Debug)]
pub(in crate::craft) struct Trail {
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
}

impl Trail {
    /// The start of a puzzle whose only rules are units.
    pub(in crate::craft) fn new(puzzle: &Grid) -> Self {
        let state = puzzle.clash().map_or(State::Open, State::Clashing);
        Self { marks: Pencilmarks::new(puzzle), guesses: Vec::new(), state }
    }

    /// The solution, once the steps have reached one.
    pub(in crate::craft) fn solution(&self) -> Option<Grid> {
        (self.state == State::Open && self.marks.is_full()).then(|| self.grid())
    }

    /// Takes the next step. If that is a guess, `choose` picks among so many alternatives.
    pub(in crate::craft) fn advance(
        &mut self,
        choose: impl FnOnce(usize) -> usize,
    ) -> Option<Move> {
        let dead_end = match self.state {
            State::Contradicted => return self.backtrack(),
            State::Clashing(clash) => Some(Reason::Clash(clash)),
            State::Open => self.marks.dead_end(),
        };
        if let Some(reason) = dead_end {
            self.state = State::Contradicted;
            return Some(reason.into());
        }
        let step = techniques::deduce(&self.marks).or_else(|| self.guess(choose))?;
        self.marks.apply(&step);
        Some(step)
    }

    fn guess(&mut self, choose: impl FnOnce(usize) -> usize) -> Option<Move> {
        let reason = self.marks.guess(choose)?;
        let (cell, digit) = reason.placement()?;
        self.guesses.push(Guess { before: self.marks.clone(), cell, digit });
        Some(reason.into())
    }

    fn backtrack(&mut self) -> Option<Move> {
        let Guess { before, cell, digit } = self.guesses.pop()?;
        let step =
            Move { reason: Reason::Backtrack { cell, digit }, eliminated: vec![(cell, digit)] };
        (self.marks, self.state) = (before, State::Open);
        self.marks.apply(&step);
        Some(step)
    }
}

impl Walk for Trail {
    fn step(&mut self, budget: &Budget) -> Result<Option<Step>, Stop> {
        if !self.marks.is_full() {
            budget.check()?;
        }
        Ok(self.advance(|_| 0).map(|step| step.worded(&self.marks.table.shape)))
    }

    fn grid(&self) -> Grid {
        Grid::from_valid(&self.marks.table.shape, &self.marks.digits)
    }

    fn candidates(&self) -> Vec<u32> {
        (0..self.marks.digits.len()).map(|cell| self.marks.possible(cell)).collect()
    }

    fn guesses(&self) -> Vec<(Cell, u8)> {
        let shape = &self.marks.table.shape;
        self.guesses.iter().map(|guess| (shape.cell(guess.cell), guess.digit)).collect()
    }
}

/// The easiest deduction from a position on the way to `solution`, unless it is full. Failing one,
/// the digit of a cell with the fewest candidates.
pub(in crate::craft) fn sure_step(position: &Grid, solution: &Grid) -> Option<Step> {
    let marks = Pencilmarks::new(position);
    let reveal = || {
        let open = (0..marks.digits.len()).filter(|&cell| marks.digits[cell] == 0);
        let cell = open.min_by_key(|&cell| marks.candidates[cell].count_ones())?;
        Some(Reason::Reveal { cell, digit: solution.digits()[cell] }.into())
    };
    // Further rules leave a deduction from the units true, but these shapes' units have no names.
    let shape = position.shape();
    let has_names = !shape.has(Variant::Samurai) && !shape.has(Variant::Latin);
    let deduced = has_names.then(|| techniques::deduce(&marks)).flatten();
    Some(deduced.or_else(reveal)?.worded(shape))
}
