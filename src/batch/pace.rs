//! How many items to take next.

use std::time::Duration;

/// The time that a chunk should take: long enough to fill the lanes with hard puzzles, and short
/// enough that results flow and that no thread is left with a long tail.
const TARGET: Duration = Duration::from_millis(50);

/// A few quick items are weak evidence about those to come.
const MOST_GROWTH: usize = 16;

/// A chunk size that follows the time that chunks take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    size: usize,
    most: usize,
}

impl Pace {
    pub(super) fn new(first: usize, most: usize) -> Self {
        let most = most.max(1);
        Self { size: first.clamp(1, most), most }
    }

    pub(super) fn size(self) -> usize {
        self.size
    }

    /// Learns that `items` items took `time`.
    pub(super) fn record(&mut self, items: usize, time: Duration) {
        let fitting = (items as f64 * TARGET.div_duration_f64(time)) as usize;
        // A chunk that came up short, as from a slow pipe, is no reason to ask for less.
        let least = if time < TARGET { self.size } else { 1 };
        self.size = fitting.min(items.saturating_mul(MOST_GROWTH)).clamp(least, self.most);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size_after(first: usize, items: usize, time: Duration) -> usize {
        let mut pace = Pace::new(first, 4096);
        pace.record(items, time);
        pace.size()
    }

    #[test]
    fn quick_chunks_grow_by_steps_up_to_the_most() {
        assert_eq!(size_after(1, 1, Duration::ZERO), MOST_GROWTH);
        assert_eq!(size_after(100, 100, TARGET / 2), 200);
        assert_eq!(size_after(1024, 1024, TARGET / 100), 4096);
    }

    #[test]
    fn slow_chunks_shrink_down_to_one() {
        assert_eq!(size_after(1024, 1024, TARGET * 4), 256);
        assert_eq!(size_after(2, 2, TARGET * 100), 1);
    }

    #[test]
    fn a_short_quick_chunk_changes_nothing() {
        assert_eq!(size_after(4096, 1, TARGET / 100), 4096);
    }
}
