//! The options that are still alive, in every lane.

use super::mask::{Mask, Rotation};
use crate::engines::vector::Vector;

/// One plane for each digit.
pub(super) type Digits<V> = [V; 9];

/// The cell at a row and column of the box in a band and stack.
#[inline(always)]
pub(super) const fn cell_at(band: usize, stack: usize, row: usize, col: usize) -> usize {
    27 * band + 9 * row + 3 * stack + col
}

/// The 729 options of the exact-cover matrix. Each is a *plane*: a vector with a bit per lane.
///
/// ```text
///                 lane 0 1 2 3 …
/// options[A1][1]       1 0 1 0      lane 0: A1 is 1 or 2
/// options[A1][2]       1 0 0 1      lane 1: A1 is 9
///       ⋮                           lane 2: A1 is 1 or 9
/// options[A1][9]       0 1 1 0      lane 3: A1 is 2
/// open[A1]             1 0 1 0
/// ```
pub(super) struct Planes<V> {
    /// By cell in reading order, then by digit.
    pub(super) options: [Digits<V>; 81],
    /// A cell that is not open has one option at most.
    pub(super) open: [V; 81],
    /// The options that the puzzle's pencilmarks allow, which is what a cell goes back to when
    /// it is reopened. `None` until some puzzle has pencilmarks, to spare the cache.
    pub(super) allowed: Option<Box<[Digits<V>; 81]>>,
}

impl<V: Vector> Planes<V> {
    pub(super) fn new() -> Self {
        Self { options: [[V::NONE; 9]; 81], open: [V::NONE; 81], allowed: None }
    }

    /// Removes an option from all lanes but `lanes`, and returns where it is still alive.
    #[inline(always)]
    pub(super) fn keep(&mut self, cell: usize, digit: usize, lanes: V) -> V {
        self.options[cell][digit] = self.options[cell][digit] & lanes;
        self.options[cell][digit]
    }

    /// Gives the `lanes` a cell's digit, from its four binary planes. 0 opens the cell.
    #[inline(always)]
    pub(super) fn set_cell(&mut self, cell: usize, lanes: V, [one, two, four, eight]: [V; 4]) {
        // Each digit is one low half and one high half, and a blank is all of them.
        let (no_low, no_high) = (!(one | two), !(four | eight));
        let blank = no_low & no_high;
        let low = [no_low, (one & !two) | blank, (two & !one) | blank, (one & two) | blank];
        let high = [no_high & lanes, (four | blank) & lanes, (eight | blank) & lanes];
        for digit in 1..10 {
            let option = &mut self.options[cell][digit - 1];
            *option = (*option & !lanes) | (low[digit % 4] & high[digit / 4]);
        }
        self.open[cell] = lanes.select(blank, self.open[cell]);
    }

    /// The four binary planes of a closed cell's digit.
    #[inline(always)]
    pub(super) fn digit(&self, cell: usize) -> [V; 4] {
        let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = self.options[cell];
        [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9]
    }

    /// Gives a cell all its options back in the lanes `reopen`, then leaves it only the one
    /// `tried` in the lanes `guess`.
    #[inline(always)]
    pub(super) fn reopen_and_guess(&mut self, cell: usize, reopen: V, guess: V, tried: &Digits<V>) {
        let options = &mut self.options[cell];
        for digit in 0..9 {
            options[digit] = (options[digit] | reopen) & !(guess & !tried[digit]);
        }
        if let Some(allowed) = &self.allowed {
            for digit in 0..9 {
                options[digit] = options[digit] & allowed[cell][digit];
            }
        }
        self.open[cell] = (self.open[cell] | reopen) & !guess;
    }

    /// Forgets the pencilmarks of the `lanes`.
    #[inline(always)]
    pub(super) fn allow_all(&mut self, lanes: V) {
        let Some(allowed) = &mut self.allowed else { return };
        for plane in allowed.as_flattened_mut() {
            *plane = *plane | lanes;
        }
    }

    /// Rules out a mask of digits in one cell of one lane, for good.
    pub(super) fn forbid(&mut self, lane: usize, cell: usize, digits: u32) {
        let allowed = self.allowed.get_or_insert_with(|| Box::new([[V::ALL; 9]; 81]));
        for digit in (0..9).filter(|digit| digits >> digit & 1 != 0) {
            allowed[cell][digit].remove(lane);
            self.options[cell][digit].remove(lane);
        }
    }

    /// Copies into each of the `takers` the lane that has it for a partner.
    #[inline(always)]
    pub(super) fn copy_lanes(&mut self, rotation: Rotation, takers: V) {
        copy_lanes(self.options.as_flattened_mut(), rotation, takers);
        copy_lanes(&mut self.open, rotation, takers);
        if let Some(allowed) = &mut self.allowed {
            copy_lanes(allowed.as_flattened_mut(), rotation, takers);
        }
    }
}

/// [`Planes::copy_lanes`] for any planes.
#[inline(always)]
pub(super) fn copy_lanes<V: Vector>(planes: &mut [V], rotation: Rotation, takers: V) {
    for plane in planes {
        *plane = takers.select(rotation.forward(*plane), *plane);
    }
}
