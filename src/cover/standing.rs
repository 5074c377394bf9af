//! How far a search has got, and a forecast of how long it needs.
//!
//! Trees and counts can pass the range of `f64`, so sizes and factors are natural logarithms.

use super::sum::Sum;
use super::turn::Turn;

/// Fewer solutions than about this say little of a search's pace.
const FEW_SOLUTIONS: f64 = 8.0;

/// A search never counts as slower than this beside another: it may just have had a bad start.
const LEAST_PACE: f64 = 0.02;

/// A cache that is merely warming up can raise the [exponent](Standing::exponent) this far.
const MOST_PLAIN_EXPONENT: f64 = 2.0;

/// The factor by which a search's ticks must grow for its ground to grow by some other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growth {
    /// If the ground stays a power of the ticks. This is the steadier figure to rank walks by.
    pub(super) at_most: f64,
    /// A high exponent is the sign of a tiling, where each row costs the same and multiplies the
    /// ground. So the higher it is, the more this bends from a power to an exponential.
    pub(super) likely: f64,
}

impl Growth {
    fn new(ground: f64, exponent: f64) -> Self {
        let (at_most, bend) = (ground / exponent, 1.0 - MOST_PLAIN_EXPONENT / exponent);
        Self { at_most, likely: if bend > 0.0 { (bend * at_most).ln_1p() / bend } else { at_most } }
    }
}

/// The sum of a search's turns.
#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    pub(super) ticks: u64,
    pub(super) found: Sum,
    /// The share of its tree that it has searched, by an estimate that takes the subtrees of a
    /// branch to be equal. It is 0 for a search that makes none.
    share_done: f64,
    steps: u64,
    steps_saved: f64,
    /// Where it stood at the last two doublings of its ticks.
    milestones: [Milestone; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Milestone {
    ticks: u64,
    share_done: f64,
    leverage: f64,
}

impl Standing {
    pub(super) fn add(&mut self, turn: &Turn, share_done: f64) {
        self.ticks += turn.ticks;
        self.found += &turn.found;
        self.share_done += share_done;
        self.steps += turn.steps;
        self.steps_saved += turn.steps_saved;
        if self.ticks >= 2 * self.milestones[1].ticks {
            let (ticks, share_done, leverage) = (self.ticks, self.share_done, self.leverage());
            self.milestones = [self.milestones[1], Milestone { ticks, share_done, leverage }];
        }
    }

    /// Its steps so far, as a share of those that it would have taken at so many ticks each. This is
    /// no logarithm.
    pub(super) fn speed(&self, ticks_per_step: u64) -> f64 {
        ((self.steps + 1) * ticks_per_step) as f64 / (self.ticks + 1) as f64
    }

    /// The factor by which the cache has cut the work.
    pub(super) fn leverage(&self) -> f64 {
        (self.steps_saved.min(f64::MAX) / self.steps.max(1) as f64).ln_1p()
    }

    /// The search covers ground as its ticks to this power: 1 with no cache, and far more where the
    /// cache keeps gaining, as in a tiling.
    fn exponent(&self) -> f64 {
        let then = self.milestones[0];
        let gain = (self.leverage() - then.leverage) / (self.ticks as f64 / then.ticks as f64).ln();
        1.0 + gain.max(0.0)
    }

    /// The factor by which the whole tree exceeds what it has searched.
    fn ground(&self) -> f64 {
        -self.share_done.clamp(f64::MIN_POSITIVE, 1.0).ln()
    }

    /// The number of solutions, if the rest of the tree is like what it has searched.
    pub(super) fn solutions(&self) -> f64 {
        self.found.ln() + self.ground()
    }

    /// The factor by which its ticks must grow to find so many solutions, or else to end its tree.
    pub(super) fn growth(&self, solutions: Option<f64>) -> Growth {
        let ground = solutions.map_or(self.ground(), |all| all - self.found.ln().max(0.0));
        Growth::new(ground.max(0.0), self.exponent())
    }

    /// The factor by which its ticks must grow to end its tree, if it goes on as it has lately. That
    /// is large for a search that is stuck, however much of its tree it has behind it.
    pub(super) fn growth_at_recent_pace(&self) -> Growth {
        let gained = (self.share_done - self.milestones[0].share_done).max(f64::MIN_POSITIVE);
        Growth::new(((1.0 - self.share_done).max(0.0) / gained).ln_1p(), self.exponent())
    }

    /// Its pace of finding solutions as a share of another's, up to 1. This is no logarithm.
    pub(super) fn pace_beside(&self, other: &Self) -> f64 {
        let theirs = other.found.saturated() as f64 * self.ticks as f64 / (other.ticks + 1) as f64;
        let ours = self.found.saturated() as f64;
        ((ours + FEW_SOLUTIONS) / (theirs + FEW_SOLUTIONS)).clamp(LEAST_PACE, 1.0)
    }
}
