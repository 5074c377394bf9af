//! How far a search has got, and a forecast of how long it needs.

use super::tuning;
use super::turn::Turn;
use crate::search::Number;

/// A positive number, kept as its natural logarithm: trees and counts can pass the range of `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Ln(pub(super) f64);

impl Ln {
    pub(super) fn of(number: f64) -> Self {
        Self(number.ln())
    }
}

/// The factor by which a search's ticks must grow, for what it has searched to grow by another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Growth {
    /// If what it has searched stays the same power of its ticks. It is the steadier to rank by.
    pub(super) at_most: Ln,
    /// In a tiling the cache makes every further row of the board cost the same, while it
    /// multiplies the tilings counted. So progress is exponential in the ticks, which shows as a
    /// high power. The higher the power, the nearer this forecast is to an exponential one.
    pub(super) likely: Ln,
}

impl Growth {
    fn new(Ln(factor): Ln, exponent: f64) -> Self {
        let (at_most, bend) = (factor / exponent, 1.0 - tuning::MOST_PLAIN_EXPONENT / exponent);
        let likely = if bend > 0.0 { (bend * at_most).ln_1p() / bend } else { at_most };
        Self { at_most: Ln(at_most), likely: Ln(likely) }
    }

    /// The factor to tell a user. A cache that is warming up gains for a while as it does in a
    /// tiling, and at that pace any count at all would end within minutes.
    pub(super) fn forecast(self) -> f64 {
        self.likely.0.exp().max(self.at_most.0.exp() / tuning::MOST_HOPED_GAIN)
    }
}

/// The sum of a search's turns.
#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    pub(super) ticks: u64,
    pub(super) found: Number,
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
    leverage: Ln,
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

    /// Its steps so far, as a share of those that it would have taken at so many ticks each.
    pub(super) fn speed(&self, ticks_per_step: u64) -> f64 {
        ((self.steps + 1) * ticks_per_step) as f64 / (self.ticks + 1) as f64
    }

    /// The factor by which the cache has cut the work.
    pub(super) fn leverage(&self) -> Ln {
        Ln((self.steps_saved.min(f64::MAX) / self.steps.max(1) as f64).ln_1p())
    }

    /// What it has searched grows as its ticks to this power: 1 with no cache, and far more where
    /// the cache saves ever more.
    fn exponent(&self) -> f64 {
        let then = self.milestones[0];
        let gain = self.leverage().0 - then.leverage.0;
        1.0 + (gain / (self.ticks as f64 / then.ticks as f64).ln()).max(0.0)
    }

    /// The factor by which the whole tree exceeds what it has searched.
    fn whole_tree(&self) -> Ln {
        Ln(-self.share_done.clamp(f64::MIN_POSITIVE, 1.0).ln())
    }

    /// The number of solutions, if the rest of the tree is like what it has searched.
    pub(super) fn solutions(&self) -> Ln {
        Ln(self.found.ln() + self.whole_tree().0)
    }

    /// The factor by which its ticks must grow to find so many solutions, or else to end its tree.
    pub(super) fn growth(&self, solutions: Option<Ln>) -> Growth {
        let factor = solutions.map_or(self.whole_tree().0, |all| all.0 - self.found.ln().max(0.0));
        Growth::new(Ln(factor.max(0.0)), self.exponent())
    }

    /// The factor by which its ticks must grow to end its tree, if it goes on as it has lately.
    /// That is large for a search that is stuck, however much of its tree it has behind it.
    pub(super) fn growth_at_recent_pace(&self) -> Growth {
        let gained = (self.share_done - self.milestones[0].share_done).max(f64::MIN_POSITIVE);
        Growth::new(Ln(((1.0 - self.share_done).max(0.0) / gained).ln_1p()), self.exponent())
    }

    /// Its pace of finding solutions as a share of another's, up to 1.
    pub(super) fn pace_beside(&self, other: &Self) -> f64 {
        let theirs = other.found.saturated() as f64 * self.ticks as f64 / (other.ticks + 1) as f64;
        let ours = self.found.saturated() as f64;
        ((ours + tuning::FEW_SOLUTIONS) / (theirs + tuning::FEW_SOLUTIONS))
            .clamp(tuning::LEAST_PACE, 1.0)
    }
}

#[test]
fn a_spell_of_fast_progress_does_not_bring_a_vast_count_within_reach() {
    // An empty 16x16 grid, and dominoes on a 16x16 board, each after a moment's counting.
    assert!(Growth::new(Ln(170.0), 3.3).forecast() > 1e20);
    assert!(Growth::new(Ln(22.0), 6.0).forecast() < 10.0);
}
