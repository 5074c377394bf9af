use std::time::Duration;

use dlxs::craft::{
    Error, Generator, Minimized, Minimizer, Symmetry, redundant_clue, redundant_elimination,
};
use dlxs::{Grid, Job, Shape, Solver, Status, Stop};

use crate::craft::*;

fn minimize(minimizer: &Minimizer, puzzle: &Grid) -> Minimized {
    minimizer.run(&mut Solver::new(), [puzzle]).remove(0).unwrap()
}

#[test]
fn the_result_is_a_minimal_part_of_the_puzzle() {
    let (puzzle, solution) = (grid(TEXTBOOK), grid(TEXTBOOK_SOLVED));
    for symmetry in [Symmetry::None, Symmetry::Rotate180] {
        for start in [&puzzle, &solution] {
            for seed in 0..5 {
                let smaller = minimize(&Minimizer::new(seed).symmetry(symmetry), start);
                assert_minimal(smaller.puzzle(), &solution, symmetry);
                let mut cells = smaller.puzzle().digits().iter().zip(start.digits());
                assert!(cells.all(|(&kept, &given)| kept == 0 || kept == given));
            }
        }
    }
}

#[test]
fn a_result_depends_on_the_seed_but_not_on_its_neighbours() {
    let puzzles = [TWO_ENDINGS, TEXTBOOK, IMPOSSIBLE, TEXTBOOK_SOLVED, CLASHING].map(grid);
    let alone = |index: usize| Ok(minimize(&Minimizer::new(1), &puzzles[index]));
    let none = Err(Error::NoSolution);
    let expected = [Err(Error::Multiple), alone(1), none.clone(), alone(3), none];
    assert_eq!(Minimizer::new(1).run(&mut judge(), &puzzles), expected);
    assert_ne!(Ok(minimize(&Minimizer::new(2), &puzzles[3])), alone(3));
}

#[test]
fn a_symmetry_copes_with_clues_that_lack_it() {
    let start = without(&grid(TEXTBOOK_SOLVED), &[0, 1, 2, 11, 30, 43, 62, 77]);
    let smaller = minimize(&Minimizer::new(0).symmetry(Symmetry::Rotate90), &start);
    let puzzle = smaller.puzzle();
    assert_eq!(judge().run(puzzle, Job::Check).unwrap().status(), Status::Unique);
    for cell in (0..81).filter(|&cell| puzzle.digits()[cell] != 0) {
        let tied = orbit(Symmetry::Rotate90, cell, 9);
        assert!(tied.iter().all(|&other| puzzle.digits()[other] == start.digits()[other]));
        let fewer = without(puzzle, &tied);
        assert_eq!(judge().run(&fewer, Job::Check).unwrap().status(), Status::Multiple);
    }
}

#[test]
fn pencilmarks_are_kept_and_stand_in_for_clues() {
    // The two endings differ in B7, so the mark alone makes the puzzle unique.
    let mask = |&digit: &u8| if digit == 0 { 0x1ff } else { 1 << (digit - 1) };
    let mut masks: Vec<u32> = grid(TWO_ENDINGS).digits().iter().map(mask).collect();
    let solution =
        judge().run(&grid(TWO_ENDINGS), Job::Solve).unwrap().solution().cloned().unwrap();
    masks[15] = mask(&solution.digits()[15]) | mask(&9);
    let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();

    let smaller = minimize(&Minimizer::new(0), &puzzle);
    assert_eq!(smaller.puzzle().pencilmarks().unwrap()[15], masks[15]);
    assert!(smaller.puzzle().clues() < 30);
    let outcome = judge().run(smaller.puzzle(), Job::Solve).unwrap();
    assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(&solution)));
    assert_eq!(redundant_clue(&mut judge(), [smaller.puzzle()]), [Ok(None)]);
}

#[test]
fn a_large_grid_stays_unique_and_owns_up_to_undecided_clues() {
    let made = make(&Generator::new(1).shape(Shape::with_size(20).unwrap()), 1).remove(0);
    assert!(!made.is_proven_minimal());
    let outcome = judge().run(made.puzzle(), Job::Solve).unwrap();
    assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(made.solution())));
}

#[test]
fn the_redundant_clue_is_the_first_whose_loss_keeps_the_puzzle_unique() {
    let mut puzzles = Vec::new();
    for shape in [Shape::CLASSIC, Shape::with_size(6).unwrap()] {
        for (index, made) in make(&Generator::new(9).shape(shape.clone()), 30).iter().enumerate() {
            let mut digits = made.puzzle().digits().to_vec();
            let cell = index * 7 % digits.len();
            digits[cell] = made.solution().digits()[cell];
            puzzles.push(Grid::new(&shape, &digits).unwrap());
        }
    }
    let mut judge = judge();
    let mut first_spare = |puzzle: &Grid| {
        let mut clues = (0..puzzle.shape().cells()).filter(|&cell| puzzle.digits()[cell] != 0);
        clues.find(|&cell| {
            judge.run(&without(puzzle, &[cell]), Job::Check).unwrap().status() == Status::Unique
        })
    };
    let expected: Vec<_> = puzzles.iter().map(&mut first_spare).collect();
    assert!(expected.contains(&None) && expected.iter().any(Option::is_some));

    // The classic puzzles alone go to the lanes; the mixture is asked about singly.
    for puzzles in [&puzzles[..30], &puzzles] {
        let found = redundant_clue(&mut Solver::new(), puzzles);
        for ((found, puzzle), expected) in found.into_iter().zip(puzzles).zip(&expected) {
            let size = puzzle.shape().size();
            assert_eq!(found.unwrap().map(|cell| cell.row() * size + cell.column()), *expected);
        }
    }
}

#[test]
fn a_pencilmark_puzzle_is_minimal_once_no_elimination_can_go() {
    let solution = grid("1234341221434321");
    // Each cell allows its own digit and, but for the first two, the next one too.
    let mask = |(cell, digit): (usize, &u8)| 1 << (digit - 1) | u32::from(cell > 1) << (digit % 4);
    let mut masks: Vec<u32> = solution.digits().iter().enumerate().map(mask).collect();
    let puzzle = |masks: &[u32]| Grid::with_candidates(solution.shape(), masks).unwrap();
    let status = |masks: &[u32]| judge().run(&puzzle(masks), Job::Check).unwrap().status();
    let start = masks.clone();
    while let Some((cell, digit)) = redundant_elimination(&mut judge(), &puzzle(&masks)).unwrap() {
        masks[cell.row() * 4 + cell.column()] |= 1 << (digit - 1);
    }
    assert!(masks != start && status(&masks) == Status::Unique);
    for (cell, bit) in (2..16).flat_map(|cell| (0..4).map(move |bit| (cell, bit))) {
        let mut more = masks.clone();
        more[cell] |= 1 << bit;
        assert!(more == masks || status(&more) == Status::Multiple);
    }
}

#[test]
fn a_timeout_changes_no_result_that_it_leaves() {
    let six = make(&Generator::new(3).shape(Shape::with_size(6).unwrap()), 1).remove(0);
    let puzzles = vec![[grid(TEXTBOOK_SOLVED), six.solution().clone()]; 200].concat();
    let run = |timeout| Minimizer::new(1).run(&mut Solver::new().timeout(timeout), &puzzles);
    let expected = run(None);
    assert_eq!(run(Some(Duration::from_secs(3600))), expected);
    // These are likely to end the lockstep midway.
    for micros in [0, 300, 1000, 3000] {
        for (result, expected) in run(Some(Duration::from_micros(micros))).iter().zip(&expected) {
            assert!(result == expected || *result == Err(Error::Stopped(Stop::Timeout)));
        }
    }
}
