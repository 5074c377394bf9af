//! A natural number that can't overflow, and stays off the heap while it is small.

use std::f64::consts::LN_2;
use std::ops::AddAssign;

use num_bigint::BigUint;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Small(u64),
    /// Always above `u64::MAX`.
    Big(Box<BigUint>),
}

impl Number {
    #[inline]
    pub(crate) fn to_u64(&self) -> Option<u64> {
        if let Self::Small(small) = *self { Some(small) } else { None }
    }

    #[inline]
    pub(crate) fn saturated(&self) -> u64 {
        self.to_u64().unwrap_or(u64::MAX)
    }

    pub(crate) fn to_big(&self) -> BigUint {
        match self {
            Self::Small(small) => BigUint::from(*small),
            Self::Big(big) => BigUint::clone(big),
        }
    }

    /// Roughly what it takes from the allocator.
    pub(crate) fn heap_bytes(&self) -> usize {
        if let Self::Big(big) = self { 80 + big.bits() as usize / 8 } else { 0 }
    }

    /// Its natural logarithm.
    pub(crate) fn ln(&self) -> f64 {
        if let Self::Big(big) = self { ln_big(big) } else { (self.saturated() as f64).ln() }
    }
}

impl Default for Number {
    fn default() -> Self {
        Self::Small(0)
    }
}

impl From<u64> for Number {
    fn from(small: u64) -> Self {
        Self::Small(small)
    }
}

impl From<BigUint> for Number {
    fn from(big: BigUint) -> Self {
        u64::try_from(&big).map_or_else(|_| Self::Big(Box::new(big)), Self::Small)
    }
}

impl AddAssign<&Self> for Number {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(sum), Self::Small(more)) if *more <= u64::MAX - *sum => *sum += more,
            (Self::Small(sum), _) => *self = (other.to_big() + *sum).into(),
            (Self::Big(sum), Self::Small(more)) => **sum += *more,
            (Self::Big(sum), Self::Big(more)) => **sum += &**more,
        }
    }
}

/// The natural logarithm of a number of any size.
pub(crate) fn ln_big(number: &BigUint) -> f64 {
    let shift = number.bits().saturating_sub(64);
    let top = (number >> shift).iter_u64_digits().next().unwrap_or(0);
    (top as f64).ln() + shift as f64 * LN_2
}
