//! The jobs on puzzles.

use std::convert::Infallible;
use std::ffi::{CStr, c_char, c_int};
use std::ops::ControlFlow;

use dlxs::Grid;
use dlxs::jobs::{self, Intake, Operation};

use crate::Solver;
use crate::boundary::{Error, Fallible, array, bad, check_array, guard, needed, string};
use crate::results::{Outcome, Sheet, Status};

/// The grades of `dlxs generate --difficulty`.
#[repr(C)]
#[allow(clippy::enum_variant_names, reason = "C's names are global")]
pub enum Difficulty {
    /// Whichever comes.
    DlxsAnyDifficulty = 0,
    /// It needs only naked singles.
    DlxsSimple = 1,
    /// It needs hidden singles.
    DlxsEasy = 2,
    /// It needs pairs or locked candidates.
    DlxsIntermediate = 3,
    /// None of those finish it.
    DlxsExpert = 4,
}

/// Solves a puzzle, in any text that the command reads, and tests that it is unique. The result's
/// text is the solution, or one of several, in the puzzle's alphabet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_solve(
    solver: Option<&mut Solver>,
    puzzle: *const c_char,
    result: *mut Outcome,
) -> Error {
    unsafe { alone(dlxs_solve_batch(solver, &puzzle, 1, result), result) }
}

/// Finds only the status: whether a puzzle has no solution, one, or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_check(
    solver: Option<&mut Solver>,
    puzzle: *const c_char,
    result: *mut Outcome,
) -> Error {
    unsafe { alone(dlxs_check_batch(solver, &puzzle, 1, result), result) }
}

/// Counts a puzzle's solutions, and stops on reaching the `limit`, unless that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_count(
    solver: Option<&mut Solver>,
    puzzle: *const c_char,
    limit: u64,
    result: *mut Outcome,
) -> Error {
    unsafe { alone(dlxs_count_batch(solver, &puzzle, 1, limit, result), result) }
}

/// Makes the puzzle that the command does from this seed. `size` is the number of digits, such as
/// 9, and `difficulty` is a `dlxs_difficulty`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_generate(
    solver: Option<&mut Solver>,
    seed: u64,
    size: c_int,
    difficulty: c_int,
    result: *mut Outcome,
) -> Error {
    unsafe { alone(dlxs_generate_batch(solver, 1, seed, size, difficulty, result), result) }
}

/// `dlxs_solve` for `n` puzzles, into `n` results. A bad puzzle, even NULL, is no error here: it
/// gets an invalid result. Puzzles that have no rules of their own must be of one size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_solve_batch(
    solver: Option<&mut Solver>,
    puzzles: *const *const c_char,
    n: usize,
    results: *mut Outcome,
) -> Error {
    guard(|| unsafe { batch(solver, ("solve", "{}"), puzzles, n, results) })
}

/// The same for `dlxs_check`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_check_batch(
    solver: Option<&mut Solver>,
    puzzles: *const *const c_char,
    n: usize,
    results: *mut Outcome,
) -> Error {
    guard(|| unsafe { batch(solver, ("check", "{}"), puzzles, n, results) })
}

/// The same for `dlxs_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_count_batch(
    solver: Option<&mut Solver>,
    puzzles: *const *const c_char,
    n: usize,
    limit: u64,
    results: *mut Outcome,
) -> Error {
    let options = if limit == 0 { "{}".into() } else { format!(r#"{{"limit": {limit}}}"#) };
    guard(|| unsafe { batch(solver, ("count", &options), puzzles, n, results) })
}

/// Makes the command's first `n` puzzles from this seed. If it can't go on, the other results say
/// why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_generate_batch(
    solver: Option<&mut Solver>,
    n: usize,
    seed: u64,
    size: c_int,
    difficulty: c_int,
    results: *mut Outcome,
) -> Error {
    const GRADES: [&str; 5] = ["null", "\"simple\"", "\"easy\"", "\"intermediate\"", "\"expert\""];
    guard(|| {
        let solver = needed(solver, "solver")?;
        check_array(results, n, "results")?;
        let grade = usize::try_from(difficulty).ok().and_then(|at| GRADES.get(at));
        let grade = grade.ok_or_else(|| bad(format!("there is no difficulty {difficulty}")))?;
        let options = format!(r#"{{"count": {n}, "seed": {seed}, "difficulty": {grade}}}"#);
        let job = jobs::named("generate", &options).map_err(bad)?;
        let digits = usize::try_from(size).unwrap_or(0);
        let intake = solver.reading.for_cells(digits.saturating_mul(digits)).map_err(bad)?;
        if intake.shape().size() != digits {
            return Err(bad(format!("no grid of size {size} fits the solver's reading")));
        }
        let empty = ".".repeat(intake.shape().cells());
        let mut sheets = solver.run(&*job, &intake, &[&empty]);
        sheets[0].pad_to(n);
        unsafe { solver.hand_over(sheets, n, results) };
        Ok(())
    })
}

/// Makes an error of a lone invalid result.
unsafe fn alone(error: Error, result: *const Outcome) -> Error {
    match (error == Error::DlxsOk).then(|| unsafe { &*result }) {
        Some(&Outcome { status: Status::DlxsInvalid, message, .. }) => guard(|| {
            Err((Error::DlxsBadPuzzle, unsafe { CStr::from_ptr(message) }.to_string_lossy().into()))
        }),
        _ => error,
    }
}

unsafe fn batch(
    solver: Option<&mut Solver>,
    (name, options): (&str, &str),
    puzzles: *const *const c_char,
    n: usize,
    results: *mut Outcome,
) -> Fallible {
    let (solver, job) = (needed(solver, "solver")?, jobs::named(name, options).map_err(bad)?);
    check_array(results, n, "results")?;
    // What is no string runs as an empty text, which is invalid too, and then gets its own cause.
    let mut causes = Vec::new();
    let text = |(at, &puzzle): (usize, &*const c_char)| {
        unsafe { string(puzzle) }.map_err(|cause| causes.push((at, cause))).unwrap_or_default()
    };
    let texts =
        Vec::from_iter(unsafe { array(puzzles, n, "puzzles") }?.iter().enumerate().map(text));
    let intake = solver.reading.for_batch(&texts).map_err(bad)?;
    let sheets = solver.run(&*job, &intake, &texts);
    unsafe { solver.hand_over(sheets, n, results) };
    for (at, cause) in causes {
        unsafe { (*results.add(at)).message = cause.as_ptr() };
    }
    Ok(())
}

impl Solver {
    fn run(&mut self, job: &dyn Operation, intake: &Intake, texts: &[&str]) -> Vec<Sheet> {
        let solver = self.warm.take().unwrap_or_default();
        let mut solver = solver.threads(self.threads).timeout(self.timeout);
        let work = |solver: &mut dlxs::Solver, (texts, sheet): &mut (&[&str], Sheet)| {
            let warnings = intake.run(job, solver, 0, (texts, &[]), &mut |_, row, symbols| {
                sheet.add_row(row, symbols);
                ControlFlow::Continue(())
            });
            for (at, warning) in warnings {
                sheet.add_warning(at, &warning.to_string());
            }
        };
        let (mut sheets, mut rest) = (Vec::new(), texts);
        if let [_] = texts {
            // A pipeline starts new engines, which takes longer than most puzzles.
            let mut only = (texts, Sheet::default());
            work(&mut solver, &mut only);
            sheets.push(only.1);
        } else {
            let Ok(()) = jobs::pipeline(job, &solver, Some(&Grid::empty(intake.shape()))).run(
                |(texts, _): &mut (&[&str], Sheet), wanted| {
                    (*texts, rest) = rest.split_at(wanted.min(rest.len()));
                    Ok::<_, Infallible>(texts.len())
                },
                work,
                |(_, sheet)| {
                    sheets.push(std::mem::take(sheet));
                    Ok(())
                },
            );
        }
        self.warm = Some(solver);
        sheets
    }
}
