//! Transposes puzzles into planes, and solutions back.

use super::planes::Planes;
use crate::engines::vector::Vector;

/// Thirty-two cells of four bits fill a piece of 16 bytes, so a grid takes three.
const BLOCKS: usize = 3;

/// A grid for each lane, in one of two layouts that [`transpose`] swaps.
///
/// - By lane: lane `128 * p + v` has piece `p` of vector `v` in each block. Byte `i` of the piece
///   holds the block's cell `i` in its low half and cell `16 + i` in its high half, so that sixteen
///   cells move in one load.
/// - By plane: each vector is one bit of one cell's digit, for all lanes.
pub(super) struct Transposer<V>([[V; 128]; BLOCKS]);

impl<V: Vector> Transposer<V> {
    pub(super) fn new() -> Self {
        Self([[V::NONE; 128]; BLOCKS])
    }

    /// By lane: stores a lane's digits.
    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, digits: &[u8; 81]) {
        let (eights, last) = digits.as_chunks::<8>();
        let word = |at: usize| u64::from_le_bytes(eights[at]);
        for block in 0..BLOCKS - 1 {
            let at = 4 * block;
            *self.piece(block, lane) =
                [word(at) | word(at + 2) << 4, word(at + 1) | word(at + 3) << 4];
        }
        *self.piece(BLOCKS - 1, lane) = [word(8) | u64::from(last[0]) << 4, word(9)];
    }

    /// By lane: reads a lane's digits.
    #[inline(always)]
    pub(super) fn take(&mut self, lane: usize, digits: &mut [u8; 81]) {
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let pieces = [*self.piece(0, lane), *self.piece(1, lane), *self.piece(2, lane)];
        let (eights, last) = digits.as_chunks_mut::<8>();
        for at in 0..10 {
            eights[at] = (pieces[at / 4][at % 2] >> (at / 2 % 2 * 4) & LOW_HALVES).to_le_bytes();
        }
        last[0] = pieces[2][0] as u8 >> 4;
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
            for first in 0..8 {
                transpose_bytes(block, first);
            }
            for eight in block.as_chunks_mut().0 {
                let mut rows = *eight;
                swap_corners::<V, 4>(&mut rows);
                swap_corners::<V, 2>(&mut rows);
                swap_corners::<V, 1>(&mut rows);
                *eight = rows;
            }
        }
    }

    #[inline(always)]
    fn piece(&mut self, block: usize, lane: usize) -> &mut [u64; 2] {
        &mut self.0[block][lane % 128].words_mut().as_chunks_mut().0[lane / 128 % (V::WORDS / 2)]
    }

    #[inline(always)]
    fn planes(&mut self, cell: usize) -> &mut [V; 4] {
        &mut self.0[cell / 32].as_chunks_mut().0[cell % 16 * 2 + cell / 16 % 2]
    }
}

/// Transposes the 16x16 matrices of bytes whose rows are eight vectors apart.
#[inline(always)]
fn transpose_bytes<V: Vector>(block: &mut [V; 128], first: usize) {
    let mut rows = [V::NONE; 16];
    for row in 0..16 {
        rows[row] = block[first + 8 * row];
    }
    rows = zip_halves(zip_halves(zip_halves(zip_halves(rows))));
    for row in 0..16 {
        block[first + 8 * row] = rows[row];
    }
}

#[inline(always)]
fn zip_halves<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let mut zipped = rows;
    for row in 0..8 {
        [zipped[2 * row], zipped[2 * row + 1]] = rows[row].zip_bytes(rows[row + 8]);
    }
    zipped
}

/// Swaps the two off-diagonal quarters of every square of `2 * HALF` bits a side.
#[inline(always)]
fn swap_corners<V: Vector, const HALF: usize>(rows: &mut [V; 8]) {
    let bits = HALF as u32;
    // Alternating runs of `bits` ones and `bits` zeros.
    let low = V::splat(u64::MAX / ((1 << bits) + 1));
    for pair in 0..4 {
        let row = pair / HALF * 2 * HALF + pair % HALF;
        let (upper, lower) = (rows[row], rows[row + HALF]);
        let differ = (upper.shift_down(bits) ^ lower) & low;
        (rows[row], rows[row + HALF]) = (upper ^ differ.shift_up(bits), lower ^ differ);
    }
}
