//! Sharing a fixed number of cores between batches and single long searches.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError, RwLock};

/// Keeps the busy threads of a team of workers within their number. Each works on one core, until
/// one of them needs all: then the others pause as they finish what they are doing.
#[derive(Debug, Default)]
pub(super) struct Cores {
    count: usize,
    gate: RwLock<()>,
    /// The numbers of the chunks of a stream that are being worked on.
    queue: Mutex<BTreeSet<u64>>,
    queue_moved: Condvar,
}

/// A chunk's place in the queue for all cores. Dropping it lets the later chunks move up.
#[derive(Debug)]
pub(crate) struct Place {
    cores: Arc<Cores>,
    chunk: u64,
}

impl Drop for Place {
    fn drop(&mut self) {
        self.cores.queue().remove(&self.chunk);
        self.cores.queue_moved.notify_all();
    }
}

impl Cores {
    /// That many cores, or all of the machine's for 0.
    pub(super) fn new(count: usize) -> Self {
        static ALL: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        Self { count: if count == 0 { *ALL } else { count }, ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Runs `work` on the caller's core. Calls must not nest.
    pub(super) fn with_one<R>(&self, work: impl FnOnce() -> R) -> R {
        let _turn = self.gate.read().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    pub(super) fn enqueue(self: &Arc<Self>, chunk: u64) -> Place {
        self.queue().insert(chunk);
        Place { cores: Arc::clone(self), chunk }
    }

    /// Runs `work` alone, and tells it how many threads it may keep busy. Earlier chunks finish
    /// first: a search that never ends must not hold up the answers that come before its own.
    pub(super) fn with_all<R>(&self, chunk: u64, work: impl FnOnce(usize) -> R) -> R {
        let is_behind = |queue: &mut BTreeSet<u64>| queue.first().is_some_and(|&it| it < chunk);
        drop(self.queue_moved.wait_while(self.queue(), is_behind));
        let _turn = self.gate.write().unwrap_or_else(PoisonError::into_inner);
        work(self.count)
    }

    fn queue(&self) -> MutexGuard<'_, BTreeSet<u64>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
