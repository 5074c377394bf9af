//! The band engine: counts a classic grid without visiting its solutions.
//!
//! The three bands touch only through their columns. Say which column of its box holds each
//! digit, a *split* of the box, and the bands can be filled independently. So
//!
//! ```text
//! count = Σ  fillings(top) · fillings(middle) · fillings(bottom)
//! ```
//!
//! over a *triple* of splits for each stack. A band's fillings do not depend on the order of the
//! columns in a box, which leaves a table of 280³ numbers at most. The idea of factoring by bands is
//! that of Felgenhauer and Jarvis, "Enumerating possible Sudoku grids" (2005).
//!
//! `splits` and `chute` list the triples, `band` counts fillings, and `factors` holds both for a
//! puzzle. `kernel` adds up the products, and `sample` draws solutions by the same sums.

mod band;
mod chute;
mod factors;
mod kernel;
mod sample;
mod splits;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::outcome::{Job, Outcome};
use super::searcher::{Cubes, Searcher, Visitor};
use super::vector::Backend;
use crate::search::{Budget, Count, Part, Stop, Work, fork_join, unpoisoned};
use crate::sudoku::Grid;
use factors::Factors;
use sample::Sampler;

/// The products that take a few milliseconds. A sum of more is worth starting threads for.
const PRODUCTS_PER_THREAD: u64 = 100_000_000;

/// The most samples that are drawn together, before the first of them is shown.
const MOST_DRAWS: u64 = 4096;

/// The band engine.
#[derive(Debug)]
pub(super) struct Bands {
    backend: Backend,
}

impl Default for Bands {
    fn default() -> Self {
        Self { backend: Backend::chosen() }
    }
}

impl Bands {
    /// Shows `count` the cubes of a part, for another engine to give what this one would.
    pub(super) fn with_cubes<R>(puzzle: &Grid, part: Part, count: impl FnOnce(Cubes) -> R) -> R {
        count(&mut Factors::new(puzzle).cubes(puzzle, part))
    }

    fn count(&self, factors: &Factors, job: Job, budget: &Budget, threads: usize) -> Outcome {
        let part = if let Job::CountPart { part, .. } = job { part } else { Part::WHOLE };
        let (limit, symmetries) = (job.limit(), factors.symmetries());
        // A Sudoku has fewer than 2^73 solutions.
        let total = Mutex::new(0u128);
        let mut stop = None;
        let outer = factors.outer.iter().enumerate().take_while(|&(done, _)| {
            let found = *unpoisoned(total.lock());
            let share = done as f64 / factors.outer.len() as f64;
            budget.monitor().report(found.try_into().unwrap_or(u64::MAX), Some(share));
            let is_enough = limit.is_some_and(|limit| found >= limit.into());
            stop = budget.check().err().or(is_enough.then_some(Stop::Limit));
            stop.is_none()
        });
        let sums = (0..threads).map(|_| kernel::sum(factors, self.backend));
        fork_join(sums, outer, |sum, (index, (outer, _))| {
            let mut by_weight = BTreeMap::<u64, Vec<_>>::new();
            factors
                .middle(index, part)
                .for_each(|(it, weight)| by_weight.entry(weight).or_default().push(it));
            for (weight, middle) in by_weight {
                let found = sum(outer, &middle) * u128::from(weight * symmetries);
                *unpoisoned(total.lock()) += found;
                budget
                    .monitor()
                    .record("bands", Work { nodes: middle.len() as u64, ..Work::default() });
            }
        });
        budget.monitor().record("bands", Work { nodes: 1, ..Work::default() });
        budget.monitor().report(0, None);
        Outcome::counted(Count::up_to(unpoisoned(total.into_inner()).into(), limit, stop))
    }
}

impl Searcher for Bands {
    fn does(&self, puzzle: &Grid, job: Job) -> bool {
        !job.wants_solution() && factors::fits(puzzle)
    }

    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        let factors = Factors::new(puzzle);
        let [_, middle, inner] = factors.stacks.each_ref().map(|it| it.triples.len() as u64);
        // Where the sum is long, its first term has more solutions than any usual limit.
        let is_quick = factors.outer.len() as u64 * middle * inner < PRODUCTS_PER_THREAD;
        (is_quick || job.limit().is_some_and(|limit| limit < PRODUCTS_PER_THREAD))
            .then(|| self.count(&factors, job, budget, 1))
    }

    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome {
        self.count(&Factors::new(puzzle), job, budget, threads)
    }

    fn sample(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        budget: &Budget,
        visit: Visitor,
    ) -> Option<Count> {
        let factors = Factors::new(puzzle);
        let mut shown = 0;
        let mut show_all = || {
            let sum = kernel::sum(&factors, self.backend);
            let Some(mut sampler) = Sampler::new(&factors, sum, budget)? else { return Ok(()) };
            loop {
                budget.check()?;
                for solution in
                    sampler.draw(seed, shown..shown + shown.clamp(1, MOST_DRAWS), budget)?
                {
                    shown += 1;
                    visit(solution).continue_value().ok_or(Stop::Limit)?;
                }
            }
        };
        let stop = show_all().err();
        let pairs = factors.outer.len() * factors.stacks[1].triples.len();
        budget.monitor().record("bands", Work { nodes: 1 + pairs as u64, ..Work::default() });
        Some(Count::new(shown, stop))
    }
}
