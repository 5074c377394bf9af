//! Deciding where the cache pays.
//!
//! Subproblems repeat at some levels and not at others, and small ones are quicker to search than
//! to look up. So each level has an account, in steps. A look-up is charged to it, and a hit is
//! credited with the steps that it saves. An overdrawn account makes no look-ups until a trickle of
//! credit, a small fraction of all work, lets it try again.

use crate::cover::tuning;

#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// By the number of options taken, without the trickle.
    balances: Vec<Option<i64>>,
}

impl Ledger {
    /// Notes that a branch has been left at this level. Until then nothing can repeat there, and
    /// so a search that goes straight down pays nothing.
    #[inline]
    pub(super) fn open(&mut self, level: usize) {
        if self.balances.len() <= level {
            self.balances.resize(level + 1, None);
        }
        self.balances[level].get_or_insert(tuning::OPENING_CREDIT);
    }

    /// Whether to look up a subproblem at this level, once the search has taken `steps`.
    #[inline]
    pub(super) fn allows(&self, level: usize, steps: u64) -> bool {
        let trickle = (steps / tuning::STEPS_PER_TRICKLE) as i64;
        matches!(self.balances.get(level), Some(Some(balance)) if balance + trickle > 0)
    }

    /// Books a look-up that was allowed.
    #[inline]
    pub(super) fn book(&mut self, level: usize, key_words: usize, steps_saved: f64) {
        let price = tuning::LOOK_UP_PRICE + (key_words / tuning::WORDS_PER_STEP) as i64;
        if let Some(balance) = &mut self.balances[level] {
            *balance += steps_saved.min(tuning::LARGEST_CREDIT) as i64 - price;
        }
    }
}
