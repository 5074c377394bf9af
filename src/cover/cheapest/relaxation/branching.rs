//! Branches that cut off a fractional solution on both sides.

use rustc_hash::FxHashMap;

use super::{Relaxation, scramble};
use crate::cover::cheapest::simplex::TOLERANCE;
use crate::cover::cheapest::subproblem::{Decision, Subproblem, rules_out};
use crate::cover::tuning;
use crate::search::{Budget, rank_of, sort_by_rank};

impl Relaxation {
    /// Whether there is a solution, and it has no fractions.
    pub(crate) fn is_whole(&self) -> bool {
        !self.solution.is_empty() && !self.solution.iter().any(|it| is_fraction(it.1))
    }

    /// The live option with the largest fraction.
    pub(crate) fn nearest_taken(&self, subproblem: &Subproblem) -> Option<u32> {
        self.fractions(subproblem).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The likelier side of the branch that raises the bounds of both sides most. The best few by
    /// their past gains are probed, until those are reliable (Achterberg, Koch and Martin, 2005).
    pub(crate) fn branch(&mut self, subproblem: &Subproblem, budget: &Budget) -> Option<Decision> {
        let branches = self.branches(subproblem);
        let (mut sums, mut count) = ([1.0; 2], 1.0);
        for (gains, _) in branches.iter().filter_map(|it| self.gains.get(&it.0)) {
            (sums, count) = ([sums[0] + gains[0], sums[1] + gains[1]], count + 1.0);
        }
        let usual = (sums.map(|sum| sum / count), 0);
        let score = |[a, b]: [f64; 2]| a.max(1e-3) * b.max(1e-3);
        let rank = |(branch, value): (Decision, f64)| {
            let (gains, probes) = self.gains.get(&branch).unwrap_or(&usual);
            (score([gains[0] * (1.0 - value), gains[1] * value]), branch, value, *probes)
        };
        let mut ranked: Vec<_> = branches.into_iter().map(rank).collect();
        sort_by_rank(&mut ranked, |it| rank_of(-it.0));
        ranked.truncate(tuning::BRANCHES_PROBED);
        for (worth, branch, value, probes) in &mut ranked {
            if *probes < tuning::RELIABLE_PROBES && budget.check().is_ok() {
                let gains = [*branch, branch.opposite()].map(|side| self.probe(subproblem, side));
                *worth = score(gains);
                let (means, probes) = self.gains.entry(*branch).or_default();
                *probes += 1;
                means[0] += (gains[0] / (1.0 - *value) - means[0]) / f64::from(*probes);
                means[1] += (gains[1] / *value - means[1]) / f64::from(*probes);
            }
        }
        let (_, branch, value, _) = ranked.into_iter().min_by(|a, b| b.0.total_cmp(&a.0))?;
        Some(if value > tuning::LIKELY_VALUE { branch } else { branch.opposite() })
    }

    /// The branches, each with how far the solution agrees. They are on pairs of items if they can
    /// be (Ryan and Foster, 1981), since both sides then lose many options.
    fn branches(&self, subproblem: &Subproblem) -> Vec<(Decision, f64)> {
        let is_exact = |&item: &u32| subproblem.demands[item as usize].is_exact();
        // Per pair: how far it is together, and a hash of the options that have it so.
        let mut pairs = FxHashMap::<_, (f64, u32)>::default();
        for (option, value) in self.fractions(subproblem) {
            let items = subproblem.matrix.option(option).iter().map(|entry| entry.item);
            let items: Vec<u32> = items.filter(is_exact).take(tuning::MOST_ITEMS_PAIRED).collect();
            for (place, &a) in items.iter().enumerate() {
                for &b in &items[..place] {
                    let pair = pairs.entry(Decision::Together(a.min(b), a.max(b))).or_default();
                    *pair = (pair.0 + value, pair.1 ^ scramble(option + 1));
                }
            }
        }
        let mut pairs: Vec<_> = pairs.into_iter().filter(|it| is_fraction(it.1.0)).collect();
        if pairs.is_empty() {
            return self.fractions(subproblem).map(|it| (Decision::Take(it.0), it.1)).collect();
        }
        // Pairs in the same options are much alike.
        pairs.sort_unstable_by_key(|&(pair, (_, hash))| (hash, pair));
        pairs.dedup_by_key(|&mut (_, (_, hash))| hash);
        pairs.into_iter().map(|(pair, (value, _))| (pair, value)).collect()
    }

    fn fractions(&self, subproblem: &Subproblem) -> impl Iterator<Item = (u32, f64)> {
        self.solution.iter().copied().filter(|it| is_fraction(it.1) && subproblem.is_open(it.0))
    }

    /// About how far a decision raises the bound.
    fn probe(&mut self, subproblem: &Subproblem, side: Decision) -> f64 {
        let taken = if let Decision::Take(option) = side { self.column(option) } else { None };
        let core = self.variables[..self.core].iter().enumerate();
        let out = core.filter(|it| rules_out(&subproblem.matrix, side, *it.1));
        let fixed = out.map(|it| (it.0, 0.0)).chain(taken.map(|column| (column as usize, 1.0)));
        self.simplex.probe(self.cutoff, fixed)
    }
}

fn is_fraction(value: f64) -> bool {
    (value - 0.5).abs() < 0.5 - 10.0 * TOLERANCE
}
