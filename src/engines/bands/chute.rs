//! The ways in which the three boxes of a band or a stack can share out its lines.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::splits::{ORDERS, Order, PARTITIONS, Split, TABLES, reorder};

/// A split for each box of a chute, such that every line has every digit once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Triple {
    pub(super) splits: [Split; 3],
    pub(super) partitions: [u16; 3],
}

impl Triple {
    /// Some renamings of the `unused` digits leave this triple as it is. Of each set of partitions
    /// that those turn into one another, this gives the first the size of the set, and the rest 0.
    pub(super) fn partition_orbits(&self, unused: u16) -> [u16; PARTITIONS] {
        let [first, second, _] = self.splits;
        let classes = first.into_iter().flat_map(|a| second.map(|b| a & b & unused));
        let classes: Vec<u16> = classes.filter(|class| class.count_ones() > 1).collect();
        if classes.is_empty() {
            return [1; PARTITIONS];
        }
        let moved = classes.iter().sum::<u16>();
        let (mut sizes, mut firsts) = ([0; PARTITIONS], FxHashMap::default());
        for (number, partition) in TABLES.partitions.iter().enumerate() {
            let mut key = partition.map(|line| {
                let counts = classes.iter().map(|class| (line & class).count_ones());
                counts.fold(u32::from(line & !moved), |key, count| 4 * key + count)
            });
            key.sort_unstable();
            sizes[*firsts.entry(key).or_insert(number)] += 1;
        }
        sizes
    }
}

/// The triples that the clues of a band or a stack allow: 94,080 if it has none.
#[derive(Default)]
pub(super) struct Chute {
    /// One of each set that differ only by `symmetries`, in order of their first partition.
    pub(super) triples: Vec<Triple>,
    /// The rearrangements of the lines that no clue notices.
    pub(super) symmetries: Vec<Order>,
}

impl Chute {
    /// Takes, for each box, the digits that each of its lines may hold.
    pub(super) fn new(allowed: [Split; 3]) -> Self {
        let is_symmetry = |&order: &Order| allowed.iter().all(|&it| reorder(it, order) == it);
        let symmetries: Vec<Order> = ORDERS.into_iter().filter(is_symmetry).collect();
        let fits = |split: Split, allowed: Split| {
            split[0] & !allowed[0] | split[1] & !allowed[1] | split[2] & !allowed[2] == 0
        };
        let mut triples = Vec::new();
        for ((p0, &sorted), completions) in (0..).zip(&TABLES.partitions).zip(&TABLES.completions) {
            for order in ORDERS {
                let first = reorder(sorted, order);
                if !fits(first, allowed[0])
                    || symmetries.iter().any(|&it| reorder(first, it) < first)
                {
                    continue;
                }
                for &[(second, p1), (third, p2)] in completions {
                    let splits = [first, reorder(second, order), reorder(third, order)];
                    if fits(splits[1], allowed[1]) && fits(splits[2], allowed[2]) {
                        triples.push(Triple { splits, partitions: [p0, p1, p2] });
                    }
                }
            }
        }
        Self { triples, symmetries }
    }

    /// One triple of each set that differ only by a renaming of the `unused` digits, and the
    /// size of that set.
    pub(super) fn orbits(&self, unused: u16) -> Vec<(Triple, u64)> {
        let mut orbits: Vec<(Triple, u64)> = Vec::new();
        let mut places = FxHashMap::default();
        for &triple in &self.triples {
            // For each pair of lines in the first two boxes: which other digits take it, and how
            // many unused ones.
            let key = |&order: &Order| {
                let [first, second, _] = triple.splits.map(|split| reorder(split, order));
                first.map(|a| {
                    second.map(|b| a & b & !unused | ((a & b & unused).count_ones() as u16) << 9)
                })
            };
            match places.entry(self.symmetries.iter().map(key).min()) {
                Entry::Occupied(place) => orbits[*place.get() as usize].1 += 1,
                Entry::Vacant(place) => {
                    place.insert(orbits.len() as u32);
                    orbits.push((triple, 1));
                }
            }
        }
        orbits
    }
}
