//! The named puzzles that are known to break solvers.

use dlxs::{Engine, Grid, Job, Shape, Solver};
use proptest::prelude::*;

use crate::puzzles::{FAST, Symmetry, WITH_SIX, count, grid, seeded, solves};

fn cases() -> impl Iterator<Item = (Grid, u64)> {
    include_str!("../../puzzles/cases.tsv").lines().skip(1).map(|line| {
        let mut fields = line.split('\t');
        (grid(fields.next().unwrap()), fields.next().unwrap().parse().unwrap())
    })
}

#[test]
fn the_cases_have_their_known_counts() {
    const LIMIT: u64 = 150_000;
    for (puzzle, known) in cases() {
        let expected = if known < LIMIT { known.to_string() } else { format!("{LIMIT}+") };
        for engine in FAST {
            assert_eq!(
                count(engine, &puzzle, Job::CountUpTo(LIMIT)),
                expected,
                "{engine}: {puzzle}"
            );
        }
    }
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
