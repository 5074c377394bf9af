//! Reading a file of answers, or what a solver printed.

use std::borrow::Cow;
use std::io;

use super::phrase::{self, Phrase};
use super::{Answer, check_solution, column};
use crate::formats::{Chunk, ReadOptions, Reader, Record, Symbols};
use crate::sudoku::{Grid, Shape};

const CHUNK: usize = 512;

/// Reads answers in order, in any layout that a [`Reader`] takes, and as solvers print them:
/// `none` and its synonyms, counts, qqwing's sentences, `puzzle,solution`, `puzzle:count:solution`.
///
/// ```
/// use dlxs::audit::{Answer, Answers};
/// use dlxs::formats::{Reader, Symbols};
/// use dlxs::Shape;
///
/// let text = "Puzzle has no solution.\nThere are no solutions to the puzzle.\n2+\n";
/// let mut answers = Answers::open(&Shape::CLASSIC, Symbols::default(), None, |options| {
///     Ok(Reader::from_bytes(text, options))
/// })?;
/// assert_eq!(answers.next_for(None)?, Some((1, Answer::count(0))));
/// assert_eq!(answers.next_for(None)?, Some((3, Answer::at_least(2))));
/// assert_eq!(answers.next_for(None)?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Answers {
    reader: Reader,
    chunk: Chunk,
    taken: usize,
    ahead: Option<Item>,
    end_line: u64,
    symbols: Symbols,
    /// Whether the caller named a column, which makes the others irrelevant.
    is_column_named: bool,
    /// The column that holds a model's responses, if the caller named none.
    responses: Option<String>,
    /// Whether each puzzle is repeated before its answer. The first answer settles it.
    echoes: Option<bool>,
    /// How many answers have been handed out, and the line of the last.
    answered: u64,
    last_line: u64,
    /// An item that was read for one puzzle, but is kept for a later one.
    early: Option<Item>,
    /// How many lines without an item have been taken for answers.
    vacancies: u64,
    started: bool,
}

/// A record as an answer, which the next record may yet add to.
#[derive(Debug)]
struct Item {
    line: u64,
    answer: Answer,
    role: Role,
    /// The text in which to find its answer, once the puzzle is known.
    unread: Option<String>,
}

#[derive(Debug, PartialEq)]
enum Role {
    Answer,
    /// A line that holds a grid and nothing else.
    BareGrid,
    /// A grid of several lines, under words that may be a title or the answer to another puzzle.
    TitledGrid,
    /// On the first line and before a grid, this is the number of puzzles.
    BareNumber,
    Postscript,
}

impl Item {
    /// Finds the answer in its text. If there is no grid there, what the record said otherwise
    /// stands: a count, or a more exact fault.
    #[inline]
    fn read_for(&mut self, puzzle: &Grid, symbols: &Symbols) {
        let Some(text) = self.unread.take() else { return };
        let found = Answer::of_text(&text, puzzle, symbols);
        if self.answer == Answer::missing() {
            self.answer = found;
        } else if found.solution.is_some() && !found.repeats(puzzle) {
            // A small grid also reads as a number.
            let is_claimed = self.role != Role::BareNumber && !self.answer.says_none();
            let count = self.answer.count.take().filter(|_| is_claimed);
            (self.answer, self.role) = (Answer { count, ..found }, Role::Answer);
        }
    }

    fn solves(&self, puzzle: &Grid) -> bool {
        let grid = self.answer.solution.as_ref();
        grid.is_some_and(|grid| check_solution(puzzle, grid.digits()).is_ok())
    }

    /// Whether it is a valid grid that changes most of the givens, as no slip in solving would.
    fn solves_another(&self, puzzle: &Grid) -> bool {
        let Some(grid) = &self.answer.solution else { return false };
        let cells = puzzle.digits().iter().zip(grid.digits());
        !self.solves(puzzle)
            && cells.filter(|(given, digit)| given == digit).count() * 2 < puzzle.clues()
            && self.solves(grid)
    }
}

impl Answers {
    /// Reads answers to puzzles of this size and alphabet, from the reader that `open` makes with
    /// the options that it is given. In a table, `column` (a name, or a position from 1) picks
    /// the one that holds the solutions.
    pub fn open(
        shape: &Shape,
        symbols: Symbols,
        column: Option<&str>,
        open: impl FnOnce(&ReadOptions) -> io::Result<Reader>,
    ) -> io::Result<Self> {
        let options = ReadOptions::new().with_shape(shape).symbols(symbols);
        let mut options = options.verdicts(|text| phrase::parse(text).is_some() || is_tagged(text));
        if let Some(column) = column {
            options = options.column(column);
        }
        Ok(Self {
            reader: open(&options)?,
            chunk: Chunk::new(),
            taken: 0,
            ahead: None,
            end_line: 1,
            symbols,
            responses: None,
            is_column_named: column.is_some(),
            echoes: None,
            answered: 0,
            last_line: 0,
            early: None,
            vacancies: 0,
            started: false,
        })
    }

    /// The input's first record, which shows its columns, as long as no answer has been taken.
    pub(crate) fn first_record(&mut self) -> io::Result<Option<Record<'_>>> {
        if self.started {
            return Ok(None);
        }
        self.refill()?;
        Ok(self.chunk.get(0))
    }

    /// The next answer and its line, or `None` at the end. Given the puzzle that it answers, a
    /// copy of that puzzle before the answer is passed over, and an empty line in its place shifts
    /// no later answer. Text is read by [`Answer::of_text`], in the [`Answer::column`] if none
    /// was named; if that is in doubt, the error holds [`RivalColumns`](super::RivalColumns).
    pub fn next_for(&mut self, puzzle: Option<&Grid>) -> io::Result<Option<(u64, Answer)>> {
        let item = match self.early.take() {
            None => self.next_item(puzzle)?,
            early => early,
        };
        let Some(mut item) = item else { return Ok(None) };
        self.answered += 1;
        // An empty line or a first line of words may be layout, or all that a puzzle got. Only
        // what follows can tell: here, a line to spare and the solution of some other puzzle.
        let is_spare = self.echoes != Some(true)
            && match item.role {
                Role::BareGrid => item.line > self.answered,
                _ => item.role == Role::TitledGrid,
            };
        if let Some(puzzle) = puzzle.filter(|_| is_spare || self.vacancies > 0)
            && item.solves_another(puzzle)
        {
            let next_solves = self.ahead.as_ref().is_some_and(|next| next.solves(puzzle));
            if next_solves && self.vacancies > 0 {
                // It was layout after all, and this item's puzzle has been failed already.
                self.vacancies -= 1;
                item = self.next_item(Some(puzzle))?.unwrap_or(item);
            } else if is_spare && !next_solves {
                self.vacancies += 1;
                self.last_line = item.line.min(self.last_line + 1);
                if item.role == Role::TitledGrid {
                    (item.role, self.last_line) = (Role::Answer, item.line - 1);
                }
                self.early = Some(item);
                return Ok(Some((self.last_line, Answer::malformed("there is no grid".into()))));
            }
        }
        self.last_line = item.line;
        let answer = item.answer;
        Ok(Some((
            item.line,
            if puzzle.is_some() { answer.with_blank_grid_as_none() } else { answer },
        )))
    }

    /// The next item, without its echo and with its postscript.
    #[inline]
    fn next_item(&mut self, puzzle: Option<&Grid>) -> io::Result<Option<Item>> {
        if !self.started {
            if let Some(puzzle) = puzzle.filter(|_| !self.is_column_named)
                && let Some(first) = self.first_record()?
            {
                self.responses = Answer::column(first, puzzle).map_err(io::Error::other)?;
            }
            self.started = true;
            self.ahead = self.read()?;
            if self.ahead.as_ref().is_some_and(|item| item.role == Role::BareNumber)
                && self.announces_grids()?
            {
                self.ahead = self.read()?;
            }
        }
        let Some(mut item) = self.advance()? else { return Ok(None) };
        if let Some(puzzle) = puzzle {
            item.read_for(puzzle, &self.symbols);
            if self.echoes != Some(false) && !self.is_in_one_column() && self.is_echo(&item, puzzle)
            {
                item = self.advance()?.unwrap_or(item);
                item.read_for(puzzle, &self.symbols);
            }
        }
        if item.role != Role::Postscript
            && self.ahead.as_ref().is_some_and(|next| next.role == Role::Postscript)
        {
            item.answer.count = self.advance()?.and_then(|postscript| postscript.answer.count);
        }
        Ok(Some(item))
    }

    /// Whether every record is one answer, so that none is an echo or out of place.
    fn is_in_one_column(&self) -> bool {
        self.is_column_named || self.responses.is_some()
    }

    /// The line after the last one read, where a missing answer would have been.
    pub fn end_line(&self) -> u64 {
        self.end_line
    }

    /// Whether the bare number ahead is followed by a grid, and is not the claim "0 solutions".
    fn announces_grids(&mut self) -> io::Result<bool> {
        let is_zero = self.ahead.as_ref().is_some_and(|item| item.answer.says_none());
        self.refill()?;
        Ok(!is_zero && self.chunk.get(self.taken).is_some_and(|record| record.grid().is_ok()))
    }

    fn is_echo(&mut self, item: &Item, puzzle: &Grid) -> bool {
        let givens = puzzle.digits();
        let is_copy = item.answer.repeats(puzzle);
        if self.echoes.is_none() && givens.contains(&0) {
            // A solver that hands the puzzle back unsolved goes on to another puzzle.
            let keeps_givens = |grid: &Grid| {
                givens
                    .iter()
                    .zip(grid.digits())
                    .all(|(&given, &digit)| given == 0 || given == digit)
            };
            let next = self.ahead.as_ref().map(|next| next.answer.solution.as_ref());
            self.echoes = Some(is_copy && next.is_some_and(|grid| grid.is_none_or(keeps_givens)));
        }
        is_copy && self.echoes == Some(true)
    }

    #[inline]
    fn advance(&mut self) -> io::Result<Option<Item>> {
        if self.ahead.is_none() {
            return Ok(None);
        }
        let next = self.read()?;
        Ok(std::mem::replace(&mut self.ahead, next))
    }

    #[inline]
    fn read(&mut self) -> io::Result<Option<Item>> {
        loop {
            self.refill()?;
            let Some(record) = self.chunk.get(self.taken) else { return Ok(None) };
            self.taken += 1;
            let unread = match &self.responses {
                Some(name) => column::text(record, name),
                None if self.is_column_named => record.puzzle_field().map(Cow::into_owned),
                None => None,
            };
            let line = record.line();
            if unread.is_some() || self.responses.is_some() {
                return Ok(Some(Item {
                    line,
                    answer: Answer::missing(),
                    role: Role::Answer,
                    unread,
                }));
            } else if let Some((answer, role)) = interpret(record, self.is_column_named) {
                let unread = if self.is_column_named { None } else { doubtful(record, &answer) };
                return Ok(Some(Item { line, answer, role, unread }));
            }
        }
    }

    #[inline]
    fn refill(&mut self) -> io::Result<()> {
        if self.taken == self.chunk.len() {
            if let Some(last) = self.chunk.get(self.taken.wrapping_sub(1)) {
                let lines = memchr::memchr_iter(b'\n', last.text()).count().max(1);
                self.end_line = last.line() + lines as u64;
            }
            self.taken = 0;
            self.reader.fill(&mut self.chunk, CHUNK)?;
        }
        Ok(())
    }
}

/// `None` for a line that is no answer.
#[inline]
fn interpret(record: Record, is_column_named: bool) -> Option<(Answer, Role)> {
    match record.grid() {
        // A line with no room for anything but its grid.
        Ok(grid) if record.text().trim_ascii_end().len() == grid.digits().len() => {
            Some((Answer::solution(grid.clone()), Role::BareGrid))
        }
        _ => match record.verdict() {
            Some(text) if is_tagged(&text) => Some((Answer::missing(), Role::Answer)),
            Some(text) => interpret_words(&text),
            None => {
                let role = if record.has_title() { Role::TitledGrid } else { Role::Answer };
                Some((interpret_fields(record, is_column_named), role))
            }
        },
    }
}

/// The text of a record that gave no full grid, but is long enough to hold one: among prose, or of
/// another size than the first puzzle's.
#[inline]
fn doubtful(record: Record, answer: &Answer) -> Option<String> {
    let is_full = |grid: &Grid| !grid.digits().contains(&0);
    if record.text().len() < 16 || answer.solution.as_ref().is_some_and(is_full) {
        return None;
    }
    let whole = || Some(String::from_utf8_lossy(record.text())).filter(|_| record.grid().is_err());
    record.field("solution").or_else(whole).map(Cow::into_owned)
}

/// Whether a line has a model's `<answer>`, which the reader might pass over as a title.
fn is_tagged(text: &str) -> bool {
    // The end of a response may be cut off. A tag on a line of its own frames a grid.
    text.starts_with('<')
        && text.to_ascii_lowercase().contains("answer>")
        && text.len() > "</answer>".len()
}

fn interpret_words(text: &str) -> Option<(Answer, Role)> {
    let phrase = phrase::parse(text)?;
    let role = match phrase {
        Phrase::Chatter => return None,
        Phrase::Postscript(_) => Role::Postscript,
        _ if phrase::number(text).is_some() => Role::BareNumber,
        _ => Role::Answer,
    };
    Some((Answer::of_phrase(phrase), role))
}

fn interpret_fields(record: Record, is_column_named: bool) -> Answer {
    let answer =
        if is_column_named { Answer::missing() } else { Answer::of_record_for(record, None) };
    if answer.solution.is_some() || answer.defect.is_some() || answer.says_none() {
        return answer;
    }
    match (record.grid(), &answer.count) {
        // Beside a count, a grid with blanks is the puzzle.
        (Ok(grid), Some(_)) if grid.digits().contains(&0) => answer,
        (Ok(grid), _) => Answer { solution: Some(grid.clone()), ..answer },
        (Err(_), Some(_)) => answer,
        // A table may have words where its grid is due.
        (Err(fault), None) => {
            let text = String::from_utf8_lossy(record.text());
            let is_words = |text: &&str| !text.bytes().any(|byte| byte.is_ascii_digit());
            let words = Some(&*text).filter(is_words).and_then(phrase::parse);
            words.map_or_else(|| Answer::unreadable(fault), Answer::of_phrase)
        }
    }
}
