//! A run of records on its way through the pipeline: read, computed, rendered and sent.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fmt::Display;
use std::sync::Arc;

use crate::formats::{Chunk, Record};
use crate::{Engine, Grid, Job, Monitor, Shape, Solver, Status, Stop, Unsupported, craft};

use super::document::Document;
use super::reply::{Halt, Reply, Sink};
use super::schema::Schema;
use super::tally::Notes;

/// Why a computation has no finding for a puzzle.
pub(crate) trait NoFinding: Display + Send {
    /// What a search proved instead, which is then the answer. With none, it is `invalid`.
    fn status(&self) -> Option<Status> {
        None
    }
}

impl NoFinding for Infallible {}
impl NoFinding for String {}
impl NoFinding for Unsupported {}

impl NoFinding for Stop {
    fn status(&self) -> Option<Status> {
        Some(Status::Unfinished(*self))
    }
}

impl NoFinding for craft::Error {
    fn status(&self) -> Option<Status> {
        craft::Error::status(self)
    }
}

/// The readable puzzles of a batch, in order.
#[derive(Clone)]
pub(crate) struct Grids<'a> {
    records: &'a Chunk,
    first_index: u64,
    next: usize,
}

impl<'a> Grids<'a> {
    /// The puzzles with their records, and with those records' numbers in the run, from 0.
    pub(crate) fn indexed(self) -> impl Iterator<Item = (u64, Record<'a>, &'a Grid)> {
        let records = (self.first_index..).zip(self.records.iter()).skip(self.next);
        records.filter_map(|(index, record)| Some((index, record, record.grid().ok()?)))
    }
}

impl<'a> Iterator for Grids<'a> {
    type Item = &'a Grid;

    #[inline]
    fn next(&mut self) -> Option<&'a Grid> {
        loop {
            let record = self.records.get(self.next)?;
            self.next += 1;
            if let Ok(puzzle) = record.grid() {
                return Some(puzzle);
            }
        }
    }
}

/// Records of one file, and all that has been made of them. It is reused, for its buffers.
pub(super) struct Batch<X, F, E> {
    pub(super) file: Arc<str>,
    pub(super) records: Chunk,
    first_index: u64,
    /// What the command read beside the records.
    pub(super) extra: X,
    /// One for each readable record.
    pub(super) findings: Vec<Result<F, E>>,
    guesses: BTreeMap<u64, u64>,
    /// The results, as they will be written.
    pub(super) text: Vec<u8>,
    pub(super) notes: Notes,
    /// How many of the records have been rendered, and why no more.
    pub(super) rendered: usize,
    pub(super) halt: Option<Halt>,
}

impl<X: Default, F, E> Default for Batch<X, F, E> {
    fn default() -> Self {
        let (file, records, first_index, extra, findings) = Default::default();
        let (guesses, text, notes, rendered, halt) = Default::default();
        Self { file, records, first_index, extra, findings, guesses, text, notes, rendered, halt }
    }
}

impl<X, F, E: NoFinding> Batch<X, F, E> {
    /// Starts on new records, the first of which has this number in the run.
    pub(super) fn reset(&mut self, file: &Arc<str>, first_index: u64) {
        (self.file, self.first_index) = (Arc::clone(file), first_index);
        (self.rendered, self.halt) = (0, Some(Halt::Deferred));
    }

    pub(super) fn grids(&self) -> Grids<'_> {
        Grids { records: &self.records, first_index: self.first_index, next: 0 }
    }

    /// Has Dancing Links check each classic puzzle, to count its guesses. Those of `auto` would
    /// depend on which engine it picked for the batch.
    pub(super) fn measure_guesses(&mut self) {
        let mut solver = Solver::new().engine(Engine::Dlx).threads(1);
        let classic = self.grids().indexed().filter(|(.., it)| *it.shape() == Shape::CLASSIC);
        let guesses =
            |(index, _, puzzle)| Some((index, solver.run(puzzle, Job::Check).ok()?.guesses()?));
        self.guesses = classic.filter_map(guesses).collect();
    }

    /// Renders the records that are left: into the batch's text, or through it to the `document`.
    pub(super) fn render(
        &mut self,
        (schema, monitor): (&Schema, &Monitor),
        document: Option<&mut Document>,
        solver: &mut Solver,
        mut render: impl FnMut(&F, &mut Reply<'_>),
    ) {
        let Self { file, records, text, notes, guesses, .. } = self;
        let Some(first) = records.get(self.rendered) else { return };
        let frame = schema.frame(records);
        let sink = Sink { schema, monitor, frame, file, guesses, text, notes, document };
        let mut reply = Reply::new(sink, solver, first);
        let used = records.iter().take(self.rendered).filter(|it| it.grid().is_ok()).count();
        let mut findings = self.findings[used..].iter();

        for (at, record) in (self.rendered..).map_while(|at| Some((at, records.get(at)?))) {
            let render = |reply: &mut Reply<'_>| match record.grid().map(|_| findings.next()) {
                Ok(Some(Ok(finding))) => render(finding, reply),
                Ok(Some(Err(error))) => match error.status() {
                    Some(status) => reply.status_alone(status),
                    None => reply.refuse(error),
                },
                Ok(None) => unreachable!("a computation has a result for each puzzle"),
                Err(fault) => reply.refuse(fault),
            };
            if let Err(halt) = reply.answer((self.first_index + at as u64, record), render) {
                (self.rendered, self.halt) = (at, Some(halt));
                return;
            }
        }
        (self.rendered, self.halt) = (records.len(), None);
        self.findings.clear();
    }
}
