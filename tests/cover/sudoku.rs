//! Sudoku of any size and variant on Dancing Links.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::Duration;

use dlxs::{Engine, Grid, Job, Outcome, Part, Shape, Solver, Status, Variant, cover};

use crate::cover::problems::chi_square;

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const SPARSE: &str =
    ".....6....59.....82....8....45........3........6..3.54...325..6..................";
const MANY: &str =
    "...2....6.5......9..4...1...9..5...4.....6...1...7...5..3...2..5......6.4..6....1";

fn dlx(threads: usize) -> Solver {
    Solver::new().engine(Engine::Dlx).threads(threads)
}

fn run(puzzle: &Grid, job: Job) -> Outcome {
    dlx(1).run(puzzle, job).unwrap()
}

fn empty(size: usize, variant: Variant) -> Grid {
    Grid::empty(&Shape::with_size(size).unwrap().and_variant(variant).unwrap())
}

fn encoded(puzzle: &Grid) -> cover::Problem<String, String> {
    let mut text = Vec::new();
    puzzle.write_dlx(&mut text).unwrap();
    cover::Problem::read(&text[..], |warning| panic!("{warning}")).unwrap()
}

/// The eight turns and flips of a 9x9 puzzle, under each of nine relabellings.
fn twins(puzzle: &str) -> impl Iterator<Item = Grid> {
    let puzzle: Grid = puzzle.parse().unwrap();
    (0..72_u8).map(move |twin| {
        let digit = |cell: usize| {
            let flip = |line: usize, bit: u8| if twin & bit == 0 { line } else { 8 - line };
            let (r, c) = (flip(cell / 9, 1), flip(cell % 9, 2));
            let digit = puzzle.digits()[if twin & 4 == 0 { 9 * r + c } else { 9 * c + r }];
            if digit == 0 { 0 } else { (digit * 2 + twin / 8) % 9 + 1 }
        };
        Grid::new(&Shape::CLASSIC, &(0..81).map(digit).collect::<Vec<_>>()).unwrap()
    })
}

#[test]
fn empty_grids_have_their_known_counts() {
    let rows_as_regions: Vec<usize> = (0..25).map(|cell| cell / 5).collect();
    let cases = [
        (empty(4, Variant::Classic), "288"),
        (empty(4, Variant::Diagonal), "48"),
        (empty(6, Variant::Classic), "28200960"),
        (empty(6, Variant::Diagonal), "8640"),
        // The Latin squares of order 5.
        (Grid::empty(&Shape::jigsaw(&rows_as_regions).unwrap()), "161280"),
    ];
    for (puzzle, expected) in cases {
        for threads in [1, 3] {
            assert_eq!(
                dlx(threads).run(&puzzle, Job::Count).unwrap().count().to_string(),
                expected
            );
        }
    }
}

#[test]
fn limits_hold_where_digits_are_interchangeable() {
    let puzzle = empty(6, Variant::Classic);
    let count = |limit| run(&puzzle, Job::CountUpTo(limit)).count().to_string();
    let counts = [0, 100_001, 28_200_959, 28_200_960, 28_200_961].map(count);
    assert_eq!(counts, ["0+", "100001+", "28200959+", "28200960+", "28200960"]);
    let vast = run(&empty(25, Variant::Classic), Job::CountUpTo(u64::MAX));
    assert_eq!(vast.count().at_least_u64(), Some(u64::MAX));
}

#[test]
fn givens_and_pencilmarks_set_digits_apart() {
    let shape = Shape::with_size(6).unwrap();
    // By symmetry, each digit has the first cell in a sixth of all grids.
    for allowed in 0..=6_u64 {
        let mut masks = [0b11_1111; 36];
        masks[0] = (1 << allowed) - 1;
        let count = run(&Grid::with_candidates(&shape, &masks).unwrap(), Job::Count);
        assert_eq!(count.count().exact(), Some((28_200_960 / 6 * allowed).into()));
    }
}

#[test]
fn the_parts_of_a_count_add_up() {
    let puzzle: Grid = MANY.parse().unwrap();
    let part =
        |index| run(&puzzle, Job::CountPart { part: Part::new(index, 3).unwrap(), limit: None });
    let counts = [1, 2, 3].map(|index| part(index).count().at_least_u64().unwrap());
    assert_eq!(counts.iter().sum::<u64>(), 132_271);
    assert!(counts.iter().all(|&count| count > 30_000), "{counts:?}");
}

#[test]
fn every_solution_is_listed_once() {
    let mut seen = HashSet::new();
    let visit = |solution: Grid| {
        assert!(solution.clues() == 36 && solution.clash().is_none() && seen.insert(solution));
        ControlFlow::Continue(())
    };
    let count = dlx(1).for_each_solution(&empty(6, Variant::Diagonal), visit).unwrap();
    assert_eq!((count.to_string().as_str(), seen.len()), ("8640", 8640));
}

#[test]
fn samples_of_any_shape_are_uniform() {
    for (puzzle, solutions) in
        [(empty(4, Variant::Classic), 288), (empty(4, Variant::Diagonal), 48)]
    {
        let mut samples = Vec::new();
        let keep = |solution: Grid| {
            assert!(solution.clues() == 16 && solution.clash().is_none());
            samples.push(solution);
            if samples.len() < 50 * solutions {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        Solver::new().for_each_sample(&puzzle, 1, keep).unwrap();
        let deviations = chi_square(samples, solutions);
        assert!(deviations.abs() < 3.0, "{deviations}");
    }
}

#[test]
fn an_estimate_is_exact_only_if_its_count_ends() {
    let within = |seconds| Solver::new().timeout(Some(Duration::from_secs_f64(seconds)));
    let small = within(600.0).estimate(&empty(6, Variant::Diagonal), 1).unwrap();
    assert_eq!((small.to_string().as_str(), small.low(), small.high()), ("8640", 8640.0, 8640.0));
    let vast = within(0.05).estimate(&empty(12, Variant::Classic), 1).unwrap();
    assert!(!vast.count().is_exact() && vast.to_string().starts_with('~'));
    assert!(vast.low() <= vast.value() && vast.value() < vast.high());
}

#[test]
fn the_work_on_a_hard_puzzle_does_not_grow() {
    let outcome = run(&HARD.parse().unwrap(), Job::Check);
    assert_eq!(outcome.status(), Status::Unique);
    assert!(outcome.guesses().unwrap() <= 200, "{outcome:?}");
}

#[test]
fn sparse_puzzles_have_no_heavy_tail_under_any_symmetry() {
    let mut solver = dlx(1);
    for (puzzle, status) in [(IMPOSSIBLE, Status::None), (SPARSE, Status::Multiple)] {
        for twin in twins(puzzle) {
            let outcome = solver.run(&twin, Job::Check).unwrap();
            assert_eq!(outcome.status(), status);
            assert!(outcome.guesses().unwrap() < 10_000, "{twin}: {outcome:?}");
        }
    }
}

#[test]
fn empty_grids_are_solved_with_little_work() {
    let boxed = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];
    let plain = boxed.into_iter().flat_map(|n| [(n, Variant::Classic), (n, Variant::Diagonal)]);
    for (size, variant) in plain.chain([4, 9, 16].map(|n| (n, Variant::Windoku))) {
        let outcome = run(&empty(size, variant), Job::Solve);
        let solution = outcome.solution().unwrap();
        assert!(solution.clues() == size * size && solution.clash().is_none());
        assert!(outcome.guesses().unwrap() < 50_000, "{outcome:?}");
    }
}

#[test]
fn a_solution_depends_on_the_puzzle_alone() {
    let mut used = dlx(3);
    for twin in twins(SPARSE).step_by(5) {
        used.run(&IMPOSSIBLE.parse().unwrap(), Job::Check).unwrap();
        used.run(&empty(6, Variant::Classic), Job::First).unwrap();
        let again = used.run(&twin, Job::Solve).unwrap();
        assert_eq!(again.solution(), run(&twin, Job::Solve).solution());
    }
}

#[test]
fn the_written_matrix_has_the_puzzles_solutions() {
    let classic = encoded(&empty(9, Variant::Classic));
    assert_eq!((classic.item_count(), classic.option_count()), (324, 729));
    let cases = [
        (HARD.parse().unwrap(), "1"),
        ("11..............".parse().unwrap(), "0"),
        (empty(6, Variant::Diagonal), "8640"),
    ];
    for (puzzle, expected) in cases {
        assert_eq!(cover::Solver::new().count(&encoded(&puzzle), None).to_string(), expected);
    }
    let largest = encoded(&empty(25, Variant::Windoku));
    let mut entries = (0..largest.option_count()).flat_map(|option| largest.option(option));
    assert!(entries.all(|(name, _)| name.len() <= 8));
}
