//! What a solver has been told.

use std::sync::Arc;
use std::time::Duration;

use super::cores::Cores;
use super::registry::Engine;
use crate::search::{Budget, Monitor};

#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub(super) engine: Engine,
    pub(super) timeout: Option<Duration>,
    pub(super) monitor: Monitor,
    pub(super) cores: Arc<Cores>,
    /// The number of the chunk in hand, for a worker on a stream, and else 0.
    pub(super) chunk: u64,
}

impl Settings {
    /// The budget of a search that starts now.
    pub(super) fn budget(&self) -> Budget {
        Budget::start(self.timeout, &self.monitor)
    }

    /// Runs a search on the caller's core. Its clock starts when it has the core.
    pub(super) fn on_one_core<R>(&self, search: impl FnOnce(&Budget) -> R) -> R {
        self.cores.with_one(|| search(&self.budget()))
    }

    /// Runs a search once the other workers have paused, and tells it how many threads it has.
    pub(super) fn on_all_cores<R>(&self, search: impl FnOnce(&Budget, usize) -> R) -> R {
        self.cores.with_all(self.chunk, |threads| search(&self.budget(), threads))
    }
}
