//! The library's only source of threads. Where the system has none to give, as in a browser, those
//! that run do all the work.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, LockResult, Mutex, PoisonError};
use std::{io, panic, thread};

/// More than any machine has cores, and few enough to keep a solver for each.
pub(crate) const MOST_THREADS: usize = 4096;

/// That many threads, within reason, or one per core for 0.
pub(crate) fn thread_count(wanted: usize) -> usize {
    // Asking reads several files, which takes longer than a small search.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    if wanted == 0 { *CORES } else { wanted.min(MOST_THREADS) }
}

/// Starts threads that may borrow from the caller of [`with_team`].
#[derive(Clone, Copy)]
pub(crate) struct Team<'scope, 'env>(&'scope thread::Scope<'scope, 'env>);

impl<'scope> Team<'scope, '_> {
    /// Starts a thread, and says whether the system had one.
    pub(crate) fn spawn(self, work: impl FnOnce() + Send + 'scope) -> bool {
        thread::Builder::new().spawn_scoped(self.0, work).is_ok()
    }
}

/// Runs `lead` on the caller's thread, and then waits for the threads that its team has started.
pub(crate) fn with_team<'env, R>(lead: impl for<'scope> FnOnce(Team<'scope, 'env>) -> R) -> R {
    thread::scope(|scope| lead(Team(scope)))
}

/// Starts a thread that nobody waits for, since it may block for ever.
pub(crate) fn spawn_detached(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Does `work` on every item, and returns the results in the items' order.
///
/// Each of the `workers` is the state of one thread, the first being the caller's. A thread takes
/// the next item when it is free, so an iterator that ends early ends the work.
pub(crate) fn fork_join<W: Send, T, R: Send>(
    workers: impl IntoIterator<Item = W>,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> R + Sync,
) -> Vec<R> {
    let mut workers = workers.into_iter().take(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(items.fuse().enumerate());
    let serve = &|mut worker: W| -> Vec<(usize, R)> {
        let items = std::iter::from_fn(|| unpoisoned(queue.lock()).next());
        items.map(|(index, item)| (index, work(&mut worker, item))).collect()
    };
    let mut results = thread::scope(|scope| {
        let own = workers.next();
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, move || serve(worker)).ok();
        let others: Vec<_> = workers.map_while(spawn).collect();
        let mut results = own.map(serve).unwrap_or_default();
        for other in others {
            results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Ignores a lock's poison: the panic that caused it reaches the caller when its thread is joined.
pub(crate) fn unpoisoned<T>(result: LockResult<T>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}
