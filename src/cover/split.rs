//! Cutting a search tree into cubes, and dealing them out into parts.
//!
//! The root is given a range of *slots*, and each branch shares out its range among its
//! alternatives. A subtree with one slot or less is a cube, and belongs to the part that owns the
//! slot where it starts. So a part can pass over any subtree that has none of its slots, and the
//! cost of finding its cubes does not grow with the number of parts.

use std::ops::Range;

use super::board::{Board, Move};
use super::branching::Rule;
use super::tuning;
use super::walk::{Cube, Event, Walk};
use crate::search::{Budget, Part, Random, Stop};

/// Walks the top of a tree, and yields in order the cubes of one part of it.
pub(super) struct Splitter {
    walk: Walk,
    /// The part's index from 0, and the number of parts.
    index: u64,
    parts: u64,
    /// The alternatives that have yet to be tried, the next one last: their slots, and their shares
    /// of the tree.
    ahead: Vec<(Range<u64>, f64)>,
}

impl Splitter {
    /// Aims at so many cubes or more, which make up the whole tree under the assumptions.
    pub(super) fn whole(board: Box<dyn Board>, assumptions: &[Move], cubes: u64) -> Self {
        let mut walk = Walk::new(board, Rule::Fewest);
        walk.start(assumptions);
        Self { walk, index: 0, parts: 1, ahead: vec![(0..cubes, 1.0)] }
    }

    pub(super) fn part(board: Box<dyn Board>, assumptions: &[Move], part: Part) -> Self {
        let (index, parts) = (u64::from(part.index()) - 1, u64::from(part.total()));
        let slots = if parts == 1 { 1 } else { parts * tuning::SLOTS_PER_PART };
        Self { index, parts, ..Self::whole(board, assumptions, slots) }
    }

    pub(super) fn next_cube(&mut self, budget: &Budget) -> Result<Option<Cube>, Stop> {
        loop {
            if self.walk.check_is_due() {
                budget.check()?;
            }
            let event = self.walk.advance();
            if event == Event::Left {
                continue;
            }
            let Some((slots, share)) = self.ahead.pop().filter(|_| event != Event::Finished) else {
                return Ok(None);
            };
            if event == Event::Entered && slots.end - slots.start > 1 {
                self.share_out(slots, share);
                continue;
            } else if event == Event::Entered {
                self.walk.abandon(self.walk.depth() - 1);
            }
            if event != Event::DeadEnd && owns(self.index, self.parts, slots.start..slots.start) {
                return Ok(Some(Cube { assumptions: self.walk.path().to_vec(), share }));
            }
        }
    }

    /// All the cubes that are left, with their shares of one another's total.
    pub(super) fn cubes(mut self, budget: &Budget) -> Result<Vec<Cube>, Stop> {
        let cubes = std::iter::from_fn(|| self.next_cube(budget).transpose());
        let mut cubes: Vec<Cube> = cubes.collect::<Result<_, _>>()?;
        let total: f64 = cubes.iter().map(|cube| cube.share).sum();
        cubes.iter_mut().for_each(|cube| cube.share /= total);
        Ok(cubes)
    }

    /// Shares out the slots of the branch just entered, and keeps the alternatives that get any of
    /// the part's. Arithmetic on `f64` is the same on every processor.
    fn share_out(&mut self, slots: Range<u64>, share: f64) {
        let (first, last) = (self.ahead.len(), self.walk.alternatives().len() - 1);
        let (mut start, mut shared) = (slots.start, 0.0);
        self.walk.retain(|index, its_share| {
            shared += its_share;
            let end = slots.start + (shared * (slots.end - slots.start) as f64) as u64;
            let end = if index == last { slots.end } else { end.min(slots.end - 1) };
            let own = std::mem::replace(&mut start, end)..end;
            let is_kept = owns(self.index, self.parts, own.clone());
            self.ahead.extend(is_kept.then_some((own, share * its_share)));
            is_kept
        });
        self.ahead[first..].reverse();
    }
}

/// Whether a part owns any of some slots, or the place of an empty range. Each part has one slot in
/// each round of the deal. A round starts at a random part, or a regular tree could give one part
/// all the large subtrees.
fn owns(index: u64, parts: u64, slots: Range<u64>) -> bool {
    let slots = slots.start..slots.end.max(slots.start + 1);
    let own = |round| {
        round * parts + (Random::new(0, round).below(parts as usize) as u64 + index) % parts
    };
    parts == 1 || (slots.start / parts..slots.end.div_ceil(parts)).any(|r| slots.contains(&own(r)))
}
