//! Printing an explanation, each step below the one before.

use std::io::{self, Write};

use crate::Shape;
use crate::craft::se::Rating;
use crate::craft::{Explanation, Step};
use crate::formats::Symbols;

use super::pencilmarks::Layout;
use super::walkthrough::{View, is_guess};
use crate::cli::common::Output;

/// Up to this rating, a step can be seen without pencilmarks.
const WITHOUT_PENCILMARKS: Rating = Rating::from_tenths(25);

/// An explanation as text, indented by the guesses that each step rests on.
pub(super) struct Page<'a> {
    output: &'a mut Output,
    symbols: &'a Symbols,
    shape: Shape,
    /// After the latest step that was printed.
    candidates: Vec<u32>,
    /// The candidates are drawn before a step that is harder than this.
    hardest: Rating,
}

impl<'a> Page<'a> {
    pub(super) fn open(
        output: &'a mut Output,
        title: &str,
        (start, symbols): (&Explanation, &'a Symbols),
    ) -> io::Result<Self> {
        let (shape, candidates) = (start.grid().shape().clone(), start.candidates());
        let mut page = Self { output, symbols, shape, candidates, hardest: WITHOUT_PENCILMARKS };
        page.grid(title)?;
        Ok(page)
    }

    fn grid(&mut self, title: &str) -> io::Result<()> {
        writeln!(self.output, "{title}\n\n{}\n", self.draw())
    }

    fn draw(&self) -> String {
        Layout::new(&self.shape, self.symbols, &self.candidates).draw(&self.candidates)
    }
}

impl View for Page<'_> {
    fn step(&mut self, number: u64, step: &Step, now: &Explanation) -> io::Result<()> {
        let depth = now.guesses().len() - usize::from(is_guess(step));
        let rating = step.rating().unwrap_or_default();
        match (is_guess(step), number, depth) {
            (true, 1, _) => writeln!(self.output, "Logic is stuck at once.\n")?,
            (true, _, 0) => self.grid("\nLogic is stuck here:")?,
            (_, 2.., _) if rating > self.hardest => self.grid("\nThe hardest step so far:")?,
            _ => {}
        }
        (self.candidates, self.hardest) = (now.candidates(), self.hardest.max(rating));
        let words = step.describe(self.symbols);
        writeln!(self.output, "{number:>3}. {:indent$}{words}", "", indent = 2 * depth)
    }

    fn end(&mut self, now: &Explanation, verdict: &str) -> io::Result<()> {
        if now.solution().is_some() {
            writeln!(self.output, "\n{}", self.draw())?;
        }
        writeln!(self.output, "\n{verdict}")
    }
}
