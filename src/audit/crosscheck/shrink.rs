//! Turning a failure into the simplest input that still shows it.
//!
//! First the other puzzles of the run go, then each remaining puzzle is brought close to a full
//! grid or to an empty one, whichever gets closer. A puzzle keeps its verdict (no solution, one or
//! several), so a solver is never blamed for a kind of puzzle that it was not asked to take.

use std::time::Duration;

use super::examiner::Examiner;
use super::suite::MOST_SOLUTIONS;
use super::{Category, Error};
use crate::audit::{Claims, Fault};
use crate::engines::{Job, Solver, Status};
use crate::search::Deadline;
use crate::sudoku::Grid;

/// The time for shrinking one failure, in timeouts. What is reached by then is the result.
const TIMEOUTS_TO_SPEND: u32 = 2;
const LEAST_TIME_TO_SPEND: Duration = Duration::from_secs(10);
/// Taking clues from a puzzle with no solution can make it very hard; such a one is not tried.
const ORACLE_TIMEOUT: Duration = Duration::from_millis(200);
/// A puzzle with this few blanks or clues is not worth shrinking the other way too.
const SIMPLE_ENOUGH: usize = 4;
/// A fault that needs more puzzles than this is about their number, not their content.
const MOST_PUZZLES_TO_SIMPLIFY: usize = 4;

/// An input, and the fault that it brings out.
pub(super) type Witness = (Vec<Grid>, Fault);

struct Shrinker<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    oracle: Solver,
    /// The name of the fault to keep.
    target: &'static str,
    run_limit: Duration,
    deadline: Deadline,
}

/// The simplest witness found, or `None` if the fault does not come again.
pub(super) fn shrink(
    examiner: &mut Examiner,
    run: &[Grid],
    culprit: &Grid,
    fault: &Fault,
) -> Result<Option<Witness>, Error> {
    let (is_hang, timeout) = match *fault {
        Fault::Hang(timeout) => (true, timeout),
        _ => (false, examiner.timeout()),
    };
    let original = Some((run.to_vec(), fault.clone()));
    // With no run that ended, there is no telling a hang from a slow start.
    let Some(quick) = examiner.quick_timeout().or((!is_hang).then_some(timeout)) else {
        return Ok(original);
    };
    let oracle = Solver::new().threads(1).timeout(Some(ORACLE_TIMEOUT));
    let mut shrinker = Shrinker {
        oracle: oracle.monitor(examiner.monitor.clone()),
        examiner,
        target: fault.name(),
        run_limit: quick,
        deadline: Deadline::after(
            timeout.saturating_mul(TIMEOUTS_TO_SPEND).max(LEAST_TIME_TO_SPEND),
        ),
    };
    // Trials get little time, since many may hang. A slow run can then pass for a hang, so the
    // result is confirmed with the whole timeout, and if it fails that, the trials get more.
    loop {
        let input = shrinker.simplify(run, culprit)?;
        if is_hang && input == run {
            return Ok(original);
        }
        let ample = timeout.saturating_mul(input.len() as u32);
        match shrinker.provoke(&input, if is_hang { timeout } else { ample })? {
            Some(fault) => return Ok(Some((input, fault))),
            None if !is_hang => return Ok(None),
            None if shrinker.run_limit >= timeout || shrinker.is_late() => return Ok(original),
            None => shrinker.run_limit = timeout.min(shrinker.run_limit * 4),
        }
    }
}

impl Shrinker<'_, '_> {
    fn simplify(&mut self, run: &[Grid], culprit: &Grid) -> Result<Vec<Grid>, Error> {
        let mut input = vec![culprit.clone()];
        if run.len() > 1 && self.provoke(&input, self.examiner.timeout())?.is_none() {
            let limit =
                if self.target == "hang" { self.run_limit } else { self.examiner.timeout() };
            input = reduce(run.to_vec(), |rest| self.still_fails(rest, limit))?;
        }
        if input.len() > MOST_PUZZLES_TO_SIMPLIFY {
            return Ok(input);
        }
        // The last puzzle often depends on the earlier ones, and they on it: go round twice.
        for index in (0..input.len()).rev().cycle().take(2 * input.len() - 1) {
            input[index] = self.simplify_puzzle(&input, index)?;
        }
        Ok(input)
    }

    fn simplify_puzzle(&mut self, input: &[Grid], index: usize) -> Result<Grid, Error> {
        let puzzle = &input[index];
        if self.is_late() {
            return Ok(puzzle.clone());
        }
        let Some(verdict) = self.verdict(puzzle, None)? else { return Ok(puzzle.clone()) };
        let solution = self.oracle.run(puzzle, Job::Solve)?.solution().cloned();
        // Filling blanks only lowers the count, so it needs no cap.
        let mut ends = [(solution, None), (Some(Grid::empty(puzzle.shape())), self.count_cap())];
        if verdict == Category::Many {
            // Only such a puzzle can come close to both ends, and few clues say more than few blanks.
            ends.reverse();
        }
        let (mut best, mut best_distance) = (puzzle.clone(), usize::MAX);
        for (end, cap) in ends {
            let Some(end) = end.filter(|_| best_distance > SIMPLE_ENOUGH) else { continue };
            let differs = |&cell: &usize| puzzle.candidates(cell) != end.candidates(cell);
            let cells = (0..puzzle.shape().cells()).filter(differs).collect();
            let kept = reduce(cells, |kept| {
                let mut input = input.to_vec();
                input[index] = blend(&end, puzzle, kept);
                Ok(!self.is_late()
                    && self.verdict(&input[index], cap)? == Some(verdict)
                    && self.still_fails(&input, self.run_limit)?)
            })?;
            if kept.len() < best_distance {
                (best, best_distance) = (blend(&end, puzzle, &kept), kept.len());
            }
        }
        Ok(best)
    }

    /// The most solutions that the subject can be expected to count.
    fn count_cap(&self) -> Option<u64> {
        (self.examiner.question.claims == Claims::Count).then_some(MOST_SOLUTIONS)
    }

    /// The puzzle's broad kind, unless that takes long to find or it has more solutions than `cap`.
    fn verdict(&mut self, puzzle: &Grid, cap: Option<u64>) -> Result<Option<Category>, Error> {
        let outcome = self.oracle.run(puzzle, Job::CountUpTo(cap.map_or(2, |cap| cap + 1)))?;
        Ok(match outcome.status() {
            Status::None => Some(Category::of(puzzle, 0)),
            Status::Unique => Some(Category::of(puzzle, 1)),
            Status::Multiple if cap.is_none() || outcome.count().is_exact() => Some(Category::Many),
            _ => None,
        })
    }

    fn still_fails(&mut self, input: &[Grid], limit: Duration) -> Result<bool, Error> {
        Ok(!input.is_empty() && !self.is_late() && self.provoke(input, limit)?.is_some())
    }

    fn provoke(&mut self, input: &[Grid], limit: Duration) -> Result<Option<Fault>, Error> {
        let faults = self.examiner.attempt(input, limit)?.faults;
        Ok(faults.into_iter().map(|(_, fault)| fault).find(|fault| fault.name() == self.target))
    }

    fn is_late(&self) -> bool {
        self.deadline.has_passed()
    }
}

/// The grid `end`, but with the `kept` cells as in `puzzle`.
fn blend(end: &Grid, puzzle: &Grid, kept: &[usize]) -> Grid {
    let mut masks: Vec<u32> = (0..end.shape().cells()).map(|cell| end.candidates(cell)).collect();
    for &cell in kept {
        masks[cell] = puzzle.candidates(cell);
    }
    Grid::with_candidates(puzzle.shape(), &masks).expect("the masks come from grids of this shape")
}

/// Drops runs of items, ever shorter, while the rest still passes `test`, until no single item can
/// go: delta debugging.
fn reduce<T: Clone>(
    mut items: Vec<T>,
    mut test: impl FnMut(&[T]) -> Result<bool, Error>,
) -> Result<Vec<T>, Error> {
    let mut length = items.len();
    while length > 0 {
        let (mut start, before) = (0, items.len());
        while start < items.len() {
            let rest = [&items[..start], &items[items.len().min(start + length)..]].concat();
            if test(&rest)? {
                items = rest;
            } else {
                start += length;
            }
        }
        if length > 1 || items.len() == before {
            length /= 2;
        }
    }
    Ok(items)
}
