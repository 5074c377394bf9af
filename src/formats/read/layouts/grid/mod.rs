//! One row of a grid a line.

mod block;
mod labels;
mod sheet;
mod unframed;

use self::block::{Gap, Rows};
use super::{Found, prose};
use crate::formats::read::cells::{Reading, Spelling, marks};
use crate::formats::read::chunk::Kind;
use crate::formats::read::fault::Cause;
use crate::formats::read::source::{Cursor, Line, Step};

pub(super) use block::{Block, is_row};

/// What has come since the last grid, which says how far the next can be trusted to be whole.
#[derive(Default)]
pub(super) struct Grids {
    gap: Gap,
    is_titled: bool,
    /// The title and top rule of the next grid, which are part of its text.
    lead: Vec<u8>,
    has_top_rule: bool,
    /// The first line of a run of grids with nothing to tell them apart, and the gaps within the
    /// last of them.
    run: Option<(u64, Vec<Gap>)>,
}

impl Grids {
    /// Notes an empty line or a comment.
    pub(super) fn pass_empty(&mut self) {
        self.gap.empty = self.gap.empty.saturating_add(1);
        self.lead.clear();
        self.has_top_rule = false;
    }

    pub(super) fn pass_rule(&mut self, text: &[u8]) {
        self.gap.rules = self.gap.rules.saturating_add(1);
        if !std::mem::replace(&mut self.has_top_rule, true) {
            self.lead.extend(text);
        }
    }

    pub(super) fn pass_title(&mut self, text: &[u8]) {
        (self.is_titled, self.has_top_rule) = (true, false);
        self.lead = text.to_vec();
    }

    /// The run of grids that the next one would continue.
    fn joined_run(&self) -> Option<u64> {
        let (line, inner) = self.run.as_ref().filter(|_| !self.is_titled)?;
        (self.gap == Gap::default() || inner.contains(&self.gap)).then_some(*line)
    }

    fn rows<'s>(&self, spelling: &'s Spelling, size: usize) -> Rows<'s> {
        let is_set_off =
            self.joined_run().is_none() && (self.is_titled || self.gap != Gap::default());
        let outer_gap = self.run.as_ref().map(|_| self.gap);
        Rows { spelling, size, is_set_off, outer_gap, first_label: None, stops_at_fault: true }
    }

    /// The readable grid that begins at the cursor, with the line `top`, if one does.
    pub(super) fn find<'a>(
        &self,
        start: Cursor<'a>,
        top: &str,
        spelling: &Spelling,
    ) -> Step<Option<Block<'a>>> {
        let is_good = |block: &Block| {
            matches!(
                block.reading,
                Ok(_) | Err(Cause::Zero { .. } | Cause::Shape(_) | Cause::Margin)
            )
        };
        let is_first = !self.is_titled && self.run.is_none() && self.gap == Gap::default();
        for size in spelling.sizes().filter(|&size| top.len() + 1 >= size) {
            let rows = self.rows(spelling, size);
            if let Some(block) = labels::read(start, top, rows)?.filter(is_good) {
                return Ok(Some(block));
            }
            if marks::row(top, size).is_none() {
                continue;
            }
            if sheet::is_empty_row(top, size) && sheet::is_spacer(start, size, is_first)? {
                return Ok(None);
            }
            // A 9x9 sheet with a spare row and column is not a 10x10.
            let has_own_digits = |block: &Block| match &block.reading {
                Ok(Reading { grid, .. })
                    if spelling.size().is_none() && (10..16).contains(&size) =>
                {
                    grid.digits().iter().any(|&digit| digit > 9) || grid.clues() == 0
                }
                _ => true,
            };
            if let Some(block) = rows.gather(start)?.filter(is_good).filter(has_own_digits) {
                return Ok(Some(block));
            }
        }
        unframed::read(start, spelling)
    }

    /// The broken grid that begins at the cursor, if the lines there are more like rows than like
    /// broken puzzles of their own.
    pub(super) fn find_broken<'a>(
        &self,
        start: Cursor<'a>,
        spelling: &Spelling,
        in_grid_file: bool,
    ) -> Step<Option<Block<'a>>> {
        let mut ahead = start;
        let mut lines: Vec<Line> = Vec::new();
        while lines.len() < 3 && !in_grid_file {
            match ahead.line()? {
                Some(line) if prose::is_rule(&line.text) => {}
                Some(line) if is_row(&line.text, spelling) => lines.push(line),
                _ => break,
            }
        }
        let votes =
            |size| lines.iter().filter(|line| marks::row(&line.text, size).is_some()).count();
        let likeliest = spelling.sizes().min_by_key(|&size| usize::MAX - votes(size)).unwrap_or(9);
        // Rows that all lack a cell are likelier than a grid of an unusual size.
        let size =
            if spelling.size().is_none() && matches!(likeliest, 8 | 10) { 9 } else { likeliest };
        if !in_grid_file && votes(likeliest) < 2 {
            return Ok(None);
        }
        Rows { stops_at_fault: false, ..self.rows(spelling, size) }.gather(start)
    }

    /// Moves past a block, and makes it a record. If its rows don't come out even, also returns
    /// the first line of any grids that this may have shifted.
    pub(super) fn take<'a>(
        &mut self,
        cursor: &mut Cursor<'a>,
        block: Block<'a>,
    ) -> Step<(Found<'a>, Option<u64>)> {
        let (mut end, mut inner) = (block.end, block.gaps);
        let mut ahead = end;
        if self.has_top_rule
            && block.has_bars
            && ahead.line()?.is_some_and(|line| prose::is_rule(&line.text))
        {
            (end, inner) = (ahead, Vec::new());
        }
        let (line, joined) = (cursor.line_number(), self.joined_run());
        let is_uneven = matches!(block.reading, Err(Cause::Rows { .. }));
        let text = [&self.lead, end.since(*cursor)].concat().into();
        let kind = Kind::Grid { has_title: self.is_titled };
        *self = Self { run: Some((joined.unwrap_or(line), inner)), ..Self::default() };
        *cursor = end;
        let found = Found { line, text, kind, reading: block.reading };
        Ok((found, joined.filter(|_| is_uneven)))
    }
}
