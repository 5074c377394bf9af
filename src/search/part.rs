//! Naming one share of a count that is spread over machines.

use std::fmt;

/// Part `index` of `total` of a search tree. The counts of all its parts add up to the whole.
///
/// Within one version of this crate, a part is the same on any engine, thread count and processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    index: u32,
    total: u32,
}

impl Part {
    pub(crate) const WHOLE: Self = Self { index: 1, total: 1 };

    /// Part `index` of `total`, counted from 1, or `None` if there is no such part.
    pub fn new(index: u32, total: u32) -> Option<Self> {
        (1..=total).contains(&index).then_some(Self { index, total })
    }

    /// Which part this is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn total(self) -> u32 {
        self.total
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.total)
    }
}
