use std::ops::ControlFlow;
use std::time::Duration;

use dlxs::collection::{Error, candidates, fixes};
use dlxs::{Engine, Monitor, Stop};

use crate::collection::*;

/// Compares with a tally of all the solutions, listed one by one.
#[track_caller]
fn assert_true_candidates(puzzles: &[Grid], engine: Engine) {
    let mut solver = Solver::new().threads(1).engine(engine);
    let all = candidates(&mut solver, puzzles);
    let mut found_fixes = fixes(&mut solver, all.iter().flatten()).into_iter();
    for (puzzle, found) in puzzles.iter().zip(all) {
        let (shape, size) = (puzzle.shape(), puzzle.shape().size());
        let mut tally = vec![vec![0; size]; shape.cells()];
        let count = Solver::new().for_each_solution(puzzle, |solution| {
            let digits = solution.digits().iter();
            tally.iter_mut().zip(digits).for_each(|(cell, &d)| cell[usize::from(d) - 1] += 1);
            ControlFlow::Continue(())
        });
        let count = count.unwrap().at_least_u64().unwrap();
        let Ok(found) = found else {
            assert_eq!((found.err(), count), (Some(Error::NoSolution), 0), "{puzzle}");
            continue;
        };
        let mask = |cell: &Vec<u64>| (0..size).map(|bit| u32::from(cell[bit] > 0) << bit).sum();
        let masks: Vec<u32> = tally.iter().map(mask).collect();
        assert_eq!(found.masks().collect::<Vec<_>>(), masks, "{puzzle}");
        assert_eq!(found.is_unique(), count == 1);
        let options = (0..shape.cells()).flat_map(|cell| (0..size).map(move |bit| (cell, bit)));
        let fixes = options.filter(|&(cell, bit)| count > 1 && tally[cell][bit] == 1);
        let fixes: Vec<_> = fixes.map(|(cell, bit)| (shape.cell(cell), bit as u8 + 1)).collect();
        assert_eq!(found_fixes.next().unwrap().unwrap(), fixes, "{puzzle}");
    }
}

fn loose_puzzles(shape: &Shape, count: u64, most_dropped: usize) -> Vec<Grid> {
    let made = made(shape, count).into_iter().zip((0..=most_dropped).cycle());
    made.map(|(made, dropped)| loosened(made.puzzle(), dropped)).collect()
}

#[test]
fn classic_puzzles_have_the_candidates_of_their_solutions() {
    let mut puzzles = loose_puzzles(&Shape::CLASSIC, 600, 2);
    puzzles.push(grid(&TEXTBOOK.replacen('.', "1", 1)));
    puzzles.push(grid(&TEXTBOOK.replacen('.', "5", 1)));
    // Too many solutions for the first search.
    puzzles.extend(loose_puzzles(&Shape::CLASSIC, 10, 4));
    let mut masks = vec![0x1ff; 81];
    masks[9..].iter_mut().zip(&puzzles[1].digits()[9..]).for_each(|(mask, &digit)| {
        *mask = if digit == 0 { 0x1ff } else { 1 << (digit - 1) };
    });
    let top = made(&Shape::CLASSIC, 2)[1].solution().digits()[..9].to_vec();
    masks.iter_mut().zip(top).for_each(|(mask, digit)| *mask = 1 << (digit - 1) | 0b11);
    puzzles.push(Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap());
    assert_true_candidates(&puzzles, Engine::Auto);
    assert_true_candidates(&puzzles[2..3], Engine::Auto);
    assert_true_candidates(&puzzles[590..602], Engine::Dlx);
}

#[test]
fn so_do_other_shapes_and_rules_in_one_batch() {
    let rules = [(4, ""), (6, ""), (9, ""), (6, "x"), (6, "antiknight"), (6, "nonconsecutive")];
    let shapes = rules.map(|(size, rules)| shape(size, rules));
    let mut puzzles: Vec<Grid> = shapes.iter().flat_map(|it| loose_puzzles(it, 3, 2)).collect();
    puzzles.extend(["", "cage 3 A1 A2", "antiking"].map(|rules| Grid::empty(&shape(4, rules))));
    puzzles.push(grid("1..............2"));
    assert_true_candidates(&puzzles, Engine::Auto);
}

#[test]
fn a_sparse_grid_needs_no_count() {
    let puzzle = grid(&format!("1{}", ".".repeat(80)));
    let found = candidates(&mut Solver::new(), [&puzzle]).remove(0).unwrap();
    let sees_a1 = |cell: usize| cell < 9 || cell.is_multiple_of(9) || (cell < 27 && cell % 9 < 3);
    let expected = (1..81).map(|cell| if sees_a1(cell) { 0x1fe } else { 0x1ff });
    assert!(found.masks().skip(1).eq(expected));
}

#[test]
fn a_search_that_is_cut_short_gives_no_candidates() {
    let monitor = Monitor::new();
    monitor.cancel();
    let sparse = loosened(&grid(TEXTBOOK), 20);
    let cancelled = candidates(&mut Solver::new().monitor(monitor), [&sparse]).remove(0);
    assert_eq!(cancelled.err(), Some(Error::Stopped(Stop::Cancelled)));
    let mut hurried = Solver::new().timeout(Some(Duration::ZERO));
    let late = candidates(&mut hurried, [&grid("1..............2")]).remove(0);
    assert_eq!(late.err(), Some(Error::Stopped(Stop::Timeout)));
}
