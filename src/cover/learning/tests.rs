//! The search against brute force, and every clause that it learns against every solution.

use proptest::prelude::*;

use super::*;
use crate::cover::matrix::{Entry, Item, NO_COLOUR};
use crate::cover::tests::random::{brute_force, matrices, seeded};
use crate::search::Random;

fn exhaustive(matrix: &Matrix) -> Vec<Vec<u32>> {
    brute_force(matrix).iter().map(|it| it.iter().map(|&option| option as u32).collect()).collect()
}

/// A problem with enough dead ends to learn from. The seed's low bits add colours and bounds.
fn tight(seed: u64) -> Matrix {
    let mut random = Random::new(seed, 0);
    let mut below = |end: u32| random.below(end as usize) as u32;
    let (mut matrix, primary, secondary) = (Matrix::default(), 12, 3);
    for _ in 0..primary {
        let (lower, slack) = if seed & 1 == 1 && below(4) == 0 { (2, below(2)) } else { (1, 0) };
        matrix.push_item(Item { lower, upper: lower + slack, primary: true });
    }
    for _ in 0..secondary {
        matrix.push_item(Item::SECONDARY);
    }
    let mut options: Vec<Vec<Entry>> = Vec::new();
    for _ in 0..40 {
        let mut items = vec![below(primary), below(primary), below(primary)];
        items.extend((primary..primary + secondary).filter(|_| below(5) == 0));
        items.sort_unstable();
        items.dedup();
        let colour = |item| if item >= primary && seed & 2 == 2 { below(3) } else { NO_COLOUR };
        let colours = items.iter().copied().map(colour);
        options.push(colours.zip(&items).map(|(colour, &item)| Entry { item, colour }).collect());
    }
    options.sort_by_key(|option| option[0].item);
    options.into_iter().for_each(|option| matrix.push_option(option));
    matrix
}

/// The solutions in the order found. `between` sees the search after each turn.
fn list(mut learner: Learner, turn: u64, mut between: impl FnMut(&mut Learner)) -> Vec<Vec<u32>> {
    let mut solutions = Vec::new();
    loop {
        let progress = learner.advance(turn);
        between(&mut learner);
        match progress {
            Progress::Solution => solutions.push(learner.solution().collect()),
            Progress::Paused => {}
            Progress::Finished => return solutions,
        }
    }
}

fn sorted(mut solutions: Vec<Vec<u32>>) -> Vec<Vec<u32>> {
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn it_lists_the_solutions_that_agree_with_any_assumptions(
        matrix in matrices(),
        picks in prop::collection::vec((0..12_u32, any::<bool>()), 0..3),
    ) {
        let picks = picks.iter().filter(|pick| (pick.0 as usize) < matrix.option_count());
        let step = |&(option, take)| if take { Move::Take(option) } else { Move::Skip(option) };
        let assumptions: Vec<Move> = picks.clone().map(step).collect();
        let mut expected = exhaustive(&matrix);
        expected.retain(|solution| picks.clone().all(|(o, take)| solution.contains(o) == *take));
        let found = list(Learner::new(&matrix, &assumptions), u64::MAX, |_| ());
        prop_assert_eq!(sorted(found), expected);
    }
}

#[test]
fn every_learnt_clause_holds_for_every_solution() {
    let mut checks = 0;
    for seed in 0..60 {
        let matrix = tight(seed);
        let expected = exhaustive(&matrix);
        // These have the colours' variables too.
        let mut models: Vec<Vec<Literal>> = Vec::new();
        let found = list(Learner::new(&matrix, &[]), u64::MAX, |learner| {
            if learner.progress == Progress::Solution {
                models.push(learner.constraints.trail.literals().to_vec());
            }
        });
        assert_eq!(found, list(Learner::new(&matrix, &[]), 1, |_| ()), "seed {seed}");
        assert_eq!(sorted(found), expected, "seed {seed}");

        let mut conflicts = 0;
        let restless = list(Learner::new(&matrix, &[]), 1, |learner| {
            if conflicts < learner.work.conflicts && learner.progress != Progress::Finished {
                conflicts = learner.work.conflicts;
                for model in &models {
                    assert!(
                        learner.analysis.clause.iter().any(|l| model.contains(l)),
                        "seed {seed}"
                    );
                    checks += 1;
                }
                learner.next_restart = 0;
                if conflicts % 5 == 0 {
                    (learner.next_reduction, learner.next_rephasing) = (0, 0);
                }
            }
        });
        assert_eq!(sorted(restless), expected, "seed {seed}");
    }
    assert!(checks > 10_000, "only {checks} checks");
}

#[test]
fn restarts_follow_the_luby_sequence() {
    assert!((1..=15).map(luby).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]));
}
