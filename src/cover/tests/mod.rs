//! Every board and every driver against brute force, and against its known amount of work.

pub(super) mod random;

use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::board::Board;
use super::solutions::{Cursor, Solutions};
use super::walk::{Event, Walk, Work};
use super::*;
use crate::search::{Budget, Count, Part, Stop};
use random::{brute_force, matrices, seeded};

fn boards(matrix: &Arc<Matrix>) -> [Box<dyn Board + Send>; 2] {
    [Box::new(Links::new(matrix.clone())), bitsets::board_if_it_fits(matrix).unwrap()]
}

fn enumerate(board: Box<dyn Board + Send>) -> Vec<Vec<usize>> {
    Solutions::new(Cursor::new(board), Budget::default()).map(Result::unwrap).collect()
}

fn sorted(options: &[u32]) -> Vec<usize> {
    let mut options: Vec<_> = options.iter().map(|&option| option as usize).collect();
    options.sort_unstable();
    options
}

fn expected_count(solutions: usize, limit: Option<u64>) -> Count {
    match limit.filter(|&limit| limit <= solutions as u64) {
        Some(limit) => Count::new(limit, Some(Stop::Limit)),
        None => Count::new(solutions as u64, None),
    }
}

pub(super) fn dominoes(rows: usize, columns: usize) -> Arc<Matrix> {
    let mut matrix = Matrix::default();
    for cell in 0..rows * columns {
        matrix.push_item(Item::PRIMARY);
        if cell % columns > 0 {
            matrix.push_option([cell - 1, cell].map(Entry::plain));
        }
        if cell >= columns {
            matrix.push_option([cell - columns, cell].map(Entry::plain));
        }
    }
    Arc::new(matrix)
}

fn work_to_enumerate(board: &mut dyn Board) -> Work {
    let mut walk = Walk::default();
    walk.start(board, &[]);
    while walk.advance(board) != Event::Finished {}
    walk.work()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_way_to_enumerate_agrees_with_brute_force(matrix in matrices()) {
        let [on_links, on_bitsets] = boards(&matrix).map(enumerate);
        prop_assert_eq!(&on_links, &on_bitsets);

        let mut on_threads = Vec::new();
        let count = ordered::for_each(Plan::new(&matrix, Engine::Auto, 3), &Budget::default(), &mut |s| {
            on_threads.push(s.to_vec());
            ControlFlow::Continue(())
        });
        prop_assert_eq!(&on_links, &on_threads);
        prop_assert_eq!(count, Some(expected_count(on_links.len(), None)));

        on_threads.sort();
        prop_assert_eq!(on_threads, brute_force(&matrix));
    }

    #[test]
    fn counts_agree_with_brute_force(matrix in matrices(), limit in prop::option::of(0..6_u64)) {
        let solutions = brute_force(&matrix);
        for (engine, threads) in [(Engine::Auto, 1), (Engine::Dlx, 1), (Engine::Auto, 2)] {
            let plan = Plan::new(&matrix, engine, threads);
            let census = count(plan, vec![Piece::whole(&[])], limit, &Budget::default());
            prop_assert_eq!(census.count, expected_count(solutions.len(), limit));
            if limit != Some(0) {
                let witness = census.witness.map(|options| sorted(&options));
                prop_assert!(witness.map_or(solutions.is_empty(), |w| solutions.contains(&w)));
            }
        }
    }

    #[test]
    fn parts_add_up_on_any_engine(matrix in matrices(), total in 1..6_u32) {
        let (budget, mut sum) = (Budget::default(), 0);
        for index in 1..=total {
            let part = Part::new(index, total).unwrap();
            let pieces = pieces_of_part(&mut Links::new(matrix.clone()), &[], part, &budget).unwrap();
            let on = |engine| count(Plan::new(&matrix, engine, 1), pieces.clone(), None, &budget).count;
            prop_assert_eq!(on(Engine::Auto), on(Engine::Dlx));
            sum += on(Engine::Auto).at_least_u64().unwrap();
        }
        prop_assert_eq!(sum, brute_force(&matrix).len() as u64);
    }

    /// The links and the hunt are reused, after searches that stop anywhere.
    #[test]
    fn hunts_agree_with_brute_force_however_often_they_restart(
        matrix in matrices(),
        limits in prop::collection::vec(prop::option::of(0..5_u64), 1..4),
    ) {
        let (solutions, budget) = (brute_force(&matrix), Budget::default());
        let (mut links, mut hunt) = (Links::new(matrix), Hunt::restless());
        for limit in limits {
            let count = hunt.run(&mut links, &[], Quota { solutions: limit, steps: u64::MAX }, &budget);
            prop_assert_eq!(count, Some(expected_count(solutions.len(), limit)));
            if limit != Some(0) && !solutions.is_empty() {
                prop_assert!(solutions.contains(&sorted(hunt.solution())));
            }
        }
        let mut seen = Vec::new();
        hunt.for_each(&mut links, &[], &budget, &mut |options| {
            seen.push(sorted(options));
            ControlFlow::Continue(())
        });
        seen.sort();
        prop_assert_eq!(seen, solutions);
    }
}

#[test]
fn both_boards_grow_the_same_tree() {
    for mut board in boards(&dominoes(6, 6)) {
        // There are 6,728 tilings, and each guess leaves one alternative.
        assert_eq!(work_to_enumerate(&mut *board).guesses, 6727);
    }
}

#[test]
fn forced_moves_take_a_step_each_and_no_stack() {
    let mut links = Links::new(dominoes(1, 200_000));
    assert_eq!(work_to_enumerate(&mut links), Work { steps: 100_000, guesses: 0 });
}

#[test]
fn wide_bitsets_list_what_the_links_do() {
    for side in [10, 14, 22] {
        let [on_links, on_bitsets] = boards(&dominoes(side, side))
            .map(|board| Solutions::new(Cursor::new(board), Budget::default()).take(300));
        assert!(on_links.eq(on_bitsets));
    }
}
