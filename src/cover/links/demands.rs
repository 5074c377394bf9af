//! What each item still needs, and which items force a move.

use crate::cover::board::Starved;
use crate::cover::matrix::{Entry, Item, Matrix};

/// Added to the ways of an item that needs no more options, so that it never looks short of them.
pub(super) const SATISFIED: i32 = 1 << 30;

/// An item's bounds and uses, and its place in the ring of items that need more options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    lower: u32,
    pub(super) upper: u32,
    pub(super) used: u32,
    previous: u32,
    next: u32,
}

impl Demand {
    /// Whether the item can take no more options, but for those of its colour.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.used == self.upper
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Demands {
    /// Per item, and last the head of their ring.
    ring: Vec<Demand>,
    /// Per item, its ways, as [`Board`](crate::cover::board::Board) defines them.
    pub(super) ways: Vec<i32>,
}

impl Demands {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let items = matrix.items();
        let head = items.len() as u32;
        let ways = std::iter::zip(items, matrix.lengths()).map(|(item, length)| match item.lower {
            0 => (length + 1) as i32 + SATISFIED,
            lower => (length + 1).saturating_sub(lower) as i32,
        });
        let alone = |&Item { lower, upper, .. }| Demand {
            lower,
            upper,
            used: 0,
            previous: head,
            next: head,
        };
        let mut ring: Vec<Demand> = items.iter().chain([&Item::SECONDARY]).map(alone).collect();
        for item in matrix.items_where(|item| item.lower > 0) {
            let last = std::mem::replace(&mut ring[head as usize].previous, item);
            ring[item as usize].previous = last;
            ring[last as usize].next = item;
        }
        Self { ring, ways: ways.collect() }
    }

    /// Takes the state of another that was made from the same matrix.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.ring.copy_from_slice(&other.ring);
        self.ways.copy_from_slice(&other.ways);
    }

    #[inline]
    pub(super) fn of(&self, item: u32) -> &Demand {
        &self.ring[item as usize]
    }

    /// How many options a primary item has been given, and how many live ones hold it.
    pub(super) fn used_and_live(&self, item: u32) -> (u32, u32) {
        let demand = self.of(item);
        let ways = (self.ways[item as usize] % SATISFIED) as u32;
        let live = ways + demand.lower.saturating_sub(demand.used) - 1;
        (demand.used, if demand.is_full() { 0 } else { live })
    }

    /// The items that need more options, in order, each with its number of ways.
    #[inline]
    pub(super) fn needy(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut item = self.ways.len();
        std::iter::from_fn(move || {
            item = self.ring[item].next as usize;
            self.ways.get(item).map(|&ways| (item as u32, ways as u32))
        })
    }

    /// Notes that an option has been taken.
    #[inline]
    pub(super) fn record_uses(&mut self, option: &[Entry]) {
        let (ring, ways) = (&mut self.ring[..], &mut self.ways[..]);
        for entry in option {
            let item = entry.item as usize;
            ring[item].used += 1;
            let Demand { used, lower, previous, next, .. } = ring[item];
            if used == lower {
                ways[item] += 1 + SATISFIED;
                ring[previous as usize].next = next;
                ring[next as usize].previous = previous;
            } else if used < lower {
                ways[item] += 1;
            }
        }
    }

    /// Undoes the last [`record_uses`](Self::record_uses).
    #[inline]
    pub(super) fn erase_uses(&mut self, option: &[Entry]) {
        let (ring, ways) = (&mut self.ring[..], &mut self.ways[..]);
        for entry in option.iter().rev() {
            let item = entry.item as usize;
            let Demand { used, lower, previous, next, .. } = ring[item];
            ring[item].used -= 1;
            if used == lower {
                ways[item] -= 1 + SATISFIED;
                ring[previous as usize].next = entry.item;
                ring[next as usize].previous = entry.item;
            } else if used < lower {
                ways[item] -= 1;
            }
        }
    }
}

/// The items that have dropped to one way or none, oldest first.
#[derive(Debug)]
pub(super) struct Agenda {
    /// Has a slot for every entry, so that [`take_way`](Self::take_way) can write without a test.
    slots: Box<[u32]>,
    length: usize,
    /// How many of the items, from the first, have been dealt with.
    served: usize,
}

impl Agenda {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let slots = vec![0; matrix.items().len() + matrix.entries().len()].into();
        Self { slots, length: 0, served: 0 }
    }

    /// Takes a way from an item, and says whether it is left with none.
    #[inline(always)]
    pub(super) fn take_way(&mut self, ways: &mut [i32], item: u32) -> bool {
        let left = ways[item as usize] - 1;
        ways[item as usize] = left;
        self.slots[self.length] = item;
        self.length += usize::from(left <= 1);
        left < 1
    }

    /// Some item that has just one way.
    #[inline]
    pub(super) fn forcing(&mut self, ways: &[i32]) -> Option<u32> {
        while let Some(&item) = self.slots[..self.length].get(self.served) {
            if ways[item as usize] == 1 {
                return Some(item);
            }
            self.served += 1;
        }
        None
    }

    /// Fails with the latest of the waiting items that has no way, if there is one.
    #[inline]
    pub(super) fn check(&self, ways: &[i32]) -> Result<(), Starved> {
        let waiting = &self.slots[self.served..self.length];
        waiting.iter().rfind(|&&item| ways[item as usize] < 1).map_or(Ok(()), |&i| Err(Starved(i)))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.length
    }

    /// Goes back to a branch, where no item is waiting.
    #[inline]
    pub(super) fn truncate(&mut self, length: usize) {
        (self.length, self.served) = (length, length);
    }

    /// Makes the items from this place on wait again.
    pub(super) fn serve_from(&mut self, place: usize) {
        self.served = place;
    }

    /// Starts over from the items that have at most one way in the whole problem.
    pub(super) fn reset(&mut self, tight: &[u32]) {
        self.slots[..tight.len()].copy_from_slice(tight);
        (self.length, self.served) = (tight.len(), 0);
    }
}
