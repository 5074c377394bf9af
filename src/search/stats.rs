//! Work counters: a measure of effort that, unlike time, is the same on every run and machine.

use std::ops::AddAssign;

/// The work that an engine did. A counter that means nothing to an engine stays 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Nodes of the search tree, or the engine's nearest unit of work.
    pub nodes: u64,
    /// Choices that left an alternative to try.
    pub guesses: u64,
    /// Dead ends.
    pub conflicts: u64,
    /// Subproblems that were looked up, and so not searched again.
    pub cache_hits: u64,
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.guesses += more.guesses;
        self.conflicts += more.conflicts;
        self.cache_hits += more.cache_hits;
    }
}
