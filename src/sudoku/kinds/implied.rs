//! Sums that follow from cages and other sums: what solvers call innies and outies, or the rule of 45.
//!
//! The sum of a few whole units is known. Take from it each cage that lies mostly inside them, and
//! the cells left over inside, less those that stick out, have a known sum too.

use std::collections::BTreeSet;

use super::Sum;
use crate::sudoku::{Condition, Constraint, Shape};

/// The most boxes that are taken together in every combination. Longer sums say little.
const MOST_BOXES: usize = 4;

impl Shape {
    /// Implied sums of at most so many terms, shortest first, none with all the cells of another.
    /// One with no terms is a contradiction. Of a samurai, only the first grid is looked at.
    pub(crate) fn implied_sums(&self, most_terms: usize) -> Vec<Sum> {
        let cage = |constraint: &Constraint| {
            let (Condition::Cage(sum) | Condition::Sum(sum)) = *constraint.condition() else {
                return None;
            };
            let cells = self.indices(constraint);
            (1..cells.len()).all(|at| !cells[..at].contains(&cells[at])).then_some((cells, sum))
        };
        let cages: Vec<(Vec<usize>, u32)> = self.constraints().iter().filter_map(cage).collect();
        if cages.is_empty() {
            return Vec::new();
        }
        let (units, size) = (self.units(), self.size());
        let mut found = BTreeSet::new();
        for region in regions(size) {
            let mut signs = vec![0; self.cells()];
            region.iter().flat_map(|&unit| &units[unit]).for_each(|&cell| signs[cell] = 1);
            let mut total = (region.len() * size * (size + 1) / 2) as i64;
            for (cells, sum) in &cages {
                // Where cages overlap, no cell may stick out twice.
                let inside: i64 = cells.iter().map(|&cell| signs[cell]).sum();
                if 2 * inside > cells.len() as i64 && cells.iter().all(|&cell| signs[cell] >= 0) {
                    cells.iter().for_each(|&cell| signs[cell] -= 1);
                    total -= i64::from(*sum);
                }
            }
            let count = signs.iter().filter(|&&sign| sign != 0).count();
            if count <= most_terms && (count, total) != (0, 0) {
                // A sum and its negation are one.
                let flip = signs.iter().copied().find(|&sign| sign != 0).unwrap_or(1);
                let terms = signs.iter().map(|sign| sign * flip).enumerate();
                let terms = terms.filter(|&(_, sign)| sign != 0).collect();
                found.insert((count, Sum { terms, total: total * flip }));
            }
        }
        let mut sums: Vec<Sum> = Vec::new();
        for (_, sum) in found {
            let has = |cell| sum.terms.iter().any(|&(own, _)| own == cell);
            if !sums.iter().any(|shorter| shorter.terms.iter().all(|&(cell, _)| has(cell))) {
                sums.push(sum);
            }
        }
        sums
    }
}

/// Sets of units that don't overlap: each run of rows or of columns, and any few boxes.
fn regions(size: usize) -> Vec<Vec<usize>> {
    let mut regions: Vec<Vec<usize>> = vec![Vec::new()];
    // On a large grid, the combinations are too many to be worth trying beyond pairs.
    let most_boxes = if size <= 9 { MOST_BOXES } else { 2 };
    for unit in 2 * size..3 * size {
        let open = regions.iter().filter(|boxes| boxes.len() < most_boxes);
        regions.extend(open.map(|boxes| [&boxes[..], &[unit]].concat()).collect::<Vec<_>>());
    }
    for first in 0..2 * size {
        regions.extend((first..(first / size + 1) * size).map(|last| (first..=last).collect()));
    }
    regions
}
