//! `verify`.

use std::path::PathBuf;

use anyhow::ensure;
use dlxs::audit::{Answer, Claims, Verdict, Verifier};
use dlxs::{Solver, Stop, Unsupported};

use super::answer_file::AnswerFile;
use super::scorecard::{COLUMNS, Scorecard};
use crate::common::{
    Console, Exit, Grids, Puzzles, ReadArgs, ResultArgs, SearchArgs, Source, Task, one_of,
    parse_limit,
};

/// Judge claimed solutions and counts
///
/// The answers are in a second file, in the same order, or in the puzzle file's own solution or
/// count column. Any valid completion is right. "No solution" and counts are proved or refuted.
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
    limit: Option<u64>,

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
        let mut scorecard = Scorecard::new(answers.as_ref().map(Source::name), console);
        let column = self.answer_column.as_deref();
        let mut answers = answers.map(|source| AnswerFile::new(source, column, console));
        let verifier = Verifier::new().claims(self.claims).limit(self.limit);

        let task = Task::new(puzzles, &self.search, &self.results, console);
        let mut ending = task.columns(&COLUMNS).quick(true).judge(
            |records, taken| answers.as_mut().map_or(Ok(()), |file| file.read_for(records, taken)),
            |solver, puzzles, taken| judge(verifier, solver, puzzles, taken),
            |(line, verdict), reply| scorecard.enter(*line, verdict, reply),
        )?;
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
        scorecard.close(answers.and_then(|file| file.rival), ending)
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

/// The verdict on each puzzle's answer, with the answer's line. If there are no `answers`, the
/// records hold their own.
fn judge(
    verifier: Verifier,
    solver: &mut Solver,
    puzzles: Grids<'_>,
    answers: &[(u64, Answer)],
) -> Vec<Result<(u64, Verdict), Unsupported>> {
    let records = puzzles.clone().indexed().map(|(_, record, _)| record);
    let with_line = |(verdict, line): (Result<_, _>, u64)| verdict.map(|verdict| (line, verdict));
    if answers.is_empty() {
        let own =
            puzzles.clone().indexed().map(|(_, record, grid)| (grid, Answer::of_record(record)));
        let verdicts = verifier.judge_each(solver, own).into_iter();
        verdicts.zip(records.map(|record| record.line())).map(with_line).collect()
    } else {
        let verdicts = verifier.judge_each(solver, puzzles.zip(answers.iter().map(|(_, it)| it)));
        verdicts.into_iter().zip(answers.iter().map(|&(line, _)| line)).map(with_line).collect()
    }
}
