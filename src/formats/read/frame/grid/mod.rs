//! One row of a grid a line.

mod block;
mod labels;
mod sheet;
mod unframed;

use self::block::{Block, Gap, NO_GAP, Rows};
use super::part::{Content, Part, RecordKind};
use crate::formats::read::classify::line::{Class, is_rule};
use crate::formats::read::fault::Cause;
use crate::formats::read::notation::{Reading, Spelling, marks};
use crate::formats::read::source::{Cursor, Line, Step};

/// What has come since the last grid, which says how far the next can be trusted to be whole.
#[derive(Clone, Default)]
pub(super) struct Grids {
    gap: Gap,
    is_titled: bool,
    /// The length of the next grid's title and top rule.
    lead: usize,
    has_top_rule: bool,
    /// The first line of a run of grids with nothing to tell them apart, and the gaps within the
    /// last of them.
    run: Option<(u64, Vec<Gap>)>,
    /// The first line of such a run whose rows did not come out even.
    pub(super) shifted: Option<u64>,
}

impl Grids {
    /// Notes an empty line or a comment.
    pub(super) fn pass_empty(&mut self) {
        (self.gap.empty, self.lead, self.has_top_rule) =
            (self.gap.empty.saturating_add(1), 0, false);
    }

    pub(super) fn pass_rule(&mut self, length: usize) {
        (self.gap.rules, self.has_top_rule) = (self.gap.rules.saturating_add(1), true);
        self.lead = self.lead.saturating_add(length);
    }

    pub(super) fn pass_title(&mut self, length: usize) {
        (self.is_titled, self.lead, self.has_top_rule) = (true, length, false);
    }

    /// Notes a record that is no grid.
    pub(super) fn pass_line(&mut self) {
        *self = Self { shifted: self.shifted, ..Self::default() };
    }

    /// Takes the readable grid whose first line is `top`, if there is one. That line may be a
    /// small puzzle too, and the file may have announced that it `is_sixteen` wide.
    pub(super) fn take<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        top: &Line<'a>,
        is_puzzle: bool,
        is_sixteen: bool,
        spelling: &Spelling,
    ) -> Step<Option<Part<'a>>> {
        let Some(mut block) = self.find(top, spelling)? else { return Ok(None) };
        // With no digit above 4, sixteen rows are sixteen puzzles, as a clash shows, or ambiguous.
        if let Ok(Reading { grid, .. }) = &block.reading
            && is_puzzle
            && grid.digits().iter().all(|&digit| digit <= 4)
        {
            if grid.clash().is_some() {
                return Ok(None);
            } else if !is_sixteen {
                block.reading = Err(Cause::OneOrSixteen);
            }
        }
        self.record(cursor, top.start.line, block).map(Some)
    }

    /// Takes the broken grid at `start`, if the lines there are more like rows than like broken
    /// puzzles of their own.
    pub(super) fn take_broken<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        start: Cursor<'a>,
        in_grid_file: bool,
        spelling: &Spelling,
    ) -> Step<Option<Part<'a>>> {
        let (mut ahead, mut lines) = (start, Vec::new());
        for _ in 0..if in_grid_file { 0 } else { 5 } {
            let Some(line) = ahead.line()? else { break };
            match Class::of(&line.text, spelling) {
                Class::Rule | Class::Blank => {}
                Class::Row | Class::Spacer | Class::Label => lines.push(line.text),
                Class::Puzzle | Class::Verdict | Class::Remnant | Class::Prose => break,
            }
        }
        let votes = |size| lines.iter().filter(|text| marks::row(text, size).is_some()).count();
        let likeliest = spelling.sizes().min_by_key(|&size| usize::MAX - votes(size)).unwrap_or(9);
        if !in_grid_file && votes(likeliest) < 2 && (votes(9) == 0 || lines.len() < 2) {
            return Ok(None);
        }
        // Rows that all lack a cell are likelier than a grid of an unusual size.
        let size =
            if spelling.size().is_none() && matches!(likeliest, 8 | 10) { 9 } else { likeliest };
        let block = Rows { stops_at_fault: false, ..self.rows(spelling, size) }.gather(start)?;
        block.map(|block| self.record(cursor, start.line, block)).transpose()
    }

    /// The run of grids that the next one would continue.
    fn joined_run(&self) -> Option<u64> {
        let (line, inner) = self.run.as_ref().filter(|_| !self.is_titled)?;
        (self.gap == NO_GAP || inner.contains(&self.gap)).then_some(*line)
    }

    fn rows<'s>(&self, spelling: &'s Spelling, size: usize) -> Rows<'s> {
        let is_set_off = self.joined_run().is_none() && (self.is_titled || self.gap != NO_GAP);
        let outer_gap = self.run.as_ref().map(|_| self.gap);
        Rows { spelling, size, is_set_off, outer_gap, first_label: None, stops_at_fault: true }
    }

    fn find<'a>(&self, line: &Line<'a>, spelling: &Spelling) -> Step<Option<Block<'a>>> {
        let (start, top) = (line.start, &*line.text);
        let is_first = !self.is_titled && self.run.is_none() && self.gap == NO_GAP;
        for size in spelling.sizes().filter(|&size| top.len() + 1 >= size) {
            // A 9x9 sheet with a spare row and column is not a 10x10.
            let may_be_nine = spelling.size().is_none() && (10..16).contains(&size);
            let is_good = |block: &Block| match &block.reading {
                Ok(Reading { grid, .. }) if may_be_nine => {
                    grid.digits().iter().any(|&digit| digit > 9) || grid.clues() == 0
                }
                reading => reading.as_ref().err().is_none_or(Cause::is_of_grid),
            };
            let rows = self.rows(spelling, size);
            if let Some(block) = labels::read(start, top, rows)?.filter(is_good) {
                return Ok(Some(block));
            } else if marks::row(top, size).is_none() {
                continue;
            } else if sheet::is_empty_row(top, size) && sheet::is_spacer(start, size, is_first)? {
                return Ok(None);
            } else if let Some(block) = rows.gather(start)?.filter(is_good) {
                return Ok(Some(block));
            }
        }
        unframed::samurai(line, spelling)?
            .map_or_else(|| unframed::nine(start, spelling), |block| Ok(Some(block)))
    }

    /// Moves past a block that begins on `line`, and its bottom rule, and makes it a record.
    fn record<'a>(&mut self, to: &mut Cursor<'a>, line: u64, block: Block<'a>) -> Step<Part<'a>> {
        let (mut ahead, mut inner) = (block.end, block.gaps);
        let is_framed = self.has_top_rule && block.has_bars;
        *to = block.end;
        if is_framed && ahead.line()?.is_some_and(|line| is_rule(&line.text)) {
            (*to, inner) = (ahead, Vec::new());
        }
        let (kind, lead, joined) =
            (RecordKind::Grid { has_title: self.is_titled }, self.lead, self.joined_run());
        let is_uneven = matches!(block.reading, Err(Cause::Rows { .. }));
        let shifted = self.shifted.or(joined.filter(|_| is_uneven));
        *self = Self { run: Some((joined.unwrap_or(line), inner)), shifted, ..Self::default() };
        Ok(Part::Record { kind, lead, content: Content::Read(block.reading) })
    }
}
