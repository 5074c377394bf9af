//! Uniform solutions: number them all, draw a number, and find the solution that has it.

use std::array;

use super::chute::{Chute, Triple};
use super::factors::Factors;
use super::kernel::Sum;
use super::splits::{Split, reorder};
use crate::search::{Budget, Random, Stop};
use crate::sudoku::Grid;

/// A sample on its way: its rank among the solutions that are left, and the triples that it has.
struct Draw {
    stream: u64,
    random: Random,
    outer: usize,
    middle: usize,
    rank: u128,
}

pub(super) struct Sampler<'a> {
    factors: &'a Factors,
    sum: Sum<'a>,
    /// For each outer triple, the terms of the sum up to and with its own.
    totals: Vec<u128>,
}

impl<'a> Sampler<'a> {
    /// Counts the solutions, and gives `None` if there are none to draw.
    pub(super) fn new(
        factors: &'a Factors,
        mut sum: Sum<'a>,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let (mut totals, mut total) = (Vec::new(), 0);
        for (outer, renamings) in &factors.outer {
            budget.check()?;
            total += sum(outer, &factors.stacks[1].triples) * u128::from(*renamings);
            totals.push(total);
        }
        Ok((total > 0).then_some(Self { factors, sum, totals }))
    }

    /// A solution from each of a seed's streams. Draws share sums, so many are cheaper together.
    pub(super) fn draw(
        &mut self,
        seed: u64,
        streams: impl Iterator<Item = u64>,
        budget: &Budget,
    ) -> Result<Vec<Grid>, Stop> {
        let start = |stream| {
            let mut random = Random::new(seed, stream);
            let rank = below(&mut random, self.totals[self.totals.len() - 1]);
            let outer = self.totals.partition_point(|&total| total <= rank);
            let before = outer.checked_sub(1).map_or(0, |previous| self.totals[previous]);
            let rank = (rank - before) / u128::from(self.factors.outer[outer].1);
            Draw { stream, random, outer, middle: 0, rank }
        };
        let mut draws: Vec<Draw> = streams.map(start).collect();
        draws.sort_by_key(|draw| (draw.outer, draw.rank));
        for same_outer in draws.chunk_by_mut(|a, b| a.outer == b.outer) {
            self.bisect(same_outer, self.factors.stacks[1].triples.len(), budget)?;
        }
        draws.sort_by_cached_key(|draw| draw.stream);
        Ok(draws.into_iter().map(|draw| self.fill(draw)).collect())
    }

    /// Finds the middle triples of some draws, which are among the `span` from their own on.
    fn bisect(&mut self, draws: &mut [Draw], span: usize, budget: &Budget) -> Result<(), Stop> {
        let Some(&Draw { outer, middle, .. }) = draws.first().filter(|_| span > 1) else {
            return Ok(());
        };
        budget.check()?;
        let Factors { outer: outers, stacks, .. } = self.factors;
        let in_first_half = (self.sum)(&outers[outer].0, &stacks[1].triples[middle..][..span / 2]);
        let (first, second) =
            draws.split_at_mut(draws.partition_point(|it| it.rank < in_first_half));
        for draw in &mut *second {
            draw.middle += span / 2;
            draw.rank -= in_first_half;
        }
        self.bisect(first, span / 2, budget)?;
        self.bisect(second, span - span / 2, budget)
    }

    /// Finds a draw's inner triple, fills each band, and undoes the symmetries at random.
    fn fill(&self, Draw { mut random, outer, middle, rank, .. }: Draw) -> Grid {
        let Factors { stacks, bands, .. } = self.factors;
        let (outer, middle) = (self.factors.outer[outer].0, stacks[1].triples[middle]);
        let layers: [Vec<_>; 3] = array::from_fn(|at| {
            bands[at].row(bands[at].slab(outer.partitions[at]), middle.partitions[at]).collect()
        });
        let fillings = |inner: &Triple, at: usize| -> u64 {
            let place = bands[at].third.place(inner.partitions[at]);
            layers[at].iter().map(|layer| u64::from(layer[place])).sum()
        };
        let mut passed = 0;
        let inner = stacks[2].triples.iter().find(|inner| {
            passed += (0..3).map(|at| fillings(inner, at)).product::<u64>();
            u128::from(passed) > rank
        });
        let triples = [outer, middle, *inner.expect("the rank is below the pair's sum")];

        let mut pick = |choices: usize| below(&mut random, choices as u128) as usize;
        let mut names: [u8; 9] = array::from_fn(|digit| digit as u8 + 1);
        let unused: Vec<usize> =
            (0..9).filter(|digit| self.factors.unused >> digit & 1 == 1).collect();
        for last in 1..unused.len() {
            names.swap(unused[last], unused[pick(last + 1)]);
        }
        let rows: [Triple; 3] = array::from_fn(|at| {
            let ways: Vec<_> = bands[at].fillings(triples.map(|it| it.partitions[at])).collect();
            *ways[pick(ways.len())]
        });
        let mut shuffled = |triple: Triple, chute: &Chute| -> [Split; 3] {
            let order = chute.symmetries[pick(chute.symmetries.len())];
            triple.splits.map(|split| reorder(split, order))
        };
        let columns: [_; 3] = array::from_fn(|at| shuffled(triples[at], &stacks[at]));
        let rows: [_; 3] = array::from_fn(|at| shuffled(rows[at], &bands[at].rows));

        let mut digits = [0; 81];
        for (row, column) in (0..81).map(|cell| (cell / 9, cell % 9)) {
            let (band, stack) = (row / 3, column / 3);
            let digit = rows[band][stack][row % 3] & columns[stack][band][column % 3];
            digits[self.factors.cell(row, stack, column % 3)] = names[digit.ilog2() as usize];
        }
        Grid::classic(digits)
    }
}

fn below(random: &mut Random, bound: u128) -> u128 {
    random.exactly_below(&bound.into()).try_into().expect("it is below a u128")
}
