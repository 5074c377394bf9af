//! Puzzles with cages or regions of their own, and the constraints that a puzzle can spare.

use std::collections::HashSet;

use dlxs::craft::{Error, Minimizer, redundant_constraint};
use dlxs::{Cell, Condition};

use crate::craft::*;

fn is_connected(cells: &[Cell]) -> bool {
    let touch = |a: Cell, b: Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1;
    let mut found = HashSet::from([cells[0]]);
    for &cell in cells.iter().cycle().take(cells.len().pow(2)) {
        if found.iter().any(|&other| touch(cell, other)) {
            found.insert(cell);
        }
    }
    found.len() == cells.len()
}

#[test]
fn killers_are_unique_and_covered_by_connected_cages() {
    for size in [4, 6, 9] {
        let shape = Shape::with_size(size).unwrap();
        for made in make(&Generator::new(5).shape(shape).killer(true), 3) {
            let (puzzle, cages) = (made.puzzle(), made.puzzle().shape().constraints());
            assert_minimal(puzzle, made.solution(), Symmetry::None);
            assert_eq!(puzzle.clues(), 0);
            assert!(cages.iter().all(|it| matches!(it.condition(), Condition::Cage(_))));
            assert!(cages.iter().all(|it| it.cells().len() <= 5 && is_connected(it.cells())));
            let cells = Vec::from_iter(cages.iter().flat_map(|it| it.cells()));
            assert_eq!([cells.len(), HashSet::<_>::from_iter(&cells).len()], [size * size; 2]);
            assert!(cages.len() * 2 <= size * size);
        }
    }
}

#[test]
fn each_jigsaw_has_connected_regions_of_its_own() {
    let made = make(&Generator::new(5).jigsaw(true), 6);
    assert_eq!(HashSet::<_>::from_iter(made.iter().map(|it| it.puzzle().shape())).len(), 6);
    for made in made {
        assert_minimal(made.puzzle(), made.solution(), Symmetry::None);
        let (shape, rules) = (made.puzzle().shape(), made.puzzle().shape().rules());
        let labels = rules.strip_prefix("regions ").unwrap().as_bytes();
        for label in b'A'..=b'I' {
            let cells = (0..81).filter(|&cell| labels[cell] == label).map(|cell| shape.cell(cell));
            assert!(is_connected(&Vec::from_iter(cells)), "{rules}");
        }
    }
}

#[test]
fn drawn_rules_depend_on_the_seed_alone() {
    let small = Generator::new(2).shape(Shape::with_size(6).unwrap());
    let jigsaw = small.clone().jigsaw(true);
    for generator in [small.killer(true), jigsaw.clone().clues(12..=12), jigsaw] {
        let other = generator.puzzles(&judge().threads(2), 4).collect::<Result<Vec<_>, _>>();
        assert_eq!(make(&generator, 3), other.unwrap()[..3]);
    }
}

#[test]
fn minimizing_leaves_only_the_cages_that_are_needed() {
    let (shape, mut solver) = (Shape::with_size(6).unwrap(), Solver::new());
    for made in make(&Generator::new(3).shape(shape.clone()).killer(true), 4) {
        let whole = made.puzzle();
        let spares = |puzzle: &Grid, cage| {
            let rest = puzzle.shape().constraints().iter().filter(|&it| it != cage).cloned();
            let rest = Grid::empty(&shape.clone().with_constraints(rest).unwrap());
            judge().run(&rest, Job::Check).unwrap().status() == Status::Unique
        };
        let first = whole.shape().constraints().iter().find(|&cage| spares(whole, cage));
        assert!(first.is_some());
        assert_eq!(redundant_constraint(&mut solver, whole), Ok(first));

        let smaller =
            Minimizer::new(1).constraints(true).run(&mut solver, [whole]).remove(0).unwrap();
        let (puzzle, kept) = (smaller.puzzle(), smaller.puzzle().shape().constraints());
        assert_minimal(puzzle, &made.solution().reshaped(puzzle.shape()).unwrap(), Symmetry::None);
        assert_eq!(kept.len() + smaller.dropped().len(), whole.shape().constraints().len());
        for cage in kept {
            let rest = kept.iter().filter(|&it| it != cage).cloned();
            let rest = Grid::empty(&shape.clone().with_constraints(rest).unwrap());
            assert_eq!(judge().run(&rest, Job::Check).unwrap().status(), Status::Multiple);
        }
        assert_eq!(redundant_constraint(&mut solver, puzzle), Ok(None));
    }
    assert_eq!(redundant_constraint(&mut solver, &grid(TWO_ENDINGS)), Err(Error::Multiple));
}
