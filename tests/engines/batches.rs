use dlxs::{Engine, Grid, Job, Shape, Solver, Variant};
use proptest::prelude::*;

use crate::engines::puzzles::{FAST, WITH_132271, WITH_SIX, any_puzzle, grid, seeded};

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn solutions_do_not_depend_on_the_batch_or_the_threads(mut puzzles in prop::collection::vec(any_puzzle(), 30)) {
        puzzles.push(Grid::empty(&Shape::CLASSIC));
        for engine in FAST {
            let mut solver = Solver::new().engine(engine);
            let alone: Vec<_> = puzzles.iter().map(|it| solver.run(it, Job::Solve).unwrap()).collect();
            for (threads, size) in [(1, 5), (1, 700), (2, 40), (3, 1500)] {
                let mut solver = Solver::new().engine(engine).threads(threads);
                let outcomes = solver.run_batch(puzzles.iter().cycle().take(size), Job::Solve);
                prop_assert_eq!(outcomes.len(), size);
                for (outcome, alone) in outcomes.iter().zip(alone.iter().cycle()) {
                    let outcome = outcome.as_ref().unwrap();
                    prop_assert_eq!((outcome.count(), outcome.solution()), (alone.count(), alone.solution()));
                }
            }
        }
    }
}

#[test]
fn a_batch_may_mix_shapes_and_long_counts() {
    let small = Shape::with_size(4).unwrap();
    let diagonal = small.clone().and_variant(Variant::Diagonal).unwrap();
    let puzzles = [
        grid(WITH_SIX),
        Grid::empty(&small),
        grid(WITH_132271),
        Grid::empty(&diagonal),
        grid(WITH_SIX),
    ];
    let counts = |engine| {
        let outcomes = Solver::new().engine(engine).threads(2).run_batch(&puzzles, Job::Count);
        outcomes
            .iter()
            .map(|it| it.as_ref().map_or_else(ToString::to_string, |it| it.count().to_string()))
            .collect::<Vec<_>>()
    };
    assert_eq!(counts(Engine::Auto), ["6", "288", "132271", "48", "6"]);
    let refusal = |shape| format!("the lanes engine can't take a {shape} puzzle; auto and dlx can");
    assert_eq!(
        counts(Engine::Lanes),
        ["6", &refusal("4x4"), "132271", &refusal("4x4 diagonal"), "6"]
    );
}

#[test]
fn an_empty_batch_has_no_outcomes() {
    assert!(Solver::new().run_batch([], Job::Solve).is_empty());
}

#[test]
fn an_absurd_number_of_threads_is_cut_down() {
    let puzzles = vec![crate::engines::puzzles::grid(crate::engines::puzzles::WITH_SIX); 3];
    let outcomes = Solver::new().threads(usize::MAX).run_batch(&puzzles, Job::Check);
    assert!(outcomes.into_iter().all(|it| it.unwrap().status() == dlxs::Status::Multiple));
}
