//! The dual simplex method for 0/1 columns with bounds, by steepest edges (Forrest and Goldfarb,
//! 1992) and long steps.
//!
//! Every variable has two bounds, so any prices are a feasible start. It works in floats and only
//! proposes prices: an error here can weaken a bound, but never make it wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::factors::{Factors, LEAST_PIVOT, TINY};
use crate::cover::lists::Lists;
use crate::cover::tuning;

/// By how much a value may be off.
pub(super) const TOLERANCE: f64 = 1e-6;

/// Why pivoting ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum End {
    Optimal,
    /// The objective passes the cutoff once the prices go so far along [`Simplex::ray`].
    CutOff(f64),
    Unfinished,
}

/// A basic solution.
#[derive(Clone, Debug, Default)]
struct State {
    /// Per row: its basic column, that variable's value, and the square of its edge's length.
    basis: Vec<u32>,
    values: Vec<f64>,
    weights: Vec<f64>,
    prices: Vec<f64>,
    /// Per column.
    reduced: Vec<f64>,
    upper: Vec<f64>,
    /// Per column: 1 at its lower bound, -1 at its upper bound, and 0 if it is basic or fixed.
    sides: Vec<f64>,
    objective: f64,
}

/// A linear program: the least cost at which columns add up to the `totals`.
///
/// After its own columns comes an *artificial* unit column for each row, to fill a basis. Its
/// variable is fixed at 0, so its cost may be whatever leaves the row's price as it is.
#[derive(Debug, Default)]
pub(super) struct Simplex {
    columns: Lists<u32>,
    rows: Lists<u32>,
    totals: Vec<f64>,
    state: State,
    factors: Factors,
    /// The size of the factors when they were fresh, and what exchanges have added to solves since.
    fresh: usize,
    waste: usize,
    /// The direction in which the last step moved the prices.
    pub(super) ray: Vec<f64>,
    /// Scratch space: a row of the tableau, two of its columns, and the columns that could enter.
    slopes: Vec<f64>,
    solved: Vec<f64>,
    other: Vec<f64>,
    breakpoints: Vec<Reverse<(u64, u32)>>,
    passed: Vec<(f64, usize)>,
    /// About the numbers read so far.
    pub(super) effort: u64,
}

impl Simplex {
    /// Starts on a program, from as many of some columns as fit in a basis, with their weights.
    pub(super) fn load(
        &mut self,
        columns: Lists<u32>,
        costs: Vec<f64>,
        upper: Vec<f64>,
        totals: Vec<f64>,
        basis: &[(u32, f64)],
    ) {
        let numbered = (0..costs.len()).map(|column| (column as u32, &columns[column]));
        let entries =
            numbered.flat_map(|(it, rows)| rows.iter().map(move |&row| (row as usize, it)));
        self.rows = Lists::gather(totals.len(), entries);
        for scratch in [&mut self.ray, &mut self.solved, &mut self.other] {
            scratch.resize(totals.len(), 0.0);
        }
        self.slopes.resize(costs.len(), 0.0);
        self.state = State {
            basis: basis.iter().map(|it| it.0).collect(),
            weights: basis.iter().map(|it| it.1).collect(),
            prices: vec![0.0; totals.len()],
            sides: vec![1.0; costs.len()],
            reduced: costs,
            upper,
            ..State::default()
        };
        (self.columns, self.totals) = (columns, totals);
        self.refresh();
    }

    /// Factorises the basis, and works out the prices and values that go with it.
    fn refresh(&mut self) {
        let Self { columns, state, factors, totals, .. } = self;
        let own = state.sides.len() as u32;
        let rows: Vec<u32> = (0..totals.len() as u32).collect();
        let held = |&column: &u32| match column.checked_sub(own) {
            Some(row) => &rows[row as usize..][..1],
            None => &columns[column as usize],
        };
        let owners = factors.factorise(rows.len(), state.basis.iter().map(held));
        state.basis.iter().filter(|&&it| it < own).for_each(|&it| state.sides[it as usize] = 1.0);
        let mut basis: Vec<u32> = rows.iter().map(|row| own + row).collect();
        let (mut weights, mut shift) = (vec![1.0; rows.len()], vec![0.0; rows.len()]);
        for (row, owner) in owners.into_iter().enumerate() {
            let Some(place) = owner.map(|it| it as usize) else { continue };
            (basis[row], weights[row]) = (state.basis[place], state.weights[place]);
            if basis[row] < own {
                shift[row] = state.reduced[basis[row] as usize];
                state.sides[basis[row] as usize] = 0.0;
            }
        }
        (state.basis, state.weights) = (basis, weights);
        factors.solve_transposed(&mut shift);
        add(&mut state.prices, 1.0, &shift);
        state.objective = dot(&state.prices, totals);
        state.values.clone_from(totals);
        for (column, rows) in columns.iter().enumerate() {
            let (reduced, side) = (&mut state.reduced[column], &mut state.sides[column]);
            *reduced -= rows.iter().map(|&row| shift[row as usize]).sum::<f64>();
            if state.upper[column] == 0.0 {
                *side = 0.0;
            } else if *reduced * *side < -100.0 * TINY {
                *side = -*side;
            }
            if *side < 0.0 {
                state.objective += *reduced * state.upper[column];
                rows.iter().for_each(|&row| state.values[row as usize] -= state.upper[column]);
            }
        }
        factors.solve(&mut state.values);
        (self.fresh, self.waste) = (factors.size(), 0);
        self.effort += (tuning::SOLVES_PER_FACTORISATION * self.fresh
            + 16 * columns.size()
            + 200 * totals.len()) as u64;
    }

    /// Makes at most so many pivots.
    pub(super) fn run(&mut self, cutoff: f64, pivots: usize) -> End {
        for _ in 0..pivots {
            if self.waste > tuning::SOLVES_PER_FACTORISATION * self.fresh + self.columns.size() {
                self.refresh();
            }
            self.waste += self.factors.size() - self.fresh;
            if let Some(end) = self.pivot(cutoff) {
                return end;
            }
        }
        End::Unfinished
    }

    /// How far a few pivots raise the objective, up to the cutoff, if some columns get fixed values.
    pub(super) fn probe(&mut self, cutoff: f64, fixed: impl Iterator<Item = (usize, f64)>) -> f64 {
        let (saved, factors) = (self.state.clone(), self.factors.len());
        let state = &mut self.state;
        self.other.fill(0.0);
        for (column, value) in fixed {
            let upper = std::mem::take(&mut state.upper[column]);
            let was_raised = std::mem::take(&mut state.sides[column]) < 0.0;
            let fall = if was_raised { upper - value } else { -value };
            if fall != 0.0 {
                state.objective -= state.reduced[column] * fall;
                self.columns[column].iter().for_each(|&row| self.other[row as usize] += fall);
            }
        }
        self.factors.solve(&mut self.other);
        add(&mut state.values, 1.0, &self.other);
        let end = (0..tuning::PROBE_PIVOTS).find_map(|_| self.pivot(cutoff));
        let reached = if let Some(End::CutOff(_)) = end { cutoff } else { self.state.objective };
        self.state = saved;
        self.factors.truncate(factors);
        reached - self.state.objective
    }

    fn pivot(&mut self, cutoff: f64) -> Option<End> {
        if self.state.objective > cutoff {
            return Some(End::CutOff(0.0));
        }
        let Some((row, excess)) = self.leaving() else { return Some(End::Optimal) };
        let sign = excess.signum();
        self.ray.fill(0.0);
        self.ray[row] = sign;
        self.factors.solve_transposed(&mut self.ray);
        self.slopes.fill(0.0);
        for (columns, &part) in self.rows.iter().zip(&self.ray).filter(|it| it.1.abs() > TINY) {
            columns.iter().for_each(|&column| self.slopes[column as usize] += part);
            self.effort += columns.len() as u64;
        }
        self.effort +=
            (1000 + 3 * self.factors.size() + 3 * self.slopes.len() + 16 * self.ray.len()) as u64;
        let (step, entering) = match self.entering(excess.abs(), cutoff) {
            Ok(found) => found,
            Err(step) => return Some(End::CutOff(step)),
        };

        let Self { columns, state, factors, ray, solved, other, slopes, passed, .. } = self;
        solved.fill(0.0);
        columns[entering].iter().for_each(|&row| solved[row as usize] = 1.0);
        factors.solve(solved);
        let pivot = solved[row];
        if (pivot * sign / slopes[entering] - 1.0).abs() > 1e-3 {
            // The row and the column disagree, so the factors have decayed.
            self.waste = usize::MAX / 2;
            return None;
        }
        add(&mut state.prices, step, ray);
        add(&mut state.reduced, -step, slopes);
        state.objective += step * excess.abs();
        let mut excess = excess - state.values[row];
        if !passed.is_empty() {
            other.fill(0.0);
            for &(_, column) in &*passed {
                let change = state.sides[column] * state.upper[column];
                state.objective += state.reduced[column] * change;
                columns[column].iter().for_each(|&row| other[row as usize] += change);
                state.sides[column] *= -1.0;
            }
            factors.solve(other);
            add(&mut state.values, -1.0, other);
        }
        excess += state.values[row];
        add(&mut state.values, -excess / pivot, solved);
        let start = if state.sides[entering] < 0.0 { state.upper[entering] } else { 0.0 };
        state.values[row] = start + excess / pivot;

        let weight = dot(ray, ray) / (pivot * pivot);
        other.copy_from_slice(ray);
        factors.solve(other);
        let twice = 2.0 * sign / pivot;
        for ((old, &entry), &overlap) in state.weights.iter_mut().zip(&*solved).zip(&*other) {
            let new = *old + entry * (entry * weight - twice * overlap);
            *old = new.max(tuning::LEAST_EDGE_WEIGHT);
        }
        state.weights[row] = weight;

        let leaving = std::mem::replace(&mut state.basis[row], entering as u32) as usize;
        if state.upper.get(leaving).is_some_and(|&upper| upper > 0.0) {
            state.sides[leaving] = -sign;
        }
        state.sides[entering] = 0.0;
        factors.exchange(row, solved);
        None
    }

    /// The row with the steepest edge, and how far its value lies above or below its bounds.
    fn leaving(&self) -> Option<(usize, f64)> {
        let State { basis, values, weights, upper, .. } = &self.state;
        let (mut best, mut steepest) = (None, 0.0);
        for (row, ((&column, &value), &weight)) in basis.iter().zip(values).zip(weights).enumerate()
        {
            let upper = upper.get(column as usize).copied().unwrap_or(0.0);
            let excess = value - value.max(0.0).min(upper);
            if (excess * excess > steepest * weight) & (excess.abs() > TOLERANCE) {
                (best, steepest) = (Some((row, excess)), excess * excess / weight);
            }
        }
        best
    }

    /// Follows the ray while the objective rises, and notes the columns `passed`, which go to their
    /// other bounds. Returns the step and the column at its end, or a step that passes the cutoff.
    fn entering(&mut self, mut rise: f64, cutoff: f64) -> Result<(f64, usize), f64> {
        let Self { state, slopes, breakpoints, passed, .. } = self;
        let mut furthest = f64::INFINITY;
        breakpoints.clear();
        let all = slopes.iter().zip(&state.sides).zip(&state.reduced).enumerate();
        for (column, ((slope, side), reduced)) in all {
            let (slope, room) = (slope * side, reduced * side);
            if (slope > LEAST_PIVOT) & (room <= furthest * slope) {
                let step = if room > 0.0 { room / slope } else { 0.0 };
                // The bits of positive floats are in the order of their values.
                breakpoints.push(Reverse((step.to_bits(), column as u32)));
                if slope >= rise {
                    furthest = step;
                }
            }
        }
        breakpoints.retain(|it| it.0.0 <= furthest.to_bits());
        let mut nearest = BinaryHeap::from(std::mem::take(breakpoints));
        let (mut at, mut objective, mut largest) = (0.0, state.objective, 0.0_f64);
        passed.clear();
        while rise > TOLERANCE / 2.0 {
            let next = nearest.pop().map(|Reverse((step, it))| (f64::from_bits(step), it as usize));
            let to_cutoff = at + (cutoff - objective) / rise;
            let Some((step, column)) = next.filter(|it| it.0 < to_cutoff) else {
                return Err(to_cutoff);
            };
            (at, objective) = (step, objective + (step - at) * rise);
            rise -= slopes[column].abs() * state.upper[column];
            largest = largest.max(slopes[column].abs());
            passed.push((step, column));
        }
        *breakpoints = nearest.into_vec();
        // A shorter step is better than a small pivot.
        let last = passed.iter().rposition(|it| slopes[it.1].abs() >= 0.01 * largest).ok_or(0.0)?;
        let found = passed[last];
        passed.truncate(last);
        Ok(found)
    }

    pub(super) fn prices(&self) -> &[f64] {
        &self.state.prices
    }

    /// The basic columns, with their weights.
    pub(super) fn basis(&self) -> impl Iterator<Item = (u32, f64)> {
        let State { basis, weights, .. } = &self.state;
        basis.iter().copied().zip(weights.iter().copied())
    }

    /// The columns whose values are not 0, with those.
    pub(super) fn solution(&self) -> impl Iterator<Item = (u32, f64)> {
        let State { basis, values, sides, upper, .. } = &self.state;
        let raised =
            (0..).zip(sides.iter().zip(upper)).map(|(it, (side, upper))| (it, -side * upper));
        let all = basis.iter().copied().zip(values.iter().copied()).chain(raised);
        all.filter(|it| it.1 > TOLERANCE)
    }
}

fn add(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
