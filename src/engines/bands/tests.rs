//! Every back end against the others, and the laws that hold where no search can check a count.

use std::collections::HashMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Bands, factors};
use crate::engines::searcher::Searcher;
use crate::engines::vector::Backend;
use crate::engines::{Engine, Job, Solver};
use crate::search::{Budget, Part, Random};
use crate::sudoku::{Grid, Shape};

const HARD1: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const WITH_11_CLUES: &str =
    "5..182........4..................9..8..3...61............9....8.......1..........";

fn grid(text: &str) -> Grid {
    format!("{text:.<81}").parse().unwrap()
}

fn count(puzzle: &Grid) -> BigUint {
    Bands::default().run(puzzle, Job::Count, &Budget::default(), 2).count().exact().unwrap()
}

fn samples(puzzle: &Grid, seed: u64, wanted: usize) -> Vec<Grid> {
    let mut samples = Vec::new();
    Bands::default().sample(puzzle, seed, &Budget::default(), &mut |sample| {
        samples.push(sample);
        if samples.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    samples
}

fn with_clue(puzzle: &Grid, cell: usize, digit: u8) -> Grid {
    let mut digits = *puzzle.as_classic().unwrap();
    digits[cell] = digit;
    Grid::classic(digits)
}

/// That many clues of a random grid.
fn random_puzzle(seed: u64, clues: usize) -> Grid {
    let mut digits = *samples(&grid(HARD1), seed, 1)[0].as_classic().unwrap();
    let mut cells: Vec<usize> = (0..81).collect();
    Random::new(seed, 1).shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| digits[cell] = 0);
    Grid::classic(digits)
}

/// Pearson's statistic, in standard deviations above its mean.
fn chi_square(cells: impl Iterator<Item = (usize, f64)>) -> f64 {
    let terms: Vec<f64> = cells.map(|(seen, due)| (seen as f64 - due).powi(2) / due).collect();
    let freedom = terms.len() as f64 - 1.0;
    (terms.iter().sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn every_back_end_gives_the_published_counts() {
    for backend in Backend::available() {
        for (puzzle, known) in [(HARD1, "148357268"), ("", "6670903752021072936960")] {
            let outcome = Bands { backend }.run(&grid(puzzle), Job::Count, &Budget::default(), 1);
            assert_eq!(outcome.count().to_string(), known, "{backend:?}");
        }
    }
}

#[test]
fn a_count_is_the_sum_over_the_digits_of_an_empty_cell() {
    let sparse = ["", "1", "123456789456"].map(grid);
    let random = (12..20).map(|clues| random_puzzle(clues as u64, clues));
    for (seed, puzzle) in (0..).zip(sparse.into_iter().chain(random)) {
        let blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.digits()[cell] == 0).collect();
        let cell = blanks[Random::new(seed, 0).below(blanks.len())];
        let sum: BigUint = (1..=9).map(|digit| count(&with_clue(&puzzle, cell, digit))).sum();
        assert_eq!(sum, count(&puzzle), "{puzzle}");
    }
}

#[test]
fn pencilmarks_fit_if_they_bar_digits_from_whole_lines_of_a_box() {
    let mut fitted = 0;
    for seed in 0..24 {
        let (puzzle, mut random) = (random_puzzle(seed, 27), Random::new(seed, 2));
        let mut masks: Vec<u32> = (0..81).map(|cell| puzzle.candidates(cell)).collect();
        for _ in 0..3 {
            let (cell, digit) = (random.below(81), random.below(9));
            let row = [0, 1, 2].map(|column| cell - cell % 3 + column);
            let column = [0, 9, 18].map(|row| cell - cell / 9 % 3 * 9 + row);
            for cell in [row, column, row, column, [cell; 3]][random.below(5)] {
                masks[cell] &= !(1 << digit);
            }
        }
        let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();
        if factors::fits(&puzzle) {
            fitted += 1;
            let searched = Solver::new().engine(Engine::Lanes).run(&puzzle, Job::Count).unwrap();
            assert_eq!(count(&puzzle), searched.count().at_least(), "{puzzle:?}");
        }
    }
    assert!((8..24).contains(&fitted), "{fitted}");
}

#[test]
fn the_parts_of_the_empty_grid_add_up() {
    let part = |index| Job::CountPart { part: Part::new(index, 7).unwrap(), limit: None };
    let run = |index| Bands::default().run(&grid(""), part(index), &Budget::default(), 1);
    let parts: Vec<BigUint> = (1..=7).map(|index| run(index).count().exact().unwrap()).collect();
    let whole = count(&grid(""));
    assert!(parts.iter().all(|part| part * 3u8 < whole));
    assert_eq!(parts.into_iter().sum::<BigUint>(), whole);
}

#[test]
fn every_solution_is_drawn_equally_often() {
    let plain = |seed| random_puzzle(seed, 29);
    // With two digits and two rows gone, both kinds of symmetry come into play.
    let symmetric =
        |seed| grid(&random_puzzle(seed, 81).to_string()[..63].replace(['1', '2'], "."));
    let is_small = |puzzle: &Grid| (100u8.into()..300u16.into()).contains(&count(puzzle));
    for puzzle in [(0..).map(plain).find(is_small), (0..).map(symmetric).find(is_small)] {
        let puzzle = puzzle.unwrap();
        let solutions = usize::try_from(count(&puzzle)).unwrap();
        let mut seen = HashMap::<Grid, usize>::new();
        samples(&puzzle, 1, 15 * solutions)
            .into_iter()
            .for_each(|it| *seen.entry(it).or_default() += 1);
        let solves = |it: &Grid| {
            it.clash().is_none()
                && (0..81).all(|cell| it.candidates(cell) & puzzle.candidates(cell) != 0)
        };
        assert!(seen.len() == solutions && seen.keys().all(solves));
        assert!(chi_square(seen.values().map(|&times| (times, 15.0))).abs() < 4.0);
    }
}

#[test]
fn a_sparse_grids_samples_follow_the_counts_of_a_cells_digits() {
    let puzzle = grid(WITH_11_CLUES);
    let (samples, whole) = (samples(&puzzle, 1, 1000), u64::try_from(count(&puzzle)).unwrap());
    for cell in [1, 40, 80] {
        let tally = |digit: u8| {
            let share = u64::try_from(count(&with_clue(&puzzle, cell, digit))).unwrap() as f64
                / whole as f64;
            (samples.iter().filter(|it| it.digits()[cell] == digit).count(), share * 1000.0)
        };
        assert!(chi_square((1..=9).map(tally).filter(|&(_, due)| due > 0.0)) < 4.0, "cell {cell}");
    }
}

#[test]
fn a_sample_depends_on_its_seed_and_place_alone() {
    let puzzle = grid(HARD1);
    assert_eq!(samples(&puzzle, 5, 3), samples(&puzzle, 5, 20)[..3]);
    assert_ne!(samples(&puzzle, 5, 3), samples(&puzzle, 6, 3));
    assert!(samples(&grid("11"), 5, 3).is_empty());
}
