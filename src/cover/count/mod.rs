//! Counting on many threads, with a cache of subproblems.
//!
//! A thread that runs out of work waits, and the next busy one to notice gives away the untried
//! alternatives nearest to its root, which are the largest.

mod cache;
mod ledger;
mod pool;
mod sum;
mod worker;

use std::sync::OnceLock;
use std::thread;

use super::engine::Plan;
use super::walk::{Piece, Work};
use crate::search::{Budget, Count, Stop};
use cache::Cache;
use pool::Pool;
use worker::{Shared, Worker};

/// The result of a count.
#[derive(Debug)]
pub(crate) struct Census {
    pub(crate) count: Count,
    /// The options of some solution, if the count is not 0.
    pub(crate) witness: Option<Vec<u32>>,
    pub(crate) work: Work,
}

/// Counts the solutions in some pieces of a tree, and stops on reaching the limit.
pub(crate) fn count(
    plan: Plan<'_>,
    pieces: Vec<Piece>,
    limit: Option<u64>,
    budget: &Budget,
) -> Census {
    count_with(Cache::new(cache::MOST_BYTES), plan, pieces, limit, budget)
}

fn count_with(
    cache: Cache,
    plan: Plan<'_>,
    pieces: Vec<Piece>,
    limit: Option<u64>,
    budget: &Budget,
) -> Census {
    let pool = Pool::new(pieces, limit, budget);
    let shared = Shared { plan, pool, cache, witness: OnceLock::new() };
    let (sum, work) = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || Worker::run(&shared)).ok();
        let others: Vec<_> = (1..plan.threads()).map_while(spawn).collect();
        let (mut sum, mut work) = Worker::run(&shared);
        for other in others {
            let theirs = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            sum += &theirs.0;
            work += theirs.1;
        }
        (sum, work)
    });
    budget.monitor().report(0, None);
    let count = match limit {
        Some(limit) if sum.saturated() >= limit => Count::new(limit, Some(Stop::Limit)),
        _ => Count::big(sum.into_big(), shared.pool.stop()),
    };
    Census { count, witness: shared.witness.get().cloned(), work }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cover::Engine;
    use crate::cover::tests::dominoes;

    fn count_dominoes(side: usize, cache_bytes: usize, engine: Engine, threads: usize) -> Census {
        let (matrix, whole) = (dominoes(side, side), vec![Piece::whole(&[])]);
        let plan = Plan::new(&matrix, engine, threads);
        count_with(Cache::new(cache_bytes), plan, whole, None, &Budget::default())
    }

    #[test]
    fn repeated_subproblems_are_counted_once() {
        let census = count_dominoes(12, cache::MOST_BYTES, Engine::Dlx, 1);
        assert_eq!(census.count.to_string(), "53060477521960000");
        assert!(census.work.steps < 500_000, "{:?}", census.work);
    }

    #[test]
    fn a_cache_that_keeps_forgetting_costs_only_time() {
        for (&engine, threads) in Engine::ALL.iter().zip([5, 1]) {
            let census = count_dominoes(8, 16 << 10, engine, threads);
            assert_eq!(census.count.to_string(), "12988816");
        }
    }

    /// A branch that has given alternatives away must not be cached as if it were whole.
    #[test]
    fn threads_share_work_and_the_cache() {
        for threads in [2, 3, 8, 16] {
            let census = count_dominoes(12, cache::MOST_BYTES, Engine::Auto, threads);
            assert_eq!(census.count.to_string(), "53060477521960000");
        }
    }
}
