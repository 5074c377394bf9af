//! One node of the search: its bound, the options that this rules out, and its branch.

use super::{BranchAndBound, Leaf};
use crate::cover::cheapest::subproblem::{Decision, rules_out};
use crate::cover::tuning;
use crate::search::{Stop, sort_by_rank};

impl BranchAndBound<'_> {
    /// Bounds the current node, and returns the side of its branch to search first.
    pub(super) fn visit(&mut self, is_root: bool) -> Result<Decision, Leaf> {
        self.work.nodes += 1;
        self.propagate()?;
        self.relaxation.solution.clear();
        if self.subproblem.needy().next().is_some() || self.subproblem.rebate < 0 {
            if self.is_linear || is_root && self.suits_simplex() {
                self.relax()?;
            } else {
                self.tighten(is_root)?;
            }
            if (is_root || self.relaxation.is_whole()) && !self.is_listing {
                self.complete_greedily(is_root);
            }
            self.propagate()?;
        }
        let by_fractions = if self.is_linear { self.branch_by_fractions()? } else { None };
        if let Some(decision) = by_fractions.or_else(|| self.branch().map(Decision::Take)) {
            return Ok(decision);
        }
        // This is a solution, and where items have room to spare it may be part of others.
        self.keep();
        let cost = |&option: &u32| self.costs[option as usize];
        let cheapest = self.subproblem.options.members().iter().copied().min_by_key(cost);
        let fits =
            |option: &u32| cost(option) < 0 || self.subproblem.spent + cost(option) < self.ceiling;
        let next = cheapest.filter(fits);
        // Skipping a spare option leads to the same solution, so it is shown when none is left.
        if self.is_listing && next.is_none() && self.subproblem.spent == self.floor {
            self.show(self.floor, self.taken(), true).map_err(Leaf::Stopped)?;
            if self.wanted == 0 {
                return Err(Leaf::Stopped(Stop::Limit));
            }
        }
        next.map(Decision::Take).ok_or(Leaf::Pruned)
    }

    /// A branch that cuts off the linear program's solution, unless that is whole.
    fn branch_by_fractions(&mut self) -> Result<Option<Decision>, Leaf> {
        if self.is_diving {
            return Ok(self.relaxation.nearest_taken(&self.subproblem).map(Decision::Take));
        }
        // Probes are quicker in a program that has only the options that are left.
        let live = self.subproblem.options.members().len();
        if !self.relaxation.solution.is_empty() && 2 * live < self.relaxation.core {
            self.relax()?;
            self.propagate()?;
        }
        let decision = self.relaxation.branch(&self.subproblem, self.budget);
        // Floats chose it, so make sure that the search gets further on both sides.
        let narrows = |side: Decision| {
            let mut live = self.subproblem.options.members().iter();
            matches!(side, Decision::Take(_))
                || live.any(|&option| rules_out(&self.subproblem.matrix, side, option))
        };
        Ok(decision.filter(|&it| narrows(it) && narrows(it.opposite())))
    }

    pub(super) fn propagate(&mut self) -> Result<(), Leaf> {
        loop {
            self.budget.check().map_err(Leaf::Stopped)?;
            if self.bound >= self.ceiling {
                return Err(Leaf::Pruned);
            } else if !self.subproblem.propagate()? {
                let least = self.subproblem.spent + self.subproblem.rebate;
                return if least < self.ceiling { Ok(()) } else { Err(Leaf::Pruned) };
            }
        }
    }

    /// Raises the bound to the linear program's, and drops the options that it rules out.
    pub(super) fn relax(&mut self) -> Result<(), Leaf> {
        let Self { subproblem, prices, relaxation, .. } = self;
        let allowed = prices.fixed(self.ceiling - 1 - subproblem.spent);
        let bound = relaxation.solve(subproblem, prices, allowed, self.budget);
        self.effort += tuning::READS_PER_OPTION * 4 * subproblem.options.members().len() as u64;
        self.bound = self.bound.max(subproblem.spent + prices.whole(bound));
        // Rounding may rule out an option of the solution, and only a live one can be branched on.
        relaxation
            .solution
            .retain(|it| i128::from(prices.reduced[it.0 as usize]) <= allowed - bound);
        Ok(prices.drop_dear(subproblem, allowed - bound)?)
    }

    /// Raises the bound by subgradient steps, and drops the options that it rules out.
    fn tighten(&mut self, is_root: bool) -> Result<(), Leaf> {
        let spent = self.subproblem.spent;
        let allowed = self.prices.fixed(self.ceiling - 1 - spent);
        // Until there are enough solutions, the ceiling may be too high to aim at.
        let aim = self.best.last().map_or(self.ceiling, |it| self.ceiling.min(it.0 + 1));
        let target = self.prices.fixed(aim - spent);
        let (steps, mut length, decay) = if is_root { tuning::AT_ROOT } else { tuning::BELOW_ROOT };
        let (mut highest, mut best_prices) = (i128::MIN, Vec::new());
        for step in 0..steps {
            let bound = self.prices.evaluate(&self.subproblem);
            self.effort +=
                tuning::READS_PER_OPTION * self.subproblem.options.members().len() as u64;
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

    /// Tries for a solution by rounding the linear program's. At the root a sweep by reduced cost
    /// follows, which a large problem needs: a dive prices the live options again at every level.
    fn complete_greedily(&mut self, is_root: bool) {
        let checkpoint = self.subproblem.checkpoint();
        for &(option, _) in self.relaxation.solution.iter().filter(|it| it.1 > 0.501) {
            _ = self.subproblem.take(option);
        }
        let mut options =
            if is_root { self.subproblem.options.members().to_vec() } else { Vec::new() };
        sort_by_rank(&mut options, |&option| self.prices.reduced[option as usize]);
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
        let Self { subproblem, prices, weights, .. } = self;
        let matrix = &subproblem.matrix;
        weights.resize(matrix.items().len(), 0.0);
        let options = subproblem.options.members();
        let gap = prices.fixed(self.ceiling - self.bound.max(self.floor.min(0))).max(1) as f64;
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
}
