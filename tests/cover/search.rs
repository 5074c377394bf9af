//! Building problems, and solving, enumerating and counting them.

use std::ops::ControlFlow;
use std::time::Duration;

use dlxs::cover::{Engine, Problem, ProblemError, Solver};
use dlxs::{BigUint, Monitor, Part, Stop};

use crate::cover::problems::*;

fn solvers() -> impl Iterator<Item = Solver> {
    Engine::ALL.iter().flat_map(|&engine| [1, 3].map(|n| Solver::new().engine(engine).threads(n)))
}

fn listed(solver: &Solver, problem: &Text) -> Vec<Vec<usize>> {
    let mut solutions = Vec::new();
    let count = solver.for_each_solution(problem, |solution| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(count.exact(), Some(solutions.len().into()));
    solutions
}

#[test]
fn small_cases_have_their_known_solutions() {
    let cases: [(&str, &[&[usize]]); 10] = [
        ("a b / b / a", &[&[0, 1]]),
        ("a b c / a / b", &[]),
        ("a b / a / b / b / a", &[&[0, 1], &[0, 2], &[1, 3], &[2, 3]]),
        ("a b | x / a x / b x / a / b", &[&[0, 3], &[1, 2], &[2, 3]]),
        ("a | x / x / a", &[&[1]]),
        ("A B 2:3|C | X Y / A B X:0 Y:0 / A C X:1 Y:1 / C X:0 / B X:1 / C Y:1", &[&[1, 3, 4]]),
        ("a b | x / a x:1 / b x", &[]),
        ("a 0:1|b / a", &[&[0]]),
        ("0:2|a / a / a", &[&[], &[0], &[0, 1], &[1]]),
        ("4294967295|a / a", &[]),
    ];
    for (text, expected) in cases {
        for solver in solvers() {
            let (problem, count) = (parse(text), Some(expected.len().into()));
            let mut solutions = listed(&solver, &problem);
            solutions.sort();
            assert_eq!(solutions, expected, "{text}");
            assert_eq!(solver.count(&problem, None).exact(), count, "{text}");
            let one = solver.solve(&problem).unwrap();
            assert!(one.map_or(expected.is_empty(), |one| solutions.contains(&one)), "{text}");
        }
    }
}

#[test]
fn no_items_have_the_empty_cover() {
    let problem = Problem::<char>::new();
    for solver in solvers() {
        assert_eq!(solver.solve(&problem), Ok(Some(vec![])));
        assert_eq!(solver.count(&problem, None).to_string(), "1");
    }
}

#[test]
fn classic_problems_have_their_known_counts() {
    let cases = [
        (queens(9), 352),
        (langford(7), 52),
        (langford(6), 0),
        (two_per_line(5), 2040),
        (dominating_queens(6, 3), 4),
        (dominating_queens(7, 4), 86),
        (cycle_colourings(30, 4), 3_u64.pow(30) + 3),
        (independent(130, 1), 1),
    ];
    for (text, expected) in cases {
        let problem = parse(&text);
        for solver in solvers() {
            assert_eq!(solver.count(&problem, None).exact(), Some(expected.into()), "{solver:?}");
        }
    }
}

#[test]
fn counts_never_overflow() {
    let problem = parse(&independent(300, 3));
    for solver in solvers() {
        assert_eq!(solver.count(&problem, None).exact(), Some(BigUint::from(3_u8).pow(300)));
        assert_eq!(solver.count(&problem, Some(u64::MAX)).to_string(), format!("{}+", u64::MAX));
    }
}

#[test]
fn a_limit_that_is_reached_gives_a_bound() {
    let (few, many) = (parse(&queens(8)), parse(&queens(9)));
    for solver in solvers() {
        let count = |problem: &Text, limit| solver.count(problem, Some(limit)).to_string();
        assert_eq!([0, 1, 92, 93].map(|limit| count(&few, limit)), ["0+", "1+", "92+", "92"]);
        assert_eq!([351, 352, 353].map(|limit| count(&many, limit)), ["351+", "352+", "352"]);
    }
}

/// The first guess leads to 20 pigeons in 19 holes, and each pigeon leaves a trace of its hole that
/// keeps the cache from helping. The second guess houses them all.
#[test]
fn a_small_limit_is_not_stranded_by_a_bad_first_guess() {
    let each = |n: usize, word: &dyn Fn(usize) -> String| (0..n).map(word).collect::<String>();
    let (pigeons, holes) = (each(20, &|p| format!(" p{p}")), each(19, &|h| format!(" h{h}")));
    let traces = each(20, &|p| format!(" t{p}"));
    let mut text = format!("guess{pigeons} 0:400|log |{holes}{traces}/guess/guess{pigeons} log/");
    text += &each(20 * 19, &|i| format!("p{0} h{1} t{0}:{1}/log t{0}:{1}/", i / 19, i % 19));
    let problem = parse(&text);
    for solver in solvers() {
        assert_eq!(solver.count(&problem, Some(2)).to_string(), "2+");
    }
}

#[test]
fn the_order_is_the_same_on_any_engine_and_thread_count() {
    for text in [queens(10), two_per_line(6), cycle_colourings(9, 4), dominating_queens(5, 4)] {
        let problem = parse(&text);
        let lazily: Result<Vec<_>, _> = Solver::new().solutions(&problem).collect();
        for solver in solvers() {
            assert!(listed(&solver, &problem) == *lazily.as_ref().unwrap(), "{solver:?}");
        }
    }
}

#[test]
fn an_endless_enumeration_can_be_left() {
    let problem = parse(&independent(100, 2));
    for solver in solvers() {
        let mut lazily = solver.solutions(&problem);
        let mut left = 5000;
        let count = solver.for_each_solution(&problem, |solution| {
            assert_eq!(solution, lazily.next().unwrap().unwrap());
            left -= 1;
            if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(count.to_string(), "5000+");
    }
}

#[test]
fn the_iterator_outlives_its_problem_and_moves_between_threads() {
    let solutions = Solver::new().solutions(&parse(&queens(8)));
    assert_eq!(std::thread::spawn(|| solutions.count()).join().unwrap(), 92);
}

#[test]
fn samples_are_uniform() {
    let problem = parse(&queens(8));
    for (seed, &engine) in (0..).zip(Engine::ALL) {
        let samples = Solver::new().engine(engine).samples(&problem, seed).take(92 * 200);
        let deviations = chi_square(samples.map(Result::unwrap), 92);
        assert!(deviations.abs() < 3.0, "{engine}: {deviations}");
    }
}

#[test]
fn parts_add_up_and_are_even() {
    let problem = parse(&queens(10));
    let parts = |solver: Solver| {
        let count = |index| solver.count_part(&problem, Part::new(index, 4).unwrap(), None);
        [1, 2, 3, 4].map(|index| u64::try_from(count(index).exact().unwrap()).unwrap())
    };
    let counts = parts(Solver::new());
    assert_eq!(counts.iter().sum::<u64>(), 724);
    assert!(counts.iter().all(|count| (130..230).contains(count)), "{counts:?}");
    solvers().for_each(|solver| assert_eq!(parts(solver), counts));
}

#[test]
fn a_search_cut_short_says_so() {
    let (problem, cancelled) = (parse(&langford(21)), Monitor::new());
    cancelled.cancel();
    for solver in solvers() {
        let hurried = solver.clone().timeout(Some(Duration::from_millis(5)));
        let stopped = solver.monitor(cancelled.clone());
        for (solver, stop) in [(hurried, Stop::Timeout), (stopped, Stop::Cancelled)] {
            assert_eq!(solver.solve(&problem), Err(stop));
            assert_eq!(solver.solutions(&problem).collect::<Vec<_>>(), [Err(stop)]);
            let listed = solver.for_each_solution(&problem, |_| ControlFlow::Continue(()));
            let part = solver.count_part(&problem, Part::new(1, 2).unwrap(), None);
            let few = solver.count(&problem, Some(2));
            for count in [solver.count(&problem, None), few, listed, part] {
                assert_eq!((count.to_string().as_str(), count.stopped_by()), ("0+", Some(stop)));
            }
        }
    }
}

#[test]
fn another_thread_can_watch_and_cancel_a_count() {
    let (problem, monitor) = (parse(&queens(20)), Monitor::new());
    let solver = Solver::new().threads(2).monitor(monitor.clone());
    let counting = std::thread::spawn(move || solver.count(&problem, None));
    while monitor.found() == 0 || monitor.share_done().is_none() {
        std::thread::yield_now();
    }
    let seen = monitor.found();
    monitor.cancel();
    let count = counting.join().unwrap();
    assert_eq!(count.stopped_by(), Some(Stop::Cancelled));
    assert!(count.at_least() >= seen.into());
}

#[test]
fn a_deep_search_needs_no_call_stack() {
    let problem = parse(&independent(100_000, 2));
    assert_eq!(Solver::new().solve(&problem).unwrap().unwrap().len(), 100_000);
}

#[test]
fn a_bad_addition_is_a_typed_error_and_changes_nothing() {
    let mut problem = Problem::default();
    problem.add_primary('a').unwrap();
    problem.add_secondary('x').unwrap();
    assert_eq!(problem.add_secondary('a'), Err(ProblemError::DuplicateItem('a')));
    assert_eq!(problem.add_primary_times('b', 0..=0), Err(ProblemError::Bounds('b')));
    assert_eq!(problem.add_option(['a', 'b']), Err(ProblemError::UnknownItem('b')));
    assert_eq!(problem.add_option(['a', 'x', 'a']), Err(ProblemError::RepeatedItem('a')));
    let coloured = problem.add_coloured_option([('a', Some("red"))]);
    assert_eq!(coloured, Err(ProblemError::ColouredPrimary('a')));

    assert_eq!(problem.add_coloured_option([('a', None), ('x', Some("blue"))]), Ok(0));
    assert_eq!((problem.item_count(), problem.option_count()), (2, 1));
    assert!(problem.option(0).eq([(&'a', None), (&'x', Some(&"blue"))]));
    assert_eq!(problem.option(1).len(), 0);
    assert_eq!(Solver::new().solve(&problem), Ok(Some(vec![0])));
}
