use std::collections::HashMap;

use dlxs::collection::{Error, shuffles};
use dlxs::{Job, Status};

use crate::collection::*;

#[test]
fn a_shuffle_takes_a_puzzle_and_its_solution_to_another_under_the_same_rules() {
    let jigsaw = Shape::jigsaw(b"111122113222333324534444555564566666").unwrap();
    let rules = [(9, ""), (6, ""), (6, "x"), (9, "windoku"), (6, "antiknight"), (6, "disjoint")];
    let shapes = rules.into_iter().chain([(6, "nonconsecutive")]).map(|(n, rules)| shape(n, rules));
    let mut solver = Solver::new().threads(1);
    for shape in shapes.chain([jigsaw]) {
        let made = &made(&shape, 1)[0];
        let transforms: Vec<_> = shuffles(&shape, 1, 0).unwrap().take(16).collect();
        assert!(transforms.iter().any(|it| it.apply(made.puzzle()) != *made.puzzle()));
        for transform in transforms {
            let outcome = solver.run(&transform.apply(made.puzzle()), Job::Solve).unwrap();
            assert_eq!(outcome.status(), Status::Unique, "{shape}");
            assert_eq!(outcome.solution(), Some(&transform.apply(made.solution())));
        }
    }
}

#[test]
fn every_equivalent_is_as_likely() {
    // The 288 grids of 4x4 fall in two classes, and this one's has 96.
    let solution = grid("1234341221434321");
    let mut counts = HashMap::new();
    for transform in shuffles(solution.shape(), 2, 0).unwrap().take(96 * 200) {
        *counts.entry(transform.apply(&solution)).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = counts.values().map(|n: &f64| (n - 200.0).powi(2) / 200.0).sum();
    assert!(counts.len() == 96 && chi_squared < 145.0, "{} {chi_squared}", counts.len());
}

#[test]
fn pencilmarks_move_with_their_digits() {
    let solution = grid("1234341221434321");
    let with_a_one = |grid: &Grid, one: u8| {
        let masks = grid.digits().iter().map(|digit| 1 << (digit - 1) | 1 << (one - 1));
        Grid::with_candidates(grid.shape(), &masks.collect::<Vec<u32>>()).unwrap()
    };
    for transform in shuffles(solution.shape(), 3, 0).unwrap().take(10) {
        let one = transform.apply(&grid(&"1".repeat(16))).digits()[0];
        let expected = with_a_one(&transform.apply(&solution), one);
        assert_eq!(transform.apply(&with_a_one(&solution, 1)), expected);
    }
}

#[test]
fn constraints_on_cells_are_refused() {
    assert_eq!(shuffles(&shape(9, "cage 3 A1 A2"), 1, 0).err(), Some(Error::Constrained));
}
