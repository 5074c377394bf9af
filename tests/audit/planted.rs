//! Solvers with planted faults: each fault must be caught, and shrunk.

use std::cell::RefCell;

use dlxs::audit::{Answer, Category, Claims, Crosscheck, Fault, Report, Subject};
use dlxs::{Engine, Grid, Job, Shape, Solver, Variant};

use crate::audit::common::{SIX_WAYS, TEXTBOOK};

thread_local!(static DLX: RefCell<Solver> = Solver::new().engine(Engine::Dlx).threads(1).into());

fn solve(puzzle: &Grid) -> Option<Grid> {
    DLX.with_borrow_mut(|dlx| dlx.run(puzzle, Job::First).unwrap().solution().cloned())
}

fn honest(puzzle: &Grid) -> Answer {
    solve(puzzle).map_or(Answer::count(0), Answer::solution)
}

fn classic(digits: &[u8]) -> Grid {
    Grid::new(&Shape::CLASSIC, digits).unwrap()
}

fn each<'a>(answer: impl Fn(&Grid) -> Answer + 'a) -> Subject<'a> {
    Subject::function(move |puzzles| puzzles.iter().map(&answer).collect())
}

fn suite(subject: Subject, claims: Claims, kinds: &[Category]) -> Report {
    let solver = &mut Solver::new().threads(1);
    Crosscheck::new().claims(claims).suite(solver, subject, &Shape::CLASSIC, kinds, 0).unwrap()
}

fn first_shrunk(report: &Report) -> (&[Grid], &Fault) {
    assert!(!report.passed());
    report.failures()[0].shrunk().expect("the first failure is shrunk")
}

fn failed_kinds(report: &Report) -> Vec<Category> {
    report.scores().iter().filter(|score| score.failed() > 0).map(|score| score.kind()).collect()
}

/// Backtracking that trusts the givens, and checks a new digit against the cells that `see` it.
fn backtrack(board: &mut [u8], sees: fn(usize, usize) -> bool, steps: &mut u32) -> bool {
    let Some(cell) = board.iter().position(|&digit| digit == 0) else { return true };
    *steps = steps.saturating_sub(1);
    for digit in 1..=9 {
        if *steps > 0 && (0..81).all(|other| board[other] != digit || !sees(cell, other)) {
            board[cell] = digit;
            if backtrack(board, sees, steps) {
                return true;
            }
            board[cell] = 0;
        }
    }
    false
}

fn naive(sees: fn(usize, usize) -> bool) -> Subject<'static> {
    each(move |puzzle| {
        let mut board = puzzle.digits().to_vec();
        let filled = backtrack(&mut board, sees, &mut 2000);
        if filled { Answer::solution(classic(&board)) } else { honest(puzzle) }
    })
}

fn in_line(a: usize, b: usize) -> bool {
    a / 9 == b / 9 || a % 9 == b % 9
}

#[test]
fn an_honest_solver_passes_and_the_kinds_are_what_they_say() {
    let mut runs = Vec::new();
    let subject = Subject::function(|puzzles| {
        runs.push(puzzles.to_vec());
        puzzles.iter().map(honest).collect()
    });
    let report = suite(subject, Claims::Solution, Category::SUITE);
    assert!(report.passed() && report.failures().is_empty() && report.time_per_puzzle().is_some());
    assert_eq!(runs.len(), Category::SUITE.len() + 1);

    let mut solver = Solver::new().engine(Engine::Propagate);
    for (&kind, run) in Category::SUITE.iter().zip(&runs) {
        assert_eq!(run.len(), if kind == Category::Empty { 1 } else { 24 }, "{kind}");
        for puzzle in run {
            let count = solver.run(puzzle, Job::CountUpTo(3)).unwrap().count().to_string();
            let expected = match kind {
                Category::None | Category::Clash => "0",
                Category::Two => "2",
                Category::Many | Category::Empty => "3+",
                _ => "1",
            };
            let clashes = puzzle.clash().is_some();
            assert_eq!((&*count, clashes), (expected, kind == Category::Clash), "{kind}: {puzzle}");
        }
    }
}

#[test]
fn other_shapes_have_suites() {
    let six = Shape::with_size(6).unwrap();
    let windoku = Shape::with_size(4).unwrap().and_variant(Variant::Windoku).unwrap();
    let jigsaw = Shape::jigsaw(b"aaabcabbccdbcddd").unwrap();
    for shape in [six.clone().and_variant(Variant::Diagonal).unwrap(), six, windoku, jigsaw] {
        let check = Crosscheck::new().claims(Claims::Count).limit(Some(2));
        let subject = Subject::engine(Engine::Dlx);
        let report = check.suite(&mut Solver::new(), subject, &shape, Category::SUITE, 1).unwrap();
        assert!(report.passed() && report.scores().len() >= 10, "{shape}: {report:?}");
    }
}

#[test]
fn a_changed_given() {
    let forgets_the_last_given = each(|puzzle| {
        let mut digits = puzzle.digits().to_vec();
        if let Some(last) = digits.iter().rposition(|&digit| digit != 0) {
            digits[last] = 0;
        }
        honest(&classic(&digits))
    });
    let report = suite(forgets_the_last_given, Claims::Solution, &[Category::Minimal]);
    let (input, fault) = first_shrunk(&report);
    assert!(matches!(fault, Fault::ChangedGiven(_)));
    assert!(input.len() == 1 && input[0].clues() > 60, "{input:?}");
}

#[test]
fn boxes_ignored() {
    let report = suite(naive(in_line), Claims::Solution, &[Category::Easy]);
    let (input, fault) = first_shrunk(&report);
    assert!(matches!(fault, Fault::Repeat("box", _)));
    assert!(input.len() == 1 && input[0].clues() > 65, "{input:?}");
}

#[test]
fn a_solution_invented_for_clashing_givens() {
    let subject = naive(|a, b| in_line(a, b) || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3));
    let report =
        suite(subject, Claims::Solution, &[Category::Easy, Category::None, Category::Clash]);
    assert_eq!(failed_kinds(&report), [Category::Clash]);
    let (input, fault) = first_shrunk(&report);
    assert!(matches!(fault, Fault::Repeat(..)) && input[0].clash().is_some());
    assert!(input[0].clues() < report.failures()[0].puzzle().clues(), "{input:?}");
}

#[test]
fn a_second_solution_missed() {
    let subject = each(|puzzle| Answer::count(solve(puzzle).is_some().into()));
    let report = suite(
        subject,
        Claims::Count,
        &[Category::Easy, Category::Two, Category::Many, Category::None],
    );
    assert_eq!(failed_kinds(&report), [Category::Two, Category::Many]);
    let (input, fault) = first_shrunk(&report);
    assert!(matches!(fault, Fault::WrongCount { .. }));
    // Which end is nearer depends on how many cells the two solutions differ in.
    let distance = |puzzle: &Grid| puzzle.clues().min(81 - puzzle.clues());
    assert!(distance(&input[0]) < distance(report.failures()[0].puzzle()), "{input:?}");
}

#[test]
fn a_line_dropped_for_one_sort_of_puzzle() {
    let subject = Subject::function(|puzzles| {
        puzzles.iter().filter_map(solve).map(Answer::solution).collect()
    });
    let report = suite(subject, Claims::Solution, &[Category::Easy, Category::Clash]);
    assert_eq!(failed_kinds(&report), [Category::Clash]);
    let (input, fault) = first_shrunk(&report);
    assert_eq!((input.len(), input[0].clues(), fault), (1, 2, &Fault::Missing));
}

#[test]
fn a_line_dropped_by_its_position() {
    let subject = Subject::function(|puzzles| {
        (1..).zip(puzzles).filter(|&(line, _)| line != 3).map(|(_, p)| honest(p)).collect()
    });
    let report = suite(subject, Claims::Solution, &[Category::Easy]);
    assert_eq!((report.failures().len(), report.failures()[0].index()), (1, 2));
    let (input, fault) = first_shrunk(&report);
    assert_eq!((input.len(), fault), (3, &Fault::Missing));
}

#[test]
fn state_that_leaks_from_an_unsolvable_puzzle_into_the_next() {
    let subject = Subject::function(|puzzles| {
        let mut gave_up = false;
        let answer = |puzzle| {
            gave_up |= solve(puzzle).is_none();
            if gave_up { Answer::count(0) } else { honest(puzzle) }
        };
        puzzles.iter().map(answer).collect()
    });
    let report = suite(subject, Claims::Solution, &[Category::Easy, Category::Clash]);
    assert_eq!(failed_kinds(&report), [Category::Mixed]);
    let (input, _) = first_shrunk(&report);
    assert_eq!(input.iter().map(Grid::clues).collect::<Vec<_>>(), [2, 80]);
}

#[test]
fn a_panic_is_traced_to_its_puzzle_and_the_rest_are_judged() {
    let subject = each(|puzzle| {
        assert!(puzzle.digits()[0] != 9, "a nine in the corner");
        honest(puzzle)
    });
    let puzzles = (0..100).map(|i| if i == 57 { SIX_WAYS } else { TEXTBOOK }.parse().unwrap());
    let report = Crosscheck::new().puzzles(&mut Solver::new(), subject, puzzles).unwrap();
    let scores: Vec<_> =
        report.scores().iter().map(|s| (s.kind(), s.passed(), s.failed())).collect();
    assert_eq!(scores, [(Category::Many, 0, 1), (Category::Unique, 99, 0)]);
    assert_eq!(report.failures()[0].index(), 57);
    let (input, fault) = first_shrunk(&report);
    assert_eq!(input[0].to_string(), format!("9{}", ".".repeat(80)));
    assert_eq!(*fault, Fault::Crash("a nine in the corner".into()));
}

#[test]
fn a_fault_that_does_not_come_again_still_fails() {
    let mut runs = 0;
    let subject = Subject::function(|puzzles| {
        runs += 1;
        puzzles.iter().map(|p| if runs == 1 { Answer::count(0) } else { honest(p) }).collect()
    });
    let puzzles = [TEXTBOOK.parse().unwrap()];
    let report = Crosscheck::new().puzzles(&mut Solver::new(), subject, puzzles).unwrap();
    assert!(!report.passed() && report.failures()[0].shrunk().is_none());
}
