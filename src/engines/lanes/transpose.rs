//! Transposes puzzles into planes, and solutions back.

use super::planes::Planes;
use crate::engines::vector::Vector;

/// Sixteen cells of four bits fill a word, so a grid takes six.
const BLOCKS: usize = 6;

/// A grid for each lane, in one of two layouts that [`transpose`] swaps.
///
/// - By lane: lane `64 * w + b` has word `w` of vector `b` in each block. Byte `i` of the word
///   holds the block's cell `i` in its low half and cell `8 + i` in its high half, so that eight
///   cells move in one load.
/// - By plane: each vector is one bit of one cell's digit, for all lanes.
pub(super) struct Transposer<V>([[V; 64]; BLOCKS]);

impl<V: Vector> Transposer<V> {
    pub(super) fn new() -> Self {
        Self([[V::NONE; 64]; BLOCKS])
    }

    /// By lane: stores a lane's digits.
    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, digits: &[u8; 81]) {
        let (eights, last) = digits.as_chunks::<8>();
        for block in 0..BLOCKS - 1 {
            let (low, high) = (eights[2 * block], eights[2 * block + 1]);
            *self.word(block, lane) = u64::from_le_bytes(low) | u64::from_le_bytes(high) << 4;
        }
        *self.word(BLOCKS - 1, lane) = last[0].into();
    }

    /// By lane: reads a lane's digits.
    #[inline(always)]
    pub(super) fn take(&mut self, lane: usize, digits: &mut [u8; 81]) {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let (eights, last) = digits.as_chunks_mut::<8>();
        for block in 0..BLOCKS - 1 {
            let word = *self.word(block, lane);
            eights[2 * block] = (word & LOW_HALVES).to_le_bytes();
            eights[2 * block + 1] = (word >> 4 & LOW_HALVES).to_le_bytes();
        }
        last[0] = *self.word(BLOCKS - 1, lane) as u8 & 0x0f;
    }

    /// By plane: moves the grids of the `lanes` onto the planes.
    #[inline(always)]
    pub(super) fn unload(&mut self, lanes: V, planes: &mut Planes<V>) {
        for cell in 0..81 {
            planes.set_cell(cell, lanes, *self.planes(cell));
        }
    }

    /// By plane: copies the full grids of the `lanes` from the planes.
    #[inline(always)]
    pub(super) fn load(&mut self, lanes: V, planes: &Planes<V>) {
        for cell in 0..81 {
            let (digit, planes) = (planes.digit(cell), self.planes(cell));
            for bit in 0..4 {
                planes[bit] = lanes.select(digit[bit], planes[bit]);
            }
        }
    }

    /// Changes from either layout to the other.
    #[inline(always)]
    pub(super) fn transpose(&mut self) {
        for block in &mut self.0 {
            // Six stages of swaps, three at a time so that eight vectors stay in registers.
            for first in 0..8 {
                swap_eight::<V, 8>(block, first);
            }
            for first in 0..8 {
                swap_eight::<V, 1>(block, 8 * first);
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, block: usize, lane: usize) -> &mut u64 {
        &mut self.0[block][lane % 64].words_mut()[lane / 64 % V::WORDS]
    }

    #[inline(always)]
    fn planes(&mut self, cell: usize) -> &mut [V; 4] {
        &mut self.0[cell / 16].as_chunks_mut().0[cell % 8 * 2 + cell / 8 % 2]
    }
}

/// Transposes the 8x8 matrices whose rows are `STEP` vectors apart and whose entries are `STEP`
/// bits wide.
#[inline(always)]
fn swap_eight<V: Vector, const STEP: usize>(block: &mut [V; 64], first: usize) {
    let mut rows = [V::NONE; 8];
    for row in 0..8 {
        rows[row] = block[first + STEP * row];
    }
    swap_corners::<V, STEP, 4>(&mut rows);
    swap_corners::<V, STEP, 2>(&mut rows);
    swap_corners::<V, STEP, 1>(&mut rows);
    for row in 0..8 {
        block[first + STEP * row] = rows[row];
    }
}

/// Swaps the two off-diagonal quarters of every square of side `2 * HALF`.
#[inline(always)]
fn swap_corners<V: Vector, const STEP: usize, const HALF: usize>(rows: &mut [V; 8]) {
    let bits = (STEP * HALF) as u32;
    // Alternating runs of `bits` ones and `bits` zeros.
    let low = V::splat(u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let row = pair / HALF * 2 * HALF + pair % HALF;
        let (upper, lower) = (rows[row], rows[row + HALF]);
        let differ = (upper.shift_down(bits) ^ lower) & low;
        (rows[row], rows[row + HALF]) = (upper ^ differ.shift_up(bits), lower ^ differ);
    }
}
