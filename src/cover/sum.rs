//! A count that can't overflow, and stays off the heap while it is small.

use std::ops::AddAssign;

use num_bigint::BigUint;

use crate::search::ln_big;

#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    /// The number is `low + high`.
    low: u64,
    high: Option<Box<BigUint>>,
}

impl Sum {
    #[inline]
    pub(super) fn saturated(&self) -> u64 {
        if self.high.is_some() { u64::MAX } else { self.low }
    }

    /// Roughly what it takes from the allocator.
    pub(super) fn heap_bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| 80 + high.bits() as usize / 8)
    }

    pub(super) fn to_big(&self) -> BigUint {
        self.high.as_deref().map_or(BigUint::ZERO, BigUint::clone) + self.low
    }

    /// Its natural logarithm.
    pub(super) fn ln(&self) -> f64 {
        if self.high.is_some() { ln_big(&self.to_big()) } else { (self.low as f64).ln() }
    }
}

impl From<u64> for Sum {
    fn from(low: u64) -> Self {
        Self { low, high: None }
    }
}

impl From<BigUint> for Sum {
    fn from(big: BigUint) -> Self {
        u64::try_from(&big).map_or_else(|_| Self { low: 0, high: Some(Box::new(big)) }, Self::from)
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
