//! A killer's rules, as tables for propagation.

use crate::sudoku::{Condition, Constraint, ImpliedSum, Shape};

/// A set of cells, or of rules: bit `i` is number `i`.
pub(super) type Set = u128;

/// A set of digits: bit `d - 1` is the digit `d`.
pub(super) type Digits = u16;

pub(super) const ALL_DIGITS: Digits = 0x1ff;

/// The most terms of an implied sum whose cells need not differ. Longer ones cost more than they cut.
pub(super) const MOST_TERMS: usize = 6;

/// No sum of distinct digits can be made in more ways than 12. This many fill whole vectors.
pub(super) const MOST_COMBINATIONS: usize = 16;

/// What the digits of a rule's cells must do.
pub(super) enum Demand {
    /// Be all nine.
    Unit,
    /// Differ, and add up to a total.
    Cage(Cage),
    /// Have terms that add up to `total`. So that each term runs from 0 to 8, it is the digit less
    /// 1, or if the cell's place has its bit in `negative`, 9 less the digit.
    Sum { negative: u8, total: i64 },
}

pub(super) struct Cage {
    /// The sets of digits with the right sum. The spare places are empty sets.
    pub(super) combinations: [Digits; MOST_COMBINATIONS],
    /// Per subset of its cells, the cells that see them all.
    pub(super) common_peers: Vec<Set>,
}

pub(super) struct Rule {
    pub(super) cells: Vec<u8>,
    pub(super) demand: Demand,
}

pub(super) struct Model {
    pub(super) rules: Vec<Rule>,
    /// Per cell, the rules on it.
    pub(super) rules_on: [Set; 81],
    /// Per cell, the cells that it must differ from.
    pub(super) peers: [Set; 81],
}

/// Whether the only rules of a shape are on cells that differ and on the sums of cages, and they
/// are few enough for a [`Set`].
pub(super) fn takes(shape: &Shape) -> bool {
    let is_known =
        |condition: &Condition| matches!(condition, Condition::Cage(_) | Condition::Distinct);
    shape.cells() == 81
        && shape.variants().all(|variant| variant.nearby_rule().is_none())
        && shape.constraints().iter().all(|constraint| is_known(constraint.condition()))
        && shape.units().len() + shape.constraints().len() <= Set::BITS as usize
}

impl Model {
    /// The shape must be one that the engine [`takes`].
    pub(super) fn new(shape: &Shape) -> Self {
        let is_distinct = |c: &&Constraint| *c.condition() == Condition::Distinct;
        let mut groups = shape.units();
        groups.extend(shape.constraints().iter().filter(is_distinct).map(|c| shape.indices(c)));
        let mut peers = [0; 81];
        for cells in groups.iter().cloned().chain(shape.cages().map(|(cells, _)| cells)) {
            let set: Set = cells.iter().map(|cell| 1 << cell).sum();
            cells.into_iter().for_each(|cell| peers[cell] |= set ^ 1 << cell);
        }

        let mut rules: Vec<Rule> =
            shape.cages().map(|(cells, sum)| Rule::cage(&cells, sum.into(), &peers)).collect();
        let units = groups.iter().filter(|cells| cells.len() >= 9).map(|cells| match cells.len() {
            9 => Rule::new(cells, Demand::Unit),
            _ => Rule::cage(cells, 0, &peers),
        });
        let units: Vec<Rule> = units.collect();
        let implied =
            shape.implied_sums(8).into_iter().filter_map(|ImpliedSum { terms, total }| {
                let cells: Vec<usize> = terms.iter().map(|&(cell, _)| cell).collect();
                let negative: u8 =
                    (0..).zip(&terms).map(|(i, &(_, sign))| u8::from(sign < 0) << i).sum();
                let differ =
                    cells.iter().all(|&a| cells.iter().all(|&b| a == b || peers[a] >> b & 1 == 1));
                if differ && negative == 0 {
                    return Some(Rule::cage(&cells, total, &peers));
                }
                let total = total
                    + terms.iter().map(|&(_, sign)| if sign < 0 { 9 } else { -1 }).sum::<i64>();
                (cells.len() <= MOST_TERMS)
                    .then(|| Rule::new(&cells, Demand::Sum { negative, total }))
            });
        rules.extend(implied.take(Set::BITS as usize - rules.len() - units.len()));
        rules.extend(units);
        // Cages cut most for their cost, so they come first.
        rules.sort_by_key(|rule| !matches!(rule.demand, Demand::Cage(_)));

        let mut rules_on = [0; 81];
        for (number, rule) in rules.iter().enumerate() {
            rule.cells.iter().for_each(|&cell| rules_on[usize::from(cell)] |= 1 << number);
        }
        Self { rules, rules_on, peers }
    }
}

impl Rule {
    fn new(cells: &[usize], demand: Demand) -> Self {
        Self { cells: cells.iter().map(|&cell| cell as u8).collect(), demand }
    }

    fn cage(cells: &[usize], total: i64, peers: &[Set; 81]) -> Self {
        // Ten cells are enough to leave a cage without a combination.
        let cells = &cells[..cells.len().min(10)];
        let sum = |set: Digits| (1..=9).filter(|digit| set >> (digit - 1) & 1 == 1).sum::<i64>();
        let fits = |&set: &Digits| set.count_ones() as usize == cells.len() && sum(set) == total;
        let mut combinations = (1..=ALL_DIGITS).filter(fits);
        let combinations = std::array::from_fn(|_| combinations.next().unwrap_or(0));
        let mut common_peers = vec![Set::MAX];
        for &cell in cells {
            common_peers.extend_from_within(..);
            let half = common_peers.len() / 2;
            common_peers[half..].iter_mut().for_each(|common| *common &= peers[cell]);
        }
        Self::new(cells, Demand::Cage(Cage { combinations, common_peers }))
    }
}
