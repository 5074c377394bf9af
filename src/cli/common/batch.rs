//! A run of records on its way through the pipeline: read, answered, rendered and sent.

use std::sync::Arc;

use super::document::Document;
use super::reply::{Halt, Reply};
use super::schema::Schema;
use super::tally::Notes;
use crate::audit::Answer;
use crate::formats::Chunk;
use crate::jobs::{Case, Operation};
use crate::{Engine, Job, Monitor, Shape, Solver};

/// Records of one file, and all that has been made of them. It is reused, for its buffers.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) file: Arc<str>,
    pub(super) records: Chunk,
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
