//! Gathering the rows of one grid, and none of the next.

use super::sheet;
use crate::formats::read::classify::line::{self, Class};
use crate::formats::read::fault::{Cause, excerpt};
use crate::formats::read::notation::marks::{self, Mark};
use crate::formats::read::notation::{Reading, Spelling, is_separator, trim};
use crate::formats::read::source::{Cursor, Line, Step};
use crate::sudoku::Shape;
use crate::sudoku::notation::split_rules;

/// The most lines between two rows of one grid.
const WIDEST_GAP: u8 = 4;

/// The lines between two rows. The greater of two gaps is the likelier to end a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gap {
    pub(super) empty: u8,
    pub(super) rules: u8,
}

pub(super) const NO_GAP: Gap = Gap { empty: 0, rules: 0 };

/// The lines that make one record.
pub(super) struct Block<'a> {
    pub(super) reading: Result<Reading, Cause>,
    pub(super) end: Cursor<'a>,
    pub(super) gaps: Vec<Gap>,
    pub(super) has_bars: bool,
}

struct GridRow<'a> {
    line: Line<'a>,
    cells: Option<Vec<Mark>>,
    /// Prose may be a badly broken row.
    is_prose: bool,
    gap_before: Gap,
    end: Cursor<'a>,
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

impl Rows<'_> {
    /// The block whose first row is at the cursor.
    pub(super) fn gather<'a>(self, start: Cursor<'a>) -> Step<Option<Block<'a>>> {
        let mut rows: Vec<GridRow> = Vec::new();
        while rows.len() < self.size {
            let end = rows.last().map_or(start, |row| row.end);
            let Some(row) = self.next(end, &rows, true)? else { break };
            let is_close = row.gap_before.empty == 0 && !rows.is_empty();
            let may_be_row = is_close && !rows.iter().any(|row| row.is_prose);
            if row.is_prose && (self.stops_at_fault || !may_be_row) {
                break;
            }
            rows.push(row);
            if let Some(cut) = self.uneven_gap(&rows) {
                rows.truncate(cut);
                break;
            }
        }
        if rows.is_empty() || self.stops_at_fault && rows.len() < self.size {
            return Ok(None);
        }
        let (is_regular, prose) =
            (self.period(&rows).is_some(), rows.iter().position(|row| row.is_prose));
        let runs_on = rows.len() == self.size
            && (self.is_set_off || !is_regular || prose.is_some())
            && self.settle_surplus(&mut rows)?;
        // Unless the rows come out even with it, prose is the title of the next grid.
        let is_even = rows.len() == self.size && !(runs_on && self.is_set_off);
        if let Some(at) = prose.filter(|&at| !is_even || at + 1 == self.size) {
            rows.truncate(at);
        }
        let mut reading = self.read(&rows);
        // Rows that add up across an odd gap are one grid with a stray line in it, or the remains
        // of two. The remains would not read, or clash, or be as far apart as grids are in this file.
        let gaps = Vec::from_iter(rows.iter().map(|row| row.gap_before));
        if let Some((cut, &widest)) =
            gaps.iter().enumerate().max_by_key(|&(_, gap)| gap).filter(|_| !is_regular)
        {
            let is_outer = self.outer_gap == Some(widest) && widest != NO_GAP;
            let are_remains = match &reading {
                Ok(whole) => whole.grid.clash().is_some() || is_outer,
                Err(_) => widest.empty > 0 && gaps.iter().any(|&gap| gap != NO_GAP && gap < widest),
            };
            if are_remains {
                rows.truncate(cut);
                reading = self.read(&rows);
            }
        }
        let gaps = rows.iter().map(|row| row.gap_before).collect();
        let has_bars = rows.iter().any(|row| row.line.text.contains(['|', '!']));
        Ok(rows.last().map(|last| Block { reading, end: last.end, gaps, has_bars }))
    }

    /// Looks for rows that run on past a full count, and says whether any do. One or a few more
    /// belong to this grid, which is then too long. Many more are the next grid, and so are those
    /// since the last gap.
    fn settle_surplus(self, rows: &mut Vec<GridRow>) -> Step<bool> {
        let last_gap = rows.iter().rposition(|row| row.gap_before != NO_GAP);
        let is_regular = self.period(rows).is_some();
        let most = if is_regular { self.size + self.size / 2 } else { self.size + 1 };
        while rows.len() <= most {
            let is_row =
                |it: &GridRow| !it.is_prose && !sheet::is_empty_row(&it.line.text, self.size);
            let next = self.next(rows[rows.len() - 1].end, rows, false)?;
            let Some(row) = next.filter(is_row) else { break };
            rows.push(row);
        }
        let runs_on = rows.len() > self.size;
        if rows.len() > most || last_gap.is_some_and(|at| rows.len() - at >= self.size) {
            rows.truncate(last_gap.filter(|_| !is_regular).unwrap_or(self.size));
        }
        Ok(runs_on)
    }

    /// Where to end a grid whose latest gap differs from an earlier one in a like place: at the
    /// greater of the two.
    fn uneven_gap(self, rows: &[GridRow]) -> Option<usize> {
        let (last, earlier) = rows.split_last().filter(|(last, _)| last.gap_before != NO_GAP)?;
        let between_bands = |index: usize| index.is_multiple_of(self.size.isqrt());
        let is_unlike = |(index, row): &(usize, &GridRow)| {
            ![NO_GAP, last.gap_before].contains(&row.gap_before)
                && between_bands(*index) == between_bands(earlier.len())
        };
        let (index, row) = earlier.iter().enumerate().find(is_unlike)?;
        Some(if row.gap_before > last.gap_before { index } else { earlier.len() })
    }

    /// The number of rows from gap to gap, if it is always the same.
    fn period(self, rows: &[GridRow]) -> Option<usize> {
        let has_gap = |index: usize| rows[index].gap_before != NO_GAP;
        let period = (1..rows.len()).find(|&index| has_gap(index)).unwrap_or(self.size);
        let is_even = (1..rows.len()).all(|index| has_gap(index) == index.is_multiple_of(period));
        (is_even && self.size.is_multiple_of(period)).then_some(period)
    }

    fn read(self, rows: &[GridRow]) -> Result<Reading, Cause> {
        let (size, options) = (self.size, &self.spelling.options);
        if rows.len() != size {
            return Err(Cause::Rows { expected: size, found: rows.len() });
        }
        let mut cells = Vec::with_capacity(size * size);
        for (index, GridRow { line, cells: row, .. }) in rows.iter().enumerate() {
            cells.extend(row.as_ref().ok_or_else(|| Cause::Row {
                row: index + 1,
                line: Some(line.start.line),
                expected: size,
                text: excerpt(&line.text),
            })?);
        }
        let reading = self.spelling.decode(&cells, size)?;
        if sheet::may_be_shifted(rows.iter().map(|row| &*row.line.text), &reading.grid) {
            return Err(Cause::Margin);
        }
        // A frame shows which way oblong boxes lie.
        let is_open =
            options.layout.is_none() && !options.needs_regions() && size.isqrt().pow(2) != size;
        let height = self.period(rows).filter(|_| is_open && !reading.has_own_rules);
        let drawn = height.map(|it| options.applied_to(Shape::with_boxes(it, size / it)?));
        Ok(drawn.iter().flatten().fold(reading, Reading::reshaped))
    }

    /// The next line that is no gap, if it is near enough and may be a row.
    fn next<'a>(
        self,
        mut cursor: Cursor<'a>,
        earlier: &[GridRow],
        may_cross_gap: bool,
    ) -> Step<Option<GridRow<'a>>> {
        let mut gap_before = NO_GAP;
        while let Some(line) = cursor.line()? {
            let text = split_rules(&line.text).map_or(&*line.text, |[cells, ..]| cells);
            if text.is_empty() && !line.text.is_empty() {
                break;
            }
            let label = self.first_label.map(|first| first + earlier.len() as u8);
            let unlabelled = label.map_or(Some(text), |label| without_label(text, label));
            let cells = unlabelled.and_then(|text| marks::row(text, self.size));
            if line::is_rule(text) && !self.is_row(cells.as_deref(), earlier, cursor)? {
                gap_before.rules += 1;
            } else if line::is_comment(text)
                || cells.is_none()
                    && trim(text).is_empty()
                    && (self.stops_at_fault || !text.contains('|'))
                || sheet::is_empty_row(text, self.size) && earlier.iter().any(spells_blanks)
            {
                gap_before.empty += 1;
            } else if cells.is_none() && self.stops_at_fault && may_cross_gap {
                break;
            } else {
                let is_good = cells.as_deref().is_some_and(|cells| self.are_cells(cells));
                let class = if is_good { Class::Row } else { Class::of(text, self.spelling) };
                let is_close = may_cross_gap && gap_before == NO_GAP;
                let is_prose = match class {
                    Class::Row | Class::Spacer => false,
                    // What is left of the last row of a grid that is cut off.
                    Class::Label if is_close && cursor.peek(1)?.is_empty() => earlier.is_empty(),
                    _ if text.len() >= 81 || line::is_heading(text) => break,
                    Class::Prose | Class::Label => true,
                    _ => break,
                };
                return Ok(Some(GridRow { line, cells, is_prose, gap_before, end: cursor }));
            }
            let is_wide = gap_before.empty + gap_before.rules > WIDEST_GAP;
            if !may_cross_gap || earlier.is_empty() || is_wide {
                break;
            }
        }
        Ok(None)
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
    fn is_row(self, cells: Option<&[Mark]>, earlier: &[GridRow], mut ahead: Cursor) -> Step<bool> {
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

/// Whether a row writes its blanks out, so that a row of empty fields can't be of its grid.
fn spells_blanks(row: &GridRow) -> bool {
    let has = |mark| row.cells.as_ref().is_some_and(|cells| cells.contains(&mark));
    (has(Mark::Symbol('0')) || has(Mark::Symbol('.'))) && !has(Mark::Space)
}

/// A row without its label, which may stand at both ends.
pub(super) fn without_label(text: &str, label: u8) -> Option<&str> {
    let text = text.trim_start();
    let text = text.strip_prefix("Row ").or_else(|| text.strip_prefix("row ")).unwrap_or(text);
    let (word, rest) = match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => text.split_at(text.bytes().position(is_separator)?),
    };
    let rest = rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest);
    let repeated = rest
        .rfind('|')
        .filter(|&bar| rest[bar + 1..].trim() == word && rest.trim_start().starts_with('|'));
    is_label(word, label).then(|| repeated.map_or(rest, |bar| &rest[..=bar]))
}

pub(super) fn is_label(word: &str, label: u8) -> bool {
    match word.as_bytes() {
        [letter] if label >= b'A' => letter.eq_ignore_ascii_case(&label),
        _ => word.len() <= 3 && word.trim_start_matches(['r', 'R']).parse() == Ok(label),
    }
}
