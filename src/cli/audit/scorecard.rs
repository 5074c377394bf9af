//! What `verify` prints: a line for each fault or a row for each answer, and the totals.

use crate::audit::{Fault, Totals, Verdict};
use crate::formats::write::Value;

use super::text::percent;
use crate::cli::common::{Console, Ending, Exit, Reply};

/// The columns of `csv` and `jsonl`, after `verdict`.
pub(super) const COLUMNS: [&str; 5] =
    ["fault", "cells_right", "cells_wrong", "cells_blank", "answer_line"];

/// The verdicts so far.
pub(super) struct Scorecard<'a> {
    answer_file: Option<String>,
    totals: Totals,
    extra: u64,
    console: &'a Console,
}

impl<'a> Scorecard<'a> {
    pub(super) fn new(answer_file: Option<String>, console: &'a Console) -> Self {
        Self { answer_file, totals: Totals::default(), extra: 0, console }
    }

    /// Enters the verdict on the answer that starts at `line` of its file.
    #[inline]
    pub(super) fn enter(&mut self, line: u64, verdict: &Verdict, reply: &mut Reply<'_>) {
        self.totals.add(reply.puzzle(), verdict);
        if verdict.fault().is_some() || reply.format().has_fields() {
            self.write(line, verdict, reply);
        }
    }

    fn write(&self, line: u64, verdict: &Verdict, reply: &mut Reply<'_>) {
        let (fault, puzzle_place) = (verdict.fault(), (reply.file(), reply.record().line()));
        let file = self.answer_file.as_deref().unwrap_or(reply.file());
        if fault == Some(&Fault::Undecided) {
            if reply.flush().is_break() {
                return;
            }
            self.console.complain(file, line, Fault::Undecided);
        }
        if reply.format().has_fields() {
            let cells = verdict.cells().map(|it| [it.right, it.wrong, it.blank]);
            let [right, wrong, blank] =
                cells.map_or([Value::Absent; 3], |cells| cells.map(|n| Value::Number(n.into())));
            let name = fault.map_or(Value::Absent, |fault| Value::Text(fault.name()));
            let line =
                if fault == Some(&Fault::Missing) { Value::Absent } else { Value::Number(line) };
            let reason = fault.map(Fault::to_string);
            reply.set_word(verdict.name());
            reply.row_with_reason(
                Value::Absent,
                &[name, right, wrong, blank, line],
                reason.as_deref(),
            );
        } else if let Some(fault) = fault.filter(|&fault| *fault != Fault::Undecided) {
            let mut text = format!("{file}:{line}: {fault}");
            if (file, line) != puzzle_place {
                text += &format!(" (puzzle {}:{})", puzzle_place.0, puzzle_place.1);
            }
            reply.row(Value::Text(&text), &[]);
        }
    }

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
        let exit = if totals.undecided() > 0 {
            Exit::Incomplete
        } else if totals.right() < totals.puzzles() || self.extra > 0 {
            Exit::Negative
        } else {
            Exit::Success
        };
        ending.finish(exit)
    }
}
