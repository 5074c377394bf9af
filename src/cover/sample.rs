//! Drawing solutions exactly uniformly, by counts.
//!
//! A sample is a random rank among all the solutions. At each branch the alternatives are counted
//! until the rank falls within one of them, which leads down to the solution of that rank (Nijenhuis
//! and Wilf, *Combinatorial Algorithms*, 1978).

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::board::Move;
use super::count::Memory;
use super::factors::{Factor, Product};
use super::matrix::Matrix;
use super::policy::{self, Engine};
use super::portfolio::{Portfolio, new_search};
use super::solutions::ascending;
use super::tuning;
use super::turn::Resumable;
use super::walk::{Event, Walk};
use crate::search::{Budget, Number, Random, Stop};

/// Draws solutions. Which ones depends on the matrix, the engine and the seed alone.
pub(crate) struct Sampler {
    factors: Vec<Factor>,
    engine: Engine,
    portfolio: fn(&Arc<Matrix>, Engine) -> Portfolio,
    assumptions: Vec<Move>,
    seed: u64,
    drawn: u64,
    /// Per factor, made for the first sample.
    trees: Vec<CountedTree>,
}

struct CountedTree {
    total: BigUint,
    walk: Walk,
    /// The kind of search that won the count of the whole.
    counter: Box<dyn Resumable>,
    /// From a branch's number and the index of an alternative, to that subtree's number and count.
    /// The root is number 0.
    counts: FxHashMap<(usize, usize), (usize, Number)>,
}

impl Sampler {
    pub(crate) fn new(
        matrix: &Arc<Matrix>,
        engine: Engine,
        assumptions: &[Move],
        seed: u64,
    ) -> Self {
        let (factors, assumptions) = (vec![Factor::whole(matrix)], assumptions.to_vec());
        Self {
            factors,
            engine,
            portfolio: Portfolio::new,
            assumptions,
            seed,
            drawn: 0,
            trees: Vec::new(),
        }
    }

    /// For a matrix whose items may be in any order, and of several factors.
    pub(super) fn unordered(matrix: &Arc<Matrix>, engine: Engine, seed: u64) -> Self {
        Self {
            factors: Factor::all_of(matrix),
            portfolio: Portfolio::unordered,
            ..Self::new(matrix, engine, &[], seed)
        }
    }

    /// The options of the next sample, or `None` if there is no solution.
    pub(crate) fn draw(&mut self, budget: &Budget) -> Result<Option<Vec<u32>>, Stop> {
        if self.trees.is_empty() && self.factors.len() > 1 {
            // One factor with no solution spares the count of all the others.
            let all = Product { factors: &self.factors, engine: self.engine, threads: 1, budget };
            match all.count(Some(1)).0.count.stopped_by() {
                None => return Ok(None),
                Some(Stop::Limit) => {}
                Some(stop) => return Err(stop),
            }
        }
        while let Some(factor) = self.factors.get(self.trees.len()) {
            self.trees.push(self.count(&factor.matrix, budget)?);
        }
        if self.trees.iter().any(|tree| tree.total == BigUint::ZERO) {
            return Ok(None);
        }
        budget.check()?;
        let (mut random, mut sample) = (Random::new(self.seed, self.drawn), Vec::new());
        self.drawn += 1;
        for (factor, tree) in self.factors.iter().zip(&mut self.trees) {
            let options =
                tree.unrank(&self.assumptions, random.exactly_below(&tree.total), budget)?;
            sample.extend(options.into_iter().map(|option| factor.number(option)));
        }
        Ok(Some(sample))
    }

    /// Counts on one thread, since the winner decides the order of the ranks.
    fn count(&self, matrix: &Arc<Matrix>, budget: &Budget) -> Result<CountedTree, Stop> {
        let mut portfolio = (self.portfolio)(matrix, self.engine);
        let result = portfolio.count(&self.assumptions, None, 1, budget);
        result.count.stopped_by().map_or(Ok(()), Err)?;
        let matrix = portfolio.matrix();
        Ok(CountedTree {
            total: result.count.at_least(),
            walk: Walk::new(policy::board(self.engine, matrix), result.leader.fixed_rule()),
            counter: new_search(result.leader, self.engine, matrix, &Memory::new()),
            counts: FxHashMap::default(),
        })
    }
}

impl CountedTree {
    fn unrank(
        &mut self,
        assumptions: &[Move],
        mut rank: BigUint,
        budget: &Budget,
    ) -> Result<Vec<u32>, Stop> {
        self.walk.start(assumptions);
        let mut branch = Some(0);
        while self.walk.advance() == Event::Entered {
            for index in 0.. {
                let (subtree, count) = self.count(branch, index, budget)?;
                if rank < count {
                    self.walk.retain(|other, _| other == index);
                    branch = subtree;
                    break;
                }
                rank -= count;
            }
        }
        Ok(self.walk.taken().collect())
    }

    /// The number, if it has one, and the count of an alternative of the branch just entered.
    fn count(
        &mut self,
        branch: Option<usize>,
        index: usize,
        budget: &Budget,
    ) -> Result<(Option<usize>, BigUint), Stop> {
        if let Some((subtree, count)) = branch.and_then(|it| self.counts.get(&(it, index))) {
            return Ok((Some(*subtree), count.to_big()));
        }
        self.counter.start(&[self.walk.path(), &[self.walk.alternatives()[index]]].concat());
        let mut count = Number::default();
        let end = loop {
            let turn = self.counter.resume(tuning::TICKS_PER_CHECK, u64::MAX);
            count += &turn.found;
            let in_budget = budget.check();
            if turn.is_finished || in_budget.is_err() {
                break in_budget;
            }
        };
        budget.monitor().record(self.counter.name(), self.counter.work());
        end?;
        let subtree = self.counts.len() + 1;
        let branch = branch.filter(|_| subtree <= tuning::MOST_COUNTS_KEPT);
        self.counts.extend(branch.map(|branch| ((branch, index), (subtree, count.clone()))));
        Ok((branch.map(|_| subtree), count.to_big()))
    }
}

/// The iterator of [`Solver::samples`](super::Solver::samples). It has no end, unless there is no
/// solution, or the search is cut short: then its last item is an error.
pub struct Samples {
    /// `None` once it has ended.
    sampler: Option<Sampler>,
    budget: Budget,
}

impl Samples {
    pub(super) fn new(sampler: Sampler, budget: Budget) -> Self {
        Self { sampler: Some(sampler), budget }
    }
}

impl Iterator for Samples {
    type Item = Result<Vec<usize>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.sampler.as_mut()?.draw(&self.budget).transpose();
        self.sampler.take_if(|_| !matches!(drawn, Some(Ok(_))));
        Some(drawn?.map(ascending))
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}
