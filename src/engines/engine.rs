//! The engines by name.

use std::fmt;

use crate::sudoku::Shape;

/// A way to search a Sudoku. All give the same counts and verdicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The faster of [`Lanes`](Self::Lanes) and [`Dlx`](Self::Dlx) for the work at hand.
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
}

impl Engine {
    /// Every engine.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Dlx,
        Self::Lanes,
        Self::Backtrack,
        Self::Bitmask,
        Self::Crosshatch,
        Self::Propagate,
    ];

    /// The engine's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dlx => "dlx",
            Self::Lanes => "lanes",
            Self::Backtrack => "backtrack",
            Self::Bitmask => "bitmask",
            Self::Crosshatch => "crosshatch",
            Self::Propagate => "propagate",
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

/// An engine was given a puzzle of a shape that it can't search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {engine} engine can't take a {shape} puzzle; auto and dlx can")]
pub struct Unsupported {
    pub(super) engine: Engine,
    pub(super) shape: Shape,
}
