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

/// Tries every set of options against the definition. The result is sorted.
pub(in crate::cover) fn brute_force(matrix: &Matrix) -> Vec<Vec<usize>> {
    let options: Vec<&[Entry]> = matrix.options().collect();
    let held = |item| matrix.entries().iter().any(|entry| entry.item == item);
    let items: Vec<_> = (0..).zip(matrix.items()).filter(|&(n, i)| i.primary || held(n)).collect();
    let is_solution = |set: &Vec<usize>| {
        let satisfies = |&(number, item): &(u32, &Item)| {
            let entries = set.iter().flat_map(|&option| options[option]);
            let uses: Vec<u32> = entries.filter(|e| e.item == number).map(|e| e.colour).collect();
            let one_colour = uses.iter().all(|&colour| colour != NO_COLOUR && colour == uses[0]);
            (item.lower..=item.upper).contains(&(uses.len() as u32)) || !item.primary && one_colour
        };
        set.iter().all(|&option| !options[option].is_empty()) && items.iter().all(satisfies)
    };
    let members = |set: u32| (0..options.len()).filter(|option| set >> option & 1 == 1).collect();
    let mut solutions: Vec<_> = (0..1 << options.len()).map(members).filter(is_solution).collect();
    solutions.sort();
    solutions
}
