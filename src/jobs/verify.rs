//! Judging the answer that goes with each puzzle.

use std::sync::Mutex;

use super::row::each;
use super::{Case, Operation, Pace, Plain, Row, Sink, StreakSink};
use crate::audit::{Answer, Claims, Fault, Totals, Verdict, Verifier};
use crate::engines::{Solver, Status};
use crate::formats::write::Value;
use crate::search::{Stop, unpoisoned};

options! {
    pub(crate) struct Verify {
        /// What each answer must say, if not whatever it claims.
        pub(crate) claims: Option<Claims>,
        /// The number at which the answers' solver stops counting.
        pub(crate) limit: Option<u64>,
        /// Whether to spare the search that tells which cells of a wrong grid are right.
        pub(crate) skip_cells: bool,
        #[serde(skip)]
        pub(crate) totals: Mutex<Totals>,
    }
}

impl Operation for Verify {
    fn columns(&self) -> &'static [&'static str] {
        &["fault", "cells_right", "cells_wrong", "cells_blank"]
    }

    fn pace(&self) -> Pace {
        Pace::Trifling
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let verifier =
            Verifier::new().claims(self.claims).limit(self.limit).cells(!self.skip_cells);
        let (missing, mut totals) = (Answer::missing(), Totals::default());
        let answers = cases.iter().map(|case| (case.puzzle, case.answer.unwrap_or(&missing)));
        let verdicts = verifier.judge_each(solver, answers);
        let stop =
            if solver.own_monitor().is_cancelled() { Stop::Cancelled } else { Stop::Timeout };
        each(verdicts.iter().map(Result::as_ref), sink, |at, verdict, put| {
            totals.add(cases[at].puzzle, verdict);
            let (fault, mut values) = (verdict.fault(), [Value::Absent; 4]);
            values[0] = fault.map_or(Value::Absent, |fault| Value::Text(fault.name()));
            if let Some(cells) = verdict.cells() {
                let cells =
                    [cells.right, cells.wrong, cells.blank].map(|it| Value::Number(it.into()));
                values[1..].copy_from_slice(&cells);
            }
            put(&Row {
                status: (fault == Some(&Fault::Undecided)).then_some(Status::Unfinished(stop)),
                word: verdict.name(),
                reason: fault.map(Fault::to_string).as_deref(),
                is_hoped_for: fault.is_none(),
                ..Row::new(Value::Absent, &values)
            })
        });
        *unpoisoned(self.totals.lock()) += totals;
    }

    /// Only a batch in which every claim is a solution.
    fn run_plain(&self, _: &mut Solver, plain: Plain, sink: StreakSink) -> bool {
        let totals = Totals::if_all_right(plain.puzzles, plain.claims);
        let Some(totals) = totals.filter(|_| self.claims != Some(Claims::Count)) else {
            return false;
        };
        *unpoisoned(self.totals.lock()) += totals;
        let values = [Value::Absent, Value::Number(81), Value::Number(0), Value::Number(0)];
        let row = Row { word: Verdict::default().name(), ..Row::new(Value::Absent, &values) };
        _ = sink(0..plain.puzzles.len(), &row, &[]);
        true
    }
}
