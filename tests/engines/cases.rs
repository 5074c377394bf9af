//! The named puzzles that are known to break solvers.

use dlxs::{Engine, Grid, Job, Monitor, Shape, Solver};
use proptest::prelude::*;

use crate::engines::puzzles::{FAST, Symmetry, WITH_SIX, count, grid, seeded, solves};

fn cases() -> impl Iterator<Item = (Grid, u64)> {
    include_str!("../../puzzles/cases.tsv").lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        (grid(fields.next().unwrap()), fields.next().unwrap().parse().unwrap())
    })
}

#[test]
fn the_cases_have_their_known_counts() {
    for (puzzle, known) in cases() {
        let limit = if known < 150_000 { 150_000 } else { 10_000 };
        let expected = if known < limit { known.to_string() } else { format!("{limit}+") };
        for engine in FAST {
            assert_eq!(
                count(engine, &puzzle, Job::CountUpTo(limit)),
                expected,
                "{engine}: {puzzle}"
            );
        }
    }
}

#[test]
fn auto_counts_sparse_grids_in_a_batch_and_leaves_the_others_to_the_lanes() {
    let sparse =
        include_str!("sparse.tsv").lines().skip(1).filter_map(|line| line.split_once('\t'));
    let (mut puzzles, mut known): (Vec<Grid>, Vec<&str>) =
        sparse.map(|(it, count)| (grid(it), count)).unzip();
    puzzles.insert(3, grid(WITH_SIX));
    known.insert(3, "6");
    let monitor = Monitor::with_stats();
    let mut solver = Solver::new().monitor(monitor.clone());

    solver.run_batch(vec![&puzzles[3]; 100], Job::Count);
    assert!(monitor.stats().into_keys().eq(["lanes"]));
    let outcomes = solver.run_batch(&puzzles, Job::Count).into_iter().flatten();
    assert_eq!(outcomes.map(|it| it.count().to_string()).collect::<Vec<_>>(), known);
    assert!(monitor.stats().contains_key("bands"));
}

#[test]
fn a_count_that_reaches_its_limit_is_a_bound() {
    for &engine in Engine::ALL {
        let counts = [5, 6, 7].map(|limit| count(engine, &grid(WITH_SIX), Job::CountUpTo(limit)));
        assert_eq!(counts, ["5+", "6+", "6"], "{engine}");
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_cases_are_solved_in_any_orientation(symmetry in Symmetry::any()) {
        let cases = cases().chain([(Grid::empty(&Shape::CLASSIC), 2)]);
        let (puzzles, counts): (Vec<Grid>, Vec<u64>) = cases.map(|(puzzle, count)| (symmetry.apply(&puzzle), count)).unzip();
        let outcomes = Solver::new().run_batch(&puzzles, Job::Solve);
        for ((puzzle, count), outcome) in puzzles.iter().zip(counts).zip(outcomes) {
            let outcome = outcome.unwrap();
            prop_assert_eq!(outcome.count().at_least_u64(), Some(count.min(2)));
            prop_assert_eq!(outcome.solution().is_some_and(|it| solves(it, puzzle)), count > 0);
        }
    }
}

#[test]
fn the_portfolio_takes_over_a_variant_that_domains_do_not_settle_at_once() {
    let empty = Grid::empty(&Shape::CLASSIC.with_rules("antiking").unwrap());
    for (limit, engines) in [(2, 1..2), (5000, 2..9)] {
        let monitor = Monitor::with_stats();
        let outcome = Solver::new().monitor(monitor.clone()).run(&empty, Job::CountUpTo(limit));
        assert_eq!(outcome.unwrap().count().to_string(), format!("{limit}+"));
        let ran = monitor.stats();
        assert!(ran.contains_key("domains") && engines.contains(&ran.len()), "{ran:?}");
    }
}
