//! What sets the classic methods apart. The properties that all engines share are tested with them.

use std::time::Duration;

use dlxs::{Engine, Grid, Job, Shape, Solver, Status, Stop};

use crate::audit::common::{SIX_WAYS, TEXTBOOK};

const METHODS: [Engine; 4] =
    [Engine::Backtrack, Engine::Bitmask, Engine::Crosshatch, Engine::Propagate];

fn count(engine: Engine, puzzle: &Grid) -> String {
    Solver::new().engine(engine).run(puzzle, Job::Count).unwrap().count().to_string()
}

#[test]
fn clashes_in_any_unit_are_seen_before_searching() {
    for (first, second) in [(72, 80), (8, 80), (60, 80), (79, 80)] {
        let mut digits = [0; 81];
        (digits[first], digits[second]) = (9, 9);
        let puzzle = Grid::new(&Shape::CLASSIC, &digits).unwrap();
        for engine in METHODS {
            assert_eq!(count(engine, &puzzle), "0", "{engine} on {puzzle}");
        }
    }
}

#[test]
fn pencilmarks_narrow_the_count() {
    let puzzle: Grid = SIX_WAYS.parse().unwrap();
    let masks: Vec<u32> =
        puzzle.digits().iter().map(|&d| if d == 0 { 0o777 } else { 1 << (d - 1) }).collect();
    for cell in (0..81).filter(|&cell| puzzle.digits()[cell] == 0) {
        for engine in METHODS {
            let with = |mask| {
                let mut masks = masks.clone();
                masks[cell] = mask;
                let marked = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();
                count(engine, &marked).parse::<u32>().unwrap()
            };
            assert_eq!((with(0o525) + with(0o252), with(0)), (6, 0), "{engine}, cell {cell}");
        }
    }
}

#[test]
fn each_method_does_its_own_amount_of_work() {
    let puzzle: Grid = TEXTBOOK.parse().unwrap();
    let [backtrack, bitmask, crosshatch, propagate] = METHODS
        .map(|engine| Solver::new().engine(engine).run(&puzzle, Job::Solve).unwrap().guesses());
    assert_eq!(backtrack, bitmask, "masks change the cost of a step, not the tree");
    assert!(crosshatch > Some(0) && crosshatch != bitmask);
    assert_eq!(propagate, Some(0));
}

#[test]
fn a_timeout_ends_an_endless_count() {
    for engine in METHODS {
        let mut solver = Solver::new().engine(engine).timeout(Some(Duration::ZERO));
        let outcome = solver.run(&Grid::empty(&Shape::CLASSIC), Job::Count).unwrap();
        assert_eq!(outcome.status(), Status::Unfinished(Stop::Timeout), "{engine}");
    }
}
