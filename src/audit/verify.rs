//! Judging answers in bulk.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::{Answer, Fault, Totals, check_solution};
use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

/// What each answer must say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claims {
    /// A solution, or that there is none. A count beside a solution is ignored.
    #[default]
    Solution,
    /// The number of solutions. A solution beside it must be right too.
    Count,
}

impl Claims {
    /// Every kind of claim.
    pub const ALL: &[Self] = &[Self::Solution, Self::Count];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Count => "count",
        }
    }
}

/// Judges answers. Right grids need no search; the other claims are proved or refuted by one.
///
/// ```
/// use dlxs::audit::{Answer, Verifier};
/// use dlxs::{Grid, Solver};
///
/// let puzzle: Grid = "12343412........".parse()?;
/// let answers = [Answer::solution("1234341221434321".parse()?), Answer::count(1)];
/// let verdicts = Verifier::new().judge(&mut Solver::new(), answers.map(|a| (&puzzle, a)))?;
///
/// let (row, fault) = &verdicts.faults()[0];
/// assert_eq!((*row, fault.name(), verdicts.totals().right()), (1, "wrong-count", 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Verifier {
    claims: Option<Claims>,
    limit: Option<u64>,
}

/// The result of judging a batch of answers.
#[derive(Clone, Debug, Default)]
pub struct Verdicts {
    pub(super) faults: Vec<(usize, Fault)>,
    totals: Totals,
}

impl Verdicts {
    /// The answers that were not accepted, by their index in the batch, in order.
    pub fn faults(&self) -> &[(usize, Fault)] {
        &self.faults
    }

    /// The batch's score.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    fn reject(&mut self, row: usize, fault: Fault) {
        self.totals.add_fault(&fault);
        self.faults.push((row, fault));
    }
}

/// A count that a search must prove or refute.
struct Doubt<'a> {
    row: usize,
    puzzle: &'a Grid,
    claimed: Count,
    /// Whether a solution stands beside it, whose cells have been scored.
    has_grid: bool,
}

impl Verifier {
    /// A verifier that judges whatever each answer claims.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what each answer must say; `None` takes either.
    #[must_use]
    pub fn claims(self, claims: Option<Claims>) -> Self {
        Self { claims, ..self }
    }

    /// Sets the number at which the answers' solver stops counting: a count that reaches it means
    /// "at least so many".
    #[must_use]
    pub fn limit(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// Judges each answer to its puzzle. A claim whose search is cut short by the solver's timeout
    /// or monitor is [`Fault::Undecided`].
    pub fn judge<'a>(
        &self,
        solver: &mut Solver,
        rows: impl IntoIterator<Item = (&'a Grid, impl Borrow<Answer>)>,
    ) -> Result<Verdicts, Unsupported> {
        let mut verdicts = Verdicts::default();
        let (mut doubts, mut wrong_grids) = (Vec::new(), Vec::new());
        for (row, (puzzle, answer)) in rows.into_iter().enumerate() {
            let answer = answer.borrow();
            verdicts.totals.puzzles += 1;
            if let Some(grid) = &answer.solution {
                if let Err(fault) = check_solution(puzzle, grid.digits()) {
                    verdicts.reject(row, fault);
                    wrong_grids.push((puzzle, grid.clone()));
                    continue;
                }
                verdicts.totals.add_right_grid(puzzle);
            }
            let has_grid = answer.solution.is_some();
            match self.count_to_prove(answer) {
                Ok(None) => {}
                Ok(Some(claimed)) => doubts.push(Doubt { row, puzzle, claimed, has_grid }),
                Err(fault) => {
                    verdicts.reject(row, fault);
                    if !has_grid {
                        verdicts.totals.add_absent_grid(puzzle);
                    }
                }
            }
        }
        settle(solver, doubts, &mut verdicts)?;
        score(solver, &wrong_grids, &mut verdicts.totals)?;
        verdicts.faults.sort_by_key(|&(row, _)| row);
        Ok(verdicts)
    }

    /// The count that is left to judge, if any, once the answer's grid has been accepted.
    #[inline]
    fn count_to_prove(&self, answer: &Answer) -> Result<Option<Count>, Fault> {
        let malformed = |cause: &str| Err(Fault::Malformed(cause.into()));
        let has_grid = answer.solution.is_some();
        if has_grid && self.claims == Some(Claims::Solution) {
            return Ok(None);
        }
        match (&answer.defect, &answer.count, self.claims) {
            (Some(cause), ..) => malformed(cause),
            (_, None, _) if !has_grid => Err(Fault::Missing),
            (_, None, Some(Claims::Count)) => malformed("a solution, but no count"),
            (_, None, _) => Ok(None),
            (_, _, Some(Claims::Solution)) if !answer.says_none() => {
                malformed("a count, but no solution")
            }
            (_, Some(count), claims) => {
                let found = count.at_least_u64().unwrap_or(u64::MAX);
                let least_useful_bound = if claims == Some(Claims::Count) { 2 } else { 1 };
                if self.limit.is_some_and(|limit| found >= limit) {
                    Ok(Some(Count::big(count.at_least(), Some(Stop::Limit))))
                } else if !count.is_exact() && found < least_useful_bound {
                    malformed(&format!("{count} settles nothing"))
                } else {
                    Ok(Some(count.clone()))
                }
            }
        }
    }
}

/// Counts each puzzle little further than its claim needs, in batches that share a limit.
fn settle(
    solver: &mut Solver,
    doubts: Vec<Doubt>,
    verdicts: &mut Verdicts,
) -> Result<(), Unsupported> {
    let mut batches: BTreeMap<Option<u64>, Vec<Doubt>> = BTreeMap::new();
    for doubt in doubts {
        let needed = |claimed: u64| match doubt.claimed.is_exact() {
            true => claimed.checked_add(1)?.max(2).checked_next_power_of_two(),
            false => claimed.max(2).checked_next_power_of_two(),
        };
        batches.entry(doubt.claimed.at_least_u64().and_then(needed)).or_default().push(doubt);
    }
    for (limit, batch) in batches {
        let job = limit.map_or(Job::Count, Job::CountUpTo);
        let outcomes = solver.run_batch(batch.iter().map(|doubt| doubt.puzzle), job);
        for (doubt, outcome) in batch.into_iter().zip(outcomes) {
            let Err(fault) = compare(doubt.claimed, &outcome?) else { continue };
            if !doubt.has_grid && fault != Fault::Undecided {
                verdicts.totals.add_absent_grid(doubt.puzzle);
            }
            verdicts.reject(doubt.row, fault);
        }
    }
    Ok(())
}

fn compare(claimed: Count, outcome: &Outcome) -> Result<(), Fault> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let actual = outcome.count();
    let order = match (actual.at_least_u64(), claimed.at_least_u64()) {
        (Some(actual), Some(claimed)) => actual.cmp(&claimed),
        _ => actual.at_least().cmp(&claimed.at_least()),
    };
    match (order, actual.is_exact(), claimed.is_exact()) {
        (Equal, true, true) | (Equal | Greater, _, false) => Ok(()),
        (Less, true, _) | (Greater, _, true) => {
            Err(Fault::WrongCount { claimed, actual: actual.clone() })
        }
        (Less | Equal, false, _) => Err(Fault::Undecided),
    }
}

/// Scores the cells of wrong grids against our own solutions.
fn score(
    solver: &mut Solver,
    wrong_grids: &[(&Grid, Grid)],
    totals: &mut Totals,
) -> Result<(), Unsupported> {
    let outcomes = solver.run_batch(wrong_grids.iter().map(|&(puzzle, _)| puzzle), Job::Solve);
    for ((puzzle, grid), outcome) in wrong_grids.iter().zip(outcomes) {
        let outcome = outcome?;
        match outcome.solution() {
            Some(solution) => totals.add_wrong_grid(puzzle, grid.digits(), solution.digits()),
            // No cell can be shown to be right.
            None if outcome.status() == Status::None => totals.add_wrong_grid(puzzle, &[], &[]),
            None => {}
        }
    }
    Ok(())
}
