//! Deciding where the cache pays.
//!
//! Subproblems repeat at some distances from the root and not at others, and small ones are
//! quicker to search than to look up. So each distance has an account, in steps. A look-up is
//! charged to it, and a hit is credited with the steps that it saves. An overdrawn account makes no
//! look-ups until a trickle of credit, a small fraction of all work, lets it try again.

/// The price of a look-up and of the insertion that may follow, apart from the key's length.
const PRICE: i64 = 4;

/// A key costs one more step for this many words.
const WORDS_PER_STEP: usize = 8;

const OPENING_CREDIT: i64 = 4096;

/// Every account gains a step of credit in this many steps of the search.
const STEPS_PER_TRICKLE: u64 = 512;

/// Keeps one lucky hit from paying for look-ups for ever.
const LARGEST_CREDIT: u64 = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// By distance from the root, without the trickle.
    balances: Vec<i64>,
}

impl Ledger {
    /// Whether to look up a subproblem at this distance, once the search has taken `steps`.
    #[inline]
    pub(super) fn allows(&mut self, distance: usize, steps: u64) -> bool {
        if self.balances.len() <= distance {
            self.balances.resize(distance + 1, OPENING_CREDIT);
        }
        self.balances[distance] + (steps / STEPS_PER_TRICKLE) as i64 > 0
    }

    /// Books a look-up that was allowed.
    #[inline]
    pub(super) fn book(&mut self, distance: usize, key_words: usize, steps_saved: u64) {
        let price = PRICE + (key_words / WORDS_PER_STEP) as i64;
        self.balances[distance] += steps_saved.min(LARGEST_CREDIT) as i64 - price;
    }
}
