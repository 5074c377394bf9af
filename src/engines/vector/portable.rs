//! The portable back end: SSE2, NEON or plain words, whichever every processor of the target has.

use wide::bytemuck::cast;
use wide::{i16x8, u8x16, u16x8, u64x2};

use super::Vector;

impl Vector for u64x2 {
    const WORDS: usize = 2;
    const NONE: Self = Self::from_array([0; 2]);
    const ALL: Self = Self::from_array([!0; 2]);

    #[inline(never)]
    fn enabled<R>(step: impl FnOnce() -> R) -> R {
        step()
    }
    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.as_array()
    }
    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        self.as_mut_array()
    }
    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::from_array([word; 2])
    }
    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self << bits
    }
    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self >> bits
    }
    #[inline(always)]
    fn rotate_words(self) -> Self {
        let [low, high] = self.to_array();
        Self::from_array([high, low])
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn dot_u8(self, other: Self) -> Self {
        let ([a, b], low): ([u16x8; 2], _) = (cast([self, other]), u16x8::splat(0xff));
        cast((a & low) * (b & low) + (a >> 8) * (b >> 8))
    }
    #[inline(always)]
    fn dot_u16(self, other: Self) -> Self {
        cast(i16x8::dot(cast(self), cast(other)))
    }
    #[inline(always)]
    fn zip_bytes(self, other: Self) -> [Self; 2] {
        let [a, b]: [u8x16; 2] = cast([self, other]);
        cast([a.interleave_low(b), a.interleave_high(b)])
    }
    #[inline(always)]
    fn from_pieces(piece: impl Fn(usize) -> [u8; 16]) -> Self {
        cast(piece(0))
    }
    #[inline(always)]
    fn swap_pieces(self, _: usize) -> Self {
        self
    }
    #[inline(always)]
    fn rotate_thirds(self) -> Self {
        let [a, b, c, d]: [u32; 4] = cast(self);
        cast([b, c, a, d])
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self - other
    }
}
