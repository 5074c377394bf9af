//! `verify`.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use dlxs::Shape;
use dlxs::audit::{Answer, Answers, Claims, Verifier};
use dlxs::batch::Pipeline;

use super::ledger::Ledger;
use super::rows::{Rows, rival_column};
use crate::common::{
    Console, Exit, Input, OutputArgs, ReadArgs, SearchArgs, Source, one_of, parse_limit,
};

/// The sizes of chunk, at first and at most. Judging a grid is so quick that it pays to keep a
/// chunk in cache.
const CHUNK_SIZES: (usize, usize) = (256, 1024);

/// Judge claimed solutions and counts
///
/// The answers are in a second file, in the same order, or in the puzzle file's own solution or
/// count column. Any valid completion is right. "No solution" and counts are proved or refuted.
/// Prints a line for each answer that is wrong, malformed, missing or extra, and then the totals
/// on standard error.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs verify dataset.csv
  dlxs verify puzzles.txt answers.txt
  ./solver < puzzles.txt | dlxs verify puzzles.txt -
  dlxs verify results.csv --answer-column prediction")]
pub(crate) struct Args {
    /// A file of puzzles, or one puzzle; `-` or none reads standard input
    #[arg(value_name = "PUZZLES")]
    puzzles: Option<PathBuf>,

    /// A file of answers, or one solution; `-` reads standard input
    #[arg(value_name = "ANSWERS")]
    answers: Option<PathBuf>,

    /// Demand this of every answer [default: judge whatever it claims]
    #[arg(long, value_name = "WHAT", value_parser = one_of(Claims::ALL, Claims::name))]
    claims: Option<Claims>,

    /// The answers' solver stops counting at N, so a count of N means at least N
    #[arg(long, value_name = "N", value_parser = parse_limit)]
    limit: Option<u64>,

    /// The column or JSON key that holds the claimed solutions: its name, or its position from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_column: Option<String>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

/// A separate file of answers, opened once the puzzles have shown their size and alphabet.
struct AnswerFile<'a> {
    source: Source,
    column: Option<&'a str>,
    answers: Option<Answers>,
    /// A warning that the user may have meant another column than the one judged.
    rival: Option<String>,
    console: &'a Console,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let (puzzles, answers) = self.sources()?;
        let mut input = Input::open(&puzzles, &self.read.options()?, console)
            .with_context(|| puzzles.name())?;
        let mut ledger =
            Ledger::new(&puzzles, answers.as_ref(), self.output.open(console)?, console);
        let column = self.answer_column.as_deref();
        let mut answers = answers.map(|source| AnswerFile {
            source,
            column,
            answers: None,
            rival: None,
            console,
        });
        console.show_progress("answers", None);

        let verifier = Verifier::new().claims(self.claims).limit(self.limit);
        let pipeline = Pipeline::new(&self.search.solver(console));
        pipeline.chunk_sizes(CHUNK_SIZES.0, CHUNK_SIZES.1).run(
            |rows: &mut Rows, wanted| {
                let read = input.reader.fill(&mut rows.records, wanted);
                let records = read.with_context(|| puzzles.name())?;
                if let Some(file) = &mut answers {
                    file.read_for(rows).with_context(|| file.source.name())?;
                }
                Ok(records)
            },
            |solver, rows| rows.verdicts = Some(rows.judge(verifier, solver)),
            |rows| ledger.enter(rows),
        )?;
        input.report_warnings(console);
        if let Some(AnswerFile { answers: Some(answers), source, .. }) = &mut answers {
            while let Some((line, _)) = answers.next_for(None).with_context(|| source.name())? {
                ledger.enter_extra(line)?;
            }
        }
        ledger.close(answers.and_then(|file| file.rival))
    }

    /// Where the puzzles are, and where the answers are if not in the same records.
    fn sources(&self) -> anyhow::Result<(Source, Option<Source>)> {
        let options = self.read.options()?;
        let puzzles = match &self.puzzles {
            Some(path) => Source::of_puzzles(path, &options),
            None => Source::implied("name a file of puzzles, and one of answers if it has none")?,
        };
        let answers = match (&self.answers, &puzzles) {
            (Some(path), _) => Some(Source::of_puzzles(path, &options)),
            (None, _) if self.answer_column.is_none() => None,
            (None, Source::File(path)) if path.is_file() || !path.exists() => Some(puzzles.clone()),
            (None, _) => {
                anyhow::bail!("--answer-column reads the file twice, so it can't be a pipe")
            }
        };
        ensure!(
            !matches!((&puzzles, &answers), (Source::Stdin, Some(Source::Stdin))),
            "the puzzles and the answers can't both be on standard input"
        );
        Ok((puzzles, answers))
    }
}

impl AnswerFile<'_> {
    /// Takes an answer for each record, and keeps those to readable puzzles.
    fn read_for(&mut self, rows: &mut Rows) -> std::io::Result<()> {
        rows.answers.clear();
        let answers = match &mut self.answers {
            Some(answers) => answers,
            None if rows.records.is_empty() => return Ok(()),
            unopened => {
                let first = rows.records.iter().find_map(|record| record.grid().ok());
                let shape = first.map_or(Shape::CLASSIC, |puzzle| puzzle.shape().clone());
                let open =
                    |options: &_| Ok(Input::open(&self.source, options, self.console)?.reader);
                let mut answers =
                    Answers::open(&shape, *rows.records.symbols(), self.column, open)?;
                if let (Some(puzzle), None) = (first, self.column) {
                    self.rival = answers.first_record()?.and_then(|it| rival_column(it, puzzle));
                }
                unopened.insert(answers)
            }
        };
        for record in rows.records.iter() {
            let answer = answers.next_for(record.grid().ok())?;
            if record.grid().is_ok() {
                rows.answers
                    .push(answer.unwrap_or_else(|| (answers.end_line(), Answer::missing())));
            }
        }
        Ok(())
    }
}
