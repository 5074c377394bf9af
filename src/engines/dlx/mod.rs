//! Sudoku on Dancing Links: encode, search, decode.

mod symmetry;

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::outcome::{Job, Outcome};
use super::search::{Search, Visitor};
use super::symmetry::Interchangeable;
use crate::cover::{self, Hunt, Links, Piece, Plan, Quota, Step};
use crate::search::{Budget, Count, Part, Stop};
use crate::sudoku::encoding::Encoding;
use crate::sudoku::{Grid, Shape};

/// Up to this limit a count is a hunt, which has no heavy tails.
const FEW_SOLUTIONS: u64 = 1000;

/// A count that ends within this many steps has no use for threads, symmetry or the cache.
const SHORT_COUNT_STEPS: u64 = 20_000;

/// The engine for every size and variant. It keeps the links of the last shape that it met.
#[derive(Debug, Default)]
pub(crate) struct Dlx {
    loaded: Option<Loaded>,
    hunt: Hunt,
}

/// A shape's matrix, and a puzzle on it.
#[derive(Debug)]
struct Loaded {
    encoding: Encoding,
    links: Links,
    premises: Vec<Step>,
}

impl Dlx {
    /// Does a job. Of [`Job::CountPart`] it heeds only the limit.
    pub(crate) fn run(
        &mut self,
        puzzle: &Grid,
        job: Job,
        budget: &Budget,
        threads: usize,
    ) -> Outcome {
        if job.limit().is_some_and(|limit| limit <= FEW_SOLUTIONS) {
            return self.run_within(puzzle, job, u64::MAX, budget).expect(Quota::ENDLESS);
        }
        if let Some(outcome) = self.run_within(puzzle, job, SHORT_COUNT_STEPS, budget) {
            return outcome;
        }
        // A hard puzzle with few solutions or none is still best hunted.
        let few = self.run(puzzle, Job::CountUpTo(FEW_SOLUTIONS), budget, threads);
        if few.count.stopped_by() != Some(Stop::Limit) {
            return few;
        }
        let mut many = self.count_many(puzzle, job.limit(), budget, threads);
        if many.count.at_least() < few.count.at_least() {
            many.count = Count::new(FEW_SOLUTIONS, many.count.stopped_by());
        }
        many
    }

    /// Does a job on one thread, or gives up after about `max_nodes` placements of a digit. Whether
    /// it does depends on its arguments alone.
    pub(crate) fn run_within(
        &mut self,
        puzzle: &Grid,
        job: Job,
        max_nodes: u64,
        budget: &Budget,
    ) -> Option<Outcome> {
        let Loaded { encoding, links, premises } = load(&mut self.loaded, puzzle);
        let quota = Quota { solutions: job.limit(), steps: max_nodes };
        let count = self.hunt.run(links, premises, quota, budget)?;
        let solution = (job.wants_solution() && count.at_least_u64() != Some(0))
            .then(|| encoding.decode(self.hunt.solution().iter().copied()));
        Some(Outcome { count, solution, guesses: Some(self.hunt.work().guesses) })
    }

    /// Shows `visit` the solutions in a fixed order, until it breaks, which counts as
    /// [`Stop::Limit`].
    pub(crate) fn for_each_solution(
        &mut self,
        puzzle: &Grid,
        budget: &Budget,
        visit: &mut dyn FnMut(Grid) -> ControlFlow<()>,
    ) -> Count {
        let Loaded { encoding, links, premises } = load(&mut self.loaded, puzzle);
        let mut visit = |options: &[u32]| visit(encoding.decode(options.iter().copied()));
        self.hunt.for_each(links, premises, budget, &mut visit)
    }

    /// Puzzles whose counts add up to that of one part of this one's. They depend on the arguments
    /// alone.
    pub(crate) fn part(
        &mut self,
        puzzle: &Grid,
        part: Part,
        budget: &Budget,
    ) -> Result<Vec<Grid>, Stop> {
        let Loaded { encoding, links, premises } = load(&mut self.loaded, puzzle);
        let pieces = cover::pieces_of_part(links, premises, part, budget)?;
        Ok(pieces.iter().map(|piece| encoding.narrow(puzzle, &piece.premises)).collect())
    }

    fn count_many(
        &mut self,
        puzzle: &Grid,
        limit: Option<u64>,
        budget: &Budget,
        threads: usize,
    ) -> Outcome {
        let Loaded { encoding, premises, .. } = load(&mut self.loaded, puzzle);
        let (matrix, order) = match Interchangeable::of(puzzle) {
            Some(alike) => (Arc::new(symmetry::break_in(encoding, &alike)), alike.order()),
            None => (encoding.matrix().clone(), BigUint::from(1_u8)),
        };
        let enough =
            limit.map(|limit| u64::try_from(&order).map_or(1, |order| limit.div_ceil(order)));
        let plan = Plan::new(&matrix, cover::Engine::Dlx, threads);
        let census = cover::count(plan, vec![Piece::whole(premises)], enough, budget);
        let count = match (census.count.stopped_by(), limit) {
            (Some(Stop::Limit), Some(limit)) => Count::new(limit, Some(Stop::Limit)),
            (stop, _) => Count::big(census.count.at_least() * order, stop),
        };
        Outcome { count, solution: None, guesses: Some(census.work.guesses) }
    }
}

impl Search for Dlx {
    fn takes(&self, _: &Shape) -> bool {
        true
    }

    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        self.run_within(puzzle, job, if job.wants_few() { u64::MAX } else { 20_000 }, budget)
    }

    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome {
        Dlx::run(self, puzzle, job, budget, threads)
    }

    fn list(&mut self, puzzle: &Grid, budget: &Budget, visit: Visitor) -> Option<Count> {
        Some(self.for_each_solution(puzzle, budget, visit))
    }
}

fn load<'a>(slot: &'a mut Option<Loaded>, puzzle: &Grid) -> &'a mut Loaded {
    slot.take_if(|loaded| loaded.encoding.shape() != puzzle.shape());
    let loaded = slot.get_or_insert_with(|| {
        let encoding = Encoding::new(puzzle.shape());
        Loaded { links: Links::new(encoding.matrix().clone()), encoding, premises: Vec::new() }
    });
    loaded.encoding.premises(puzzle, &mut loaded.premises);
    loaded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_warm_engine_allocates_nothing() {
        // Unique, with many solutions, with none, and with a clash.
        let puzzles = [
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
            ".....6....59.....82....8....45........3........6..3.54...325..6..................",
            ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
            "11...............................................................................",
        ];
        let puzzles: [Grid; 4] = puzzles.map(|puzzle| puzzle.parse().unwrap());
        let (mut dlx, budget) = (Dlx::default(), Budget::default());
        let mut solve_all = || {
            for puzzle in &puzzles {
                dlx.run(puzzle, Job::Solve, &budget, 1);
            }
        };
        assert!(allocation_counter::measure(&mut solve_all).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut solve_all).count_total, 0);
    }
}
