//! The cheapest solutions, against the list of all solutions.

use std::time::Duration;

use dlxs::cover::{Problem, Solver};
use dlxs::{Monitor, Stop};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Numbered = Problem<usize, u8>;

/// Costs with many ties, with few, with a common factor, of either sign, and past what a double or
/// a sum can hold.
fn costs(options: usize) -> impl Strategy<Value = Vec<i128>> {
    let most = i128::from(u64::MAX);
    prop_oneof![
        Just(Vec::new()),
        vec(0..3_i128, options),
        vec(-2..2_i128, options),
        vec(0..1000_i128, options),
        vec(-1000..300_i128, options),
        vec((-3..9_i128).prop_map(|cost| 50 * cost), options),
        vec(prop_oneof![0..10_i128, most - 10..=most], options),
        vec(prop_oneof![-most..10 - most, -5..5_i128, most - 10..=most], options),
    ]
}

/// Six primary items, some with bounds, and two secondary ones with colours.
fn problems() -> impl Strategy<Value = Numbered> {
    let bounds =
        prop_oneof![4 => Just(1..=1), 1 => Just(0..=1), 1 => Just(2..=3), 1 => Just(1..=99)];
    // Per item: 0 is no colour, 1 and 2 are colours, and anything higher leaves the item out.
    let options = vec(vec(0..11_u8, 8), 0..22);
    (vec(bounds, 6), options, costs(22)).prop_map(|(bounds, options, costs)| {
        let mut problem = Numbered::default();
        for (item, times) in bounds.into_iter().enumerate() {
            problem.add_primary_times(item, times).unwrap();
        }
        (6..8).for_each(|item| problem.add_secondary(item).unwrap());
        for codes in options {
            let held = codes.into_iter().enumerate().filter(|&(_, code)| code < 3);
            let entries = held.map(|(item, code)| (item, (item >= 6 && code > 0).then_some(code)));
            let option = problem.add_coloured_option(entries).unwrap();
            costs.get(option).inspect(|&&cost| problem.set_cost(option, cost));
        }
        problem
    })
}

fn cost_of(problem: &Numbered, options: &[usize]) -> i128 {
    options.iter().map(|&option| problem.cost(option)).sum()
}

/// The transversals of a cyclic Latin square, with scattered costs.
fn transversals(n: usize) -> Numbered {
    let mut problem = Numbered::default();
    (0..3 * n).for_each(|item| problem.add_primary(item).unwrap());
    for cell in 0..n * n {
        let (row, column) = (cell / n, cell % n);
        problem.add_option([row, n + column, 2 * n + (row + column) % n]).unwrap();
        problem.set_cost(cell, (cell as u64).pow(3) % 1009);
    }
    problem
}

/// Checks the `limit` cheapest against all solutions.
fn check(problem: &Numbered, limit: usize) {
    let solver = Solver::new().threads(1);
    let all: Vec<Vec<usize>> = solver.solutions(problem).map(Result::unwrap).collect();
    let mut costs: Vec<i128> = all.iter().map(|options| cost_of(problem, options)).collect();
    costs.sort_unstable();
    costs.truncate(limit);

    let cheapest = solver.cheapest(problem, limit);
    let found = cheapest.proved().unwrap();
    assert_eq!(found.iter().map(|solution| solution.cost).collect::<Vec<_>>(), costs);
    assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
    for solution in found {
        assert!(all.contains(&solution.options));
        assert_eq!(solution.cost, cost_of(problem, &solution.options));
    }
    assert_eq!(cheapest.lower_bound(), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_cheapest_are_the_first_of_all_solutions_by_cost(
        problem in problems(),
        limit in prop_oneof![Just(1), 0..30_usize],
    ) {
        check(&problem, limit);
    }
}

/// These are too large for the first pass, so ceilings are guessed.
#[test]
fn larger_problems_agree_too() {
    check(&transversals(11), 1);
    check(&transversals(11), 2000);
    check(&transversals(7), usize::MAX);
}

#[test]
fn an_option_without_a_cost_is_free_unless_none_has_one() {
    let costs = |text: &str| {
        let problem: Problem<String, String> = text.parse().unwrap();
        [0, 1, 2].map(|option| problem.cost(option))
    };
    assert_eq!(costs("a\na\na\na"), [1, 1, 1]);
    assert_eq!(costs("a\na\na |3 |4\na"), [0, 7, 0]);
}

#[test]
fn a_search_cut_short_has_a_true_bound_and_claims_no_optimum() {
    let problem = transversals(13);
    let least = Solver::new().cheapest(&problem, 1).proved().unwrap()[0].cost;
    // Listing every solution in order takes far longer than this.
    let hurried = Solver::new().timeout(Some(Duration::from_millis(100)));
    let cheapest = hurried.cheapest(&problem, usize::MAX);
    assert_eq!(cheapest.proved(), Err(Stop::Timeout));
    let bound = cheapest.lower_bound().unwrap();
    assert!(bound <= least || cheapest.found()[0].cost == least);

    let monitor = Monitor::new();
    monitor.cancel();
    let cancelled = Solver::new().monitor(monitor).cheapest(&problem, 1);
    assert_eq!(cancelled.proved(), Err(Stop::Cancelled));
}

#[test]
fn prices_keep_the_tree_small() {
    let monitor = Monitor::with_stats();
    // It has over a billion solutions.
    let cheapest = Solver::new().monitor(monitor.clone()).cheapest(&transversals(17), 1);
    assert_eq!(cheapest.proved().map(<[_]>::len), Ok(1));
    let nodes = monitor.stats()["cheapest"].nodes;
    assert!(nodes < 3000, "{nodes} nodes");
}
