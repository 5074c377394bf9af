//! One crosscheck in progress: turning marks into a report.

use super::examiner::{Examiner, Mark};
use super::shrink::shrink;
use super::{Category, Error, Failure, Report};
use crate::audit::Fault;
use crate::engines::{Job, Status};
use crate::search::Stop;
use crate::sudoku::Grid;

/// Each hang costs a whole timeout, and a third in one kind would tell nothing new.
const HANGS_PER_KIND: usize = 2;
const FAILURES_LISTED: usize = 1000;

pub(super) struct Session<'a> {
    examiner: Examiner<'a>,
    shrinks: bool,
    /// The sorts of failure seen: the fault's name, and whether the puzzle has no solution.
    sorts: Vec<(&'static str, bool)>,
    report: Report,
}

impl<'a> Session<'a> {
    pub(super) fn new(examiner: Examiner<'a>, shrinks: bool) -> Self {
        Self { examiner, shrinks, sorts: Vec::new(), report: Report::default() }
    }

    pub(super) fn takes_batches(&self) -> bool {
        self.examiner.takes_batches()
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.examiner.monitor.is_cancelled()
    }

    pub(super) fn into_report(self) -> Report {
        Report { speed: self.examiner.speed, is_interrupted: self.is_cancelled(), ..self.report }
    }

    /// Tests one kind of the suite, and returns the puzzles that passed.
    pub(super) fn test_kind(
        &mut self,
        kind: Category,
        puzzles: &[Grid],
    ) -> Result<Vec<Grid>, Error> {
        self.examiner.hangs_left = HANGS_PER_KIND;
        let mut passed = Vec::new();
        for ((puzzle, mark), index) in puzzles.iter().zip(self.examiner.examine(puzzles)?).zip(0..)
        {
            if let Mark::Passed = mark {
                passed.push(puzzle.clone());
            }
            self.record(kind, index, puzzle, mark)?;
        }
        Ok(passed)
    }

    /// Tests a run of the caller's puzzles, which `before` others came before.
    pub(super) fn test_given(&mut self, puzzles: &[Grid], before: u64) -> Result<(), Error> {
        let counts = self.examiner.solver.run_batch(puzzles, Job::CountUpTo(3));
        if self.is_cancelled() {
            return Ok(());
        }
        let marks = self.examiner.examine(puzzles)?;
        for (((puzzle, mark), count), index) in puzzles.iter().zip(marks).zip(counts).zip(before..)
        {
            let count = count?;
            if let Status::Unfinished(stop) = count.status() {
                return Err(stop.into());
            }
            let kind = Category::of(puzzle, count.count().at_least_u64().unwrap_or(u64::MAX));
            self.record(kind, index, puzzle, mark)?;
        }
        Ok(())
    }

    fn record(
        &mut self,
        kind: Category,
        index: u64,
        puzzle: &Grid,
        mark: Mark,
    ) -> Result<(), Error> {
        if matches!(mark, Mark::Skipped) && self.is_cancelled() {
            return Ok(());
        }
        let score = self.report.score(kind);
        match mark {
            Mark::Passed => score.passed += 1,
            Mark::Skipped => score.skipped += 1,
            Mark::Failed(Fault::Undecided, _) => return Err(Stop::Timeout.into()),
            Mark::Failed(fault, run) => {
                score.failed += 1;
                let sort = (fault.name(), matches!(kind, Category::None | Category::Clash));
                let is_new = !self.sorts.contains(&sort);
                let mut shrunk = None;
                if is_new {
                    self.sorts.push(sort);
                    if self.shrinks && !self.examiner.monitor.is_cancelled() {
                        shrunk = match shrink(&mut self.examiner, &run, puzzle, &fault) {
                            Err(Error::Stopped(Stop::Cancelled)) => None,
                            witness => witness?,
                        };
                    }
                }
                if is_new || self.report.failures.len() < FAILURES_LISTED {
                    let puzzle = puzzle.clone();
                    self.report.failures.push(Failure { kind, index, puzzle, fault, shrunk });
                }
            }
        }
        Ok(())
    }
}
