//! The independent problems within a matrix, whose counts multiply.
//!
//! A search of the whole would count one of them afresh for each solution of the others, unless it
//! happened to finish them one by one.

use std::sync::Arc;

use num_bigint::BigUint;

use super::lists::Lists;
use super::matrix::{Entry, Matrix};
use super::policy::Engine;
use super::portfolio::{Portfolio, RaceResult};
use super::tuning;
use crate::search::{Budget, Count, Part, Stop, sort_by_rank};

/// Some options of a matrix, which share no item with the others.
pub(super) struct Factor {
    pub(super) matrix: Arc<Matrix>,
    /// Per option, its number in the whole, unless this is the whole.
    numbers: Option<Vec<u32>>,
}

impl Factor {
    pub(super) fn whole(matrix: &Arc<Matrix>) -> Self {
        Self { matrix: matrix.clone(), numbers: None }
    }

    /// The factors of a matrix, the smallest first. There is at least one.
    pub(super) fn all_of(matrix: &Arc<Matrix>) -> Vec<Self> {
        let (items, lengths, roots) = (matrix.items(), matrix.lengths(), roots(matrix));
        let matter = (0..items.len()).filter(|&it| lengths[it] > 0 || items[it].lower > 0);
        if matter.clone().filter(|&item| roots[item] == item).nth(1).is_none() {
            return vec![Self::whole(matrix)];
        }
        let members = Lists::gather(items.len(), matter.map(|item| (roots[item], item)));
        let options = (0..matrix.option_count() as u32).filter_map(|option| {
            Some((roots[matrix.option(option).first()?.item as usize], option))
        });
        let options = Lists::gather(items.len(), options);

        let (mut factors, mut places) = (Vec::new(), vec![0; items.len()]);
        for (members, options) in members.iter().zip(options.iter()).filter(|it| !it.0.is_empty()) {
            let mut own = Matrix::default();
            members.iter().for_each(|&item| places[item] = own.push_item(items[item]) as u32);
            let moved = |&entry: &Entry| Entry { item: places[entry.item as usize], ..entry };
            options.iter().for_each(|&it| own.push_option(matrix.option(it).iter().map(moved)));
            factors.push(Self { matrix: Arc::new(own), numbers: Some(options.to_vec()) });
        }
        sort_by_rank(&mut factors, |factor| factor.matrix.entries().len() as i64);
        factors
    }

    /// An option's number in the whole.
    pub(super) fn number(&self, option: u32) -> u32 {
        self.numbers.as_ref().map_or(option, |numbers| numbers[option as usize])
    }
}

/// Per item, one that stands for all that options join it to: union-find, with path halving.
fn roots(matrix: &Matrix) -> Vec<usize> {
    fn find(parents: &mut [usize], mut item: usize) -> usize {
        while parents[item] != item {
            parents[item] = parents[parents[item]];
            item = parents[item];
        }
        item
    }
    let mut parents: Vec<usize> = (0..matrix.items().len()).collect();
    for pair in matrix.options().flat_map(|option| option.windows(2)) {
        let [a, b] = [pair[0], pair[1]].map(|entry| find(&mut parents, entry.item as usize));
        parents[a.max(b)] = a.min(b);
    }
    (0..parents.len()).map(|item| find(&mut parents, item)).collect()
}

/// A count of some factors together.
pub(super) struct Product<'a> {
    pub(super) factors: &'a [Factor],
    pub(super) engine: Engine,
    /// 0 means one per core.
    pub(super) threads: usize,
    pub(super) budget: &'a Budget,
}

/// The most that is known of a factor.
#[derive(Clone, Default)]
struct Tally {
    found: BigUint,
    is_exact: bool,
    solution: Vec<u32>,
}

impl Product<'_> {
    /// Counts up to the limit, and returns with the result the options of a solution, if any.
    pub(super) fn count(&self, limit: Option<u64>) -> (RaceResult, Vec<u32>) {
        if let [factor] = self.factors {
            return self.count_one(factor, limit, u64::MAX);
        }
        let (mut tallies, mut ticks) = (vec![Tally::default(); self.factors.len()], 0);
        // One factor with no solution spares the count of all the others.
        let mut end = self.raise(&mut tallies, Some(limit.unwrap_or(1).min(1)), &mut ticks);
        end = end.and_then(|()| self.raise(&mut tallies, limit, &mut ticks));
        let count = Count::up_to(tallies.iter().map(|it| &it.found).product(), limit, end.err());
        (RaceResult::of_product(count), tallies.into_iter().flat_map(|it| it.solution).collect())
    }

    /// [`count`](Self::count) for one part of the largest factor.
    pub(super) fn count_part(&self, part: Part, limit: Option<u64>) -> Count {
        let (largest, factors) = self.factors.split_last().expect("a matrix has a factor");
        let rest = Product { factors, ..*self }.count(limit).0.count;
        if rest.at_least() == BigUint::ZERO {
            return rest;
        }
        let mut portfolio = Portfolio::unordered(&largest.matrix, self.engine);
        let own = portfolio.count_part(part, limit, self.threads, self.budget);
        let stop =
            own.stopped_by().or(rest.stopped_by().filter(|_| own.at_least() > BigUint::ZERO));
        Count::up_to(own.at_least() * rest.at_least(), limit, stop)
    }

    /// Counts until the product is known, or reaches the limit. Under a limit any factor may settle
    /// that, so each is given up after a time that grows from round to round.
    fn raise(
        &self,
        tallies: &mut [Tally],
        limit: Option<u64>,
        ticks: &mut u64,
    ) -> Result<(), Stop> {
        let is_empty = |tally: &Tally| tally.is_exact && tally.found == BigUint::ZERO;
        let capped = |tally: &Tally| u64::try_from(&tally.found).unwrap_or(u64::MAX);
        let is_open = |it: &Tally| !it.is_exact && limit.is_none_or(|limit| capped(it) < limit);
        let mut patience = if limit.is_some() { tuning::FIRST_PATIENCE } else { u64::MAX };
        loop {
            let found = tallies.iter().map(capped).fold(1, u64::saturating_mul);
            let mut open = tallies.iter().filter(|it| is_open(it)).count();
            if open == 0 || limit.is_some_and(|it| found >= it) || tallies.iter().any(is_empty) {
                return Ok(());
            }
            for (factor, tally) in self.factors.iter().zip(&mut *tallies).filter(|it| is_open(it.1))
            {
                let patience = if open == 1 { u64::MAX } else { patience };
                let (result, solution) = self.count_one(factor, limit, patience);
                if result.count.is_exact() || result.count.at_least() > tally.found {
                    let (found, is_exact) = (result.count.at_least(), result.count.is_exact());
                    *tally = Tally { found, is_exact, solution };
                }
                if is_empty(tally) {
                    return Ok(());
                }
                open -= usize::from(!is_open(tally));
                *ticks += result.ticks;
                if open > 0 {
                    self.budget.check_after(*ticks)?;
                }
            }
            patience = patience.saturating_mul(tuning::PATIENCE_GROWTH);
        }
    }

    fn count_one(
        &self,
        factor: &Factor,
        limit: Option<u64>,
        patience: u64,
    ) -> (RaceResult, Vec<u32>) {
        let mut portfolio = Portfolio::unordered(&factor.matrix, self.engine);
        portfolio.patience = patience;
        let result = portfolio.count(&[], limit, self.threads, self.budget);
        let solution = portfolio.solution().unwrap_or_default();
        (result, solution.iter().map(|&option| factor.number(option)).collect())
    }
}

#[cfg(test)]
mod tests;
