//! Each condition, tested on the digits themselves. The answer checker and the reference solver
//! use this, and the engines never do.

use super::{Cell, Condition, Constraint, Shape};

impl Constraint {
    /// Whether the digits of a grid break the constraint. Where some are 0, for
    /// blanks, `true` means that no way to fill those can mend it, and `false` means nothing.
    pub(crate) fn is_broken(&self, shape: &Shape, digit_in: impl Fn(Cell) -> u8) -> bool {
        let digits: Vec<u64> = self.cells.iter().map(|&cell| digit_in(cell).into()).collect();
        let region = |place: usize| shape.index(self.cells[place]).map(|at| shape.region_of(at));
        !self.condition.may_hold(&digits, shape.size() as u64, |i| region(i - 1) != region(i))
    }
}

impl Condition {
    /// `is_entry` tells the places at which the line enters another region.
    fn may_hold(&self, digits: &[u64], size: u64, is_entry: impl Fn(usize) -> bool) -> bool {
        let count = digits.len();
        let filled = || digits.iter().copied().filter(|&digit| digit != 0);
        let blanks = (count - filled().count()) as u64;
        let pair = |i: usize, j: usize, test: &dyn Fn(u64, u64) -> bool| {
            digits[i] == 0 || digits[j] == 0 || test(digits[i], digits[j])
        };
        let along = |test: &dyn Fn(u64, u64) -> bool| (1..count).all(|i| pair(i - 1, i, test));
        let within = |span: usize, test: &dyn Fn(u64, u64) -> bool| {
            (0..count).all(|j| (0..j).all(|i| j - i >= span || pair(i, j, test)))
        };
        let differ = || within(count, &|a, b| a != b);
        let add_up_to = |sum: u32| {
            let so_far: u64 = filled().sum();
            (so_far + blanks..=so_far + blanks * size).contains(&u64::from(sum))
        };
        let are_in_ratio =
            |a, b, ratio: u32| a == b * u64::from(ratio) || b == a * u64::from(ratio);
        match *self {
            Self::Distinct => differ(),
            Self::Cage(sum) => differ() && add_up_to(sum),
            Self::Sum(sum) => add_up_to(sum),
            Self::Thermometer => along(&|a, b| a < b),
            Self::Difference(by) => along(&|a, b| a.abs_diff(b) == u64::from(by)),
            Self::Ratio(ratio) => along(&|a, b| are_in_ratio(a, b, ratio)),
            Self::Whispers(gap) => along(&|a, b| a.abs_diff(b) >= u64::from(gap)),
            Self::NotDifference(by) => along(&|a, b| a.abs_diff(b) != u64::from(by)),
            Self::NotRatio(ratio) => along(&|a, b| !are_in_ratio(a, b, ratio)),
            Self::NotSum(sum) => along(&|a, b| a + b != u64::from(sum)),
            Self::Odd => filled().all(|digit| digit % 2 == 1),
            Self::Even => filled().all(|digit| digit % 2 == 0),
            Self::Minimum => (1..count).all(|i| pair(0, i, &|a, b| a < b)),
            Self::Maximum => (1..count).all(|i| pair(0, i, &|a, b| a > b)),
            Self::Palindrome => (0..count).all(|i| pair(i, count - 1 - i, &|a, b| a == b)),
            Self::Clone => (0..count / 2).all(|i| pair(i, count / 2 + i, &|a, b| a == b)),
            Self::Renban => {
                differ() && filled().all(|a| filled().all(|b| a.abs_diff(b) < count as u64))
            }
            Self::Entropic => {
                let third = (size as f64 / 3.0).round() as u64;
                let rank = |digit| (digit <= third, digit > size - third);
                within(3, &|a, b| rank(a) != rank(b))
            }
            Self::Modular(by) => within(by as usize, &|a, b| a.abs_diff(b) % u64::from(by) != 0),
            Self::Nabner => within(count, &|a, b| a.abs_diff(b) > 1),
            Self::SlowThermometer => along(&|a, b| a <= b),
            Self::Pairs(ref pairs) => along(&|a, b| pairs.contains(&[a as u32, b as u32])),
            // The rest are judged once all their cells are filled.
            _ if blanks > 0 => true,
            Self::Matches(ref pattern) => {
                let read = |states: Vec<u32>, &digit: &u64| pattern.after(&states, digit as u32);
                pattern.accepts_in(&digits.iter().fold(vec![0], read))
            }
            Self::WeightedSum(total, ref weights) => {
                let terms = digits.iter().zip(weights).map(|(&it, &by)| it as i64 * i64::from(by));
                terms.sum::<i64>() == i64::from(total)
            }
            Self::RegionSum => {
                let mut sums = vec![digits[0]];
                for (place, digit) in digits.iter().enumerate().skip(1) {
                    let so_far = if is_entry(place) { None } else { sums.pop() };
                    sums.push(so_far.unwrap_or(0) + digit);
                }
                sums.iter().all(|&sum| sum == sums[0])
            }
            Self::Zipper => {
                let sum = |i: usize| digits[i] + digits[count - 1 - i];
                let wanted = if count % 2 == 1 { digits[count / 2] } else { sum(0) };
                (0..count / 2).all(|i| sum(i) == wanted)
            }
            Self::DoubleArrow => 2 * (digits[0] + digits[count - 1]) == filled().sum::<u64>(),
            Self::Lockout(gap) => {
                let (first, last) = (digits[0], digits[count - 1]);
                let locked = first.min(last)..=first.max(last);
                first.abs_diff(last) >= u64::from(gap)
                    && (1..count - 1).all(|i| !locked.contains(&digits[i]))
            }
            Self::XSum(sum) => {
                digits.get(..digits[0] as usize).map(|it| it.iter().sum()) == Some(u64::from(sum))
            }
            Self::Skyscraper(seen) => {
                let is_seen = |&i: &usize| digits[..i].iter().all(|&before| before < digits[i]);
                (0..count).filter(is_seen).count() == seen as usize
            }
            Self::Indexer(digit) => digits.get(digits[0] as usize) == Some(&digit.into()),
            Self::Arrow(bulb) => {
                let (bulb, shaft) = digits.split_at(bulb as usize);
                bulb.iter().fold(0, |number, digit| 10 * number + digit)
                    == shaft.iter().sum::<u64>()
            }
            Self::Sandwich(sum) => {
                let filling = digits.split(|&digit| digit == 1 || digit == size).nth(1);
                differ()
                    && filling.is_some_and(|filling| filling.iter().sum::<u64>() == u64::from(sum))
            }
            Self::Between => {
                let (first, last) = (digits[0], digits[count - 1]);
                (1..count - 1).all(|i| first.min(last) < digits[i] && digits[i] < first.max(last))
            }
            Self::Quadruple(ref listed) => listed.iter().all(|&wanted| {
                let times = listed.iter().filter(|&&digit| digit == wanted).count();
                filled().filter(|&digit| digit == u64::from(wanted)).count() >= times
            }),
        }
    }
}
