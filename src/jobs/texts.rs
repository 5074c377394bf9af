//! Running a job on puzzles that are yet to be read, as a front end's strings are.

use std::ops::ControlFlow;

use super::{Case, Intake, Operation, Plain, Row, Sink};
use crate::audit::Answer;
use crate::engines::Solver;
use crate::formats::write::Value;
use crate::formats::{Fault, Parsed, ReadOptions, Symbols, Warning};
use crate::sudoku::Grid;

/// Takes each row, after the place of its text in the batch, and with the alphabet of that text.
pub type TextSink<'s> = &'s mut dyn FnMut(usize, &Row, &Symbols) -> ControlFlow<()>;

impl Intake {
    /// Gives `sink` the rows of each text in turn, until that breaks. One that is no puzzle gets an
    /// `invalid` row. It returns the warnings, each with the place of its text.
    ///
    /// `first` is the first text's number in the run. `beside` has what goes with each text, if the
    /// job takes anything: an answer, or a player's entries.
    pub fn run(
        &self,
        job: &dyn Operation,
        solver: &mut Solver,
        first: u64,
        (texts, beside): (&[&str], &[&str]),
        sink: TextSink,
    ) -> Vec<(usize, Warning)> {
        if beside.is_empty() && self.run_plain(job, solver, texts, sink) {
            return Vec::new();
        }
        let intake = self.bounded_as(solver);
        let read = |(at, text): (usize, &&str)| -> Result<(Parsed, Option<Answer>), String> {
            let parsed = intake.parse(text).map_err(|it| it.to_string())?;
            let answer = beside.get(at).map(|&text| match job.takes_entries() {
                true => entries(text, &parsed),
                false => Ok(Answer::of_text(text, &parsed.grid, &parsed.symbols)),
            });
            Ok((parsed, answer.transpose().map_err(|it| format!("the entries: {it}"))?))
        };
        let read = Vec::from_iter(texts.iter().enumerate().map(read));
        let cases = Vec::from_iter((first..).zip(&read).map(|(index, read)| {
            let (Parsed { grid, symbols, .. }, answer) = read.as_ref()?;
            Ok(Case { index, puzzle: grid, symbols, answer: answer.as_ref() })
        }));
        run_records::<&String>(job, solver, &cases, &mut |at, row| {
            sink(at, row, cases[at].map_or(&Symbols::USUAL, |case| case.symbols))
        });
        let parsed = read.into_iter().enumerate().filter_map(|(at, it)| Some((at, it.ok()?.0)));
        parsed.flat_map(|(at, it)| it.warnings.into_iter().map(move |it| (at, it))).collect()
    }

    fn run_plain(
        &self,
        job: &dyn Operation,
        solver: &mut Solver,
        texts: &[&str],
        sink: TextSink,
    ) -> bool {
        let mut puzzles = Vec::with_capacity(texts.len());
        puzzles.extend(texts.iter().map_while(|text| Plain::digits(text)));
        let plain = Plain { puzzles: &puzzles, claims: &[] };
        (self.is_plain && puzzles.len() == texts.len())
            && job.run_plain(solver, plain, &mut |mut streak, row, solutions| {
                let start = streak.start;
                streak.try_for_each(|at| match solutions.get(at - start) {
                    None => sink(at, row, &Symbols::USUAL),
                    Some(&digits) => {
                        let values = [Value::Grid(&Grid::classic(digits))];
                        sink(
                            at,
                            &Row { answer: values[0], values: &values, ..*row },
                            &Symbols::USUAL,
                        )
                    }
                })
            })
    }
}

/// A player's entries, which are in the puzzle's shape and alphabet.
fn entries(text: &str, puzzle: &Parsed) -> Result<Answer, Fault> {
    let options = ReadOptions::new().with_shape(puzzle.grid.shape()).symbols(puzzle.symbols);
    Ok(Answer::solution(options.parse(text)?.grid))
}

/// [`Operation::run`] for records of which some could not be read. Each of those gets an `invalid`
/// row in its turn, with its cause.
pub fn run_records<E: ToString>(
    job: &dyn Operation,
    solver: &mut Solver,
    records: &[Result<Case, E>],
    sink: Sink,
) {
    let readable = records.iter().enumerate().filter_map(|(at, it)| Some((at, *it.as_ref().ok()?)));
    let (places, cases): (Vec<usize>, Vec<Case>) = readable.unzip();
    let (mut next, mut flow) = (0, ControlFlow::Continue(()));
    let mut pass_to = |end: usize, sink: Sink| {
        (std::mem::replace(&mut next, end)..end).try_for_each(|at| match &records[at] {
            Ok(_) => ControlFlow::Continue(()),
            Err(cause) => sink(at, &Row::invalid(&cause.to_string())),
        })
    };
    job.run(solver, &cases, &mut |case, row| {
        flow = pass_to(places[case], sink);
        flow?;
        flow = sink(places[case], row);
        flow
    });
    if flow.is_continue() {
        _ = pass_to(records.len(), sink);
    }
}
