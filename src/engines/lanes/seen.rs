//! The union of the solutions that each lane has met, for finding a puzzle's true candidates.

use super::mask::Mask;
use super::planes::{Digits, Planes};
use crate::engines::vector::Vector;

/// For each option, the lanes that have met it in a solution of their present task.
pub(super) struct Seen<V> {
    options: [Digits<V>; 81],
    /// The lanes that have met any solution. The bits of the others are leftovers.
    lanes: V,
}

impl<V: Vector> Seen<V> {
    pub(super) fn new() -> Self {
        Self { options: [[V::NONE; 9]; 81], lanes: V::NONE }
    }

    /// Adds the solutions on the `solved` lanes. Returns the lanes that have an option alive which
    /// they have not seen: the others can find nothing new without going back.
    #[inline(always)]
    pub(super) fn add(&mut self, planes: &Planes<V>, solved: V) -> V {
        let mut unseen = V::NONE;
        let alive = planes.options.as_flattened();
        for (seen, &alive) in self.options.as_flattened_mut().iter_mut().zip(alive) {
            *seen = (*seen & self.lanes) | (alive & solved);
            unseen = unseen | (alive & !*seen);
        }
        self.lanes = self.lanes | solved;
        unseen
    }

    /// Has the `lanes` forget what they have seen, and shows it to `visit` as a mask for each cell.
    #[inline(always)]
    pub(super) fn take(&mut self, lanes: V, mut visit: impl FnMut(usize, usize, u32)) {
        for lane in (lanes & self.lanes).lanes() {
            let bit = |plane: &V| (plane.words()[lane / 64 % V::WORDS] >> (lane % 64)) as u32 & 1;
            for (cell, digits) in self.options.iter().enumerate() {
                visit(lane, cell, digits.iter().rfold(0, |mask, plane| mask << 1 | bit(plane)));
            }
        }
        self.lanes = self.lanes & !lanes;
    }
}
