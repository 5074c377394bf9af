//! One sweep over a component: growing its frontier greedily, and pricing the order that results.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use crate::cover::tuning;
use crate::search::{Budget, Random, Stop};

/// The low bits of a rank in the queue, which break the last ties at random.
const RANDOM_BITS: u32 = 4;

/// Which goes first, of the items that would widen the frontier least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ties {
    /// The one longest on the frontier, which keeps that straight across a board.
    Oldest,
    /// The one nearest the last, which finishes one arm of a branching shape before the next.
    Newest,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    /// Whether it or a neighbour has been swept.
    is_reached: bool,
    is_swept: bool,
    /// Its neighbours that branch, and have yet to be swept.
    waiting: u32,
    /// The change in the frontier's width, if it were swept next.
    growth: i32,
    /// Its rank among ties, and the last step at which that or its growth changed.
    rank: u32,
    changed_at: u32,
}

pub(super) struct Frontier<'a> {
    graph: &'a Graph,
    budget: &'a Budget,
    /// Per item: before any sweep, and in this one.
    fresh: Vec<State>,
    states: Vec<State>,
    /// By growth and rank. An item is pushed again when those change, and the old entry is ignored.
    queue: BinaryHeap<Reverse<(i32, u32, u32)>>,
    /// The length at which old entries are next cleared out.
    queue_limit: usize,
    changed: Vec<u32>,
    width: usize,
    /// Per width, the subproblems that it is taken to have. Products are alike on any processor.
    subproblems: Vec<f64>,
    steps: u64,
    pub(super) ticks: u64,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(graph: &'a Graph, budget: &'a Budget) -> Self {
        let mut fresh = vec![State::default(); graph.branches.len()];
        for (state, neighbours) in fresh.iter_mut().zip(graph.neighbours.iter()) {
            state.waiting =
                neighbours.iter().filter(|&&it| graph.branches[it as usize]).count() as u32;
        }
        for (item, neighbours) in graph.neighbours.iter().enumerate() {
            let stays =
                |&&other: &&u32| other as usize != item && fresh[other as usize].waiting > 1;
            fresh[item].growth = neighbours.iter().filter(stays).count() as i32;
        }
        let powers = std::iter::successors(Some(1.0), |it| Some(it * tuning::STATES_PER_ITEM));
        let subproblems = powers.take(fresh.len().min(tuning::WIDEST_PRICED) + 1).collect();
        let (queue, queue_limit, changed, width, steps, ticks) = Default::default();
        let states = fresh.clone();
        Self {
            graph,
            budget,
            fresh,
            states,
            queue,
            queue_limit,
            changed,
            width,
            subproblems,
            steps,
            ticks,
        }
    }

    /// Completes an order of the branching items, of which it needs the first at least.
    /// Returns its cost, or gives up once that is over `most`.
    pub(super) fn sweep(
        &mut self,
        order: &mut Vec<u32>,
        (ties, random): (Ties, &mut Random),
        most: f64,
    ) -> Result<f64, Stop> {
        self.states.copy_from_slice(&self.fresh);
        self.queue.clear();
        (self.width, self.queue_limit) = (0, 0);
        let (mut cost, mut step) = (0.0, 0);
        // A long option may join items that are no neighbours, and so leave the queue empty early.
        let mut rest = self.graph.branching();
        while cost <= most {
            if step == order.len() {
                let next = self.next();
                order.extend(next.or_else(|| rest.find(|&it| !self.states[it as usize].is_swept)));
            }
            let Some(&item) = order.get(step) else { break };
            step += 1;
            self.take(item, step as u32, ties);
            self.queue_changed(random);
            cost += self.subproblems[self.width.min(self.subproblems.len() - 1)];
            if self.steps.is_multiple_of(tuning::STEPS_PER_CHECK) {
                self.budget.check()?;
            }
            self.steps += 1;
        }
        Ok(cost)
    }

    fn next(&mut self) -> Option<u32> {
        let is_current = |&Reverse((growth, rank, item)): &Reverse<(i32, u32, u32)>| {
            let state = &self.states[item as usize];
            !state.is_swept && (state.growth, state.rank) == (growth, rank >> RANDOM_BITS)
        };
        if self.queue.len() > self.queue_limit {
            self.queue.retain(is_current);
            self.queue_limit = 4 * self.queue.len();
        }
        std::iter::from_fn(|| self.queue.pop()).find(is_current).map(|Reverse((.., item))| item)
    }

    fn take(&mut self, item: u32, step: u32, ties: Ties) {
        let graph = self.graph;
        self.states[item as usize].is_swept = true;
        for &near in &graph.neighbours[item as usize] {
            let state = &mut self.states[near as usize];
            let is_new = !std::mem::replace(&mut state.is_reached, true);
            state.waiting -= 1;
            // An item that never branches leaves the frontier with the last of its neighbours.
            let waiting = Some(state.waiting).filter(|_| !graph.branches[near as usize]);
            self.width += usize::from(is_new);
            self.width -= usize::from(near == item || waiting == Some(0));
            let gain = i32::from(is_new) + i32::from(waiting == Some(1));
            if gain == 0 {
                continue;
            }
            self.ticks += graph.degree(near) as u64 * tuning::TICKS_PER_NEIGHBOUR;
            for &other in &graph.neighbours[near as usize] {
                let state = &mut self.states[other as usize];
                if state.is_swept || !graph.branches[other as usize] {
                    continue;
                }
                state.growth -= gain;
                match ties {
                    Ties::Oldest if other == near || state.changed_at == 0 => state.rank = step,
                    Ties::Oldest => {}
                    Ties::Newest => state.rank = (u32::MAX >> RANDOM_BITS) - step,
                }
                if std::mem::replace(&mut state.changed_at, step) != step {
                    self.changed.push(other);
                }
            }
        }
    }

    fn queue_changed(&mut self, random: &mut Random) {
        self.ticks += self.changed.len() as u64 * tuning::TICKS_PER_QUEUED;
        for item in self.changed.drain(..) {
            let State { growth, rank, .. } = self.states[item as usize];
            self.queue.push(Reverse((
                growth,
                rank << RANDOM_BITS | random.below(1 << RANDOM_BITS) as u32,
                item,
            )));
        }
    }
}
