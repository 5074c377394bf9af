//! The rules by which a walk branches.
//!
//! Weighted degree is from Boussemart, Hemery, Lecoutre and Sais, "Boosting systematic search by
//! weighting constraints" (2004). Doing first what went wrong before is from Joslin and Clements,
//! "Squeaky wheel optimization" (1999).

use std::cmp::Reverse;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::board::{Board, Choice, Move, Pick};
use super::matrix::Matrix;
use super::tuning;

/// Under every rule, forced moves come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// The item with the fewest ways: Knuth's MRV. It fixes the order of listings, and the parts.
    Fewest,
    /// The first item. That keeps the frontier of a tiling narrow, so that subproblems repeat.
    InOrder,
    /// Weighted degree: the item that has caused most dead ends for its ways. It takes or skips one
    /// option, so that it can turn to another item after any failure.
    Weighted,
    /// Weighted degree for restarts. It tries first the option that the item held last (its saved
    /// phase), or else a random one.
    Randomised,
    /// For restarts too: the item with the fewest ways, and first the options whose items have
    /// caused most dead ends. A packing then places its awkward pieces while there is room.
    HardestFirst,
}

/// A rule, and what it has learnt.
#[derive(Debug)]
pub(super) struct Branching {
    rule: Rule,
    /// Per item, one more than the dead ends that it has caused.
    weights: Vec<f32>,
    /// Per item, the last option taken that holds it.
    phases: Vec<u32>,
    random: Xoshiro256PlusPlus,
}

impl Branching {
    pub(super) fn new(rule: Rule, items: usize) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut branching = Self { rule, weights: Vec::new(), phases: Vec::new(), random };
        branching.switch_to(rule, items);
        branching
    }

    /// Takes up a rule, with nothing learnt.
    pub(super) fn switch_to(&mut self, rule: Rule, items: usize) {
        self.rule = rule;
        self.weights.clear();
        self.phases.clear();
        match rule {
            Rule::Fewest | Rule::InOrder => {}
            Rule::Weighted | Rule::HardestFirst => self.weights.resize(items, 1.0),
            Rule::Randomised => {
                self.weights.resize(items, 1.0);
                self.phases.resize(items, u32::MAX);
            }
        }
        self.random = Xoshiro256PlusPlus::seed_from_u64(0);
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    /// [`Board::choose`], under this rule.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        board: &mut (impl Board + ?Sized),
        alternatives: &mut Vec<Move>,
    ) -> Choice {
        let pick = match self.rule {
            Rule::Fewest | Rule::HardestFirst => Pick::Fewest,
            Rule::InOrder => Pick::First,
            Rule::Weighted | Rule::Randomised => Pick::Heaviest(&self.weights),
        };
        let first = alternatives.len();
        let choice = board.choose(pick, alternatives);
        let Choice::Branch { item, .. } = choice else { return choice };
        match (self.rule, &mut alternatives[first..]) {
            (Rule::Weighted, &mut [Move::Take(option), _, _, ..]) => {
                alternatives.truncate(first + 1);
                alternatives.push(Move::Skip(option));
            }
            (Rule::Randomised, takes @ [.., Move::Take(_)]) => {
                let phase = Move::Take(self.phases[item as usize]);
                let saved = takes.iter().position(|&step| step == phase);
                takes.swap(
                    0,
                    saved.unwrap_or_else(|| self.random.next_u32() as usize % takes.len()),
                );
            }
            (Rule::HardestFirst, takes @ [.., Move::Take(_)]) => {
                self.sort_hardest_first(board.matrix(), takes);
            }
            _ => {}
        }
        choice
    }

    /// Ties are broken at random, so that no two runs are alike.
    #[inline(never)]
    fn sort_hardest_first(&mut self, matrix: &Matrix, takes: &mut [Move]) {
        takes.sort_by_cached_key(|&(Move::Take(option) | Move::Skip(option))| {
            let weights = matrix.option(option).iter().map(|it| self.weights[it.item as usize]);
            (Reverse(weights.sum::<f32>() as u64), self.random.next_u32())
        });
    }

    /// Whether it wants to be told of each option taken.
    #[inline]
    pub(super) fn saves_phases(&self) -> bool {
        self.rule == Rule::Randomised
    }

    pub(super) fn save_phase(&mut self, matrix: &Matrix, option: u32) {
        matrix.option(option).iter().for_each(|entry| self.phases[entry.item as usize] = option);
    }

    /// Notes that an item has caused a dead end.
    #[inline]
    pub(super) fn add_weight(&mut self, item: u32) {
        if let Some(weight) = self.weights.get_mut(item as usize) {
            *weight += 1.0;
        }
    }

    pub(super) fn decay_weights(&mut self) {
        self.weights
            .iter_mut()
            .for_each(|weight| *weight = 1.0 + (*weight - 1.0) * tuning::WEIGHT_DECAY);
    }
}
