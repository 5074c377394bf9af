//! What every candidate rules out through chains, all found at once.
//!
//! A *strong link* is an item with two candidates: if one is false, its *partner* is true. A chain
//! goes from a true candidate to a false rival, from that to its partner, and so on. Level `k`
//! holds, for each candidate, the set that it rules out through at most `k` strong links. That is
//! the union of a few sets of level `k - 1`, so a level costs some hundred vector operations, and
//! any shortest chain can be read back from the levels.

use std::ops::Range;

use super::bits::Bits;
use super::deduction::{Chain, Literal, Support};
use super::matrix::{self, BOX, CANDIDATES, CELL, COLUMN, Candidate, Candidates, Item};
use super::position::Position;

/// A candidate has 28 rivals, each with up to four partners.
const MOST_SUCCESSORS: usize = 28 * 4;

/// Which links a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Links {
    /// Only those within one digit.
    Digit,
    /// Strong links only within cells.
    Cells,
    All,
}

impl Links {
    /// The kinds of item that may be strong links.
    pub(super) fn kinds(self) -> Range<usize> {
        match self {
            Self::Digit => BOX..COLUMN + 1,
            Self::Cells => CELL..BOX,
            Self::All => CELL..COLUMN + 1,
        }
    }

    fn rivals(self, candidate: Candidate) -> Candidates {
        match self {
            Self::Digit => matrix::digit_rivals(candidate),
            Self::Cells | Self::All => matrix::rivals(candidate),
        }
    }
}

/// A candidate from which chains start.
#[derive(Clone, Default)]
struct Row {
    candidate: Candidate,
    /// The rows of its partners, with the item that links each.
    partners: [(u16, u16); 4],
    partner_count: usize,
    /// In `Reach::successors`: the rows that it makes true through one strong link.
    successors: Range<usize>,
}

pub(super) struct Reach {
    links: Links,
    /// The candidates that have a partner.
    linked: Candidates,
    rows: Vec<Row>,
    row_of: [u16; CANDIDATES],
    successors: Vec<u16>,
    /// Level after level, a set for each row.
    sets: Vec<Candidates>,
    /// The rows that the last level added to. No later level adds to any other.
    growing: Vec<u16>,
    depth: usize,
}

impl Reach {
    /// Level 0 for the candidates that have a partner, and for the `others`.
    pub(super) fn new(position: &Position, links: Links, others: Candidates) -> Self {
        let items = matrix::items_of_kinds(links.kinds());
        let strong = Bits::<6>::from_fn(items.len(), |at| position.size(items.start + at) == 2);
        let ends = |at| (items.start + at, position.ends(items.start + at));
        let linked: Candidates = strong.iter().flat_map(|at| ends(at).1).collect();
        let (mut rows, mut row_of) = (Vec::with_capacity(256), [0; CANDIDATES]);
        for candidate in (linked | others).iter() {
            row_of[candidate] = rows.len() as u16;
            rows.push(Row { candidate, ..Row::default() });
        }
        for (item, [one, other]) in strong.iter().map(ends) {
            for (from, to) in [(row_of[one], row_of[other]), (row_of[other], row_of[one])] {
                let row: &mut Row = &mut rows[usize::from(from)];
                // A box and a line may link the same two candidates.
                let is_new = row.partners[..row.partner_count].iter().all(|&(old, _)| old != to);
                row.partners[row.partner_count] = (to, item as u16);
                row.partner_count += usize::from(is_new);
            }
        }
        // Each partner is written, and kept only by advancing `end`, which spares a branch.
        let (mut successors, mut end) = (vec![0; 2048], 0);
        let mut sets = Vec::with_capacity(8 * rows.len());
        for at in 0..rows.len() {
            let (start, rivals) = (end, links.rivals(rows[at].candidate));
            successors.resize(successors.len().max(end + MOST_SUCCESSORS), 0);
            for rival in (rivals & linked).iter() {
                let rival = &rows[usize::from(row_of[rival])];
                for (slot, (partner, _)) in rival.partners.into_iter().enumerate() {
                    successors[end] = partner;
                    end += usize::from((slot < rival.partner_count) & (usize::from(partner) != at));
                }
            }
            rows[at].successors = start..end;
            sets.push(rivals & position.live());
        }
        let growing = (0..rows.len() as u16).collect();
        Self { links, linked, rows, row_of, successors, sets, growing, depth: 0 }
    }

    /// The highest level so far.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Adds a level, and says whether it differs from the last.
    pub(super) fn deepen(&mut self) -> bool {
        let start = self.sets.len() - self.rows.len();
        self.sets.extend_from_within(start..);
        let (last, next) = self.sets[start..].split_at_mut(self.rows.len());
        let mut kept = 0;
        for index in 0..self.growing.len() {
            let at = usize::from(self.growing[index]);
            let successors = self.successors[self.rows[at].successors.clone()].iter();
            next[at] = successors.fold(last[at], |all, &row| all | last[usize::from(row)]);
            self.growing[kept] = at as u16;
            kept += usize::from(next[at] != last[at]);
        }
        self.growing.truncate(kept);
        self.depth += 1;
        kept > 0
    }

    /// What a candidate that has a row rules out through at most `level` strong links.
    pub(super) fn ruled_out(&self, candidate: Candidate, level: usize) -> &Candidates {
        &self.sets[level * self.rows.len() + usize::from(self.row_of[candidate])]
    }

    /// The fewest strong links through which one candidate rules out another.
    pub(super) fn distance(&self, from: Candidate, to: Candidate) -> Option<usize> {
        (0..=self.depth).find(|&level| self.ruled_out(from, level).contains(to))
    }

    /// The candidates that rule themselves out through at most `depth + 1` strong links.
    pub(super) fn refuted(&self) -> Candidates {
        let last = &self.sets[self.depth * self.rows.len()..];
        let mut refuted = Candidates::EMPTY;
        for (row, rivals) in self.rows.iter().zip(&self.sets) {
            for &(partner, _) in &row.partners[..row.partner_count] {
                refuted |= *rivals & last[usize::from(partner)];
            }
        }
        refuted
    }

    /// A candidate's partners, each with the item that links it.
    pub(super) fn partners(&self, of: Candidate) -> impl Iterator<Item = (Candidate, Item)> {
        let partners: &[_] = match self.rows.get(usize::from(self.row_of[of])) {
            Some(row) if row.candidate == of => &row.partners[..row.partner_count],
            _ => &[],
        };
        partners.iter().map(|&(row, item)| (self.rows[usize::from(row)].candidate, item.into()))
    }

    /// Extends a chain that ends with `from` true until `to` is false, through `length` strong
    /// links or fewer, which must be enough.
    pub(super) fn walk(
        &self,
        chain: &mut Chain,
        mut from: Candidate,
        to: Candidate,
        length: usize,
    ) {
        for level in (0..length).rev() {
            let rivals = self.links.rivals(from);
            if rivals.contains(to) {
                break;
            }
            let leads_on = |&(partner, _): &_| self.ruled_out(partner, level).contains(to);
            let link = |rival| Some((rival, self.partners(rival).find(leads_on)?));
            let (rival, (partner, item)) =
                (rivals & self.linked).iter().find_map(link).expect("each level has its cause");
            chain.push((Literal::off(rival), Support::Rival));
            chain.push((Literal::on(partner), Support::Last(item)));
            from = partner;
        }
        chain.push((Literal::off(to), Support::Rival));
    }
}
