//! The built-in puzzles, made from a seed.
//!
//! They test whether a solver is right, not whether it is fast: none is built to stall a plain
//! backtracker. They depend only on counts, on which all engines agree, and on DLX's guesses.

use std::ops::RangeInclusive;

use super::{Category, Error};
use crate::craft::{Generated, Generator};
use crate::engines::{Engine, Job, Solver, Status};
use crate::search::{Random, sort_by_rank};
use crate::sudoku::symmetry::Transform;
use crate::sudoku::{Grid, Shape};

/// The most solutions that a puzzle of the kind `Many` has, so that any solver can count them.
pub(super) const MOST_SOLUTIONS: u64 = 500;

pub(super) struct Suite<'a> {
    solver: &'a mut Solver,
    shape: Shape,
    seed: u64,
    /// The minimal puzzles from which all the others are derived.
    stock: Vec<Generated>,
    per_kind: usize,
}

impl<'a> Suite<'a> {
    pub(super) fn new(solver: &'a mut Solver, shape: &Shape, seed: u64) -> Result<Self, Error> {
        let (per_kind, stock) = match shape.size() {
            ..=9 => (24, 240),
            10..=12 => (6, 12),
            _ => (3, 3),
        };
        let generator = Generator::new(seed).shape(shape.clone()).with_repeats();
        let stock = generator.puzzles(solver, stock).collect::<Result<_, _>>()?;
        Ok(Self { solver, shape: shape.clone(), seed, stock, per_kind })
    }

    /// The puzzles of one kind, which don't depend on what other kinds are asked for.
    pub(super) fn puzzles(&mut self, kind: Category) -> Result<Vec<Grid>, Error> {
        let random = &mut Random::new(!self.seed, kind as u64);
        let mut stock = self.stock.clone();
        random.shuffle(&mut stock);
        if kind == Category::Hard {
            let mut dlx = Solver::new().engine(Engine::Dlx).threads(1);
            dlx = dlx.monitor(self.solver.budget().monitor().clone());
            let mut guesses = |puzzle: &Grid| dlx.run(puzzle, Job::Check).ok()?.guesses();
            sort_by_rank(&mut stock, |made| guesses(made.puzzle()).map_or(1, |it| -(it as i64)));
        }
        let mut puzzles: Vec<Vec<u8>> = Vec::new();
        for (turn, made) in stock.iter().enumerate() {
            if puzzles.len() >= self.per_kind {
                break;
            }
            let (minimal, solution) = (made.puzzle().digits(), made.solution().digits());
            // Alternate puzzles have more clues, to vary the depth at which their point shows.
            let base = eased(minimal, solution, if turn % 2 == 0 { 2 } else { 8 }, random);
            match kind {
                Category::Easy => puzzles.push(eased(minimal, solution, 3, random)),
                Category::Minimal | Category::Hard => puzzles.push(minimal.to_vec()),
                Category::Repeat => puzzles.extend([base.clone(), base]),
                Category::Twins => {
                    let grid = Grid::from_valid(&self.shape, &base);
                    let twins =
                        [Transform::turn(&self.shape), Transform::relabelling(&self.shape, random)];
                    let twins = twins.map(|transform| transform.apply(&grid).digits().to_vec());
                    puzzles.extend(std::iter::once(base).chain(twins));
                }
                Category::Full => puzzles.push(solution.to_vec()),
                Category::Two => puzzles.extend(self.loosened(base, 2..=2, random)?),
                Category::Many => {
                    let least = [3, 10, 40][turn % 3];
                    puzzles.extend(self.loosened(base, least..=MOST_SOLUTIONS, random)?);
                }
                Category::None => puzzles.extend(self.spoiled(base, solution, random)),
                Category::Clash => puzzles.push(self.clashing(base, solution, turn, random)),
                Category::Empty => return Ok(vec![Grid::empty(&self.shape)]),
                Category::Mixed | Category::Unique => break,
            }
        }
        Ok(puzzles.iter().map(|digits| Grid::from_valid(&self.shape, digits)).collect())
    }

    /// Takes clues away until the number of solutions is in range, if it ever is.
    fn loosened(
        &mut self,
        mut digits: Vec<u8>,
        wanted: RangeInclusive<u64>,
        random: &mut Random,
    ) -> Result<Option<Vec<u8>>, Error> {
        for cell in shuffled_cells(&digits, |digit| digit != 0, random) {
            let clue = std::mem::take(&mut digits[cell]);
            let puzzle = Grid::from_valid(&self.shape, &digits);
            let outcome = self.solver.run(&puzzle, Job::CountUpTo(wanted.end() + 1))?;
            if let Status::Unfinished(stop) = outcome.status() {
                return Err(stop.into());
            }
            match outcome.count().at_least_u64().unwrap_or(u64::MAX) {
                count if wanted.contains(&count) => return Ok(Some(digits)),
                count if count > *wanted.end() => digits[cell] = clue,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Adds a given that clashes with no other, but is not that of the only solution.
    fn spoiled(&self, digits: Vec<u8>, solution: &[u8], random: &mut Random) -> Option<Vec<u8>> {
        let blanks = shuffled_cells(&digits, |digit| digit == 0, random);
        let choices = |cell| (1..=self.shape.size() as u8).map(move |digit| (cell, digit));
        let wrong = blanks.into_iter().flat_map(choices).filter(|&(c, digit)| digit != solution[c]);
        wrong
            .map(|(cell, digit)| [&digits[..cell], &[digit], &digits[cell + 1..]].concat())
            .find(|digits| Grid::from_valid(&self.shape, digits).clash().is_none())
    }

    /// Copies a digit within one group. The turns go through every rule in each of four settings.
    fn clashing(
        &self,
        base: Vec<u8>,
        solution: &[u8],
        turn: usize,
        random: &mut Random,
    ) -> Vec<u8> {
        let families = self.shape.families();
        let (from, to) = self.pair(&families[turn % families.len()].1, random);
        let digit = solution[from];
        let with_copies = |kept: bool| {
            let pick = |(&given, &truth): (&u8, &u8)| match truth == digit {
                true => digit * u8::from(kept),
                false => given,
            };
            base.iter().zip(solution).map(pick).collect()
        };
        let mut digits = match turn / families.len() % 4 {
            // The blanks can still be filled, so a solver that trusts its givens "solves" it.
            0 => with_copies(true),
            // Only the one rule is broken.
            1 => with_copies(false),
            // There is nothing to search.
            2 => solution.to_vec(),
            // A search that overlooks the clash never ends.
            _ => vec![0; solution.len()],
        };
        (digits[from], digits[to]) = (digit, digit);
        digits
    }

    /// Two cells of one unit of the family, with as few other units in common as can be.
    fn pair(&self, family: &[Vec<usize>], random: &mut Random) -> (usize, usize) {
        let (mut cells, all) = (family.concat(), self.shape.units());
        cells.sort_unstable();
        random.shuffle(&mut cells);
        let from = cells[0];
        let shared = |units: &[Vec<usize>], to| {
            units.iter().filter(|unit| unit.contains(&from) && unit.contains(&to)).count()
        };
        let peers = cells[1..].iter().copied().filter(|&to| shared(family, to) > 0);
        (from, peers.min_by_key(|&to| shared(&all, to)).expect("a unit has at least four cells"))
    }
}

/// Fills one in every `step` blanks from the solution.
fn eased(puzzle: &[u8], solution: &[u8], step: usize, random: &mut Random) -> Vec<u8> {
    let mut digits = puzzle.to_vec();
    for cell in shuffled_cells(puzzle, |digit| digit == 0, random).into_iter().step_by(step) {
        digits[cell] = solution[cell];
    }
    digits
}

fn shuffled_cells(digits: &[u8], wanted: fn(u8) -> bool, random: &mut Random) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..digits.len()).filter(|&cell| wanted(digits[cell])).collect();
    random.shuffle(&mut cells);
    cells
}
