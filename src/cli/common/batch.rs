//! A run of records on its way through the pipeline: read, answered, rendered and sent.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::document::Document;
use super::reply::{CANCELLED, Halt, Reply};
use super::schema::{Schema, Style};
use super::tally::Notes;
use crate::audit::Answer;
use crate::formats::write::{Format, Value, Writer};
use crate::formats::{Block, Chunk, Digits, Symbols};
use crate::jobs::{Case, Operation, Plain};
use crate::{Engine, Grid, Job, Monitor, Shape, Solver};

/// Records of one file, and all that has been made of them. It is reused, for its buffers.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) file: Arc<str>,
    pub(super) records: Chunk,
    /// Or else lines that are yet to be parsed, and then their puzzles.
    pub(super) block: Option<Block>,
    pub(super) digits: Digits,
    /// The number in the run of its first record.
    pub(super) first_index: u64,
    /// If the job takes answers, one for each readable record, with its line.
    pub(super) answers: Vec<(u64, Answer)>,
    /// For each record, the guesses that were measured apart from the job, if any were.
    pub(super) guesses: Vec<Option<u64>>,
    /// The results, as they will be written.
    pub(super) text: Vec<u8>,
    pub(super) notes: Notes,
    /// How many of the records have been answered, and why no more.
    pub(super) answered: usize,
    pub(super) halt: Option<Halt>,
}

impl Batch {
    /// Has Dancing Links check each classic puzzle, to count its guesses. Those of `auto` would
    /// depend on which engine it picked for the batch.
    pub(super) fn measure_guesses(&mut self) {
        let mut solver = Solver::new().engine(Engine::Dlx).threads(1);
        let puzzles = self.records.iter().map(|record| record.grid().ok());
        let classic = puzzles.map(|puzzle| puzzle.filter(|it| *it.shape() == Shape::CLASSIC));
        self.guesses = classic.map(|it| solver.run(it?, Job::Check).ok()?.guesses()).collect();
    }

    /// Answers bare digits with plain lines, if the job can.
    pub(super) fn answer_plain(
        &mut self,
        job: &dyn Operation,
        style: Style,
        solver: &mut Solver,
    ) -> bool {
        let Self { digits, text, notes, answered, halt, .. } = self;
        let plain = Plain { puzzles: &digits.puzzles, claims: &digits.claims };
        let write_line = |answer: Value, text: &mut Vec<u8>| {
            Writer::new(Format::Line, &Symbols::USUAL, text).record(answer, []);
        };
        job.run_plain(solver, plain, &mut |streak, row, solutions| {
            let (start, line) = (text.len(), digits.line + streak.start as u64);
            if row.status == CANCELLED {
                *halt = Some(Halt::Interrupted);
                if let Value::Count(count) = row.answer {
                    notes.interrupted(line, count);
                    write_line(row.answer, text);
                }
                return ControlFlow::Break(());
            }
            *answered = streak.end;
            notes.is_negative |= !row.is_hoped_for;
            if let Some(status) = row.status {
                let clash = |at: usize| Grid::classic(plain.puzzles[streak.start + at]).clash();
                notes.searched(line, streak.len(), status, clash);
            }
            if !solutions.is_empty() {
                text.resize(start + 82 * solutions.len(), b'\n');
                for (line, digits) in
                    text[start..].as_chunks_mut::<82>().0.iter_mut().zip(solutions)
                {
                    line.iter_mut().zip(digits).for_each(|(byte, digit)| *byte = b'0' + digit);
                }
            } else if style != Style::Verdicts {
                write_line(
                    if let Value::Absent = row.answer { Value::Text(row.word) } else { row.answer },
                    text,
                );
                let end = start + (text.len() - start) * streak.len();
                while text.len() < end {
                    text.extend_from_within(start..text.len().min(start + end - text.len()));
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Answers the records that are left: into the batch's text, or through it to the `document`.
    pub(super) fn answer(
        &mut self,
        (job, schema, monitor): (&dyn Operation, &Schema, &Monitor),
        document: Option<&mut Document>,
        solver: &mut Solver,
    ) {
        let (mut text, mut notes) =
            (std::mem::take(&mut self.text), std::mem::take(&mut self.notes));
        let (first, mut cases) = (self.first_index, Vec::with_capacity(self.records.len()));
        for (index, record) in (first..).zip(self.records.iter()) {
            if let Ok(puzzle) = record.grid() {
                let answer = self.answers.get(cases.len()).map(|(_, answer)| answer);
                cases.push(Case { index, puzzle, symbols: record.symbols(), answer });
            }
        }
        let span = first + self.answered as u64..first + self.records.len() as u64;
        let done = cases.partition_point(|case| case.index < span.start);
        let mut reply = Reply::new((job, schema, monitor), self, (&mut text, &mut notes), document);
        job.run_span(span, solver, &cases[done..], &mut |at, row| {
            reply.put((cases[done + at].index - first) as usize, done + at, row)
        });
        (self.answered, self.halt) = reply.end();
        (self.text, self.notes) = (text, notes);
    }
}
