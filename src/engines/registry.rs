//! The engines by name, and one thread's set of them.

use super::bands::Bands;
use super::bitboard::Bitboard;
use super::dlx::ExactCover;
use super::enumerator::Enumerator;
use super::lanes::Lanes;
use super::outcome::Job;
use super::searcher::Searcher;
use super::{domains, reference};
use crate::cover;
use crate::named::named;
use crate::sudoku::{Grid, Shape};

named! {
    /// A way to search a Sudoku. All give the same counts and verdicts.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Engine {
        /// Whichever is fastest for the work at hand.
        #[default]
        Auto = "auto",
        /// Algorithm X on Dancing Links, for any size and variant.
        Dlx = "dlx",
        /// The same matrix, bit-sliced: hundreds of classic 9x9 searches per instruction.
        Lanes = "lanes",
        /// The reference: cells in order, scanning row, column and box.
        Backtrack = "backtrack",
        /// Cells in order, with a mask of used digits per unit.
        Bitmask = "bitmask",
        /// Digit by digit, the digit with the fewest places left to fill first.
        Crosshatch = "crosshatch",
        /// Norvig's constraint propagation, then search on the cell with the fewest candidates.
        Propagate = "propagate",
        /// Counts and samples a classic 9x9 grid band by band, without visiting its solutions.
        Bands = "bands",
        /// One classic 9x9 puzzle at a time, with its whole matrix in a few registers.
        Bitboard = "bitboard",
        /// Constraint propagation on candidate masks, for 9x9 grids with any rules.
        Domains = "domains",
        /// Clause learning on the matrix, for any size and rules.
        Learning = "learning",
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
pub(super) struct Engines {
    /// It takes whatever no other engine does.
    pub(super) portfolio: ExactCover,
    pub(super) dlx: ExactCover,
    learning: ExactCover,
    pub(super) lanes: Lanes,
    pub(super) bitboard: Bitboard,
    bands: Bands,
    /// The one in use. They hold no memory.
    enumerator: Option<Enumerator>,
}

impl Default for Engines {
    fn default() -> Self {
        use cover::Engine::{Auto, Dlx, Learning};
        let [portfolio, dlx, learning] = [Auto, Dlx, Learning].map(ExactCover::new);
        let (lanes, bitboard, bands, enumerator) = Default::default();
        Self { portfolio, dlx, learning, lanes, bitboard, bands, enumerator }
    }
}

impl Engines {
    /// The engine of that name. There is none for `auto`, which is a policy.
    pub(super) fn get(&mut self, engine: Engine) -> Option<&mut dyn Searcher> {
        Some(match engine {
            Engine::Auto => return None,
            Engine::Dlx => &mut self.dlx,
            Engine::Learning => &mut self.learning,
            Engine::Lanes => &mut self.lanes,
            Engine::Bands => &mut self.bands,
            Engine::Bitboard => &mut self.bitboard,
            Engine::Domains => self.enumerator.insert(domains::ENGINE),
            Engine::Backtrack => self.enumerator.insert(reference::BACKTRACK),
            Engine::Bitmask => self.enumerator.insert(reference::BITMASK),
            Engine::Crosshatch => self.enumerator.insert(reference::CROSSHATCH),
            Engine::Propagate => self.enumerator.insert(reference::PROPAGATE),
        })
    }

    /// An engine, if it can do the job on the puzzle.
    pub(super) fn able(
        &mut self,
        name: Engine,
        puzzle: &Grid,
        job: Job,
    ) -> Option<&mut dyn Searcher> {
        self.get(name).filter(|it| it.takes(puzzle.shape()) && it.does(puzzle, job))
    }

    /// An engine that was found [`able`](Self::able), or else the portfolio.
    pub(super) fn or_portfolio(&mut self, able: Option<Engine>) -> &mut dyn Searcher {
        match able {
            Some(engine) => self.get(engine).expect("it was found able"),
            None => &mut self.portfolio,
        }
    }

    /// Refuses a puzzle of a shape that the engine does not take.
    pub(super) fn admit(&mut self, engine: Engine, puzzle: &Grid) -> Result<(), Unsupported> {
        let takes = self.get(engine).is_none_or(|it| it.takes(puzzle.shape()));
        if takes { Ok(()) } else { Err(Unsupported { engine, shape: puzzle.shape().clone() }) }
    }
}
