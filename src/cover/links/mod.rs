//! Dancing Links (Knuth, "Dancing Links", 2000; with colours and multiplicities in *The Art of
//! Computer Programming* 7.2.2.1).
//!
//! Each item has a doubly linked list of the live options that hold it. To take an option is to
//! [`cover`](Links::cover) its items, which hides every option that clashes with it from the lists
//! of the other items. To go back is to [`uncover`](Links::uncover) them.
//!
//! Undoing needs no copy, because an unlinked node keeps its own links:
//!
//! ```text
//!   unlink x:   down[up[x]] = down[x];   up[down[x]] = up[x]
//!   relink x:   down[up[x]] = x;         up[down[x]] = x
//! ```
//!
//! The second line undoes the first if x's old neighbours are next to each other again. They are,
//! so long as nodes are relinked in the reverse of the order in which they were unlinked.
//!
//! Knuth finds that order by walking the lists backwards. Here hidden options go on a trail, and so
//! covering can stop as soon as it starves an item. And an item that is down to one way is queued,
//! so that a forced move needs no scan of the items.
//!
//! [`Links`] takes any matrix. `quads` is the same dance in a layout for the classic Sudoku's.

mod branches;
mod demands;
mod fitted;
mod nodes;
mod quads;
#[cfg(test)]
mod tests;
mod views;

use std::sync::Arc;

use super::board::{Multiplicities, Starved};
use super::matrix::{Entry, Item, Matrix, NO_COLOUR};
use super::tuning;
use demands::{Agenda, Demands};
pub(super) use fitted::FittedLinks;
use nodes::{Node, Nodes, Rings, relink, unlink};
use views::{LiveSet, Tournament};

/// Marks a node on the trail that was unlinked along with the rest of its option.
const WHOLE: u32 = 1 << 31;

/// A state of [`Links`]: the lengths of its trails.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    hidden: u32,
    taken: u32,
    agenda: u32,
    spent: u32,
}

/// A branch to come back to.
#[derive(Clone, Copy, Debug)]
struct Saved {
    mark: Mark,
    /// Its item, if that is to be covered once for all the alternatives.
    long_item: Option<u32>,
    /// The state once that has been done.
    covered: Option<Mark>,
}

/// A matrix as Dancing Links.
#[derive(Debug)]
pub(super) struct Links {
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
    multiplicities: Multiplicities,
    /// The trail: a node of each hidden option. All the option's other nodes are unlinked.
    hidden: Vec<u32>,
    taken: Vec<u32>,
    saved: Vec<Saved>,
    /// The `long_item` of the branch that is about to be saved.
    long_item: Option<u32>,
    live: LiveSet,
    tournament: Option<Tournament>,
    /// The options that have been hidden and are live again, and the ticks to hide each.
    unhidden: u64,
    ticks_per_option: u64,
    /// The ticks of all other work.
    ticks: u64,
}

impl Links {
    pub(super) fn new(matrix: Arc<Matrix>) -> Self {
        let (entries, options) = (matrix.entries().len(), matrix.option_count());
        let mut option_of = Vec::with_capacity(entries);
        for (option, entries) in (0..).zip(matrix.options()) {
            option_of.extend(entries.iter().map(|_| option));
        }
        let (nodes, demands) = (Nodes::linked(&matrix), Demands::new(&matrix));
        let is_wide = demands.needy().count() >= tuning::LEAST_ITEMS_IN_TOURNAMENT;
        Self {
            pristine: (entries <= tuning::MOST_ENTRIES_COPIED)
                .then(|| (nodes.get().to_vec(), Demands::new(&matrix))),
            tight: demands.needy().filter(|&(_, ways)| ways <= 1).map(|(item, _)| item).collect(),
            tournament: is_wide.then(|| Tournament::new(&demands.ways)),
            nodes,
            rings: Rings::of(&matrix),
            option_of,
            demands,
            agenda: Agenda::new(&matrix),
            elastic: matrix.items_where(Item::is_elastic),
            spent: 0,
            multiplicities: Multiplicities::of(&matrix),
            hidden: Vec::with_capacity(options),
            taken: Vec::new(),
            saved: Vec::new(),
            long_item: None,
            live: LiveSet::new(options),
            unhidden: 0,
            ticks_per_option: (tuning::TICKS_PER_NODE * entries as f64 / options.max(1) as f64)
                as u64,
            ticks: 0,
            matrix,
        }
    }

    /// Puts an option in the solution. One of its items may be `covered` already, in which case
    /// the option is hidden too.
    #[inline(always)]
    fn take(&mut self, option: u32, covered: Option<u32>) -> Result<(), Starved> {
        // First of all, so that its own items don't count as starved when their lists empty.
        self.demands.record_uses(self.matrix.option(option));
        self.taken.push(option);
        self.ticks += tuning::TICKS_PER_TAKE;
        if covered.is_some() {
            self.agenda.check(&self.demands.ways)?;
        } else if !self.multiplicities.is_empty() {
            // Without them, it is hidden when its primary item is covered.
            self.hide(option)?;
        }
        for index in self.matrix.span(option) {
            let Entry { item, colour } = self.matrix.entries()[index];
            if !self.demands.of(item).is_full() || Some(item) == covered {
                continue;
            } else if colour == NO_COLOUR {
                self.cover(item)?;
            } else {
                self.purify(item, colour)?;
            }
        }
        Ok(())
    }

    /// Hides every option that holds an item.
    #[inline(always)]
    fn cover(&mut self, item: u32) -> Result<(), Starved> {
        self.hide_from::<true>(item, |_, _| true)
    }

    /// Undoes each [`cover`](Self::cover), [`purify`](Self::purify) and [`hide`](Self::hide) since
    /// the trail had this length: it relinks the hidden options, the latest first. The nodes of
    /// one option are in different lists, so their order does not matter.
    #[inline]
    fn uncover(&mut self, length: usize) {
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

    /// Hides every option that holds an item other than in this colour.
    #[inline(always)]
    fn purify(&mut self, item: u32, colour: u32) -> Result<(), Starved> {
        self.hide_from::<true>(item, |matrix, entry| matrix.entries()[entry].colour != colour)
    }

    /// Goes down an item's list, and unlinks each option that `clashes` from its other lists. The
    /// item's own list stays whole. If `STOPS_EARLY`, it stops when an item starves.
    #[inline(always)]
    fn hide_from<const STOPS_EARLY: bool>(
        &mut self,
        item: u32,
        clashes: impl Fn(&Matrix, usize) -> bool,
    ) -> Result<(), Starved> {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.demands.ways[..]);
        let (mut member, mut starved) = (nodes[item as usize].down, false);
        while member != item && !starved {
            let down = nodes[member as usize].down;
            if clashes(&self.matrix, member as usize - ways.len()) {
                self.hidden.push(member);
                self.rings.for_each_other(nodes, member, |nodes, index| {
                    starved |= self.agenda.take_way(ways, unlink(nodes, index).item) && STOPS_EARLY;
                });
            }
            member = down;
        }
        if starved { self.agenda.check(ways) } else { Ok(()) }
    }

    /// Unlinks one option from all its lists.
    fn hide(&mut self, option: u32) -> Result<(), Starved> {
        let (nodes, ways) = (self.nodes.get_mut(), &mut self.demands.ways[..]);
        let (span, headers, mut starved) = (self.matrix.span(option), ways.len(), false);
        self.hidden.push((headers + span.start) as u32 | WHOLE);
        for entry in span {
            starved |= self.agenda.take_way(ways, unlink(nodes, (headers + entry) as u32).item);
        }
        if starved { self.agenda.check(ways) } else { Ok(()) }
    }

    #[inline]
    fn mark(&self) -> Mark {
        let (hidden, taken) = (self.hidden.len() as u32, self.taken.len() as u32);
        Mark { hidden, taken, agenda: self.agenda.len() as u32, spent: self.spent as u32 }
    }

    /// Undoes every [`take`](Self::take) and [`hide`](Self::hide) since the mark.
    #[inline]
    fn undo(&mut self, mark: Mark) {
        self.uncover(mark.hidden as usize);
        for &option in self.taken[mark.taken as usize..].iter().rev() {
            self.demands.erase_uses(self.matrix.option(option));
        }
        self.cut_trails(mark);
    }

    /// Undoes everything, by a copy where that is quicker.
    fn undo_all(&mut self) {
        match &self.pristine {
            Some((nodes, demands))
                if self.hidden.len() * tuning::NODES_PER_UNHIDE > nodes.len() =>
            {
                self.nodes.get_mut().copy_from_slice(nodes);
                self.demands.copy_from(demands);
                self.cut_trails(Mark::default());
            }
            _ => self.undo(Mark::default()),
        }
    }

    #[inline]
    fn cut_trails(&mut self, mark: Mark) {
        let hidden = mark.hidden as usize;
        self.unhidden += (self.hidden.len() - hidden) as u64;
        self.hidden.truncate(hidden);
        self.live.changes.trail_shrank_to(hidden);
        if let Some(tournament) = &mut self.tournament {
            tournament.changes.trail_shrank_to(hidden);
        }
        self.taken.truncate(mark.taken as usize);
        self.agenda.truncate(mark.agenda as usize);
        self.spent = mark.spent as usize;
    }
}
