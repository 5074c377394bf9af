//! Sets as bits.

/// A set of cells, or of bundles of rules: bit `i` is number `i`.
pub(super) type Set = u128;

/// A set of digits: bit `d - 1` is the digit `d`.
pub(super) type Digits = u16;

/// A set of digits for each lane of a vector. The spare lanes are empty.
pub(super) type DigitVector = [Digits; 16];

pub(super) const ALL_DIGITS: Digits = 0x1ff;
