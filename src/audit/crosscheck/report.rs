//! What a crosscheck found.

use std::time::Duration;

use super::Category;
use crate::audit::Fault;
use crate::sudoku::Grid;

/// What a crosscheck found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) scores: Vec<Score>,
    pub(super) failures: Vec<Failure>,
    pub(super) speed: Speed,
    pub(super) is_interrupted: bool,
}

/// Sums over the runs that did not break down.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Speed {
    pub(super) puzzles: u64,
    pub(super) subject: Duration,
    pub(super) ours: Duration,
}

/// The results for one kind of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub(super) kind: Category,
    pub(super) passed: u64,
    pub(super) failed: u64,
    pub(super) skipped: u64,
}

/// A puzzle on which the subject failed.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(super) kind: Category,
    pub(super) index: u64,
    pub(super) puzzle: Grid,
    pub(super) fault: Fault,
    pub(super) shrunk: Option<(Vec<Grid>, Fault)>,
}

impl Report {
    /// Whether there were puzzles, and every one was tried and answered rightly.
    pub fn passed(&self) -> bool {
        !self.is_interrupted
            && self.scores.iter().any(|score| score.passed > 0)
            && self.scores.iter().all(|score| score.failed == 0 && score.skipped == 0)
    }

    /// Whether the crosscheck was cancelled, so that this holds only what it had found by then.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// The results by kind.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// The first thousand failures, and any later one that is the first of its sort.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// The mean time a puzzle of the subject and of our own solver, over the runs that did not
    /// break down, if there were any. A program's time includes starting it.
    pub fn time_per_puzzle(&self) -> Option<(Duration, Duration)> {
        let Speed { puzzles, subject, ours } = self.speed;
        (puzzles > 0).then(|| (subject.div_f64(puzzles as f64), ours.div_f64(puzzles as f64)))
    }

    pub(super) fn score(&mut self, kind: Category) -> &mut Score {
        let at = self.scores.binary_search_by_key(&kind, |score| score.kind).unwrap_or_else(|at| {
            self.scores.insert(at, Score { kind, passed: 0, failed: 0, skipped: 0 });
            at
        });
        &mut self.scores[at]
    }
}

impl Score {
    /// The kind of puzzle.
    pub fn kind(&self) -> Category {
        self.kind
    }

    /// The puzzles that were answered rightly.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// The puzzles that were not.
    pub fn failed(&self) -> u64 {
        self.failed
    }

    /// The puzzles that were not tried, because the subject kept breaking down.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }
}

impl Failure {
    /// The kind of puzzle.
    pub fn kind(&self) -> Category {
        self.kind
    }

    /// The puzzle's place, from 0, among those that the caller gave, or in its kind of the suite.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// What went wrong.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }

    /// The simplest input found that fails in the same way, and its fault. It has several puzzles
    /// if the fault needs them in one run.
    ///
    /// Only the first failure of each sort is shrunk, and only if it comes again: the sorts are
    /// the [names](Fault::name) of faults, on puzzles with a solution and on those without.
    pub fn shrunk(&self) -> Option<(&[Grid], &Fault)> {
        self.shrunk.as_ref().map(|(input, fault)| (&input[..], fault))
    }
}
