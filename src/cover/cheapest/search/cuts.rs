//! Rounds of cuts at the root.

use std::sync::Arc;

use super::{BranchAndBound, Leaf};
use crate::cover::cheapest::cliques;
use crate::cover::cheapest::prices::Prices;
use crate::cover::cheapest::subproblem::Subproblem;
use crate::cover::tuning;
use crate::search::Stop;

impl BranchAndBound<'_> {
    /// Adds cuts for as long as they raise the bound.
    pub(super) fn cut(&mut self) -> Result<(), Stop> {
        self.ceiling = self.cutoff().unwrap_or(self.above_all);
        let mut last = i128::MIN;
        for round in 0..=tuning::CUT_ROUNDS {
            let root = self.subproblem.checkpoint();
            self.bound = i128::MIN;
            let end = self.propagate().and_then(|()| self.relax());
            let mut others = self.subproblem.options.members().to_vec();
            self.subproblem.restore(root);
            match end {
                Ok(()) => self.proven = self.proven.max(self.bound.min(self.ceiling)),
                Err(Leaf::Pruned) => break,
                Err(Leaf::Stopped(stop)) => return Err(stop),
            }
            if round == tuning::CUT_ROUNDS || self.bound <= last {
                self.replace_cuts(Vec::new());
                break;
            }
            last = self.bound;
            others.sort_unstable_by_key(|&option| (self.prices.reduced[option as usize], option));
            others.truncate(tuning::CORE_PER_ITEM * self.matrix.items().len());
            self.replace_cuts(cliques::broken(&self.matrix, &self.relaxation.solution, &others));
        }
        Ok(())
    }

    /// Drops the cuts that have no price, and adds some.
    fn replace_cuts(&mut self, new: Vec<Vec<u32>>) {
        let own = self.matrix.items().len();
        let price = |item: usize| self.prices.real(self.prices.per_item[item].into());
        let kept: Vec<usize> =
            (0..own + self.cliques.len()).filter(|&it| it < own || price(it) < -1e-3).collect();
        let amounts: Vec<f64> = kept.iter().map(|&item| price(item)).collect();
        let mut numbers = vec![None; own + self.cliques.len()];
        (0..).zip(&kept).for_each(|(number, &item)| numbers[item] = Some(number));
        self.cliques =
            kept[own..].iter().map(|item| self.cliques[item - own].clone()).chain(new).collect();
        let matrix = Arc::new(cliques::with_cliques(&self.matrix, &self.cliques));
        self.subproblem = Subproblem::new(&matrix, self.costs);
        self.prices = Prices::new(&matrix, self.costs);
        self.prices.per_item.fill(0);
        self.prices.raise(self.subproblem.items.members(), &amounts, 1.0);
        self.relaxation.renumber(&self.subproblem, &numbers, kept.len() as u32);
    }
}
