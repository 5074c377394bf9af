//! Taking clues out of many unique puzzles in lockstep.
//!
//! Each puzzle tries its clues in turn, and each try waits on the one before. But different
//! puzzles are independent, so every round puts one question from each of them to the solver.
//! One pass is enough: a clue that is needed stays needed when others go.

use super::oracle::{Clue, Effort, Oracle, Trial};
use super::singles::Singles;
use super::{Error, Symmetry};
use crate::engines::Solver;
use crate::search::Random;
use crate::sudoku::Grid;

/// A unique puzzle that is losing clues, an orbit of its symmetry at a time.
pub(super) struct Reduction {
    original: Grid,
    digits: Vec<u8>,
    singles: Option<Singles>,
    symmetry: Symmetry,
    /// The first cell of each orbit that is still undecided. The last one is on trial.
    orbits: Vec<u16>,
    /// The cell on trial. Those before it in its orbit are out already.
    cell: usize,
    stop_at_first_drop: bool,
    /// Whether every clue that was kept is known to be needed.
    proven: bool,
}

/// What is left of a puzzle.
pub(super) struct Reduced {
    pub(super) original: Grid,
    pub(super) puzzle: Grid,
    pub(super) minimal: bool,
}

impl Reduction {
    /// Will drop all the clues that can go, in a random order.
    pub(super) fn shuffled(puzzle: Grid, symmetry: Symmetry, random: &mut Random) -> Self {
        let symmetry = symmetry.draw(random);
        let mut orbits = Vec::with_capacity(puzzle.shape().cells());
        orbits.extend(symmetry.first_cells(puzzle.shape()).map(|cell| cell as u16));
        random.shuffle(&mut orbits);
        Self::new(puzzle, symmetry, orbits)
    }

    /// Will drop only the first clue, in reading order, that can go.
    pub(super) fn first_only(puzzle: Grid) -> Self {
        let cells = (0..puzzle.shape().cells() as u16).rev().collect();
        Self { stop_at_first_drop: true, ..Self::new(puzzle, Symmetry::None, cells) }
    }

    fn new(original: Grid, symmetry: Symmetry, orbits: Vec<u16>) -> Self {
        Self {
            digits: original.digits().to_vec(),
            singles: original.as_classic().map(Singles::new),
            original,
            symmetry,
            cell: orbits.last().map_or(0, |&first| first.into()),
            orbits,
            stop_at_first_drop: false,
            proven: true,
        }
    }

    /// Goes on to the next clue that takes a search to decide, and takes it out on trial.
    fn next_question(&mut self) -> Option<Trial> {
        while !self.orbits.is_empty() {
            let (cell, digit) = (self.cell, self.digits[self.cell]);
            if digit == 0 {
                self.next_cell();
                continue;
            }
            self.toggle(cell);
            if !self.singles.as_ref().is_some_and(|singles| singles.forces(cell, digit)) {
                return Some((self.puzzle(), cell as u16, digit));
            }
            self.drop_clue();
        }
        None
    }

    fn record(&mut self, clue: Clue) {
        match clue {
            Clue::Redundant => self.drop_clue(),
            Clue::Needed => self.keep_orbit(),
            Clue::Unknown => {
                self.proven = false;
                self.keep_orbit();
            }
        }
    }

    fn drop_clue(&mut self) {
        if self.stop_at_first_drop { self.orbits.clear() } else { self.next_cell() }
    }

    fn keep_orbit(&mut self) {
        // The cells that are out run from the orbit's first to the one on trial.
        let mut cell = self.orbits.last().map_or(self.cell, |&first| first.into());
        while cell != self.cell {
            self.toggle(cell);
            cell = self.symmetry.image(cell, self.original.shape());
        }
        self.toggle(cell);
        self.next_orbit();
    }

    fn next_cell(&mut self) {
        self.cell = self.symmetry.image(self.cell, self.original.shape());
        if self.orbits.last() == Some(&(self.cell as u16)) {
            self.next_orbit();
        }
    }

    fn next_orbit(&mut self) {
        self.orbits.pop();
        self.cell = self.orbits.last().map_or(0, |&first| first.into());
    }

    /// Takes one of the original's clues out, or puts it back.
    fn toggle(&mut self, cell: usize) {
        let digit = self.original.digits()[cell];
        self.digits[cell] ^= digit;
        if let Some(singles) = self.singles.as_mut().filter(|_| digit != 0) {
            singles.toggle(cell, digit);
        }
    }

    fn puzzle(&self) -> Grid {
        let shape = self.original.shape();
        let Some(marks) = self.original.pencilmarks() else {
            return Grid::from_valid(shape, &self.digits);
        };
        let dropped = |cell: usize| self.digits[cell] != self.original.digits()[cell];
        let mask = |cell| if dropped(cell) { (1 << shape.size()) - 1 } else { marks[cell] };
        let masks: Vec<u32> = (0..shape.cells()).map(mask).collect();
        Grid::with_candidates(shape, &masks).expect("the masks come from a grid of this shape")
    }
}

/// Runs every reduction to its end. An error among them keeps its place in the results. The
/// solver's timeout is for all the questions about one puzzle.
pub(super) fn reduce(
    solver: &mut Solver,
    mut reductions: Vec<Result<Reduction, Error>>,
    effort: Effort,
) -> impl Iterator<Item = Result<Reduced, Error>> + use<> {
    let suited = reductions.iter_mut().flatten().filter(|it| solver.suits_lanes(&it.original));
    in_lockstep(suited.collect(), solver);
    let mut oracle = Oracle::new(solver, effort);
    let alone = |reduction: Result<Reduction, Error>| {
        let (mut reduction, budget) = (reduction?, oracle.solver.budget());
        while let Some(trial) = reduction.next_question() {
            reduction.record(oracle.ask(&trial, &budget)?);
        }
        let (puzzle, minimal) = (reduction.puzzle(), reduction.proven);
        Ok(Reduced { puzzle, original: reduction.original, minimal })
    };
    Vec::from_iter(reductions.into_iter().map(alone)).into_iter()
}

/// Asks many questions at once, which is how the lane engine is fastest. It leaves off when the
/// time for one puzzle is up, since only going on singly shows which puzzle is the slow one.
fn in_lockstep(mut active: Vec<&mut Reduction>, solver: &mut Solver) {
    let (budget, mut trials) = (solver.budget(), Vec::with_capacity(active.len()));
    loop {
        trials.clear();
        active.retain_mut(|it| it.next_question().map(|trial| trials.push(trial)).is_some());
        if active.is_empty() {
            return;
        }
        let Ok(others) = budget.check().and_then(|()| solver.has_other_solution(&trials)) else {
            // The clues on trial go back.
            return active.into_iter().for_each(|reduction| reduction.toggle(reduction.cell));
        };
        for (reduction, has_other) in active.iter_mut().zip(others) {
            reduction.record(if has_other { Clue::Needed } else { Clue::Redundant });
        }
    }
}
