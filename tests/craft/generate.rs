use std::collections::HashSet;

use dlxs::craft::{Difficulty, Error, Generator, Symmetry, rate};
use dlxs::{Engine, Grid, Monitor, Shape, Solver, Stop};

use crate::craft::*;

const PATTERNS: [Symmetry; 4] =
    [Symmetry::Rotate90, Symmetry::Rotate180, Symmetry::Mirror, Symmetry::Flip];

#[test]
fn puzzles_are_unique_and_minimal_under_each_symmetry() {
    for symmetry in PATTERNS.into_iter().chain([Symmetry::None]) {
        for made in make(&Generator::new(1).symmetry(symmetry), 20) {
            assert_minimal(made.puzzle(), made.solution(), symmetry);
            assert!(made.is_proven_minimal());
        }
    }
}

#[test]
fn other_shapes_are_unique_and_minimal_too() {
    for shape in other_shapes() {
        for symmetry in [Symmetry::None, Symmetry::Rotate90] {
            for made in make(&Generator::new(2).shape(shape.clone()).symmetry(symmetry), 2) {
                assert_eq!(made.puzzle().shape(), &shape);
                assert_minimal(made.puzzle(), made.solution(), symmetry);
            }
        }
    }
}

#[test]
fn every_variant_is_made_the_same_on_any_engine() {
    let rules = ["antiknight", "antiking", "nonconsecutive", "disjoint", "x; antiking"];
    for shape in rules.map(|rules| Shape::with_size(6).unwrap().with_rules(rules).unwrap()) {
        let generator = Generator::new(2).shape(shape.clone()).symmetry(Symmetry::Mirror);
        let made: Vec<_> = generator.puzzles(&Solver::new(), 1).collect();
        assert_eq!(made, generator.puzzles(&judge(), 1).collect::<Vec<_>>());
        match &made[0] {
            Ok(made) => assert_minimal(made.puzzle(), made.solution(), Symmetry::Mirror),
            Err(error) => {
                assert_eq!(*error, Error::Impossible(shape.clone()));
                assert_eq!(
                    judge().run(&Grid::empty(&shape), Job::Check).unwrap().status(),
                    Status::None
                );
            }
        }
    }
}

#[test]
fn a_samurai_turns_about_its_centre() {
    let shape = Shape::SAMURAI;
    let made =
        make(&Generator::new(1).shape(shape.clone()).symmetry(Symmetry::Rotate90), 1).remove(0);
    let outcome = Solver::new().run(made.puzzle(), Job::Solve).unwrap();
    assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(made.solution())));
    let clues = (0..shape.cells()).filter(|&cell| made.puzzle().digits()[cell] != 0);
    let clues: HashSet<_> =
        clues.map(|cell| shape.cell(cell)).map(|it| (it.row(), it.column())).collect();
    assert!(
        clues.len() < 150 && clues.iter().all(|&(row, column)| clues.contains(&(column, 20 - row)))
    );
}

#[test]
fn a_random_symmetry_is_drawn_for_each_puzzle() {
    let pattern = |puzzle| PATTERNS.into_iter().find(|&symmetry| is_symmetric(puzzle, symmetry));
    let made = make(&Generator::new(3).symmetry(Symmetry::Random), 40);
    let seen: HashSet<_> = made.iter().map(|made| pattern(made.puzzle())).collect();
    assert_eq!(seen, PATTERNS.map(Some).into());
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_engine_and_for_any_count() {
    let small = Generator::new(4).shape(Shape::with_size(4).unwrap());
    let intermediate = Generator::new(4).difficulty(Some(Difficulty::Intermediate));
    for (generator, count) in [(Generator::new(4), 50), (intermediate, 9), (small, 70)] {
        let all = make(&generator, count);
        for (threads, engine) in [(2, Engine::Auto), (3, Engine::Dlx), (64, Engine::Auto)] {
            let solver = Solver::new().threads(threads).engine(engine);
            for fewer in [0, 1, count - 1] {
                let made: Vec<_> = generator.puzzles(&solver, fewer).map(Result::unwrap).collect();
                assert_eq!(made, all[..fewer as usize]);
            }
        }
    }
    assert_ne!(make(&Generator::new(4), 2)[1], make(&Generator::new(5), 1)[0]);
}

#[test]
fn puzzles_have_the_grade_that_was_asked_for() {
    for &difficulty in Difficulty::ALL {
        for made in make(&Generator::new(5).difficulty(Some(difficulty)), 3) {
            assert_eq!(made.difficulty(), Some(difficulty));
            assert_eq!(rate(&mut judge(), [made.puzzle()]), [Ok(difficulty)]);
        }
    }
}

/// Pairs of rows in a band, or columns in a stack, with two digits that could trade places. No
/// relabelling or shuffle of a grid changes their number.
fn swappable_rectangles(solution: &Grid) -> usize {
    let at = |row: usize, column: usize| solution.digits()[row * 9 + column];
    let pairs = || (0..9).flat_map(|low| (low + 1..9).map(move |high| (low, high)));
    let rectangles = pairs().flat_map(|rows| pairs().map(move |columns| (rows, columns)));
    rectangles
        .filter(|&((a, b), (c, d))| a / 3 == b / 3 || c / 3 == d / 3)
        .filter(|&((a, b), (c, d))| at(a, c) == at(b, d) && at(a, d) == at(b, c))
        .count()
}

#[test]
fn solutions_are_neither_shuffles_of_a_few_grids_nor_skewed_by_the_search() {
    let made = make(&Generator::new(6), 1000);
    let counts: Vec<usize> =
        made.iter().map(|made| swappable_rectangles(made.solution())).collect();
    assert!(counts.iter().collect::<HashSet<_>>().len() > 12);
    let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    // Long stirring settles at 11.6. The search alone gives 10.4.
    assert!((11.2..12.0).contains(&mean), "{mean}");
}

#[test]
fn every_4x4_grid_turns_up() {
    let made = make(&Generator::new(7).shape(Shape::with_size(4).unwrap()), 3000);
    assert_eq!(made.iter().map(|made| made.solution()).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn a_request_that_cannot_be_met_gives_one_error() {
    let errors = |generator: Generator, solver: Solver| {
        generator.puzzles(&solver, u64::MAX).map(Result::unwrap_err).collect::<Vec<_>>()
    };
    let jigsaw = Shape::jigsaw(IMPOSSIBLE_JIGSAW.as_bytes()).unwrap();
    let generator = Generator::new(8).shape(jigsaw.clone());
    assert_eq!(errors(generator, judge()), [Error::Impossible(jigsaw)]);

    let small = Shape::with_size(6).unwrap();
    let caged = small.clone().with_rules("cage 3 A1 A2").unwrap();
    let generator = Generator::new(8).shape(caged.clone()).difficulty(Some(Difficulty::Easy));
    assert_eq!(errors(generator, judge()), [Error::Unexplained(caged)]);

    let generator = Generator::new(8).shape(small);
    let refusal = errors(generator, Solver::new().engine(Engine::Lanes));
    assert!(matches!(refusal[..], [Error::Unsupported(_)]), "{refusal:?}");

    let monitor = Monitor::new();
    monitor.cancel();
    let cancelled = errors(Generator::new(8), Solver::new().threads(1).monitor(monitor));
    assert_eq!(cancelled, [Error::Stopped(Stop::Cancelled)]);
}

#[test]
fn no_puzzle_comes_twice_on_any_number_of_threads() {
    let generator = Generator::new(7).shape(Shape::with_size(4).unwrap());
    for (generator, count) in [(generator.clone(), 2000), (generator.clues(4..=4), 400)] {
        let made = make(&generator, count);
        assert_eq!(made.iter().map(Generated::puzzle).collect::<HashSet<_>>().len() as u64, count);
        let threaded = generator.puzzles(&Solver::new().threads(3), count).map(Result::unwrap);
        assert!(threaded.eq(made));
    }
}

#[test]
fn a_run_ends_when_there_are_no_more_puzzles() {
    // With every cell a clue, the puzzles are the 288 grids.
    let generator = Generator::new(7).shape(Shape::with_size(4).unwrap()).clues(16..=16);
    for threads in [1, 3] {
        let mut made = Vec::from_iter(generator.puzzles(&Solver::new().threads(threads), 300));
        assert!(matches!(made.pop(), Some(Err(Error::Exhausted { found: 288, .. }))));
        assert_eq!(made.iter().flatten().map(Generated::puzzle).collect::<HashSet<_>>().len(), 288);
    }
}
