//! Reducing, rating and explaining puzzles.

use std::ops::ControlFlow;

use super::row::{Put, each};
use super::{Case, Operation, Pace, Row, Sink, puzzles};
use crate::craft::{self, Error, Minimizer, Scale, Step, Symmetry, se};
use crate::engines::{Solver, Status};
use crate::formats::write::Value;
use crate::sudoku::Grid;

options! {
    pub(crate) struct Minimize {
        pub(crate) seed: u64,
        pub(crate) symmetry: Symmetry,
        /// Whether needless cages, lines and the like go too.
        pub(crate) constraints: bool,
    }

    pub(crate) struct Rate {
        pub(crate) scale: Scale,
    }

    pub(crate) struct Explain {
        pub(crate) scale: Scale,
        /// Whether each step comes with the digits and the candidates before it.
        pub(crate) positions: bool,
    }

    /// The next step, from a player's entries if the case has some.
    pub(crate) struct Hint {}

    /// The givens to blame for a puzzle that has no solution.
    pub(crate) struct Clashes {}
}

impl Operation for Minimize {
    fn columns(&self) -> &'static [&'static str] {
        &["minimized", "clues", "proven_minimal", "dropped"][..if self.constraints { 4 } else { 3 }]
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let minimizer =
            Minimizer::new(self.seed).symmetry(self.symmetry).constraints(self.constraints);
        each(minimizer.run(solver, puzzles(cases)), sink, |_, smaller, put| {
            let (puzzle, is_proven) = (smaller.puzzle(), smaller.is_proven_minimal());
            let dropped =
                Vec::from_iter(smaller.dropped().iter().map(ToString::to_string)).join("; ");
            let values = [
                // The record's rules are no longer this puzzle's.
                Value::Grid(puzzle).with_rules(self.constraints),
                Value::Number(puzzle.clues() as u64),
                Value::Bool(is_proven),
                Value::Text(&dropped),
            ];
            put(&Row::new(Value::Puzzle(puzzle), &values[..self.columns().len()])
                .proved(Status::Unique))
        });
    }
}

impl Operation for Rate {
    fn columns(&self) -> &'static [&'static str] {
        if self.scale == Scale::Se { &["rating", "technique"] } else { &["difficulty"] }
    }

    fn pace(&self) -> Pace {
        if self.scale == Scale::Se { Pace::Slow } else { Pace::Quick }
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        match self.scale {
            Scale::Grades => each(craft::rate(solver, puzzles(cases)), sink, |_, grade, put| {
                let grade = [Value::Text(grade.name())];
                put(&Row::new(grade[0], &grade).proved(Status::Unique))
            }),
            Scale::Se => each(se::rate(solver, puzzles(cases)), sink, |_, rated, put| {
                let (answer, rating) = (rated.to_string(), rated.rating().to_string());
                let technique =
                    rated.technique().map_or(Value::Absent, |it| Value::Text(it.name()));
                let status = rated.stop().map_or(Status::Unique, Status::Unfinished);
                put(&Row::new(Value::Text(&answer), &[Value::Json(&rating), technique])
                    .proved(status))
            }),
        }
    }
}

impl Operation for Explain {
    fn columns(&self) -> &'static [&'static str] {
        let all =
            &["step", "technique", "rating", "placed", "eliminated", "cells", "grid", "marks"];
        &all[..if self.positions { 8 } else { 6 }]
    }

    fn pace(&self) -> Pace {
        Pace::Slow
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let explain = |case: &Case| -> Result<(Vec<_>, Status), Error> {
            let mut explanation = craft::explain(solver, case.puzzle, self.scale)?;
            let steps = std::iter::from_fn(|| {
                let position = self.positions.then(|| {
                    let marks =
                        Grid::with_candidates(case.puzzle.shape(), &explanation.candidates());
                    (explanation.grid(), marks.expect("the candidates are of the puzzle's shape"))
                });
                Some((explanation.next()?, position))
            });
            Ok((steps.collect(), explanation.status(solver)))
        };
        each(cases.iter().map(explain), sink, |at, (steps, status), put| {
            // The steps so far are right, whether or not the last could be found.
            let is_cut_short = matches!(status, Status::Unfinished(_));
            let proved =
                if is_cut_short && self.scale == Scale::Se { Status::Unique } else { status };
            for (number, (step, position)) in (1..).zip(&steps) {
                put_step(step, Value::Number(number), &cases[at], &mut |row| {
                    let before = position
                        .iter()
                        .flat_map(|it| [Value::Grid(&it.0), Value::Candidates(&it.1)]);
                    let values = Vec::from_iter(row.values.iter().copied().chain(before));
                    put(&Row { values: &values, ..row.proved(proved) })
                })?;
            }
            match is_cut_short || steps.is_empty() {
                true => put(&Row::new(Value::Absent, &[]).proved(status)),
                false => ControlFlow::Continue(()),
            }
        });
    }
}

impl Operation for Hint {
    fn columns(&self) -> &'static [&'static str] {
        &["hint", "technique", "rating", "placed", "eliminated", "cells"]
    }

    fn takes_entries(&self) -> bool {
        true
    }

    fn pace(&self) -> Pace {
        Pace::Slow
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        let entries = |at: usize| cases[at].answer.and_then(|entries| entries.grid().ok()?);
        let hint = |at: usize| craft::hint(solver, cases[at].puzzle, entries(at));
        each((0..cases.len()).map(hint), sink, |at, step, put| {
            // Entries are read apart from the puzzle, so only its givens show that the alphabets agree.
            let puzzle = cases[at].puzzle;
            let mut pairs = puzzle.digits().iter().zip(entries(at).unwrap_or(puzzle).digits());
            if puzzle.shape().size() > 9 && pairs.any(|(&given, &it)| given != 0 && given != it) {
                return put(&Row::invalid("above 9x9, the entries must repeat the givens"));
            }
            let put: Put = &mut |row| put(&row.proved(Status::Unique));
            match step {
                None => put(&Row::new(Value::Text("solved"), &[Value::Text("solved")])),
                Some(step) if !step.is_mistake() => {
                    put_step(&step, Value::Text("step"), &cases[at], put)
                }
                Some(mistake) => {
                    let (words, mut values) =
                        (mistake.describe(cases[at].symbols), [Value::Absent; 6]);
                    (values[0], values[5]) =
                        (Value::Text(mistake.technique()), Value::Cells(mistake.cells()));
                    let row = Row::new(Value::Text(&words), &values);
                    put(&Row { reason: Some(&words), is_hoped_for: false, ..row })
                }
            }
        });
    }
}

impl Operation for Clashes {
    fn columns(&self) -> &'static [&'static str] {
        &["cells"]
    }

    fn pace(&self) -> Pace {
        Pace::Slow
    }

    fn run(&self, solver: &mut Solver, cases: &[Case], sink: Sink) {
        each(puzzles(cases).map(|it| craft::clashes(solver, it)), sink, |_, blamed, put| {
            let status = if blamed.is_some() { Status::None } else { Status::Solved };
            let cells = [Value::Cells(blamed.as_deref().unwrap_or_default())];
            put(&Row {
                is_hoped_for: blamed.is_none(),
                ..Row::new(cells[0], &cells).proved(status)
            })
        });
    }
}

/// A step's row, with `first` in the job's own column.
fn put_step(step: &Step, first: Value, case: &Case, put: Put) -> ControlFlow<()> {
    let (words, reason) = (step.describe(case.symbols), step.reason_in(case.symbols));
    let rating = step.rating().map(|rating| rating.to_string());
    let values = [
        first,
        Value::Text(step.technique()),
        rating.as_deref().map_or(Value::Absent, Value::Json),
        step.placed().map_or(Value::Null, |(cell, digit)| Value::Placement(cell, digit)),
        Value::Placements(step.eliminated()),
        Value::Cells(step.cells()),
    ];
    put(&Row { reason: Some(&reason), ..Row::new(Value::Text(&words), &values) })
}
