//! Each rule, said in the general kinds.

use std::hash::Hash;

use super::{Automaton, Kind, MOST_STEPS, Sum, sets_with_sum};
use crate::search::sort_by_rank;
use crate::sudoku::{Condition, Shape, Variant};

/// The most digits for which a cage lists its sets. There are up to 526 with 16, and 110,000 with 25.
const MOST_DIGITS_FOR_SETS: u32 = 16;

/// The most digits for which a rule goes through all of their subsets.
const MOST_DIGITS_FOR_SUBSETS: u32 = 9;

impl Shape {
    /// All of its rules: first its [`units`](Self::units), in their order.
    pub(crate) fn kinds(&self) -> Vec<Kind> {
        let kinds = self.units().into_iter().map(Kind::Differ).collect();
        let mut translation = Translation { shape: self, size: self.size() as u32, kinds };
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

/// The kinds so far, for a grid with `size` digits.
struct Translation<'a> {
    shape: &'a Shape,
    size: u32,
    kinds: Vec<Kind>,
}

impl Translation<'_> {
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
                self.differ(cells);
                self.kinds.push(Kind::Sandwich(cells.to_vec(), total));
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
                self.by_ends(cells, 0, |low, high, digit| low < digit && digit < high);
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
            Condition::Pairs(ref pairs) => self.chain(cells, |a, b| pairs.contains(&[a, b])),
            Condition::Matches(ref pattern) => {
                let automaton = Automaton::of_pattern(pattern, (count, size), &mut { MOST_STEPS });
                let automaton = automaton.expect("the shape has checked its size");
                self.kinds.push(Kind::Word(cells.to_vec(), automaton.minimal()));
            }
            Condition::WeightedSum(total, ref weights) => {
                let terms = cells.iter().zip(weights).map(|(&cell, &by)| (cell, i64::from(by)));
                let mut terms = Vec::from_iter(terms);
                // With the heavy terms first, few partial sums are still in reach of the total.
                sort_by_rank(&mut terms, |(_, weight)| -weight.abs());
                self.kinds.push(Kind::Sum(Sum { terms, total: total.into() }));
            }
            Condition::RegionSum => {
                let region = |&cell: &usize| self.shape.region_of(cell);
                let stretches = cells.chunk_by(|a, b| region(a) == region(b)).map(Vec::from);
                self.equal_sums(stretches.collect());
            }
            Condition::Entropic => {
                let outer = (size + 1) / 3;
                self.cycle(cells, 3, |it| u32::from(it > outer) + u32::from(it + outer > size));
            }
            Condition::Modular(by) => self.cycle(cells, by as usize, |digit| digit % by),
            Condition::Zipper => {
                let pairs = (0..count / 2).map(|i| vec![cells[i], cells[count - 1 - i]]);
                let middle = (count % 2 == 1).then(|| vec![cells[count / 2]]);
                self.equal_sums(pairs.chain(middle).collect());
            }
            Condition::DoubleArrow => {
                self.equal_sums(vec![vec![first, cells[count - 1]], cells[1..count - 1].into()]);
            }
            Condition::Nabner => {
                self.each_two(cells, |a, b| a.abs_diff(b) > 1);
                // A long line has few sets to choose from, and so needs some digits.
                if count > 3 && size <= MOST_DIGITS_FOR_SUBSETS {
                    let fits =
                        |set: &u32| set.count_ones() as usize == count && set & set >> 1 == 0;
                    self.kinds
                        .push(Kind::Sets(cells.into(), (0..1 << size).filter(fits).collect()));
                } else {
                    self.differ(cells);
                }
            }
            Condition::SlowThermometer => self.chain(cells, |a, b| a <= b),
            Condition::Lockout(gap) => {
                self.by_ends(cells, gap, |low, high, digit| digit < low || high < digit);
            }
            Condition::XSum(total) => {
                // The state is the cells still to add, what they lack, and the digits that they can't be.
                let remembers = size <= MOST_DIGITS_FOR_SUBSETS && self.is_unit(cells);
                let step =
                    |(left, lacking, used): (u32, u32, u32), place, digit: u32| match if place == 0
                    {
                        digit
                    } else {
                        left
                    } {
                        0 => Some((0, 0, 0)),
                        _ if used >> digit & 1 == 1 => None,
                        1 => (lacking == digit).then_some((0, 0, 0)),
                        left => {
                            let used = used | u32::from(remembers) << digit;
                            Some((left - 1, lacking.checked_sub(digit)?, used))
                        }
                    };
                let automaton = Automaton::new((count, size), (0, total, 0), step, |it| it.0 == 0);
                self.kinds.push(Kind::Word(cells.to_vec(), automaton.minimal()));
            }
            Condition::Skyscraper(wanted) => {
                // In a unit, the highest of the first k is at least k, and comes only once.
                let is_unit = self.is_unit(cells);
                let step = |(highest, seen): (u32, u32), place, digit: u32| {
                    let is_out = digit == highest || highest.max(digit) as usize <= place;
                    let next = (highest.max(digit), seen + u32::from(digit > highest));
                    (!(is_unit && is_out)).then_some(next)
                };
                self.accept(cells, (0, 0), step, |(_, seen)| seen == wanted);
            }
            Condition::Indexer(wanted) => {
                // In a unit, no other cell can hold the digit.
                let is_unit = self.is_unit(others);
                self.restrict(first, |digit| (digit as usize) < count);
                for (place, &cell) in (1..).zip(others) {
                    self.relate(first, cell, |index, digit| {
                        if index == place { digit == wanted } else { !is_unit || digit != wanted }
                    });
                }
            }
        }
    }

    /// Whether some cells are known to hold each digit once.
    fn is_unit(&self, cells: &[usize]) -> bool {
        let has_all = |unit: &Vec<usize>| {
            unit.len() == cells.len() && unit.iter().all(|cell| cells.contains(cell))
        };
        let mut units = self.kinds.iter().map_while(|kind| match kind {
            Kind::Differ(unit) => Some(unit),
            _ => None,
        });
        cells.len() == self.size as usize && units.any(has_all)
    }

    /// The ends differ by `gap` or more, and each other digit passes a test on the lower and higher.
    fn by_ends(&mut self, cells: &[usize], gap: u32, test: impl Fn(u32, u32, u32) -> bool) {
        // With the two ends read first, the state is the bounds that they set.
        let ends_first = [&cells[cells.len() - 1..], &cells[..cells.len() - 1]].concat();
        let step = |(low, high): (u32, u32), place, digit: u32| match place {
            0 | 1 => Some((low.min(digit), high.max(digit))),
            _ => test(low, high, digit).then_some((low, high)),
        };
        self.accept(&ends_first, (self.size, 1), step, |(low, high)| high - low >= gap);
    }

    /// The digits go round `period` classes, in some order that stays the same.
    fn cycle(&mut self, cells: &[usize], period: usize, class: impl Fn(u32) -> u32) {
        let round = &cells[..period.min(cells.len())];
        self.each_two(round, |a, b| class(a) != class(b));
        for (&cell, &later) in cells.iter().zip(&cells[round.len()..]) {
            self.relate(cell, later, |a, b| class(a) == class(b));
        }
    }

    fn equal_sums(&mut self, mut groups: Vec<Vec<usize>>) {
        sort_by_rank(&mut groups, |group| group.len() as i64);
        // A lone cell holds the sum, and so passes on all that each group knows of it.
        let hubs = if groups[0].len() == 1 { 1 } else { groups.len() };
        for (place, one) in groups.iter().enumerate().take(hubs) {
            for other in &groups[place + 1..] {
                match other[..] {
                    [cell] => self.relate(one[0], cell, |a, b| a == b),
                    _ => self.sum(other, one.iter().map(|&cell| (cell, -1)), 0),
                }
            }
        }
    }

    /// Relates each cell to every later one.
    fn each_two(&mut self, cells: &[usize], test: impl Fn(u32, u32) -> bool) {
        for (place, &cell) in cells.iter().enumerate() {
            cells[place + 1..].iter().for_each(|&later| self.relate(cell, later, &test));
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
