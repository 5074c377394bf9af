//! A puzzle's matrix as text, for other solvers.

use std::io::{self, BufWriter, Write};

use super::Encoding;
use crate::cover::{Matrix, write_cnf, write_matrix};
use crate::sudoku::{Grid, Shape, Variant};

impl Grid {
    /// Writes the puzzle's exact-cover matrix in the format of Knuth's DLX programs.
    ///
    /// The items are the cells (`pA1`), and each digit in each row (`rA.5`), column (`c1.5`), box
    /// or region (`b1.5`), diagonal, window or disjoint group (`x1.5`), and unit of a samurai
    /// (`u1.5`). There is an option for each digit that a cell's given or pencilmarks allow, in
    /// reading order. The options and items (`y1`) of any other rules follow.
    pub fn write_dlx(&self, output: impl Write) -> io::Result<()> {
        let encoding = Encoding::new(self.shape());
        let mut allowed = Matrix::default();
        for &item in encoding.matrix().items() {
            allowed.push_item(item);
        }
        for (option, entries) in encoding.matrix().options().enumerate() {
            if self.allows(option) {
                allowed.push_option(entries.iter().copied());
            }
        }
        let mut output = BufWriter::new(output);
        writeln!(output, "| {} Sudoku", self.shape())?;
        let names = item_names(self.shape(), allowed.items().len());
        write_matrix(&allowed, &names, |_| '?', &[], &mut output)?;
        output.flush()
    }

    /// Writes the puzzle as DIMACS CNF, with one model for each solution.
    ///
    /// With `n` digits, and cells counted from 0 in reading order, the variable `cell * n + digit`
    /// is true if the cell holds the digit. Any further variables are determined by those.
    pub fn write_cnf(&self, output: impl Write) -> io::Result<()> {
        let (shape, encoding) = (self.shape(), Encoding::new(self.shape()));
        let size = shape.size();
        let comment =
            format!("c {shape} Sudoku: variable = {size} * cell + digit, with cells from 0\n");
        write_cnf(encoding.matrix(), |option| self.allows(option), usize::MAX, &comment, output)
    }

    /// Whether the givens and pencilmarks leave an option open.
    fn allows(&self, option: usize) -> bool {
        let (cell, digit) = (option / self.shape().size(), option % self.shape().size());
        cell >= self.shape().cells() || self.candidates(cell) >> digit & 1 == 1
    }
}

/// Names for so many items. None is longer than the eight bytes that Knuth's programs take.
fn item_names(shape: &Shape, items: usize) -> Vec<String> {
    let size = shape.size();
    let unit_name = |unit: usize| match unit / size {
        _ if shape.has(Variant::Samurai) => format!("u{}", unit + 1),
        0 => format!("r{}", char::from(b'A' + unit as u8)),
        1 => format!("c{}", unit - size + 1),
        2 => format!("b{}", unit - 2 * size + 1),
        _ => format!("x{}", unit - 3 * size + 1),
    };
    let cells = (0..shape.cells()).map(|cell| format!("p{}", shape.cell(cell)));
    let in_units = (0..shape.units().len() * size)
        .map(|item| format!("{}.{}", unit_name(item / size), item % size + 1));
    cells.chain(in_units).chain((1..).map(|item| format!("y{item}"))).take(items).collect()
}
