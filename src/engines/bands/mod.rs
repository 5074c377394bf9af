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
//! `marks` deals with the pencilmarks that such a sum can't express.

mod band;
mod chute;
mod factors;
mod kernel;
mod marks;
mod sample;
mod splits;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::outcome::{Job, Outcome};
use super::searcher::{Cube, Cubes, Searcher, Visitor};
use super::vector::Backend;
use crate::search::{Budget, Count, Part, Stop, Work, fork_join, unpoisoned};
use crate::sudoku::{Grid, Shape};
use factors::Factors;
use marks::Marks;
use sample::Sampler;

/// The products that take a few milliseconds. A sum of more is worth starting threads for.
const PRODUCTS_PER_THREAD: u64 = 100_000_000;

/// The most samples that are drawn together, before the first of them is shown.
const MOST_DRAWS: u64 = 4096;

/// The most puzzles that are counted for one with pencilmarks: enough for any twelve eliminations.
const MOST_TERMS: u64 = 4096;

/// The most draws that pencilmarks may reject for each sample, by a guess, and the draws after which
/// that guess is given up if they have rejected all.
const DRAWS_PER_SAMPLE: u64 = 1 << 16;
const MOST_REJECTED: u64 = 16 * DRAWS_PER_SAMPLE;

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
        let marks = Marks::of(puzzle);
        if marks.is_empty() {
            let puzzle = marks.relaxed();
            return count(&mut Factors::new(&puzzle).cubes(&puzzle, part));
        }
        count(&mut marks.cubes(puzzle, part).into_iter().map(|puzzle| Cube { puzzle, weight: 1 }))
    }

    /// For a classic puzzle with pencilmarks that one sum can't express, how many sums it takes.
    pub(super) fn terms(puzzle: &Grid) -> Option<u64> {
        let is_marked = *puzzle.shape() == Shape::CLASSIC && puzzle.pencilmarks().is_some();
        is_marked.then(|| Marks::of(puzzle)).filter(|it| !it.is_empty()).map(|it| it.terms())
    }

    fn count(&self, factors: &Factors, job: Job, budget: &Budget, threads: usize) -> Outcome {
        let report = |found, share| report(budget, found, share);
        let (found, stop) = self.sum(factors, job, budget, threads, report);
        Outcome::counted(Count::up_to(found.into(), job.limit(), stop))
    }

    /// Counts by a signed sum. Part of that is no lower bound, so some of the solutions are counted
    /// first: as a rule they are enough for a limit, and they stand if the time runs out.
    fn count_marked(
        &self,
        cubes: &[Marks],
        limit: Option<u64>,
        budget: &Budget,
        threads: usize,
    ) -> Count {
        let some = Job::CountUpTo(limit.unwrap_or(1));
        let least = cubes.iter().find_map(Marks::narrowed).map_or(0, |narrowed| {
            self.sum(&Factors::new(&narrowed), some, budget, threads, |_, _| ()).0
        });
        let count_all = || {
            if limit.is_some_and(|limit| least >= limit.into()) {
                return Err(Stop::Limit);
            }
            let (terms, mut total) = (marks::signed_sum(cubes, budget)?, 0);
            for (done, (term, weight)) in terms.iter().enumerate() {
                budget.check()?;
                let report =
                    |_, share| report(budget, least, (done as f64 + share) / terms.len() as f64);
                let (found, stop) =
                    self.sum(&Factors::new(term), Job::Count, budget, threads, report);
                stop.map_or(Ok(()), Err)?;
                total += found as i128 * i128::from(*weight);
            }
            Ok(u128::try_from(total).expect("it is a number of solutions"))
        };
        let total = count_all();
        Count::up_to(total.unwrap_or(least).into(), limit, total.err())
    }

    /// Adds up products until the job is done, and shows `report` the sum and the share so far.
    fn sum(
        &self,
        factors: &Factors,
        job: Job,
        budget: &Budget,
        threads: usize,
        report: impl Fn(u128, f64) + Sync,
    ) -> (u128, Option<Stop>) {
        let (part, limit, symmetries) = (part_of(job), job.limit(), factors.symmetries());
        // A Sudoku has fewer than 2^73 solutions.
        let total = Mutex::new(0u128);
        let mut stop = None;
        let outer = factors.outer.iter().enumerate().take_while(|&(done, _)| {
            let found = *unpoisoned(total.lock());
            report(found, done as f64 / factors.outer.len() as f64);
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
        (unpoisoned(total.into_inner()), stop)
    }
}

fn part_of(job: Job) -> Part {
    if let Job::CountPart { part, .. } = job { part } else { Part::WHOLE }
}

fn report(budget: &Budget, found: u128, share: f64) {
    budget.monitor().report(found.try_into().unwrap_or(u64::MAX), Some(share));
}

impl Searcher for Bands {
    fn does(&self, puzzle: &Grid, job: Job) -> bool {
        !job.wants_solution() && Self::terms(puzzle).is_none_or(|terms| terms <= MOST_TERMS)
    }

    fn try_run(&mut self, puzzle: &Grid, job: Job, budget: &Budget) -> Option<Outcome> {
        let marks = Some(Marks::of(puzzle)).filter(Marks::is_empty)?;
        let factors = Factors::new(&marks.relaxed());
        let [_, middle, inner] = factors.stacks.each_ref().map(|it| it.triples.len() as u64);
        // Where the sum is long, its first term has more solutions than any usual limit.
        let is_quick = factors.outer.len() as u64 * middle * inner < PRODUCTS_PER_THREAD;
        (is_quick || job.limit().is_some_and(|limit| limit < PRODUCTS_PER_THREAD))
            .then(|| self.count(&factors, job, budget, 1))
    }

    fn run(&mut self, puzzle: &Grid, job: Job, budget: &Budget, threads: usize) -> Outcome {
        let marks = Marks::of(puzzle);
        if marks.is_empty() {
            return self.count(&Factors::new(&marks.relaxed()), job, budget, threads);
        }
        let cubes = Vec::from_iter(marks.cubes(puzzle, part_of(job)).iter().map(Marks::of));
        Outcome::counted(self.count_marked(&cubes, job.limit(), budget, threads))
    }

    /// Draws from the relaxed puzzle, and rejects what breaks a mark, which leaves the rest uniform.
    fn sample(
        &mut self,
        puzzle: &Grid,
        seed: u64,
        budget: &Budget,
        visit: Visitor,
    ) -> Option<Count> {
        let marks = Marks::of(puzzle);
        if marks.share_kept() * (DRAWS_PER_SAMPLE as f64) < 1.0 {
            return None;
        }
        let factors = Factors::new(&marks.relaxed());
        let (mut drawn, mut shown) = (0, 0);
        let mut show_all = || {
            let sum = kernel::sum(&factors, self.backend);
            let Some(mut sampler) = Sampler::new(&factors, sum, budget)? else { return Ok(()) };
            while shown > 0 || drawn < MOST_REJECTED {
                budget.check()?;
                let streams = drawn..drawn + drawn.clamp(1, MOST_DRAWS);
                drawn = streams.end;
                for solution in sampler.draw(seed, streams, budget)? {
                    if marks.admit(&solution) {
                        shown += 1;
                        visit(solution).continue_value().ok_or(Stop::Limit)?;
                    }
                }
            }
            Ok(())
        };
        let stop = show_all().err();
        let pairs = factors.outer.len() * factors.stacks[1].triples.len();
        budget.monitor().record("bands", Work { nodes: 1 + pairs as u64, ..Work::default() });
        (stop.is_some() || drawn == 0).then(|| Count::new(shown, stop))
    }
}
