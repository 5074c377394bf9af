//! Rules that hold all over a grid, and have a name of their own.

use super::Condition;
use crate::named::named;

named! {
    /// A rule that holds all over a grid. A [`Shape`](super::Shape) may have several.

    #[non_exhaustive]
    pub enum Variant {
        /// Boxes.
        Classic = "classic",
        /// Boxes, and the two long diagonals (Sudoku X).
        Diagonal = "x",
        /// Boxes, and box-sized windows set one cell apart.
        Windoku = "windoku",
        /// Irregular regions in place of boxes.
        Jigsaw = "jigsaw",
        /// Cells that are a knight's move apart differ.
        AntiKnight = "antiknight",
        /// Cells that touch at a corner differ.
        AntiKing = "antiking",
        /// Cells that share an edge don't hold consecutive digits.
        NonConsecutive = "nonconsecutive",
        /// Cells in the same place of their boxes differ.
        Disjoint = "disjoint",
        /// Five 9x9 grids, of which the middle one shares a box with each of the others. Diagonals,
        /// windows and disjoint groups hold in each grid, and the other rules across them all.
        Samurai = "samurai",
        /// Rows and columns alone, with no boxes: a Latin square.
        Latin = "latin",
    }
}

impl Variant {
    /// The variant of that [`name`](Self::name).
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub(super) const fn bit(self) -> u16 {
        1 << self as u16
    }

    /// For a variant that is not a matter of units: the moves from a cell, as rows down and columns
    /// to the right, and the condition on the two cells of each.
    pub(crate) fn nearby_rule(self) -> Option<(&'static [(i8, i8)], Condition)> {
        use Variant::*;
        match self {
            AntiKnight => Some((&[(1, -2), (1, 2), (2, -1), (2, 1)], Condition::Distinct)),
            AntiKing => Some((&[(1, -1), (1, 1)], Condition::Distinct)),
            NonConsecutive => Some((&[(0, 1), (1, 0)], Condition::NotDifference(1))),
            Classic | Diagonal | Windoku | Jigsaw | Disjoint | Samurai | Latin => None,
        }
    }
}
