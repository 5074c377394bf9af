//! Canonical forms, duplicates, shuffles and true candidates.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard};

use super::row::{NoFinding, Put, each};
use super::{Case, Operation, Row, Sink, puzzles};
use crate::collection::{self, Classes, Error};
use crate::engines::{Solver, Status};
use crate::formats::write::Value;
use crate::search::unpoisoned;

options! {
    /// Gives each puzzle back, for a front end to convert.
    pub(crate) struct Echo {}

    pub(crate) struct Canonical {}

    /// Keeps the first of each class of equivalent puzzles: only its row is hoped for.
    pub(crate) struct Dedupe {
        #[serde(skip)]
        seen: Mutex<Seen>,
        #[serde(skip)]
        turn: Condvar,
    }

    pub(crate) struct Shuffle {
        pub(crate) seed: u64,
        /// One, if none is given.
        pub(crate) copies: Option<NonZeroU64>,
    }

    pub(crate) struct Candidates {
        /// Whether to find the single clues that would make a puzzle unique.
        pub(crate) fixes: bool,
    }
}

#[derive(Debug, Default)]
pub(crate) struct Seen {
    barred: Classes,
    classes: Classes,
    /// The number of the record whose turn it is.
    next: u64,
    pub(crate) kept: u64,
    pub(crate) repeats: u64,
    /// The puzzles that were dropped as barred.
    pub(crate) matches: u64,
}

impl Operation for Echo {
    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn run(&self, _: &mut Solver, cases: &[Case], sink: Sink) {
        let puzzles = puzzles(cases).map(Ok::<_, Error>);
        each(puzzles, sink, |_, puzzle, put| put(&Row::new(Value::Puzzle(puzzle), &[])));
    }
}

impl Operation for Canonical {
    fn columns(&self) -> &'static [&'static str] {
        &["canonical", "automorphisms"]
    }

    fn run(&self, _: &mut Solver, cases: &[Case], sink: Sink) {
        each(puzzles(cases).map(collection::canonical), sink, |_, class, put| {
            let values = [Value::Grid(class.form()), Value::Number(class.automorphisms().into())];
            put(&Row::new(values[0], &values))
        });
    }
}

impl Dedupe {
    pub(crate) fn seen(&self) -> MutexGuard<'_, Seen> {
        unpoisoned(self.seen.lock())
    }

    /// Starts a new run, which drops the equivalents of all that has been seen so far.
    pub(crate) fn bar(&self) {
        let mut seen = self.seen();
        *seen = Seen { barred: std::mem::take(&mut seen.classes), ..Seen::default() };
    }
}

impl Operation for Dedupe {
    fn columns(&self) -> &'static [&'static str] {
        &[]
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let next = self.seen().next;
        self.run_span(next..next, solver, cases, sink);
    }

    fn run_span(&self, span: Range<u64>, _: &mut Solver, cases: &[Case], sink: Sink) {
        let classes = Vec::from_iter(puzzles(cases).map(collection::canonical));
        let waited = self.turn.wait_while(self.seen(), |seen| seen.next != span.start);
        let seen = &mut *unpoisoned(waited);
        seen.next = span.end;
        self.turn.notify_all();
        each(classes, sink, |_, class, put| {
            let is_barred = seen.barred.contains(&class);
            let is_new = !is_barred && seen.classes.insert(&class);
            seen.matches += u64::from(is_barred);
            seen.repeats += u64::from(!is_barred && !is_new);
            seen.kept += u64::from(is_new);
            put(&Row { is_hoped_for: is_new, ..Row::new(Value::Absent, &[]) })
        });
    }
}

impl Shuffle {
    /// The copies are made as they are written, so that any number fits in memory.
    fn put_copies(&self, case: &Case, put: Put) -> Result<ControlFlow<()>, String> {
        let solution = case.answer.map(|answer| answer.grid()).transpose();
        let solution =
            solution.map_err(|it| format!("its solution can't be read: {it}"))?.flatten();
        if solution.is_some_and(|solution| solution.shape() != case.puzzle.shape()) {
            return Err("its solution is of another shape".into());
        }
        let transforms = collection::shuffles(case.puzzle.shape(), self.seed, case.index);
        let copies = 0..self.copies.map_or(1, u64::from);
        Ok(copies.zip(transforms.map_err(|it| it.to_string())?).try_for_each(|(_, transform)| {
            let (copy, solution) =
                (transform.apply(case.puzzle), solution.map(|it| transform.apply(it)));
            let values = [Value::Grid(&copy), solution.as_ref().map_or(Value::Absent, Value::Grid)];
            put(&Row::new(Value::Puzzle(&copy), &values))
        }))
    }
}

impl Operation for Shuffle {
    fn columns(&self) -> &'static [&'static str] {
        &["puzzle", "solution"]
    }

    fn is_unbounded(&self) -> bool {
        true
    }

    fn run(&self, _: &mut Solver, cases: &[Case], sink: Sink) {
        each(cases.iter().map(Ok::<_, Error>), sink, |_, case, put| {
            self.put_copies(case, put).unwrap_or_else(|cause| cause.put(put))
        });
    }
}

impl Operation for Candidates {
    fn columns(&self) -> &'static [&'static str] {
        &["candidates", "fixes"]
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let all = collection::candidates(solver, puzzles(cases));
        let wanted = all.iter().flatten().filter(|_| self.fixes);
        let mut fixes = collection::fixes(solver, wanted).into_iter();
        let with_fixes = |found: Result<collection::Candidates, Error>| -> Result<_, Error> {
            Ok((found?, fixes.next().transpose()?.unwrap_or_default()))
        };
        each(all.into_iter().map(with_fixes), sink, |_, (found, fixes), put| {
            let status = if found.is_unique() { Status::Unique } else { Status::Multiple };
            let values = [Value::Candidates(found.grid()), Value::Clues(&fixes)];
            put(&Row::new(values[0].with_rules(true), &values).proved(status))
        });
    }
}
