//! A vector seen as a set of lanes.

use crate::engines::vector::Vector;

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
            let (mut left, mut passed) = (*word, 0);
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                passed |= u64::from(test(64 * index + bit)) << bit;
                left &= left - 1;
            }
            *word = passed;
        }
        self
    }

    #[inline(always)]
    fn lanes(self) -> LaneIter<Self> {
        LaneIter { word: self.words()[0], index: 0, mask: self }
    }
}

impl<V: Vector> Mask for V {}

/// The lanes of a mask, in ascending order.
pub(super) struct LaneIter<V> {
    mask: V,
    index: usize,
    /// What is left of word `index`.
    word: u64,
}

impl<V: Vector> Iterator for LaneIter<V> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.mask.words().get(self.index)?;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(64 * self.index + bit)
    }
}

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
