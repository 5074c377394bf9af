//! The engines by name, and the board that each one searches on.

use std::fmt;
use std::sync::Arc;

use super::bitsets;
use super::board::Board;
use super::links::Links;
use super::matrix::Matrix;
use crate::search::thread_count;

/// Each thread has a board of its own. Together they hold no more entries than this.
const MOST_ENTRIES_ON_ALL_THREADS: usize = 100_000_000;

const MOST_THREADS: usize = 1024;

/// A way to search an exact-cover problem. All give the same solutions, in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Bitsets where the matrix is dense and has few items, and otherwise [`Dlx`](Self::Dlx).
    #[default]
    Auto,
    /// Dancing Links.
    Dlx,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[Self::Auto, Self::Dlx];

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
        }
    }

    /// The engine of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.name() == name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A matrix, and the means to search it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<'a> {
    matrix: &'a Arc<Matrix>,
    engine: Engine,
    threads: usize,
}

impl<'a> Plan<'a> {
    /// No `threads` means one per core.
    pub(crate) fn new(matrix: &'a Arc<Matrix>, engine: Engine, threads: usize) -> Self {
        let affordable = MOST_ENTRIES_ON_ALL_THREADS / matrix.entries().len().max(1);
        Self {
            matrix,
            engine,
            threads: thread_count(threads).min(affordable).clamp(1, MOST_THREADS),
        }
    }

    pub(super) fn threads(self) -> usize {
        self.threads
    }

    /// A new board, for one thread.
    pub(super) fn board(self) -> Box<dyn Board + Send> {
        let bitsets = match self.engine {
            Engine::Auto => bitsets::board_if_faster(self.matrix),
            Engine::Dlx => None,
        };
        bitsets.unwrap_or_else(|| Box::new(Links::new(self.matrix.clone())))
    }
}
