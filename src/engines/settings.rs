//! What a solver has been told.

use std::sync::Arc;
use std::time::Duration;

use super::cores::Cores;
use super::{Engine, Unsupported};
use crate::search::{Budget, Monitor};
use crate::sudoku::{Grid, Shape};

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) engine: Engine,
    pub(super) timeout: Option<Duration>,
    pub(super) monitor: Monitor,
    pub(super) cores: Arc<Cores>,
    /// The number of the chunk in hand, for a worker on a stream, and else 0.
    pub(super) chunk: u64,
}

impl Settings {
    /// The budget of a search that starts now.
    pub(super) fn budget(&self) -> Budget {
        Budget::start(self.timeout, &self.monitor)
    }

    /// Whether the engine can search the puzzle.
    pub(super) fn admit(&self, puzzle: &Grid) -> Result<(), Unsupported> {
        if matches!(self.engine, Engine::Auto | Engine::Dlx) || is_classic(puzzle) {
            return Ok(());
        }
        Err(Unsupported { engine: self.engine, shape: puzzle.shape().clone() })
    }

    /// Whether the puzzle may go to the lane engine.
    #[inline]
    pub(super) fn suits_lanes(&self, puzzle: &Grid) -> bool {
        matches!(self.engine, Engine::Auto | Engine::Lanes) && is_classic(puzzle)
    }

    /// Whether the engine is one of the classic methods.
    pub(super) fn is_classic_method(&self) -> bool {
        !matches!(self.engine, Engine::Auto | Engine::Dlx | Engine::Lanes)
    }
}

#[inline]
fn is_classic(puzzle: &Grid) -> bool {
    puzzle.as_classic().is_some() || *puzzle.shape() == Shape::CLASSIC
}
