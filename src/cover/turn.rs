//! What every search in the portfolio can do: go on for a while, and say what came of it.

use super::board::Move;
use super::walk::Cube;
use crate::search::{Number, Work};

/// A count of solutions that can pause anywhere.
pub(super) trait Resumable: Send {
    /// The name under which its work is recorded.
    fn name(&self) -> &'static str;

    /// Begins on the solutions that agree with a [`Cube`]'s assumptions.
    fn start(&mut self, assumptions: &[Move]);

    /// Goes on for about so many ticks, or until it has found `enough` more solutions.
    fn resume(&mut self, ticks: u64, enough: u64) -> Turn;

    /// The options of a solution that it has met since the start.
    fn solution(&self) -> Option<&[u32]>;

    /// The work since the start.
    fn work(&self) -> Work;

    /// Leaves some of what it has yet to search to another thread, if it can.
    fn give_away(&mut self) -> Option<Cube> {
        None
    }
}

/// What a search did in one turn.
#[derive(Debug, Default)]
pub(super) struct Turn {
    pub(super) found: Number,
    pub(super) is_finished: bool,
    pub(super) ticks: u64,
    /// The steps that a walk took, or the clauses that were learnt; and the steps that a cache saved.
    pub(super) steps: u64,
    pub(super) steps_saved: f64,
    /// An estimate of the share of its cube that it has searched since the start, or 0.
    pub(super) share_done: f64,
}
