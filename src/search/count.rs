//! A number of solutions that knows whether it is the whole truth.

use std::fmt;

use num_bigint::BigUint;

use super::control::Stop;
use super::number::Number;

/// A number of solutions: exact, or a lower bound from a search that was cut short.
///
/// It displays as `17` when exact, and as `17+` when a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    found: Number,
    stop: Option<Stop>,
}

impl Count {
    #[inline]
    pub(crate) fn new(found: u64, stop: Option<Stop>) -> Self {
        Self { found: Number::Small(found), stop }
    }

    pub(crate) fn big(found: BigUint, stop: Option<Stop>) -> Self {
        Self { found: found.into(), stop }
    }

    /// What a search reports that may have overshot its limit.
    pub(crate) fn up_to(found: BigUint, limit: Option<u64>, stop: Option<Stop>) -> Self {
        match limit {
            Some(limit) if found >= limit.into() => Self::new(limit, Some(Stop::Limit)),
            _ => Self::big(found, stop),
        }
    }

    /// The number of solutions, if the search finished.
    pub fn exact(&self) -> Option<BigUint> {
        self.is_exact().then(|| self.at_least())
    }

    /// The number of solutions found, whether or not the search finished.
    pub fn at_least(&self) -> BigUint {
        self.found.to_big()
    }

    /// [`at_least`](Self::at_least) without allocating, or `None` if that outgrows a `u64`.
    #[inline]
    pub fn at_least_u64(&self) -> Option<u64> {
        self.found.to_u64()
    }

    /// Whether the search finished.
    #[inline]
    pub fn is_exact(&self) -> bool {
        self.stop.is_none()
    }

    /// What cut the search short, if anything did.
    #[inline]
    pub fn stopped_by(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_exact() { "" } else { "+" };
        match &self.found {
            Number::Small(small) => write!(f, "{small}{mark}"),
            Number::Big(big) => write!(f, "{big}{mark}"),
        }
    }
}
