//! The score of a set of answers.

use std::ops::AddAssign;

use super::rules::solves_classic;
use super::verdict::{classic_blanks, measure};
use super::{Fault, Verdict};
use crate::sudoku::Grid;

/// The score of a set of answers. Add those of several batches with `+=`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    puzzles: u64,
    wrong: u64,
    malformed: u64,
    missing: u64,
    undecided: u64,
    has_grids: bool,
    cells: Share,
    blanks: Share,
}

/// So many right, out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Share(u64, u64);

impl Totals {
    /// The number of puzzles: the sum of the next five.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The answers that were proved right.
    pub fn right(&self) -> u64 {
        self.puzzles - self.wrong - self.malformed - self.missing - self.undecided
    }

    /// The answers that were proved wrong.
    pub fn wrong(&self) -> u64 {
        self.wrong
    }

    /// The answers that can't be read, or don't say what was asked.
    pub fn malformed(&self) -> u64 {
        self.malformed
    }

    /// The puzzles with no answer.
    pub fn missing(&self) -> u64 {
        self.missing
    }

    /// The claims whose search was cut short.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The number of right cells and of all cells, givens included, unless no answer was a grid.
    ///
    /// A grid's cells count as in [`Verdict::cells`]. A missing or malformed answer, or a false
    /// count or "no solution", has no right cell. A true one has no cells.
    pub fn cells(&self) -> Option<(u64, u64)> {
        self.has_grids.then_some((self.cells.0, self.cells.1))
    }

    /// As [`cells`](Self::cells), but only of the cells that the puzzles leave blank.
    pub fn blanks(&self) -> Option<(u64, u64)> {
        self.has_grids.then_some((self.blanks.0, self.blanks.1))
    }

    /// The score of some classic puzzles, if there are any and each claim solves its own.
    pub(crate) fn if_all_right(puzzles: &[[u8; 81]], claims: &[[u8; 81]]) -> Option<Self> {
        let blanks = |(puzzle, claim)| {
            solves_classic(puzzle, claim).then(|| u64::from(classic_blanks(puzzle)))
        };
        let blanks = puzzles.iter().zip(claims).map(blanks).sum::<Option<u64>>()?;
        let all = puzzles.len() as u64;
        let (cells, blanks) = (Share(81 * all, 81 * all), Share(blanks, blanks));
        (all > 0 && claims.len() == puzzles.len()).then_some(Self {
            puzzles: all,
            has_grids: true,
            cells,
            blanks,
            ..Self::default()
        })
    }

    /// Adds the verdict on an answer to `puzzle`.
    #[inline]
    pub fn add(&mut self, puzzle: &Grid, verdict: &Verdict) {
        self.puzzles += 1;
        match verdict.fault() {
            None => {}
            Some(Fault::Malformed(_)) => self.malformed += 1,
            Some(Fault::Missing) => self.missing += 1,
            Some(Fault::Undecided) => self.undecided += 1,
            Some(_) => self.wrong += 1,
        }
        let right = match (verdict.cells, verdict.fault()) {
            (Some(cells), _) => cells.right,
            (None, None | Some(Fault::Undecided)) => return,
            (None, Some(_)) => 0,
        };
        let (cells, blanks) = measure(puzzle);
        self.has_grids |= verdict.cells.is_some();
        self.cells += Share(right.into(), cells.into());
        self.blanks += Share(verdict.right_blanks.into(), blanks.into());
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.wrong += other.wrong;
        self.malformed += other.malformed;
        self.missing += other.missing;
        self.undecided += other.undecided;
        self.has_grids |= other.has_grids;
        self.cells += other.cells;
        self.blanks += other.blanks;
    }
}
