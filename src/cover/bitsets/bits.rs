//! A set of small numbers in a fixed number of words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::search::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, bit: usize) -> bool {
        self.0[bit / 64 % WORDS] & 1 << (bit % 64) != 0
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The same set, less the bits that don't fit in `N` words.
    #[inline(always)]
    pub(super) fn resized<const N: usize>(&self) -> Bits<N> {
        Bits(std::array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub(super) fn fits_in<const N: usize>(&self) -> bool {
        self.0.iter().skip(N).all(|&word| word == 0)
    }

    #[inline(always)]
    pub(super) fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// The members, ascending.
    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let members = |(word, bits)| ones(bits).map(move |bit| word * 64 + bit);
        self.0.into_iter().enumerate().flat_map(members)
    }
}

impl<const WORDS: usize> FromIterator<usize> for Bits<WORDS> {
    fn from_iter<T: IntoIterator<Item = usize>>(bits: T) -> Self {
        let mut set = Self::EMPTY;
        bits.into_iter().for_each(|bit| set.insert(bit));
        set
    }
}

macro_rules! word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $trait for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}
