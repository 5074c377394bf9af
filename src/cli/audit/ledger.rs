//! What `verify` prints: a line for each fault, and the totals.

use std::io::Write;

use anyhow::ensure;
use dlxs::Stop;
use dlxs::audit::{Fault, Totals};

use super::rows::{Rows, rival_column};
use super::text::percent;
use crate::common::{Console, Exit, Output, Source};

/// The findings so far, and where they go.
pub(super) struct Ledger<'a> {
    puzzle_file: String,
    answer_file: Option<String>,
    totals: Totals,
    extra: u64,
    unreadable: u64,
    /// A warning that the user may have meant another column than the one judged.
    rival: Option<String>,
    output: Output,
    console: &'a Console,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(
        puzzles: &Source,
        answers: Option<&Source>,
        output: Output,
        console: &'a Console,
    ) -> Self {
        let (puzzle_file, answer_file) = (puzzles.name(), answers.map(Source::name));
        let (totals, extra, unreadable, rival) = Default::default();
        Self { puzzle_file, answer_file, totals, extra, unreadable, rival, output, console }
    }

    pub(super) fn enter(&mut self, rows: &mut Rows) -> anyhow::Result<()> {
        ensure!(!self.console.monitor().is_cancelled(), Stop::Cancelled);
        let verdicts = rows.verdicts.take().transpose()?.unwrap_or_default();
        if self.answer_file.is_none() && self.totals.puzzles() == 0 {
            self.rival = rows.readable().next().and_then(|it| rival_column(it, it.grid().ok()?));
        }
        let puzzle_file = &self.puzzle_file;
        for record in rows.records.iter() {
            if let Err(cause) = record.grid() {
                self.console.complain(puzzle_file, record.line(), cause);
                self.unreadable += 1;
            }
        }
        let mut faults = verdicts.faults().iter().peekable();
        for (index, record) in rows.readable().enumerate() {
            let Some((_, fault)) = faults.next_if(|&&(row, _)| row == index) else { continue };
            let line = record.line();
            let (file, answer_line) = match &self.answer_file {
                Some(file) => (file, rows.answers[index].0),
                None => (puzzle_file, line),
            };
            if *fault == Fault::Undecided {
                self.console.complain(file, answer_line, fault);
            } else if (file, answer_line) == (puzzle_file, line) {
                writeln!(self.output, "{file}:{line}: {fault}")?;
            } else {
                writeln!(
                    self.output,
                    "{file}:{answer_line}: {fault} (puzzle {puzzle_file}:{line})"
                )?;
            }
        }
        self.totals += *verdicts.totals();
        self.console.advance(rows.records.len() as u64);
        Ok(self.output.flush()?)
    }

    pub(super) fn enter_extra(&mut self, line: u64) -> anyhow::Result<()> {
        ensure!(!self.console.monitor().is_cancelled(), Stop::Cancelled);
        self.extra += 1;
        let file = self.answer_file.as_ref().unwrap_or(&self.puzzle_file);
        Ok(writeln!(self.output, "{file}:{line}: {}", Fault::Extra)?)
    }

    /// Prints the totals. `rival` is the warning about a second file's columns, if there is one.
    pub(super) fn close(mut self, rival: Option<String>) -> anyhow::Result<Exit> {
        self.output.flush()?;
        let totals = &self.totals;
        let share =
            |(right, all), of: &str| format!("{right} of {all} {of} ({})", percent(right, all));
        let counts = [
            (totals.wrong(), "wrong"),
            (totals.malformed(), "malformed"),
            (totals.missing(), "missing"),
            (self.extra, "extra"),
            (totals.undecided(), "undecided"),
            (self.unreadable, "not judged, as the puzzle is invalid"),
        ];
        let mut summary = share((totals.right(), totals.puzzles()), "puzzles right");
        for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
            summary += &format!(", {count} {what}");
        }
        if totals.puzzles() + self.unreadable > 0 {
            self.console.say(summary);
        }
        if let Some((cells, blanks)) = totals.cells().zip(totals.blanks()) {
            self.console.say(share(cells, "cells right") + ", " + &share(blanks, "blanks"));
        }
        if self.answer_file.is_none()
            && totals.missing() > 0
            && totals.missing() == totals.puzzles()
        {
            self.console.say("no solution or count column: give ANSWERS, or --answer-column");
        } else if self.answer_file.is_some()
            && totals.missing() + self.extra > 0
            && totals.wrong() > 0
        {
            self.console.say("answers go by position, so one dropped or added shifts all after it");
        }
        if let Some(advice) = self.rival.take().or(rival) {
            self.console.say(advice);
        }
        let exit = if self.unreadable + totals.undecided() > 0 {
            Exit::Incomplete
        } else if totals.right() < totals.puzzles() || self.extra > 0 {
            Exit::Negative
        } else {
            Exit::Success
        };
        self.output.finish(exit)
    }
}
