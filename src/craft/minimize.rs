//! Dropping the clues that a puzzle does not need, and testing that it has none.

use super::carve::{Carved, Carving, carve};
use super::error::require_unique;
use super::oracle::Effort;
use super::{Error, Random, Symmetry};
use crate::engines::{Job, Solver};
use crate::sudoku::{Cell, Grid};

/// Drops clues from puzzles or full grids, in a seeded order, while the solution stays unique.
#[derive(Clone, Debug)]
pub struct Minimizer {
    seed: u64,
    symmetry: Symmetry,
}

impl Minimizer {
    /// A minimizer that tries clues one by one, in an order drawn from the seed and the puzzle.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None }
    }

    /// Keeps or drops together the clues that a symmetry maps to each other.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Minimizes many puzzles, far faster than one by one. The results are in input order, and
    /// none depends on the other puzzles. Pencilmarks other than givens are kept.
    pub fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl IntoIterator<Item = &'a Grid>,
    ) -> Vec<Result<Minimized, Error>> {
        let start = |puzzle: &Grid| {
            let mut random = Random::for_bytes(self.seed, puzzle.digits());
            Carving::shuffled(puzzle.clone(), self.symmetry, &mut random)
        };
        let finish = |Carved { puzzle, minimal, .. }| Minimized { puzzle, minimal };
        carve_unique(solver, puzzles, Effort::Bounded, start, finish)
    }
}

/// A puzzle with fewer clues and the same single solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimized {
    puzzle: Grid,
    minimal: bool,
}

impl Minimized {
    /// The smaller puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// Whether every clue (with a symmetry, every set of matching clues) was proved to be needed.
    /// On a large grid, a clue is kept if deciding would take too much work.
    pub fn is_proven_minimal(&self) -> bool {
        self.minimal
    }
}

/// For each unique puzzle, the first given that it can do without, or `None` if it is minimal.
/// The results are in input order.
pub fn redundant_clue<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Option<Cell>, Error>> {
    let start = |puzzle: &Grid| Carving::first_only(puzzle.clone());
    let finish = |Carved { original, puzzle, .. }| {
        let dropped = original.digits().iter().zip(puzzle.digits()).position(|(a, b)| a != b);
        dropped.map(|cell| Cell::at(cell, puzzle.shape().size()))
    };
    carve_unique(solver, puzzles, Effort::Unbounded, start, finish)
}

/// Puzzles carved in lockstep: enough to keep the lanes full, and few enough to stay in cache.
pub(super) const LOCKSTEP: usize = 2048;

fn carve_unique<'a, T>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
    effort: Effort,
    start: impl Fn(&Grid) -> Carving,
    finish: impl Fn(Carved) -> T,
) -> Vec<Result<T, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let mut results = Vec::with_capacity(puzzles.len());
    for group in puzzles.chunks(LOCKSTEP) {
        let checks = solver.run_batch(group.iter().copied(), Job::Check).into_iter().zip(group);
        let carvings = checks.map(|(check, puzzle)| require_unique(check).map(|()| start(puzzle)));
        results.extend(carve(solver, carvings.collect(), effort).map(|carved| carved.map(&finish)));
    }
    results
}
