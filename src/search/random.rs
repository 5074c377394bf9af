//! Seeded randomness that is the same on every processor and in every release.

use num_bigint::BigUint;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A seeded random source. Ranges and shuffles are spelled out here because libraries reserve the
/// right to change theirs, which would change the puzzles of every seed.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    /// One of a seed's many independent streams.
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(scramble(seed).wrapping_add(stream)))
    }

    /// The stream of a seed that belongs to some data.
    pub(crate) fn for_bytes(seed: u64, bytes: &[u8]) -> Self {
        Self::new(seed, bytes.iter().fold(0, |hash, &byte| scramble(hash ^ u64::from(byte))))
    }

    /// A number in `0..bound`, with a bias of at most `bound` in 2⁶⁴.
    #[inline]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in `0..bound`, with no bias at all. The bound must not be 0.
    pub(crate) fn exactly_below(&mut self, bound: &BigUint) -> BigUint {
        let words = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..words).map(|_| self.0.next_u32()).collect());
            let drawn = drawn >> (32 * words - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// Puts `items` in a random order.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

fn scramble(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

/// The length of run `n`, from 1, of a search that restarts at random: 1, 1, 2, 1, 1, 2, 4, …
/// (Luby, Sinclair and Zuckerman, 1993).
pub(crate) fn luby(n: u64) -> u64 {
    if (n + 1).is_power_of_two() { n.div_ceil(2) } else { luby(n + 1 - (1 << n.ilog2())) }
}
