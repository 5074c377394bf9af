//! The general kinds of constraint, each with its one encoding.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::builder::{Builder, Opt};

impl Builder {
    /// No digit repeats in these cells.
    pub(super) fn differ(&mut self, cells: &[usize]) {
        if cells.len() > self.size as usize {
            // A search would take exponential time to find that there are too few digits.
            return self.refute();
        }
        for digit in 1..=self.size {
            let placements = self.placements(cells, digit);
            if cells.len() == self.size as usize {
                self.exactly_one(placements);
            } else {
                self.at_most_one(placements);
            }
        }
    }

    /// The digits of two cells pass a test. Each digit of the first shares a secondary item with
    /// those of the second that it rules out, and so no option is added.
    pub(super) fn relate(&mut self, first: usize, second: usize, test: impl Fn(u32, u32) -> bool) {
        if first == second {
            return self.restrict(first, |digit| test(digit, digit));
        }
        for digit in 1..=self.size {
            let rivals = (1..=self.size).filter(|&other| !test(digit, other));
            let mut clashing: Vec<Opt> =
                rivals.map(|other| self.placement(second, other)).collect();
            if !clashing.is_empty() {
                clashing.push(self.placement(first, digit));
                self.at_most_one(clashing);
            }
        }
    }

    /// The digit of a cell passes a test.
    pub(super) fn restrict(&mut self, cell: usize, test: impl Fn(u32) -> bool) {
        let passing = (1..=self.size).filter(|&digit| test(digit));
        self.exactly_one(passing.map(|digit| self.placement(cell, digit)).collect::<Vec<_>>());
    }

    /// The cells differ, and their digits are one of these sets, in which bit `d` is the digit `d`.
    pub(super) fn choose_set(&mut self, cells: &[usize], sets: &[u32]) {
        let choices: Vec<Opt> = sets.iter().map(|_| self.option()).collect();
        self.exactly_one(choices.iter().copied());
        for digit in 1..=self.size {
            let those = |has: bool| {
                let agrees = move |(_, set): &(_, &u32)| (*set >> digit & 1 == 1) == has;
                choices.iter().copied().zip(sets).filter(agrees).map(|(choice, _)| choice)
            };
            let absent = self.option();
            let present = self.not(absent);
            self.exactly_one(those(true).chain([absent]));
            self.exactly_one(those(false).chain([present]));
            self.exactly_one(self.placements(cells, digit).into_iter().chain([absent]));
        }
    }

    /// A deterministic automaton accepts the cells' digits. `step` takes a state, a place among the
    /// cells and the digit there to the next state, or rejects.
    ///
    /// This is the flow encoding of Pesant's `regular` constraint ("A regular language membership
    /// constraint for finite sequences of variables", 2004). The automaton is unrolled into layers,
    /// with an option for each edge. So the matrix grows with the cells times the states, and forced
    /// moves alone remove every digit that no accepted word has.
    pub(super) fn accept<S: Copy + Eq + Hash>(
        &mut self,
        cells: &[usize],
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        is_final: impl Fn(S) -> bool,
    ) {
        let mut entering: Vec<Vec<Opt>> = Vec::new();
        for (&cell, edges) in
            cells.iter().zip(unroll(cells.len(), self.size, start, step, is_final))
        {
            let states =
                |end: fn(&Edge) -> usize| edges.iter().map(end).max().map_or(0, |last| last + 1);
            let mut leaving = vec![Vec::new(); states(|edge| edge.from)];
            let mut arriving = vec![Vec::new(); states(|edge| edge.to)];
            for digit in 1..=self.size {
                let edges: Vec<&Edge> = edges.iter().filter(|edge| edge.digit == digit).collect();
                let options = self.share_out(self.placement(cell, digit), edges.len());
                for (edge, option) in edges.into_iter().zip(options) {
                    leaving[edge.from].push(option);
                    arriving[edge.to].push(option);
                }
            }
            // What enters a state leaves it, or else the state is bypassed.
            for (ins, outs) in entering.into_iter().zip(leaving).filter(|(ins, _)| !ins.is_empty())
            {
                let bypassed = self.option();
                self.exactly_one(ins.into_iter().chain([bypassed]));
                self.exactly_one(outs.into_iter().chain([bypassed]));
            }
            entering = arriving;
        }
    }

    /// So many options, of which one is taken if `option` is, and none otherwise.
    fn share_out(&mut self, option: Opt, count: usize) -> Vec<Opt> {
        if count == 1 {
            return vec![option];
        }
        let shares: Vec<Opt> = (0..count).map(|_| self.option()).collect();
        let negation = self.not(option);
        self.exactly_one(shares.iter().copied().chain([negation]));
        shares
    }
}

/// A digit that leads from a state of one layer to a state of the next. Each layer numbers its own.
struct Edge {
    from: usize,
    digit: u32,
    to: usize,
}

/// For each place, the edges that lie on a path from the start to a final state.
fn unroll<S: Copy + Eq + Hash>(
    length: usize,
    size: u32,
    start: S,
    step: impl Fn(S, usize, u32) -> Option<S>,
    is_final: impl Fn(S) -> bool,
) -> Vec<Vec<Edge>> {
    let (mut layers, mut states) = (Vec::new(), vec![start]);
    for place in 0..length {
        let (mut edges, mut reached, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (from, &state) in states.iter().enumerate() {
            for digit in 1..=size {
                let Some(next) = step(state, place, digit) else { continue };
                let to = *numbers.entry(next).or_insert_with(|| {
                    reached.push(next);
                    reached.len() - 1
                });
                edges.push(Edge { from, digit, to });
            }
        }
        layers.push((states.len(), edges));
        states = reached;
    }
    let mut is_alive: Vec<bool> = states.into_iter().map(is_final).collect();
    for (states, edges) in layers.iter_mut().rev() {
        edges.retain(|edge| is_alive[edge.to]);
        is_alive = vec![false; *states];
        edges.iter().for_each(|edge| is_alive[edge.from] = true);
    }
    layers.into_iter().map(|(_, edges)| edges).collect()
}
