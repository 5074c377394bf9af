//! Conflict-driven clause learning (Marques-Silva and Sakallah, "GRASP", 1999) on the matrix itself.
//!
//! The search decides an option, propagates, and at a dead end learns a clause that rules out its
//! cause wherever it would recur. That wins where rules are tight and solutions are few.
//!
//! Solutions are listed without a clause to block each (Gebser et al., "Conflict-driven answer set
//! enumeration", 2007). The decisions that led to one become a *cube*, to which the search keeps
//! through all restarts, and which moves on as a depth-first search would. So memory stays bounded,
//! and every learnt clause holds for every solution.

mod analysis;
mod clauses;
mod constraints;
mod order;
#[cfg(test)]
mod tests;
mod trail;

use super::board::Move;
use super::matrix::Matrix;
use super::tuning;
use crate::search::{Work, luby};
use analysis::Analysis;
use constraints::Constraints;
use order::Order;
use trail::{Conflict, Literal, Reason};

/// How a turn of the search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It is at a solution that it has not met before.
    Solution,
    /// Its steps are used up.
    Paused,
    /// There are no more solutions.
    Finished,
}

/// One literal of the cube.
#[derive(Clone, Copy, Debug)]
struct Branch {
    literal: Literal,
    /// Whether the solutions with its negation have been listed.
    is_last: bool,
}

/// A search that can pause anywhere. Where it pauses has no effect on what it finds.
#[derive(Debug)]
pub(crate) struct Learner {
    options: usize,
    constraints: Constraints,
    analysis: Analysis,
    order: Order,
    /// Level `i + 1` belongs to the cube's literal `i`, and is empty if that was true already.
    cube: Vec<Branch>,
    progress: Progress,
    work: Work,
    restarts: u64,
    /// In conflicts, as are the next two.
    next_restart: u64,
    next_reduction: u64,
    next_rephasing: u64,
}

impl Learner {
    /// A search for the solutions that agree with the assumptions.
    pub(crate) fn new(matrix: &Matrix, assumptions: &[Move]) -> Self {
        let assumptions = assumptions.iter().map(|&step| match step {
            Move::Take(option) => Literal::new(option as usize, true),
            Move::Skip(option) => Literal::new(option as usize, false),
        });
        let (constraints, is_consistent) = Constraints::new(matrix, assumptions);
        Self {
            options: matrix.option_count(),
            analysis: Analysis::new(constraints.trail.variables()),
            order: Order::new(&constraints.trail),
            constraints,
            cube: Vec::new(),
            progress: if is_consistent { Progress::Paused } else { Progress::Finished },
            work: Work::default(),
            restarts: 0,
            next_restart: tuning::RESTART_INTERVAL,
            next_reduction: 0,
            next_rephasing: tuning::FIRST_REPHASING,
        }
    }

    /// Searches on for about this many [`steps`](Self::steps).
    pub(crate) fn advance(&mut self, steps: u64) -> Progress {
        let end = self.steps().saturating_add(steps);
        if self.progress == Progress::Solution {
            self.leave_solution();
        }
        while self.progress == Progress::Paused && self.steps() < end {
            match self.constraints.propagate() {
                Ok(()) => self.decide(),
                Err(conflict) => self.learn(conflict),
            }
        }
        self.progress
    }

    /// The options, ascending, of the [`Progress::Solution`] that it is at.
    pub(crate) fn solution(&self) -> impl Iterator<Item = u32> {
        let is_taken =
            |&option: &u32| self.constraints.trail.is_true(Literal::new(option as usize, true));
        (0..self.options as u32).filter(is_taken)
    }

    /// The work so far, set-up included. A step is about one literal or watch visited.
    pub(crate) fn steps(&self) -> u64 {
        self.constraints.steps
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// Goes on from a trail that is fully propagated.
    fn decide(&mut self) {
        self.restart_if_due();
        let Constraints { trail, steps, .. } = &mut self.constraints;
        if let Some(&Branch { literal, .. }) = self.cube.get(trail.level()) {
            trail.open_level();
            if trail.imply(literal, Reason::None).is_err() {
                self.cube.truncate(trail.level());
                self.next_cube();
            }
        } else if let Some(literal) = self.order.decide(trail, steps) {
            trail.open_level();
            trail.assign(literal, Reason::None);
            self.work.guesses += 1;
        } else {
            self.progress = Progress::Solution;
        }
        self.work.nodes += 1;
    }

    fn restart_if_due(&mut self) {
        let conflicts = self.work.conflicts;
        if conflicts >= self.next_reduction || self.constraints.clauses.is_full() {
            self.backtrack(0);
            self.constraints.reduce();
            self.next_reduction =
                conflicts + tuning::REDUCTION_INTERVAL * (conflicts + 100).isqrt();
        } else if conflicts >= self.next_restart {
            self.backtrack(self.cube.len());
            self.restarts += 1;
            self.next_restart = conflicts + tuning::RESTART_INTERVAL * luby(self.restarts + 1);
        } else if conflicts >= self.next_rephasing {
            self.backtrack(self.cube.len());
            self.order.rephase();
            self.next_rephasing = 2 * conflicts;
        }
    }

    /// Learns a clause from a conflict, and jumps back to where that clause first has an effect.
    fn learn(&mut self, conflict: Conflict) {
        self.work.conflicts += 1;
        let trail = &self.constraints.trail;
        if trail.level() == 0 {
            self.progress = Progress::Finished;
            return;
        }
        self.order.aim_at(&trail.literals()[..trail.end_of(trail.level() - 1)]);
        let (clause, glue) = self.analysis.learn(conflict, &mut self.constraints, &mut self.order);
        self.order.decay();
        let (level, reason) = match *clause {
            [_, second, ..] => {
                let reason = Reason::Clause(self.constraints.clauses.add(clause, glue));
                (self.constraints.trail.level_of(second), reason)
            }
            _ => (0, Reason::None),
        };
        let asserted = clause[0];
        self.backtrack(level);
        self.constraints.trail.assign(asserted, reason);
    }

    /// Narrows the cube to the current solution, and moves past it.
    fn leave_solution(&mut self) {
        let trail = &self.constraints.trail;
        for level in self.cube.len()..trail.level() {
            let literal = trail.literals()[trail.end_of(level)];
            self.cube.push(Branch { literal, is_last: false });
        }
        self.constraints.steps += self.options as u64 / 4;
        self.progress = Progress::Paused;
        self.next_cube();
    }

    /// Leaves a cube that has no more solutions.
    fn next_cube(&mut self) {
        while let Some(Branch { literal, is_last }) = self.cube.pop() {
            if !is_last {
                self.backtrack(self.cube.len());
                self.cube.push(Branch { literal: !literal, is_last: true });
                return;
            }
        }
        self.progress = Progress::Finished;
    }

    fn backtrack(&mut self, level: usize) {
        let trail = &self.constraints.trail;
        self.order.reopen(&trail.literals()[trail.end_of(level)..]);
        self.constraints.backtrack(level);
    }
}
