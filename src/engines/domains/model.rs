//! A shape's rules, as tables for propagation.

use std::collections::BTreeMap;

use super::pooled::pooled;
use super::sandwich::Fillings;
use super::sets::{ALL_DIGITS, DigitVector, Digits, Set};
use super::sums::GroupedSum;
use crate::search::sort_by_rank;
use crate::sudoku::kinds::{Automaton, Kind, Sum, sets_with_sum};
use crate::sudoku::{Condition, Shape};

/// The most terms of an implied sum, and of one whose cells need not differ. Longer ones cost more
/// than they cut, unless their digits are on average 2 or more from the middle.
const MOST_DISTINCT_TERMS: usize = 8;
const MOST_TERMS: usize = 5;

/// What the digits of a rule's cells must do.
pub(super) enum Demand {
    /// Be all nine.
    Unit,
    /// Differ, and be one of some sets.
    Cage(Cage),
    /// Go together. For each of the two cells, each digit has its partners in the other.
    Relation([DigitVector; 2]),
    Sum(GroupedSum),
    Word(Automaton),
    Sandwich(Fillings),
}

pub(super) struct Cage {
    /// No sum of distinct digits can be made in more ways than 12.
    pub(super) combinations: DigitVector,
    /// Per subset of its cells, the cells that see them all.
    pub(super) common_peers: Vec<Set>,
}

pub(super) struct Rule {
    pub(super) cells: Vec<u8>,
    pub(super) demand: Demand,
}

pub(super) struct Model {
    /// The digits that each cell may hold, whatever the others do.
    pub(super) domains: [Digits; 81],
    /// Rule `i` is in bundle `i % 128`, and a bundle's rules are applied together.
    pub(super) rules: Vec<Rule>,
    /// Per cell, the bundles with a rule on it.
    pub(super) bundles_on: [Set; 81],
    /// Per cell, the cells that it must differ from.
    pub(super) peers: [Set; 81],
    /// Whether most cells are in cages. These narrow so much that a closer look at the units costs
    /// more than it cuts.
    pub(super) is_killer: bool,
}

impl Model {
    /// The model of a 9x9 shape.
    pub(super) fn new(shape: &Shape) -> Self {
        let kinds = shape.kinds();
        let cages =
            shape.constraints().iter().filter(|it| matches!(it.condition(), Condition::Cage(_)));
        let mut model = Self {
            domains: [ALL_DIGITS; 81],
            rules: Vec::new(),
            bundles_on: [0; 81],
            peers: peers(&kinds),
            is_killer: cages.map(|cage| cage.cells().len()).sum::<usize>() > 81 / 2,
        };
        // Relations on the same two cells cut more as one.
        let mut relations: BTreeMap<[usize; 2], [DigitVector; 2]> = BTreeMap::new();
        let mut sums = Vec::new();
        for kind in kinds {
            match kind {
                Kind::Differ(cells) if cells.len() == 9 => model.add(&cells, Demand::Unit),
                Kind::Differ(cells) if cells.len() > 9 => model.add_cage(&cells, &[]),
                Kind::Differ(_) => {}
                Kind::Among(cell, digits) => model.domains[cell] &= digits as Digits,
                Kind::Relation([a, b], partners) => {
                    let is_pair = |x: usize, y: usize| {
                        partners[x] >> y & 1 == 1 && (x != y || !model.differ(a, b))
                    };
                    let both =
                        relations.entry([a.min(b), a.max(b)]).or_insert([[ALL_DIGITS; 16]; 2]);
                    for (x, y) in (0..81).map(|i| (i / 9, i % 9)).filter(|&(x, y)| !is_pair(x, y)) {
                        both[usize::from(a > b)][x] &= !(1 << y);
                        both[usize::from(a < b)][y] &= !(1 << x);
                    }
                }
                Kind::Sets(cells, sets) => model.add_cage(&cells, &sets),
                Kind::Sum(sum) => {
                    model.add_sum(&sum, usize::MAX);
                    sums.push(sum);
                }
                Kind::Sandwich(cells, total) => {
                    model.add(&cells, Demand::Sandwich(Fillings::new(total)));
                }
                Kind::Word(cells, automaton) => model.add(&cells, Demand::Word(automaton)),
            }
        }
        relations.into_iter().for_each(|(cells, both)| model.add(&cells, Demand::Relation(both)));
        if sums.len() > 1 {
            let (_, boxes) = shape.families().swap_remove(2);
            for (cells, sum) in pooled(&sums, &boxes) {
                model.add(&cells, Demand::Sum(sum));
            }
        }
        for sum in shape.implied_sums(MOST_DISTINCT_TERMS) {
            if model.rules.len() < Set::BITS as usize {
                let mean: i64 = sum.terms.iter().map(|&(_, weight)| 5 * weight).sum();
                let is_extreme = sum.total.abs_diff(mean) >= 2 * sum.terms.len() as u64;
                model.add_sum(&sum, if is_extreme { usize::MAX } else { MOST_TERMS });
            }
        }
        // Those that cut most for their cost come first.
        sort_by_rank(&mut model.rules, |rule| match rule.demand {
            Demand::Cage(_) => 0,
            Demand::Unit if model.is_killer => 1,
            Demand::Relation(_) => 1,
            Demand::Sum(_) | Demand::Word(_) | Demand::Sandwich(_) => 2,
            Demand::Unit => 3,
        });
        for (number, rule) in model.rules.iter().enumerate() {
            let bundle = 1 << (number % Set::BITS as usize);
            rule.cells.iter().for_each(|&cell| model.bundles_on[usize::from(cell)] |= bundle);
        }
        model
    }

    fn differ(&self, one: usize, other: usize) -> bool {
        self.peers[one] >> other & 1 == 1
    }

    fn add(&mut self, cells: &[usize], demand: Demand) {
        self.rules.push(Rule { cells: cells.iter().map(|&cell| cell as u8).collect(), demand });
    }

    fn add_cage(&mut self, cells: &[usize], sets: &[u32]) {
        // A longer cage has no combination, and fails on any of its cells.
        let cells = &cells[..cells.len().min(9)];
        let combinations = std::array::from_fn(|lane| sets.get(lane).map_or(0, |&it| it as Digits));
        let mut common_peers = vec![Set::MAX];
        for &cell in cells {
            common_peers.extend_from_within(..);
            let half = common_peers.len() / 2;
            common_peers[half..].iter_mut().for_each(|common| *common &= self.peers[cell]);
        }
        self.add(cells, Demand::Cage(Cage { combinations, common_peers }));
    }

    /// Adds a sum as a cage if it is one, and else if it has at most so many terms.
    fn add_sum(&mut self, sum: &Sum, most_terms: usize) {
        let (cells, grouped) = GroupedSum::new(sum, |one, other| self.differ(one, other));
        if grouped.is_cage() {
            let total = u32::try_from(sum.total).unwrap_or(0);
            self.add_cage(&cells, &sets_with_sum(cells.len(), 9, total));
        } else if cells.len() <= most_terms {
            self.add(&cells, Demand::Sum(grouped));
        }
    }
}

fn peers(kinds: &[Kind]) -> [Set; 81] {
    let mut peers = [0; 81];
    for kind in kinds {
        if let Kind::Differ(cells) | Kind::Sets(cells, _) = kind {
            let set: Set = cells.iter().map(|cell| 1 << cell).sum();
            cells.iter().for_each(|&cell| peers[cell] |= set ^ 1 << cell);
        }
    }
    peers
}
