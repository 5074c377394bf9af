//! Judging answers in bulk.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use super::{Answer, Fault, Totals, Verdict, check_solution};
use crate::engines::{Job, Outcome, Solver, Status, Unsupported};
use crate::named::named;
use crate::search::{Count, Stop};
use crate::sudoku::Grid;

named! {
    /// What each answer must say.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Claims {
        /// A solution, or that there is none. A count beside a solution is ignored.
        #[default]
        Solution = "solution",
        /// The number of solutions. A solution beside it must be right too.
        Count = "count",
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
    allows_grid_or_multiple: bool,
    skips_cells: bool,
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
}

/// The verdicts on a batch, some of which still wait for a search.
type Rows = Vec<Result<Verdict, Unsupported>>;

/// A claim about the puzzle in some row, which only a search can judge.
struct Pending<'a, Claim> {
    row: usize,
    puzzle: &'a Grid,
    claimed: Claim,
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

    /// Sets whether the cells of a wrong grid are counted, which takes a search.
    pub(crate) fn cells(self, are_counted: bool) -> Self {
        Self { skips_cells: !are_counted, ..self }
    }

    /// Suits a solver that prints a grid only if it is unique, and else `multiple`: that word may
    /// stand for a solution, and a grid for the count 1.
    pub(super) fn allow_grid_or_multiple(self) -> Self {
        Self { allows_grid_or_multiple: true, ..self }
    }

    /// Judges each answer to its puzzle, and gives the faults and the score. A claim whose search
    /// is cut short by the solver's timeout or monitor is [`Fault::Undecided`].
    pub fn judge<'a>(
        &self,
        solver: &mut Solver,
        rows: impl IntoIterator<Item = (&'a Grid, impl Borrow<Answer>)>,
    ) -> Result<Verdicts, Unsupported> {
        let (mut puzzles, mut verdicts) = (Vec::new(), Verdicts::default());
        let each = self.judge_each(solver, rows.into_iter().inspect(|row| puzzles.push(row.0)));
        for (row, (puzzle, verdict)) in puzzles.into_iter().zip(each).enumerate() {
            let verdict = verdict?;
            verdicts.totals.add(puzzle, &verdict);
            verdicts.faults.extend(verdict.fault.map(|fault| (row, *fault)));
        }
        Ok(verdicts)
    }

    /// As [`judge`](Self::judge), but gives a verdict on every answer, in order.
    pub fn judge_each<'a>(
        &self,
        solver: &mut Solver,
        rows: impl IntoIterator<Item = (&'a Grid, impl Borrow<Answer>)>,
    ) -> Vec<Result<Verdict, Unsupported>> {
        let (mut verdicts, mut counts, mut wrong_grids) = (Rows::new(), Vec::new(), Vec::new());
        for (row, (puzzle, answer)) in rows.into_iter().enumerate() {
            let (answer, mut verdict) = (answer.borrow(), Verdict::default());
            if let Some(grid) = &answer.solution {
                match check_solution(puzzle, grid.digits()) {
                    Ok(()) => verdict = Verdict::of_solution(puzzle),
                    Err(fault) => verdict.fault = Some(fault.into()),
                }
                if !self.skips_cells
                    && verdict.fault.is_some()
                    && grid.digits().len() == puzzle.digits().len()
                {
                    wrong_grids.push(Pending { row, puzzle, claimed: grid.clone() });
                }
            }
            if verdict.fault.is_none() {
                match self.count_to_prove(answer) {
                    Ok(None) => {}
                    Ok(Some(claimed)) => counts.push(Pending { row, puzzle, claimed }),
                    Err(fault) => verdict.fault = Some(fault.into()),
                }
            }
            verdicts.push(Ok(verdict));
        }
        judge_counts(solver, counts, &mut verdicts);
        count_cells(solver, &wrong_grids, &mut verdicts);
        verdicts
    }

    /// The count that is left to judge, if any, once the answer's grid has been accepted.
    #[inline]
    fn count_to_prove(&self, answer: &Answer) -> Result<Option<Count>, Fault> {
        let malformed = |cause: &str| Err(Fault::Malformed(cause.into()));
        let has_grid = answer.solution.is_some();
        if has_grid && self.claims == Some(Claims::Solution) {
            return Ok(None);
        }
        let stands_for_solution =
            || answer.says_none() || self.allows_grid_or_multiple && answer.says_multiple();
        match (&answer.defect, &answer.count, self.claims) {
            (Some(cause), ..) => malformed(cause),
            (_, None, _) if !has_grid => Err(Fault::Missing),
            (_, None, Some(Claims::Count)) if self.allows_grid_or_multiple => {
                Ok(Some(Count::new(1, self.limit.filter(|&limit| limit == 1).map(|_| Stop::Limit))))
            }
            (_, None, Some(Claims::Count)) => malformed("a solution, but no count"),
            (_, None, _) => Ok(None),
            (_, _, Some(Claims::Solution)) if !stands_for_solution() => {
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
fn judge_counts(solver: &mut Solver, counts: Vec<Pending<Count>>, verdicts: &mut Rows) {
    let mut batches: BTreeMap<Option<u64>, Vec<_>> = BTreeMap::new();
    for count in counts {
        let needed = |claimed: u64| match count.claimed.is_exact() {
            true => claimed.checked_add(1)?.max(2).checked_next_power_of_two(),
            false => claimed.max(2).checked_next_power_of_two(),
        };
        batches.entry(count.claimed.at_least_u64().and_then(needed)).or_default().push(count);
    }
    for (limit, batch) in batches {
        let job = limit.map_or(Job::Count, Job::CountUpTo);
        let outcomes = solver.run_batch(batch.iter().map(|count| count.puzzle), job);
        for (Pending { row, claimed, .. }, outcome) in batch.into_iter().zip(outcomes) {
            amend(&mut verdicts[row], outcome, |verdict, outcome| {
                verdict.fault = compare(claimed, outcome).err().map(Box::new);
            });
        }
    }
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

/// Counts the cells of wrong grids against our own solutions.
fn count_cells(solver: &mut Solver, grids: &[Pending<Grid>], verdicts: &mut Rows) {
    let outcomes = solver.run_batch(grids.iter().map(|grid| grid.puzzle), Job::Solve);
    for (Pending { row, puzzle, claimed }, outcome) in grids.iter().zip(outcomes) {
        amend(&mut verdicts[*row], outcome, |verdict, outcome| {
            // An unfinished answer may be on its way to another solution than ours.
            let is_open = outcome.status() == Status::Multiple && claimed.digits().contains(&0);
            let completed = is_open.then(|| complete(solver, puzzle, claimed)).flatten();
            let solution = completed.as_ref().or(outcome.solution());
            if solution.is_some() || outcome.status() == Status::None {
                verdict.compare_cells(puzzle, claimed, solution);
            }
        });
    }
}

/// A solution of the puzzle that has all the digits of an unfinished answer, if there is one.
fn complete(solver: &mut Solver, puzzle: &Grid, answer: &Grid) -> Option<Grid> {
    let both = |cell| puzzle.candidates(cell) & answer.candidates(cell);
    let masks: Vec<u32> = (0..puzzle.digits().len()).map(both).collect();
    let narrowed = Grid::with_candidates(puzzle.shape(), &masks).ok()?;
    solver.run(&narrowed, Job::First).ok()?.solution().cloned()
}

/// Brings the outcome of a search into a verdict, or puts the engine's refusal in its place.
fn amend(
    verdict: &mut Result<Verdict, Unsupported>,
    outcome: Result<Outcome, Unsupported>,
    amend: impl FnOnce(&mut Verdict, &Outcome),
) {
    match (verdict, outcome) {
        (Ok(verdict), Ok(outcome)) => amend(verdict, &outcome),
        (verdict, Err(refusal)) => *verdict = Err(refusal),
        (Err(_), Ok(_)) => {}
    }
}
