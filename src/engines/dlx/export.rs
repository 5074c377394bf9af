//! A puzzle's matrix as text, for other solvers.

use std::io::{self, BufWriter, Write};

use super::encoding::Encoding;
use crate::cover::{Matrix, write_matrix};
use crate::sudoku::Grid;

impl Grid {
    /// Writes the puzzle's exact-cover matrix in the format of Knuth's DLX programs.
    ///
    /// The items are the cells (`pA1`), and each digit in each row (`rA.5`), column (`c1.5`), box
    /// or region (`b1.5`), and diagonal or window (`x1.5`). There is an option for each digit that
    /// a cell's given or pencilmarks allow, in reading order.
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
        write_matrix(&allowed, &encoding.item_names(), |_| '?', &mut output)?;
        output.flush()
    }

    /// Writes the puzzle as DIMACS CNF, with one model for each solution.
    ///
    /// With `n` digits, and cells counted from 0 in reading order, the variable `cell * n + digit`
    /// is true if the cell holds the digit.
    pub fn write_cnf(&self, output: impl Write) -> io::Result<()> {
        let (encoding, size) = (Encoding::new(self.shape()), self.shape().size());
        let matrix = encoding.matrix();
        let mut holders = vec![Vec::new(); matrix.items().len()];
        for (variable, entries) in (1..).zip(matrix.options()) {
            entries.iter().for_each(|entry| holders[entry.item as usize].push(variable));
        }
        let variables = matrix.option_count();
        let ruled_out: Vec<usize> = (1..=variables).filter(|&v| !self.allows(v - 1)).collect();
        let clauses = holders.len() * (1 + size * (size - 1) / 2) + ruled_out.len();

        let mut output = BufWriter::new(output);
        writeln!(
            output,
            "c {} Sudoku: variable = {size} * cell + digit, with cells from 0",
            self.shape()
        )?;
        writeln!(output, "p cnf {variables} {clauses}")?;
        ruled_out.iter().try_for_each(|variable| writeln!(output, "-{variable} 0"))?;
        for holders in &holders {
            holders.iter().try_for_each(|variable: &usize| write!(output, "{variable} "))?;
            writeln!(output, "0")?;
            for (place, a) in holders.iter().enumerate() {
                holders[place + 1..].iter().try_for_each(|b| writeln!(output, "-{a} -{b} 0"))?;
            }
        }
        output.flush()
    }

    /// Whether an option's digit is a candidate of its cell.
    fn allows(&self, option: usize) -> bool {
        let size = self.shape().size();
        self.candidates(option / size) >> (option % size) & 1 == 1
    }
}
