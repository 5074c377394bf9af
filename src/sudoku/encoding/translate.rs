//! Each rule, said in the general kinds.

use super::builder::Builder;
use crate::cover::Matrix;
use crate::sudoku::{Condition, Shape, Variant};

/// The most terms of an implied sum that is worth its options.
const MOST_IMPLIED_TERMS: usize = 4;

/// The matrix of a shape's empty grid.
pub(super) fn matrix(shape: &Shape) -> Matrix {
    let mut builder = Builder::new(shape.cells(), shape.size() as u32);
    shape.units().iter().for_each(|unit| builder.differ(unit));
    for (moves, condition) in shape.variants().filter_map(Variant::nearby_rule) {
        for cell in 0..shape.cells() {
            for other in moves.iter().filter_map(|&by| shape.index(shape.cell(cell).moved(by)?)) {
                builder.require(&condition, &[cell, other]);
            }
        }
    }
    for constraint in shape.constraints() {
        builder.require(constraint.condition(), &shape.indices(constraint));
    }
    for sum in shape.implied_sums(MOST_IMPLIED_TERMS) {
        builder.sum(&sum.terms, sum.total);
    }
    builder.finish()
}

/// Where a line is, with respect to a sandwich.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sandwich {
    Before,
    /// The filling lacks this much.
    Inside(u32),
    After,
}

impl Builder {
    fn require(&mut self, condition: &Condition, cells: &[usize]) {
        let (size, count) = (self.size, cells.len());
        let (first, others) = (cells[0], &cells[1..]);
        let in_ratio = |a: u32, b: u32, ratio| a.min(b).checked_mul(ratio) == Some(a.max(b));
        match *condition {
            Condition::Distinct => self.differ(cells),
            Condition::Cage(total) => self.cage(cells, total),
            Condition::Sum(total) => {
                self.sum(&cells.iter().map(|&cell| (cell, 1)).collect::<Vec<_>>(), total.into());
            }
            Condition::Arrow(length) => {
                let (bulb, shaft) = cells.split_at(length as usize);
                let bulb =
                    bulb.iter().zip((0..length).rev()).map(|(&c, power)| (c, -10_i64.pow(power)));
                self.sum(&shaft.iter().map(|&cell| (cell, 1)).chain(bulb).collect::<Vec<_>>(), 0);
            }
            Condition::Sandwich(total) => {
                let step = |state, _, digit| match (state, digit == 1 || digit == size) {
                    (Sandwich::Before, true) => Some(Sandwich::Inside(total)),
                    (Sandwich::Inside(0), true) => Some(Sandwich::After),
                    (Sandwich::Inside(lacking), false) => {
                        lacking.checked_sub(digit).map(Sandwich::Inside)
                    }
                    (_, is_crust) => (!is_crust).then_some(state),
                };
                self.differ(cells);
                self.accept(cells, Sandwich::Before, step, |state| state == Sandwich::After);
            }
            Condition::Thermometer => self.chain(cells, |a, b| a < b),
            Condition::Difference(by) => self.chain(cells, |a, b| a.abs_diff(b) == by),
            Condition::Ratio(ratio) => self.chain(cells, |a, b| in_ratio(a, b, ratio)),
            Condition::Whispers(gap) => self.chain(cells, |a, b| a.abs_diff(b) >= gap),
            Condition::NotDifference(by) => self.chain(cells, |a, b| a.abs_diff(b) != by),
            Condition::NotRatio(ratio) => self.chain(cells, |a, b| !in_ratio(a, b, ratio)),
            Condition::NotSum(total) => self.chain(cells, |a, b| a + b != total),
            Condition::Odd => cells.iter().for_each(|&c| self.restrict(c, |digit| digit % 2 == 1)),
            Condition::Even => cells.iter().for_each(|&c| self.restrict(c, |digit| digit % 2 == 0)),
            Condition::Minimum => others.iter().for_each(|&c| self.relate(first, c, |a, b| a < b)),
            Condition::Maximum => others.iter().for_each(|&c| self.relate(first, c, |a, b| a > b)),
            Condition::Palindrome => {
                (0..count / 2)
                    .for_each(|i| self.relate(cells[i], cells[count - 1 - i], |a, b| a == b));
            }
            Condition::Clone => {
                (0..count / 2)
                    .for_each(|i| self.relate(cells[i], cells[count / 2 + i], |a, b| a == b));
            }
            Condition::Renban => {
                let lowest = 1..=(size + 1).saturating_sub(count as u32);
                self.choose_set(
                    cells,
                    &lowest.map(|low| ((1 << count) - 1) << low).collect::<Vec<_>>(),
                );
            }
            Condition::Between => {
                // With the two ends read first, the state is the bounds that they set.
                let ends_first = [&cells[count - 1..], &cells[..count - 1]].concat();
                let step = |(low, high): (u32, u32), place, digit: u32| match place {
                    0 | 1 => Some((low.min(digit), high.max(digit))),
                    _ => (low < digit && digit < high).then_some((low, high)),
                };
                self.accept(&ends_first, (size, 1), step, |_| true);
            }
            Condition::Quadruple(ref digits) => {
                // The state has a bit for each listed digit that is still to be met.
                let step = |unmet: u32, _, digit| {
                    let met =
                        (0..digits.len()).find(|&i| unmet >> i & 1 == 1 && digits[i] == digit);
                    Some(met.map_or(unmet, |i| unmet ^ 1 << i))
                };
                self.accept(cells, (1 << digits.len()) - 1, step, |unmet| unmet == 0);
            }
        }
    }

    /// Relates each cell to the next.
    fn chain(&mut self, cells: &[usize], test: impl Fn(u32, u32) -> bool) {
        cells.windows(2).for_each(|pair| self.relate(pair[0], pair[1], &test));
    }
}
