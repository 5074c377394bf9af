//! One large count on all cores.

use std::sync::Mutex;

use super::request::Finding;
use super::runner::Lanes;
use crate::engines::outcome::Job;
use crate::engines::searcher::{Cube, Cubes, Task};
use crate::search::{Budget, Count, Stop, fork_join, unpoisoned};

/// The most cubes in one run of the lanes, which bounds the memory of an endless supply.
const MOST_CUBES_PER_RUN: usize = 4096;

/// Adds up the weighted counts of the cubes.
pub(super) fn count(
    lanes: &mut Lanes,
    cubes: Cubes,
    limit: Option<u64>,
    budget: &Budget,
    threads: usize,
) -> Count {
    // A Sudoku has fewer than 2^73 solutions.
    let total = Mutex::new((0u128, None));
    let add = |found: u128, stop: Option<Stop>| {
        let (total, stopped) = &mut *unpoisoned(total.lock());
        *total += found;
        budget.monitor().report((*total).try_into().unwrap_or(u64::MAX), None);
        let is_enough = limit.is_some_and(|limit| *total >= limit.into());
        *stopped = stopped.or(stop).or(is_enough.then_some(Stop::Limit));
        stopped.map_or(Ok(()), Err)
    };
    // Many cubes at first, since each run must fill and drain the lanes, and few at the end, so
    // that the threads finish together.
    let runs = std::iter::from_fn(|| {
        let share = cubes.size_hint().1.unwrap_or(usize::MAX).div_ceil(3 * threads - 2);
        let run: Vec<Cube> = cubes.take(share.min(MOST_CUBES_PER_RUN)).collect();
        (!run.is_empty() && add(0, budget.check().err()).is_ok()).then_some(run)
    });
    let mut others: Vec<Lanes> = (1..threads).map(|_| Lanes::default()).collect();
    fork_join([lanes].into_iter().chain(&mut others), runs, |lanes, run| {
        let tasks: Vec<Task> = run.iter().map(|cube| Task::from(&cube.puzzle)).collect();
        let mut reported = 0;
        let mut newly_found = |findings: &[Finding]| {
            let weighted =
                |(it, cube): (&Finding, &Cube)| u128::from(it.found) * u128::from(cube.weight);
            let found: u128 = findings.iter().zip(&run).map(weighted).sum();
            found - std::mem::replace(&mut reported, found)
        };
        let job = limit.map_or(Job::Count, Job::CountUpTo);
        let report =
            lanes.exhaustive(&tasks, job, budget, &mut |findings| add(newly_found(findings), None));
        add(newly_found(&report.findings), report.stop).ok();
    });
    budget.monitor().report(0, None);
    let (found, stop) = unpoisoned(total.into_inner());
    Count::up_to(found.into(), limit, stop)
}
