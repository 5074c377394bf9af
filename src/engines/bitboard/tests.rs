//! Every back end against the reference solver.

use super::Bitboard;
use crate::engines::searcher::{Searcher, Task};
use crate::engines::vector::Backend;
use crate::engines::{Engine, Job, Solver};
use crate::search::{Budget, Monitor, Random};
use crate::sudoku::{Grid, Shape};

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Part of a solution, with a few cells given a random digit or random pencilmarks.
fn puzzle(seed: u64) -> Grid {
    let solutions: Vec<&str> = include_str!("../../../puzzles/minimal.solutions").lines().collect();
    let mut random = Random::new(seed, 0);
    let solution: Grid = solutions[random.below(solutions.len())].parse().unwrap();
    let mut masks: Vec<u32> = (0..81).map(|cell| solution.candidates(cell)).collect();
    (0..random.below(80)).for_each(|_| masks[random.below(81)] = 511);
    for _ in 0..random.below(3) {
        masks[random.below(81)] = [random.below(512), 1 << random.below(9)][random.below(2)] as u32;
    }
    Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()
}

#[test]
fn back_ends_agree_with_the_reference() {
    let mut reference = Solver::new().engine(Engine::Backtrack);
    let mut bitboards: Vec<Bitboard> = Backend::available().map(Bitboard::on).collect();
    for puzzle in (0..600).map(puzzle) {
        for job in [Job::Count, Job::Solve] {
            let expected = reference.run(&puzzle, job).unwrap();
            for bitboard in &mut bitboards {
                let outcome = bitboard.run(&puzzle, job, &Budget::default(), 1);
                assert_eq!(outcome.count(), expected.count(), "{puzzle:?}");
                if expected.count().is_exact() {
                    assert_eq!(outcome.solution(), expected.solution(), "{puzzle:?}");
                }
            }
        }
    }
}

#[test]
fn a_brief_run_heeds_an_excluded_digit_and_gives_up_on_a_long_count() {
    let (hard, empty) = (HARD.parse().unwrap(), Grid::empty(&Shape::CLASSIC));
    let count = |puzzle, excluded| {
        let outcome =
            Bitboard::default().run_briefly(Task { puzzle, excluded }, Job::Count, &Monitor::new());
        outcome.map(|outcome| outcome.count().to_string())
    };
    assert_eq!(count(&hard, Some((1, 1))).as_deref(), Some("0"));
    assert_eq!(count(&hard, Some((1, 2))).as_deref(), Some("1"));
    assert_eq!(count(&empty, None), None);
}

#[test]
fn a_solver_allocates_nothing_for_a_lone_puzzle() {
    let (mut solver, hard) = (Solver::new(), HARD.parse().unwrap());
    let solve = || assert!(solver.run(&hard, Job::Solve).unwrap().solution().is_some());
    assert_eq!(allocation_counter::measure(solve).count_total, 0);
}
