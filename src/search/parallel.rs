//! The library's only source of threads. Where the system has none to give, as in a browser, those
//! that run do all the work.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, LockResult, Mutex, PoisonError};
use std::{io, panic, thread};

use super::sort_by_rank;

/// More than any machine has cores, and few enough to keep a solver for each.
pub(crate) const MOST_THREADS: usize = 4096;

/// That many threads, within reason, or one per core for 0.
pub(crate) fn thread_count(wanted: usize) -> usize {
    // Asking reads several files, which takes longer than a small search.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    if wanted == 0 { *CORES } else { wanted.min(MOST_THREADS) }
}

/// A thread's work. It is boxed, so that the code that starts a thread is compiled once.
type Errand<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Starts threads that may borrow from the caller of [`with_team`].
#[derive(Clone, Copy)]
pub(crate) struct Team<'scope, 'env>(&'scope thread::Scope<'scope, 'env>);

impl<'scope> Team<'scope, '_> {
    /// Starts a thread, and says whether the system had one.
    pub(crate) fn spawn(self, work: impl FnOnce() + Send + 'scope) -> bool {
        thread::Builder::new().spawn_scoped(self.0, Box::new(work) as Errand).is_ok()
    }
}

/// Runs `lead` on the caller's thread, and then waits for the threads that its team has started.
pub(crate) fn with_team<'env, R>(lead: impl for<'scope> FnOnce(Team<'scope, 'env>) -> R) -> R {
    thread::scope(|scope| lead(Team(scope)))
}

/// Starts a thread that nobody waits for, since it may block for ever.
pub(crate) fn spawn_detached(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(Box::new(work) as Errand).map(drop)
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
    let workers = workers.into_iter().take(items.size_hint().1.unwrap_or(usize::MAX));
    let (queue, results) = (Mutex::new(items.fuse().enumerate()), Mutex::new(Vec::new()));
    let serve = &|mut worker: W| {
        for (index, item) in std::iter::from_fn(|| unpoisoned(queue.lock()).next()) {
            let result = work(&mut worker, item);
            unpoisoned(results.lock()).push((index, result));
        }
    };
    run_all(&mut workers.map(|worker| Box::new(move || serve(worker)) as Errand));
    let mut results = unpoisoned(results.into_inner());
    sort_by_rank(&mut results, |&(index, _)| index as i64);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Does the first work on this thread, and each other on a new one, for as long as there are any.
fn run_all(all: &mut dyn Iterator<Item = Errand<'_>>) {
    thread::scope(|scope| {
        let Some(own) = all.next() else { return };
        let spawn = |work| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others = Vec::from_iter(all.map_while(spawn));
        own();
        for other in others {
            other.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    });
}

/// Ignores a lock's poison: the panic that caused it reaches the caller when its thread is joined.
pub(crate) fn unpoisoned<T>(result: LockResult<T>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}
