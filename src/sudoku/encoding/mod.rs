//! A Sudoku as an exact-cover matrix.
//!
//! With `n` digits, option `cell * n + digit - 1` is a *placement*: it puts a digit in a cell. It
//! holds the item of that cell, and the item of that digit in each unit (row, column, box, ...) that
//! the cell is in. A classic 9x9 grid thus has 81 + 27 * 9 = 324 items, and 729 options.
//!
//! Other rules add items, and auxiliary options after the placements. The digits determine which of
//! those are taken, so exact covers and solutions match one to one.

mod builder;
mod export;
mod kinds;

use std::sync::Arc;

use super::{Grid, Shape};
use crate::cover::{Matrix, Move};

/// The matrix of one shape's empty grid.
#[derive(Debug)]
pub(crate) struct Encoding {
    shape: Shape,
    matrix: Arc<Matrix>,
    /// Per item, whether a given holds it: scratch for [`assumptions`](Self::assumptions).
    held: Vec<bool>,
}

impl Encoding {
    pub(crate) fn new(shape: &Shape) -> Self {
        let matrix = kinds::matrix(shape);
        let held = vec![false; matrix.items().len()];
        Self { shape: shape.clone(), matrix: Arc::new(matrix), held }
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(crate) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// The puzzle with more givens: the options that `steps` take, which must be placements.
    pub(crate) fn narrow(&self, puzzle: &Grid, steps: &[Move]) -> Grid {
        let size = self.shape.size() as u32;
        let mut masks: Vec<u32> = (0..self.shape.cells()).map(|c| puzzle.candidates(c)).collect();
        for step in steps {
            if let Move::Take(option) = step {
                masks[(option / size) as usize] = 1 << (option % size);
            }
        }
        Grid::with_candidates(&self.shape, &masks)
            .expect("the masks come from a grid of this shape")
    }

    /// Replaces `steps` with those that turn the empty grid into the puzzle.
    pub(crate) fn assumptions(&mut self, puzzle: &Grid, steps: &mut Vec<Move>) {
        let size = self.shape.size();
        let option = |cell: usize, digit: usize| (cell * size + digit) as u32;
        steps.clear();
        for (cell, mask) in puzzle.pencilmarks().unwrap_or_default().iter().enumerate() {
            let ruled_out = (0..size).filter(|digit| mask >> digit & 1 == 0);
            steps.extend(ruled_out.map(|digit| Move::Skip(option(cell, digit))));
        }
        self.held.fill(false);
        for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let given = option(cell, usize::from(digit) - 1);
            for entry in self.matrix.option(given) {
                if std::mem::replace(&mut self.held[entry.item as usize], true) {
                    // A given that clashes is not live, so it can't be taken. A cell with no
                    // candidate says the same.
                    steps.clear();
                    return steps.extend((0..size).map(|digit| Move::Skip(option(cell, digit))));
                }
            }
            steps.push(Move::Take(given));
        }
    }

    /// The grid whose givens are the placements among these options.
    pub(crate) fn decode(&self, options: impl IntoIterator<Item = u32>) -> Grid {
        let (size, mut digits) = (self.shape.size() as u32, [0; 25 * 25]);
        let placements = size * self.shape.cells() as u32;
        for option in options.into_iter().filter(|&option| option < placements) {
            digits[(option / size) as usize] = (option % size) as u8 + 1;
        }
        Grid::from_valid(&self.shape, &digits[..self.shape.cells()])
    }
}
