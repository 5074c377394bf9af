//! The linear program of a subproblem, whose dual solution is the best of all prices.
//!
//! It is made anew at each node, from the live items and a *core* of the live options: those of
//! least reduced cost. Others join the core if the new prices make their reduced costs negative.
//! Costs are reduced by the prices so far, so rounding errors don't add up from node to node.

mod branching;

use std::collections::BTreeMap;

use super::prices::Prices;
use super::simplex::{End, Simplex};
use super::subproblem::{Decision, Subproblem};
use crate::cover::lists::Lists;
use crate::cover::tuning;
use crate::search::Budget;

/// Variables are the options, and then two for each item: its slack, which is the room that it has
/// left, and its artificial variable.
#[derive(Debug, Default)]
pub(super) struct Relaxation {
    pub(super) simplex: Simplex,
    /// The last basic variables with their weights, from which the next program starts.
    pub(super) basis: Vec<(u32, f64)>,
    /// The options of the last solution, with their values. None if it was not optimal.
    pub(super) solution: Vec<(u32, f64)>,
    /// Per column, its variable. The core comes first.
    variables: Vec<u32>,
    pub(super) core: usize,
    /// Per variable its column, if `variables` agrees; and per live item its row.
    columns: Vec<u32>,
    rows: Vec<u32>,
    /// The objective from which the subproblem is pruned.
    cutoff: f64,
    /// Per branch, the mean gains of its sides for each unit of change, and the number of probes.
    gains: BTreeMap<Decision, ([f64; 2], u32)>,
}

impl Relaxation {
    /// Improves the prices, until their bound is the highest or is more than is `allowed`, or the
    /// budget ends. Returns that bound, as the prices evaluate it.
    pub(super) fn solve(
        &mut self,
        subproblem: &Subproblem,
        prices: &mut Prices,
        allowed: i128,
        budget: &Budget,
    ) -> i128 {
        let (items, options) = (subproblem.items.members(), subproblem.options.members());
        self.rows.resize(subproblem.demands.len(), 0);
        self.columns
            .resize(self.columns.len().max(slack(subproblem, self.rows.len() as u32) as usize), 0);
        (0..).zip(items).for_each(|(row, &item)| self.rows[item as usize] = row);
        self.solution.clear();
        self.variables.clear();
        let mut bound = prices.evaluate(subproblem);
        if bound > allowed {
            return bound;
        }
        // For now the basic variables pass for columns, which finds those that are still live.
        let basis: Vec<u32> = self.basis.iter().map(|it| it.0).collect();
        basis.into_iter().for_each(|variable| self.push(variable));
        let (basic, mut joining): (Vec<u32>, _) =
            options.iter().partition(|&&option| self.column(option).is_some());
        self.variables.clear();
        basic.into_iter().for_each(|option| self.push(option));
        let mut most = (tuning::CORE_PER_ITEM * items.len()).max(2 * tuning::LEAST_JOINING);
        loop {
            keep_cheapest(&mut joining, most, prices);
            most = items.len().max(tuning::LEAST_JOINING);
            joining.drain(..).for_each(|option| self.push(option));
            self.load(subproblem, prices, allowed);
            let mut end = End::Unfinished;
            // The limit is there only for a program that cycles.
            for _ in 0..10 + items.len() {
                end = self.simplex.run(self.cutoff, tuning::PIVOTS_PER_CHECK);
                if end != End::Unfinished || budget.check().is_err() {
                    break;
                }
            }
            let variable = |(column, value): (u32, f64)| (self.variables[column as usize], value);
            self.basis = self.simplex.basis().map(variable).collect();
            prices.raise(items, self.simplex.prices(), 1.0);
            let at_basis: Vec<_> = prices.save(subproblem).collect();
            if let End::CutOff(step) = end {
                prices.raise(items, &self.simplex.ray, step);
            }
            bound = prices.evaluate(subproblem);
            if bound > allowed {
                return bound;
            }
            let is_wanted =
                |&&it: &&u32| prices.reduced[it as usize] < 0 && self.column(it).is_none();
            joining.extend(options.iter().filter(is_wanted));
            if let End::CutOff(_) = end {
                // The program goes on from its basis, with the options that blocked the ray most.
                keep_cheapest(&mut joining, most, prices);
                prices.restore(at_basis);
                bound = prices.evaluate(subproblem);
            }
            if joining.is_empty() || end == End::Unfinished {
                if end == End::Optimal {
                    let chosen = self.simplex.solution().filter(|it| (it.0 as usize) < self.core);
                    self.solution = chosen.map(variable).collect();
                }
                return bound;
            }
            self.variables.truncate(self.core);
        }
    }

    /// Carries the basis over to a subproblem in which items have new numbers, or none. The items
    /// from `first_new` on start with no price.
    pub(super) fn renumber(
        &mut self,
        subproblem: &Subproblem,
        numbers: &[Option<u32>],
        first_new: u32,
    ) {
        self.basis.retain_mut(|(variable, _)| {
            let Some(past) = variable.checked_sub(slack(subproblem, 0)) else { return true };
            let item = numbers[past as usize / 2];
            item.inspect(|&item| *variable = slack(subproblem, item) + past % 2).is_some()
        });
        let new = first_new..subproblem.demands.len() as u32;
        self.basis.extend(new.map(|item| (slack(subproblem, item), 1.0)));
    }

    fn push(&mut self, variable: u32) {
        self.columns[variable as usize] = self.variables.len() as u32;
        self.variables.push(variable);
    }

    fn column(&self, variable: u32) -> Option<u32> {
        let column = self.columns[variable as usize];
        (self.variables.get(column as usize) == Some(&variable)).then_some(column)
    }

    fn load(&mut self, subproblem: &Subproblem, prices: &Prices, allowed: i128) {
        let items = subproblem.items.members();
        self.core = self.variables.len();
        let (mut columns, mut costs, mut totals) = (Lists::default(), Vec::new(), Vec::new());
        for &option in &self.variables {
            columns.push(prices.items_of(option).iter().map(|&item| self.rows[item as usize]));
            costs.push(prices.real(prices.reduced[option as usize].into()));
        }
        let (mut upper, mut left) = (vec![1.0; self.core], allowed);
        for (row, &item) in (0..).zip(items) {
            let (least, most) = subproblem.demands[item as usize].bounds();
            let price = i128::from(prices.per_item[item as usize]);
            totals.push(most as f64);
            left -= price * i128::from(most);
            if least < most {
                self.push(slack(subproblem, item));
                columns.push([row]);
                costs.push(-prices.real(price));
                upper.push((most - least) as f64);
            }
        }
        // Ties make the method stall, so each cost is lowered by a little of its own.
        let little = tuning::PERTURBATION / (items.len() + 10) as f64;
        for ((cost, &variable), upper) in costs.iter_mut().zip(&self.variables).zip(&upper) {
            *cost -= little * (1.0 + f64::from(scramble(variable)) / f64::from(u32::MAX)) / upper;
        }
        // A basic option that is no longer live stays, fixed at 0, so that the basis is the same.
        let row_of = |&item: &u32| {
            Some(self.rows[item as usize]).filter(|&row| items.get(row as usize) == Some(&item))
        };
        let is_gone = |&it: &u32| {
            (it as usize) < subproblem.matrix.option_count() && self.column(it).is_none()
        };
        let gone: Vec<u32> = self.basis.iter().map(|it| it.0).filter(is_gone).collect();
        for &option in &gone {
            columns.push(prices.items_of(option).iter().filter_map(row_of));
            costs.push(0.0);
            upper.push(0.0);
        }
        gone.into_iter()
            .chain(items.iter().map(|&item| slack(subproblem, item) + 1))
            .for_each(|it| self.push(it));
        self.cutoff = prices.real(left) + tuning::CUTOFF_MARGIN + prices.real(left.abs()) * 1e-9;
        let live = self.basis.iter().filter_map(|&(it, weight)| Some((self.column(it)?, weight)));
        let basis: Vec<_> = live.collect();
        self.simplex.load(columns, costs, upper, totals, &basis);
    }
}

/// Keeps so many options of least reduced cost. Ties are scattered, so that they hold many items.
fn keep_cheapest(options: &mut Vec<u32>, most: usize, prices: &Prices) {
    if options.len() > most {
        options.select_nth_unstable_by_key(most, |&it| (prices.reduced[it as usize], scramble(it)));
        options.truncate(most);
    }
}

fn slack(subproblem: &Subproblem, item: u32) -> u32 {
    subproblem.matrix.option_count() as u32 + 2 * item
}

fn scramble(number: u32) -> u32 {
    let mixed = u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
