//! Estimating a count from random samples of its tree.
//!
//! Knuth follows one random path, and weighs a solution by the inverse of its chance ("Estimating
//! the efficiency of backtrack programs", 1975). Where most paths die, or the tree is lopsided, a
//! few rare ones then carry all the weight. So here a *tour* keeps each alternative with a chance
//! that evens out the weights at its depth: it follows several where the tree is thinning, and few
//! where it fans out (Grassberger, "Pruned-enriched Rosenbluth method", 1997). Each chance depends
//! only on the past, so every tour's total has the count as its expectation.
//!
//! Weights can pass the range of `f64`, so they are kept as natural logarithms.

use std::sync::Arc;
use std::time::Duration;

use super::board::{Board, Move};
use super::branching::Rule;
use super::matrix::Matrix;
use super::policy::{self, Engine};
use super::portfolio::RaceResult;
use super::standing::Ln;
use super::tuning;
use super::walk::{Event, Walk};
use crate::search::{Budget, Estimate, Mean, Random, Stop, ln_sum};

/// Gives `count` half of the time, and if that does not finish, takes tours for the rest. Without
/// a timeout, time is counted in ticks.
pub(crate) fn estimate(
    matrix: &Arc<Matrix>,
    engine: Engine,
    assumptions: &[Move],
    seed: u64,
    budget: &Budget,
    count: impl FnOnce(&Budget) -> RaceResult,
) -> Estimate {
    let (time, monitor) = (budget.remaining(), budget.monitor());
    let ticks = Budget::of_steps(tuning::ESTIMATE_TICKS / 2, monitor);
    let half = time.map_or(ticks.clone(), |time| Budget::start(Some(time / 2), monitor));
    let RaceResult { count, leader, standing, .. } = count(&half);
    if count.is_exact() {
        return Estimate::exact(count);
    }
    let (counting_time, budget) = match time.zip(budget.remaining()) {
        Some((before, after)) => (before.saturating_sub(after), budget),
        None => (Duration::from_nanos(tuning::ESTIMATE_TICKS / 2), &ticks),
    };
    let mut tours = Tours::new(policy::board(engine, matrix), leader.fixed_rule(), seed);
    let stop = loop {
        if let Err(stop) = tours.take_one(assumptions, budget) {
            break stop;
        }
    };
    let estimate = Estimate::new(count.at_least(), stop, &tours.solutions);
    let solutions = Some(Ln(estimate.ln_value())).filter(|_| standing.found.saturated() > 0);
    let seconds = counting_time.as_secs_f64() * standing.growth(solutions).forecast();
    estimate.taking(Duration::try_from_secs_f64(seconds).ok())
}

pub(super) struct Tours {
    walk: Walk,
    random: Random,
    /// Per depth, the weight of the alternatives that all tours have met there.
    met: Vec<f64>,
    /// Per branch that the walk is in, the weight of each alternative that it keeps.
    weights: Vec<f64>,
    /// The ticks that the board has not counted.
    own_ticks: u64,
    /// Of each tour's total weight of solutions.
    pub(super) solutions: Mean,
}

impl Tours {
    pub(super) fn new(board: Box<dyn Board>, rule: Rule, seed: u64) -> Self {
        let (walk, random) = (Walk::new(board, rule), Random::new(seed, 0));
        let (met, weights, own_ticks, solutions) = Default::default();
        Self { walk, random, met, weights, own_ticks, solutions }
    }

    /// Takes a tour. One that is cut short still counts, or the mean would favour short tours.
    pub(super) fn take_one(&mut self, assumptions: &[Move], budget: &Budget) -> Result<(), Stop> {
        self.walk.start(assumptions);
        let mut total = f64::NEG_INFINITY;
        let end = loop {
            if self.walk.check_is_due()
                && let Err(stop) = budget.check_after(self.walk.board.ticks() + self.own_ticks)
            {
                break Err(stop);
            }
            self.weights.truncate(self.walk.depth());
            let weight = self.weights.last().copied().unwrap_or(0.0);
            match self.walk.advance() {
                Event::Solution => total = ln_sum(total, weight),
                Event::Entered => self.thin_out(weight),
                Event::DeadEnd | Event::Left => {}
                Event::Finished => break Ok(()),
            }
        };
        self.solutions.add(total);
        budget.monitor().record(self.walk.board.name(), self.walk.work());
        end
    }

    /// Keeps some alternatives of the branch just entered, which has this weight.
    fn thin_out(&mut self, weight: f64) {
        self.own_ticks += tuning::TICKS_PER_THINNING;
        let depth = self.weights.len();
        self.met.resize(self.met.len().max(depth + 1), f64::NEG_INFINITY);
        let alternatives = self.walk.alternatives().len() as f64;
        self.met[depth] = ln_sum(self.met[depth], weight + alternatives.ln());
        // The first tour knows nothing of the tree, and is a single path.
        let tours = self.solutions.len() as f64 + 1.0;
        let kept_weight =
            weight.max(self.met[depth] - (tours * tours.min(tuning::TOUR_WIDTH)).ln());
        self.weights.push(kept_weight);

        // Systematic sampling: each has the same chance, and their number varies by at most one.
        const SCALE: usize = 1 << 31;
        let chance = (weight - kept_weight).exp();
        let mut position = self.random.below(SCALE) as f64 / SCALE as f64;
        self.walk.retain(|_, _| {
            position = position.fract() + chance;
            position >= 1.0
        });
    }
}
