//! Dancing Links, with colours and multiplicities.
//!
//! It differs from Knuth's in three ways. Hidden options go on a trail, so that undoing is one
//! flat loop. A step stops as soon as it starves an item. And an item that is down to one way is
//! queued, so that a forced move needs no scan of the items.

mod live_set;
mod nodes;

use std::sync::Arc;

use super::board::{Board, Choice, DeadEnd, Step, append_uses};
use super::matrix::{Item, Matrix, NO_COLOUR};
use live_set::LiveSet;
use nodes::{Nodes, relink, unlink};

/// Added to the ways of an item that needs no more options, so that it never looks short of them.
const SATISFIED: i32 = 1 << 30;

/// Marks a node on the trail that was unlinked along with the rest of its option.
const WHOLE: u32 = 1 << 31;

/// An item's bounds and uses, and its place in the ring of items that need more options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Demand {
    lower: u32,
    upper: u32,
    used: u32,
    previous: u32,
    next: u32,
}

/// A state of [`Links`]: the lengths of its trails.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    hidden: u32,
    taken: u32,
    spent: u32,
}

/// A matrix as Dancing Links.
#[derive(Debug)]
pub(crate) struct Links {
    matrix: Arc<Matrix>,
    nodes: Nodes,
    /// The option of each of the matrix's entries.
    option_of: Vec<u32>,
    /// Per item, its live options less those it still needs, plus one. So 0 is a dead end, and 1
    /// forces a move.
    ways: Vec<i32>,
    /// Per item, and last the head of their ring.
    demands: Vec<Demand>,
    /// The items that have at most one way before any step.
    tight: Vec<u32>,
    /// The primary items that allow more options than they need.
    elastic: Vec<u32>,
    /// How many of `elastic`, from the first, are known to have no live option.
    spent: usize,
    /// The items with multiplicities.
    counted: Vec<u32>,
    /// `forced[served..queued]` are the items that have dropped to one way.
    forced: Vec<u32>,
    served: usize,
    queued: usize,
    /// A node of each hidden option. All the option's other nodes are unlinked.
    hidden: Vec<u32>,
    taken: Vec<u32>,
    /// The item that caused the last dead end.
    starved: u32,
    saved: Vec<Mark>,
    live: LiveSet,
}

impl Links {
    pub(crate) fn new(matrix: Arc<Matrix>) -> Self {
        let items = matrix.items();
        let mut option_of = Vec::with_capacity(matrix.entries().len());
        for (option, entries) in (0..).zip(matrix.options()) {
            option_of.extend(entries.iter().map(|_| option));
        }
        let ways: Vec<i32> = std::iter::zip(items, matrix.lengths())
            .map(|(item, length)| match item.lower {
                0 => (length + 1) as i32 + SATISFIED,
                lower => (length + 1).saturating_sub(lower) as i32,
            })
            .collect();
        Self {
            nodes: Nodes::linked(&matrix),
            option_of,
            demands: ring_of_demands(items),
            tight: (0..items.len() as u32).filter(|&item| ways[item as usize] <= 1).collect(),
            elastic: matrix.items_where(Item::is_elastic),
            ways,
            spent: 0,
            counted: matrix.items_where(Item::has_multiplicity),
            // Between two undos, each node can queue its item at most once.
            forced: vec![0; items.len() + matrix.entries().len() + 1],
            served: 0,
            queued: 0,
            hidden: Vec::with_capacity(matrix.option_count()),
            taken: Vec::new(),
            starved: 0,
            saved: Vec::new(),
            live: LiveSet::new(matrix.option_count()),
            matrix,
        }
    }

    pub(crate) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// The item that caused the last dead end.
    pub(super) fn starved(&self) -> u32 {
        self.starved
    }

    /// The items that need more options, in order, each with its number of ways.
    #[inline]
    pub(super) fn needy(&self) -> impl Iterator<Item = (u32, i32)> {
        let mut item = self.ways.len();
        std::iter::from_fn(move || {
            item = self.demands[item].next as usize;
            self.ways.get(item).map(|&ways| (item as u32, ways))
        })
    }

    /// The move that some item forces, if any does.
    #[inline]
    pub(super) fn forced_move(&mut self) -> Option<Choice> {
        while self.served < self.queued {
            let item = self.forced[self.served];
            if self.ways[item as usize] == 1 {
                return self.live_options(item).next().map(Choice::Forced);
            }
            self.served += 1;
        }
        None
    }

    /// Branches on a needy item.
    #[inline]
    pub(super) fn branch_on(&self, item: u32, alternatives: &mut Vec<Step>) -> Choice {
        let demand = self.demands[item as usize];
        let mut options = self.live_options(item);
        if demand.used + 1 == demand.upper {
            alternatives.extend(options.map(Step::Take));
        } else if let Some(option) = options.next() {
            alternatives.extend([Step::Take(option), Step::Skip(option)]);
        }
        Choice::Branch { ways: self.ways[item as usize] as u32 }
    }

    /// With no item in need, any live option may join the solution or not.
    pub(super) fn branch_on_spare(&mut self, alternatives: &mut Vec<Step>) -> Choice {
        while let Some(&item) = self.elastic.get(self.spent) {
            let demand = self.demands[item as usize];
            if let Some(option) = self.live_options(item).next()
                && demand.used < demand.upper
            {
                alternatives.extend([Step::Take(option), Step::Skip(option)]);
                return Choice::Branch { ways: 2 };
            }
            self.spent += 1;
        }
        Choice::Solved
    }

    /// The options in the list of an item that has not been covered.
    #[inline]
    fn live_options(&self, item: u32) -> impl Iterator<Item = u32> {
        let (nodes, mut node) = (self.nodes.get(), item);
        std::iter::from_fn(move || {
            node = nodes[node as usize].down;
            (node != item).then(|| self.option_of[node as usize - self.ways.len()])
        })
    }

    #[inline]
    fn take(&mut self, option: u32) -> Result<(), DeadEnd> {
        // First of all, so that its own items don't count as starved when their lists empty.
        self.record_uses(option);
        if !self.counted.is_empty() {
            // Otherwise, covering its primary item hides it.
            self.skip(option)?;
        }
        for index in self.matrix.span(option) {
            let entry = self.matrix.entries()[index];
            let demand = &self.demands[entry.item as usize];
            if demand.used != demand.upper {
                continue;
            }
            if entry.colour == NO_COLOUR {
                self.cover::<false>(entry.item, NO_COLOUR)?;
            } else {
                self.cover::<true>(entry.item, entry.colour)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn record_uses(&mut self, option: u32) {
        self.taken.push(option);
        let (demands, ways) = (&mut self.demands[..], &mut self.ways[..]);
        for entry in self.matrix.option(option) {
            let item = entry.item as usize;
            demands[item].used += 1;
            let Demand { used, lower, previous, next, .. } = demands[item];
            if used == lower {
                ways[item] += 1 + SATISFIED;
                demands[previous as usize].next = next;
                demands[next as usize].previous = previous;
            } else if used < lower {
                ways[item] += 1;
            }
        }
    }

    #[inline]
    fn erase_uses(&mut self, option: u32) {
        let (demands, ways) = (&mut self.demands[..], &mut self.ways[..]);
        for entry in self.matrix.option(option).iter().rev() {
            let item = entry.item as usize;
            let Demand { used, lower, previous, next, .. } = demands[item];
            demands[item].used -= 1;
            if used == lower {
                ways[item] -= 1 + SATISFIED;
                demands[previous as usize].next = entry.item;
                demands[next as usize].previous = entry.item;
            } else if used < lower {
                ways[item] -= 1;
            }
        }
    }

    /// Hides the options in an item's list, or, to `PURIFY` it, those not of the given colour.
    #[inline(always)]
    fn cover<const PURIFY: bool>(&mut self, item: u32, colour: u32) -> Result<(), DeadEnd> {
        let (nodes, ways, forced) =
            (self.nodes.get_mut(), &mut self.ways[..], &mut self.forced[..]);
        let mut queued = self.queued;
        let mut member = nodes[item as usize].down;
        while member != item {
            let nodes::Node { down, right: mut index, .. } = nodes[member as usize];
            if !PURIFY || self.matrix.entries()[member as usize - ways.len()].colour != colour {
                self.hidden.push(member);
                let mut starved = u32::MAX;
                while index != member {
                    let node = unlink(nodes, index);
                    let left = ways[node.item as usize] - 1;
                    ways[node.item as usize] = left;
                    // Written always and kept sometimes: a jump here would be unpredictable.
                    forced[queued] = node.item;
                    queued += usize::from(left == 1);
                    starved = if left == 0 { node.item } else { starved };
                    index = node.right;
                }
                if starved != u32::MAX {
                    self.starved = starved;
                    return Err(DeadEnd);
                }
            }
            member = down;
        }
        self.queued = queued;
        Ok(())
    }

    /// Hides one option from all its lists.
    fn skip(&mut self, option: u32) -> Result<(), DeadEnd> {
        let (span, headers) = (self.matrix.span(option), self.ways.len());
        self.hidden.push((headers + span.start) as u32 | WHOLE);
        let (nodes, mut result) = (self.nodes.get_mut(), Ok(()));
        for index in span {
            let item = unlink(nodes, (headers + index) as u32).item;
            let ways = &mut self.ways[item as usize];
            *ways -= 1;
            if *ways == 1 {
                self.forced[self.queued] = item;
                self.queued += 1;
            } else if *ways == 0 {
                (self.starved, result) = (item, Err(DeadEnd));
            }
        }
        result
    }

    #[inline]
    fn unhide_down_to(&mut self, length: usize) {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.ways[..]);
        for &entry in self.hidden[length..].iter().rev() {
            let member = entry & !WHOLE;
            if entry != member {
                ways[relink(nodes, member).item as usize] += 1;
            }
            let mut index = nodes[member as usize].right;
            while index != member {
                let node = relink(nodes, index);
                ways[node.item as usize] += 1;
                index = node.right;
            }
        }
        self.hidden.truncate(length);
        self.live.trail_shrank_to(length);
    }

    #[inline]
    fn undo(&mut self, mark: Mark) {
        self.unhide_down_to(mark.hidden as usize);
        while self.taken.len() > mark.taken as usize
            && let Some(option) = self.taken.pop()
        {
            self.erase_uses(option);
        }
        (self.served, self.queued, self.spent) = (0, 0, mark.spent as usize);
    }
}

impl Board for Links {
    fn reset(&mut self) -> Result<(), DeadEnd> {
        self.undo(Mark::default());
        self.queued = self.tight.len();
        self.forced[..self.queued].copy_from_slice(&self.tight);
        let starved = self.tight.iter().any(|&item| self.ways[item as usize] == 0);
        if starved { Err(DeadEnd) } else { Ok(()) }
    }

    #[inline]
    fn apply(&mut self, step: Step) -> Result<(), DeadEnd> {
        match step {
            Step::Take(option) => self.take(option),
            Step::Skip(option) => self.skip(option),
        }
    }

    /// Branches on the first of the items with the fewest ways.
    #[inline]
    fn choose(&mut self, alternatives: &mut Vec<Step>) -> Choice {
        if let Some(forced) = self.forced_move() {
            return forced;
        }
        let (mut best, mut fewest) = (None, i32::MAX);
        for (item, ways) in self.needy() {
            if ways < fewest {
                (best, fewest) = (Some(item), ways);
                // With nothing forced, no item has fewer.
                if ways == 2 {
                    break;
                }
            }
        }
        match best {
            Some(item) => self.branch_on(item, alternatives),
            None => self.branch_on_spare(alternatives),
        }
    }

    #[inline]
    fn save(&mut self, depth: usize) {
        let (hidden, taken) = (self.hidden.len() as u32, self.taken.len() as u32);
        self.saved.truncate(depth);
        self.saved.push(Mark { hidden, taken, spent: self.spent as u32 });
    }

    #[inline]
    fn restore(&mut self, depth: usize) {
        self.undo(self.saved[depth]);
    }

    fn write_key(&mut self, key: &mut Vec<u64>) {
        let option = |node: u32| self.option_of[(node & !WHOLE) as usize - self.ways.len()];
        key.clear();
        key.extend_from_slice(self.live.catch_up(&self.hidden, option));
        append_uses(key, &self.counted, |item| self.demands[item].used);
    }
}

/// Each item's demand and then the ring's head, with the items that need an option linked in.
fn ring_of_demands(items: &[Item]) -> Vec<Demand> {
    let head = items.len() as u32;
    let unlinked = |item: &Item| Demand {
        lower: item.lower,
        upper: item.upper,
        used: 0,
        previous: head,
        next: head,
    };
    let mut demands: Vec<Demand> = items.iter().chain([&Item::SECONDARY]).map(unlinked).collect();
    for item in (0..head).filter(|&item| items[item as usize].lower > 0) {
        let last = std::mem::replace(&mut demands[head as usize].previous, item);
        demands[item as usize].previous = last;
        demands[last as usize].next = item;
    }
    demands
}
