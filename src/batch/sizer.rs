//! How many items to take next.

use std::time::Duration;

use crate::search::Stopwatch;

/// The time that a chunk should take: long enough to fill the lanes with hard puzzles, and short
/// enough that results flow and that no thread is left with a long tail.
const TARGET: Duration = Duration::from_millis(50);

/// A few quick items are weak evidence about those to come.
const MOST_GROWTH: usize = 16;

/// A chunk size that follows the time that chunks take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sizer {
    pub(super) size: usize,
    pub(super) most: usize,
    pub(super) is_timed: bool,
}

impl Sizer {
    /// Does the work on a chunk of so many items, and sizes the next one.
    pub(super) fn follow(&mut self, items: usize, work: impl FnOnce()) {
        let watch = self.is_timed.then(Stopwatch::start);
        work();
        match watch {
            Some(watch) => self.record(items, watch.elapsed()),
            // The wait for a chunk is then about a quarter of the time that has passed.
            None => self.size = self.most.min(self.size + items.div_ceil(4)),
        }
    }

    fn record(&mut self, items: usize, time: Duration) {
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
        let mut sizer = Sizer { size: first, most: 4096, is_timed: true };
        sizer.record(items, time);
        sizer.size
    }

    #[test]
    fn quick_chunks_grow_by_steps_and_only_slow_ones_shrink() {
        assert_eq!(size_after(1, 1, Duration::ZERO), MOST_GROWTH);
        assert_eq!(size_after(100, 100, TARGET / 2), 200);
        assert_eq!(size_after(1024, 1024, TARGET / 100), 4096);
        assert_eq!(size_after(1024, 1024, TARGET * 4), 256);
        assert_eq!(size_after(2, 2, TARGET * 100), 1);
        assert_eq!(size_after(4096, 1, TARGET / 100), 4096);
    }
}
