//! Batches too small for the solutions, against the list of all solutions.

use std::ops::ControlFlow;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cover::{Problem, Solver};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn small_batches_show_each_solution_once_and_in_order(
        bounds in vec(prop::sample::select(&[1..=1, 0..=1, 2..=3, 1..=9][..]), 4),
        options in vec((1..16_usize, 0..40_u64), 0..13),
        spread in prop::sample::select(&[1, 3, 40][..]),
        limit in prop_oneof![Just(usize::MAX), 1..30_usize],
        bytes in 0..900_usize,
    ) {
        let mut problem = Problem::new();
        for (item, times) in bounds.into_iter().enumerate() {
            problem.add_primary_times(item, times).unwrap();
        }
        for (items, cost) in options {
            let option = problem.add_option((0..4).filter(|item| items >> item & 1 == 1)).unwrap();
            problem.set_cost(option, cost % spread);
        }
        let solver = Solver::new().threads(1);
        let cost = |options: &[usize]| options.iter().map(|&it| u128::from(problem.cost(it))).sum();
        let mut all: Vec<(u128, _)> =
            solver.solutions(&problem).map(Result::unwrap).map(|it| (cost(&it), it)).collect();
        all.sort();

        let mut shown = Vec::new();
        let end = solver.cheapest_in_batches(&problem, limit, bytes, &mut |solution, is_proved| {
            assert!(is_proved);
            shown.push((solution.cost, solution.options));
            ControlFlow::Continue(())
        });
        prop_assert_eq!(end, Ok(()));
        prop_assert!(shown.iter().map(|it| it.0).eq(all.iter().take(limit).map(|it| it.0)));
        shown.sort();
        prop_assert!(shown.is_sorted_by(|a, b| a < b));
        prop_assert!(shown.iter().all(|solution| all.binary_search(solution).is_ok()));
    }
}
