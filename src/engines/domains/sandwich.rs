//! Sandwiches, by the sets of digits that can fill them.
//!
//! An automaton forgets which digits it has read, and so lets them repeat. A filling that is a set
//! also says which digits are left for the cells outside.

use super::sets::{ALL_DIGITS, Digits};
use crate::sudoku::kinds::sets_with_sum;

const CRUSTS: Digits = 1 | 1 << 8;

/// The sets of digits from 2 to 8 that have one sum.
pub(super) struct Fillings(Vec<Digits>);

impl Fillings {
    pub(super) fn new(total: u32) -> Self {
        let sets = (0..=7).flat_map(|count| sets_with_sum(count, 8, total));
        Self(sets.map(|set| set as Digits).filter(|set| set & CRUSTS == 0).collect())
    }

    /// The digits that each cell has in some filling, at some place, that fits the domains.
    pub(super) fn narrow(&self, domains: [Digits; 9]) -> [Digits; 9] {
        let mut kept = [0; 9];
        for &filling in &self.0 {
            let span = filling.count_ones() as usize + 1;
            for (first, last) in (0..9 - span).map(|first| (first, first + span)) {
                let ends = [domains[first] & CRUSTS, domains[last] & CRUSTS];
                if ends.contains(&0) || ends[0] | ends[1] != CRUSTS {
                    continue;
                }
                let mut placed = [ALL_DIGITS ^ CRUSTS ^ filling; 9];
                placed[first..last].fill(filling);
                (placed[first], placed[last]) = (CRUSTS, CRUSTS);
                let placed: [Digits; 9] = std::array::from_fn(|at| placed[at] & domains[at]);
                let is_new = (0..9).any(|at| placed[at] & !kept[at] != 0);
                if is_new
                    && !placed.contains(&0)
                    && let Some(placed) = as_unit(placed)
                {
                    kept = std::array::from_fn(|at| kept[at] | placed[at]);
                }
            }
        }
        kept
    }
}

/// Applies naked and hidden singles to nine cells that hold all digits, unless they can't.
fn as_unit(mut domains: [Digits; 9]) -> Option<[Digits; 9]> {
    let is_single = |digits: Digits| digits & digits.wrapping_sub(1) == 0;
    loop {
        let (mut some, mut several, mut fixed, mut clashes) = (0, 0, 0, 0);
        for digits in domains {
            let single = if is_single(digits) { digits } else { 0 };
            (several, clashes) = (several | some & digits, clashes | fixed & single);
            (some, fixed) = (some | digits, fixed | single);
        }
        if some != ALL_DIGITS || clashes != 0 || domains.contains(&0) {
            return None;
        }
        let narrowed = domains.map(|digits| match digits & !several {
            _ if is_single(digits) => digits,
            0 => digits & !fixed,
            hidden if is_single(hidden) => hidden,
            _ => 0,
        });
        if narrowed == domains {
            return Some(domains);
        }
        domains = narrowed;
    }
}
