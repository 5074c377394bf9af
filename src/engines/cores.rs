//! Sharing a fixed number of cores between batches and single long searches.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, PoisonError, RwLock};

/// Keeps the busy threads of a team of workers within their number. Each works on one core, until
/// one of them needs all: then the others pause as they finish what they are doing.
#[derive(Debug)]
pub(super) struct Cores {
    count: usize,
    gate: RwLock<()>,
}

impl Cores {
    /// That many cores, or all of the machine's for 0.
    pub(super) fn new(count: usize) -> Self {
        static ALL: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        Self { count: if count == 0 { *ALL } else { count }, gate: RwLock::new(()) }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Runs `work` on the caller's core. Calls must not nest.
    pub(super) fn with_one<R>(&self, work: impl FnOnce() -> R) -> R {
        let _turn = self.gate.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    /// Runs `work` alone, and tells it how many threads it may keep busy.
    pub(super) fn with_all<R>(&self, work: impl FnOnce(usize) -> R) -> R {
        let _turn = self.gate.write().unwrap_or_else(PoisonError::into_inner);
        work(self.count)
    }
}
