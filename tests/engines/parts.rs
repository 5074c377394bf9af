//! Parts from different machines add up only if they were cut alike, and the version is all that
//! Dask or a user can compare.

use dlxs::cover::{self, Problem};
use dlxs::{Count, Grid, Job, Part, Shape, Solver};

use crate::engines::puzzles::{WITH_132271, grid};

/// A version, and the counts of its parts. Change the counts only together with the version.
const CUT: (&str, [[u64; 5]; 8]) = (
    "0.2.0",
    [
        [25977, 27229, 25936, 26770, 26359],
        [40949, 25326, 10210, 15430, 15937],
        [8136, 7400, 7590, 8553, 7489],
        [1464, 1608, 1992, 1896, 1680],
        [1227, 1378, 1078, 1296, 1237],
        [144, 140, 154, 144, 142],
        [1470, 1256, 1374, 1542, 1330],
        [115, 138, 116, 139, 131],
    ],
);

fn parts(mut count: impl FnMut(Part) -> Count) -> [u64; 5] {
    [1, 2, 3, 4, 5].map(|index| count(Part::new(index, 5).unwrap()).to_string().parse().unwrap())
}

fn of_sudoku(puzzle: &Grid) -> [u64; 5] {
    let job = |part| Job::CountPart { part, limit: None };
    parts(|part| Solver::new().run(puzzle, job(part)).unwrap().count().clone())
}

fn of_cover(problem: &Problem<u32, u32>) -> [u64; 5] {
    parts(|part| cover::Solver::new().count_part(problem, part, None))
}

fn queens() -> Problem<u32, u32> {
    let mut problem = Problem::default();
    (0..20).for_each(|line| problem.add_primary(line).unwrap());
    (20..60).for_each(|diagonal| problem.add_secondary(diagonal).unwrap());
    for (row, column) in (0..100).map(|cell| (cell / 10, cell % 10)) {
        problem.add_option([row, 10 + column, 20 + row + column, 50 + row - column]).unwrap();
    }
    problem
}

/// The 16 edges between two sets of four items with bounds, each colouring a secondary item.
fn with_bounds_and_colours(colours: u32) -> Problem<u32, u32> {
    let mut problem = Problem::default();
    (0..8).for_each(|item| problem.add_primary_times(item, 1..=2 + item % 2).unwrap());
    (8..15).for_each(|item| problem.add_secondary(item).unwrap());
    for (from, to) in (0..16).map(|edge| (edge / 4, edge % 4)) {
        let entries = [(from, None), (4 + to, None), (8 + from + to, Some(from % colours))];
        problem.add_coloured_option(entries).unwrap();
    }
    problem
}

#[test]
fn the_cut_changes_only_with_the_version() {
    let classic = grid(WITH_132271);
    // One sum of bands can't express this, so it is cut by its cells.
    let mask = |&digit: &u8| if digit == 0 { 0x1ff } else { 1 << (digit - 1) };
    let mut masks: Vec<u32> = classic.digits().iter().map(mask).collect();
    masks[0] &= 0b1_0101_0101;
    let blank =
        |size, rules| Grid::empty(&Shape::with_size(size).unwrap().with_rules(rules).unwrap());
    let counts = [
        of_sudoku(&classic),
        of_sudoku(&Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()),
        of_sudoku(&grid(&format!("123456{}", ".".repeat(30)))),
        of_sudoku(&blank(6, "x")),
        of_sudoku(&blank(6, "cage 7 A1 A2 B1; thermometer C1 C2 C3 C4; arrow 1 F1 F2 F3")),
        of_cover(&queens()),
        of_cover(&with_bounds_and_colours(1)),
        of_cover(&with_bounds_and_colours(2)),
    ];
    assert_eq!(
        (env!("CARGO_PKG_VERSION"), counts),
        CUT,
        "a new cut needs a new version in Cargo.toml, and a new version needs recording in CUT"
    );
}
