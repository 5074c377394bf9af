//! An audit of the links: they are sound at every branch, and restored after any search.

use proptest::prelude::*;

use super::*;
use crate::cover::board::Board;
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
    fn a_tournament_picks_the_item_that_a_scan_does(matrix in matrices()) {
        let mut with_tournament = Links::new(matrix.clone());
        let ways = &with_tournament.demands.ways;
        with_tournament.tournament = (!ways.is_empty()).then(|| Tournament::new(ways));
        let list = |links| enumerate(Box::new(links));
        prop_assert_eq!(list(with_tournament), list(Links::new(matrix)));
    }
}
