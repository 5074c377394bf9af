//! That an order changes no answer, and that a shuffled problem costs no more than a tidy one.

use proptest::prelude::*;

use super::*;
use crate::BigUint;
use crate::cover::branching::Rule;
use crate::cover::count::{Counter, Memory};
use crate::cover::links::Links;
use crate::cover::matrix::Item;
use crate::cover::tests::random::{brute_force, matrices, seeded};
use crate::cover::tests::{dominoes, from_options, run_to_end};
use crate::cover::turn::Resumable;
use crate::search::Monitor;

fn shuffled(matrix: &Matrix, seed: u64) -> Matrix {
    let mut order: Vec<u32> = (0..matrix.items().len() as u32).collect();
    Random::new(seed, 0).shuffle(&mut order);
    matrix.with_items_in(&order)
}

/// The count and the steps of the walk in order.
fn walk(matrix: Arc<Matrix>) -> (BigUint, u64) {
    let mut counter = Counter::new(Box::new(Links::new(matrix)), Rule::InOrder, &Memory::new());
    (run_to_end(&mut counter, &[]), counter.work().nodes)
}

/// Placements of pieces, given as offsets, on a board numbered row by row.
fn placements(rows: usize, columns: usize, pieces: &[&[(usize, usize)]]) -> Vec<Vec<usize>> {
    let put = |at: usize, piece: &[(usize, usize)]| {
        let cells = piece.iter().map(|(down, right)| (at / columns + down, at % columns + right));
        cells.map(|(r, c)| (r < rows && c < columns).then_some(r * columns + c)).collect()
    };
    (0..rows * columns).flat_map(|at| pieces.iter().filter_map(move |it| put(at, it))).collect()
}

#[test]
fn a_shuffled_problem_costs_about_what_a_tidy_one_does() {
    let domino: [&[_]; 2] = [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)]];
    let board = |item, options: Vec<_>| from_options(&[item; 120], options.into_iter());
    let mesh = placements(20, 6, &[domino[0], domino[1], &[(0, 0), (1, 1)]]);
    let bars = placements(20, 6, &[&[(0, 0), (0, 1), (0, 2)], &[(0, 0), (1, 0), (2, 0)]]);
    let mut holed = placements(15, 8, &domino);
    holed.retain(|it| it.iter().all(|cell| !matches!((cell / 8 % 5, cell % 8), (2, 3 | 4))));
    holed.extend([19, 59, 99].map(|hole| vec![hole, hole + 1]));
    // Cells meet only in secondary items: no two that touch may be chosen.
    let edges = placements(20, 6, &domino);
    let chosen =
        |cell| (0..edges.len()).filter(|&it| edges[it].contains(&cell)).collect::<Vec<_>>();
    let apart = (0..120)
        .flat_map(|it| [vec![it], chosen(it).iter().map(|e| 120 + e).chain([it]).collect()]);
    let apart = from_options(
        &[vec![Item::PRIMARY; 120], vec![Item::SECONDARY; edges.len()]].concat(),
        apart,
    );
    // Two of the dominoes are marked, by items that neighbour every cell.
    let marked =
        edges.iter().flat_map(|it| [&[][..], &[120], &[121]].map(|mark| [it, mark].concat()));
    let marked = from_options(&[Item::PRIMARY; 122], marked);
    let optional = board(Item { lower: 0, ..Item::PRIMARY }, edges.clone());

    let plain = [mesh, bars, holed].map(|options| board(Item::PRIMARY, options));
    for (index, tidy) in
        plain.into_iter().chain([dominoes(30, 8), apart, marked, optional]).enumerate()
    {
        let (count, steps) = walk(tidy.clone());
        for seed in 0..3 {
            let found = walk(in_order(&shuffled(&tidy, seed), &Budget::default()).unwrap());
            assert_eq!(found.0, count);
            assert!(found.1 < 2 * steps, "problem {index}: {} steps against {steps}", found.1);
        }
    }
}

#[test]
fn the_graph_and_a_sweep_grow_linearly() {
    let work = |matrix: Arc<Matrix>| {
        let (matrix, budget) = (shuffled(&matrix, 1), Budget::default());
        let graph = Graph::of(&matrix, &matrix.lengths(), &budget).unwrap();
        let mut frontier = Frontier::new(&graph, &budget);
        best_sweep(&graph, &mut frontier, &Vec::from_iter(graph.branching()), 0).unwrap();
        graph.neighbours.size() as u64 + frontier.ticks
    };
    assert!(work(dominoes(2000, 10)) < 15 * work(dominoes(200, 10)));
}

#[test]
fn a_long_option_has_few_neighbours_per_item() {
    let matrix = from_options(&vec![Item::PRIMARY; 2000], [(0..2000).collect()].into_iter());
    let graph = Graph::of(&matrix, &matrix.lengths(), &Budget::default()).unwrap();
    assert!(graph.neighbours.size() < 2000 * 200 && graph.components().iter().count() == 1);
}

#[test]
fn ordering_heeds_the_budget() {
    let monitor = Monitor::default();
    monitor.cancel();
    assert_eq!(order(&dominoes(8, 8), &Budget::start(None, &monitor)), Err(Stop::Cancelled));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_order_has_each_item_once_and_keeps_the_solutions(matrix in matrices()) {
        let mut items = order(&matrix, &Budget::default()).unwrap();
        prop_assert_eq!(brute_force(&matrix.with_items_in(&items)), brute_force(&matrix));
        items.sort_unstable();
        prop_assert!(items.into_iter().eq(0..matrix.items().len() as u32));
    }
}
