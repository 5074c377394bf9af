//! Puzzles to test with, and a check of solutions that owes nothing to the crate.

use dlxs::{Engine, Grid, Job, Shape, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The engines that are meant to be fast on any puzzle.
pub(crate) const FAST: [Engine; 6] =
    [Engine::Auto, Engine::Dlx, Engine::Lanes, Engine::Bands, Engine::Bitboard, Engine::Learning];

pub(crate) const WITH_SIX: &str =
    "92..8.65.6..2.43..3..5.9.72.7.953.......7.......6..5....142..3.....31..6.6.7..1..";
pub(crate) const WITH_132271: &str =
    "...2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5......6.4..6....1";

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(324);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub(crate) fn count(engine: Engine, puzzle: &Grid, job: Job) -> String {
    Solver::new().engine(engine).run(puzzle, job).unwrap().count().to_string()
}

/// One of the ways to rearrange and relabel a grid that keep its rules.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    rows: Vec<usize>,
    columns: Vec<usize>,
    transpose: bool,
    labels: Vec<u8>,
}

impl Symmetry {
    pub(crate) fn any() -> impl Strategy<Value = Self> {
        let lines = || {
            prop::array::uniform4(Just(vec![0, 1, 2]).prop_shuffle()).prop_map(|orders| {
                (0..9).map(|line| 3 * orders[3][line / 3] + orders[line / 3][line % 3]).collect()
            })
        };
        let labels = Just((1..=9).collect::<Vec<u8>>()).prop_shuffle();
        (lines(), lines(), any::<bool>(), labels).prop_map(|(rows, columns, transpose, labels)| {
            Self { rows, columns, transpose, labels }
        })
    }

    pub(crate) fn apply(&self, puzzle: &Grid) -> Grid {
        let digit = |cell: usize| {
            let (row, column) = (self.rows[cell / 9], self.columns[cell % 9]);
            match puzzle.digits()[if self.transpose { 9 * column + row } else { 9 * row + column }]
            {
                0 => 0,
                digit => self.labels[usize::from(digit) - 1],
            }
        };
        Grid::new(&Shape::CLASSIC, &(0..81).map(digit).collect::<Vec<u8>>()).unwrap()
    }
}

fn share_a_unit(a: usize, b: usize) -> bool {
    a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3)
}

/// A full grid: the first that backtracking finds, with each cell's digits in a random order.
fn any_solution() -> impl Strategy<Value = Vec<u8>> {
    fn fill(digits: &mut Vec<u8>, orders: &[Vec<u8>]) -> bool {
        let cell = digits.len();
        cell == 81
            || orders[cell].iter().any(|&digit| {
                digits.truncate(cell);
                let fits =
                    (0..cell).all(|other| digits[other] != digit || !share_a_unit(cell, other));
                digits.push(digit);
                fits && fill(digits, orders)
            })
    }
    let orders = prop::collection::vec(Just((1..=9).collect::<Vec<u8>>()).prop_shuffle(), 81);
    orders.no_shrink().prop_map(|orders| {
        let mut digits = Vec::new();
        assert!(fill(&mut digits, &orders));
        digits
    })
}

/// Some clues of a random grid.
pub(crate) fn with_clues(clues: impl Strategy<Value = usize>) -> impl Strategy<Value = Grid> {
    let cells = Just((0..81).collect::<Vec<usize>>()).prop_shuffle();
    (any_solution(), cells, clues).prop_map(|(mut digits, cells, clues)| {
        cells[clues..].iter().for_each(|&cell| digits[cell] = 0);
        Grid::new(&Shape::CLASSIC, &digits).unwrap()
    })
}

/// A puzzle with, half of the time, one wrong given: no, one or many solutions, with or without
/// a clash, and few enough to list.
pub(crate) fn any_puzzle() -> impl Strategy<Value = Grid> {
    let edit = prop::option::of((0..81usize, 1..=9u8));
    (with_clues(prop_oneof![1 => 42..=81usize, 3 => 29..42usize]), edit).prop_map(
        |(puzzle, edit)| {
            let mut digits = puzzle.digits().to_vec();
            edit.into_iter().for_each(|(cell, digit)| digits[cell] = digit);
            Grid::new(&Shape::CLASSIC, &digits).unwrap()
        },
    )
}

/// [`any_puzzle`] with some candidates struck out.
pub(crate) fn any_pencilmarks() -> impl Strategy<Value = Grid> {
    (any_puzzle(), prop::collection::vec((0..81usize, 0..9u32), 1..12)).prop_map(
        |(puzzle, struck)| {
            let mask = |&digit: &u8| if digit == 0 { 511 } else { 1 << (digit - 1) };
            let mut masks: Vec<u32> = puzzle.digits().iter().map(mask).collect();
            struck.into_iter().for_each(|(cell, digit)| masks[cell] &= !(1u32 << digit));
            Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()
        },
    )
}

pub(crate) fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    let digits = solution.digits();
    (0..81).all(|cell| {
        digits[cell] != 0
            && [0, digits[cell]].contains(&puzzle.digits()[cell])
            && puzzle.pencilmarks().is_none_or(|masks| masks[cell] >> (digits[cell] - 1) & 1 == 1)
            && (0..cell).all(|other| !share_a_unit(cell, other) || digits[cell] != digits[other])
    })
}
