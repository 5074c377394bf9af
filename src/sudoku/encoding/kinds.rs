//! The one encoding of each general kind of constraint.

use super::builder::{Builder, Opt};
use crate::cover::Matrix;
use crate::sudoku::Shape;
use crate::sudoku::kinds::{Automaton, Edge, Kind};

/// The most terms of an implied sum that is worth its options.
const MOST_IMPLIED_TERMS: usize = 4;

/// The matrix of a shape's empty grid.
pub(super) fn matrix(shape: &Shape) -> Matrix {
    let mut builder = Builder::new(shape.cells(), shape.size() as u32);
    let implied = shape.implied_sums(MOST_IMPLIED_TERMS).into_iter().map(Kind::Sum);
    for kind in shape.kinds().into_iter().chain(implied) {
        match kind {
            Kind::Differ(cells) => builder.differ(&cells),
            Kind::Among(cell, digits) => builder.exactly_one(builder.placements_in(cell, digits)),
            Kind::Relation(cells, partners) => builder.relate(cells, &partners),
            Kind::Sets(cells, sets) => builder.choose_set(&cells, &sets),
            Kind::Sum(sum) if sum.terms.is_empty() && sum.total != 0 => builder.refute(),
            Kind::Sum(sum) => {
                let cells: Vec<usize> = sum.terms.iter().map(|&(cell, _)| cell).collect();
                builder.accept(&cells, &Automaton::of_sum(&sum, builder.size));
            }
            Kind::Sandwich(cells, total) => {
                builder.accept(&cells, &Automaton::of_sandwich(total, builder.size));
            }
            Kind::Word(cells, automaton) => builder.accept(&cells, &automaton),
        }
    }
    builder.finish()
}

impl Builder {
    fn differ(&mut self, cells: &[usize]) {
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

    /// Each digit of the first cell shares a secondary item with those of the second that it rules
    /// out, and so no option is added.
    fn relate(&mut self, [first, second]: [usize; 2], partners: &[u32]) {
        for (digit, partners) in (1..).zip(partners) {
            let mut clashing = self.placements_in(second, !partners);
            if !clashing.is_empty() {
                clashing.push(self.placement(first, digit));
                self.at_most_one(clashing);
            }
        }
    }

    /// The placements of a set of digits in a cell.
    fn placements_in(&self, cell: usize, digits: u32) -> Vec<Opt> {
        let members = (1..=self.size).filter(|digit| digits >> (digit - 1) & 1 == 1);
        members.map(|digit| self.placement(cell, digit)).collect()
    }

    /// There is an option for each set, and for each digit's presence and absence.
    fn choose_set(&mut self, cells: &[usize], sets: &[u32]) {
        let choices: Vec<Opt> = sets.iter().map(|_| self.option()).collect();
        self.exactly_one(choices.iter().copied());
        for digit in 1..=self.size {
            let those = |has: bool| {
                let agrees = move |(_, set): &(_, &u32)| (*set >> (digit - 1) & 1 == 1) == has;
                choices.iter().copied().zip(sets).filter(agrees).map(|(choice, _)| choice)
            };
            let absent = self.option();
            let present = self.not(absent);
            self.exactly_one(those(true).chain([absent]));
            self.exactly_one(those(false).chain([present]));
            self.exactly_one(self.placements(cells, digit).into_iter().chain([absent]));
        }
    }

    /// A flow through the automaton, with an option for each edge. So the matrix grows with the cells
    /// times the states, and forced moves alone remove every digit that no accepted word has.
    fn accept(&mut self, cells: &[usize], automaton: &Automaton) {
        let mut entering: Vec<Vec<Opt>> = Vec::new();
        for (&cell, edges) in cells.iter().zip(&automaton.layers) {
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
