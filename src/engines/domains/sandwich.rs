//! Sandwiches, by the sets of digits that can fill them.
//!
//! An automaton forgets which digits it has read, and so lets them repeat. A filling that is a set
//! also says which digits are left for the cells outside.

use wide::u16x16;

use super::sets::{ALL_DIGITS, Digits};
use crate::sudoku::kinds::sets_with_sum;

const CRUSTS: Digits = 1 | 1 << 8;

/// Each filling at each place, one to a lane, as the digits that it leaves to the nine cells.
pub(super) struct Fillings(Vec<[u16x16; 9]>);

impl Fillings {
    pub(super) fn new(total: u32) -> Self {
        let sets = (0..=7).flat_map(|count| sets_with_sum(count, 8, total));
        let mut layouts = Vec::new();
        for filling in sets.map(|set| set as Digits).filter(|set| set & CRUSTS == 0) {
            let span = filling.count_ones() as usize + 1;
            for (first, last) in (0..9 - span).map(|first| (first, first + span)) {
                let mut layout = [ALL_DIGITS ^ CRUSTS ^ filling; 9];
                layout[first..last].fill(filling);
                (layout[first], layout[last]) = (CRUSTS, CRUSTS);
                layouts.push(layout);
            }
        }
        let lanes = |some: &[[Digits; 9]], at: usize| {
            u16x16::from_array(std::array::from_fn(|lane| some.get(lane).map_or(0, |it| it[at])))
        };
        Self(layouts.chunks(16).map(|some| std::array::from_fn(|at| lanes(some, at))).collect())
    }

    /// The digits that each cell has in some filling, at some place, that fits the domains.
    pub(super) fn narrow(&self, domains: [Digits; 9]) -> [Digits; 9] {
        let mut kept = [u16x16::splat(0); 9];
        for layouts in &self.0 {
            let fitted =
                as_units(std::array::from_fn(|at| layouts[at] & u16x16::splat(domains[at])));
            kept = std::array::from_fn(|at| kept[at] | fitted[at]);
        }
        kept.map(|lanes| lanes.to_array().into_iter().fold(0, |any, digits| any | digits))
    }
}

/// In each lane, applies naked and hidden singles to nine cells that hold all digits. It empties
/// the lanes in which they can't.
fn as_units(mut cells: [u16x16; 9]) -> [u16x16; 9] {
    let zero = u16x16::splat(0);
    let is_single = |digits: u16x16| (digits & (digits - u16x16::splat(1))).simd_eq(zero);
    loop {
        let [mut some, mut several, mut fixed, mut flaws, mut lost] = [zero; 5];
        for digits in cells {
            let single = digits & is_single(digits);
            flaws |= digits.simd_eq(zero) | fixed & single;
            (some, several, fixed) = (some | digits, several | some & digits, fixed | single);
        }
        let is_alive = (flaws | some ^ u16x16::splat(ALL_DIGITS)).simd_eq(zero);
        if is_alive == zero {
            return [zero; 9];
        }
        for digits in &mut cells {
            let hidden = *digits & !several;
            let open = (is_single(*digits) | !fixed) & hidden.simd_eq(zero);
            let kept = *digits & (open | hidden & is_single(hidden)) & is_alive;
            (lost, *digits) = (lost | *digits ^ kept, kept);
        }
        if lost & is_alive == zero {
            return cells;
        }
    }
}
