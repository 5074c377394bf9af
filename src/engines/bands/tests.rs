//! Every back end against the others, and the laws that hold where no search can check a count.

use std::collections::HashMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::Bands;
use crate::engines::searcher::Searcher;
use crate::engines::vector::Backend;
use crate::engines::{Engine, Job, Solver};
use crate::search::{Budget, Monitor, Part, Random, Stop};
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

/// The puzzle with only some digits left in some cells.
fn marked(puzzle: &Grid, marks: &[(usize, u32)]) -> Grid {
    let mut masks: Vec<u32> = (0..81).map(|cell| puzzle.candidates(cell)).collect();
    marks.iter().for_each(|&(cell, kept)| masks[cell] &= kept);
    Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()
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
    let random = (12..20).step_by(2).map(|clues| random_puzzle(clues as u64, clues));
    for (seed, puzzle) in (0..).zip(sparse.into_iter().chain(random)) {
        let blanks: Vec<usize> = (0..81).filter(|&cell| puzzle.digits()[cell] == 0).collect();
        let cell = blanks[Random::new(seed, 0).below(blanks.len())];
        let sum: BigUint = (1..=9).map(|digit| count(&with_clue(&puzzle, cell, digit))).sum();
        assert_eq!(sum, count(&puzzle), "{puzzle}");
    }
}

#[test]
fn counts_with_pencilmarks_and_their_parts_are_those_of_a_search() {
    let (mut signed, mut solvable) = (0, 0);
    for seed in 0..50 {
        let (puzzle, mut random) = (random_puzzle(seed, 27), Random::new(seed, 2));
        let (solution, mut marks) = (random_puzzle(seed, 81), Vec::new());
        for _ in 0..4 + random.below(12) {
            // Every other puzzle has its marks in one box, where they bear on each other.
            let cell = random.below(81);
            let cell = if seed % 2 == 0 { cell } else { cell % 3 + cell / 27 * 9 };
            let row = [0, 1, 2].map(|column| cell - cell % 3 + column);
            let column = [0, 9, 18].map(|row| cell - cell / 9 % 3 * 9 + row);
            let kept = [!(1 << random.below(9)), random.below(512) as u32][random.below(2)];
            let cells = [row, column, [cell; 3], [cell; 3]][random.below(4)];
            // Most puzzles keep a solution.
            let spared = |cell| if seed % 5 == 0 { 0 } else { solution.candidates(cell) };
            let blanks = cells.into_iter().filter(|&it| puzzle.digits()[it] == 0);
            marks.extend(blanks.map(|it| (it, kept | spared(it))));
        }
        let puzzle = marked(&puzzle, &marks);
        if !Bands::default().does(&puzzle, Job::Count) {
            continue;
        }
        let run = |engine, job| {
            Solver::new().engine(engine).threads(1).run(&puzzle, job).unwrap().count().clone()
        };
        let whole = run(Engine::Bitmask, Job::Count).at_least();
        assert_eq!(count(&puzzle), whole, "{puzzle:?}");
        signed += usize::from(Bands::terms(&puzzle) > Some(1));
        solvable += usize::from(whole > BigUint::ZERO);

        let some = Job::CountUpTo(1 + random.below(200) as u64);
        assert_eq!(run(Engine::Bands, some), run(Engine::Lanes, some), "{puzzle:?}");
        let parts = 2 + random.below(4) as u32;
        let part = |index| {
            let job = Job::CountPart { part: Part::new(index, parts).unwrap(), limit: None };
            let count = run(Engine::Bands, job);
            assert_eq!(count, run(Engine::Dlx, job), "{puzzle:?}");
            count.exact().unwrap()
        };
        assert_eq!((1..=parts).map(part).sum::<BigUint>(), whole, "{puzzle:?}");
    }
    assert!(signed >= 15 && solvable >= 30, "{signed} {solvable}");
}

#[test]
fn a_mark_on_the_empty_grid_leaves_its_share_of_all_grids() {
    // Renaming digits shows that a cell has each in a ninth of the grids, and two cells of a row
    // each pair in a 72nd.
    for (marks, known) in [
        (&[(0, !1)][..], "5929692224018731499520"),
        (&[(40, 0b111)], "2223634584007024312320"),
        (&[(0, !1), (8, !2)], "5281132137016682741760"),
    ] {
        let outcome = Solver::new().run(&marked(&grid(""), marks), Job::Count).unwrap();
        assert_eq!(outcome.count().to_string(), known);
    }
}

#[test]
fn a_signed_sum_that_is_cut_short_gives_a_lower_bound() {
    let puzzle = marked(&grid(WITH_11_CLUES), &[(1, !4), (40, !2), (80, !4)]);
    let whole = u64::try_from(count(&puzzle)).unwrap();
    let run = |job, budget: &Budget| Bands::default().run(&puzzle, job, budget, 1).count().clone();
    for (limit, mark) in [(1000, "+"), (whole, "+"), (whole + 1, "")] {
        let count = run(Job::CountUpTo(limit), &Budget::default());
        assert_eq!(count.to_string(), format!("{}{mark}", limit.min(whole)));
    }
    // The monitor is cancelled once the signed sum has begun, or else when all is done.
    let monitor = Monitor::new();
    let count = std::thread::scope(|scope| {
        let search = scope.spawn(|| run(Job::Count, &Budget::start(None, &monitor)));
        while monitor.found() == 0 && !search.is_finished() {
            std::thread::yield_now();
        }
        monitor.cancel();
        search.join().unwrap()
    });
    let found = count.at_least_u64().unwrap();
    match count.stopped_by() {
        Some(stop) => assert!(stop == Stop::Cancelled && (1..whole).contains(&found), "{count}"),
        None => assert_eq!(found, whole),
    }
}

#[test]
fn samples_obey_more_marks_than_a_count_can_take() {
    let marks = Vec::from_iter((0..20).map(|at| (4 * at, !(1 << (at % 9)))));
    let (puzzle, mut left) = (marked(&grid(""), &marks), 5);
    let count = Solver::new().for_each_sample(&puzzle, 1, |it| {
        assert!(it.clash().is_none() && marks.iter().all(|m| it.candidates(m.0) & m.1 != 0));
        left -= 1;
        if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(count.unwrap().to_string(), "5+");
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
    let with_marks = |seed| marked(&plain(seed), &[(0, 0x0f7), (40, 0x1ee), (80, 0x17d)]);
    let marked = (0..).map(with_marks).find(|it| Bands::terms(it) > Some(2) && is_small(it));
    for puzzle in [(0..).map(plain).find(is_small), (0..).map(symmetric).find(is_small), marked] {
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
