//! What a run has to tell about its records, beyond their results.

use crate::formats::Record;
use crate::formats::write::Value;
use crate::jobs::Row;
use crate::{Clash, Count, Estimate, Status};
use indicatif::HumanDuration;

use super::console::MESSAGE_CAP;
use super::{Console, Exit};

/// Something about one record that standard error should hear of.
#[derive(Debug)]
enum Remark {
    Invalid(String),
    Timeout,
    Clash(Clash),
    Interrupted(Count),
    Estimated(String),
}

/// How many records were of some kind, and where the first was.
#[derive(Debug, Default)]
struct Occurrences<Place> {
    records: u64,
    first: Option<Place>,
}

impl<Place> Occurrences<Place> {
    #[inline]
    fn add(&mut self, records: u64, place: impl FnOnce() -> Option<Place>) {
        self.records += records;
        self.first = self.first.take().or_else(place);
    }
}

/// A worker's notes on one batch. Places are line numbers.
#[derive(Debug, Default)]
pub(super) struct Notes {
    remarks: Vec<(u64, Remark)>,
    multiple: Occurrences<u64>,
    unsolvable: Occurrences<u64>,
    clashes: u64,
    /// The puzzles that may have a clue to spare.
    pub(super) unproven: u64,
    /// Whether some answer is not the hoped-for one.
    pub(super) is_negative: bool,
}

impl Notes {
    /// Notes what is to be said of a row that no search has settled.
    #[inline]
    pub(super) fn remark_on(&mut self, record: Record<'_>, row: &Row) {
        if let Value::Estimate(estimate) = row.answer {
            self.remarks.push((record.line(), Remark::Estimated(time_to_count(estimate))));
        } else if let Some(cause) = row.reason.filter(|_| row.is_invalid()) {
            self.remarks.push((record.line(), Remark::Invalid(cause.into())));
        }
    }

    /// Notes the bound that a count had reached at Ctrl-C.
    pub(super) fn interrupted(&mut self, line: u64, count: &Count) {
        self.remarks.push((line, Remark::Interrupted(count.clone())));
    }

    /// Notes what a search found for so many puzzles, one to a line from `line` on.
    #[inline(always)]
    pub(super) fn searched(
        &mut self,
        line: u64,
        puzzles: usize,
        status: Status,
        clash: impl Fn(usize) -> Option<Clash>,
    ) {
        match status {
            Status::Unique | Status::Solved => {}
            Status::Multiple => self.multiple.add(puzzles as u64, || Some(line)),
            Status::None => {
                (0..puzzles).for_each(|at| self.unsolvable(line + at as u64, &|| clash(at)))
            }
            _ => self.remarks.extend((line..).take(puzzles).map(|line| (line, Remark::Timeout))),
        }
    }

    #[cold]
    fn unsolvable(&mut self, line: u64, clash: &dyn Fn() -> Option<Clash>) {
        self.unsolvable.add(1, || Some(line));
        // Looking for a clash takes time, and past the cap none would be shown.
        if self.clashes <= MESSAGE_CAP
            && let Some(clash) = clash()
        {
            self.clashes += 1;
            self.remarks.push((line, Remark::Clash(clash)));
        }
    }
}

/// The notes on all batches so far. Places are `FILE:LINE`.
#[derive(Debug, Default)]
pub(super) struct Tally {
    invalid: Occurrences<String>,
    timeouts: Occurrences<String>,
    multiple: Occurrences<String>,
    unsolvable: Occurrences<String>,
    clashes: u64,
    unproven: u64,
    is_negative: bool,
}

impl Tally {
    /// Adds the notes on the next batch, and says what they hold about single records.
    pub(super) fn add(&mut self, file: &str, notes: Notes, console: &Console) {
        let place = |line: u64| format!("{file}:{line}");
        self.is_negative |= notes.is_negative;
        self.unproven += notes.unproven;
        self.multiple.add(notes.multiple.records, || notes.multiple.first.map(place));
        self.unsolvable.add(notes.unsolvable.records, || notes.unsolvable.first.map(place));
        for (line, remark) in notes.remarks {
            match remark {
                Remark::Invalid(cause) => {
                    self.invalid.add(1, || Some(place(line)));
                    console.complain(file, line, cause);
                }
                Remark::Timeout => {
                    self.timeouts.add(1, || Some(place(line)));
                    console.complain(file, line, "the search ran out of time");
                }
                Remark::Interrupted(count) => {
                    let (place, found) = (place(line), count.at_least());
                    console.print(format_args!("{place}: at least {found} solutions so far"));
                }
                Remark::Estimated(time) => console.say(format_args!("{}: {time}", place(line))),
                // A clash is no fault, and must not use up the room for those that are.
                Remark::Clash(clash) => {
                    self.clashes += 1;
                    if self.clashes <= MESSAGE_CAP {
                        console.print(format_args!("{}: {clash}", place(line)));
                    }
                }
            }
        }
    }

    pub(super) fn invalid_records(&self) -> u64 {
        self.invalid.records
    }

    /// Gives the closing totals and the exit code. `shows_solutions` tells that the results
    /// themselves don't reveal which puzzles have several.
    pub(super) fn close(&self, console: &Console, shows_solutions: bool) -> Exit {
        let total = |it: &Occurrences<String>, noun: &str, what| match (it.records, &it.first) {
            (_, None) => {}
            (1, Some(first)) => console.say(format_args!("1 {noun} {what}, at {first}")),
            (many, Some(first)) => {
                console.say(format_args!("{many} {noun}s {what}; the first is at {first}"));
            }
        };
        if shows_solutions {
            total(&self.multiple, "puzzle", "had multiple solutions");
        }
        if shows_solutions || self.clashes > MESSAGE_CAP {
            total(&self.unsolvable, "puzzle", "had no solution");
        }
        if self.timeouts.records > 1 {
            total(&self.timeouts, "puzzle", "ran out of time");
        }
        if self.invalid.records > 1 {
            total(&self.invalid, "record", "were invalid");
        }
        report_unproven(self.unproven, console);
        if self.invalid.records + self.timeouts.records > 0 {
            Exit::Incomplete
        } else if self.is_negative {
            Exit::Negative
        } else {
            Exit::Success
        }
    }
}

/// Owns up to the puzzles that may have a clue to spare.
pub(crate) fn report_unproven(puzzles: u64, console: &Console) {
    let subject = match puzzles {
        0 => return,
        1 => "1 puzzle is".to_owned(),
        _ => format!("{puzzles} puzzles are"),
    };
    console.say(format_args!(
        "{subject} unique but perhaps not minimal: clues that took too much work to decide were kept"
    ));
}

pub(crate) fn time_to_count(estimate: &Estimate) -> String {
    match estimate.time_to_count() {
        Some(time) => format!("the exact count might take {}", HumanDuration(time)),
        None => "the exact count is out of reach, as far as the probes can tell".into(),
    }
}
