//! Every lane's stack of guesses, kept in planes so that backtracking needs no transposing.

use super::bits::union;
use super::planes::{Digits, Planes};
use crate::engines::vector::Vector;

/// Each guess closes a cell, so there are at most 81 and seven bits can count them.
const DEPTH_BITS: usize = 7;

/// The guesses that still have digits to try.
///
/// No board is saved. The trail records only which cells were open at each guess; to go back,
/// it reopens them with all their digits, and the next sweep redoes the eliminations.
pub(super) struct Trail<V> {
    /// Each lane's number of guesses, in binary.
    depth: [V; DEPTH_BITS],
    /// For each bit and cell, at how many of the guesses the cell was open. Cells only close on
    /// the way down, so it equals `depth` just for the cells open at the latest.
    open_at: [[V; 81]; DEPTH_BITS],
    /// The cells that the guesses are about.
    guessed: [V; 81],
    /// The digits left to try, latest guess first. A lane's entries past its depth are empty.
    untried: [Digits<V>; 82],
    /// The greatest depth of any lane.
    height: usize,
}

impl<V: Vector> Trail<V> {
    pub(super) fn new() -> Self {
        Self {
            depth: [V::NONE; DEPTH_BITS],
            open_at: [[V::NONE; 81]; DEPTH_BITS],
            guessed: [V::NONE; 81],
            untried: [[V::NONE; 9]; 82],
            height: 0,
        }
    }

    /// The lanes that have a guess to go back to.
    #[inline(always)]
    pub(super) fn pending(&self) -> V {
        union(self.depth)
    }

    /// Drops all guesses of the `lanes`.
    #[inline(always)]
    pub(super) fn clear(&mut self, lanes: V) {
        if (lanes & self.pending()).is_empty() {
            return;
        }
        let bits = self.bits();
        let open_at = self.open_at[..bits].as_flattened_mut();
        let untried = self.untried[..self.height].as_flattened_mut();
        for planes in [&mut self.depth, open_at, &mut self.guessed, untried] {
            for plane in planes {
                *plane = *plane & !lanes;
            }
        }
    }

    /// Moves lanes to their next node. The `guessing` lanes try the lowest of `digits` in their
    /// `chosen` cell, and keep the rest for later. The `retrying` lanes go back to their latest
    /// guess and try its next digit.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        planes: &mut Planes<V>,
        guessing: V,
        retrying: V,
        chosen: &[V; 81],
        mut digits: Digits<V>,
    ) {
        for digit in 0..9 {
            digits[digit] = retrying.select(self.untried[0][digit], digits[digit]);
        }
        let tried = take_lowest(&mut digits);
        let more = union(digits);
        let (push, pop) = (guessing & more, retrying & !more);
        for digit in 0..9 {
            self.untried[0][digit] = retrying.select(digits[digit], self.untried[0][digit]);
        }
        self.height += 1;
        self.shift(push, pop, digits);

        // Adding or subtracting one flips the bits that the carry or borrow reaches.
        let (before, mut flips, mut carry) = (self.depth, [V::NONE; DEPTH_BITS], push | pop);
        for bit in 0..DEPTH_BITS {
            flips[bit] = carry;
            carry = carry & (self.depth[bit] ^ pop);
            self.depth[bit] = self.depth[bit] ^ flips[bit];
        }

        let bits = self.bits();
        for cell in 0..81 {
            let mut reopen = retrying;
            for bit in 0..bits {
                reopen = reopen & !(self.open_at[bit][cell] ^ before[bit]);
            }
            let follows_depth = (push & planes.open[cell]) | (pop & reopen);
            for bit in 0..bits {
                self.open_at[bit][cell] = self.open_at[bit][cell] ^ (follows_depth & flips[bit]);
            }
            let target = chosen[cell] | (reopen & self.guessed[cell]);
            self.guessed[cell] = self.guessed[cell] ^ (target & (push | pop));
            planes.reopen_and_guess(cell, reopen, target, &tried);
        }
        while self.height > 0 && union(self.untried[self.height - 1]).is_empty() {
            self.height -= 1;
        }
    }

    /// Pushes `top` in some lanes and pops in others.
    #[inline(always)]
    fn shift(&mut self, push: V, pop: V, top: Digits<V>) {
        let mut above = top;
        for level in 0..self.height.min(81) {
            for digit in 0..9 {
                let (here, below) = (self.untried[level][digit], self.untried[level + 1][digit]);
                self.untried[level][digit] = push.select(above[digit], pop.select(below, here));
                above[digit] = here;
            }
        }
    }

    /// How many low bits of a depth can be set.
    #[inline(always)]
    fn bits(&self) -> usize {
        ((usize::BITS - self.height.leading_zeros()) as usize).min(DEPTH_BITS)
    }
}

/// Removes each lane's lowest digit, and returns it.
#[inline(always)]
pub(super) fn take_lowest<V: Vector>(digits: &mut Digits<V>) -> Digits<V> {
    let (mut lowest, mut seen) = (*digits, V::NONE);
    for digit in 0..9 {
        lowest[digit] = digits[digit] & !seen;
        digits[digit] = digits[digit] & seen;
        seen = seen | lowest[digit];
    }
    lowest
}
