//! The solutions of a problem, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::board::Board;
use super::branching::Rule;
use super::walk::{Event, Walk};
use crate::search::{Budget, Stop};

/// Why a listing has paused.
pub(super) enum Pause {
    Solution,
    /// It is time to look at the budget.
    Check,
    Finished,
}

pub(super) fn advance(walk: &mut Walk) -> Pause {
    while !walk.check_is_due() {
        match walk.advance() {
            Event::Solution => return Pause::Solution,
            Event::Finished => return Pause::Finished,
            Event::DeadEnd | Event::Entered | Event::Left => {}
        }
    }
    Pause::Check
}

/// A solution as the library gives it.
pub(super) fn ascending(options: impl IntoIterator<Item = u32>) -> Vec<usize> {
    let mut options: Vec<usize> = options.into_iter().map(|option| option as usize).collect();
    options.sort_unstable();
    options
}

/// The iterator of [`Solver::solutions`](super::Solver::solutions). It searches only while it is
/// asked for a solution, and borrows nothing.
///
/// If the search is cut short, its last item is an error.
pub struct Solutions {
    /// `None` once the search has ended.
    walk: Option<Walk>,
    budget: Budget,
    found: u64,
}

impl Solutions {
    pub(super) fn new(board: Box<dyn Board>, budget: Budget) -> Self {
        let mut walk = Walk::new(board, Rule::Fewest);
        walk.start(&[]);
        Self { walk: Some(walk), budget, found: 0 }
    }

    fn end(&mut self) {
        if let Some(walk) = self.walk.take() {
            self.budget.monitor().record(walk.board.name(), walk.work());
            self.budget.monitor().report(0, None);
        }
    }
}

impl Iterator for Solutions {
    type Item = Result<Vec<usize>, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let walk = self.walk.as_mut()?;
        let end = loop {
            match advance(walk) {
                Pause::Solution => {
                    self.found += 1;
                    return Some(Ok(ascending(walk.taken())));
                }
                Pause::Check => match self.budget.check() {
                    Ok(()) => self.budget.monitor().report(self.found, Some(walk.share_done())),
                    Err(stop) => break Some(Err(stop)),
                },
                Pause::Finished => break None,
            }
        };
        self.end();
        end
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.end();
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("found", &self.found).finish_non_exhaustive()
    }
}
