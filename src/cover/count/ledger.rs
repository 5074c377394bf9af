//! Deciding where the cache pays.
//!
//! Subproblems repeat at some levels and not at others, and small ones are quicker to search than
//! to look up. So each level has an account, in steps. A look-up is charged to it, and a hit is
//! credited with the steps that it saves. An overdrawn account makes no look-ups until a trickle of
//! credit, a small fraction of all work, lets it try again.

/// The price of a look-up and of the insertion that may follow, apart from the key's length.
const PRICE: i64 = 4;

/// A key costs one more step for this many words.
const WORDS_PER_STEP: usize = 8;

const OPENING_CREDIT: i64 = 2048;

/// Every account gains a step of credit in this many steps of the search.
const STEPS_PER_TRICKLE: u64 = 512;

/// Keeps one lucky hit from paying for look-ups for ever.
const LARGEST_CREDIT: f64 = 1e6;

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
        self.balances[level].get_or_insert(OPENING_CREDIT);
    }

    /// Whether to look up a subproblem at this level, once the search has taken `steps`.
    #[inline]
    pub(super) fn allows(&self, level: usize, steps: u64) -> bool {
        let trickle = (steps / STEPS_PER_TRICKLE) as i64;
        matches!(self.balances.get(level), Some(Some(balance)) if balance + trickle > 0)
    }

    /// Books a look-up that was allowed.
    #[inline]
    pub(super) fn book(&mut self, level: usize, key_words: usize, steps_saved: f64) {
        let price = PRICE + (key_words / WORDS_PER_STEP) as i64;
        if let Some(balance) = &mut self.balances[level] {
            *balance += steps_saved.min(LARGEST_CREDIT) as i64 - price;
        }
    }
}
