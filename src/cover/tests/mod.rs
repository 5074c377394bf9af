//! Every board and every driver against brute force, and against its known amount of work.

pub(super) mod random;

use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::board::Board;
use super::branching::Rule;
use super::count::{Counter, Memory};
use super::estimate::Tours;
use super::links::Links;
use super::policy::Method;
use super::restarts::Restarts;
use super::split::Splitter;
use super::standing::Standing;
use super::turn::Resumable;
use super::walk::{Event, Walk};
use super::*;
use crate::BigUint;
use crate::search::{Budget, Count, Part, Random, Stop, Work};
use random::{brute_force, matrices, seeded};

pub(super) const RULES: [Rule; 5] =
    [Rule::Fewest, Rule::InOrder, Rule::Weighted, Rule::Randomised, Rule::HardestFirst];

pub(super) fn boards(matrix: &Arc<Matrix>) -> [Box<dyn Board>; 2] {
    [Box::new(Links::new(matrix.clone())), bitsets::board_if_it_fits(matrix).unwrap()]
}

pub(super) fn enumerate(board: Box<dyn Board>) -> Vec<Vec<usize>> {
    Solutions::new(board, Budget::default()).map(Result::unwrap).collect()
}

/// Counts in very short turns.
pub(super) fn run_to_end(search: &mut dyn Resumable, assumptions: &[Move]) -> BigUint {
    search.start(assumptions);
    let mut found = BigUint::ZERO;
    loop {
        let turn = search.resume(5000, u64::MAX);
        found += turn.found.to_big();
        if turn.is_finished {
            return found;
        }
    }
}

pub(super) fn from_options(
    items: &[Item],
    options: impl Iterator<Item = Vec<usize>>,
) -> Arc<Matrix> {
    let mut matrix = Matrix::default();
    for &item in items {
        matrix.push_item(item);
    }
    options.for_each(|option| matrix.push_option(option.into_iter().map(Entry::plain)));
    Arc::new(matrix)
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

/// The work and the ticks of a whole walk.
fn work_to_enumerate(board: Box<dyn Board>) -> (Work, u64) {
    let mut walk = Walk::new(board, Rule::Fewest);
    walk.start(&[]);
    while walk.advance() != Event::Finished {}
    (walk.work(), walk.board.ticks())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_way_to_enumerate_agrees_with_brute_force(matrix in matrices()) {
        let [on_links, on_bitsets] = boards(&matrix).map(enumerate);
        prop_assert_eq!(&on_links, &on_bitsets);

        let (mut on_threads, board) = (Vec::new(), || policy::board(Engine::Auto, &matrix));
        let count = ordered::for_each(&board, 3, &Budget::default(), &mut |solution| {
            on_threads.push(solution.to_vec());
            ControlFlow::Continue(())
        });
        prop_assert_eq!(&on_links, &on_threads);
        prop_assert_eq!(count, Some(expected_count(on_links.len(), None)));

        on_threads.sort();
        prop_assert_eq!(on_threads, brute_force(&matrix));
    }

    #[test]
    fn every_engine_and_method_agrees_with_brute_force(
        matrix in matrices(),
        limit in prop::option::of(0..6_u64),
    ) {
        let solutions = brute_force(&matrix);
        for (&engine, threads) in Engine::ALL.iter().zip([1, 1, 2]) {
            let mut portfolio = Portfolio::new(&matrix, engine);
            let result = portfolio.count(&[], limit, threads, &Budget::default());
            prop_assert_eq!(result.count, expected_count(solutions.len(), limit));
            let solution = portfolio.solution().map(sorted);
            let is_none = solutions.is_empty() || limit == Some(0);
            prop_assert!(solution.map_or(is_none, |solution| solutions.contains(&solution)));
        }
        for &method in policy::methods(Engine::Auto) {
            let mut search = portfolio::new_search(method, Engine::Auto, &matrix, &Memory::new());
            prop_assert_eq!(run_to_end(&mut *search, &[]), solutions.len().into());
        }
    }

    #[test]
    fn parts_add_up_and_are_the_same_on_any_board(matrix in matrices(), total in 1..6_u32) {
        let (budget, mut sum) = (Budget::default(), BigUint::ZERO);
        let mut restarts = Restarts::new(&matrix);
        for part in (1..=total).filter_map(|index| Part::new(index, total)) {
            let count = Portfolio::new(&matrix, Engine::Auto).count_part(part, None, 1, &budget);
            for board in boards(&matrix) {
                let cubes = Splitter::part(board, &[], part).cubes(&budget).unwrap();
                let counts = cubes.iter().map(|cube| run_to_end(&mut restarts, &cube.assumptions));
                prop_assert_eq!(Some(counts.sum()), count.exact());
            }
            sum += count.at_least();
        }
        prop_assert_eq!(sum, brute_force(&matrix).len().into());
    }

    /// The search is reused, after counts that stop anywhere.
    #[test]
    fn restarts_agree_with_brute_force_however_frequent(
        matrix in matrices(),
        limits in prop::collection::vec(prop::option::of(0..5_u64), 1..4),
        (rule, interval) in prop::sample::select(vec![(Rule::Fewest, 0), (Rule::HardestFirst, 1)]),
    ) {
        let (solutions, budget) = (brute_force(&matrix), Budget::default());
        let mut restarts = Restarts::with_intervals(&matrix, rule, [interval; 2]);
        for limit in limits {
            let count = restarts.count_within(&[], limit, u64::MAX, &budget);
            prop_assert_eq!(count, Some(expected_count(solutions.len(), limit)));
            if limit != Some(0) && !solutions.is_empty() {
                prop_assert!(solutions.contains(&sorted(restarts.first_solution().unwrap())));
            }
        }
        let mut seen = Vec::new();
        restarts.for_each(&[], &budget, &mut |options| {
            seen.push(sorted(&options.collect::<Vec<_>>()));
            ControlFlow::Continue(())
        });
        seen.sort();
        prop_assert_eq!(seen, solutions);
    }

    /// That is what makes a sample exactly uniform.
    #[test]
    fn each_rank_is_another_solution(matrix in matrices(), seed: u64) {
        let solutions = brute_force(&matrix);
        let mut sampler = Sampler::new(&matrix, Engine::Auto, &[], seed);
        let (listed, total) = (enumerate(Box::new(Links::new(matrix))), BigUint::from(solutions.len()));
        for drawn in 0..20 {
            let sample = sampler.draw(&Budget::default()).unwrap().map(|it| sorted(&it));
            let rank = (!listed.is_empty()).then(|| Random::new(seed, drawn).exactly_below(&total));
            let expected = rank.map(|rank| &listed[usize::try_from(rank).unwrap()]);
            prop_assert_eq!(sample.as_ref(), expected);
        }
    }
}

#[test]
fn both_boards_grow_the_same_tree() {
    for board in boards(&dominoes(6, 6)) {
        // There are 6,728 tilings, and each guess leaves one alternative.
        assert_eq!(work_to_enumerate(board).0.guesses, 6727);
    }
}

#[test]
fn forced_moves_take_a_step_each_and_no_stack() {
    let (work, _) = work_to_enumerate(Box::new(Links::new(dominoes(1, 200_000))));
    assert_eq!(work, Work { nodes: 100_000, ..Work::default() });
}

#[test]
fn wide_bitsets_list_what_the_links_do() {
    for side in [10, 14, 22] {
        let [on_links, on_bitsets] =
            boards(&dominoes(side, side)).map(|it| Solutions::new(it, Budget::default()).take(300));
        assert!(on_links.eq(on_bitsets));
    }
}

/// Items with so many options that the links cover them once, beside items with multiplicities.
#[test]
fn long_lists_give_what_bitsets_do() {
    for seed in 0..30 {
        let mut random = Random::new(seed, 0);
        let mut items = [vec![Item::PRIMARY; 5], vec![Item::SECONDARY; 4]].concat();
        items[4].upper += seed as u32 % 2;
        let option = |_| (0..9).filter(|_| random.below(5) < 2).collect::<Vec<_>>();
        let options = (0..130).map(option).filter(|it| it.first().is_some_and(|&item| item < 5));
        let matrix = from_options(&items, options);
        let [on_links, on_bitsets] = boards(&matrix).map(enumerate);
        assert!(!on_links.is_empty() && on_links == on_bitsets);
        let [links, _] = boards(&matrix);
        let mut counter = Counter::new(links, Rule::InOrder, &Memory::new());
        assert_eq!(run_to_end(&mut counter, &[]), on_links.len().into());
    }
}

#[test]
fn ten_times_the_size_is_about_ten_times_the_work() {
    let one_item = |n: usize| {
        let items = [vec![Item::PRIMARY], vec![Item::SECONDARY; n]].concat();
        from_options(&items, (1..=n).map(|own| vec![0, own]))
    };
    let tasks = |n: usize| {
        let worker = Item { lower: 0, upper: n as u32 / 40, primary: true };
        let items = [vec![Item::PRIMARY; n], vec![worker; 50]].concat();
        from_options(&items, (0..5 * n).map(|i| vec![i / 5, n + (i / 5 * 7 + i % 5 * 11) % 50]))
    };
    let ticks = |matrix: Arc<Matrix>, enough| {
        let mut search = portfolio::new_search(
            Method::Walk(Rule::Fewest),
            Engine::Auto,
            &matrix,
            &Memory::new(),
        );
        search.start(&[]);
        search.resume(u64::MAX, enough).ticks
    };
    assert!(ticks(one_item(30_000), u64::MAX) < 12 * ticks(one_item(3000), u64::MAX));
    assert!(ticks(tasks(50_000), 1) < 12 * ticks(tasks(5000), 1));
}

/// By the share of its tree, such a count stays at 0.0% until its last moments.
#[test]
fn a_cached_tiling_knows_when_it_is_half_done() {
    let board = Box::new(Links::new(dominoes(40, 8)));
    let mut counter = Counter::new(board, Rule::InOrder, &Memory::new());
    let (mut standing, mut done, mut forecasts) = (Standing::default(), 0.0, Vec::new());
    counter.start(&[]);
    while let turn = counter.resume(20_000, u64::MAX)
        && !turn.is_finished
    {
        standing.add(&turn, turn.share_done - std::mem::replace(&mut done, turn.share_done));
        forecasts.push((done, (-standing.growth(None).likely.0).exp()));
    }
    let (of_tree, of_time) = forecasts[forecasts.len() / 2];
    assert!(of_tree < 1e-6 && (0.2..0.8).contains(&of_time), "{of_tree} {of_time}");
}

/// On a fixed number of tours, so that no clock has a say.
#[test]
fn intervals_cover_the_count() {
    // At each of 40 branches, one option ends the solution at once, and the other leads on; only
    // past the last are there 3^20 more. A single random path gets there once in 2^40.
    let mut options: Vec<Vec<usize>> = (0..40).flat_map(|i| [(i..60).collect(), vec![i]]).collect();
    options.extend((0..60).map(|i| vec![40 + i / 3]));
    let lopsided = from_options(&[Item::PRIMARY; 60], options.into_iter());
    let pairs = |n: usize| {
        (1..=n).flat_map(move |d| (0..2 * n - d).map(move |at| vec![d - 1, n + at, n + at + d]))
    };
    let skolem = from_options(&[Item::PRIMARY; 27], pairs(9));

    let known =
        [(lopsided, 40.0 + 3_f64.powi(20)), (skolem, 2656.0), (dominoes(8, 8), 12_988_816.0)];
    for (matrix, count) in known {
        let covers = |&seed: &u64| {
            let mut tours = Tours::new(policy::board(Engine::Dlx, &matrix), Rule::InOrder, seed);
            (0..60).for_each(|_| tours.take_one(&[], &Budget::default()).unwrap());
            let [_, low, high] = tours.solutions.with_interval().map(f64::exp);
            assert!(high < 20.0 * low, "{low} to {high} says little of {count}");
            (low..=high).contains(&count)
        };
        let covered = (0..60).filter(covers).count();
        assert!(covered >= 53, "{covered} of 60 intervals cover {count}");
    }
}

fn sorted(options: &[u32]) -> Vec<usize> {
    solutions::ascending(options.iter().copied())
}
