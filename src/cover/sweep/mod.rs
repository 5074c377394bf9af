//! An order of the items in which few subproblems arise, found from the matrix alone.
//!
//! A walk that takes the items in order *sweeps* the problem. Its *frontier* is the items that some
//! option so far may have covered, and some later one may yet. Subproblems differ only there, so
//! the cache meets about `c^width` of them at each step. With dominoes:
//!
//! ```text
//!   # # # o . . . .        # # # # # # # #       #  swept
//!   # # o . . . . .        # # o o o o o o       o  frontier
//!   # # o . . . . .        o o . . . . . .
//!       width 3                width 8
//! ```
//!
//! The narrowest order is NP-hard to find. So each independent part gets several greedy sweeps
//! (King, "An automatic reordering scheme for simultaneous equations derived from network systems",
//! 1970), from new starts or from part of the best so far, and keeps the one that costs least. The
//! order as declared is a candidate too.

mod frontier;
mod graph;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::matrix::Matrix;
use super::tuning;
use crate::search::{Budget, Random, Stop, sort_by_rank};
use frontier::{Frontier, Ties};
use graph::Graph;

/// The same problem, with its items in an order that is the same on any processor.
pub(super) fn in_order(matrix: &Matrix, budget: &Budget) -> Result<Arc<Matrix>, Stop> {
    Ok(Arc::new(matrix.with_items_in(&order(matrix, budget)?)))
}

fn order(matrix: &Matrix, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let lengths = matrix.lengths();
    let graph = Graph::of(matrix, &lengths, budget)?;
    let components = graph.components();
    let mut components: Vec<&[u32]> = components.iter().collect();
    // If a part has no solution, it is best met early, and a small one is quick to try.
    sort_by_rank(&mut components, |it| {
        (it.len() as i64) << 32 | i64::from(lengths[it[0] as usize])
    });

    let (mut order, mut places) = (Vec::with_capacity(lengths.len()), vec![0; lengths.len()]);
    for component in components {
        let per_item = tuning::ORDERING_TICKS / lengths.len() as u64;
        let ticks = per_item.min(tuning::ORDERING_TICKS_PER_ITEM) * component.len() as u64;
        let part = graph.part(component, &mut places);
        let mut declared: Vec<u32> = part.branching().collect();
        sort_by_rank(&mut declared, |&item| component[item as usize].into());
        let best = best_sweep(&part, &mut Frontier::new(&part, budget), &declared, ticks)?;
        order.extend(best.into_iter().map(|item| component[item as usize]));
    }
    let swept = order.len();
    order.extend((0..lengths.len() as u32).filter(|&item| !graph.branches[item as usize]));
    sort_by_rank(&mut order[swept..], |&item| lengths[item as usize].into());
    Ok(order)
}

/// A component's branching items, in the best order found in about so many ticks.
fn best_sweep(
    graph: &Graph,
    frontier: &mut Frontier<'_>,
    declared: &[u32],
    ticks: u64,
) -> Result<Vec<u32>, Stop> {
    let (mut random, mut corners) = (Random::new(0, 0), declared.to_vec());
    sort_by_rank(&mut corners, |&item| graph.degree(item) as i64);
    let (mut best, mut least) = (Vec::new(), f64::MAX);
    let (mut order, mut improved_at) = (Vec::new(), 0);
    for trial in 0.. {
        let affordable = (least * tuning::ORDERING_TICKS_PER_STATE).min(ticks as f64);
        let is_spent = frontier.ticks as f64 >= affordable;
        let is_futile = least > tuning::HOPELESS_STATES || trial > improved_at + declared.len();
        if trial >= tuning::LEAST_SWEEPS && (is_spent || is_futile) {
            break;
        }
        let ties = if trial % 3 == 2 { Ties::Newest } else { Ties::Oldest };
        let kept = random.below(declared.len());
        order.clear();
        match trial % 4 {
            0 => order.push(corners[trial / 4 % corners.len()]),
            // A sweep ends far from its start, and so at another extreme of the shape.
            1 => order.extend(best.last()),
            2 => order.extend(best[kept..].iter().rev()),
            _ if trial == 3 => order.extend(declared),
            _ => {
                let ahead = random.below((best.len() - kept).min(tuning::FURTHEST_JUMP));
                order.extend(best[..kept].iter().chain([&best[kept + ahead]]));
            }
        }
        let cost = frontier.sweep(&mut order, (ties, &mut random), least)?;
        if cost < least {
            improved_at = trial;
        }
        if cost <= least {
            std::mem::swap(&mut best, &mut order);
            least = cost;
        }
    }
    Ok(best)
}
