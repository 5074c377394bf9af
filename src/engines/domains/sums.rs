//! Sums whose digits may repeat.
//!
//! The cells are split into *groups* that must differ, which narrows a sum far more than its cells'
//! own bounds do: three cells of a box add up to at least 6. A group of `k` cells holds one of at
//! most 126 sets of `k` digits, and so a word of 128 bits says which of those are left.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::Range;
use std::sync::OnceLock;

use super::sets::{ALL_DIGITS, Digits};
use crate::search::{ones, sort_by_rank};
use crate::sudoku::kinds::Sum;

/// Some of the sets of `k` digits, which are numbered in the order of their sums.
type Sets = u128;

/// All the sets of `k` digits.
struct Family {
    /// Per set of digits, the sets that have one of them.
    meeting: [Sets; 512],
    /// Per sum, the sets that add up to less.
    below: [Sets; 47],
    sums: [u8; 128],
}

impl Family {
    fn of(k: usize) -> &'static Self {
        static FAMILIES: [OnceLock<Box<Family>>; 9] = [const { OnceLock::new() }; 9];
        FAMILIES[k - 1].get_or_init(|| Box::new(Self::new(k as u32)))
    }

    fn new(k: u32) -> Self {
        let sum = |set: Digits| ones(set).map(|digit| digit + 1).sum::<usize>();
        let mut sets: Vec<Digits> = (1..=ALL_DIGITS).filter(|set| set.count_ones() == k).collect();
        sort_by_rank(&mut sets, |&set| sum(set) as i64);
        let mut family = Self { meeting: [0; 512], below: [0; 47], sums: [0; 128] };
        for (number, &set) in sets.iter().enumerate() {
            family.sums[number] = sum(set) as u8;
            family.below[sum(set) + 1..].iter_mut().for_each(|below| *below |= 1 << number);
            ones(set).for_each(|digit| family.meeting[1 << digit] |= 1 << number);
        }
        for digits in 1..512 {
            let rest = digits & (digits - 1);
            family.meeting[digits] = family.meeting[rest] | family.meeting[digits ^ rest];
        }
        family
    }

    #[inline(always)]
    fn meeting(&self, digits: Digits) -> Sets {
        self.meeting[usize::from(digits & ALL_DIGITS)]
    }

    /// The sets that cells with these domains may fill, besides the digits in `all`, and perhaps
    /// some more.
    #[inline(always)]
    fn fitting(&self, domains: impl Iterator<Item = Digits>, mut all: Digits) -> Sets {
        let mut sets = !0;
        for digits in domains {
            (sets, all) = (sets & self.meeting(digits), all | digits);
        }
        sets & !self.meeting(!all)
    }

    /// The least and the greatest sum of some sets.
    #[inline(always)]
    fn bounds(&self, sets: NonZero<Sets>) -> [i64; 2] {
        [sets.trailing_zeros(), sets.ilog2()].map(|set| self.sums[set as usize % 128].into())
    }

    #[inline(always)]
    fn between(&self, least: i64, most: i64) -> Sets {
        self.below[most as usize + 1] & !self.below[least as usize]
    }
}

/// Cells that differ and have one weight.
struct Group {
    /// Among the sum's cells.
    places: Range<usize>,
    weight: i64,
    family: &'static Family,
}

pub(super) struct GroupedSum {
    groups: Vec<Group>,
    total: i64,
}

/// What a group may hold: its sets, and the least and the greatest of their sums.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    group: usize,
    sets: Sets,
    low: i64,
    high: i64,
}

impl GroupedSum {
    /// Groups a sum's terms, and gives its cells in their new order.
    pub(super) fn new(sum: &Sum, differ: impl Fn(usize, usize) -> bool) -> (Vec<usize>, Self) {
        let mut weights: BTreeMap<usize, i64> = BTreeMap::new();
        sum.terms.iter().for_each(|&(cell, weight)| *weights.entry(cell).or_default() += weight);
        weights.retain(|_, weight| *weight != 0);
        let mut groups = Vec::new();
        // Each turn takes the largest group that a greedy walk from some cell finds.
        let grow = |weights: &BTreeMap<usize, i64>, (&first, &weight): (&usize, &i64)| {
            let mut group = vec![first];
            for (&cell, &own) in weights.range(first..).chain(weights.range(..first)) {
                if own == weight && group.len() < 9 && group.iter().all(|&it| differ(it, cell)) {
                    group.push(cell);
                }
            }
            (group, weight)
        };
        while let Some((group, weight)) =
            weights.iter().map(|term| grow(&weights, term)).max_by_key(|(group, _)| group.len())
        {
            weights.retain(|cell, _| !group.contains(cell));
            groups.push((group, weight));
        }
        Self::of_groups(groups, sum.total)
    }

    /// The sum of some groups, each with its weight, and their cells. A cell may be in several.
    pub(super) fn of_groups(
        weighted: impl IntoIterator<Item = (Vec<usize>, i64)>,
        total: i64,
    ) -> (Vec<usize>, Self) {
        let (mut cells, mut groups) = (Vec::new(), Vec::new());
        for (group, weight) in weighted {
            let places = cells.len()..cells.len() + group.len();
            groups.push(Group { places, weight, family: Family::of(group.len()) });
            cells.extend(group);
        }
        (cells, Self { groups, total })
    }

    /// Whether its cells all differ, and each counts once.
    pub(super) fn is_cage(&self) -> bool {
        matches!(self.groups[..], [Group { weight: 1, .. }])
    }

    /// Narrows the domains of its cells, and says whether any may have changed. It gives `None` if
    /// the total can't be made.
    #[inline]
    pub(super) fn narrow(&self, domains: &mut [Digits], reaches: &mut Vec<Reach>) -> Option<bool> {
        // How far the terms must rise above their least, and fall below their most.
        let (mut rise, mut fall, mut widest, mut open) = (self.total, -self.total, 0, 0);
        reaches.resize(reaches.len().max(self.groups.len()), Reach::default());
        for (index, Group { places, weight, family }) in self.groups.iter().enumerate() {
            let sets = family.fitting(domains[places.clone()].iter().copied(), 0);
            let [low, high] = family.bounds(NonZero::new(sets)?);
            let width = weight.abs() * (high - low);
            let least = (weight * low).min(weight * high);
            (rise, fall, widest) = (rise - least, fall + least + width, widest.max(width));
            reaches[open] = Reach { group: index, sets, low, high };
            open += usize::from(width > 0);
        }
        if rise < 0 || fall < 0 {
            return None;
        }
        match reaches[..open] {
            // With two groups open, each sum of the one needs its match in the other.
            [one, other] if self.groups.iter().all(|group| group.weight.abs() == 1) => {
                let ([a, b], mut kept) = ([one, other].map(|it| &self.groups[it.group]), [0; 2]);
                for share in (rise - (other.high - other.low)).max(0)..=rise.min(one.high - one.low)
                {
                    let sets = [a.risen(one, share), b.risen(other, rise - share)];
                    let is_match = (sets[0] != 0) & (sets[1] != 0);
                    kept = [0, 1]
                        .map(|side| kept[side] | select_unpredictable(is_match, sets[side], 0));
                }
                Some(a.keep(one, kept[0], domains) | b.keep(other, kept[1], domains))
            }
            _ if widest <= rise.min(fall) => Some(false),
            ref open => {
                for &reach in open {
                    let (group, Reach { low, high, .. }) = (&self.groups[reach.group], reach);
                    let slack = if group.weight > 0 { [rise, fall] } else { [fall, rise] };
                    // Nearly all weights are 1 or -1, which need no division.
                    let scale = group.weight.abs();
                    let [up, down] = if scale == 1 { slack } else { slack.map(|it| it / scale) };
                    group.keep(
                        reach,
                        group.family.between(low.max(high - down), high.min(low + up)),
                        domains,
                    );
                }
                Some(true)
            }
        }
    }
}

impl Group {
    /// The sets whose term is so much above its least.
    #[inline(always)]
    fn risen(&self, reach: Reach, by: i64) -> Sets {
        let sum = if self.weight > 0 { reach.low + by } else { reach.high - by };
        reach.sets & self.family.between(sum, sum)
    }

    /// If sets are lost, keeps each cell to the digits with which the others can complete one of
    /// the rest, and says so.
    #[inline(always)]
    fn keep(&self, reach: Reach, kept: Sets, domains: &mut [Digits]) -> bool {
        let (family, sets) = (self.family, reach.sets & kept);
        match &mut domains[self.places.clone()] {
            // A lone cell's sets are its digits.
            [digits] => *digits = sets as Digits,
            _ if sets == reach.sets => {}
            [one, other] => {
                let partners = |digits: Digits, of: Digits| {
                    let fits = |digit: Digits| {
                        sets & family.meeting(digit) & family.meeting(of & !digit) != 0
                    };
                    (0..9).fold(0, |all, digit| all | Digits::from(fits(1 << digit)) << digit)
                        & digits
                };
                (*one, *other) = (partners(*one, *other), partners(*other, *one));
            }
            domains => {
                for place in 0..domains.len() {
                    for digit in ones(domains[place]).map(|digit| 1 << digit) {
                        let others = domains.iter().enumerate().filter(|&(at, _)| at != place);
                        let fitting = family.fitting(others.map(|(_, it)| it & !digit), digit);
                        domains[place] ^=
                            digit * Digits::from(sets & fitting & family.meeting(digit) == 0);
                    }
                }
            }
        }
        sets != reach.sets
    }
}
