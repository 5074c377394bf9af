//! Printing an explanation, each step below the one before.

use std::io::{self, Write};

use crate::formats::Symbols;

use super::pencilmarks::Sheet;
use super::view::{Emphasis, ShownStep, Snapshot, View};
use crate::cli::common::Output;

/// An explanation as text, indented by the guesses that each step rests on.
pub(super) struct Page<'a> {
    output: &'a mut Output,
    symbols: &'a Symbols,
}

impl<'a> Page<'a> {
    pub(super) fn open(
        output: &'a mut Output,
        title: &str,
        (start, symbols): (&Snapshot, &'a Symbols),
    ) -> io::Result<Self> {
        let mut page = Self { output, symbols };
        page.grid(title, start)?;
        Ok(page)
    }

    fn grid(&mut self, title: &str, now: &Snapshot) -> io::Result<()> {
        writeln!(self.output, "{title}\n\n{}\n", self.draw(now))
    }

    fn draw(&self, now: &Snapshot) -> String {
        Sheet::new(now.grid.shape(), self.symbols, &now.candidates).draw(&now.candidates)
    }
}

impl View for Page<'_> {
    fn step(&mut self, step: &ShownStep<'_>) -> io::Result<()> {
        let ShownStep { number, words, emphasis, before, after, .. } = step;
        let depth = after.guesses.len() - usize::from(*emphasis == Emphasis::Guess);
        match (emphasis, number, depth) {
            (Emphasis::Guess, 1, _) => writeln!(self.output, "Logic is stuck at once.\n")?,
            (Emphasis::Guess, _, 0) => self.grid("\nLogic is stuck here:", before)?,
            (Emphasis::HardestYet, 2.., _) => self.grid("\nThe hardest step so far:", before)?,
            (Emphasis::None | Emphasis::Guess | Emphasis::HardestYet, ..) => {}
        }
        writeln!(self.output, "{number:>3}. {:indent$}{words}", "", indent = 2 * depth)
    }

    fn end(&mut self, end: &Snapshot, is_solved: bool, verdict: &str) -> io::Result<()> {
        if is_solved {
            writeln!(self.output, "\n{}", self.draw(end))?;
        }
        writeln!(self.output, "\n{verdict}")
    }
}
