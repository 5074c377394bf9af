//! A vector seen as a set of lanes.

use crate::engines::vector::Vector;
use crate::search::ones;

/// Lane `64 * w + b` is bit `b` of word `w`.
pub(super) trait Mask: Vector {
    const LANES: usize = 64 * Self::WORDS;

    #[inline(always)]
    fn len(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn remove(&mut self, lane: usize) {
        self.words_mut()[lane / 64] &= !(1 << (lane % 64));
    }

    /// The lowest `count` lanes of the mask, or all of them if it has no more.
    #[inline(always)]
    fn first(mut self, count: usize) -> Self {
        if self.len() > count {
            for lane in self.lanes().skip(count) {
                self.remove(lane);
            }
        }
        self
    }

    /// The lanes of the mask that pass a test, which sees them in ascending order.
    #[inline(always)]
    fn filter(mut self, mut test: impl FnMut(usize) -> bool) -> Self {
        for (index, word) in self.words_mut().iter_mut().enumerate() {
            let mut passed = 0;
            for bit in ones(*word) {
                passed |= u64::from(test(64 * index + bit)) << bit;
            }
            *word = passed;
        }
        self
    }

    /// The lanes of the mask, in ascending order.
    #[inline(always)]
    fn lanes(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.words()[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.words().get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(64 * index + bit)
        })
    }
}

impl<V: Vector> Mask for V {}

/// A pairing of each lane with another: one word on, and 1 to 63 bits up.
#[derive(Clone, Copy)]
pub(super) struct Rotation(u32);

impl Rotation {
    /// The `n`th pairing of a cycle through all of them, in steps that scatter the partners.
    pub(super) fn nth(n: u64) -> Self {
        Self((n % 63 * 23 % 63) as u32 + 1)
    }

    /// Moves every lane's bit to its partner.
    #[inline(always)]
    pub(super) fn forward<V: Vector>(self, plane: V) -> V {
        (plane.shift_up(self.0) | plane.shift_down(64 - self.0)).rotate_words()
    }

    /// Undoes [`forward`](Self::forward).
    #[inline(always)]
    pub(super) fn back<V: Vector>(self, plane: V) -> V {
        let mut plane = plane.shift_down(self.0) | plane.shift_up(64 - self.0);
        for _ in 1..V::WORDS {
            plane = plane.rotate_words();
        }
        plane
    }

    /// The partner of one lane.
    #[inline(always)]
    pub(super) fn partner<V: Vector>(self, lane: usize) -> usize {
        (lane / 64 + 1) % V::WORDS * 64 + (lane + self.0 as usize) % 64
    }
}
