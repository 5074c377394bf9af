//! How `verify` ends: with the answers that are left over, and the totals.

use super::text::percent;
use crate::audit::{Fault, Totals};
use crate::cli::common::{Console, Ending, Exit};
use crate::formats::write::Value;

pub(super) struct Scorecard<'a> {
    pub(super) answer_file: Option<String>,
    pub(super) totals: Totals,
    pub(super) extra: u64,
    pub(super) console: &'a Console,
}

impl Scorecard<'_> {
    /// Enters an answer that has no puzzle.
    pub(super) fn enter_extra(&mut self, line: u64, ending: &mut Ending) -> anyhow::Result<()> {
        self.extra += 1;
        let (file, reason) = (self.answer_file.as_deref().unwrap_or_default(), Fault::Extra);
        let fields = [
            ("verdict", Value::Text(reason.name())),
            ("fault", Value::Text(reason.name())),
            ("answer_line", Value::Number(line)),
            ("reason", Value::Text(&reason.to_string())),
        ];
        Ok(ending.row(Value::Text(&format!("{file}:{line}: {reason}")), &fields)?)
    }

    /// Prints the totals.
    pub(super) fn close(self, ending: Ending) -> anyhow::Result<Exit> {
        let (totals, unreadable) = (&self.totals, ending.invalid_records);
        let share =
            |(right, all), of: &str| format!("{right} of {all} {of} ({})", percent(right, all));
        let counts = [
            (totals.wrong(), "wrong"),
            (totals.malformed(), "malformed"),
            (totals.missing(), "missing"),
            (self.extra, "extra"),
            (totals.undecided(), "undecided"),
            (unreadable, "not judged, as the puzzle is invalid"),
        ];
        let mut summary = share((totals.right(), totals.puzzles()), "puzzles right");
        for (count, what) in counts.into_iter().filter(|&(count, _)| count > 0) {
            summary += &format!(", {count} {what}");
        }
        if totals.puzzles() + unreadable > 0 {
            self.console.say(summary);
        }
        if let Some((cells, blanks)) = totals.cells().zip(totals.blanks()) {
            self.console.say(share(cells, "cells right") + ", " + &share(blanks, "blanks"));
        }
        if self.answer_file.is_none()
            && totals.missing() > 0
            && totals.missing() == totals.puzzles()
        {
            self.console
                .say("no solution or count column: give ANSWERS, or a name to --answer-column");
        } else if self.answer_file.is_some()
            && totals.missing() + self.extra > 0
            && totals.wrong() > 0
        {
            self.console.say("answers go by position, so one dropped or added shifts all after it");
        }
        ending.finish(if self.extra > 0 { Exit::Negative } else { Exit::Success })
    }
}
