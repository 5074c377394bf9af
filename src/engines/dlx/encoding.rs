//! A Sudoku as an exact-cover matrix.
//!
//! With `n` digits, option `cell * n + digit - 1` puts a digit in a cell. It holds the item of that
//! cell, and the item of that digit in each unit (row, column, box, ...) that the cell is in. A
//! classic 9x9 grid thus has 81 + 27 * 9 = 324 items, and 729 options.

use std::sync::Arc;

use crate::cover::{Entry, Item, Matrix, Step};
use crate::sudoku::{Cell, Grid, Shape};

/// The matrix of one shape's empty grid.
#[derive(Debug)]
pub(super) struct Encoding {
    shape: Shape,
    matrix: Arc<Matrix>,
    /// Per item, whether a given holds it: scratch for [`premises`](Self::premises).
    held: Vec<bool>,
}

impl Encoding {
    pub(super) fn new(shape: &Shape) -> Self {
        let (size, cells, units) = (shape.size(), shape.cells(), shape.units());
        let mut units_of = vec![Vec::new(); cells];
        for (unit, members) in units.iter().enumerate() {
            members.iter().for_each(|&cell| units_of[cell].push(unit));
        }
        let mut matrix = Matrix::default();
        for _ in 0..cells + units.len() * size {
            matrix.push_item(Item::PRIMARY);
        }
        for (cell, units) in units_of.iter().enumerate() {
            for digit in 0..size {
                let in_units = units.iter().map(|unit| cells + unit * size + digit);
                matrix.push_option([cell].into_iter().chain(in_units).map(Entry::plain));
            }
        }
        let held = vec![false; matrix.items().len()];
        Self { shape: shape.clone(), matrix: Arc::new(matrix), held }
    }

    pub(super) fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(super) fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    /// The items' names, in order. None is longer than the eight bytes that Knuth's programs take.
    pub(super) fn item_names(&self) -> Vec<String> {
        let (size, cells) = (self.shape.size(), self.shape.cells());
        let name = |item: usize| {
            let Some(in_units) = item.checked_sub(cells) else {
                return format!("p{}", Cell::at(item, size));
            };
            let (unit, digit) = (in_units / size, in_units % size + 1);
            match unit / size {
                0 => format!("r{}.{digit}", char::from(b'A' + unit as u8)),
                1 => format!("c{}.{digit}", unit - size + 1),
                2 => format!("b{}.{digit}", unit - 2 * size + 1),
                _ => format!("x{}.{digit}", unit - 3 * size + 1),
            }
        };
        (0..self.matrix.items().len()).map(name).collect()
    }

    /// The puzzle with more givens: the options that `steps` take.
    pub(super) fn narrow(&self, puzzle: &Grid, steps: &[Step]) -> Grid {
        let size = self.shape.size() as u32;
        let mut masks: Vec<u32> = (0..self.shape.cells()).map(|c| puzzle.candidates(c)).collect();
        for step in steps {
            if let Step::Take(option) = step {
                masks[(option / size) as usize] = 1 << (option % size);
            }
        }
        Grid::with_candidates(&self.shape, &masks)
            .expect("the masks come from a grid of this shape")
    }

    /// Replaces `steps` with those that turn the empty grid into the puzzle.
    pub(super) fn premises(&mut self, puzzle: &Grid, steps: &mut Vec<Step>) {
        let size = self.shape.size();
        let option = |cell: usize, digit: usize| (cell * size + digit) as u32;
        steps.clear();
        for (cell, mask) in puzzle.pencilmarks().unwrap_or_default().iter().enumerate() {
            let ruled_out = (0..size).filter(|digit| mask >> digit & 1 == 0);
            steps.extend(ruled_out.map(|digit| Step::Skip(option(cell, digit))));
        }
        self.held.fill(false);
        for (cell, &digit) in puzzle.digits().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let given = option(cell, usize::from(digit) - 1);
            for entry in self.matrix.option(given) {
                if std::mem::replace(&mut self.held[entry.item as usize], true) {
                    // A given that clashes is not live, so it can't be taken. A cell with no
                    // candidate says the same.
                    steps.clear();
                    return steps.extend((0..size).map(|digit| Step::Skip(option(cell, digit))));
                }
            }
            steps.push(Step::Take(given));
        }
    }

    /// The grid whose givens are these options.
    pub(super) fn decode(&self, options: impl IntoIterator<Item = u32>) -> Grid {
        let (size, mut digits) = (self.shape.size() as u32, [0; 25 * 25]);
        for option in options {
            digits[(option / size) as usize] = (option % size) as u8 + 1;
        }
        Grid::from_valid(&self.shape, &digits[..self.shape.cells()])
    }
}
