//! The two rules that every team of threads follows.

use std::num::NonZeroUsize;
use std::sync::{LazyLock, LockResult, PoisonError};

/// More than any machine has cores, and few enough to keep a solver for each.
const MOST_THREADS: usize = 4096;

/// That many threads, within reason, or one per core for 0.
pub(crate) fn thread_count(wanted: usize) -> usize {
    // Asking reads several files, which takes longer than a small search.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    if wanted == 0 { *CORES } else { wanted.min(MOST_THREADS) }
}

/// Ignores a lock's poison: the panic that caused it reaches the caller when its thread is joined.
pub(crate) fn unpoisoned<T>(result: LockResult<T>) -> T {
    result.unwrap_or_else(PoisonError::into_inner)
}
