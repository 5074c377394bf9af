//! Solving, listing, checking and counting.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::listing::Listing;
use super::row::{self, NoFinding, Put, each};
use super::{Case, Operation, Pace, Plain, Row, Sink, StreakSink, puzzles};
use crate::craft;
use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::formats::write::Value;
use crate::search::Part;
use crate::sudoku::{Cell, Grid};

/// Up to this limit, a count takes about as long as a check.
const QUICK_LIMIT: u64 = 100;

options! {
    pub(crate) struct Solve {
        /// Whether to stop at any one solution, without testing uniqueness.
        pub(crate) first: bool,
    }

    /// Every solution in a fixed order or, with a seed, uniform samples.
    pub(crate) struct List {
        pub(crate) limit: Option<NonZeroU64>,
        pub(crate) seed: Option<u64>,
    }

    pub(crate) struct Check {
        /// Whether to test that every clue is needed.
        pub(crate) minimal: bool,
        /// Whether to test that, and that every cage, line and the like is needed too.
        pub(crate) constraints: bool,
        /// The verdict that is hoped for, in place of `unique` or `minimal`.
        pub(crate) keep: Option<String>,
    }

    pub(crate) struct Count {
        pub(crate) limit: Option<NonZeroU64>,
        pub(crate) part: Option<Part>,
    }

    pub(crate) struct Estimate {
        pub(crate) seed: u64,
    }
}

/// A job that is one search for each puzzle, and one row for each outcome.
trait OneSearch {
    fn job(&self) -> Job;

    fn put(&self, outcome: &Outcome, put: Put) -> ControlFlow<()>;

    fn search(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let outcomes = solver.run_batch(puzzles(cases), self.job());
        each(outcomes.iter().map(Result::as_ref), sink, |_, outcome, put| self.put(outcome, put));
    }

    fn search_plain(&self, solver: &mut Solver, plain: Plain, sink: StreakSink) -> bool {
        solver.run_plain(plain.puzzles, self.job(), |streak, outcome, solutions| {
            self.put(outcome, &mut |row| sink(streak.clone(), row, solutions))
        })
    }
}

impl OneSearch for Solve {
    fn job(&self) -> Job {
        if self.first { Job::First } else { Job::Solve }
    }

    #[inline]
    fn put(&self, outcome: &Outcome, put: Put) -> ControlFlow<()> {
        let status = outcome.status();
        // A solution whose uniqueness is still open would pass for a proved one.
        let solution = outcome.solution().filter(|_| !matches!(status, Status::Unfinished(_)));
        let solution = [solution.map_or(Value::Absent, Value::Grid)];
        let (is_hoped_for, guesses) = (status != Status::None, outcome.guesses());
        put(&Row { is_hoped_for, guesses, ..Row::new(solution[0], &solution).proved(status) })
    }
}

impl Operation for Solve {
    fn columns(&self) -> &'static [&'static str] {
        &["solution"]
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        self.search(solver, cases, sink);
    }

    fn run_plain(&self, solver: &mut Solver, plain: Plain, sink: StreakSink) -> bool {
        self.search_plain(solver, plain, sink)
    }
}

impl Operation for List {
    fn columns(&self) -> &'static [&'static str] {
        &["solution"]
    }

    fn pace(&self) -> Pace {
        Pace::Slow
    }

    fn is_unbounded(&self) -> bool {
        true
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        // Solving together is far faster than listing those that have one solution or none.
        let suits_lanes = puzzles(cases).all(|puzzle| solver.suits_lanes(puzzle));
        let solved = solver.run_batch(puzzles(cases).filter(|_| suits_lanes), Job::Solve);
        each(cases.iter().map(Ok::<_, Unsupported>), sink, |at, case, put| {
            let mut listing = Listing::new(self.limit.map(u64::from), self.seed.is_some(), put);
            let mut show = |solution: Grid| listing.show(Value::Grid(&solution));
            let solved = solved.get(at).and_then(|it| it.as_ref().ok());
            let stop = match (solved.map(|it| (it.status(), it.solution())), self.seed) {
                (Some((Status::Unique, Some(only))), seed) => {
                    while show(only.clone()).is_continue() && seed.is_some() {}
                    Ok(None)
                }
                (Some((Status::None, _)), _) => Ok(None),
                (_, None) => solver.for_each_solution(case.puzzle, show).map(|it| it.stopped_by()),
                (_, Some(seed)) => (solver.for_each_sample(case.puzzle, case.seed(seed), show))
                    .map(|count| count.stopped_by()),
            };
            match stop {
                Ok(stop) => listing.end(stop),
                Err(refusal) => refusal.put(put),
            }
        });
    }
}

impl Check {
    fn tests_minimality(&self) -> bool {
        self.minimal
            || self.constraints
            || matches!(self.keep.as_deref(), Some("minimal" | "redundant"))
    }

    #[inline]
    fn hopes_for(&self, status: Status, verdict: &str) -> bool {
        match &self.keep {
            None => status == Status::Unique && verdict != "redundant",
            Some(kept) => kept == verdict || kept == status.name(),
        }
    }

    fn run_minimal(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let givens = craft::redundant_clue(solver, puzzles(cases));
        let needless = |(puzzle, given): (&Grid, Result<Option<Cell>, craft::Error>)| {
            let clue = match given? {
                Some(cell) => Some(("the clue", cell)),
                None => {
                    craft::redundant_elimination(solver, puzzle)?.map(|it| ("an elimination", it.0))
                }
            };
            if clue.is_none() && self.constraints {
                let rule = craft::redundant_constraint(solver, puzzle)?;
                return Ok(rule.map(|rule| format!("the rule `{rule}` is not needed")));
            }
            Ok(clue.map(|(clue, cell)| format!("{clue} at {cell} is not needed")))
        };
        let sink: Sink = &mut |at, row| {
            let verdict = if let Value::Text(verdict) = row.answer { verdict } else { "" };
            let is_hoped_for = row.status.is_some_and(|status| self.hopes_for(status, verdict));
            sink(at, &Row { is_hoped_for, ..*row })
        };
        each::<_, craft::Error>(
            puzzles(cases).zip(givens).map(needless),
            sink,
            |_, reason, put| {
                let verdict = Value::Text(if reason.is_some() { "redundant" } else { "minimal" });
                let values = [Value::Bool(reason.is_none())];
                put(&Row {
                    reason: reason.as_deref(),
                    ..Row::new(verdict, &values).proved(Status::Unique)
                })
            },
        );
    }
}

impl Operation for Check {
    fn columns(&self) -> &'static [&'static str] {
        if self.tests_minimality() { &["minimal"] } else { &[] }
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        if self.tests_minimality() {
            return self.run_minimal(solver, cases, sink);
        }
        self.search(solver, cases, sink);
    }

    fn run_plain(&self, solver: &mut Solver, plain: Plain, sink: StreakSink) -> bool {
        !self.tests_minimality() && self.search_plain(solver, plain, sink)
    }
}

impl OneSearch for Check {
    fn job(&self) -> Job {
        Job::Check
    }

    #[inline]
    fn put(&self, outcome: &Outcome, put: Put) -> ControlFlow<()> {
        let (status, guesses) = (outcome.status(), outcome.guesses());
        put(&Row { is_hoped_for: self.hopes_for(status, ""), guesses, ..Row::only(status) })
    }
}

impl OneSearch for Count {
    fn job(&self) -> Job {
        let limit = self.limit.map(u64::from);
        self.part
            .map_or(limit.map_or(Job::Count, Job::CountUpTo), |part| Job::CountPart { part, limit })
    }

    #[inline]
    fn put(&self, outcome: &Outcome, put: Put) -> ControlFlow<()> {
        let part = self.part.map(|part| part.to_string()).unwrap_or_default();
        row::put_count(outcome.count(), &part, outcome.guesses(), put)
    }
}

impl Operation for Count {
    fn columns(&self) -> &'static [&'static str] {
        row::count_columns(self.part)
    }

    fn pace(&self) -> Pace {
        if matches!(self.job(), Job::CountUpTo(..=QUICK_LIMIT)) { Pace::Quick } else { Pace::Slow }
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        self.search(solver, cases, sink);
    }

    fn run_plain(&self, solver: &mut Solver, plain: Plain, sink: StreakSink) -> bool {
        self.search_plain(solver, plain, sink)
    }
}

impl Operation for Estimate {
    fn columns(&self) -> &'static [&'static str] {
        row::ESTIMATE_COLUMNS
    }

    fn pace(&self) -> Pace {
        Pace::Slow
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let estimates = cases.iter().map(|case| solver.estimate(case.puzzle, case.seed(self.seed)));
        each(estimates, sink, |_, estimate, put| row::put_estimate(&estimate, put));
    }
}
