//! What Algorithm X needs from a data structure.

use super::matrix::{Item, Matrix};

/// What one step of a search decides about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// It is in the solution.
    Take(u32),
    /// It is not.
    Skip(u32),
}

/// Which of the items that need more options to branch on. Ties go to the first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pick<'a> {
    /// The one with the fewest ways.
    Fewest,
    First,
    /// The [`heaviest`], by these weights of the items.
    Heaviest(&'a [f32]),
}

/// What a search should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Nothing: the options taken are a solution, and no other can join them.
    Solved,
    /// Go back: this item has too few options.
    Starved(u32),
    /// Take this option, for there is no other way.
    Forced(u32),
    /// Try each of the alternatives. A `Take` is one of the item's ways, and a `Skip`, which comes
    /// last, stands for all the rest.
    Branch { item: u32, ways: u32 },
}

/// A step left this item with too few options. The board must go back before any other use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Starved(pub(super) u32);

/// A problem part-way through a search.
///
/// An option is *live* while it can still be taken. An item's *ways* are its live options, less
/// those that it still needs, plus one: so none is a dead end, and one forces a move. Given the
/// same [`Pick`], every board branches alike, and so they grow the same tree.
pub(super) trait Board: Send {
    /// The name under which its work is recorded.
    fn name(&self) -> &'static str;

    fn matrix(&self) -> &Matrix;

    /// Returns to the whole problem, which may be a dead end as it stands.
    fn reset(&mut self) -> Result<(), Starved>;

    /// Starts over, with some steps that will never be undone. The moves that they force may come
    /// in any order.
    fn assume(&mut self, steps: &[Move]) -> Result<(), Starved> {
        self.reset()?;
        steps.iter().try_for_each(|&step| self.apply(step))
    }

    /// Decides a live option. It may leave a dead end for [`choose`](Self::choose) to find.
    fn apply(&mut self, step: Move) -> Result<(), Starved>;

    /// Finds the next move. For a branch it appends the alternatives, which share out the
    /// solutions among them.
    fn choose(&mut self, pick: Pick<'_>, alternatives: &mut Vec<Move>) -> Choice;

    /// Remembers the branch that [`choose`](Self::choose) has just asked for, as the one at
    /// `depth`. Deeper ones are forgotten.
    fn save(&mut self, depth: usize);

    /// Goes back to the branch at `depth`, and applies one of its alternatives. After a `Skip`
    /// there is no going back to that branch.
    fn try_alternative(&mut self, depth: usize, step: Move) -> Result<(), Starved>;

    /// Appends what is left to cover at a branch: equal keys have equal numbers of solutions.
    ///
    /// The key is a bit for each live option, and then the [`Multiplicities`]. Other items need no
    /// mention, as they still need an option just if a live one holds them.
    fn append_key(&mut self, key: &mut Vec<u64>);

    /// The work so far, in *ticks*. They are counted, not timed, and are scaled so that a tick
    /// takes about a nanosecond in every kind of search.
    fn ticks(&self) -> u64;
}

/// Of some items with two ways or more, the first with the most weight for each way but one.
#[inline]
pub(super) fn heaviest(
    items_and_ways: impl Iterator<Item = (u32, u32)>,
    weights: &[f32],
) -> Option<(u32, u32)> {
    let (mut best, mut highest) = (None, 0.0);
    for (item, ways) in items_and_ways {
        let urgency = weights[item as usize] / (ways - 1) as f32;
        if urgency > highest {
            (best, highest) = (Some((item, ways)), urgency);
        }
    }
    best
}

/// The items with multiplicities, and their half of a [key](Board::append_key).
#[derive(Debug)]
pub(super) struct Multiplicities {
    items: Vec<(u32, Item)>,
    /// The bits that each takes in a key.
    width: u32,
}

impl Multiplicities {
    pub(super) fn of(matrix: &Matrix) -> Self {
        let mut items: Vec<_> = (0..).zip(matrix.items().iter().copied()).collect();
        items.retain(|(_, bounds)| bounds.has_multiplicity());
        items.shrink_to_fit();
        let most_uses = items.iter().map(|(_, bounds)| bounds.upper).max().unwrap_or(0);
        Self { items, width: (u64::from(most_uses) + 1).ilog2() + 1 }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    /// Appends each item's uses, unless its bounds can no longer matter: it has enough, and room
    /// for all its live options. States that differ only in such items get the same key.
    pub(super) fn append(&self, key: &mut Vec<u64>, used_and_live: impl Fn(u32) -> (u32, u32)) {
        let pack = |word: u64, &(item, bounds): &(u32, Item)| {
            let (used, live) = used_and_live(item);
            let is_free = used >= bounds.lower && live <= bounds.upper - used;
            word << self.width | if is_free { 0 } else { u64::from(used) + 1 }
        };
        let words = self.items.chunks((u64::BITS / self.width) as usize);
        key.extend(words.map(|items| items.iter().fold(0, pack)));
    }
}
