//! The library's only clock. Nothing reads it unless there is a timeout, a team of threads to pace,
//! or a time to report.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

// The standard clock panics there, so this one asks JavaScript.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// The end of a time that has begun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Stopwatch, Duration);

impl Deadline {
    pub(crate) fn after(time: Duration) -> Self {
        Self(Stopwatch::start(), time)
    }

    pub(crate) fn remaining(self) -> Duration {
        self.1.saturating_sub(self.0.elapsed())
    }

    pub(crate) fn has_passed(self) -> bool {
        self.remaining().is_zero()
    }
}
