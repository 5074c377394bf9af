//! The answers for `verify`, where they are not in the puzzles' own records.

use std::io;

use anyhow::Context;
use dlxs::Grid;
use dlxs::audit::{Answer, Answers};
use dlxs::formats::{Chunk, Record};

use crate::common::{Console, Input, Source};

/// A file of answers, opened once a puzzle has shown their size and alphabet.
pub(super) struct AnswerFile<'a> {
    source: Source,
    column: Option<&'a str>,
    answers: Option<Answers>,
    /// How many answers are to be passed over, since their puzzles can't be read.
    unwanted: u64,
    /// A warning that the user may have meant another column than the one judged.
    pub(super) rival: Option<String>,
    console: &'a Console,
}

impl<'a> AnswerFile<'a> {
    pub(super) fn new(source: Source, column: Option<&'a str>, console: &'a Console) -> Self {
        console.add_input(&source);
        Self { source, column, answers: None, unwanted: 0, rival: None, console }
    }

    /// Replaces `taken` with the answers to the readable records, each with its line.
    pub(super) fn read_for(
        &mut self,
        records: &Chunk,
        taken: &mut Vec<(u64, Answer)>,
    ) -> anyhow::Result<()> {
        taken.clear();
        for record in records.iter() {
            match record.grid() {
                Ok(puzzle) => {
                    taken.push(self.next_for(record, puzzle).with_context(|| self.source.name())?);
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
                let mut answers =
                    Answers::open(puzzle.shape(), *record.symbols(), self.column, open)?;
                if self.column.is_none() {
                    self.rival = answers.first_record()?.and_then(|it| rival_column(it, puzzle));
                }
                unopened.insert(answers)
            }
        };
        pass_over(answers, &mut self.unwanted)?;
        let answer = answers.next_for(Some(puzzle))?;
        Ok(answer.unwrap_or_else(|| (answers.end_line(), Answer::missing())))
    }
}

#[inline]
fn pass_over(answers: &mut Answers, unwanted: &mut u64) -> io::Result<()> {
    (0..std::mem::take(unwanted)).try_for_each(|_| answers.next_for(None).map(drop))
}

/// A warning, if a record holds several grids besides its puzzle: a table of true solutions and
/// predictions scores in full if the wrong one is judged.
pub(super) fn rival_column(record: Record, puzzle: &Grid) -> Option<String> {
    let is_grid = |text: &str| {
        text.len() == puzzle.digits().len() && text.bytes().all(|b| b.is_ascii_alphanumeric())
    };
    let columns = record.columns();
    let grids = columns.iter().filter(|column| is_grid(column.value()));
    let mut names: Vec<String> = grids.map(|column| format!("{:?}", column.name())).collect();
    if !record.grid().is_ok_and(|grid| grid.digits() == puzzle.digits()) {
        names.push("another column".to_owned());
    }
    (names.len() > 1).then(|| {
        let names = names.join(" and ");
        format!("{names} hold grids, but only one is judged; choose with --answer-column")
    })
}
