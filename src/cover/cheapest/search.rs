//! Depth-first branch and bound: take an option, and later skip it.
//!
//! Solutions are held until they are proved the cheapest. Where more are wanted than fit in memory,
//! that is done in batches. Any number may tie with the dearest of a batch, so those are listed by a
//! pass of their own, which holds none.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::prices::Prices;
use super::subproblem::{Checkpoint, Pruned, Subproblem};
use crate::cover::matrix::Matrix;
use crate::cover::tuning;
use crate::search::{Budget, Stop, Work};

/// About the bytes that a solution takes besides its options.
pub(super) const SOLUTION_OVERHEAD: usize = 80;

/// A node whose option has been taken, and has yet to be skipped.
#[derive(Debug)]
struct Frame {
    checkpoint: Checkpoint,
    option: u32,
    bound: u128,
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
pub(super) type Show<'a> = &'a mut dyn FnMut(u128, Vec<u32>, bool) -> ControlFlow<()>;

pub(super) struct BranchAndBound<'a> {
    /// The cheapest solutions of this batch so far, with their costs: at most `limit`.
    best: BTreeSet<(u128, Vec<u32>)>,
    /// The bytes that `best` may still take. Once they run out, `limit` is lowered.
    room: isize,
    /// Every solution that costs less has been shown.
    floor: u128,
    /// Whether this pass shows the solutions that cost just `floor`.
    is_listing: bool,
    /// How many more solutions to show.
    wanted: usize,
    show: Show<'a>,
    /// No solution costs less, of those that are neither shown nor in `best`.
    pub(super) proven: u128,
    pub(super) work: Work,
    matrix: &'a Matrix,
    costs: &'a [u64],
    limit: usize,
    budget: &'a Budget,
    subproblem: Subproblem<'a>,
    prices: Prices,
    /// The current pass looks only for solutions that cost less.
    ceiling: u128,
    /// No solution at the current node, and under the ceiling, costs less.
    bound: u128,
    /// Options priced in this pass.
    effort: u64,
    /// Per item, scratch space for branching.
    weights: Vec<f64>,
}

impl<'a> BranchAndBound<'a> {
    /// A search for the `limit` cheapest solutions.
    pub(super) fn new(
        matrix: &'a Matrix,
        costs: &'a [u64],
        limit: usize,
        budget: &'a Budget,
        show: Show<'a>,
    ) -> Self {
        Self {
            best: BTreeSet::new(),
            room: 0,
            floor: 0,
            is_listing: false,
            wanted: limit,
            show,
            proven: 0,
            work: Work::default(),
            matrix,
            costs,
            limit,
            budget,
            subproblem: Subproblem::new(matrix, costs),
            prices: Prices::new(matrix, costs),
            ceiling: 0,
            bound: 0,
            effort: 0,
            weights: vec![0.0; matrix.items().len()],
        }
    }

    /// Shows the solutions in order of cost, given any one, in batches of so many bytes.
    pub(super) fn run(&mut self, solution: Vec<u32>, bytes: usize) -> Result<(), Stop> {
        self.room = bytes as isize;
        self.hold(solution.iter().map(|&it| u128::from(self.costs[it as usize])).sum(), solution);
        loop {
            let end = self.fill_batch();
            let tie = (end.is_ok() && self.limit < self.wanted).then(|| self.dearest());
            for (cost, options) in std::mem::take(&mut self.best) {
                if Some(cost) != tie {
                    let shown = self.show(cost, options, end.is_ok());
                    shown.inspect_err(|_| self.proven = self.proven.min(cost))?;
                }
            }
            let Some(tie) = tie else { return end };
            (self.floor, self.proven, self.is_listing) = (tie, tie, true);
            match self.pass(tie + 1, |_, _| false) {
                _ if self.wanted == 0 => return Ok(()),
                end => end?,
            };
            (self.floor, self.is_listing) = (tie + 1, false);
            (self.limit, self.room) = (self.wanted, bytes as isize);
        }
    }

    fn show(&mut self, cost: u128, options: Vec<u32>, is_proved: bool) -> Result<(), Stop> {
        let flow = (self.show)(cost, options, is_proved);
        self.wanted -= 1;
        if flow.is_break() { Err(Stop::Limit) } else { Ok(()) }
    }

    /// Finds the cheapest solutions from the floor up.
    ///
    /// A low ceiling drops most options, so ceilings are guessed, each twice as far above the bound
    /// as the last. A guess that is too low at least raises the bound.
    fn fill_batch(&mut self) -> Result<(), Stop> {
        let above_all = self.costs.iter().map(|&cost| u128::from(cost)).sum::<u128>() + 1;
        let end = |search: &Self| search.cutoff().unwrap_or(above_all);
        self.pass(above_all, |_, effort| effort > tuning::DIVE_PATIENCE)?;
        let mut rise =
            (self.dearest().saturating_sub(self.proven) >> tuning::FIRST_GUESS_HALVINGS).max(1);
        while self.proven + rise < end(self) {
            let guess = self.proven + rise;
            // Once there are enough solutions under the guess, this pass is the last.
            if !self.pass(guess, |ceiling, effort| {
                ceiling == guess && effort > tuning::GUESS_PATIENCE
            })? {
                break;
            }
            rise *= 2;
        }
        if self.proven < end(self) {
            self.pass(above_all, |_, _| false)?;
        }
        Ok(())
    }

    fn dearest(&self) -> u128 {
        self.best.last().map_or(self.floor, |(cost, _)| *cost)
    }

    /// What a solution must cost less than to be kept, once there are enough.
    fn cutoff(&self) -> Option<u128> {
        (self.best.len() == self.limit).then(|| self.dearest())
    }

    /// Searches the tree under a ceiling, and returns whether it got to the end. `gives_up` is asked
    /// with the current ceiling, and the effort since the root.
    fn pass(&mut self, ceiling: u128, gives_up: impl Fn(u128, u64) -> bool) -> Result<bool, Stop> {
        self.ceiling = ceiling.min(self.cutoff().unwrap_or(ceiling));
        self.bound = 0;
        let root = self.subproblem.checkpoint();
        // A root that is pruned drives the prices anywhere, which is a poor start for the next.
        let mut start_prices = self.prices.per_item.clone();
        let mut next = self.visit(true);
        self.effort = 0;
        let (mut frames, mut saved) = (Vec::new(), Vec::new());
        if next.is_ok() {
            start_prices.clone_from(&self.prices.per_item);
        }
        let is_finished = loop {
            if frames.is_empty() {
                self.proven = self.proven.max(self.bound.min(self.ceiling));
            }
            match next {
                Ok(_) if gives_up(self.ceiling, self.effort) => break false,
                Ok(option) => {
                    let checkpoint = self.subproblem.checkpoint();
                    frames.push(Frame {
                        checkpoint,
                        option,
                        bound: self.bound,
                        saved: saved.len(),
                    });
                    if saved.len() < tuning::MOST_SAVED_PRICES {
                        saved.extend(self.prices.save(&self.subproblem));
                    }
                    self.subproblem.take(option).expect("a live option fits");
                    self.work.guesses += 1;
                }
                Err(Leaf::Pruned) => {
                    self.work.conflicts += 1;
                    let Some(frame) = frames.pop() else { break true };
                    self.subproblem.restore(frame.checkpoint);
                    self.subproblem.skip(frame.option);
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
        self.prices.per_item = start_prices;
        Ok(is_finished)
    }

    /// Bounds the current node, and returns the option to branch on.
    fn visit(&mut self, is_root: bool) -> Result<u32, Leaf> {
        self.work.nodes += 1;
        self.propagate()?;
        if self.subproblem.needy().next().is_some() {
            self.tighten(is_root)?;
            if is_root && !self.is_listing {
                self.complete_greedily();
            }
            self.propagate()?;
        }
        if let Some(option) = self.branch() {
            return Ok(option);
        }
        // This is a solution, and where items have room to spare it may be part of others.
        self.keep();
        let cost = |&option: &u32| self.costs[option as usize];
        let cheapest = self.subproblem.options.members().iter().copied().min_by_key(cost);
        let fits = |option: &u32| self.subproblem.spent + u128::from(cost(option)) < self.ceiling;
        let next = cheapest.filter(fits);
        // Skipping a spare option leads to the same solution, so it is shown when none is left.
        if self.is_listing && next.is_none() && self.subproblem.spent == self.floor {
            self.show(self.floor, self.taken(), true).map_err(Leaf::Stopped)?;
            if self.wanted == 0 {
                return Err(Leaf::Stopped(Stop::Limit));
            }
        }
        next.ok_or(Leaf::Pruned)
    }

    fn propagate(&mut self) -> Result<(), Leaf> {
        loop {
            self.budget.check().map_err(Leaf::Stopped)?;
            if self.bound.max(self.subproblem.spent) >= self.ceiling {
                return Err(Leaf::Pruned);
            } else if !self.subproblem.propagate()? {
                return Ok(());
            }
        }
    }

    /// Raises the bound by subgradient steps, and drops the options that it rules out.
    fn tighten(&mut self, is_root: bool) -> Result<(), Leaf> {
        let spent = self.subproblem.spent;
        let allowed = self.prices.fixed(self.ceiling - 1 - spent);
        // Until there are enough solutions, the ceiling may be too high to aim at.
        let target = self.prices.fixed(self.ceiling.min(self.dearest() + 1).saturating_sub(spent));
        let (steps, mut length, decay) = if is_root { tuning::AT_ROOT } else { tuning::BELOW_ROOT };
        let (mut highest, mut best_prices) = (i128::MIN, Vec::new());
        for step in 0..steps {
            let bound = self.prices.evaluate(&self.subproblem);
            self.effort += self.subproblem.options.members().len() as u64;
            if bound > highest {
                highest = bound;
                self.bound = self.bound.max(spent + self.prices.whole(bound));
                self.prices.drop_dear(&mut self.subproblem, allowed - bound)?;
                best_prices.clear();
                best_prices.extend(self.prices.save(&self.subproblem));
            } else {
                length *= decay;
            }
            let gain = length * (target - bound) as f64;
            if gain < 1.0 || !self.prices.step(&self.subproblem, gain, step == 0) {
                break;
            } else if is_root {
                self.budget.check().map_err(Leaf::Stopped)?;
            }
        }
        self.prices.restore(best_prices);
        self.prices.evaluate(&self.subproblem);
        Ok(())
    }

    /// Tries for a solution in one sweep by reduced cost, which a large problem needs: a dive to a
    /// leaf prices the live options again at every level.
    fn complete_greedily(&mut self) {
        let checkpoint = self.subproblem.checkpoint();
        let mut options = self.subproblem.options.members().to_vec();
        options.sort_by_key(|&option| self.prices.reduced[option as usize]);
        for option in options {
            if self.subproblem.is_useful(option) {
                // One that clashes is just left out.
                _ = self.subproblem.take(option);
            }
        }
        if self.subproblem.needy().next().is_none() {
            self.keep();
        }
        self.subproblem.restore(checkpoint);
    }

    /// The option of least reduced cost in the needy item that has the least weight of options.
    /// Long and dear options weigh little, since taking one leaves a small subtree.
    fn branch(&mut self) -> Option<u32> {
        let Self { matrix, subproblem, prices, weights, .. } = self;
        let options = subproblem.options.members();
        let gap = prices.fixed(self.ceiling.saturating_sub(self.bound)).max(1) as f64;
        subproblem.items.members().iter().for_each(|&item| weights[item as usize] = 0.0);
        for &option in options {
            let entries = matrix.option(option);
            let promise = (1.0 - prices.reduced[option as usize] as f64 / gap).clamp(0.0, 1.0);
            let weight = (tuning::LEAST_WEIGHT + promise) / entries.len() as f64;
            entries.iter().for_each(|entry| weights[entry.item as usize] += weight);
        }
        let lighter = |&a: &u32, &b: &u32| weights[a as usize].total_cmp(&weights[b as usize]);
        let item = subproblem.needy().min_by(lighter)?;
        let holds = |&option: &u32| matrix.option(option).iter().any(|entry| entry.item == item);
        options.iter().copied().filter(holds).min_by_key(|&option| prices.reduced[option as usize])
    }

    /// Keeps the options taken, which are a solution, if it is among the cheapest.
    fn keep(&mut self) {
        let cost = self.subproblem.spent;
        if !self.is_listing && cost >= self.floor && self.cutoff().is_none_or(|it| cost < it) {
            self.hold(cost, self.taken());
            self.ceiling = self.ceiling.min(self.cutoff().unwrap_or(u128::MAX));
        }
    }

    fn taken(&self) -> Vec<u32> {
        let mut options = self.subproblem.taken.clone();
        options.sort_unstable();
        options
    }

    /// Adds a solution to the batch, and drops the dearest while there are too many.
    fn hold(&mut self, cost: u128, options: Vec<u32>) {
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
