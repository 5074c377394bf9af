//! What `explain` tells a page or a screen.

use std::io;

use dlxs::craft::{Explanation, Step};

/// A step, and what surrounds it.
pub(super) struct Moment<'a> {
    /// From 1.
    pub(super) number: u64,
    pub(super) step: &'a Step,
    pub(super) words: &'a str,
    pub(super) candidates_before: &'a [u32],
    pub(super) after: &'a Explanation,
}

/// Where an explanation is shown.
pub(super) trait Audience {
    fn step(&mut self, moment: &Moment<'_>) -> io::Result<()>;

    fn end(&mut self, end: &Explanation, verdict: &str) -> io::Result<()>;
}
