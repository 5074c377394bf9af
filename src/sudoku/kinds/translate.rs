//! Each rule, said in the general kinds.

use std::hash::Hash;

use super::{Automaton, Kind, Sum, sets_with_sum};
use crate::sudoku::{Condition, Shape, Variant};

/// The most digits for which a cage lists its sets. There are up to 526 with 16, and 110,000 with 25.
const MOST_DIGITS_FOR_SETS: u32 = 16;

impl Shape {
    /// All of its rules: first its [`units`](Self::units), in their order.
    pub(crate) fn kinds(&self) -> Vec<Kind> {
        let kinds = self.units().into_iter().map(Kind::Differ).collect();
        let mut translation = Translation { size: self.size() as u32, kinds };
        for (moves, condition) in self.variants().filter_map(Variant::nearby_rule) {
            for cell in 0..self.cells() {
                for other in moves.iter().filter_map(|&by| self.index(self.cell(cell).moved(by)?)) {
                    translation.require(&condition, &[cell, other]);
                }
            }
        }
        for constraint in self.constraints() {
            translation.require(constraint.condition(), &self.indices(constraint));
        }
        translation.kinds
    }
}

/// Where a line is, with respect to a sandwich.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sandwich {
    Before,
    /// The filling lacks this much.
    Inside(u32),
    After,
}

/// The kinds so far, for a grid with `size` digits.
struct Translation {
    size: u32,
    kinds: Vec<Kind>,
}

impl Translation {
    fn require(&mut self, condition: &Condition, cells: &[usize]) {
        let (size, count) = (self.size, cells.len());
        let (first, others) = (cells[0], &cells[1..]);
        let in_ratio = |a: u32, b: u32, ratio| a.min(b).checked_mul(ratio) == Some(a.max(b));
        match *condition {
            Condition::Distinct => self.differ(cells),
            Condition::Cage(total) if size <= MOST_DIGITS_FOR_SETS => {
                self.kinds.push(Kind::Sets(cells.to_vec(), sets_with_sum(count, size, total)));
            }
            Condition::Cage(total) => {
                self.differ(cells);
                self.sum(cells, [], total);
            }
            Condition::Sum(total) => self.sum(cells, [], total),
            Condition::Arrow(length) => {
                let (bulb, shaft) = cells.split_at(length as usize);
                let bulb =
                    bulb.iter().zip((0..length).rev()).map(|(&c, power)| (c, -10_i64.pow(power)));
                self.sum(shaft, bulb, 0);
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
                let starts = 0..(size + 1).saturating_sub(count as u32);
                let runs = starts.map(|start| ((1 << count) - 1) << start);
                self.kinds.push(Kind::Sets(cells.to_vec(), runs.collect()));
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

    fn differ(&mut self, cells: &[usize]) {
        self.kinds.push(Kind::Differ(cells.to_vec()));
    }

    fn restrict(&mut self, cell: usize, test: impl Fn(u32) -> bool) {
        self.kinds.push(Kind::Among(cell, self.digits_where(test)));
    }

    fn relate(&mut self, first: usize, second: usize, test: impl Fn(u32, u32) -> bool) {
        if first == second {
            return self.restrict(first, |digit| test(digit, digit));
        }
        let partners = (1..=self.size).map(|digit| self.digits_where(|other| test(digit, other)));
        self.kinds.push(Kind::Relation([first, second], partners.collect()));
    }

    /// Relates each cell to the next.
    fn chain(&mut self, cells: &[usize], test: impl Fn(u32, u32) -> bool) {
        cells.windows(2).for_each(|pair| self.relate(pair[0], pair[1], &test));
    }

    /// The cells, and some more with weights, add up to `total`.
    fn sum(&mut self, cells: &[usize], more: impl IntoIterator<Item = (usize, i64)>, total: u32) {
        let terms = cells.iter().map(|&cell| (cell, 1)).chain(more).collect();
        self.kinds.push(Kind::Sum(Sum { terms, total: total.into() }));
    }

    fn accept<S: Copy + Eq + Hash>(
        &mut self,
        cells: &[usize],
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        is_final: impl Fn(S) -> bool,
    ) {
        let automaton = Automaton::new((cells.len(), self.size), start, step, is_final);
        self.kinds.push(Kind::Word(cells.to_vec(), automaton));
    }

    fn digits_where(&self, test: impl Fn(u32) -> bool) -> u32 {
        (1..=self.size).filter(|&digit| test(digit)).map(|digit| 1 << (digit - 1)).sum()
    }
}
