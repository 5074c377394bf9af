use std::collections::HashSet;

use dlxs::craft::Generator;
use dlxs::{Job, Shape, Status};

use crate::rating::checker::Checker;
use crate::rating::*;

/// Has the checker take every step, and gives the techniques that they used.
fn check(puzzle: &Grid) -> HashSet<&'static str> {
    let (mut checker, mut steps) =
        (Checker::new(puzzle), se::explain(&mut solver(), puzzle).unwrap());
    let (mut techniques, mut hardest) = (HashSet::new(), se::Rating::default());
    while let Some(step) = steps.next() {
        checker.take(&step).unwrap_or_else(|fault| panic!("{puzzle:?}\n{step}\n{fault}"));
        assert_eq!(steps.candidates(), checker.marks, "{puzzle:?}\n{step}");
        assert!(!step.cells().is_empty(), "{step}");
        techniques.insert(step.technique());
        hardest = hardest.max(step.rating().unwrap());
    }
    assert!(checker.is_solved());
    assert_eq!(steps.grid().digits(), checker.solution);
    assert_eq!(steps.rated().unwrap().rating(), hardest);
    techniques
}

#[test]
fn steps_of_every_technique_are_sound() {
    let puzzles = rated().map(|(puzzle, ..)| puzzle).chain([grid(WORLDS_HARDEST)]);
    let techniques: HashSet<_> = puzzles.flat_map(|puzzle| check(&puzzle)).collect();
    assert_eq!(techniques.len(), 35, "{techniques:?}");
}

#[test]
fn steps_of_random_puzzles_are_sound() {
    for made in Generator::new(16).puzzles(&solver(), 200) {
        check(made.unwrap().puzzle());
    }
}

/// Pencilmarks make positions that givens hardly ever do.
#[test]
fn steps_of_pencilmark_puzzles_are_sound() {
    let mut state = 16u64;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((state >> 33) % bound) as usize
    };
    for made in Generator::new(17).puzzles(&solver(), 20) {
        let solution = made.unwrap().solution().clone();
        let mut marks: Vec<u32> = solution.digits().iter().map(|digit| 1 << (digit - 1)).collect();
        let puzzle = |marks: &[u32]| Grid::with_candidates(&Shape::CLASSIC, marks).unwrap();
        for _ in 0..300 {
            let mut wider = marks.clone();
            wider[below(81)] |= 1 << below(9);
            if solver().run(&puzzle(&wider), Job::Check).unwrap().status() == Status::Unique {
                marks = wider;
            }
        }
        check(&puzzle(&marks));
    }
}

#[test]
fn the_checker_refuses_wrong_steps() {
    let fault =
        |reason: &str, fact| Checker::new(&grid(TEXTBOOK)).take_facts(reason, &[fact]).unwrap_err();
    assert_eq!(fault("", ((2, 4), false)), "it goes against the solution");
    assert_eq!(fault("", ((2, 1), true)), "it goes against the solution");
    assert_eq!(fault("", ((2, 5), false)), "it is known already");
    for (reason, expected) in [
        ("if A3 is 1, then B9 is not 2, a contradiction, so", "B9 is not 2: it does not follow"),
        ("if A3 is 1, then A3 is not 2, a contradiction, so", "no clash"),
        ("if A3 is 2, then A3 is not 1; A3 has no other candidate, so", "a case is missing"),
    ] {
        assert_eq!(fault(&format!("{reason} A3 loses 1"), ((2, 1), false)), expected);
    }
}

#[test]
fn steps_keep_their_wording() {
    let mut lines = HashSet::new();
    for (puzzle, ..) in rated() {
        lines.extend(se::explain(&mut solver(), &puzzle).unwrap().map(|it| it.to_string()));
    }
    for example in include_str!("worded.txt").lines() {
        assert!(lines.contains(example), "{example}");
    }
}
