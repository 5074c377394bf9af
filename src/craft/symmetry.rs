//! Patterns that a puzzle's clues can keep to.

use std::{fmt, iter};

use super::Random;

/// A symmetry of the clues' places, as qqwing names them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Clues go anywhere.
    #[default]
    None,
    /// The same after a quarter turn.
    Rotate90,
    /// The same after a half turn.
    Rotate180,
    /// The same with left and right exchanged.
    Mirror,
    /// The same with top and bottom exchanged.
    Flip,
    /// One of the two rotations and two reflections, drawn for each puzzle.
    Random,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate90, Self::Rotate180, Self::Mirror, Self::Flip, Self::Random];

    /// The symmetry's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate90 => "rotate90",
            Self::Rotate180 => "rotate180",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Random => "random",
        }
    }

    /// The symmetry of that [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|symmetry| symmetry.name() == name)
    }

    /// The symmetry of one puzzle: never [`Symmetry::Random`].
    pub(super) fn draw(self, random: &mut Random) -> Self {
        match self {
            Self::Random => {
                [Self::Rotate90, Self::Rotate180, Self::Mirror, Self::Flip][random.below(4)]
            }
            _ => self,
        }
    }

    /// The cells that stand or fall with `first` in a grid of `size` rows, beginning with it.
    pub(super) fn orbit(self, first: usize, size: usize) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| Some(self.image(cell, size)).filter(|&next| next != first);
        iter::successors(Some(first), next)
    }

    /// Where the symmetry takes a cell.
    #[inline]
    pub(super) fn image(self, cell: usize, size: usize) -> usize {
        let last = size - 1;
        match self {
            Self::None | Self::Random => cell,
            Self::Rotate90 => cell % size * size + last - cell / size,
            Self::Rotate180 => size * size - 1 - cell,
            Self::Mirror => cell / size * size + last - cell % size,
            Self::Flip => (last - cell / size) * size + cell % size,
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
