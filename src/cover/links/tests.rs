//! An audit of the links: they are sound at every branch, and restored after any search.

use proptest::prelude::*;

use super::quads::Quads;
use super::*;
use crate::cover::board::{Board, Move};
use crate::cover::branching::Rule;
use crate::cover::tests::enumerate;
use crate::cover::tests::random::{matrices, seeded};
use crate::cover::walk::{Event, Walk};

/// Checks that the list of each needy item is doubly linked, and as long as its ways say.
fn audit(links: &Links) {
    let nodes = links.nodes.get();
    for (item, ways) in links.demands.needy() {
        let (mut node, mut length) = (item, 0);
        loop {
            let below = nodes[nodes[node as usize].down as usize];
            assert_eq!((below.up, below.item), (node, item));
            node = nodes[node as usize].down;
            if node == item {
                break;
            }
            length += 1;
        }
        let need = links.matrix.items()[item as usize].lower - links.demands.of(item).used;
        assert_eq!(ways, length + 1 - need);
    }
}

/// Four kinds of item, mixed in their numbering, and options that hold one of each.
fn quad_matrices() -> impl Strategy<Value = Arc<Matrix>> {
    let options = |size| prop::collection::vec(prop::array::uniform4(0..size), 0..12 * size);
    (1..7usize).prop_flat_map(move |size| (Just(size), options(size))).prop_map(
        |(size, options)| {
            let mut matrix = Matrix::default();
            (0..4 * size).for_each(|_| _ = matrix.push_item(Item::PRIMARY));
            // These give each item two options.
            let diagonals =
                (0..2 * size).map(|at| [0, 1, 2, 3].map(|kind| (at + at / size * kind) % size));
            for option in options.into_iter().chain(diagonals) {
                matrix.push_option([2, 0, 3, 1].map(|kind| Entry::plain(4 * option[kind] + kind)));
            }
            Arc::new(matrix)
        },
    )
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn links_are_restored_after_any_search(
        matrix in matrices(),
        events in 0..60,
        may_copy: bool,
    ) {
        let (fresh, mut links) = (Links::new(matrix.clone()), Links::new(matrix));
        links.pristine.take_if(|_| !may_copy);
        let mut walk = Walk::new(Box::new(links), Rule::Fewest);
        walk.start(&[]);
        for _ in 0..events {
            if walk.advance() == Event::Entered {
                audit(&walk.board);
            }
        }
        let mut links = walk.board;
        links.reset().ok();
        prop_assert_eq!(links.nodes.get(), fresh.nodes.get());
        prop_assert_eq!(links.demands, fresh.demands);
    }

    #[test]
    fn quads_take_the_steps_that_links_do(
        matrix in quad_matrices(),
        rule in prop::sample::select(&[Rule::Fewest, Rule::InOrder, Rule::Weighted, Rule::Randomised]),
        steps in prop::sample::subsequence(&[Move::Skip(0), Move::Take(1)], 0..=2),
    ) {
        let quads = Quads::new(&matrix);
        prop_assume!(quads.is_some());
        let trace = |board: Box<dyn Board>| {
            let (mut walk, mut trace) = (Walk::new(board, rule), Vec::new());
            // The second walk starts on used links.
            for steps in [&[], &steps[..]] {
                walk.start(steps);
                loop {
                    let (event, mut key) = (walk.advance(), Vec::new());
                    // Before the first branch, the order of forced moves is free.
                    if event == Event::Finished || event == Event::DeadEnd && walk.depth() == 0 {
                        break;
                    } else if event == Event::Entered {
                        walk.board.append_key(&mut key);
                    }
                    let live = (0..matrix.option_count()).filter(|it| key.get(it / 64).is_some_and(|word| word >> (it % 64) & 1 == 1));
                    let mut taken = Vec::from_iter(walk.taken());
                    taken.sort_unstable();
                    trace.push((event, taken, Vec::from_iter(live), walk.work(), walk.board.ticks()));
                }
            }
            trace
        };
        prop_assert_eq!(trace(Box::new(quads.unwrap())), trace(Box::new(Links::new(matrix.clone()))));
    }

    #[test]
    fn a_tournament_picks_the_item_that_a_scan_does(matrix in matrices()) {
        let mut with_tournament = Links::new(matrix.clone());
        let ways = &with_tournament.demands.ways;
        with_tournament.tournament = (!ways.is_empty()).then(|| Tournament::new(ways));
        let list = |links| enumerate(Box::new(links));
        prop_assert_eq!(list(with_tournament), list(Links::new(matrix)));
    }
}
