//! Watching a search and ending it early.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::clock::Deadline;
use super::parallel::unpoisoned;
use super::stats::Work;

/// Why a search ended before it had seen every solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It found as many solutions as it was asked for.
    #[error("the search reached its limit of solutions")]
    Limit,
    /// It ran out of time.
    #[error("the search ran out of time")]
    Timeout,
    /// [`Monitor::cancel`] was called.
    #[error("the search was cancelled")]
    Cancelled,
}

/// A handle by which another thread follows or cancels searches. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Signals>);

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    /// When it cancels itself.
    expiry: Option<Deadline>,
    found: AtomicU64,
    /// The bits of an `f64`.
    share_done: AtomicU64,
    /// By engine. It is kept only on request, since it costs each search a lock.
    stats: Option<Mutex<BTreeMap<&'static str, Work>>>,
}

impl Monitor {
    /// A monitor that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A monitor that also keeps [`stats`](Self::stats).
    pub fn with_stats() -> Self {
        Self(Arc::new(Signals { stats: Some(Mutex::default()), ..Signals::default() }))
    }

    /// A monitor that cancels itself after a time. A timeout starts anew with each search, so
    /// only this bounds a job of many searches.
    pub fn expiring_after(time: Duration) -> Self {
        Self(Arc::new(Signals { expiry: Some(Deadline::after(time)), ..Signals::default() }))
    }

    /// The engines that have run under this monitor, by name, with their work. It is empty unless
    /// the monitor was made [`with_stats`](Self::with_stats).
    pub fn stats(&self) -> BTreeMap<&'static str, Work> {
        self.0.stats.as_ref().map(|stats| unpoisoned(stats.lock()).clone()).unwrap_or_default()
    }

    /// Adds to an engine's work.
    pub(crate) fn record(&self, engine: &'static str, work: Work) {
        if let Some(stats) = &self.0.stats {
            *unpoisoned(stats.lock()).entry(engine).or_default() += work;
        }
    }

    /// Ends every search under this monitor, now and later, with [`Stop::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the monitor has expired.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed) || self.0.expiry.is_some_and(Deadline::has_passed)
    }

    /// The solutions that the current long search has found so far. For display: it lags, and
    /// it saturates.
    pub fn found(&self) -> u64 {
        self.0.found.load(Relaxed)
    }

    /// An estimate, from 0 to 1, of how much of the current long search is done, if its engine
    /// makes one.
    pub fn share_done(&self) -> Option<f64> {
        Some(f64::from_bits(self.0.share_done.load(Relaxed))).filter(|&share| share > 0.0)
    }

    /// Publishes a long search's progress. A search that ends reports `(0, None)`.
    pub(crate) fn report(&self, found: u64, share_done: Option<f64>) {
        self.0.found.store(found, Relaxed);
        self.0.share_done.store(share_done.unwrap_or(0.0).to_bits(), Relaxed);
    }
}

/// How long one search may go on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    deadline: Option<Deadline>,
    steps: Option<u64>,
    monitor: Monitor,
}

impl Budget {
    /// The budget of a search that starts now.
    pub(crate) fn start(timeout: Option<Duration>, monitor: &Monitor) -> Self {
        Self { deadline: timeout.map(Deadline::after), steps: None, monitor: monitor.clone() }
    }

    /// This budget, for no more than so many steps.
    pub(crate) fn with_steps(&self, steps: u64) -> Self {
        Self { steps: Some(steps), ..self.clone() }
    }

    /// The budget of a search that may take so many steps, which is the same on every machine.
    pub(crate) fn of_steps(steps: u64, monitor: &Monitor) -> Self {
        Self { deadline: None, steps: Some(steps), monitor: monitor.clone() }
    }

    /// [`check`](Self::check) for a search that counts its steps, which are its time.
    pub(crate) fn check_after(&self, steps: u64) -> Result<(), Stop> {
        self.check()?;
        if self.steps.is_some_and(|most| steps >= most) { Err(Stop::Timeout) } else { Ok(()) }
    }

    /// Whether the search may go on. It may read the clock, so call it once in many steps.
    pub(crate) fn check(&self) -> Result<(), Stop> {
        if self.monitor.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(Deadline::has_passed) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    /// The time that is left, if there is a deadline.
    pub(crate) fn remaining(&self) -> Option<Duration> {
        self.deadline.map(Deadline::remaining)
    }

    pub(crate) fn monitor(&self) -> &Monitor {
        &self.monitor
    }
}
