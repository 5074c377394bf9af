//! Small random matrices, and their solutions by brute force.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cover::matrix::{Entry, Item, Matrix, NO_COLOUR};

pub(in crate::cover) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Up to 12 options, with colours, and about half of the time with multiplicities.
pub(in crate::cover) fn matrices() -> impl Strategy<Value = Arc<Matrix>> {
    prop_oneof![4 => ragged(), 1 => quads()]
}

fn plain() -> impl Strategy<Value = Item> {
    prop_oneof![Just(Item::PRIMARY), Just(Item::SECONDARY)]
}

fn bounded() -> impl Strategy<Value = Item> {
    (0..3_u32, 0..3_u32).prop_map(|(lower, slack)| Item {
        lower,
        upper: (lower + slack).max(1),
        primary: true,
    })
}

/// Options of four items each, for which Dancing Links has a path of its own. As in a Sudoku, an
/// option holds one item from each of four groups, and the first group is primary.
fn quads() -> impl Strategy<Value = Arc<Matrix>> {
    let items = prop_oneof![vec(plain(), 6), vec(prop_oneof![plain(), bounded()], 6)];
    // Per group: which of its two items, and the colour or none.
    let options = vec(vec((0..2_usize, 0..3_u32), 4), 0..13);
    (items, options).prop_map(|(others, options)| {
        let items = [vec![Item::PRIMARY; 2], others].concat();
        let mut matrix = Matrix::default();
        for &item in &items {
            matrix.push_item(item);
        }
        for picks in options {
            matrix.push_option(picks.into_iter().enumerate().map(|(group, (pick, colour))| {
                let item = 2 * group + pick;
                let colour = if items[item].primary { NO_COLOUR } else { colour };
                Entry { item: item as u32, colour }
            }));
        }
        Arc::new(matrix)
    })
}

/// Options of any length. Some matrices have so many unused secondary items that the others lie in
/// several words of a bitset.
fn ragged() -> impl Strategy<Value = Arc<Matrix>> {
    let items = prop_oneof![vec(plain(), 0..7), vec(prop_oneof![plain(), bounded()], 1..6)];
    // Per item: 0 to 2 is a colour or none, and anything higher leaves the item out.
    let options = vec(vec(0..8_u32, 7), 0..13);
    let padding = prop_oneof![4 => Just(0), 1 => 0..70_usize];
    (items, options, padding).prop_map(|(items, options, padding)| {
        let mut matrix = Matrix::default();
        for &item in &items {
            for _ in 0..padding {
                matrix.push_item(Item::SECONDARY);
            }
            matrix.push_item(item);
        }
        for codes in options {
            let held: Vec<_> = (0..items.len()).filter(|&item| codes[item] < 3).collect();
            let is_kept = held.iter().any(|&item| items[item].primary);
            matrix.push_option(held.into_iter().filter(|_| is_kept).map(|item| Entry {
                item: (item * (padding + 1) + padding) as u32,
                colour: if items[item].primary { NO_COLOUR } else { codes[item] },
            }));
        }
        Arc::new(matrix)
    })
}

/// Every solution, sorted, by taking or skipping each option in turn and testing the definition.
pub(in crate::cover) fn brute_force(matrix: &Matrix) -> Vec<Vec<usize>> {
    let options: Vec<&[Entry]> = matrix.options().collect();
    let held = |item| matrix.entries().iter().any(|entry| entry.item == item);
    let items: Vec<_> = (0..).zip(matrix.items()).filter(|&(n, i)| i.primary || held(n)).collect();
    let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
    for next in 0..=options.len() {
        sets.retain(|set| {
            items.iter().all(|&(number, item)| {
                let colour = |o: usize| Some(options[o].iter().find(|e| e.item == number)?.colour);
                let uses: Vec<u32> = set.iter().copied().filter_map(colour).collect();
                let most = uses.len() + (next..options.len()).filter_map(colour).count();
                let is_shared = uses.iter().all(|&it| it != NO_COLOUR && it == uses[0]);
                most >= item.lower as usize && (uses.len() <= item.upper as usize || is_shared)
            })
        });
        if options.get(next).is_some_and(|option| !option.is_empty()) {
            sets.extend(Vec::from_iter(sets.iter().map(|set| [set, &[next][..]].concat())));
        }
    }
    sets.sort();
    sets
}
