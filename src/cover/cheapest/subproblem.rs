//! What is left of a problem at a node of the search.

use std::sync::Arc;

use crate::cover::matrix::{Entry, Matrix, NO_COLOUR};

/// No solution within the ceiling lies below this node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pruned;

/// A set that shrinks, and is restored by setting its length back: those removed lie past the end.
#[derive(Debug)]
pub(super) struct SparseSet {
    members: Vec<u32>,
    len: usize,
}

impl SparseSet {
    fn new(members: Vec<u32>) -> Self {
        Self { len: members.len(), members }
    }

    pub(super) fn members(&self) -> &[u32] {
        &self.members[..self.len]
    }

    #[inline]
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        let mut kept = 0;
        for place in 0..self.len {
            let is_kept = keep(self.members[place]);
            self.members.swap(kept, place);
            kept += usize::from(is_kept);
        }
        self.len = kept;
    }
}

/// What an item still asks of the options.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// How many more must hold it. Negative if it has more than it needs.
    need: i64,
    /// How many more may hold it.
    room: i64,
    /// Its colour, while it has no room.
    colour: u32,
    /// How many live options hold it, as of the last [`Subproblem::propagate`].
    holders: u32,
}

impl Demand {
    /// The least and most live options that a solution can give it.
    pub(super) fn bounds(self) -> (i64, i64) {
        (self.need.max(0), self.room.clamp(0, self.holders.into()))
    }

    /// Whether it needs one more option, and has room for no other.
    pub(super) fn is_exact(self) -> bool {
        self.need == 1 && self.room == 1
    }

    fn admits(self, colour: u32) -> bool {
        self.room > 0 || (colour != NO_COLOUR && colour == self.colour)
    }
}

/// One side of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Decision {
    Take(u32),
    Skip(u32),
    /// The same option holds two items, both [exact](Demand::is_exact).
    Together(u32, u32),
    Apart(u32, u32),
}

impl Decision {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Take(option) => Self::Skip(option),
            Self::Skip(option) => Self::Take(option),
            Self::Together(a, b) => Self::Apart(a, b),
            Self::Apart(a, b) => Self::Together(a, b),
        }
    }
}

/// A state to which a subproblem can return.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checkpoint {
    options: usize,
    items: usize,
    taken: usize,
}

#[derive(Debug)]
pub(super) struct Subproblem<'a> {
    pub(super) matrix: Arc<Matrix>,
    costs: &'a [i128],
    /// The *live* options: those neither taken nor ruled out.
    pub(super) options: SparseSet,
    /// The items that live options hold.
    pub(super) items: SparseSet,
    pub(super) demands: Vec<Demand>,
    pub(super) taken: Vec<u32>,
    is_taken: Vec<bool>,
    /// The cost of the options taken.
    pub(super) spent: i128,
    /// The sum of the live options' negative costs, as of the last [`propagate`](Self::propagate).
    pub(super) rebate: i128,
    has_rebates: bool,
}

impl<'a> Subproblem<'a> {
    pub(super) fn new(matrix: &Arc<Matrix>, costs: &'a [i128]) -> Self {
        let options = (0..matrix.option_count() as u32).filter(|&o| !matrix.option(o).is_empty());
        let demands = matrix.items().iter().map(|item| Demand {
            need: item.lower.into(),
            room: item.upper.into(),
            colour: NO_COLOUR,
            holders: 0,
        });
        Self {
            matrix: matrix.clone(),
            costs,
            options: SparseSet::new(options.collect()),
            items: SparseSet::new((0..matrix.items().len() as u32).collect()),
            demands: demands.collect(),
            taken: Vec::new(),
            is_taken: vec![false; matrix.option_count()],
            spent: 0,
            rebate: 0,
            has_rebates: costs.iter().any(|&cost| cost < 0),
        }
    }

    /// Takes a live option, unless it clashes with one taken since the last propagation.
    pub(super) fn take(&mut self, option: u32) -> Result<(), Pruned> {
        let entries = self.matrix.option(option);
        if !fits(entries, &self.demands) {
            return Err(Pruned);
        }
        for entry in entries {
            let demand = &mut self.demands[entry.item as usize];
            (demand.need, demand.room) = (demand.need - 1, demand.room - 1);
            demand.colour = entry.colour;
        }
        self.taken.push(option);
        self.is_taken[option as usize] = true;
        self.spent += self.costs[option as usize];
        Ok(())
    }

    pub(super) fn decide(&mut self, decision: Decision) {
        if let Decision::Take(option) = decision {
            self.take(option).expect("a live option fits");
        } else {
            self.options.retain(|option| !rules_out(&self.matrix, decision, option));
        }
    }

    /// Drops the options that no longer fit, and takes those that an item can't do without.
    /// Returns whether it took any, in which case there may be more to do.
    pub(super) fn propagate(&mut self) -> Result<bool, Pruned> {
        let Self { matrix, options, items, demands, is_taken, .. } = self;
        options.retain(|option| !is_taken[option as usize] && fits(matrix.option(option), demands));
        items.members().iter().for_each(|&item| demands[item as usize].holders = 0);
        for &option in options.members() {
            matrix
                .option(option)
                .iter()
                .for_each(|entry| demands[entry.item as usize].holders += 1);
        }
        if self.has_rebates {
            self.rebate = options.members().iter().map(|&it| self.costs[it as usize].min(0)).sum();
        }
        let slack = |demands: &[Demand], item: u32| {
            i64::from(demands[item as usize].holders) - demands[item as usize].need
        };
        if items.members().iter().any(|&item| slack(demands, item) < 0) {
            return Err(Pruned);
        }
        items.retain(|item| demands[item as usize].holders > 0);
        if items.members().iter().all(|&item| slack(demands, item) > 0) {
            return Ok(false);
        }
        let is_forced = |&o: &u32| matrix.option(o).iter().any(|e| slack(demands, e.item) == 0);
        let forced: Vec<u32> = options.members().iter().copied().filter(is_forced).collect();
        forced.into_iter().try_for_each(|option| self.take(option))?;
        Ok(true)
    }

    /// The items that need more options.
    pub(super) fn needy(&self) -> impl Iterator<Item = u32> {
        self.items.members().iter().copied().filter(|&item| self.demands[item as usize].need > 0)
    }

    /// Whether an option is not taken, and holds an item that needs more.
    pub(super) fn is_useful(&self, option: u32) -> bool {
        let is_needed = |entry: &Entry| self.demands[entry.item as usize].need > 0;
        !self.is_taken[option as usize] && self.matrix.option(option).iter().any(is_needed)
    }

    /// Whether an option that was live could still be taken.
    pub(super) fn is_open(&self, option: u32) -> bool {
        !self.is_taken[option as usize] && fits(self.matrix.option(option), &self.demands)
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { options: self.options.len, items: self.items.len, taken: self.taken.len() }
    }

    pub(super) fn restore(&mut self, checkpoint: Checkpoint) {
        (self.options.len, self.items.len) = (checkpoint.options, checkpoint.items);
        for option in self.taken.drain(checkpoint.taken..) {
            for entry in self.matrix.option(option) {
                let demand = &mut self.demands[entry.item as usize];
                (demand.need, demand.room) = (demand.need + 1, demand.room + 1);
            }
            self.is_taken[option as usize] = false;
            self.spent -= self.costs[option as usize];
        }
    }
}

/// Whether a decision drops an option at once, which taking another does not.
pub(super) fn rules_out(matrix: &Matrix, decision: Decision, option: u32) -> bool {
    let held =
        |a, b| matrix.option(option).iter().filter(|e| (e.item == a) | (e.item == b)).count();
    match decision {
        Decision::Take(_) => false,
        Decision::Skip(skipped) => option == skipped,
        Decision::Together(a, b) => held(a, b) == 1,
        Decision::Apart(a, b) => held(a, b) == 2,
    }
}

fn fits(entries: &[Entry], demands: &[Demand]) -> bool {
    entries
        .iter()
        .fold(true, |fits, entry| fits & demands[entry.item as usize].admits(entry.colour))
}
