//! Sharing a fixed number of cores between batches and single long searches.

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, RwLock};

use crate::search::{thread_count, unpoisoned};

/// Keeps the busy threads of a team of workers within their number. Each works on one core, until
/// one of them needs all: then the others pause as they finish what they are doing.
#[derive(Debug)]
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

impl Default for Cores {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Cores {
    /// That many cores, or all of the machine's for 0.
    pub(super) fn new(count: usize) -> Self {
        let (gate, queue, queue_moved) = Default::default();
        Self { count: thread_count(count), gate, queue, queue_moved }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Runs `work` on the caller's core. Calls must not nest.
    pub(super) fn with_one<R>(&self, work: impl FnOnce() -> R) -> R {
        let _turn = unpoisoned(self.gate.read());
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
        let _turn = unpoisoned(self.gate.write());
        work(self.count)
    }

    fn queue(&self) -> MutexGuard<'_, BTreeSet<u64>> {
        unpoisoned(self.queue.lock())
    }
}
