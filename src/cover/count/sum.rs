//! A count that can't overflow, and stays off the heap while it is small.

use std::ops::AddAssign;

use num_bigint::BigUint;

#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    /// The number is `low + high`.
    low: u64,
    high: Option<Box<BigUint>>,
}

impl Sum {
    pub(super) const ONE: Self = Self { low: 1, high: None };

    #[inline]
    pub(super) fn saturated(&self) -> u64 {
        if self.high.is_some() { u64::MAX } else { self.low }
    }

    /// Roughly what it takes from the allocator.
    pub(super) fn heap_bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| 80 + high.bits() as usize / 8)
    }

    pub(super) fn into_big(self) -> BigUint {
        self.high.map_or(BigUint::ZERO, |high| *high) + self.low
    }
}

impl AddAssign<&Self> for Sum {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match self.low.checked_add(other.low) {
            Some(low) => self.low = low,
            None => **self.high.get_or_insert_default() += other.low,
        }
        if let Some(high) = &other.high {
            **self.high.get_or_insert_default() += &**high;
        }
    }
}
