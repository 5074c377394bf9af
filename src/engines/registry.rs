//! The engines by name, and one thread's set of them.

use std::fmt;

use strum::{IntoStaticStr, VariantArray};

use super::bands::Bands;
use super::bitboard::Bitboard;
use super::dlx::Dlx;
use super::domains;
use super::lanes::Lanes;
use super::reference::Method;
use super::search::Search;
use crate::cover;
use crate::sudoku::{Grid, Shape};

/// A way to search a Sudoku. All give the same counts and verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is fastest for the work at hand.
    #[default]
    Auto,
    /// Algorithm X on Dancing Links, for any size and variant.
    Dlx,
    /// The same matrix, bit-sliced: hundreds of classic 9x9 searches per instruction.
    Lanes,
    /// The reference: cells in order, scanning row, column and box.
    Backtrack,
    /// Cells in order, with a mask of used digits per unit.
    Bitmask,
    /// Digit by digit, the digit with the fewest places left to fill first.
    Crosshatch,
    /// Norvig's constraint propagation, then search on the cell with the fewest candidates.
    Propagate,
    /// Counts and samples a classic 9x9 grid band by band, without visiting its solutions.
    Bands,
    /// One classic 9x9 puzzle at a time, with its whole matrix in a few registers.
    Bitboard,
    /// Constraint propagation on candidate masks, for 9x9 grids with any rules.
    Domains,
    /// Clause learning on the matrix, for any size and rules.
    Learning,
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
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

/// An engine was given a puzzle of a shape that it can't search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {engine} engine can't take a {shape} puzzle; auto and dlx can")]
pub struct Unsupported {
    engine: Engine,
    shape: Shape,
}

/// One of each engine. Each takes its memory when it first runs, and keeps it.
#[derive(Debug)]
pub(super) struct Engines {
    pub(super) portfolio: Dlx,
    pub(super) dlx: Dlx,
    learning: Dlx,
    pub(super) lanes: Lanes,
    pub(super) bitboard: Bitboard,
    bands: Bands,
    /// The classic method in use. They hold no memory.
    method: Option<Method>,
}

impl Default for Engines {
    fn default() -> Self {
        Self {
            portfolio: Dlx::new(cover::Engine::Auto),
            dlx: Dlx::new(cover::Engine::Dlx),
            learning: Dlx::new(cover::Engine::Learning),
            lanes: Lanes::default(),
            bitboard: Bitboard::default(),
            bands: Bands::default(),
            method: None,
        }
    }
}

impl Engines {
    /// The engine of that name. For `auto`, it is the one that takes whatever no other does.
    pub(super) fn get(&mut self, engine: Engine) -> &mut dyn Search {
        match engine {
            Engine::Auto => &mut self.portfolio,
            Engine::Dlx => &mut self.dlx,
            Engine::Learning => &mut self.learning,
            Engine::Lanes => &mut self.lanes,
            Engine::Bands => &mut self.bands,
            Engine::Bitboard => &mut self.bitboard,
            Engine::Domains => self.method.insert(domains::METHOD),
            Engine::Backtrack => self.method.insert(Method::BACKTRACK),
            Engine::Bitmask => self.method.insert(Method::BITMASK),
            Engine::Crosshatch => self.method.insert(Method::CROSSHATCH),
            Engine::Propagate => self.method.insert(Method::PROPAGATE),
        }
    }

    /// Refuses a puzzle of a shape that the engine does not take.
    pub(super) fn admit(&mut self, engine: Engine, puzzle: &Grid) -> Result<(), Unsupported> {
        if self.get(engine).takes(puzzle.shape()) {
            Ok(())
        } else {
            Err(Unsupported { engine, shape: puzzle.shape().clone() })
        }
    }
}
