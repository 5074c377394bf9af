//! What only large problems call for, forced on small ones, against the list of all solutions.

use std::ops::ControlFlow;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::BranchAndBound;
use crate::cover::{Problem, Solver};

/// Checks the `limit` cheapest, after `prepare` has had the search.
fn check(
    problem: &Problem<usize, u8>,
    limit: usize,
    bytes: usize,
    prepare: impl Fn(&mut BranchAndBound),
) {
    let solver = Solver::new().threads(1);
    let cost = |options: &[usize]| options.iter().map(|&it| problem.cost(it)).sum();
    let mut all: Vec<(i128, _)> =
        solver.solutions(problem).map(Result::unwrap).map(|it| (cost(&it), it)).collect();
    all.sort();

    let costs: Vec<_> = (0..problem.option_count()).map(|it| problem.cost(it)).collect();
    let (budget, mut shown) = (solver.budget(), Vec::new());
    let mut show = |cost, options: Vec<u32>, is_proved: bool| {
        assert!(is_proved);
        shown.push((cost, options.into_iter().map(|it| it as usize).collect::<Vec<_>>()));
        ControlFlow::Continue(())
    };
    let mut search = BranchAndBound::new(problem.matrix(), &costs, limit, &budget, &mut show);
    prepare(&mut search);
    assert!(all.first().is_none_or(|it| search.proven <= it.0));
    assert_eq!(search.run(solver.portfolio(problem), bytes), Ok(()));
    assert!(shown.iter().map(|it| it.0).eq(all.iter().take(limit).map(|it| it.0)));
    shown.sort();
    assert!(shown.is_sorted_by(|a, b| a < b));
    assert!(shown.iter().all(|solution| all.binary_search(solution).is_ok()));
}

#[test]
fn the_root_has_the_bound_of_the_linear_program_and_a_cut_raises_it() {
    // Half of each pair costs 30, and a solution 120.
    let text = "a b c\na b |20\nb c |20\na c |20\na |100\nb |100\nc |100";
    let problem: Problem<String, String> = text.parse().unwrap();
    let (budget, mut show) = (Solver::new().budget(), |_, _, _| ControlFlow::Continue(()));
    let mut search = BranchAndBound::new(problem.matrix(), problem.costs(), 9, &budget, &mut show);
    assert_eq!(search.pass(search.above_all, |_| true), Ok(false));
    assert_eq!(search.proven, 30);
    search.cut().unwrap();
    assert_eq!(search.proven, 120);
}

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
        options in vec((1..16_usize, 0..40_i64), 0..13),
        spread in prop::sample::select(&[1, 3, 40][..]),
        least in prop::sample::select(&[0, -1, -20][..]),
        limit in prop_oneof![Just(usize::MAX), 1..30_usize],
        bytes in 0..900_usize,
        is_linear: bool,
    ) {
        let mut problem = Problem::default();
        for (item, times) in bounds.into_iter().enumerate() {
            problem.add_primary_times(item, times).unwrap();
        }
        for (items, cost) in options {
            let option = problem.add_option((0..4).filter(|item| items >> item & 1 == 1)).unwrap();
            problem.set_cost(option, least + cost % spread);
        }
        check(&problem, limit, bytes, |search| search.is_linear = is_linear);
    }

    #[test]
    fn cuts_and_branches_on_pairs_lose_no_solution(
        bounds in vec(prop_oneof![9 => Just(1..=1), 1 => Just(0..=1), 1 => Just(1..=2)], 10),
        options in vec((btree_set(0..12_usize, 2..5), 0..3_u8, -20..100_i64), 10..40),
        limit in prop_oneof![Just(1), 1..30_usize],
        is_linear: bool,
    ) {
        let mut problem = Problem::default();
        for (item, times) in bounds.into_iter().enumerate() {
            problem.add_primary_times(item, times).unwrap();
            let alone = problem.add_option([item]).unwrap();
            problem.set_cost(alone, 90);
        }
        (10..12).for_each(|item| problem.add_secondary(item).unwrap());
        for (items, colour, cost) in options {
            let entries = items.into_iter().map(|it| (it, (it >= 10 && colour > 0).then_some(colour)));
            let option = problem.add_coloured_option(entries).unwrap();
            problem.set_cost(option, cost);
        }
        check(&problem, limit, 1 << 20, |search| {
            if limit % 2 == 1 {
                search.cut().unwrap();
            }
            search.is_linear = is_linear;
            // Otherwise the first dive would finish, and it branches on no pairs.
            search.room = 1 << 20;
            assert_eq!(search.pass(search.above_all, |_| false), Ok(true));
            search.proven = search.best.first().map_or(search.proven, |it| it.0);
        });
    }
}
