//! The steps of a search, each done in all lanes at once. The scheduler decides when to run them.

use super::choose::Chooser;
use super::mask::Rotation;
use super::planes::{Digits, Planes, copy_lanes};
use super::sweep::{Sweeper, Swept, covered};
use super::trail::{Trail, take_lowest};
use super::transpose::Transposer;
use super::twins::evenly_spread;
use crate::engines::vector::{Vector, step};

/// The large parts are boxed one by one, so that building them needs little stack.
pub(super) struct Kernel<V> {
    pub(super) planes: Box<Planes<V>>,
    pub(super) trail: Box<Trail<V>>,
    /// Puzzles on their way in.
    pub(super) input: Box<Transposer<V>>,
    /// Solutions on their way out.
    pub(super) output: Box<Transposer<V>>,
    sweeper: Sweeper<V>,
    chooser: Chooser<V>,
    /// The cell that each lane is about to guess in, and the digits that it is to try.
    chosen: [V; 81],
    digits: Digits<V>,
}

impl<V: Vector> Kernel<V> {
    pub(super) fn new() -> Self {
        Self {
            planes: Box::new(Planes::new()),
            trail: Box::new(Trail::new()),
            input: Box::new(Transposer::new()),
            output: Box::new(Transposer::new()),
            sweeper: Sweeper::new(),
            chooser: Chooser::new(),
            chosen: [V::NONE; 81],
            digits: [V::NONE; 9],
        }
    }

    /// Starts the `lanes` on the grids that were put in `input`.
    #[inline(always)]
    pub(super) fn start(&mut self, lanes: V) {
        step!({
            self.input.transpose();
            self.input.unload(lanes, &mut self.planes);
            self.planes.allow_all(lanes);
        });
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self) -> Swept<V> {
        step!(self.sweeper.sweep(&mut self.planes))
    }

    /// Those of the `full` lanes whose grid is a solution.
    #[inline(always)]
    pub(super) fn verify(&self, full: V) -> V {
        step!(full & covered(&self.planes))
    }

    /// Picks a guess for each of the `lanes`. If `skips_twins`, returns those whose solutions come
    /// in twins: they will try one digit, and leave the other out.
    #[inline(always)]
    pub(super) fn choose(&mut self, lanes: V, skips_twins: bool, is_hasty: bool) -> V {
        step!({
            let only_pairs = self.chooser.choose(
                &self.planes,
                lanes,
                is_hasty,
                &mut self.chosen,
                &mut self.digits,
            );
            if only_pairs.is_empty() || !skips_twins {
                return V::NONE;
            }
            let twins = only_pairs & evenly_spread(&self.planes);
            let lowest = take_lowest(&mut self.digits);
            for digit in 0..9 {
                self.digits[digit] = lowest[digit] | (self.digits[digit] & !twins);
            }
            twins
        })
    }

    /// Has each of the `givers` hand the lowest digit of its chosen guess to its idle partner.
    #[inline(always)]
    pub(super) fn fork(&mut self, rotation: Rotation, givers: V) {
        step!({
            let takers = rotation.forward(givers);
            self.planes.copy_lanes(rotation, takers);
            copy_lanes(&mut self.chosen, rotation, takers);
            let lowest = take_lowest(&mut self.digits);
            for digit in 0..9 {
                let kept = self.digits[digit] | (lowest[digit] & !givers);
                self.digits[digit] = takers.select(rotation.forward(lowest[digit]), kept);
            }
        });
    }

    /// Makes the chosen guesses, and takes the `retrying` lanes back to their latest.
    #[inline(always)]
    pub(super) fn advance(&mut self, guessing: V, retrying: V) {
        step!(self.trail.advance(&mut self.planes, guessing, retrying, &self.chosen, self.digits));
    }
}
