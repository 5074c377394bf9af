//! The solutions of a problem, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::board::{Board, Step};
use super::walk::{Event, Walk};
use crate::search::{Budget, Stop};

/// A board and a walk over it, which pauses at each solution.
pub(super) struct Cursor {
    board: Box<dyn Board + Send>,
    walk: Walk,
}

/// Why a cursor has paused.
pub(super) enum Pause {
    Solution,
    /// It is time to look at the budget.
    Check,
    Finished,
}

impl Cursor {
    pub(super) fn new(board: Box<dyn Board + Send>) -> Self {
        Self { board, walk: Walk::default() }
    }

    pub(super) fn start(&mut self, premises: &[Step]) {
        self.walk.start(&mut *self.board, premises);
    }

    pub(super) fn advance(&mut self) -> Pause {
        while !self.walk.check_is_due() {
            match self.walk.advance(&mut *self.board) {
                Event::Solution => return Pause::Solution,
                Event::Finished => return Pause::Finished,
                Event::DeadEnd | Event::Entered | Event::Left => {}
            }
        }
        Pause::Check
    }

    /// Appends the options of the solution at hand, in ascending order.
    pub(super) fn append_solution(&self, options: &mut Vec<usize>) {
        let start = options.len();
        options.extend(self.walk.taken().map(|option| option as usize));
        options[start..].sort_unstable();
    }

    pub(super) fn share_done(&self) -> f64 {
        self.walk.share_done()
    }
}

/// The iterator of [`Solver::solutions`](super::Solver::solutions). It searches only while it is
/// asked for a solution, and borrows nothing.
///
/// If the search is cut short, its last item is an error.
pub struct Solutions {
    /// `None` once the search has ended.
    cursor: Option<Cursor>,
    budget: Budget,
    found: u64,
}

impl Solutions {
    pub(super) fn new(mut cursor: Cursor, budget: Budget) -> Self {
        cursor.start(&[]);
        Self { cursor: Some(cursor), budget, found: 0 }
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<usize>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let cursor = self.cursor.as_mut()?;
        let end = loop {
            match cursor.advance() {
                Pause::Solution => {
                    let mut solution = Vec::new();
                    cursor.append_solution(&mut solution);
                    self.found += 1;
                    return Some(Ok(solution));
                }
                Pause::Check => match self.budget.check() {
                    Ok(()) => self.budget.monitor().report(self.found, Some(cursor.share_done())),
                    Err(stop) => break Some(Err(stop)),
                },
                Pause::Finished => break None,
            }
        };
        self.cursor = None;
        self.budget.monitor().report(0, None);
        end
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found).finish_non_exhaustive()
    }
}
