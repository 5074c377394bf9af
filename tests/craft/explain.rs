use std::collections::HashSet;

use dlxs::craft::{self, Explanation, Generator, Scale};
use dlxs::{Cell, Grid, Job, Shape, Status};

use crate::craft::*;

fn explain(puzzle: &Grid) -> Explanation {
    craft::explain(&mut judge(), puzzle, Scale::Grades).unwrap()
}

/// Follows an explanation beside the solution, and returns the kinds of step that it took.
fn assert_sound(puzzle: &Grid, solution: &Grid) -> Vec<&'static str> {
    let index = |cell: Cell| cell.row() * puzzle.shape().size() + cell.column();
    let is_true = |(cell, digit)| solution.digits()[index(cell)] == digit;
    let (mut steps, mut kinds) = (explain(puzzle), Vec::new());
    while let Some(step) = steps.next() {
        kinds.push(step.technique());
        if steps.guesses().all(is_true) {
            assert_ne!(step.technique(), "contradiction", "{puzzle}: {step}");
            assert!(step.placed().is_none_or(is_true), "{puzzle}: {step}");
            assert!(!step.eliminated().iter().copied().any(is_true), "{puzzle}: {step}");
            let mut cells = steps.candidates().into_iter().zip(solution.digits());
            assert!(cells.all(|(mask, digit)| mask >> (digit - 1) & 1 == 1), "{puzzle}: {step}");
        }
    }
    assert_eq!(steps.solution().as_ref(), Some(solution));
    kinds
}

#[test]
fn no_step_contradicts_the_solution_unless_it_follows_a_wrong_guess() {
    let mut kinds = HashSet::new();
    for shape in other_shapes().into_iter().chain([Shape::CLASSIC]) {
        let count = if shape == Shape::CLASSIC { 500 } else { 3 };
        for made in make(&Generator::new(11).shape(shape), count) {
            kinds.extend(assert_sound(made.puzzle(), made.solution()));
        }
    }
    assert_eq!(kinds.len(), 8, "some kinds of step went untested: {kinds:?}");
}

#[test]
fn the_named_cases_end_as_they_should() {
    for line in include_str!("../../puzzles/cases.tsv").lines().skip(1) {
        let puzzle = grid(&line[..81]);
        let outcome = judge().run(&puzzle, Job::Solve).unwrap();
        let mut steps = explain(&puzzle);
        let last = steps.by_ref().take(100_000).last();
        assert_eq!(steps.next(), None, "{line}");
        assert_eq!(steps.status(&mut judge()), outcome.status(), "{line}");
        match outcome.status() {
            Status::Unique => drop(assert_sound(&puzzle, outcome.solution().unwrap())),
            Status::None => {
                assert_eq!(last.unwrap().technique(), "contradiction");
                assert_eq!((steps.solution(), steps.guesses().len()), (None, 0));
            }
            _ => {
                let found = steps.solution().unwrap();
                assert_eq!((found.clash(), found.clues()), (None, 81));
                let mut cells = puzzle.digits().iter().zip(found.digits());
                assert!(cells.all(|(&given, &digit)| given == 0 || given == digit));
            }
        }
    }
}

#[test]
fn steps_that_are_cut_short_prove_nothing() {
    let (empty, monitor) = (Grid::empty(&Shape::CLASSIC), dlxs::Monitor::new());
    let mut steps =
        craft::explain(&mut judge().monitor(monitor.clone()), &empty, Scale::Grades).unwrap();
    assert!(steps.next().is_some());
    monitor.cancel();
    assert_eq!(steps.status(&mut judge()), Status::Unfinished(dlxs::Stop::Cancelled));
}

/// The first step on an open grid in which these cells have only these candidates.
fn first_step(marks: impl IntoIterator<Item = (usize, u32)>) -> String {
    let mut masks = [0x1ff; 81];
    marks.into_iter().for_each(|(cell, mask)| masks[cell] = mask);
    let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();
    explain(&puzzle).next().unwrap().to_string()
}

#[test]
fn each_step_gives_its_reason() {
    let lacking =
        |cells: &'static [usize], mask: u32| cells.iter().map(move |&cell| (cell, 0x1ff & !mask));
    assert_eq!(
        first_step(lacking(&[0, 1, 2, 3, 5, 6, 7, 8], 0b100)),
        "hidden single: A5 = 3, the only place for it in row A"
    );
    assert_eq!(
        first_step(lacking(&[9, 10, 11, 18, 19, 20], 0b1)),
        "locked candidates: the 1 of box 1 lies in row A, so A4, A5, A6, A7, A8 and A9 lose 1"
    );
    assert_eq!(
        first_step(lacking(&[27, 36, 45, 54, 63, 72], 0b1)),
        "locked candidates: the 1 of column 1 lies in box 1, so A2, A3, B2, B3, C2 and C3 lose 1"
    );
    assert_eq!(
        first_step([(0, 0b11), (8, 0b11), (1, 0x1fe)]),
        "naked pair: A1 and A9 use up 1 and 2 in row A, \
         so A2 loses 2; A3, A4, A5, A6, A7 and A8 lose 1 and 2"
    );
    assert_eq!(
        first_step(lacking(&[1, 2, 3, 4, 5, 6, 7], 0b11).chain([(0, 0b111), (8, 0b1011)])),
        "hidden pair: in row A, 1 and 2 fit only A1 and A9, so A1 loses 3; A9 loses 4"
    );
    assert_eq!(first_step([(40, 0b110)]), "guess: E5 = 2, one of its candidates 2 and 3");
    assert_eq!(
        first_step(lacking(&[1, 2, 3, 4, 5, 6, 7], 0b1)),
        "guess: A1 = 1, one of two places for it in row A"
    );
    assert_eq!(first_step([(80, 0)]), "contradiction: I9 has no candidate");
    assert_eq!(
        first_step(lacking(&[0, 1, 2, 3, 4, 5, 6, 7, 8], 0b10)),
        "contradiction: row A has no place for 2"
    );
    let steps: Vec<_> = explain(&grid(CLASHING)).map(|step| step.to_string()).collect();
    assert_eq!(steps, ["contradiction: the givens at A1 and A2 clash"]);
}
