//! Rows as C's structs, and the memory that their strings point into.

use std::ffi::{CStr, c_char};

use dlxs::formats::Symbols;
use dlxs::formats::write::Value;
use dlxs::jobs::Row;
use dlxs::{Count, Stop};

use crate::Solver;

/// What a search proved. Only NONE, UNIQUE and MULTIPLE mean that it finished.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "C's names are global")]
pub enum Status {
    /// The puzzle can't be read, searched or made. The message says why.
    DlxsInvalid = 0,
    /// There is no solution.
    DlxsNone = 1,
    /// There is exactly one.
    DlxsUnique = 2,
    /// There are at least two.
    DlxsMultiple = 3,
    /// It reached its limit, or the callback stopped it. There may be more solutions.
    DlxsStopped = 4,
    /// It ran out of time.
    DlxsTimeout = 5,
}

impl From<dlxs::Status> for Status {
    fn from(status: dlxs::Status) -> Self {
        match status {
            dlxs::Status::None => Self::DlxsNone,
            dlxs::Status::Unique => Self::DlxsUnique,
            dlxs::Status::Multiple => Self::DlxsMultiple,
            dlxs::Status::Solved => Self::DlxsStopped,
            _ => Self::DlxsTimeout,
        }
    }
}

/// The result for one puzzle or problem. Its strings are never NULL.
#[repr(C)]
pub struct Outcome {
    /// Look at this first.
    pub status: Status,
    /// From a count or a list, the solutions found, and else 0. UINT64_MAX means "see the text".
    pub count: u64,
    /// A solution, a new puzzle, a count of any size, or "". A count that was cut short ends in "+".
    pub text: *const c_char,
    /// Why it is invalid; or warnings, one a line, of what was left out or assumed; or "".
    pub message: *const c_char,
}

/// An [`Outcome`] whose strings are places in a sheet, which may still grow.
#[derive(Clone, Copy)]
struct Entry {
    status: Status,
    count: u64,
    text: usize,
    message: usize,
}

/// The results of consecutive puzzles.
pub(crate) struct Sheet {
    entries: Vec<Entry>,
    /// Strings that end in NUL, of which the first is empty.
    strings: Vec<u8>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { entries: Vec::new(), strings: vec![0] }
    }
}

impl Sheet {
    pub(crate) fn add_row(&mut self, row: &Row, symbols: &Symbols) {
        if let Value::Count(count) = row.answer {
            return self.add_count(count);
        }
        let status = row.status.map_or(Status::DlxsInvalid, Status::from);
        let text = self.keep(row.answer.with_rules(false), symbols);
        let message = self.keep(row.reason.map_or(Value::Absent, Value::Text), symbols);
        self.entries.push(Entry { status, count: 0, text, message });
    }

    pub(crate) fn add_count(&mut self, count: &Count) {
        // A count at its limit is `multiple` too, which would pass for a finished one.
        let status = match count.stopped_by() {
            Some(Stop::Limit) => Status::DlxsStopped,
            _ => dlxs::Status::from(count).into(),
        };
        let text = self.keep(Value::Text(&count.to_string()), &Symbols::default());
        let count = count.at_least_u64().unwrap_or(u64::MAX);
        self.entries.push(Entry { status, count, text, message: 0 });
    }

    pub(crate) fn add_status(&mut self, status: Status) {
        self.entries.push(Entry { status, count: 0, text: 0, message: 0 });
    }

    /// Puts a line below an entry's message.
    pub(crate) fn add_warning(&mut self, at: usize, warning: &str) {
        let earlier = CStr::from_bytes_until_nul(&self.strings[self.entries[at].message..]);
        let lines = format!("{}\n{warning}", earlier.unwrap_or_default().to_string_lossy());
        self.entries[at].message = self.keep(Value::Text(lines.trim_start()), &Symbols::default());
    }

    /// Repeats the last entry, which says why there are no more, until there are so many.
    pub(crate) fn pad_to(&mut self, length: usize) {
        if let Some(&last) = self.entries.last() {
            self.entries.resize(length, last);
        }
    }

    fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        let string = |at: usize| self.strings[at..].as_ptr().cast();
        self.entries.iter().map(move |&Entry { status, count, text, message }| Outcome {
            status,
            count,
            text: string(text),
            message: string(message),
        })
    }

    fn keep(&mut self, value: Value, symbols: &Symbols) -> usize {
        if matches!(value, Value::Absent) {
            return 0;
        }
        let start = self.strings.len();
        value.append(symbols, &mut self.strings);
        self.strings.push(0);
        start
    }
}

impl Solver {
    /// Writes the results, and only now frees the earlier strings, which may have been the input.
    pub(crate) unsafe fn hand_over(&mut self, sheets: Vec<Sheet>, n: usize, results: *mut Outcome) {
        assert_eq!(sheets.iter().map(|it| it.entries.len()).sum::<usize>(), n, "results");
        self.sheets = sheets;
        for (at, outcome) in self.sheets.iter().flat_map(Sheet::outcomes).enumerate() {
            unsafe { results.add(at).write(outcome) };
        }
    }
}
