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
    /// Take this option, for there is no other way.
    Forced(u32),
    /// Try each of the alternatives. A `Take` is one of this many ways to go on, and a `Skip`
    /// stands for all the rest.
    Branch { ways: u32 },
}

/// A step left some item with too few options. The board must be undone before any other use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DeadEnd;

/// A problem part-way through a search. An option is *live* while it can still be taken.
pub(crate) trait Board {
    /// A state to come back to.
    type Mark: Copy;

    /// Returns to the whole problem, which may be a dead end as it stands.
    fn reset(&mut self) -> Result<(), DeadEnd>;

    /// Decides a live option.
    fn apply(&mut self, step: Step) -> Result<(), DeadEnd>;

    /// Picks the next move. For a branch it appends the alternatives, which share out the
    /// solutions among them.
    fn choose(&mut self, alternatives: &mut Vec<Step>) -> Choice;

    /// The present state, in which [`choose`](Self::choose) has just asked for a branch.
    fn mark(&self) -> Self::Mark;

    fn undo(&mut self, mark: Self::Mark);
}
