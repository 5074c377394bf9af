//! Other views of the links' state. Each catches up with the trail only when it is asked, so that
//! covering and uncovering pay nothing for them.

use super::demands::SATISFIED;
use crate::cover::matrix::Matrix;

/// Finds the options that have been hidden or unhidden since a view last looked.
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The options that were on the trail then.
    seen: Vec<u32>,
    /// How many of them, from the first, have stayed there.
    unchanged: usize,
}

impl Changes {
    #[inline]
    pub(super) fn trail_shrank_to(&mut self, length: usize) {
        self.unchanged = self.unchanged.min(length);
    }

    /// Shows `visit` each option that has left the trail, and then each that has joined it.
    fn catch_up(
        &mut self,
        trail: &[u32],
        option_of: impl Fn(u32) -> u32,
        mut visit: impl FnMut(u32),
    ) {
        self.seen.drain(self.unchanged..).for_each(&mut visit);
        self.seen.extend(trail[self.unchanged..].iter().map(|&node| option_of(node)));
        self.seen[self.unchanged..].iter().copied().for_each(visit);
        self.unchanged = trail.len();
    }
}

/// The live options as a bitset, for the keys of the cache.
#[derive(Debug)]
pub(super) struct LiveSet {
    bits: Vec<u64>,
    pub(super) changes: Changes,
}

impl LiveSet {
    pub(super) fn new(options: usize) -> Self {
        Self { bits: vec![u64::MAX; options.div_ceil(64)], changes: Changes::default() }
    }

    /// The bits of all options but those on the trail.
    pub(super) fn bits(&mut self, trail: &[u32], option_of: impl Fn(u32) -> u32) -> &[u64] {
        let flip = |option: u32| self.bits[option as usize / 64] ^= 1 << (option % 64);
        self.changes.catch_up(trail, option_of, flip);
        &self.bits
    }
}

/// A tournament tree of the items, won by the first with the fewest ways.
#[derive(Debug)]
pub(super) struct Tournament {
    /// Pairs of ways and item. Node `i` is the lesser of `2 * i` and `2 * i + 1`, and the second
    /// half are the items.
    nodes: Vec<(i32, u32)>,
    pub(super) changes: Changes,
}

impl Tournament {
    pub(super) fn new(ways: &[i32]) -> Self {
        let leaves = ways.iter().copied().zip(0..);
        let mut nodes: Vec<_> = leaves.clone().chain(leaves).collect();
        for node in (1..ways.len()).rev() {
            nodes[node] = nodes[2 * node].min(nodes[2 * node + 1]);
        }
        Self { nodes, changes: Changes::default() }
    }

    /// The winner, if it needs more options. An item's ways change only with those of its options
    /// that come onto the trail or leave it, since an option that is taken is hidden too.
    pub(super) fn winner(
        &mut self,
        trail: &[u32],
        option_of: impl Fn(u32) -> u32,
        matrix: &Matrix,
        ways: &[i32],
    ) -> Option<u32> {
        let nodes = &mut self.nodes;
        self.changes.catch_up(trail, option_of, |option| {
            for entry in matrix.option(option) {
                let mut node = ways.len() + entry.item as usize;
                let mut best = (ways[entry.item as usize].min(SATISFIED), entry.item);
                while node > 0 && std::mem::replace(&mut nodes[node], best) != best {
                    (node, best) = (node / 2, best.min(nodes[node ^ 1]));
                }
            }
        });
        let (fewest, item) = nodes[1];
        (fewest < SATISFIED).then_some(item)
    }
}
