//! A walk with restarts: finding a few solutions, or that there are no more, without heavy tails
//! (Gomes, Selman and Kautz, "Boosting combinatorial search through randomization", 1998).
//!
//! One early wrong guess can strand a plain walk in a huge barren subtree. So one that has gone a
//! while without a solution starts again, at growing intervals, under [`Rule::Randomised`].
//!
//! Its steps depend on the problem alone. They decide which puzzles a seed generates, so they must
//! stay the same in every release. Those under [`Rule::HardestFirst`] may change, since only the
//! portfolio runs it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::board::{Board, Move};
use super::branching::Rule;
use super::links::FittedLinks;
use super::matrix::Matrix;
use super::tuning;
use super::turn::{Resumable, Turn};
use super::walk::{Event, Walk};
use crate::search::{Budget, Count, Stop, Work, luby};

/// The search, on Dancing Links of its own. It keeps its memory from one start to the next.
#[derive(Debug)]
pub(crate) struct Restarts {
    walk: Walk<FittedLinks>,
    /// The rule of the first run, and the first two intervals.
    first_rule: Rule,
    intervals: [u64; 2],
    interval: u64,
    runs: u64,
    dead_ends: u64,
    /// Since the last restart. Each run meets the same solutions again, so they don't add up.
    found: u64,
    most_found: u64,
    first_solution: Vec<u32>,
}

impl Restarts {
    pub(super) fn new(matrix: &Arc<Matrix>) -> Self {
        Self::with_intervals(matrix, Rule::Fewest, [tuning::PLAIN_INTERVAL, tuning::FIRST_INTERVAL])
    }

    pub(super) fn hardest_first(matrix: &Arc<Matrix>) -> Self {
        Self::with_intervals(matrix, Rule::HardestFirst, [tuning::LUBY_UNIT; 2])
    }

    pub(super) fn with_intervals(
        matrix: &Arc<Matrix>,
        first_rule: Rule,
        intervals: [u64; 2],
    ) -> Self {
        Self {
            walk: Walk::new(Box::new(FittedLinks::new(matrix)), Rule::Fewest),
            first_rule,
            intervals,
            interval: 0,
            runs: 0,
            dead_ends: 0,
            found: 0,
            most_found: 0,
            first_solution: Vec::new(),
        }
    }

    /// Counts the solutions that agree with the assumptions, or gives up at the first branch after
    /// so many steps.
    pub(crate) fn count_within(
        &mut self,
        assumptions: &[Move],
        limit: Option<u64>,
        steps: u64,
        budget: &Budget,
    ) -> Option<Count> {
        let count = self.count_until(assumptions, limit, budget, |walk| walk.work().nodes > steps);
        budget.monitor().record(self.name(), self.work());
        count
    }

    /// The same, but it pauses after so many ticks, and leaves it to the caller to record its work.
    pub(super) fn count_for(
        &mut self,
        assumptions: &[Move],
        limit: Option<u64>,
        ticks: u64,
        budget: &Budget,
    ) -> Result<Count, Turn> {
        let before = self.walk.board.ticks();
        self.count_until(assumptions, limit, budget, |walk| walk.board.ticks() - before > ticks)
            .ok_or_else(|| self.turn_since(before, 0))
    }

    fn count_until(
        &mut self,
        assumptions: &[Move],
        limit: Option<u64>,
        budget: &Budget,
        gives_up: impl Fn(&Walk<FittedLinks>) -> bool,
    ) -> Option<Count> {
        self.start(assumptions);
        let stop = loop {
            if Some(self.found) == limit {
                break Some(Stop::Limit);
            } else if let Err(stop) = self.check(budget) {
                break Some(stop);
            }
            match self.advance() {
                Event::Finished => break None,
                Event::Entered if gives_up(&self.walk) => return None,
                Event::Entered | Event::Left | Event::Solution | Event::DeadEnd => {}
            }
        };
        Some(Count::new(self.most_found, stop))
    }

    /// Shows `visit` each solution once, until it breaks. So it restarts only until the first.
    pub(crate) fn for_each(
        &mut self,
        assumptions: &[Move],
        budget: &Budget,
        visit: &mut dyn FnMut(&mut dyn Iterator<Item = u32>) -> ControlFlow<()>,
    ) -> Count {
        self.start(assumptions);
        let stop = loop {
            if let Err(stop) = self.check(budget) {
                break Some(stop);
            }
            match self.advance() {
                Event::Finished => break None,
                Event::Solution if visit(&mut self.walk.taken()).is_break() => {
                    break Some(Stop::Limit);
                }
                Event::Solution => self.interval = u64::MAX,
                Event::Entered | Event::Left | Event::DeadEnd => {}
            }
        };
        budget.monitor().record(self.name(), self.work());
        Count::new(self.found, stop)
    }

    /// The options of the first solution since the start.
    pub(crate) fn first_solution(&self) -> Option<&[u32]> {
        (self.most_found > 0).then_some(&self.first_solution)
    }

    pub(crate) fn guesses(&self) -> u64 {
        self.walk.work().guesses
    }

    #[inline]
    fn check(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.walk.check_is_due() { budget.check() } else { Ok(()) }
    }

    fn advance(&mut self) -> Event {
        let event = self.walk.advance();
        match event {
            Event::Solution => {
                if self.most_found == 0 {
                    self.first_solution.clear();
                    self.first_solution.extend(self.walk.taken());
                }
                (self.found, self.dead_ends) = (self.found + 1, 0);
                self.most_found = self.most_found.max(self.found);
            }
            Event::DeadEnd => self.dead_ends += 1,
            Event::Entered if self.dead_ends >= self.interval => self.restart(),
            Event::Entered | Event::Left | Event::Finished => {}
        }
        event
    }

    fn restart(&mut self) {
        self.runs += 1;
        self.walk.branching.decay_weights();
        self.interval = match self.walk.branching.rule() {
            Rule::Fewest => {
                self.switch_to(Rule::Randomised);
                self.intervals[1]
            }
            Rule::HardestFirst => self.intervals[1] * luby(self.runs),
            _ => self.interval + self.interval / 4 + 1,
        };
        self.walk.board.restore(0);
        self.walk.restart();
        (self.found, self.dead_ends) = (0, 0);
    }

    fn switch_to(&mut self, rule: Rule) {
        self.walk.branching.switch_to(rule, self.walk.board.matrix().items().len());
    }

    fn turn_since(&self, ticks: u64, found: u64) -> Turn {
        let (ticks, found) = (self.walk.board.ticks() - ticks, (self.most_found - found).into());
        Turn { found, ticks, ..Turn::default() }
    }
}

impl Resumable for Restarts {
    fn name(&self) -> &'static str {
        self.walk.board.name()
    }

    fn start(&mut self, assumptions: &[Move]) {
        self.switch_to(self.first_rule);
        self.walk.start(assumptions);
        (self.interval, self.runs) = (self.intervals[0], 1);
        (self.dead_ends, self.found, self.most_found) = (0, 0, 0);
    }

    fn resume(&mut self, ticks: u64, enough: u64) -> Turn {
        let (ticks_before, found_before) = (self.walk.board.ticks(), self.most_found);
        while self.walk.board.ticks() - ticks_before < ticks
            && self.most_found - found_before < enough
        {
            if self.advance() == Event::Finished {
                return Turn { is_finished: true, ..self.turn_since(ticks_before, found_before) };
            }
        }
        self.turn_since(ticks_before, found_before)
    }

    fn solution(&self) -> Option<&[u32]> {
        self.first_solution()
    }

    fn work(&self) -> Work {
        self.walk.work()
    }
}
