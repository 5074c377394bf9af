//! Sudoku as an exact cover: encode, search, decode.

mod matrices;

use std::sync::Arc;

use super::outcome::{Job, Outcome, Status};
use super::searcher::{Searcher, Visitor};
use super::symmetry::Interchangeable;
use crate::cover::{self, Cube, Move, Portfolio, RaceResult, Sampler};
use crate::search::{Budget, Count, Estimate, Stop};
use crate::sudoku::encoding::Encoding;
use crate::sudoku::{Grid, Shape};

/// A count that ends within this many steps has no use for threads.
const SHORT_COUNT_STEPS: u64 = 20_000;

/// A puzzle with several solutions is given the first that restarts meet, whichever search showed
/// that there are several, unless they need more steps than this: about a second's worth.
const FIRST_SOLUTION_STEPS: u64 = 4_000_000;

/// One of the exact-cover engines, for every size and rule. It keeps the matrix and the links of the
/// last shape that it met.
#[derive(Debug, Default)]
pub(crate) struct ExactCover {
    engine: cover::Engine,
    loaded: Option<Loaded>,
}

/// A shape's matrix, and a puzzle on it.
#[derive(Debug)]
struct Loaded {
    encoding: Encoding,
    portfolio: Portfolio,
    assumptions: Vec<Move>,
}

impl ExactCover {
    pub(super) fn new(engine: cover::Engine) -> Self {
        Self { engine, loaded: None }
    }

    /// Does a job by restarts alone, or gives up after about so many steps. Whether it does depends
    /// on its arguments alone.
    pub(crate) fn run_within(
        &mut self,
        puzzle: &Grid,
        job: Job,
        steps: u64,
        budget: &Budget,
    ) -> Option<Outcome> {
        let Loaded { encoding, portfolio, assumptions } = self.load(puzzle);
        let restarts = portfolio.restarts();
        let count = restarts.count_within(assumptions, job.limit(), steps, budget)?;
        let solution = decode(encoding, job, restarts.first_solution());
        Some(Outcome { count, solution, guesses: Some(restarts.guesses()) })
    }

    /// Estimates the number of solutions in the time that is left, or in a second if there is no
    /// deadline.
    pub(super) fn estimate(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        budget: &Budget,
        threads: usize,
    ) -> Estimate {
        let Loaded { encoding, assumptions, .. } = self.load(puzzle);
        let (matrix, assumptions) = (encoding.matrix().clone(), assumptions.clone());
        let engine = self.engine;
        let count = |half: &Budget| self.count(puzzle, Job::Count, half, threads).0;
        cover::estimate(&matrix, engine, &assumptions, seed, budget, count)
    }

    /// The cubes of a cut, as puzzles. They do not depend on the engine.
    pub(super) fn split(
        &mut self,
        puzzle: &Grid,
        cut: impl FnOnce(&Portfolio, &[Move]) -> Result<Vec<Cube>, Stop>,
    ) -> Result<Vec<Grid>, Stop> {
        let Loaded { encoding, assumptions, .. } = self.load(puzzle);
        let placements = Arc::new(matrices::placements(encoding));
        let cubes = cut(&Portfolio::new(&placements, cover::Engine::Dlx), assumptions)?;
        Ok(cubes.iter().map(|cube| encoding.narrow(puzzle, &cube.assumptions)).collect())
    }

    /// Counts up to the job's limit, with interchangeable digits divided out, and gives a solution
    /// if the job wants one.
    fn count(
        &mut self,
        puzzle: &Grid,
        job: Job,
        budget: &Budget,
        threads: usize,
    ) -> (RaceResult, Option<Grid>) {
        let (engine, limit) = (self.engine, job.limit());
        let Loaded { encoding, portfolio, assumptions } = self.load(puzzle);
        let Some(alike) = interchangeable(puzzle) else {
            let verdict = portfolio.count(assumptions, limit, threads, budget);
            return (verdict, decode(encoding, job, portfolio.solution()));
        };
        let mut ordered = Portfolio::new(&Arc::new(matrices::in_order(encoding, &alike)), engine);
        let order = alike.order();
        let enough = limit.map(|limit| limit.div_ceil(u64::try_from(&order).unwrap_or(u64::MAX)));
        let verdict = ordered.count(assumptions, enough, threads, budget).times(&order, limit);
        (verdict, decode(encoding, job, ordered.solution()))
    }

    fn load(&mut self, puzzle: &Grid) -> &mut Loaded {
        self.loaded.take_if(|loaded| loaded.encoding.shape() != puzzle.shape());
        let loaded = self.loaded.get_or_insert_with(|| {
            let encoding = Encoding::new(puzzle.shape());
            let portfolio = Portfolio::new(encoding.matrix(), self.engine);
            Loaded { encoding, portfolio, assumptions: Vec::new() }
        });
        loaded.encoding.assumptions(puzzle, &mut loaded.assumptions);
        loaded
    }
}

impl Searcher for ExactCover {
    fn takes(&self, _: &Shape) -> bool {
        true
    }

    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        match self.engine {
            _ if job.wants_few() => Some(self.run(puzzle, job, budget, 1)),
            cover::Engine::Auto | cover::Engine::Dlx => {
                self.run_within(puzzle, job, SHORT_COUNT_STEPS, budget)
            }
            cover::Engine::Learning => None,
        }
    }

    /// Does a job. Of [`Job::CountPart`] it heeds only the limit.
    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome {
        // On more threads, which solution is met first would be a matter of chance.
        let threads = if job == Job::Solve { 1 } else { threads };
        let (verdict, solution) = self.count(puzzle, job, budget, threads);
        let is_first = verdict.is_by_restarts();
        let mut outcome =
            Outcome { count: verdict.count, solution, guesses: Some(verdict.guesses) };
        if job == Job::Solve
            && outcome.status() == Status::Multiple
            && self.engine != cover::Engine::Learning
            && (!is_first || interchangeable(puzzle).is_some())
            && let Some(first) = self.run_within(puzzle, Job::First, FIRST_SOLUTION_STEPS, budget)
        {
            outcome.solution = first.solution.or(outcome.solution);
        }
        outcome
    }

    fn list(&mut self, puzzle: &Grid, budget: &Budget, visit: Visitor) -> Option<Count> {
        let Loaded { encoding, portfolio, assumptions } = self.load(puzzle);
        let restarts = portfolio.restarts();
        Some(restarts.for_each(assumptions, budget, &mut |it| visit(encoding.decode(it))))
    }

    fn sample(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        budget: &Budget,
        visit: Visitor,
    ) -> Option<Count> {
        let engine = self.engine;
        let Loaded { encoding, assumptions, .. } = self.load(puzzle);
        let (mut sampler, mut shown) =
            (Sampler::new(encoding.matrix(), engine, assumptions, seed), 0);
        let stop = loop {
            match sampler.draw(budget) {
                Ok(Some(options)) => {
                    shown += 1;
                    if visit(encoding.decode(options)).is_break() {
                        break Some(Stop::Limit);
                    }
                }
                end => break end.err(),
            }
        };
        Some(Count::new(shown, stop))
    }
}

/// [`Interchangeable::of`], but quick for the usual puzzle, whose givens lack at most one digit.
fn interchangeable(puzzle: &Grid) -> Option<Interchangeable> {
    let given = puzzle.digits().iter().fold(0_u32, |given, digit| given | 1 << digit) >> 1;
    let unused = puzzle.shape().size() - given.count_ones() as usize;
    (unused > 1).then(|| Interchangeable::of(puzzle)).flatten()
}

fn decode(encoding: &Encoding, job: Job, options: Option<&[u32]>) -> Option<Grid> {
    options.filter(|_| job.wants_solution()).map(|it| encoding.decode(it.iter().copied()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warm_engine_allocates_nothing() {
        // Unique, with many solutions, with none, and with a clash. None has interchangeable digits,
        // which would call for a matrix of their own.
        let puzzles = [
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
            "...2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5......6.4..6....1",
            "82.........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
            "88.........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
        ];
        let puzzles: [Grid; 4] = puzzles.map(|puzzle| puzzle.parse().unwrap());
        let (mut dlx, budget) = (ExactCover::default(), Budget::default());
        let mut solve_all = || {
            for puzzle in &puzzles {
                dlx.run(puzzle, Job::Solve, &budget, 1);
            }
        };
        assert!(allocation_counter::measure(&mut solve_all).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut solve_all).count_total, 0);
    }
}
