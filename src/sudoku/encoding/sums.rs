//! Sums of digits.

use super::builder::Builder;

/// The most digits for which a cage lists its sets. There are up to 526 with 16, and 110,000 with 25.
const MOST_DIGITS_FOR_SETS: u32 = 16;

impl Builder {
    /// The cells' digits, each times its weight, add up to `total`.
    pub(super) fn sum(&mut self, terms: &[(usize, i64)], total: i64) {
        if terms.is_empty() && total != 0 {
            return self.refute();
        }
        // Per place, the least and the most that the later terms can add.
        let mut reach = vec![(0, 0); terms.len()];
        for place in (1..terms.len()).rev() {
            let (low, high) = (terms[place].1, terms[place].1 * i64::from(self.size));
            reach[place - 1] = (reach[place].0 + low.min(high), reach[place].1 + low.max(high));
        }
        let step = |lacking: i64, place: usize, digit: u32| {
            let lacking = lacking - terms[place].1 * i64::from(digit);
            (reach[place].0..=reach[place].1).contains(&lacking).then_some(lacking)
        };
        let cells: Vec<usize> = terms.iter().map(|&(cell, _)| cell).collect();
        self.accept(&cells, total, step, |lacking| lacking == 0);
    }

    /// The cells differ, and add up to `total`.
    pub(super) fn cage(&mut self, cells: &[usize], total: u32) {
        if self.size <= MOST_DIGITS_FOR_SETS {
            self.choose_set(cells, &sets_with_sum(cells.len(), self.size, total));
        } else {
            self.differ(cells);
            self.sum(&cells.iter().map(|&cell| (cell, 1)).collect::<Vec<_>>(), total.into());
        }
    }
}

/// The sets of `count` digits, up to `highest`, that add up to `total`.
fn sets_with_sum(count: usize, highest: u32, total: u32) -> Vec<u32> {
    if count == 0 {
        return if total == 0 { vec![0] } else { Vec::new() };
    }
    let with_top = |top: u32| {
        sets_with_sum(count - 1, top - 1, total - top).into_iter().map(move |set| set | 1 << top)
    };
    (1..=highest.min(total)).flat_map(with_top).collect()
}
