//! Gathering the rows of one grid, and none of the next.

use super::{labels, sheet};
use crate::formats::read::cells::marks::{self, Mark};
use crate::formats::read::cells::{Reading, Spelling, words};
use crate::formats::read::fault::{Cause, excerpt};
use crate::formats::read::layouts::prose;
use crate::formats::read::roles::LEAST_CELLS;
use crate::formats::read::source::{Cursor, Line, Step};
use crate::sudoku::Shape;

/// The most lines between two rows of one grid.
const WIDEST_GAP: u8 = 4;

/// The lines between two rows. The greater of two gaps is the likelier to end a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Gap {
    pub(super) empty: u8,
    pub(super) rules: u8,
}

/// The lines that make one record.
pub(crate) struct Block<'a> {
    pub(crate) reading: Result<Reading, Cause>,
    pub(super) end: Cursor<'a>,
    pub(super) gaps: Vec<Gap>,
    pub(super) has_bars: bool,
}

struct Row<'a> {
    line: Line<'a>,
    cells: Option<Vec<Mark>>,
    gap_before: Gap,
    end: Cursor<'a>,
}

impl Row<'_> {
    /// Whether the row writes its blanks out, so that a row of empty fields can't be of its grid.
    fn spells_blanks(&self) -> bool {
        let is_blank = |mark: &Mark| matches!(mark, Mark::Symbol('0' | '.'));
        let spells =
            |cells: &Vec<Mark>| cells.iter().any(is_blank) && !cells.contains(&Mark::Space);
        self.cells.as_ref().is_some_and(spells)
    }
}

/// What comes next among the rows.
enum Next<'a> {
    Row(Row<'a>),
    /// A line of prose, which may be a badly broken row.
    Prose(Row<'a>),
    End,
}

/// How to gather rows.
#[derive(Clone, Copy)]
pub(super) struct Rows<'s> {
    pub(super) spelling: &'s Spelling,
    pub(super) size: usize,
    /// Whether something marks where this grid begins, so that something should mark its end.
    pub(super) is_set_off: bool,
    /// The gap since the last grid.
    pub(super) outer_gap: Option<Gap>,
    pub(super) first_label: Option<u8>,
    /// Whether only a readable grid is of interest. Giving up early saves waiting for input.
    pub(super) stops_at_fault: bool,
}

/// Whether a line is meant as a row, be it good or broken.
pub(crate) fn is_row(text: &str, spelling: &Spelling) -> bool {
    let size = spelling.size().unwrap_or(9);
    let is_flat_list = || words(text).count() >= LEAST_CELLS;
    let is_in_groups = || {
        words(text).map(str::len).sum::<usize>() == size * size
            && !marks::is_candidate_row(text, size)
            && spelling.read(text).is_ok()
    };
    let is_whole =
        words(text).any(|word| word.len() >= LEAST_CELLS) || is_flat_list() || is_in_groups();
    let is_other = prose::is_rule(text) || prose::is_numeric_title(text, size);
    !is_whole && !is_other && prose::is_mostly_cells(text, spelling)
}

impl Rows<'_> {
    /// The block whose first row is at the cursor.
    pub(super) fn gather<'a>(self, start: Cursor<'a>) -> Step<Option<Block<'a>>> {
        let mut rows: Vec<Row> = Vec::new();
        let mut prose_at = None;
        while rows.len() < self.size {
            match self.next(rows.last().map_or(start, |row| row.end), &rows, true)? {
                Next::Row(row) if row.cells.is_some() || !self.stops_at_fault => rows.push(row),
                Next::Prose(row)
                    if !self.stops_at_fault
                        && prose_at.is_none()
                        && !rows.is_empty()
                        && row.gap_before == Gap::default() =>
                {
                    prose_at = Some(rows.len());
                    rows.push(row);
                }
                _ => break,
            }
            if let Some(cut) = self.uneven_gap(&rows) {
                rows.truncate(cut);
                break;
            }
        }
        if rows.is_empty()
            || rows[0].gap_before != Gap::default()
            || self.stops_at_fault && rows.len() < self.size
        {
            return Ok(None);
        }
        let is_regular = self.is_regular(&rows);
        if rows.len() == self.size && (self.is_set_off || !is_regular || prose_at.is_some()) {
            self.settle_surplus(&mut rows)?;
        }
        if let Some(at) = prose_at.filter(|&at| rows.len() != self.size || at + 1 == self.size) {
            rows.truncate(at);
        }
        let mut reading = self.read(&rows);
        // Rows that add up across an odd gap are one grid with a stray line in it, or the remains
        // of two. The remains would clash, or be as far apart as grids are in this file.
        if let (false, Ok(whole)) = (is_regular, &reading)
            && let Some((cut, row)) = rows.iter().enumerate().max_by_key(|(_, row)| row.gap_before)
            && (whole.grid.clash().is_some() || self.outer_gap == Some(row.gap_before))
        {
            rows.truncate(cut);
            reading = self.read(&rows);
        }
        let gaps = rows.iter().map(|row| row.gap_before).collect();
        let has_bars = rows.iter().any(|row| row.line.text.contains(['|', '!']));
        Ok(rows.last().map(|last| Block { reading, end: last.end, gaps, has_bars }))
    }

    /// Looks for rows that run on past a full count. One or a few more belong to this grid, which
    /// is then too long. Many more are the next grid, and so are those since the last gap.
    fn settle_surplus(self, rows: &mut Vec<Row>) -> Step<()> {
        let last_gap = rows.iter().rposition(|row| row.gap_before != Gap::default());
        let is_regular = self.is_regular(rows);
        let most = if is_regular { self.size + self.size / 2 } else { self.size + 1 };
        while rows.len() <= most {
            match self.next(rows[rows.len() - 1].end, rows, false)? {
                Next::Row(row) if !sheet::is_empty_row(&row.line.text, self.size) => rows.push(row),
                _ => break,
            }
        }
        let is_next_whole = last_gap.is_some_and(|at| rows.len() - at >= self.size);
        if rows.len() > most || is_next_whole {
            rows.truncate(last_gap.filter(|_| !is_regular).unwrap_or(self.size));
        }
        Ok(())
    }

    /// Where to end a grid whose latest gap differs from an earlier one in a like place: at the
    /// greater of the two.
    fn uneven_gap(self, rows: &[Row]) -> Option<usize> {
        let (last, earlier) =
            rows.split_last().filter(|(last, _)| last.gap_before != Gap::default())?;
        let between_bands = |index: usize| index.is_multiple_of(self.size.isqrt());
        let is_unlike = |(index, row): &(usize, &Row)| {
            ![Gap::default(), last.gap_before].contains(&row.gap_before)
                && between_bands(*index) == between_bands(earlier.len())
        };
        let (index, row) = earlier.iter().enumerate().find(is_unlike)?;
        Some(if row.gap_before > last.gap_before { index } else { earlier.len() })
    }

    /// The number of rows from gap to gap, if it is always the same.
    fn period(self, rows: &[Row]) -> Option<usize> {
        let has_gap = |index: usize| rows[index].gap_before != Gap::default();
        let period = (1..rows.len()).find(|&index| has_gap(index)).unwrap_or(self.size);
        let is_even = (1..rows.len()).all(|index| has_gap(index) == index.is_multiple_of(period));
        (is_even && self.size.is_multiple_of(period)).then_some(period)
    }

    fn is_regular(self, rows: &[Row]) -> bool {
        self.period(rows).is_some()
    }

    fn read(self, rows: &[Row]) -> Result<Reading, Cause> {
        let (size, options) = (self.size, &self.spelling.options);
        if rows.len() != size {
            return Err(Cause::Rows { expected: size, found: rows.len() });
        }
        let mut cells = Vec::with_capacity(size * size);
        for (index, Row { line, cells: row, .. }) in rows.iter().enumerate() {
            cells.extend(row.as_ref().ok_or_else(|| Cause::Row {
                row: index + 1,
                line: Some(line.number),
                expected: size,
                text: excerpt(&line.text),
            })?);
        }
        let reading = self.spelling.decode(&cells, size)?;
        if sheet::may_be_shifted(rows.iter().map(|row| &*row.line.text), &reading.grid) {
            return Err(Cause::Margin);
        }
        // A frame shows which way oblong boxes lie.
        let is_open = options.layout.is_none()
            && !self.spelling.needs_regions()
            && size.isqrt().pow(2) != size;
        let drawn = self.period(rows).filter(|_| is_open).and_then(|height| {
            Shape::with_boxes(height, size / height)
                .ok()?
                .with_variant(reading.grid.shape().variant())
                .ok()
        });
        Ok(match drawn {
            Some(shape) => reading.reshaped(&shape),
            None => reading,
        })
    }

    /// The next line that is no gap, if it is near enough.
    fn next<'a>(
        self,
        mut cursor: Cursor<'a>,
        earlier: &[Row],
        may_cross_gap: bool,
    ) -> Step<Next<'a>> {
        let mut gap_before = Gap::default();
        while let Some(line) = cursor.line()? {
            let text = &*line.text;
            let unlabelled = match self.first_label {
                Some(first) => labels::strip(text, first + earlier.len() as u8),
                None => Some(text),
            };
            let cells = unlabelled.and_then(|text| marks::row(text, self.size));
            if prose::is_comment(text) {
                gap_before.empty += 1;
            } else if prose::is_rule(text)
                && !self.is_row_of_dashes(cells.as_deref(), earlier, cursor)?
            {
                gap_before.rules += 1;
            } else if cells.is_none() && prose::is_empty(text)
                || sheet::is_empty_row(text, self.size) && earlier.iter().any(Row::spells_blanks)
            {
                gap_before.empty += 1;
            } else {
                return Ok(self.sort(Row { line, cells, gap_before, end: cursor }));
            }
            let width = gap_before.empty + gap_before.rules;
            if !may_cross_gap || earlier.is_empty() || width > WIDEST_GAP {
                break;
            }
        }
        Ok(Next::End)
    }

    fn sort(self, row: Row) -> Next {
        let text = &*row.line.text;
        if row.cells.as_deref().is_some_and(|cells| self.are_cells(cells)) {
            Next::Row(row)
        } else if self.spelling.options.is_verdict(text) || prose::is_stand_in(text) {
            Next::End
        } else if is_row(text, self.spelling) {
            Next::Row(row)
        } else if words(text).all(|word| word.len() < LEAST_CELLS) && text.len() < 81 {
            Next::Prose(row)
        } else {
            Next::End
        }
    }

    /// Whether the right number of marks are a row, and not a title that happens to be as long.
    fn are_cells(self, cells: &[Mark]) -> bool {
        let is_open = self.spelling.symbols().is_none();
        let may_be_digit = |symbol: char| is_open && symbol.is_digit(10 + self.size as u32);
        let is_stray = |mark: &&Mark| match **mark {
            Mark::Symbol(symbol) if symbol.is_ascii() => {
                !self.spelling.is_cell(symbol as u8) && !may_be_digit(symbol)
            }
            Mark::Symbol(_) | Mark::Word => true,
            _ => false,
        };
        let strays = cells.iter().filter(is_stray).count();
        let filled = cells.iter().filter(|&&mark| mark != Mark::Space).count();
        strays == 0 || strays == 1 && (filled > 2 || !cells.contains(&Mark::Word))
    }

    /// Whether what looks like a rule is an empty row, in a grid that has that character for a blank.
    fn is_row_of_dashes(
        self,
        cells: Option<&[Mark]>,
        earlier: &[Row],
        mut ahead: Cursor,
    ) -> Step<bool> {
        let Some(&[dash @ Mark::Symbol('-' | '_' | '*'), ref rest @ ..]) = cells else {
            return Ok(false);
        };
        let is_blank =
            |mark: &&Mark| !matches!(mark, Mark::Symbol('1'..='9' | 'A'..='W') | Mark::Number(_));
        let blank_of = |cells: &[Mark]| cells.iter().find(is_blank).copied();
        if rest.iter().any(|&mark| mark != dash) {
            return Ok(false);
        }
        if let Some(blank) = earlier.iter().find_map(|row| blank_of(row.cells.as_ref()?)) {
            return Ok(blank == dash);
        }
        let mut dashed_rows = 1;
        for _ in 0..self.size {
            match ahead.line()?.and_then(|line| marks::row(&line.text, self.size)) {
                Some(cells) if cells.iter().all(|&mark| mark == dash) => dashed_rows += 1,
                Some(cells) if blank_of(&cells).is_some() => {
                    return Ok(blank_of(&cells) == Some(dash));
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(dashed_rows + earlier.len() >= self.size && dashed_rows > 1)
    }
}
