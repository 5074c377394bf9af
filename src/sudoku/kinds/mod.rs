//! The few general kinds of constraint in which all rules are said. The matrix has one encoding for
//! each kind, and the domains engine one propagator.
//!
//! Cells are their places in reading order. In a set of digits, bit `d - 1` is the digit `d`.

mod automaton;
mod implied;
mod translate;

pub(crate) use automaton::{Automaton, Edge, MOST_STEPS};

/// What the digits of some cells must do.
#[derive(Debug)]
pub(crate) enum Kind {
    /// Differ.
    Differ(Vec<usize>),
    /// Be in this set.
    Among(usize, u32),
    /// Go together. For each digit of the first cell, there is the set that the second may hold.
    Relation([usize; 2], Vec<u32>),
    /// Differ, and be one of these sets.
    Sets(Vec<usize>, Vec<u32>),
    Sum(Sum),
    /// Have this sum between the lowest and the highest. Another kind says that they are a unit.
    Sandwich(Vec<usize>, u32),
    /// Spell a word that the automaton accepts.
    Word(Vec<usize>, Automaton),
}

/// The digits of `terms`, each a cell and its weight, add up to `total`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub(crate) terms: Vec<(usize, i64)>,
    pub(crate) total: i64,
}

/// The sets of `count` digits, up to `highest`, that add up to `total`.
pub(crate) fn sets_with_sum(count: usize, highest: u32, total: u32) -> Vec<u32> {
    if count == 0 {
        return if total == 0 { vec![0] } else { Vec::new() };
    }
    let with_top = |top: u32| {
        let rests = sets_with_sum(count - 1, top - 1, total - top);
        rests.into_iter().map(move |set| set | 1 << (top - 1))
    };
    (1..=highest.min(total)).flat_map(with_top).collect()
}
