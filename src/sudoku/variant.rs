//! Rules that hold all over a grid, and have a name of their own.

use strum::{EnumString, IntoStaticStr, VariantArray};

/// A rule beyond those on rows and columns. A [`Shape`](super::Shape) may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Variant {
    /// Boxes.
    Classic,
    /// Boxes, and the two long diagonals (Sudoku X).
    #[strum(serialize = "x")]
    Diagonal,
    /// Boxes, and box-sized windows set one cell apart.
    Windoku,
    /// Irregular regions in place of boxes.
    Jigsaw,
    /// Cells that are a knight's move apart differ.
    AntiKnight,
    /// Cells that touch at a corner differ.
    AntiKing,
    /// Cells that share an edge don't hold consecutive digits.
    NonConsecutive,
    /// Cells in the same place of their boxes differ.
    Disjoint,
    /// Five 9x9 grids, of which the middle one shares a box with each of the others. Diagonals,
    /// windows and disjoint groups hold in each grid, and the other rules across them all.
    Samurai,
}

impl Variant {
    /// Every variant.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The variant of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub(super) const fn bit(self) -> u16 {
        1 << self as u16
    }

    pub(super) fn keeps_digit_symmetry(self) -> bool {
        use Variant::*;
        match self {
            Classic | Diagonal | Windoku | Jigsaw | AntiKnight | AntiKing | Disjoint | Samurai => {
                true
            }
            NonConsecutive => false,
        }
    }
}
