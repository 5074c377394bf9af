//! Patterns that a puzzle's clues can keep to.

use std::iter;

use crate::named::named;
use crate::search::Random;
use crate::sudoku::{Cell, Shape};

named! {
    /// A symmetry of the clues' places, as qqwing names them.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symmetry {
        /// Clues go anywhere.
        #[default]
        None = "none",
        /// The same after a quarter turn.
        Rotate90 = "rotate90",
        /// The same after a half turn.
        Rotate180 = "rotate180",
        /// The same with left and right exchanged.
        Mirror = "mirror",
        /// The same with top and bottom exchanged.
        Flip = "flip",
        /// One of the two rotations and two reflections, drawn for each puzzle.
        Random = "random",
    }
}

impl Symmetry {
    /// The symmetry of one puzzle: never [`Symmetry::Random`].
    pub(super) fn draw(self, random: &mut Random) -> Self {
        match self {
            Self::Random => {
                [Self::Rotate90, Self::Rotate180, Self::Mirror, Self::Flip][random.below(4)]
            }
            _ => self,
        }
    }

    /// The first cell of each orbit, in reading order.
    pub(super) fn first_cells(self, shape: &Shape) -> impl Iterator<Item = usize> {
        (0..shape.cells()).filter(move |&cell| self.orbit(cell, shape).all(|other| other >= cell))
    }

    /// The cells that are all clues or all blanks together with `first`, beginning with it.
    pub(super) fn orbit(self, first: usize, shape: &Shape) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| Some(self.image(cell, shape)).filter(|&next| next != first);
        iter::successors(Some(first), next)
    }

    /// Where the symmetry takes a cell.
    #[inline]
    pub(super) fn image(self, cell: usize, shape: &Shape) -> usize {
        let moved = |to: fn(usize, usize, usize) -> (usize, usize)| {
            let cell = shape.cell(cell);
            let (row, column) = to(cell.row(), cell.column(), shape.side() - 1);
            shape.index(Cell::new(row, column)).expect("every shape has a symmetric outline")
        };
        match self {
            Self::None | Self::Random => cell,
            Self::Rotate90 => moved(|row, column, last| (column, last - row)),
            Self::Rotate180 => shape.cells() - 1 - cell,
            Self::Mirror => moved(|row, column, last| (row, last - column)),
            Self::Flip => moved(|row, column, last| (last - row, column)),
        }
    }
}
