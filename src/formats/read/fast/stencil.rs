//! Records of any kind whose bytes are the last one's, but for digits and a few short fields.

use std::iter::zip;
use std::ops::{Range, RangeInclusive};

use memchr::memchr_iter;

use crate::formats::read::chunk::Chunk;
use crate::formats::read::frame::RecordKind;
use crate::formats::read::notation::look::LEAST_CELLS;
use crate::formats::read::notation::said::is_silent;
use crate::formats::read::notation::{Name, classic_digits, has_blank, words};
use crate::formats::read::row::Row;
use crate::formats::read::source::Cursor;
use crate::sudoku::Grid;

/// The text from the end of one record to the end of the next.
pub(crate) struct Stencil {
    /// For each byte, the least that it may be, and by how much it may exceed that.
    least: Vec<u8>,
    range: Vec<u8>,
    /// The stretches that are matched so. Between two is a field that may hold any short word.
    pieces: Vec<Range<usize>>,
    /// The piece with the puzzle, and its cells' places in that.
    piece: usize,
    cells: [u16; 81],
    blank: u8,
    is_open: bool,
    kind: RecordKind,
    /// Where the record's text begins, the lines before its first, and the lines in all.
    start: usize,
    lines_before: u64,
    lines: u64,
}

impl Stencil {
    /// The stencil of a `row` that was read as `grid`, after `filler` whose last `lead` bytes are its own.
    pub(crate) fn of(filler: &[u8], lead: usize, row: Row, grid: &Grid) -> Option<Self> {
        let (digits, text) = (grid.as_classic()?, [filler, row.text].concat());
        let place = |raw: &[u8]| {
            let start = filler.len() + raw.as_ptr().addr().checked_sub(row.text.as_ptr().addr())?;
            Some(start..start + raw.len())
                .filter(|place| place.end <= text.len() && !raw.is_empty())
        };
        let is_cell = |&at: &usize| matches!(text[at], b'.' | b'0'..=b'9');
        let mut columns = None;
        let (mut least, mut range) = (text.clone(), vec![0; text.len()]);
        let mut allow = |places: &[usize], bytes: RangeInclusive<u8>| {
            let (first, last) = bytes.into_inner();
            places.iter().for_each(|&at| (least[at], range[at]) = (first, last - first))
        };
        // A title or a key may count the puzzles.
        let numbers = Vec::from_iter((0..filler.len()).filter(|&at| text[at].is_ascii_digit()));
        allow(if numbers.len() < 8 { &numbers } else { return None }, b'0'..=b'9');

        let (mut puzzle, mut ends) = (place(row.text)?, vec![0]);
        if matches!(row.kind, RecordKind::Row | RecordKind::Value | RecordKind::Item) {
            let fields = row.fields();
            let (roles, _) = row.roles(&fields).ok()?;
            puzzle = place(fields[roles.puzzle].raw)?;
            columns = row.table().and_then(|(table, _)| table.spread.get(roles.puzzle));
            for field in fields.iter().filter(|field| !Name::of(&field.name).is_rule()) {
                let Some(own) = place(field.raw).filter(|own| *own != puzzle) else { continue };
                let quotes = usize::from(field.raw[0] == b'"');
                let cells = Vec::from_iter(own.clone().filter(is_cell));
                if cells.len() == 81 && cells.iter().all(|&at| text[at] > b'0') {
                    allow(&cells, b'1'..=b'9');
                } else if Some(field.raw.len())
                    == word_length(&text[own.start + quotes..], quotes > 0)
                        .map(|length| length + 2 * quotes)
                {
                    ends.extend([own.start + quotes, own.end - quotes]);
                }
            }
        } else if row.kind == RecordKind::Element
            || row.kind == RecordKind::Line && words(str::from_utf8(row.text).ok()?).count() == 9
        {
            // Nine words may be a row of candidates.
            return None;
        }
        ends.push(text.len());
        let pieces = Vec::from_iter(ends.chunks(2).map(|ends| ends[0]..ends[1]));
        let piece = pieces
            .iter()
            .position(|piece| piece.start <= puzzle.start && puzzle.end <= piece.end)?;
        let (blank, mut places) = b"._x*-".iter().find_map(|&blank| {
            let places =
                Vec::from_iter(puzzle.clone().filter(|at| is_cell(at) || text[*at] == blank));
            Some((blank, <[usize; 81]>::try_from(places).ok()?))
        })?;
        // The cells are tested as they are read.
        allow(&places, 0..=u8::MAX);
        if let Some(columns) = columns.filter(|columns| columns.len() == 81) {
            let rank = |cell: usize| columns.iter().filter(|&&other| other < columns[cell]).count();
            places = std::array::from_fn(|cell| places[rank(cell)]);
        }

        let lines = |text| memchr_iter(b'\n', text).count() as u64;
        let has_lone_return =
            text.split(|&byte| byte == b'\r').skip(1).any(|rest| !rest.starts_with(b"\n"));
        let is_open = has_blank(digits);
        // A short field beside a full grid may be what is left of its puzzle.
        let is_sure = classic_digits(&places.map(|at| text[at]), blank) == Some(*digits)
            && (is_open || pieces.len() == 1 || row.kind == RecordKind::Row)
            && !has_lone_return
            && text.len() < usize::from(u16::MAX);
        is_sure.then(|| Self {
            cells: places.map(|at| (at - pieces[piece].start) as u16),
            start: filler.len() - lead,
            lines_before: lines(filler),
            lines: lines(&text),
            kind: row.kind,
            least,
            range,
            pieces,
            piece,
            blank,
            is_open,
        })
    }

    /// Adds up to `most` records to the chunk, and returns the bytes that they took and the line
    /// that follows. What comes after a record may change its meaning, so the next must fit too.
    pub(crate) fn run(&self, cursor: Cursor, chunk: &mut Chunk, most: usize) -> (usize, u64) {
        let (text, mut at, mut line) = (cursor.rest(), 0, cursor.line);
        let mut next = self.fit(text);
        for _ in 0..most {
            let Some((digits, length)) = next else { break };
            next = self.fit(&text[at + length..]);
            if next.is_none() {
                break;
            }
            let own = &text[at + self.start..at + length];
            chunk.add(line + self.lines_before, &[own], self.kind, Ok(Grid::classic(digits)));
            (at, line) = (at + length, line + self.lines);
        }
        (at, line)
    }

    /// If a text begins as the stencil does, its puzzle and its length.
    #[inline]
    fn fit(&self, text: &[u8]) -> Option<([u8; 81], usize)> {
        let (mut at, mut cells) = (0, text);
        for (index, piece) in self.pieces.iter().enumerate() {
            if index > 0 {
                at += word_length(&text[at..], text[..at].ends_with(b"\""))?;
            }
            let own = text.get(at..at + piece.len())?;
            let bounds = zip(&self.least[piece.clone()], &self.range[piece.clone()]);
            // No early exit, so that the compiler tests sixteen bytes at a time.
            let excess = zip(own, bounds).fold(0, |any, (byte, (least, range))| {
                any | byte.wrapping_sub(*least).saturating_sub(*range)
            });
            if excess != 0 {
                return None;
            }
            (at, cells) = (at + piece.len(), if index == self.piece { own } else { cells });
        }
        let mut symbols = [0; 81];
        zip(&mut symbols, &self.cells).for_each(|(own, &at)| *own = cells[usize::from(at)]);
        let digits = classic_digits(&symbols, self.blank)?;
        (has_blank(&digits) == self.is_open).then_some((digits, at))
    }
}

/// The length of the id, rating or the like that a text begins with. It is too short for a grid.
#[inline]
fn word_length(text: &[u8], is_quoted: bool) -> Option<usize> {
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric() || b"._-".contains(byte) || is_quoted && *byte == b' '
    };
    let length = text.iter().take(LEAST_CELLS).position(|byte| !is_plain(byte))?;
    (length > 0 && is_silent(&text[..length])).then_some(length)
}
