//! Making puzzles: fill a random grid, then take clues out until every one is needed.
//!
//! A seed defines an endless sequence of puzzles, each made from a random stream of its own and
//! from verdicts on which all engines agree. So neither threads nor batching can change it.

use std::collections::VecDeque;
use std::ops::Range;

use super::minimize::LOCKSTEP;
use super::oracle::Effort;
use super::rate::require_graded;
use super::reduce::{Reduced, Reduction, reduce};
use super::{Difficulty, Error, Symmetry, fill, logic};
use crate::engines::Solver;
use crate::search::{Random, fork_join};
use crate::sudoku::{Grid, Shape};

/// Makes puzzles that have one solution and no needless clue.
#[derive(Clone, Debug)]
pub struct Generator {
    seed: u64,
    shape: Shape,
    symmetry: Symmetry,
    difficulty: Option<Difficulty>,
    graded: bool,
}

impl Generator {
    /// A generator of classic 9x9 puzzles, of any difficulty and with no symmetry.
    pub fn new(seed: u64) -> Self {
        let (shape, symmetry) = (Shape::CLASSIC, Symmetry::None);
        Self { seed, shape, symmetry, difficulty: None, graded: false }
    }

    /// Sets the size and rules.
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the symmetry of the clues. Puzzles are then minimal among symmetric sets of clues.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Keeps only the puzzles of one grade. The shape must be the classic one.
    #[must_use]
    pub fn difficulty(self, difficulty: Option<Difficulty>) -> Self {
        Self { difficulty, ..self }
    }

    /// Sets whether to grade every classic puzzle, which takes some time.
    #[must_use]
    pub fn graded(self, graded: bool) -> Self {
        Self { graded, ..self }
    }

    /// The seed's first `count` puzzles, made batch by batch on the solver's threads. An error
    /// ends them. The lower bound of `size_hint` is how many can be had without waiting.
    pub fn puzzles(
        &self,
        solver: &Solver,
        count: u64,
    ) -> impl Iterator<Item = Result<Generated, Error>> + Send + use<> {
        let (generator, workers) = (self.clone(), solver.workers());
        Puzzles { generator, workers, wanted: count, next_stream: 0, ready: VecDeque::new() }
    }

    /// The most puzzles that a thread makes in one batch.
    fn largest_share(&self) -> u64 {
        match self.shape.size() {
            _ if self.shape == Shape::CLASSIC => LOCKSTEP as u64,
            // These gain nothing from lockstep, and should appear as they are made.
            ..=9 => 16,
            _ => 1,
        }
    }

    /// About how many puzzles must be made to find one of the right grade.
    fn rarity(&self) -> u64 {
        match self.difficulty {
            None => 1,
            Some(Difficulty::Simple) => 64,
            Some(_) => 4,
        }
    }

    /// Makes a puzzle from each of these random streams, and keeps those of the right grade.
    fn make(&self, solver: &mut Solver, streams: Range<u64>) -> Vec<Result<Generated, Error>> {
        if let (Some(_), Err(error)) = (self.difficulty, require_graded(&self.shape)) {
            return vec![Err(error)];
        }
        let mut reductions = Vec::new();
        for stream in streams {
            let mut random = Random::new(self.seed, stream);
            let solution = fill::random_grid(&self.shape, &mut random, solver);
            reductions
                .push(solution.map(|grid| Reduction::shuffled(grid, self.symmetry, &mut random)));
            if let Some(Err(_)) = reductions.last() {
                break;
            }
        }
        let graded = (self.graded || self.difficulty.is_some()) && self.shape == Shape::CLASSIC;
        let finish = |Reduced { original, puzzle, minimal }| {
            let difficulty = graded.then(|| logic::grade(&puzzle));
            Generated { puzzle, solution: original, difficulty, minimal }
        };
        let fits =
            |made: &Generated| self.difficulty.is_none() || made.difficulty == self.difficulty;
        let made = reduce(solver, reductions, Effort::Bounded).map(|reduced| reduced.map(finish));
        made.filter(|made| made.as_ref().map_or(true, fits)).collect()
    }
}

struct Puzzles {
    generator: Generator,
    workers: Vec<Solver>,
    /// How many are still to be made.
    wanted: u64,
    next_stream: u64,
    ready: VecDeque<Result<Generated, Error>>,
}

impl Puzzles {
    /// Has each thread make the puzzles of the next few random streams.
    fn make_batch(&mut self) -> Vec<Result<Generated, Error>> {
        let Self { generator, workers, next_stream, .. } = self;
        let tries = self.wanted.saturating_mul(generator.rarity());
        let share = tries.div_ceil(workers.len() as u64).min(generator.largest_share());
        let (first, shares) = (*next_stream, tries.div_ceil(share).min(workers.len() as u64));
        *next_stream += shares * share;
        let starts = (0..shares).map(|index| first + index * share);
        let make = |solver: &mut &mut Solver, start| generator.make(solver, start..start + share);
        fork_join(workers, starts, make).into_iter().flatten().collect()
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.wanted > 0 {
            for made in self.make_batch() {
                if self.wanted > 0 {
                    self.wanted = if made.is_ok() { self.wanted - 1 } else { 0 };
                    self.ready.push_back(made);
                }
            }
        }
        self.ready.pop_front()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let wanted = usize::try_from(self.wanted).ok();
        (self.ready.len(), wanted.and_then(|wanted| wanted.checked_add(self.ready.len())))
    }
}

/// A new puzzle with exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    puzzle: Grid,
    solution: Grid,
    difficulty: Option<Difficulty>,
    minimal: bool,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Its grade, if it is a classic 9x9 and the generator was given a
    /// [`difficulty`](Generator::difficulty) or is [`graded`](Generator::graded).
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.difficulty
    }

    /// Whether every clue (with a symmetry, every set of matching clues) was proved to be needed.
    /// On a large grid, a clue is kept if deciding would take too much work.
    pub fn is_proven_minimal(&self) -> bool {
        self.minimal
    }
}
