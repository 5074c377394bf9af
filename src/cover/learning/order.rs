//! What to decide next: the variable most active in recent conflicts (VSIDS), at its best value.

use super::trail::{Literal, Trail};
use crate::cover::tuning;

const ABSENT: u32 = u32::MAX;

/// Activities are scaled down before they pass this, far below the largest `f64`.
const MOST_ACTIVITY: f64 = 1e100;

#[derive(Debug)]
pub(super) struct Order {
    activities: Vec<f64>,
    /// What a conflict adds. It grows, so that older conflicts count for less.
    increment: f64,
    /// A binary heap, the most active first, of at least the open variables.
    heap: Vec<u32>,
    /// Per variable, its place in the heap.
    places: Vec<u32>,
    /// Per variable, its *target phase* (Biere and Fleury, 2020): its value on the longest trail
    /// without conflict. At first that is true, since taking an option says more than skipping it.
    target: Vec<bool>,
    target_length: usize,
    first_phase: bool,
}

impl Order {
    pub(super) fn new(trail: &Trail) -> Self {
        let variables = trail.variables();
        let mut order = Self {
            activities: vec![0.0; variables],
            increment: 1.0,
            heap: Vec::new(),
            places: vec![ABSENT; variables],
            target: vec![true; variables],
            target_length: 0,
            first_phase: true,
        };
        let open = (0..variables).filter(|&variable| trail.is_open(Literal::new(variable, true)));
        open.for_each(|variable| order.insert(variable));
        order
    }

    /// The next decision, unless all variables have values.
    pub(super) fn decide(&mut self, trail: &Trail, steps: &mut u64) -> Option<Literal> {
        if trail.literals().len() == trail.variables() {
            return None;
        }
        loop {
            let variable = self.pop();
            *steps += u64::from((self.heap.len() + 1).ilog2());
            let literal = Literal::new(variable, self.target[variable]);
            if trail.is_open(literal) {
                return Some(literal);
            }
        }
    }

    /// Takes back literals that are about to be undone.
    pub(super) fn reopen(&mut self, literals: &[Literal]) {
        for literal in literals {
            if self.places[literal.variable()] == ABSENT {
                self.insert(literal.variable());
            }
        }
    }

    /// Aims at these literals, which are free of conflict, if they are the most so far.
    pub(super) fn aim_at(&mut self, literals: &[Literal]) {
        if literals.len() > self.target_length {
            self.target_length = literals.len();
            for literal in literals {
                self.target[literal.variable()] = literal.is_positive();
            }
        }
    }

    /// Aims afresh, at skipping every option and at taking every one by turns. Otherwise a bad
    /// early decision would be made again after each restart.
    pub(super) fn rephase(&mut self) {
        self.first_phase = !self.first_phase;
        self.target.fill(self.first_phase);
        self.target_length = 0;
    }

    /// Credits a variable with a part in the current conflict.
    pub(super) fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(self.places[variable] as usize, variable as u32);
        }
    }

    /// Ends a conflict.
    pub(super) fn decay(&mut self) {
        self.increment /= tuning::ACTIVITY_DECAY;
        if self.increment > MOST_ACTIVITY {
            self.activities.iter_mut().for_each(|activity| *activity /= MOST_ACTIVITY);
            self.increment /= MOST_ACTIVITY;
        }
    }

    fn insert(&mut self, variable: usize) {
        self.heap.push(variable as u32);
        self.sift_up(self.heap.len() - 1, variable as u32);
    }

    /// Removes the first variable. The hole sinks to a leaf, and the last variable rises from there.
    fn pop(&mut self) -> usize {
        let (first, last) = (self.heap[0] as usize, self.heap.len() - 1);
        let mut hole = 0;
        while 2 * hole + 1 < last {
            let left = 2 * hole + 1;
            let child = left + usize::from(self.precedes(self.heap[left + 1], self.heap[left]));
            self.put(hole, self.heap[child]);
            hole = child;
        }
        if hole < last {
            self.sift_up(hole, self.heap[last]);
        }
        self.heap.pop();
        self.places[first] = ABSENT;
        first
    }

    fn sift_up(&mut self, mut hole: usize, variable: u32) {
        while hole > 0 && self.precedes(variable, self.heap[(hole - 1) / 2]) {
            self.put(hole, self.heap[(hole - 1) / 2]);
            hole = (hole - 1) / 2;
        }
        self.put(hole, variable);
    }

    /// Ties go to the earlier variable, since a problem's own order tends to keep neighbours close.
    fn precedes(&self, a: u32, b: u32) -> bool {
        // Positive floats order as their bits do.
        let key = |v: u32| u128::from(self.activities[v as usize].to_bits()) << 32 | u128::from(!v);
        key(a) > key(b)
    }

    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
