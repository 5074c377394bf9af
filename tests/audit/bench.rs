//! `bench`. What is asserted holds whatever the clock says.

use dlxs::audit::Timings;
use dlxs::{Engine, Grid, Job, Monitor, Solver};

use crate::audit::common::{SIX_WAYS, SOLVED, TEXTBOOK, dlxs, lines};

#[test]
fn percentiles_are_ranks_among_the_times() {
    let puzzles: Vec<Grid> =
        [SIX_WAYS, SOLVED].repeat(100).iter().map(|p| p.parse().unwrap()).collect();
    let mut solver = Solver::new().engine(Engine::Propagate);
    let timings = Timings::each(&mut solver, &puzzles, Job::Solve).unwrap();
    let mut sorted = timings.times().to_vec();
    sorted.sort();
    let expected = [0, 99, 197, 199].map(|rank| Some(sorted[rank]));
    assert_eq!([0, 50, 99, 100].map(|percent| timings.percentile(percent)), expected);
    assert_eq!(timings.times()[timings.slowest()[0]], sorted[199]);
    assert_eq!(timings.total(), sorted.iter().sum());

    let batch = Timings::batch(&mut solver, &puzzles, Job::Solve).unwrap();
    assert_eq!((batch.guesses(), batch.percentile(50)), (timings.guesses(), None));
}

#[test]
fn a_cancelled_run_never_looks_complete() {
    let (puzzles, monitor) = (vec![SOLVED.parse().unwrap(); 5], Monitor::new());
    monitor.cancel();
    let mut solver = Solver::new().monitor(monitor);
    assert!(Timings::each(&mut solver, &puzzles, Job::Solve).unwrap().unfinished() >= 4);
    assert_eq!(Timings::batch(&mut solver, &puzzles, Job::Solve).unwrap().unfinished(), 5);
}

#[test]
fn prints_a_row_an_engine_and_draws_them() {
    let args = ["bench", "p", "--engines", "lanes,dlx,bitmask", "--plot", "times.svg"];
    let ran = dlxs(&args, &[("p", &lines(&["# two puzzles", TEXTBOOK, SIX_WAYS]))]);
    let mut starts: Vec<_> =
        ran.out.lines().filter_map(|line| line.split_whitespace().next()).collect();
    starts[5..].sort();
    assert_eq!(
        starts,
        ["engine", "lanes", "dlx", "bitmask", "slowest", "p:2", "p:2", "p:3", "p:3"]
    );
    let svg = std::fs::read_to_string(ran.folder.path().join("times.svg")).unwrap();
    assert!(ran.code == 0 && svg.contains("lanes (batch mean)"));
    assert_eq!(svg.matches("<circle").count(), 2 * 2 + 2, "a dot a puzzle, and one in the legend");
}

#[test]
fn a_timeout_is_shown_and_makes_the_run_incomplete() {
    let against_brute_force =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
    let ran =
        dlxs(&["bench", "--engines", "backtrack", "--timeout", "0.001", against_brute_force], &[]);
    assert!(ran.code == 2 && ran.out.lines().nth(1).unwrap().ends_with(" 1"), "{ran:?}");
}
