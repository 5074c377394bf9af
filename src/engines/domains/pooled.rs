//! Sums of sums.
//!
//! Sums that are all high, or all low, compete for the same digits where they cross a box. None of
//! them shows that alone, but their total does, once its cells are grouped by box.

use std::collections::BTreeSet;

use super::sums::GroupedSum;
use crate::search::{rank_of, sort_by_rank};
use crate::sudoku::kinds::Sum;

/// The most sums that are tried together, which bounds the time to choose among them.
const MOST_PARTS: usize = 32;

/// The most pools that are kept, and the least [`Pool::strain`] for which one cuts enough.
const MOST_POOLS: usize = 4;
const LEAST_STRAIN: f64 = 2.5;

/// Some sums, added up.
#[derive(Clone)]
struct Pool {
    /// A bit for each sum.
    parts: u64,
    weights: [i64; 81],
    total: i64,
}

impl Pool {
    fn with(&self, number: usize, sum: &Sum) -> Self {
        let mut pool =
            Self { parts: self.parts | 1 << number, total: self.total + sum.total, ..*self };
        sum.terms.iter().for_each(|&(cell, weight)| pool.weights[cell] += weight);
        pool
    }

    /// The standard deviations between its total and that of boxes filled at random.
    fn strain(&self, boxes: &[Vec<usize>]) -> f64 {
        let (mut terms, mut spread) = (0, 0);
        for cells in boxes {
            let weights = cells.iter().map(|&cell| self.weights[cell]);
            let (sum, squares) = weights.fold((0, 0), |(sum, sq), it| (sum + it, sq + it * it));
            (terms, spread) = (terms + sum, spread + 9 * squares - sum * sum);
        }
        // The cells of a sum must fit in a board's worth of domains.
        if terms > 81 {
            return 0.0;
        }
        (self.total - 5 * terms).abs() as f64 / (spread.max(1) as f64 * 5.0 / 6.0).sqrt()
    }

    /// A cell of weight `w` is in `w` groups of its box, so the heaviest get the extreme digits.
    fn grouped(&self, boxes: &[Vec<usize>]) -> (Vec<usize>, GroupedSum) {
        let groups = boxes.iter().flat_map(|cells| {
            let layer = |least| cells.iter().copied().filter(move |&it| self.weights[it] >= least);
            (1..)
                .map(move |least| (Vec::from_iter(layer(least)), 1))
                .take_while(|it| !it.0.is_empty())
        });
        GroupedSum::of_groups(groups, self.total)
    }
}

/// The most strained totals of several sums, with their cells. `boxes` must partition the grid
/// into units.
pub(super) fn pooled(sums: &[Sum], boxes: &[Vec<usize>]) -> Vec<(Vec<usize>, GroupedSum)> {
    let is_plain = |sum: &&Sum| sum.terms.iter().all(|&(_, weight)| weight == 1);
    let sums = Vec::from_iter(sums.iter().filter(is_plain).take(MOST_PARTS));
    let (mut pools, mut seen) = (Vec::new(), BTreeSet::new());
    // From each sum, a pool grows by the one that strains it most, for as long as any does.
    for (number, sum) in sums.iter().enumerate() {
        let mut pool = Pool { parts: 0, weights: [0; 81], total: 0 }.with(number, sum);
        let mut strain = pool.strain(boxes);
        while let Some(next) = (0..sums.len())
            .filter(|&other| pool.parts >> other & 1 == 0)
            .map(|other| pool.with(other, sums[other]))
            .map(|grown| (grown.strain(boxes), grown))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(more, grown)| *more > strain && seen.insert(grown.parts))
        {
            (strain, pool) = next;
            pools.push((strain, pool.clone()));
        }
    }
    pools.retain(|&(strain, _)| strain >= LEAST_STRAIN);
    sort_by_rank(&mut pools, |&(strain, _)| rank_of(-strain));
    pools.iter().take(MOST_POOLS).map(|(_, pool)| pool.grouped(boxes)).collect()
}
