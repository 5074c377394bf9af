//! Rules that read a line's digits one by one: Pesant's `regular` constraint ("A regular language
//! membership constraint for finite sequences of variables", 2004).

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Sum;

/// A deterministic automaton, unrolled for words of one length.
#[derive(Debug)]
pub(crate) struct Automaton {
    /// For each place, the edges that lie on a path from the start to a final state.
    pub(crate) layers: Vec<Vec<Edge>>,
}

/// A digit that leads from a state of one layer to a state of the next. Each layer numbers its own.
#[derive(Debug)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) digit: u32,
    pub(crate) to: usize,
}

impl Automaton {
    /// `step` takes a state, a place in the word and the digit there to the next state, or rejects.
    pub(super) fn new<S: Copy + Eq + Hash>(
        (length, size): (usize, u32),
        start: S,
        step: impl Fn(S, usize, u32) -> Option<S>,
        is_final: impl Fn(S) -> bool,
    ) -> Self {
        let (mut layers, mut states) = (Vec::new(), vec![start]);
        for place in 0..length {
            let (mut edges, mut reached, mut numbers) =
                (Vec::new(), Vec::new(), FxHashMap::default());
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
        Self { layers: layers.into_iter().map(|(_, edges)| edges).collect() }
    }

    /// Reads the terms of a sum. Its state is what the total still lacks.
    pub(crate) fn of_sum(Sum { terms, total }: &Sum, size: u32) -> Self {
        // Per place, the least and the most that the later terms can add.
        let mut reach = vec![(0, 0); terms.len()];
        for place in (1..terms.len()).rev() {
            let (low, high) = (terms[place].1, terms[place].1 * i64::from(size));
            reach[place - 1] = (reach[place].0 + low.min(high), reach[place].1 + low.max(high));
        }
        let step = |lacking: i64, place: usize, digit: u32| {
            let lacking = lacking - terms[place].1 * i64::from(digit);
            (reach[place].0..=reach[place].1).contains(&lacking).then_some(lacking)
        };
        Self::new((terms.len(), size), *total, step, |lacking| lacking == 0)
    }
}
