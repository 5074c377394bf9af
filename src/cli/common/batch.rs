//! A run that streams records from its inputs, through all threads, to its output.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::ensure;
use dlxs::batch::Pipeline;
use dlxs::formats::Chunk;
use dlxs::{Engine, Grid, Shape, Solver, Stop, Variant};

use super::tally::{Notes, Tally};
use super::{
    Console, Exit, FormatArgs, InputArgs, Layout, Output, OutputArgs, Puzzles, SearchArgs,
};

/// The options of a command that gives a result for each record.
#[derive(clap::Args, Debug)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub(crate) search: SearchArgs,

    #[command(flatten)]
    pub(crate) format: FormatArgs,

    /// Carry the input's other columns through to csv or jsonl
    #[arg(long, help_heading = "Output")]
    keep_columns: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    pub(crate) input: InputArgs,
}

/// A chunk of records on its way through the pipeline.
#[derive(Default)]
pub(crate) struct Parcel {
    pub(crate) file: Arc<str>,
    pub(crate) records: Chunk,
    /// The results, as they will be written.
    pub(crate) text: Vec<u8>,
    pub(crate) notes: Notes,
    /// How many of the records `text` answers. Any fewer than all ends the run.
    pub(crate) answered: usize,
}

/// The open inputs and output of a run.
pub(crate) struct Batch {
    /// Whether the first puzzle is one for the lane engine.
    pub(super) suits_lanes: bool,
    puzzles: Puzzles,
    layout: Layout,
    output: Output,
    solver: Solver,
    tally: Tally,
    console: Console,
}

impl Batch {
    /// Opens the inputs and the output, and writes the header for the command's own `columns`.
    pub(crate) fn open(
        args: &BatchArgs,
        columns: &[&'static str],
        console: &Console,
    ) -> anyhow::Result<Self> {
        let format = args.format.format;
        ensure!(
            format.has_fields() || !args.keep_columns,
            "--keep-columns needs --format csv or jsonl"
        );
        let mut puzzles = args.input.open(console)?;
        let mut output = args.output.open(console)?;
        console.show_progress("puzzles", None);

        let first = puzzles.peek();
        let shape = first.and_then(|record| record.grid().ok()).map(Grid::shape);
        let is_jigsaw = args.input.read.shape.is_jigsaw()
            || shape.is_some_and(|shape| shape.variant() == Variant::Jigsaw);
        let mut layout = Layout::new(format, columns, is_jigsaw);
        if args.keep_columns {
            layout.keep_columns(first);
        }
        output.write_all(&layout.header())?;

        let suits_lanes = matches!(args.search.engine, Engine::Auto | Engine::Lanes)
            && shape == Some(&Shape::CLASSIC);
        let (solver, tally) = (args.search.solver(console), Tally::default());
        Ok(Self { suits_lanes, puzzles, layout, output, solver, tally, console: console.clone() })
    }

    pub(crate) fn pipeline(&self) -> Pipeline {
        Pipeline::new(&self.solver)
    }

    pub(crate) fn output(&mut self) -> &mut Output {
        &mut self.output
    }

    /// Passes every record to `work`, on any thread, and then to `deliver`, in order.
    pub(crate) fn stream(
        &mut self,
        pipeline: Pipeline,
        work: impl Fn(&mut Solver, &mut Parcel, &Layout) + Sync,
        mut deliver: impl FnMut(&mut Parcel, &Layout, &mut Output) -> io::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let Self { puzzles, layout, output, tally, console, .. } = self;
        let read = |parcel: &mut Parcel, wanted| {
            let records = puzzles.fill(&mut parcel.records, wanted);
            parcel.file = Arc::clone(puzzles.file());
            parcel.text.clear();
            parcel.answered = 0;
            Ok(records)
        };
        let deliver = |parcel: &mut Parcel| {
            deliver(parcel, layout, output)?;
            output.flush()?;
            tally.add(&parcel.file, std::mem::take(&mut parcel.notes), console);
            console.advance(parcel.answered as u64);
            ensure!(parcel.answered == parcel.records.len(), Stop::Cancelled);
            Ok(())
        };
        pipeline.run(read, |solver, parcel| work(solver, parcel, layout), deliver)
    }

    /// Ends the output, and gives the closing messages. `shows_solutions` adds how many puzzles
    /// had several solutions or none.
    pub(crate) fn finish(self, shows_solutions: bool) -> anyhow::Result<Exit> {
        let mut exit = self.tally.close(&self.console, shows_solutions);
        if self.layout.has_dropped_a_column() {
            self.console.say(
                "some records have columns that the first one lacks, which csv has no room for; \
                 --format jsonl keeps them",
            );
            exit = Exit::Incomplete;
        }
        self.output.finish(exit)
    }
}
