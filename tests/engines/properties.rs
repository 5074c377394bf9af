use std::collections::HashSet;
use std::ops::ControlFlow;

use dlxs::{Engine, Grid, Job, Monitor, Part, Solver, Status};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::engines::puzzles::{
    FAST, Symmetry, any_pencilmarks, any_puzzle, count, seeded, solves, with_clues,
};

fn all_solutions(solver: &mut Solver, puzzle: &Grid) -> Vec<Grid> {
    let mut solutions = Vec::new();
    let visit = |solution| {
        solutions.push(solution);
        ControlFlow::Continue(())
    };
    let count = solver.for_each_solution(puzzle, visit).unwrap();
    assert_eq!(count.to_string(), solutions.len().to_string());
    solutions
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_engine_agrees_with_the_reference(
        puzzle in prop_oneof![3 => any_puzzle(), 1 => any_pencilmarks()],
        limit in 0..6u64,
    ) {
        let expected = all_solutions(&mut Solver::new().engine(Engine::Backtrack), &puzzle);
        prop_assert!(expected.iter().all(|solution| solves(solution, &puzzle)));
        let total = expected.len() as u64;
        let expected: HashSet<Grid> = expected.into_iter().collect();
        let status = [Status::None, Status::Unique, Status::Multiple][total.min(2) as usize];
        for &engine in Engine::ALL {
            let mut solver = Solver::new().engine(engine);
            let solutions = all_solutions(&mut solver, &puzzle);
            prop_assert_eq!(solutions.len(), expected.len(), "{}", engine);
            prop_assert_eq!(&solutions.into_iter().collect::<HashSet<_>>(), &expected, "{}", engine);

            let mut run = |job| solver.run(&puzzle, job).unwrap();
            prop_assert_eq!(run(Job::Count).count().to_string(), total.to_string(), "{}", engine);
            let bounded = if total >= limit { format!("{limit}+") } else { total.to_string() };
            prop_assert_eq!(run(Job::CountUpTo(limit)).count().to_string(), bounded, "{}", engine);
            prop_assert_eq!(run(Job::Check).status(), status, "{}", engine);
            for (job, status) in [(Job::Solve, status), (Job::First, if total > 0 { Status::Solved } else { status })] {
                let outcome = run(job);
                prop_assert_eq!(outcome.status(), status, "{}", engine);
                prop_assert_eq!(outcome.solution().is_some_and(|it| expected.contains(it)), total > 0);
            }
        }
    }

    #[test]
    fn counts_are_unchanged_by_symmetries(puzzle in any_puzzle(), symmetry in Symmetry::any()) {
        for engine in FAST {
            prop_assert_eq!(count(engine, &puzzle, Job::Count), count(engine, &symmetry.apply(&puzzle), Job::Count));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_engine_really_runs_when_it_is_named(puzzle in with_clues(28..32usize)) {
        for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Auto) {
            for job in [Job::Check, Job::Count] {
                let monitor = Monitor::with_stats();
                Solver::new().engine(engine).monitor(monitor.clone()).run(&puzzle, job).unwrap();
                let ran: Vec<_> = monitor.stats().into_iter().map(|(name, work)| (name, work.nodes > 0)).collect();
                prop_assert_eq!(ran, [(engine.name(), true)]);
            }
        }
    }

    #[test]
    fn the_fast_engines_agree_on_counts_too_large_for_the_reference(puzzle in with_clues(23..29usize)) {
        let counts = FAST.map(|engine| count(engine, &puzzle, Job::Count));
        prop_assert!(counts.iter().all(|count| *count == counts[0]), "{:?}", counts);
    }

    #[test]
    fn every_engine_solves_a_sparse_grid(puzzle in with_clues(0..14usize)) {
        for &engine in Engine::ALL {
            let outcome = Solver::new().engine(engine).run(&puzzle, Job::Solve).unwrap();
            prop_assert_eq!(outcome.status(), Status::Multiple, "{}", engine);
            prop_assert!(solves(outcome.solution().unwrap(), &puzzle), "{}", engine);
            prop_assert_eq!(count(engine, &puzzle, Job::CountUpTo(50)), "50+", "{}", engine);
        }
    }

    #[test]
    fn a_sparse_count_is_unchanged_by_symmetries(puzzle in with_clues(12..20usize), symmetry in Symmetry::any()) {
        prop_assert_eq!(count(Engine::Auto, &puzzle, Job::Count), count(Engine::Bands, &symmetry.apply(&puzzle), Job::Count));
    }

    #[test]
    fn parts_add_up_and_are_the_same_on_every_engine(puzzle in any_puzzle(), parts in 1..5u32) {
        let mut total = 0;
        for index in 1..=parts {
            let job = Job::CountPart { part: Part::new(index, parts).unwrap(), limit: None };
            let expected = count(Engine::Dlx, &puzzle, job);
            for engine in Engine::ALL.iter().copied() {
                prop_assert_eq!(&count(engine, &puzzle, job), &expected);
            }
            total += expected.parse::<u64>().unwrap();
        }
        prop_assert_eq!(total.to_string(), count(Engine::Backtrack, &puzzle, Job::Count));
    }
}

#[test]
fn the_random_puzzles_are_of_every_kind() {
    let (mut runner, mut solver) = (TestRunner::new(seeded(1)), Solver::new());
    let kind = |_| {
        let puzzle = any_puzzle().new_tree(&mut runner).unwrap().current();
        (solver.run(&puzzle, Job::Check).unwrap().status(), puzzle.clash().is_some())
    };
    let kinds: HashSet<_> = (0..96).map(kind).collect();
    let expected = [
        (Status::None, true),
        (Status::None, false),
        (Status::Unique, false),
        (Status::Multiple, false),
    ];
    assert_eq!(kinds, expected.into());
}
