//! Rules that read a line's digits one by one: Pesant's `regular` constraint ("A regular language
//! membership constraint for finite sequences of variables", 2004).

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Sum;
use crate::sudoku::Pattern;

/// The most work that unrolling a grid's patterns may take. A digit costs a step for each state that
/// it is tried in, and for each that it leads to.
pub(crate) const MOST_STEPS: usize = 1 << 22;

/// A deterministic automaton, unrolled for words of one length.
#[derive(Debug)]
pub(crate) struct Automaton {
    /// For each place, the edges that lie on a path from the start to a final state.
    pub(crate) layers: Vec<Vec<Edge>>,
    /// No layer has a state with this number or a higher one.
    pub(crate) width: usize,
}

/// A digit that leads from a state of one layer to a state of the next. Each layer numbers its own.
#[derive(Debug)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) digit: u32,
    pub(crate) to: usize,
}

/// Where a line is, with respect to a sandwich.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sandwich {
    Before,
    /// The filling lacks this much.
    Inside(u32),
    After,
}

impl Automaton {
    /// `step` takes a state, a place in the word and the digit there to the next state, or rejects.
    pub(super) fn new<S: Clone + Eq + Hash>(
        (length, size): (usize, u32),
        start: S,
        mut step: impl FnMut(S, usize, u32) -> Option<S>,
        is_final: impl Fn(S) -> bool,
    ) -> Self {
        let (mut layers, mut states) = (Vec::new(), vec![start]);
        for place in 0..length {
            let (mut edges, mut reached, mut numbers) =
                (Vec::new(), Vec::new(), FxHashMap::default());
            for (from, state) in states.iter().enumerate() {
                for digit in 1..=size {
                    let Some(next) = step(state.clone(), place, digit) else { continue };
                    let to = *numbers.entry(next).or_insert_with_key(|next: &S| {
                        reached.push(next.clone());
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
        Self::of_layers(layers.into_iter().map(|(_, edges)| edges).collect())
    }

    fn of_layers(layers: Vec<Vec<Edge>>) -> Self {
        Self { width: layers.iter().flatten().map(|edge| edge.to + 1).max().unwrap_or(1), layers }
    }

    /// The least one that accepts the same words. From the end, it merges states that have the same
    /// edges (Revuz, "Minimisation of acyclic deterministic automata in linear time", 1992).
    pub(super) fn minimal(mut self) -> Self {
        let mut merged = vec![0; self.width];
        for edges in self.layers.iter_mut().rev() {
            let (mut numbers, mut kept) = (FxHashMap::default(), Vec::new());
            let later = std::mem::replace(&mut merged, vec![0; self.width]);
            for leaving in edges.chunk_by(|a, b| a.from == b.from) {
                let moves = Vec::from_iter(leaving.iter().map(|edge| (edge.digit, later[edge.to])));
                let from = numbers.len();
                merged[leaving[0].from] = *numbers.entry(moves).or_insert_with_key(|moves| {
                    kept.extend(moves.iter().map(|&(digit, to)| Edge { from, digit, to }));
                    from
                });
            }
            *edges = kept;
        }
        Self::of_layers(self.layers)
    }

    /// Narrows each place's digits to those of the accepted words that they can spell.
    pub(crate) fn narrow(&self, digits: &mut [u32]) {
        let at = |place: usize, state: usize| place * self.width + state;
        let is_open = |edge: &Edge, digits: u32| digits >> (edge.digit - 1) & 1 == 1;
        // A state has 1 once it is reached, and 2 once it is known to lead on to the end too.
        let mut marks = vec![0_u8; at(digits.len() + 1, 0)];
        marks[0] = 1;
        for (place, edges) in self.layers.iter().enumerate() {
            for edge in edges.iter().filter(|edge| is_open(edge, digits[place])) {
                marks[at(place + 1, edge.to)] |= marks[at(place, edge.from)];
            }
        }
        marks[at(digits.len(), 0)..].iter_mut().for_each(|mark| *mark *= 2);
        for (place, edges) in self.layers.iter().enumerate().rev() {
            let open = std::mem::take(&mut digits[place]);
            for edge in edges.iter().filter(|edge| is_open(edge, open)) {
                if marks[at(place, edge.from)] != 0 && marks[at(place + 1, edge.to)] == 2 {
                    marks[at(place, edge.from)] = 2;
                    digits[place] |= 1 << (edge.digit - 1);
                }
            }
        }
    }

    /// By the subset construction, unless that takes more `steps` than are left.
    pub(crate) fn of_pattern(
        pattern: &Pattern,
        line: (usize, u32),
        steps: &mut usize,
    ) -> Option<Self> {
        let step = |states: Vec<u32>, _, digit| {
            let next = (*steps > 0).then(|| pattern.after(&states, digit))?;
            *steps = steps.saturating_sub(states.len() + next.len());
            (!next.is_empty()).then_some(next)
        };
        let automaton = Self::new(line, vec![0], step, |states| pattern.accepts_in(&states));
        (*steps > 0).then_some(automaton)
    }

    /// Reads a line of all the digits, in which those between the lowest and the highest have a sum.
    pub(crate) fn of_sandwich(total: u32, size: u32) -> Self {
        let step = |state, _, digit| match (state, digit == 1 || digit == size) {
            (Sandwich::Before, true) => Some(Sandwich::Inside(total)),
            (Sandwich::Inside(0), true) => Some(Sandwich::After),
            (Sandwich::Inside(lacking), false) => lacking.checked_sub(digit).map(Sandwich::Inside),
            (_, is_crust) => (!is_crust).then_some(state),
        };
        Self::new((size as usize, size), Sandwich::Before, step, |state| state == Sandwich::After)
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
