//! Published numbers of tilings, and searches that are cut short.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use dlxs::Stop;
use dlxs::cover::Solver;
use dlxs::tile::Rules;

use crate::tile::{ONCE, REUSE, counts, puzzle};

#[test]
fn counts_are_the_published_ones() {
    let (ring, slabs) = (
        include_str!("../../puzzles/ring-board.txt"),
        include_str!("../../puzzles/slab-pieces.txt"),
    );
    let cases = [
        ("6x10", "pentominoes", ONCE, ["9356", "2339"]),
        ("3x20", "pentominoes", ONCE, ["8", "2"]),
        (ring, "pentominoes", ONCE, ["520", "65"]),
        ("2x3x10", "pentominoes", ONCE, ["96", "12"]),
        ("3x3x3", "soma", ONCE, ["11520", "240"]),
        ("3x3x3", slabs, ONCE, ["8", "1"]),
        ("4x4", "dominoes", REUSE, ["36", "9"]),
        ("8x8", "dominoes", REUSE, ["12988816", "1629189"]),
        ("8x8", "D 32|##", ONCE, ["12988816", "1629189"]),
        ("4x4", "tetrominoes", REUSE, ["117", "22"]),
        ("4x4", "tetrominoes", Rules { one_sided: true, ..REUSE }, ["117", "22"]),
    ];
    for (board, pieces, rules, expected) in cases {
        assert_eq!(counts(&puzzle(board, pieces, rules).unwrap()), expected, "{board} {pieces}");
    }
}

#[test]
fn the_built_in_sets_have_every_shape_once() {
    let sets = [("dominoes", 2, 2), ("trominoes", 6, 6), ("tetrominoes", 20, 28)];
    for (set, free, fixed) in
        sets.into_iter().chain([("pentominoes", 60, 90), ("hexominoes", 210, 360)])
    {
        for (one_sided, area) in [(false, free), (true, fixed)] {
            let puzzle = puzzle("1x1", set, Rules { one_sided, ..ONCE }).unwrap();
            assert!(puzzle.obstacle().unwrap().ends_with(&format!("have {area}")), "{set}");
            assert!(puzzle.warnings().is_empty(), "{set}");
        }
    }
}

#[test]
fn a_count_that_is_cut_short_says_so() {
    let small = puzzle("4x4", "dominoes", REUSE).unwrap();
    for limit in 1..12 {
        let count = small.distinct_tilings().count(&Solver::new(), Some(limit)).unwrap();
        assert_eq!(count.to_string(), if limit > 9 { "9".to_owned() } else { format!("{limit}+") });
    }
    let (endless, solver) = (puzzle("12x12", "hexominoes", REUSE).unwrap(), Solver::new());
    let count =
        endless.distinct_tilings().count(&solver.timeout(Some(Duration::from_millis(20))), None);
    assert_eq!(count.unwrap().stopped_by(), Some(Stop::Timeout));
}

#[test]
fn distinct_samples_favour_no_class() {
    // The nine classes have from 2 to 8 tilings.
    let puzzle = puzzle("4x4", "dominoes", REUSE).unwrap();
    let mut times = HashMap::new();
    for sample in puzzle.distinct_tilings().samples(&Solver::new(), 1).take(1800) {
        *times.entry(sample.unwrap()).or_insert(0) += 1;
    }
    assert!(times.len() == 9 && times.values().all(|it| (150..250).contains(it)), "{times:?}");
}

/// A count adds up symmetric tilings, and a listing compares whole ones. Here many copies of a
/// piece fall into cycles of several lengths, on boards too large for brute force.
#[test]
fn a_distinct_count_is_the_length_of_its_listing() {
    let cases = [
        ("4x4", "D 4|##|o 8|#"),
        ("5x5", "O 4|##|##|o 9|#"),
        ("3x3x3", "O 3|##|##|o 15|#"),
        ("2x2x4", "A 2|##|#||.#|B 2|##|#||.|#"),
    ];
    for (board, pieces) in cases {
        let (puzzle, mut listed) = (puzzle(board, pieces, ONCE).unwrap(), 0);
        let end = puzzle.distinct_tilings().for_each(&Solver::new(), |_| {
            listed += 1;
            ControlFlow::Continue(())
        });
        assert!(end.is_ok() && listed > 0, "{board}");
        assert_eq!(counts(&puzzle)[1], listed.to_string(), "{board}");
    }
}
