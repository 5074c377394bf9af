//! The cache and the forms: that they save work, and never change a count.

use proptest::prelude::*;

use super::*;
use crate::cover::links::Links;
use crate::cover::matrix::{Entry, Item, Matrix};
use crate::cover::tests::random::{brute_force, matrices, seeded};
use crate::cover::tests::{RULES, boards, dominoes, from_options, run_to_end};

fn counter(matrix: &Arc<Matrix>, rule: Rule, bytes: usize) -> Counter {
    Counter::new(Box::new(Links::new(matrix.clone())), rule, &Memory::of_at_most(bytes))
}

fn count(matrix: &Arc<Matrix>, rule: Rule, bytes: usize) -> (String, u64) {
    let mut counter = counter(matrix, rule, bytes);
    (run_to_end(&mut counter, &[]).to_string(), counter.work().nodes)
}

#[test]
fn repeated_subproblems_are_counted_once() {
    let (count, steps) = count(&dominoes(12, 12), Rule::InOrder, tuning::MOST_CACHE_BYTES);
    assert_eq!(count, "53060477521960000");
    assert!(steps < 500_000, "{steps}");
}

#[test]
fn a_cache_that_keeps_forgetting_costs_only_time() {
    assert_eq!(count(&dominoes(8, 8), Rule::Fewest, 16 << 10).0, "12988816");
}

#[test]
fn optional_items_that_are_settled_do_not_tell_states_apart() {
    let optional = vec![Item { lower: 0, upper: 1, primary: true }; 60];
    let matrix = from_options(&optional, (0..60).map(|item| vec![item]));
    for board in boards(&matrix) {
        let mut counter = Counter::new(board, Rule::Fewest, &Memory::new());
        counter.allowance = Allowance::NEVER;
        assert_eq!(run_to_end(&mut counter, &[]), (1_u64 << 60).into());
        assert!(counter.work().nodes < 10_000, "{:?}", counter.work());
    }
}

#[test]
fn symmetric_subtrees_are_counted_once() {
    // Queens on a torus, where a plain walk takes over 100,000 steps.
    const N: usize = 13;
    let lines = |cell: usize| {
        let (row, column) = (cell / N, cell % N);
        vec![row, N + column, 2 * N + (row + column) % N, 3 * N + (N + row - column) % N]
    };
    let torus = from_options(&[Item::PRIMARY; 4 * N], (0..N * N).map(lines));
    let (count, steps) = count(&torus, Rule::Fewest, tuning::MOST_CACHE_BYTES);
    assert_eq!(count, "4524");
    assert!(steps < 40_000, "{steps}");
}

/// The same problem with its items, colours and options in reverse.
fn mirrored(matrix: &Matrix) -> Matrix {
    let (mut mirror, items) = (Matrix::default(), matrix.items().len() as u32);
    for &item in matrix.items().iter().rev() {
        mirror.push_item(item);
    }
    for option in (0..matrix.option_count() as u32).rev() {
        mirror.push_option(matrix.option(option).iter().map(|&Entry { item, colour }| Entry {
            item: items - 1 - item,
            colour: (3 - colour) % 3,
        }));
    }
    mirror
}

/// Across all branches of many problems, so that a form that left anything out would meet another.
#[test]
fn equal_forms_have_equal_counts() {
    let counts = std::cell::RefCell::new(rustc_hash::FxHashMap::default());
    let (pairs, alike) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(seeded(1500), |(matrix in matrices())| {
        let solutions = brute_force(&matrix);
        let mut walk = Walk::new(Box::new(Links::new(matrix.clone())), Rule::Weighted);
        walk.start(&[]);
        loop {
            match walk.advance() {
                Event::Entered => {}
                Event::Finished => break,
                Event::Solution | Event::DeadEnd | Event::Left => continue,
            }
            let agrees = |solution: &&Vec<usize>| walk.path().iter().all(|&step| match step {
                Move::Take(option) => solution.contains(&(option as usize)),
                Move::Skip(option) => !solution.contains(&(option as usize)),
            });
            let (count, form) = (solutions.iter().filter(agrees).count(), Form::of(&matrix, walk.path()).0);
            prop_assert_eq!(*counts.borrow_mut().entry(form).or_insert(count), count);
        }
        pairs.set(pairs.get() + 1);
        alike.set(alike.get() + u32::from(Form::of(&matrix, &[]).0 == Form::of(&mirrored(&matrix), &[]).0));
    });
    assert!(alike.get() * 100 > pairs.get() * 95, "{alike:?} of {pairs:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// One memory serves all, and a form is looked up after every event.
    #[test]
    fn every_board_and_rule_counts_right_however_much_it_looks_up(matrix in matrices()) {
        let (expected, memory) = (brute_force(&matrix).len() as u64, Memory::new());
        for (rule, board) in RULES.into_iter().flat_map(|rule| boards(&matrix).map(|it| (rule, it))) {
            let mut counter = Counter::new(board, rule, &memory);
            counter.start(&[]);
            while !counter.advance(0) {
                counter.allowance = Allowance::ALWAYS;
                counter.look_for_isomorph();
            }
            prop_assert_eq!(counter.found.count.saturated(), expected);
        }
    }

    /// A branch that has given alternatives away must not be remembered as if it were whole.
    #[test]
    fn cubes_that_are_given_away_add_up(matrix in matrices(), rule in 0..RULES.len(), on_bitsets: bool) {
        let board = boards(&matrix).into_iter().nth(on_bitsets.into()).unwrap();
        let mut counter = Counter::new(board, RULES[rule], &Memory::new());
        let mut cubes = vec![Vec::new(), Vec::new()];
        while let Some(cube) = cubes.pop() {
            counter.start(&cube);
            while !counter.advance(0) {
                counter.allowance = Allowance::ALWAYS;
                counter.look_for_isomorph();
                cubes.extend(counter.give_away().map(|cube| cube.assumptions));
            }
        }
        prop_assert_eq!(counter.found.count.saturated(), 2 * brute_force(&matrix).len() as u64);
    }
}
