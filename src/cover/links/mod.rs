//! Dancing Links, with colours and multiplicities.
//!
//! It differs from Knuth's in three ways. Hidden options go on a trail, so that undoing is one
//! flat loop. A step stops as soon as it starves an item. And an item that is down to one way is
//! queued, so that a forced move needs no scan of the items.

mod demands;
mod live_set;
mod nodes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::board::{Board, Choice, DeadEnd, Step, append_uses};
use super::matrix::{Item, Matrix, NO_COLOUR};
use demands::{Agenda, Demands};
use live_set::LiveSet;
use nodes::{Node, Nodes, Rings, relink, unlink};

/// Up to this many entries, it is worth keeping a copy of the links to reset them from.
const MOST_ENTRIES_COPIED: usize = 1 << 17;

/// Copying this many nodes takes about as long as unhiding an option.
const NODES_PER_UNHIDE: usize = 32;

/// Marks a node on the trail that was unlinked along with the rest of its option.
const WHOLE: u32 = 1 << 31;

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
    rings: Rings,
    /// The option of each of the matrix's entries.
    option_of: Vec<u32>,
    demands: Demands,
    agenda: Agenda,
    /// The state before any step, if the matrix is small.
    pristine: Option<(Vec<Node>, Demands)>,
    /// The items that have at most one way before any step.
    tight: Vec<u32>,
    /// The primary items that allow more options than they need.
    elastic: Vec<u32>,
    /// How many of `elastic`, from the first, are known to have no live option.
    spent: usize,
    /// The items with multiplicities.
    counted: Vec<u32>,
    /// A node of each hidden option. All the option's other nodes are unlinked.
    hidden: Vec<u32>,
    taken: Vec<u32>,
    saved: Vec<Mark>,
    live: LiveSet,
}

impl Links {
    pub(crate) fn new(matrix: Arc<Matrix>) -> Self {
        let mut option_of = Vec::with_capacity(matrix.entries().len());
        for (option, entries) in (0..).zip(matrix.options()) {
            option_of.extend(entries.iter().map(|_| option));
        }
        let (nodes, demands) = (Nodes::linked(&matrix), Demands::new(&matrix));
        let is_small = matrix.entries().len() <= MOST_ENTRIES_COPIED;
        Self {
            pristine: is_small.then(|| (nodes.get().to_vec(), Demands::new(&matrix))),
            tight: demands.needy().filter(|&(_, ways)| ways <= 1).map(|(item, _)| item).collect(),
            nodes,
            rings: Rings::of(&matrix),
            option_of,
            demands,
            agenda: Agenda::new(&matrix),
            elastic: matrix.items_where(Item::is_elastic),
            spent: 0,
            counted: matrix.items_where(Item::has_multiplicity),
            hidden: Vec::with_capacity(matrix.option_count()),
            taken: Vec::new(),
            saved: Vec::new(),
            live: LiveSet::new(matrix.option_count()),
            matrix,
        }
    }

    pub(super) fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// An item that caused the present dead end.
    pub(super) fn starved(&self) -> Option<u32> {
        self.agenda.starved(&self.demands.ways)
    }

    /// The items that need more options, in order, each with its number of ways.
    #[inline]
    pub(super) fn needy(&self) -> impl Iterator<Item = (u32, i32)> {
        self.demands.needy()
    }

    /// The move that some item forces, if any does.
    #[inline]
    pub(super) fn forced_move(&mut self) -> Option<Choice> {
        let item = self.agenda.forcing(&self.demands.ways)?;
        self.live_options(item).next().map(Choice::Forced)
    }

    /// Branches on a needy item.
    #[inline]
    pub(super) fn branch_on(&self, item: u32, alternatives: &mut Vec<Step>) -> Choice {
        let demand = self.demands.of(item);
        let mut options = self.live_options(item);
        if demand.used + 1 == demand.upper {
            alternatives.extend(options.map(Step::Take));
        } else if let Some(option) = options.next() {
            alternatives.extend([Step::Take(option), Step::Skip(option)]);
        }
        Choice::Branch { ways: self.demands.ways[item as usize] as u32 }
    }

    /// With no item in need, any live option may join the solution or not.
    pub(super) fn branch_on_spare(&mut self, alternatives: &mut Vec<Step>) -> Choice {
        while let Some(&item) = self.elastic.get(self.spent) {
            let demand = self.demands.of(item);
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
            (node != item).then(|| self.option_of[node as usize - self.demands.ways.len()])
        })
    }

    #[inline]
    fn take(&mut self, option: u32) -> Result<(), DeadEnd> {
        // First of all, so that its own items don't count as starved when their lists empty.
        self.demands.record_uses(self.matrix.option(option));
        self.taken.push(option);
        if !self.counted.is_empty() {
            // Otherwise, covering its primary item hides it.
            self.skip(option)?;
        }
        for index in self.matrix.span(option) {
            let entry = self.matrix.entries()[index];
            let demand = self.demands.of(entry.item);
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

    /// Hides the options in an item's list, or, to `PURIFY` it, those not of the given colour.
    #[inline(always)]
    fn cover<const PURIFY: bool>(&mut self, item: u32, colour: u32) -> Result<(), DeadEnd> {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.demands.ways[..]);
        let (mut member, mut starved) = (nodes[item as usize].down, false);
        while member != item && !starved {
            let down = nodes[member as usize].down;
            if !PURIFY || self.matrix.entries()[member as usize - ways.len()].colour != colour {
                self.hidden.push(member);
                self.rings.for_each_other(nodes, member, |nodes, index| {
                    starved |= self.agenda.take_way(ways, unlink(nodes, index).item);
                });
            }
            member = down;
        }
        if starved { Err(DeadEnd) } else { Ok(()) }
    }

    /// Hides one option from all its lists.
    fn skip(&mut self, option: u32) -> Result<(), DeadEnd> {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.demands.ways[..]);
        let (span, headers, mut starved) = (self.matrix.span(option), ways.len(), false);
        self.hidden.push((headers + span.start) as u32 | WHOLE);
        for entry in span {
            starved |= self.agenda.take_way(ways, unlink(nodes, (headers + entry) as u32).item);
        }
        if starved { Err(DeadEnd) } else { Ok(()) }
    }

    #[inline]
    fn unhide_down_to(&mut self, length: usize) {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.demands.ways[..]);
        for &entry in self.hidden[length..].iter().rev() {
            let member = entry & !WHOLE;
            if entry != member {
                ways[relink(nodes, member).item as usize] += 1;
            }
            self.rings.for_each_other(nodes, member, |nodes, index| {
                ways[relink(nodes, index).item as usize] += 1;
            });
        }
    }

    #[inline]
    fn undo(&mut self, mark: Mark) {
        self.unhide_down_to(mark.hidden as usize);
        for &option in self.taken[mark.taken as usize..].iter().rev() {
            self.demands.erase_uses(self.matrix.option(option));
        }
        self.forget_since(mark);
    }

    #[inline]
    fn forget_since(&mut self, mark: Mark) {
        self.hidden.truncate(mark.hidden as usize);
        self.live.trail_shrank_to(mark.hidden as usize);
        self.taken.truncate(mark.taken as usize);
        self.spent = mark.spent as usize;
        self.agenda.clear();
    }
}

impl Board for Links {
    fn reset(&mut self) -> Result<(), DeadEnd> {
        match &self.pristine {
            Some((nodes, demands)) if self.hidden.len() * NODES_PER_UNHIDE > nodes.len() => {
                self.nodes.get_mut().copy_from_slice(nodes);
                self.demands.copy_from(demands);
                self.forget_since(Mark::default());
            }
            _ => self.undo(Mark::default()),
        }
        self.agenda.reset(&self.tight, &self.demands.ways)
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
        let option = |node: u32| self.option_of[(node & !WHOLE) as usize - self.demands.ways.len()];
        key.clear();
        key.extend_from_slice(self.live.catch_up(&self.hidden, option));
        append_uses(key, &self.counted, |item| self.demands.of(item as u32).used);
    }
}
