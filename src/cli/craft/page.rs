//! Printing an explanation, each step below the one before.

use std::io::{self, Write};

use dlxs::craft::{Explanation, StepKind};
use dlxs::formats::Symbols;

use super::audience::{Audience, Moment};
use super::pencilmarks::Sheet;
use crate::common::Output;

/// An explanation as text, indented by the guesses that each step rests on.
pub(super) struct Page<'a> {
    pub(super) output: &'a mut Output,
    pub(super) symbols: &'a Symbols,
}

impl Page<'_> {
    pub(super) fn grid(
        &mut self,
        title: &str,
        of: &Explanation,
        candidates: &[u32],
    ) -> io::Result<()> {
        let sheet = Sheet::new(of.grid().shape(), self.symbols, candidates);
        writeln!(self.output, "{title}\n\n{}\n", sheet.draw(candidates))
    }
}

impl Audience for Page<'_> {
    fn step(&mut self, moment: &Moment<'_>) -> io::Result<()> {
        let Moment { number, step, words, candidates_before, after } = moment;
        let is_guess = step.kind() == StepKind::Guess;
        let depth = after.guesses().len() - usize::from(is_guess);
        if is_guess && *number == 1 {
            writeln!(self.output, "Logic is stuck at once.\n")?;
        } else if is_guess && depth == 0 {
            self.grid("\nLogic is stuck here:", after, candidates_before)?;
        }
        writeln!(self.output, "{number:>3}. {:indent$}{words}", "", indent = 2 * depth)
    }

    fn end(&mut self, end: &Explanation, verdict: &str) -> io::Result<()> {
        if end.solution().is_some() {
            let candidates = end.candidates();
            let sheet = Sheet::new(end.grid().shape(), self.symbols, &candidates);
            writeln!(self.output, "\n{}", sheet.draw(&candidates))?;
        }
        writeln!(self.output, "\n{verdict}")
    }
}
