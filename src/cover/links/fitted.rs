//! The choice between the two layouts of links. It is an enum, so that a walk can inline each step.

use std::sync::Arc;

use super::Links;
use super::quads::Quads;
use crate::cover::board::{Board, Choice, Move, Pick, Starved};
use crate::cover::matrix::Matrix;

/// Dancing Links in the quickest layout that fits the matrix.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a walk has one, in a box")]
pub(in crate::cover) enum FittedLinks {
    Quads(Quads),
    General(Links),
}

macro_rules! forward {
    ($self:ident.$($call:tt)*) => {
        match $self {
            Self::Quads(links) => links.$($call)*,
            Self::General(links) => links.$($call)*,
        }
    };
}

impl FittedLinks {
    pub(in crate::cover) fn new(matrix: &Arc<Matrix>) -> Self {
        Quads::new(matrix).map_or_else(|| Self::General(Links::new(matrix.clone())), Self::Quads)
    }

    /// Goes back to the branch at `depth`, to choose afresh.
    pub(in crate::cover) fn restore(&mut self, depth: usize) {
        forward!(self.restore(depth));
    }
}

impl Board for FittedLinks {
    fn name(&self) -> &'static str {
        forward!(self.name())
    }

    fn matrix(&self) -> &Matrix {
        forward!(self.matrix())
    }

    fn reset(&mut self) -> Result<(), Starved> {
        forward!(self.reset())
    }

    fn assume(&mut self, steps: &[Move]) -> Result<(), Starved> {
        forward!(self.assume(steps))
    }

    #[inline(always)]
    fn apply(&mut self, step: Move) -> Result<(), Starved> {
        forward!(self.apply(step))
    }

    #[inline(always)]
    fn choose(&mut self, pick: Pick<'_>, alternatives: &mut Vec<Move>) -> Choice {
        forward!(self.choose(pick, alternatives))
    }

    #[inline]
    fn save(&mut self, depth: usize) {
        forward!(self.save(depth));
    }

    #[inline]
    fn try_alternative(&mut self, depth: usize, step: Move) -> Result<(), Starved> {
        forward!(self.try_alternative(depth, step))
    }

    fn append_key(&mut self, key: &mut Vec<u64>) {
        forward!(self.append_key(key));
    }

    #[inline]
    fn ticks(&self) -> u64 {
        forward!(self.ticks())
    }
}
