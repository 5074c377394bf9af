//! Depth-first branch and bound: make a decision, and later its opposite.

mod cuts;
mod node;
mod passes;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::prices::Prices;
use super::relaxation::Relaxation;
use super::subproblem::{Checkpoint, Decision, Pruned, Subproblem};
use crate::cover::matrix::Matrix;
use crate::cover::tuning;
use crate::search::{Budget, Stop, Work};

/// About the bytes that a solution takes besides its options.
pub(super) const SOLUTION_OVERHEAD: usize = 80;

/// A node with one side of its branch yet to be searched.
#[derive(Debug)]
struct Frame {
    checkpoint: Checkpoint,
    other: Decision,
    basis: Vec<(u32, f64)>,
    bound: i128,
    /// Where its prices start among those saved.
    saved: usize,
}

/// Why a node has no children.
#[derive(Clone, Copy, Debug)]
enum Leaf {
    Pruned,
    Stopped(Stop),
}

impl From<Pruned> for Leaf {
    fn from(_: Pruned) -> Self {
        Self::Pruned
    }
}

/// Is shown a solution's cost and options, and whether none that is yet to come costs less.
pub(super) type Show<'a> = &'a mut dyn FnMut(i128, Vec<u32>, bool) -> ControlFlow<()>;

pub(super) struct BranchAndBound<'a> {
    /// The cheapest solutions of this batch so far, with their costs: at most `limit`.
    best: BTreeSet<(i128, Vec<u32>)>,
    /// The bytes that `best` may still take. Once they run out, `limit` is lowered.
    room: isize,
    /// Every solution that costs less has been shown.
    floor: i128,
    /// Whether this pass shows the solutions that cost just `floor`.
    is_listing: bool,
    /// How many more solutions to show.
    wanted: usize,
    show: Show<'a>,
    /// No solution costs less, of those that are neither shown nor in `best`.
    pub(super) proven: i128,
    pub(super) work: Work,
    /// The problem as it was given, and the cuts that the subproblem has besides.
    matrix: Arc<Matrix>,
    cliques: Vec<Vec<u32>>,
    costs: &'a [i128],
    limit: usize,
    budget: &'a Budget,
    subproblem: Subproblem<'a>,
    prices: Prices,
    relaxation: Relaxation,
    /// Whether prices below the root come from the simplex method, and not from subgradient steps.
    is_linear: bool,
    /// Whether this pass is after solutions rather than a small tree.
    is_diving: bool,
    /// No solution costs as much.
    above_all: i128,
    /// The current pass looks only for solutions that cost less.
    ceiling: i128,
    /// No solution at the current node, and under the ceiling, costs less.
    bound: i128,
    /// The [`effort`](Self::effort) outside the simplex method.
    effort: u64,
    /// Per item, scratch space for branching.
    weights: Vec<f64>,
}

impl<'a> BranchAndBound<'a> {
    /// A search for the `limit` cheapest solutions.
    pub(super) fn new(
        matrix: &Arc<Matrix>,
        costs: &'a [i128],
        limit: usize,
        budget: &'a Budget,
        show: Show<'a>,
    ) -> Self {
        let least = costs.iter().map(|&cost| cost.min(0)).sum();
        Self {
            best: BTreeSet::new(),
            room: 0,
            floor: least,
            is_listing: false,
            wanted: limit,
            show,
            proven: least,
            work: Work::default(),
            matrix: matrix.clone(),
            cliques: Vec::new(),
            costs,
            limit,
            budget,
            subproblem: Subproblem::new(matrix, costs),
            prices: Prices::new(matrix, costs),
            relaxation: Relaxation::default(),
            is_diving: false,
            is_linear: matrix.items().len() <= tuning::MOST_SIMPLEX_ITEMS,
            above_all: costs.iter().map(|&cost| cost.max(0)).sum::<i128>() + 1,
            ceiling: 0,
            bound: 0,
            effort: 0,
            weights: Vec::new(),
        }
    }

    fn suits_simplex(&self) -> bool {
        self.matrix.items().len() <= tuning::MOST_SIMPLEX_ITEMS
    }

    /// About the numbers read in this pass, past its root.
    fn effort(&self) -> u64 {
        self.effort + self.relaxation.simplex.effort
    }

    fn show(&mut self, cost: i128, options: Vec<u32>, is_proved: bool) -> Result<(), Stop> {
        let flow = (self.show)(cost, options, is_proved);
        self.wanted -= 1;
        if flow.is_break() { Err(Stop::Limit) } else { Ok(()) }
    }

    fn dearest(&self) -> i128 {
        self.best.last().map_or(self.floor, |(cost, _)| *cost)
    }

    /// What a solution must cost less than to be kept, once there are enough.
    fn cutoff(&self) -> Option<i128> {
        (self.best.len() == self.limit).then(|| self.dearest())
    }

    /// Searches the tree under a ceiling, and returns whether it got to the end.
    fn pass(&mut self, ceiling: i128, gives_up: impl Fn(&Self) -> bool) -> Result<bool, Stop> {
        self.ceiling = ceiling.min(self.cutoff().unwrap_or(ceiling));
        self.bound = i128::MIN;
        let root = self.subproblem.checkpoint();
        // A root that is pruned drives the prices anywhere, which is a poor start for the next.
        let mut start = (self.prices.per_item.clone(), self.relaxation.basis.clone());
        let mut next = self.visit(true);
        (self.effort, self.relaxation.simplex.effort) = (0, 0);
        let (mut frames, mut saved) = (Vec::new(), Vec::new());
        if next.is_ok() {
            start = (self.prices.per_item.clone(), self.relaxation.basis.clone());
        }
        let is_finished = loop {
            if frames.is_empty() {
                self.proven = self.proven.max(self.bound.min(self.ceiling));
            }
            match next {
                Ok(_) if gives_up(self) => break false,
                Ok(decision) => {
                    let checkpoint = self.subproblem.checkpoint();
                    let has_room = saved.len() < tuning::MOST_SAVED_PRICES;
                    frames.push(Frame {
                        checkpoint,
                        other: decision.opposite(),
                        basis: if has_room { self.relaxation.basis.clone() } else { Vec::new() },
                        bound: self.bound,
                        saved: saved.len(),
                    });
                    if has_room {
                        saved.extend(self.prices.save(&self.subproblem));
                    }
                    self.subproblem.decide(decision);
                    self.work.guesses += 1;
                }
                Err(Leaf::Pruned) => {
                    self.work.conflicts += 1;
                    let Some(frame) = frames.pop() else { break true };
                    self.subproblem.restore(frame.checkpoint);
                    self.subproblem.decide(frame.other);
                    self.relaxation.basis = frame.basis;
                    self.prices.restore(saved.drain(frame.saved..));
                    self.bound = frame.bound;
                }
                Err(Leaf::Stopped(stop)) => return Err(stop),
            }
            next = self.visit(false);
        };
        if is_finished {
            self.proven = self.ceiling;
        }
        self.subproblem.restore(root);
        (self.prices.per_item, self.relaxation.basis) = start;
        Ok(is_finished)
    }

    /// Keeps the options taken, which are a solution, if it is among the cheapest.
    fn keep(&mut self) {
        let cost = self.subproblem.spent;
        if !self.is_listing && cost >= self.floor && self.cutoff().is_none_or(|it| cost < it) {
            self.hold(cost, self.taken());
            self.ceiling = self.ceiling.min(self.cutoff().unwrap_or(i128::MAX));
        }
    }

    fn taken(&self) -> Vec<u32> {
        let mut options = self.subproblem.taken.clone();
        options.sort_unstable();
        options
    }

    /// Adds a solution to the batch, and drops the dearest while there are too many.
    fn hold(&mut self, cost: i128, options: Vec<u32>) {
        let bytes = |options: &[u32]| (size_of_val(options) + SOLUTION_OVERHEAD) as isize;
        let needed = bytes(&options);
        if self.best.insert((cost, options)) {
            self.room -= needed;
        }
        while self.best.len() > self.limit || self.room < 0 && self.best.len() > 1 {
            self.room += self.best.pop_last().map_or(0, |(_, options)| bytes(&options));
            self.limit = self.best.len();
        }
    }
}
