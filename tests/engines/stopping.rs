//! A search that is cut short never passes for a finished one.

use std::time::Duration;

use dlxs::{Engine, Grid, Job, Monitor, Part, Shape, Solver, Status, Stop};

use crate::engines::puzzles::{FAST, WITH_SIX, count, grid};

/// Every digit is used, so no symmetry helps: no search counts this in a lifetime. Bands
/// do, but they look at the clock first.
fn endless() -> Grid {
    grid(&format!("123456789{}", ".".repeat(72)))
}

#[test]
fn a_timeout_is_a_bound_and_costs_no_other_puzzle_its_answer() {
    for &engine in Engine::ALL {
        let mut solver = Solver::new().engine(engine).timeout(Some(Duration::ZERO));
        for job in [Job::Count, Job::CountPart { part: Part::new(1, 2).unwrap(), limit: None }] {
            let outcome = solver.run(&endless(), job).unwrap();
            assert_eq!(outcome.status(), Status::Unfinished(Stop::Timeout), "{engine}");
            assert_eq!(outcome.count().exact(), None);
            assert!(outcome.count().to_string().ends_with('+'));
        }
        assert_eq!(
            solver.timeout(None).run(&grid(WITH_SIX), Job::Count).unwrap().count().to_string(),
            "6"
        );
    }
    let mut solver = Solver::new().engine(Engine::Lanes).timeout(Some(Duration::ZERO));
    let outcomes = solver.run_batch([&endless(), &grid(WITH_SIX)], Job::Count);
    assert_eq!(outcomes[1].as_ref().unwrap().count().to_string(), "6");
}

#[test]
fn cancelling_ends_every_search_of_a_batch() {
    let (monitor, puzzles) = (Monitor::new(), vec![endless(); 600]);
    monitor.cancel();
    for &engine in Engine::ALL {
        let puzzles = &puzzles[..if engine == Engine::Lanes { 600 } else { 20 }];
        for outcome in
            Solver::new().engine(engine).monitor(monitor.clone()).run_batch(puzzles, Job::Count)
        {
            assert_eq!(outcome.unwrap().status(), Status::Unfinished(Stop::Cancelled), "{engine}");
        }
    }
}

#[test]
fn a_monitor_that_expires_cancels_its_searches() {
    assert!(!Monitor::expiring_after(Duration::MAX).is_cancelled());
    let monitor = Monitor::expiring_after(Duration::from_millis(1));
    let outcome = Solver::new().engine(Engine::Dlx).monitor(monitor).run(&endless(), Job::Count);
    assert_eq!(outcome.unwrap().status(), Status::Unfinished(Stop::Cancelled));
}

#[test]
fn a_limit_ends_an_endless_count() {
    for engine in FAST {
        // The others count by symmetry or by bands, but this one visits each solution.
        let limit = if engine == Engine::Bitboard { 50_000 } else { 2_000_000 };
        let counted = count(engine, &Grid::empty(&Shape::CLASSIC), Job::CountUpTo(limit));
        assert_eq!(counted, format!("{limit}+"), "{engine}");
    }
}

#[test]
fn cancelling_also_ends_the_cutting_of_a_count_into_parts() {
    let (monitor, puzzle) = (Monitor::new(), Grid::empty(&Shape::with_size(25).unwrap()));
    monitor.cancel();
    let job = Job::CountPart { part: Part::new(1, 4000).unwrap(), limit: None };
    let outcome = Solver::new().monitor(monitor).run(&puzzle, job).unwrap();
    assert_eq!(outcome.status(), Status::Unfinished(Stop::Cancelled));
}

#[test]
fn no_search_is_set_up_once_its_batch_is_cancelled() {
    let monitor = Monitor::with_stats();
    monitor.cancel();
    let mut solver = Solver::new().engine(Engine::Bands).monitor(monitor.clone());
    for outcome in solver.run_batch(&vec![endless(); 3], Job::Count) {
        assert_eq!(outcome.unwrap().status(), Status::Unfinished(Stop::Cancelled));
    }
    assert!(monitor.stats().is_empty(), "{:?}", monitor.stats());
}
