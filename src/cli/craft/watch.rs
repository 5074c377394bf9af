//! Playing an explanation on a terminal, each step drawn over the one before.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use crate::craft::{Explanation, Step};
use crate::formats::Symbols;
use crate::{Cell, Monitor};

use super::pencilmarks::Layout;
use super::walkthrough::{View, is_guess};
use crate::cli::common::Output;

// Attributes in place of colours, so that the drawing reads well under any theme.
const WRITTEN: &str = "\x1b[1m";
const PENCILLED: &str = "\x1b[2m";
const JUST_WRITTEN: &str = "\x1b[1;7m";
const JUST_ERASED: &str = "\x1b[4;7;9m";
const PLAIN: &str = "\x1b[0m";

const CLEAR_SCREEN: &str = "\x1b[2J";
const GO_HOME: &str = "\x1b[H";
const CLEAR_LINE_END: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// In characters. A longer reason would scroll the grid off a terminal of 80 by 24.
const LONGEST_CAPTION: usize = 460;

/// How soon a pause notices Ctrl-C.
const NAP: Duration = Duration::from_millis(20);

/// A terminal on which one puzzle is played. It needs no restoring, however the run ends.
pub(super) struct Screen<'a> {
    output: &'a mut Output,
    title: &'a str,
    symbols: &'a Symbols,
    layout: Layout,
    delay: Duration,
    monitor: &'a Monitor,
}

impl<'a> Screen<'a> {
    pub(super) fn open(
        output: &'a mut Output,
        title: &'a str,
        (start, symbols): (&Explanation, &'a Symbols),
        delay: Duration,
        monitor: &'a Monitor,
    ) -> io::Result<Self> {
        output.write_all(CLEAR_SCREEN.as_bytes())?;
        let layout = Layout::new(start.grid().shape(), symbols, &start.candidates());
        let mut screen = Self { output, title, symbols, layout, delay, monitor };
        screen.show(start, &[], None, "The candidates")?;
        Ok(screen)
    }

    /// Draws the grid with a step's changes picked out, and pauses.
    fn show(
        &mut self,
        now: &Explanation,
        erased: &[(Cell, u8)],
        written: Option<Cell>,
        caption: &str,
    ) -> io::Result<()> {
        let (grid, mut candidates) = (now.grid(), now.candidates());
        let index = |cell: Cell| cell.row() * grid.shape().size() + cell.column();
        for &(cell, digit) in erased {
            candidates[index(cell)] |= 1 << (digit - 1);
        }
        let drawing = self.layout.draw_styled(&candidates, |cell, digit, text| {
            let style = if written.map(index) == Some(cell) {
                JUST_WRITTEN
            } else if erased.iter().any(|&(at, lost)| (index(at), lost) == (cell, digit)) {
                JUST_ERASED
            } else if grid.digits()[cell] == 0 {
                PENCILLED
            } else {
                WRITTEN
            };
            format!("{style}{text}{PLAIN}")
        });
        let guesses: Vec<String> = now.guesses().map(|(cell, _)| cell.to_string()).collect();
        let footer = match guesses.as_slice() {
            [] => String::new(),
            cells => format!("Guessed so far: {}\n", cells.join(", ")),
        };
        let page = format!("{}\n\n{drawing}\n\n{caption}\n{footer}", self.title);
        let page = page.replace('\n', &format!("{CLEAR_LINE_END}\n"));
        write!(self.output, "{GO_HOME}{page}{CLEAR_BELOW}")?;
        self.output.flush()?;

        let start = Instant::now();
        while !self.monitor.is_cancelled() && start.elapsed() < self.delay {
            thread::sleep(NAP.min(self.delay));
        }
        Ok(())
    }
}

impl View for Screen<'_> {
    fn step(&mut self, number: u64, step: &Step, now: &Explanation) -> io::Result<()> {
        let words = step.describe(self.symbols);
        let stuck = if is_guess(step) { "Logic is stuck. " } else { "" };
        let caption = match words.char_indices().nth(LONGEST_CAPTION) {
            Some((cut, _)) => format!("{number}. {} ...", &words[..cut]),
            None => format!("{stuck}{number}. {words}"),
        };
        self.show(now, step.eliminated(), step.placed().map(|(cell, _)| cell), &caption)
    }

    fn end(&mut self, now: &Explanation, verdict: &str) -> io::Result<()> {
        self.show(now, &[], None, verdict)
    }
}
