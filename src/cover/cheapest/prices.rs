//! A lower bound from prices on the items: Lagrangian relaxation (Held and Karp, 1971).
//!
//! An option's *reduced cost* is its cost less the prices of its items. A solution costs the prices
//! of all the uses of items, plus the reduced costs of its options. So it costs at least the prices
//! of the uses that the bounds ask for, plus all negative reduced costs. That holds for any prices,
//! and the simplex method or subgradient steps look for those that make it highest. Entries with a
//! colour have no price.
//!
//! Prices are fixed-point integers, so a bound is exact. Floats only choose the steps.

use super::subproblem::{Pruned, Subproblem};
use crate::cover::matrix::{Matrix, NO_COLOUR};
use crate::cover::tuning;

#[derive(Debug)]
pub(super) struct Prices {
    pub(super) per_item: Vec<i64>,
    /// Per live option, as of the last [`evaluate`](Self::evaluate).
    pub(super) reduced: Vec<i64>,
    /// Per option, in fixed point and rounded down.
    costs: Vec<i64>,
    /// The items of the entries without colour. Option `o` has `items[starts[o]..starts[o + 1]]`.
    items: Vec<u32>,
    starts: Vec<u32>,
    /// The bits of a fixed-point number that lie after the point. Negative if costs are huge.
    fraction_bits: i32,
    /// What the last of those bits is worth.
    resolution: f64,
    /// No price is further from 0, so no reduced cost overflows.
    most_price: i64,
    /// Per item, how many options of negative reduced cost hold it.
    uses: Vec<i64>,
    /// Scratch space for those options.
    negative: Vec<u32>,
    /// Per item, the direction of the last step.
    direction: Vec<f64>,
}

impl Prices {
    /// Starts each item at the least share of an option's cost that could fall to it.
    pub(super) fn new(matrix: &Matrix, costs: &[i128]) -> Self {
        let longest = matrix.options().map(<[_]>::len).max().unwrap_or(0);
        let most_price = i64::MAX / 2 / (longest as i64 + 1);
        let dearest = costs.iter().map(|cost| cost.abs()).max().unwrap_or(0).max(1);
        let fraction_bits =
            most_price.ilog2() as i32 - dearest.ilog2() as i32 - tuning::HEADROOM_BITS;
        let fraction_bits = fraction_bits.min(tuning::MOST_FRACTION_BITS);
        let mut this = Self {
            per_item: vec![most_price; matrix.items().len()],
            reduced: vec![0; costs.len()],
            costs: Vec::new(),
            items: Vec::new(),
            starts: vec![0],
            fraction_bits,
            resolution: (1_u128 << 64) as f64 / (1_u128 << (64 + fraction_bits)) as f64,
            most_price,
            uses: vec![0; matrix.items().len()],
            direction: vec![0.0; matrix.items().len()],
            negative: vec![0; costs.len() + 1],
        };
        for (entries, &cost) in matrix.options().zip(costs) {
            let cost = this.fixed(cost) as i64;
            let is_needed = |item: u32| matrix.items()[item as usize].lower > 0;
            let share = cost / entries.iter().filter(|e| is_needed(e.item)).count().max(1) as i64;
            for entry in entries {
                let price = &mut this.per_item[entry.item as usize];
                *price = if is_needed(entry.item) { share.min(*price) } else { 0 };
            }
            this.items.extend(entries.iter().filter(|e| e.colour == NO_COLOUR).map(|e| e.item));
            this.starts.push(this.items.len() as u32);
            this.costs.push(cost);
        }
        this
    }

    /// A cost in fixed point, rounded down.
    pub(super) fn fixed(&self, cost: i128) -> i128 {
        shift(cost, self.fraction_bits)
    }

    /// The least whole cost that is at least a fixed-point bound.
    pub(super) fn whole(&self, bound: i128) -> i128 {
        -shift(-bound, -self.fraction_bits)
    }

    /// A fixed-point number as a float.
    pub(super) fn real(&self, fixed: i128) -> f64 {
        i64::try_from(fixed).map_or_else(|_| fixed as f64, |it| it as f64) * self.resolution
    }

    /// The items of an option that have prices.
    pub(super) fn items_of(&self, option: u32) -> &[u32] {
        let span = &self.starts[option as usize..][..2];
        &self.items[span[0] as usize..span[1] as usize]
    }

    /// Adds a multiple of some amounts to the prices of some items.
    pub(super) fn raise(&mut self, items: &[u32], amounts: &[f64], factor: f64) {
        for (&item, amount) in items.iter().zip(amounts) {
            let price = &mut self.per_item[item as usize];
            let raised = price.saturating_add((amount * factor / self.resolution) as i64);
            *price = raised.clamp(-self.most_price, self.most_price);
        }
    }

    /// A lower bound, in fixed point, on what the live options must add to the cost.
    pub(super) fn evaluate(&mut self, subproblem: &Subproblem) -> i128 {
        let items_of = |option: u32| {
            let span = &self.starts[option as usize..][..2];
            &self.items[span[0] as usize..span[1] as usize]
        };
        let (mut bound, mut negatives) = (0, 0);
        for &item in subproblem.items.members() {
            let (least, most) = subproblem.demands[item as usize].bounds();
            let price = self.per_item[item as usize];
            bound += i128::from(price) * i128::from(if price > 0 { least } else { most });
            self.uses[item as usize] = 0;
        }
        for &option in subproblem.options.members() {
            let prices = items_of(option).iter().map(|&item| self.per_item[item as usize]);
            let reduced = self.costs[option as usize] - prices.sum::<i64>();
            self.reduced[option as usize] = reduced;
            self.negative[negatives] = option;
            negatives += usize::from(reduced < 0);
        }
        for &option in &self.negative[..negatives] {
            bound += i128::from(self.reduced[option as usize]);
            items_of(option).iter().for_each(|&item| self.uses[item as usize] += 1);
        }
        bound
    }

    /// Raises the prices of the items that the last evaluation used too little, and lowers those
    /// that it used too much, by as much as would `gain` so much if the bound were linear (Polyak,
    /// 1969). Returns false if there is no such item, for then the bound is at its highest.
    pub(super) fn step(&mut self, subproblem: &Subproblem, gain: f64, is_first: bool) -> bool {
        let momentum = if is_first { 0.0 } else { tuning::MOMENTUM };
        let (mut norm, mut is_misused) = (0.0, false);
        for &item in subproblem.items.members() {
            let item = item as usize;
            let (least, most) = subproblem.demands[item].bounds();
            let wanted = match self.per_item[item] {
                1.. => least,
                0 => self.uses[item].min(most).max(least),
                ..0 => most,
            };
            let shortfall = wanted - self.uses[item];
            is_misused |= shortfall != 0;
            self.direction[item] = shortfall as f64 + momentum * self.direction[item];
            norm += self.direction[item] * self.direction[item];
        }
        if !is_misused {
            return false;
        }
        let length = gain / norm.max(1.0);
        for &item in subproblem.items.members() {
            let item = item as usize;
            let (least, most) = subproblem.demands[item].bounds();
            let old = self.per_item[item];
            let new = old.saturating_add((length * self.direction[item]) as i64);
            // The bound has a kink at 0, if the item has a choice.
            let crosses = least < most && new.signum() * old.signum() < 0;
            self.per_item[item] =
                if crosses { 0 } else { new.clamp(-self.most_price, self.most_price) };
        }
        true
    }

    /// The prices that matter to a subproblem, by item.
    pub(super) fn save(&self, subproblem: &Subproblem) -> impl Iterator<Item = (u32, i64)> {
        subproblem.items.members().iter().map(|&item| (item, self.per_item[item as usize]))
    }

    pub(super) fn restore(&mut self, saved: impl IntoIterator<Item = (u32, i64)>) {
        saved.into_iter().for_each(|(item, price)| self.per_item[item as usize] = price);
    }

    /// Drops the options whose reduced cost is more than the `gap` to the ceiling.
    pub(super) fn drop_dear(&self, subproblem: &mut Subproblem, gap: i128) -> Result<(), Pruned> {
        if gap < 0 {
            return Err(Pruned);
        }
        let gap = gap.try_into().unwrap_or(i64::MAX);
        subproblem.options.retain(|option| self.reduced[option as usize] <= gap);
        Ok(())
    }
}

/// Multiplies by a power of two, rounding down.
fn shift(number: i128, bits: i32) -> i128 {
    if bits >= 0 { number << bits } else { number >> -bits }
}
