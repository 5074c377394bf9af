//! Sets as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The mask of the numbers below nine that pass a test.
#[inline]
pub(super) fn mask_where(test: impl Fn(usize) -> bool) -> u16 {
    (0..9).fold(0, |mask, at| mask | u16::from(test(at)) << at)
}

/// How many ones a mask of nine bits has. A table, as baseline x86-64 has no instruction for it.
#[inline]
pub(super) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut mask) = ([0; 512], 0);
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    COUNTS[usize::from(mask) % 512].into()
}

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, Eq)]
#[repr(align(16))]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    /// The numbers below `end` that pass a test, found without branching on it.
    pub(super) fn from_fn(end: usize, test: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|at| {
            let numbers = 64 * at..end.min(64 * at + 64);
            numbers.fold(0, |word, number| word | u64::from(test(number)) << (number % 64))
        }))
    }

    pub(super) const fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub(super) const fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members that are greater than `number`.
    pub(super) fn above(mut self, number: usize) -> Self {
        self.0[..number / 64].fill(0);
        self.0[number / 64] &= !1 << (number % 64);
        self
    }

    /// The members, lowest first.
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        // Going straight to the next word that has members saves a mispredicted branch for each.
        let mut words = (0..WORDS).fold(0u32, |mask, at| mask | u32::from(self.0[at] != 0) << at);
        std::iter::from_fn(move || {
            let at = (words != 0).then(|| words.trailing_zeros() as usize)?;
            let word = self.0[at];
            self.0[at] = word & (word - 1);
            words &= words - u32::from(self.0[at] == 0);
            Some(64 * at + word.trailing_zeros() as usize)
        })
    }

    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| join(self.0[at], other.0[at])))
    }
}

impl<const WORDS: usize> PartialEq for Bits<WORDS> {
    fn eq(&self, other: &Self) -> bool {
        self.zip(*other, |one, other| one ^ other).is_empty()
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.zip(other, |one, other| one | other)
    }
}

impl<const WORDS: usize> BitOrAssign for Bits<WORDS> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |one, other| one & !other)
    }
}
