//! What Algorithm X needs from a data structure.

/// One decision about an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// It is in the solution.
    Take(u32),
    /// It is not.
    Skip(u32),
}

/// What a search should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Nothing: the options taken are a solution, and no other can join them.
    Solved,
    /// Go back: some item has too few options.
    DeadEnd,
    /// Take this option, for there is no other way.
    Forced(u32),
    /// Try each of the alternatives. A `Take` is one of this many ways to go on, and a `Skip`
    /// stands for all the rest.
    Branch { ways: u32 },
}

/// A step left some item with too few options. The board must be restored before any other use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DeadEnd;

/// A problem part-way through a search. An option is *live* while it can still be taken.
///
/// The engines' boards all branch on the first item with the fewest ways, so they grow one tree.
pub(crate) trait Board {
    /// Returns to the whole problem, which may be a dead end as it stands.
    fn reset(&mut self) -> Result<(), DeadEnd>;

    /// Decides a live option. It may leave a dead end for [`choose`](Self::choose) to find.
    fn apply(&mut self, step: Step) -> Result<(), DeadEnd>;

    /// Picks the next move. For a branch it appends the alternatives, which share out the
    /// solutions among them.
    fn choose(&mut self, alternatives: &mut Vec<Step>) -> Choice;

    /// Remembers the state in which [`choose`](Self::choose) has just asked for a branch, as the
    /// one at `depth`. Deeper ones are forgotten.
    fn save(&mut self, depth: usize);

    fn restore(&mut self, depth: usize);

    /// Writes what is left to cover at a branch: equal keys have equal numbers of solutions.
    ///
    /// The key is a bit for each live option, and then the uses of each item with a multiplicity.
    /// Other items need no mention, as they still need an option just if a live one holds them.
    fn write_key(&mut self, key: &mut Vec<u64>);
}

/// Appends the second half of a [key](Board::write_key).
pub(super) fn append_uses(key: &mut Vec<u64>, items: &[u32], used: impl Fn(usize) -> u32) {
    let pack = |word: u64, &item: &u32| word << 32 | u64::from(used(item as usize));
    key.extend(items.chunks(2).map(|pair| pair.iter().fold(0, pack)));
}
