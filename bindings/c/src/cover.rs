//! General exact cover.

use std::ffi::c_void;
use std::ops::ControlFlow;

use dlxs::cover;

use crate::Solver;
use crate::boundary::{Error, Fallible, array, bad, check_array, guard, needed};
use crate::results::{Outcome, Sheet, Status};

/// An exact-cover problem: items, under any numbers you like, and options that hold some of them.
#[derive(Default)]
pub struct Problem(cover::Problem<u32, u32>);

/// Takes a solution: the numbers of its `n` options, ascending, which last until it returns. It
/// returns true to go on. It runs on the caller's thread, and must not throw, `longjmp`, free the
/// solver, or change or free the problem.
pub type Visit =
    Option<unsafe extern "C" fn(data: *mut c_void, options: *const usize, n: usize) -> bool>;

/// An empty problem. It is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_problem_new() -> Box<Problem> {
    Box::default()
}

/// Frees a problem. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_problem_free(problem: Option<Box<Problem>>) {
    drop(problem);
}

/// Adds an item that a solution holds from `least` to `most` times. 1 and 1 are usual.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_add_primary(
    problem: Option<&mut Problem>,
    item: u32,
    least: u32,
    most: u32,
) -> Error {
    guard(|| needed(problem, "problem")?.0.add_primary_times(item, least..=most).map_err(bad))
}

/// Adds an item that a solution holds at most once, or any number of times in one colour.
#[unsafe(no_mangle)]
pub extern "C" fn dlxs_add_secondary(problem: Option<&mut Problem>, item: u32) -> Error {
    guard(|| needed(problem, "problem")?.0.add_secondary(item).map_err(bad))
}

/// Adds an option that holds `n` items. Options are numbered from 0 as they are added; one with no
/// primary item is in no solution. `colours` is NULL, or has one for each item, with 0 for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_add_option(
    problem: Option<&mut Problem>,
    items: *const u32,
    colours: *const u32,
    n: usize,
) -> Error {
    guard(|| {
        let items = unsafe { array(items, n, "items") }?;
        let colours = unsafe { array(colours, n, "colours") }.unwrap_or_default();
        let colour = |at: usize| colours.get(at).copied().filter(|&colour| colour != 0);
        let entries = items.iter().enumerate().map(|(at, &item)| (item, colour(at)));
        needed(problem, "problem")?.0.add_coloured_option(entries).map(drop).map_err(bad)
    })
}

/// Shows `visit` each solution, in a fixed order, until it returns false. It gets `data`, which may
/// be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_cover_list(
    solver: *mut Solver,
    problem: Option<&Problem>,
    visit: Visit,
    data: *mut c_void,
    result: *mut Outcome,
) -> Error {
    let list = |solver: cover::Solver, sheet: &mut Sheet| {
        let visit = needed(visit, "visit")?;
        let show = |options: &[usize]| match unsafe { visit(data, options.as_ptr(), options.len()) }
        {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        sheet.add_count(&solver.for_each_solution(&needed(problem, "problem")?.0, show));
        Ok(())
    };
    unsafe { search(solver, result, list) }
}

/// Shows `visit` any one solution, and is then `DLXS_STOPPED`. It may differ from run to run, but a
/// hard problem gives it far sooner than the first of a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_cover_solve(
    solver: *mut Solver,
    problem: Option<&Problem>,
    visit: Visit,
    data: *mut c_void,
    result: *mut Outcome,
) -> Error {
    let solve = |solver: cover::Solver, sheet: &mut Sheet| {
        let visit = needed(visit, "visit")?;
        sheet.add_status(match solver.solve(&needed(problem, "problem")?.0) {
            Ok(Some(options)) => {
                unsafe { visit(data, options.as_ptr(), options.len()) };
                Status::DlxsStopped
            }
            Ok(None) => Status::DlxsNone,
            Err(_) => Status::DlxsTimeout,
        });
        Ok(())
    };
    unsafe { search(solver, result, solve) }
}

/// Counts the solutions, and stops on reaching the `limit`, unless that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dlxs_cover_count(
    solver: *mut Solver,
    problem: Option<&Problem>,
    limit: u64,
    result: *mut Outcome,
) -> Error {
    let count = |solver: cover::Solver, sheet: &mut Sheet| {
        let limit = (limit != 0).then_some(limit);
        sheet.add_count(&solver.count(&needed(problem, "problem")?.0, limit));
        Ok(())
    };
    unsafe { search(solver, result, count) }
}

/// Holds no reference to the solver meanwhile, since a callback may well search with it.
unsafe fn search(
    solver: *mut Solver,
    result: *mut Outcome,
    work: impl FnOnce(cover::Solver, &mut Sheet) -> Fallible,
) -> Error {
    guard(|| {
        let &Solver { threads, timeout, .. } = needed(unsafe { solver.as_ref() }, "solver")?;
        check_array(result, 1, "result")?;
        let mut sheet = Sheet::default();
        work(cover::Solver::new().threads(threads).timeout(timeout), &mut sheet)?;
        unsafe { (*solver).hand_over(vec![sheet], 1, result) };
        Ok(())
    })
}
