//! Dropping the clues that a puzzle does not need, and testing that it has none.

use super::error::{finished, require_unique};
use super::oracle::{Clue, Effort, Oracle};
use super::reduce::{Reduced, Reduction, reduce};
use super::{Error, Symmetry};
use crate::engines::{Job, Solver, Status};
use crate::search::Random;
use crate::sudoku::{Cell, Constraint, Grid};

/// Drops clues from puzzles or full grids, in a seeded order, while the solution stays unique.
#[derive(Clone, Debug)]
pub struct Minimizer {
    seed: u64,
    symmetry: Symmetry,
    constraints: bool,
}

impl Minimizer {
    /// A minimizer that tries clues one by one, in an order drawn from the seed and the puzzle.
    pub fn new(seed: u64) -> Self {
        Self { seed, symmetry: Symmetry::None, constraints: false }
    }

    /// Keeps or drops together the clues that a symmetry maps to each other.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets whether to go on, after the givens, to drop the needless cages, lines and other
    /// constraints. That has the solver's timeout anew.
    #[must_use]
    pub fn constraints(self, constraints: bool) -> Self {
        Self { constraints, ..self }
    }

    /// Minimizes many puzzles, far faster than one by one. The results are in input order, and
    /// none depends on the other puzzles. Pencilmarks other than givens are kept. The solver's
    /// timeout holds for each puzzle.
    pub fn run<'a>(
        &self,
        solver: &mut Solver,
        puzzles: impl IntoIterator<Item = &'a Grid>,
    ) -> Vec<Result<Minimized, Error>> {
        let start = |puzzle: &Grid| {
            let mut random = Random::for_bytes(self.seed, puzzle.digits());
            Reduction::shuffled(puzzle.clone(), self.symmetry, &mut random)
        };
        let finish =
            |Reduced { puzzle, minimal, .. }| Minimized { puzzle, minimal, dropped: Vec::new() };
        let reduced = reduce_unique(solver, puzzles, Effort::Bounded, start, finish);
        if !self.constraints {
            return reduced;
        }
        reduced.into_iter().map(|smaller| self.drop_constraints(solver, smaller?)).collect()
    }

    fn drop_constraints(
        &self,
        solver: &mut Solver,
        mut smaller: Minimized,
    ) -> Result<Minimized, Error> {
        let (whole, budget) = (smaller.puzzle.clone(), solver.budget());
        let mut oracle = Oracle::new(solver, Effort::Bounded);
        let all = whole.shape().constraints();
        let (mut order, mut is_kept) = (Vec::from_iter(0..all.len()), vec![true; all.len()]);
        Random::for_bytes(self.seed, whole.digits()).shuffle(&mut order);
        for place in order {
            let rest = keeping(&whole, |other| is_kept[other] && other != place);
            match oracle.ask_without(&rest, &budget)? {
                Clue::Redundant => (smaller.puzzle, is_kept[place]) = (rest, false),
                Clue::Needed => {}
                Clue::Unknown => smaller.minimal = false,
            }
        }
        smaller.dropped.extend(all.iter().zip(is_kept).filter(|it| !it.1).map(|it| it.0.clone()));
        Ok(smaller)
    }
}

/// A puzzle with fewer clues and the same single solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimized {
    puzzle: Grid,
    minimal: bool,
    dropped: Vec<Constraint>,
}

impl Minimized {
    /// The smaller puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The [constraints](Minimizer::constraints) that were dropped, in their order.
    pub fn dropped(&self) -> &[Constraint] {
        &self.dropped
    }

    /// Whether every clue (with a symmetry, every set of matching clues) was proved to be needed.
    /// On a large grid, a clue is kept if deciding would take too much work.
    pub fn is_proven_minimal(&self) -> bool {
        self.minimal
    }
}

/// For each unique puzzle, the first given that it can do without, or `None` if it needs them all.
/// The results are in input order.
pub fn redundant_clue<'a>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
) -> Vec<Result<Option<Cell>, Error>> {
    let start = |puzzle: &Grid| Reduction::first_only(puzzle.clone());
    let finish = |Reduced { original, puzzle, .. }| {
        let dropped = original.digits().iter().zip(puzzle.digits()).position(|(a, b)| a != b);
        dropped.map(|cell| puzzle.shape().cell(cell))
    };
    reduce_unique(solver, puzzles, Effort::Unbounded, start, finish)
}

/// The first digit that a pencilmark puzzle could have back in a cell, other than a given's,
/// without gaining a solution. A puzzle is minimal if it has neither this nor a [`redundant_clue`].
pub fn redundant_elimination(
    solver: &mut Solver,
    puzzle: &Grid,
) -> Result<Option<(Cell, u8)>, Error> {
    let (shape, marks) = (puzzle.shape(), puzzle.pencilmarks().unwrap_or_default());
    for (cell, mask) in marks.iter().enumerate().filter(|(_, mask)| !mask.is_power_of_two()) {
        for bit in (0..shape.size()).filter(|bit| mask >> bit & 1 == 0) {
            let mut masks = marks.to_vec();
            masks[cell] = 1 << bit;
            let forced = Grid::with_candidates(shape, &masks).expect("the masks fit the shape");
            if finished(solver.run(&forced, Job::CountUpTo(1)))?.status() == Status::None {
                return Ok(Some((shape.cell(cell), bit as u8 + 1)));
            }
        }
    }
    Ok(None)
}

/// The first cage, line or other constraint that a unique puzzle can do without.
pub fn redundant_constraint<'a>(
    solver: &mut Solver,
    puzzle: &'a Grid,
) -> Result<Option<&'a Constraint>, Error> {
    let budget = solver.budget();
    require_unique(solver.run(puzzle, Job::Check))?;
    let mut oracle = Oracle::new(solver, Effort::Unbounded);
    for (place, constraint) in puzzle.shape().constraints().iter().enumerate() {
        let rest = keeping(puzzle, |other| other != place);
        if oracle.ask_without(&rest, &budget)? == Clue::Redundant {
            return Ok(Some(constraint));
        }
    }
    Ok(None)
}

/// The puzzle with only the constraints whose places pass a test.
fn keeping(puzzle: &Grid, is_kept: impl Fn(usize) -> bool) -> Grid {
    let all = puzzle.shape().constraints().iter().enumerate();
    let kept = all.filter(|&(place, _)| is_kept(place)).map(|(_, it)| it.clone());
    let shape = puzzle.shape().without_constraints().with_constraints(kept);
    puzzle.reshaped(&shape.expect("they were valid among more")).expect("the size is the same")
}

/// Puzzles reduced in lockstep: enough to keep the lanes full, and few enough to stay in cache.
pub(super) const LOCKSTEP: usize = 2048;

fn reduce_unique<'a, T>(
    solver: &mut Solver,
    puzzles: impl IntoIterator<Item = &'a Grid>,
    effort: Effort,
    start: impl Fn(&Grid) -> Reduction,
    finish: impl Fn(Reduced) -> T,
) -> Vec<Result<T, Error>> {
    let puzzles: Vec<&Grid> = puzzles.into_iter().collect();
    let mut results = Vec::with_capacity(puzzles.len());
    for group in puzzles.chunks(LOCKSTEP) {
        let checks = solver.run_batch(group.iter().copied(), Job::Check).into_iter().zip(group);
        let reductions =
            checks.map(|(check, puzzle)| require_unique(check).map(|()| start(puzzle)));
        results.extend(
            reduce(solver, reductions.collect(), effort).map(|reduced| reduced.map(&finish)),
        );
    }
    results
}
