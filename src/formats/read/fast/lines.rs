//! Lines and rows that hold a classic puzzle just where the last one did.

use memchr::{memchr, memchr_iter, memchr3};

use crate::formats::read::chunk::{Chunk, Entry};
use crate::formats::read::frame::RecordKind;
use crate::formats::read::notation::look::{LEAST_CELLS, least_blanks};
use crate::formats::read::notation::said::is_silent;
use crate::formats::read::notation::{
    Name, classic_digits, classic_fields, has_blank, is_blank, is_separator,
};
use crate::formats::read::row::Row;
use crate::formats::read::source::Cursor;
use crate::sudoku::Grid;

/// How the last line was laid out.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    place: Place,
    kind: RecordKind,
    /// The blank that it used, if not `.`.
    blank: u8,
    /// Whether a line of just two grids is a puzzle and its solution.
    may_be_pair: bool,
}

#[derive(Clone, Copy)]
enum Place {
    /// In a list, after so many bytes, which are too few to hold another grid.
    Offset { offset: usize, is_paired: bool },
    /// In a table, after so many fields.
    Column { column: usize, separator: u8 },
    /// After so many fields, in the last 81, of which the blank ones are empty.
    Fields { column: usize },
}

impl Pattern {
    /// The pattern of a line that the general path has read as a classic puzzle.
    pub(crate) fn of(row: Row) -> Option<Self> {
        let (line, kind, is_paired) = (row.text, row.kind, row.dialect.is_paired);
        let (place, start) = match row.table() {
            Some((table, _)) if table.names.iter().any(|it| Name::of(it).is_rule()) => return None,
            Some((table, roles)) if table.is_spread() => {
                let (cells, column) = (&table.spread[roles.puzzle], table.spread[roles.puzzle][0]);
                let is_plain =
                    table.separator == b',' && cells.iter().copied().eq(column..column + 81);
                (Place::Fields { column }, fields(line, column).filter(|_| is_plain).map(|_| 0)?)
            }
            Some((table, roles)) if table.separator != b' ' => {
                let (column, separator) = (roles.puzzle, table.separator);
                (Place::Column { column, separator }, field_start(line, column, separator)?)
            }
            None if kind == RecordKind::Line && fields(line, 0).is_some() => {
                (Place::Fields { column: 0 }, 0)
            }
            None if kind == RecordKind::Line => {
                let words = line.split_inclusive(|&byte| is_separator(byte));
                let offset = words.take_while(|word| word.len() < 81).map(<[u8]>::len).sum();
                (Place::Offset { offset, is_paired }, (offset < LEAST_CELLS).then_some(offset)?)
            }
            _ => return None,
        };
        let is_unusual = |&byte: &u8| is_blank(byte) && byte != b'.' && byte != b'0';
        let blank = line[start..].iter().take(81).copied().find(is_unusual).unwrap_or(b'.');
        let may_be_pair =
            row.table().is_none_or(|(_, at)| (at.puzzle, at.solution) == (0, Some(1)));
        Some(Self { place, kind, blank, may_be_pair })
    }

    /// The length of a text's first line, if that fits.
    pub(crate) fn length(self, text: &[u8]) -> Option<usize> {
        self.line(text).map(|(_, length)| length)
    }

    /// As [`run`](Self::run), for the bare digits of the lines that begin in the first `own` bytes.
    /// It adds their `claims` too, while they are just `puzzle,solution`.
    pub(crate) fn digits(
        self,
        (text, own): (&[u8], usize),
        puzzles: &mut Vec<[u8; 81]>,
        mut claims: Option<&mut Vec<[u8; 81]>>,
    ) -> usize {
        let (mut last, mut at) = (0, 0);
        claims.take_if(|_| !self.may_be_pair);
        while last < own
            && let Some((digits, length)) = self.line(&text[at..])
        {
            puzzles.push(digits);
            if let Some(all) = &mut claims {
                match self.claim(&text[at..at + length]) {
                    Some(claim) => all.push(claim),
                    None => claims = None,
                }
            }
            (last, at) = (at, at + length);
        }
        puzzles.pop();
        last
    }

    #[inline(always)]
    fn claim(self, line: &[u8]) -> Option<[u8; 81]> {
        let is_first =
            matches!(self.place, Place::Offset { offset: 0, .. } | Place::Column { column: 0, .. });
        let is_pair = is_first && matches!(line.get(163..)?, b"\n" | b"\r\n");
        classic_digits(&line[82..], b'.').filter(|_| is_pair)
    }

    /// Adds up to `most` records to the chunk, and returns the bytes that they took and the line
    /// that follows. Rules may stand below a puzzle, so the next line must fit too.
    pub(crate) fn run(self, cursor: Cursor, chunk: &mut Chunk, most: usize) -> (usize, u64) {
        let (text, base, kind) = (cursor.rest(), chunk.text.len(), self.kind);
        let (mut at, mut line) = (0, cursor.line);
        chunk.entries.reserve(most.min(text.len() / 81) + 1);
        for _ in 0..=most {
            let Some((digits, length)) = self.line(&text[at..]) else { break };
            // Knowing that there is room, the compiler builds the record in place.
            if chunk.entries.len() == chunk.entries.capacity() {
                break;
            }
            let (start, end) = ((base + at) as u32, (base + at + length) as u32);
            chunk.entries.push(Entry { grid: Ok(Grid::classic(digits)), line, start, end, kind });
            (at, line) = (at + length, line + 1);
        }
        if let Some(last) = chunk.entries.pop_if(|_| at > 0) {
            (at, line) = (last.start as usize - base, last.line);
        }
        chunk.text.extend_from_slice(&text[..at]);
        (at, line)
    }

    /// The puzzle on the first line of a text, and the length of that line with its end.
    #[inline(always)]
    fn line(self, text: &[u8]) -> Option<([u8; 81], usize)> {
        let start = match self.place {
            Place::Offset { offset: 0, .. } | Place::Column { column: 0, .. } => 0,
            Place::Offset { offset, .. } => {
                is_plain_prefix(text.get(..offset)?).then_some(offset)?
            }
            Place::Column { column, separator } => field_start(text, column, separator)?,
            Place::Fields { column } => return fields(text, column),
        };
        if start > 0 && !is_silent(&text[..start]) {
            return None;
        }
        // The line is measured first, so that no call comes between the digits and their use.
        let (is_bare, length) = match text.get(start + 81..)? {
            [b'\n', ..] => (true, 1),
            [b'\r', b'\n', ..] => (true, 2),
            tail => (false, self.tail_length(tail)?),
        };
        let digits = classic_digits(&text[start..], self.blank)?;
        // A full grid beside other fields may be the solution of a puzzle that is elsewhere.
        let is_alone = is_bare && matches!(self.place, Place::Offset { offset: 0, .. });
        (is_alone || has_blank(&digits)).then_some((digits, start + 81 + length))
    }

    /// The length of what follows a puzzle, to the end of its line.
    #[inline(always)]
    fn tail_length(self, tail: &[u8]) -> Option<usize> {
        let end = match tail {
            // Most tails are a solution, which one look can clear of line ends and quotes.
            [separator, rest @ ..] if *separator != b'\r' && is_solution_line(rest) => 82,
            _ => memchr3(b'\n', b'\r', b'"', tail)
                .filter(|&end| !may_hold_puzzle(&tail[..end]) && is_silent(&tail[..end]))?,
        };
        let is_plain = match self.place {
            Place::Offset { is_paired, .. } => is_separator(tail[0]) && (is_paired || end < 81),
            Place::Column { separator, .. } => tail[0] == separator,
            Place::Fields { .. } => false,
        };
        match tail[end..] {
            [b'\n', ..] if is_plain => Some(end + 1),
            [b'\r', b'\n', ..] if is_plain => Some(end + 2),
            _ => None,
        }
    }
}

/// The puzzle in the fields from `column` to the end of a text's first line, and that line's length.
#[inline(never)]
fn fields(text: &[u8], column: usize) -> Option<([u8; 81], usize)> {
    let line = &text[..memchr(b'\n', text)?];
    let cells = &line[field_start(line, column, b',')?..];
    let digits = classic_fields(cells.strip_suffix(b"\r").unwrap_or(cells))?;
    (has_blank(&digits) && is_silent(&line[..line.len() - cells.len()]))
        .then_some((digits, line.len() + 1))
}

/// Whether 81 digits or dots are followed by a line end.
#[inline(always)]
fn is_solution_line(text: &[u8]) -> bool {
    let Some((cells, [b'\n' | b'\r', ..])) = text.split_first_chunk::<81>() else { return false };
    cells.iter().fold(true, |all, &byte| all & (byte.wrapping_sub(b'-') <= b'9' - b'-'))
}

/// Whether a text is long enough, and has blanks enough, to hold a record that was joined on.
#[inline]
fn may_hold_puzzle(text: &[u8]) -> bool {
    let blanks = || text.iter().filter(|&&byte| is_blank(byte) || !byte.is_ascii()).count();
    text.len() >= LEAST_CELLS && blanks() >= least_blanks(LEAST_CELLS + 12)
}

/// Whether the bytes before a puzzle are ids and the like, and nothing that changes its meaning.
#[inline]
fn is_plain_prefix(prefix: &[u8]) -> bool {
    let separates = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|');
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || separates(byte) || matches!(byte, b'.' | b'_' | b'-')
    };
    prefix.iter().all(is_plain) && prefix.last().is_some_and(separates)
}

/// Where a field starts, if no quote, comment or line end comes before it.
#[inline]
fn field_start(text: &[u8], column: usize, separator: u8) -> Option<usize> {
    let Some(before) = column.checked_sub(1) else { return Some(0) };
    let start = memchr_iter(separator, text).nth(before)? + 1;
    let is_plain =
        memchr3(b'\n', b'\r', b'"', &text[..start]).is_none() && !matches!(text[0], b'#' | b'/');
    is_plain.then_some(start)
}
