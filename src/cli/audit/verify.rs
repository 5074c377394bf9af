//! `verify`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::ensure;

use super::answer_file::{AnswerFile, with_advice};
use super::scorecard::Scorecard;
use crate::audit::{Answer, Claims};
use crate::cli::common::{
    Console, Exit, Puzzles, ReadArgs, ResultArgs, SearchArgs, Source, Style, Task, one_of,
    parse_limit,
};
use crate::formats::{Chunk, Record};
use crate::jobs::verify::Verify;
use crate::{Grid, Stop};

/// Judge claimed solutions and counts
///
/// The answers are in a second file, in the same order, or in the puzzle file's own solution, count
/// or response column. A model's answer is the last whole grid in its text. Any valid completion is
/// right. "No solution" and counts are proved or refuted.
/// Prints a line for each answer that is wrong, malformed, missing or extra, and then the totals
/// on standard error. With --format csv or jsonl, every answer gets a row.
#[derive(clap::Args, Debug)]
#[command(after_help = "\
Examples:
  dlxs verify dataset.csv
  dlxs verify puzzles.txt answers.txt
  ./solver < puzzles.txt | dlxs verify puzzles.txt -
  dlxs verify results.csv --answer-column prediction --format csv")]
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
    limit: Option<NonZeroU64>,

    /// The column or JSON key that holds the claimed solutions: its name, or its position from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_column: Option<String>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    results: ResultArgs,
}

impl Args {
    pub(super) fn run(&self, console: &Console) -> anyhow::Result<Exit> {
        let (puzzles, answers) = self.sources()?;
        let puzzles = Puzzles::new([puzzles].into(), &self.read, console)?;
        let (answer_file, column) =
            (answers.as_ref().map(Source::name), self.answer_column.as_deref());
        let mut answers = answers.map(|source| AnswerFile::new(source, column, console));
        let job =
            Verify { claims: self.claims, limit: self.limit.map(u64::from), ..Verify::default() };
        let own_column = OnceLock::new();
        let own = |record: Record, puzzle: &Grid| match own_column.get().and_then(Option::as_deref)
        {
            Some(name) => Answer::of_column(record, name, puzzle),
            None => Answer::of_record(record),
        };

        let mut task =
            Task::new(puzzles, &self.search, &self.results, console).style(Style::Verdicts);
        task.answer_file = answer_file.clone();
        task.own_answer = answers.is_none().then_some(&own);
        let mut ending = task.drive(&job, |records, taken| match &mut answers {
            Some(file) => file.read_for(records, taken).map(|()| false),
            None => (self.settle_column(&own_column, records, console))
                .map(|()| own_column.get() == Some(&None)),
        })?;
        let totals = job.totals.into_inner().unwrap_or_default();
        let mut scorecard = Scorecard { answer_file, totals, extra: 0, console };
        let is_cancelled = || console.monitor().is_cancelled();
        // Answers are left over only if the puzzles were read to their end.
        if let Some(file) = answers.as_mut().filter(|_| !console.has_fallen_short()) {
            while !is_cancelled()
                && let Some(line) = file.next_extra()?
            {
                scorecard.enter_extra(line, &mut ending)?;
            }
        }
        ensure!(!is_cancelled(), Stop::Cancelled);
        ending.flush()?;
        scorecard.close(ending)
    }

    /// Settles by the first puzzle which column of the records holds their answers. Record by
    /// record, a true solution could stand in for a response that is missing.
    fn settle_column(
        &self,
        column: &OnceLock<Option<String>>,
        records: &Chunk,
        console: &Console,
    ) -> anyhow::Result<()> {
        let first = records.iter().find_map(|record| Some((record, record.grid().ok()?)));
        let Some((record, puzzle)) = first.filter(|_| column.get().is_none()) else {
            return Ok(());
        };
        let name = match self.answer_column.clone() {
            None => Answer::column(record, puzzle).map_err(with_advice)?,
            named => named,
        };
        if let Some(name) = column.get_or_init(|| name).as_ref()
            && self.answer_column.is_none()
        {
            console.say(format_args!("judging the column {name:?}"));
        }
        Ok(())
    }

    /// Where the puzzles are, and where the answers are if not in the same records.
    fn sources(&self) -> anyhow::Result<(Source, Option<Source>)> {
        let options = self.read.options()?;
        let puzzles = match &self.puzzles {
            Some(path) => Source::of_puzzles(path, &options),
            None => Source::implied("name a file of puzzles, and one of answers if it has none")?,
        };
        let is_position = |column: &String| column.parse::<usize>().is_ok();
        let answers = match (&self.answers, &puzzles) {
            (Some(path), _) => Some(Source::of_puzzles(path, &options)),
            (None, _) if !self.answer_column.as_ref().is_some_and(is_position) => None,
            (None, Source::File(path)) if path.is_file() || !path.exists() => Some(puzzles.clone()),
            (None, _) => {
                anyhow::bail!("on a pipe, --answer-column needs a name, and not a position")
            }
        };
        ensure!(
            !matches!((&puzzles, &answers), (Source::Stdin, Some(Source::Stdin))),
            "the puzzles and the answers can't both be on standard input"
        );
        Ok((puzzles, answers))
    }
}
