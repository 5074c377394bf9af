//! The answers for `verify`, where they are not in the puzzles' own records.

use std::io;

use crate::Grid;
use crate::audit::{Answer, Answers, RivalColumns};
use crate::formats::{Chunk, Record};
use anyhow::Context;

use crate::cli::common::{Console, Input, Source};

/// A file of answers, opened once a puzzle has shown their size and alphabet.
pub(super) struct AnswerFile<'a> {
    source: Source,
    column: Option<&'a str>,
    answers: Option<Answers>,
    /// How many answers are to be passed over, since their puzzles can't be read.
    unwanted: u64,
    console: &'a Console,
}

impl<'a> AnswerFile<'a> {
    pub(super) fn new(source: Source, column: Option<&'a str>, console: &'a Console) -> Self {
        console.add_input(&source);
        Self { source, column, answers: None, unwanted: 0, console }
    }

    /// Replaces `taken` with the answers to the readable records, each with its line.
    pub(super) fn read_for(
        &mut self,
        records: &Chunk,
        taken: &mut Vec<(u64, Answer)>,
    ) -> anyhow::Result<()> {
        for record in records.iter() {
            match record.grid() {
                Ok(puzzle) => {
                    let answer = self.next_for(record, puzzle).map_err(|error| {
                        error.downcast::<RivalColumns>().map_or_else(Into::into, with_advice)
                    });
                    taken.push(answer.with_context(|| self.source.name())?);
                }
                Err(_) => self.unwanted += 1,
            }
        }
        Ok(())
    }

    /// The line of the next answer that is left over when the puzzles have ended.
    pub(super) fn next_extra(&mut self) -> anyhow::Result<Option<u64>> {
        let Some(answers) = &mut self.answers else { return Ok(None) };
        let next = pass_over(answers, &mut self.unwanted).and_then(|()| answers.next_for(None));
        Ok(next.with_context(|| self.source.name())?.map(|(line, _)| line))
    }

    #[inline]
    fn next_for(&mut self, record: Record<'_>, puzzle: &Grid) -> io::Result<(u64, Answer)> {
        let answers = match &mut self.answers {
            Some(answers) => answers,
            unopened => {
                let open =
                    |options: &_| Ok(Input::open(&self.source, options, self.console)?.reader);
                unopened.insert(Answers::open(
                    puzzle.shape(),
                    *record.symbols(),
                    self.column,
                    open,
                )?)
            }
        };
        pass_over(answers, &mut self.unwanted)?;
        let answer = answers.next_for(Some(puzzle))?;
        Ok(answer.unwrap_or_else(|| (answers.end_line(), Answer::missing())))
    }
}

pub(super) fn with_advice(rivals: RivalColumns) -> anyhow::Error {
    anyhow::anyhow!("{rivals}; choose with --answer-column")
}

#[inline]
fn pass_over(answers: &mut Answers, unwanted: &mut u64) -> io::Result<()> {
    (0..std::mem::take(unwanted)).try_for_each(|_| answers.next_for(None).map(drop))
}
