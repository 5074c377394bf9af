//! Canonical forms, duplicates, shuffles and true candidates.

mod candidates;
mod canonical;
#[cfg(feature = "cli")]
mod commands;
mod shuffle;

use dlxs::craft::{Generated, Generator};
use dlxs::{Grid, Shape, Solver};

const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn made(shape: &Shape, count: u64) -> Vec<Generated> {
    let generator = Generator::new(1).shape(shape.clone());
    generator.puzzles(&Solver::new().threads(1), count).map(Result::unwrap).collect()
}

fn shape(size: usize, rules: &str) -> Shape {
    Shape::with_size(size).unwrap().with_rules(rules).unwrap()
}

/// A puzzle without its first few clues.
fn loosened(puzzle: &Grid, count: usize) -> Grid {
    let mut digits = puzzle.digits().to_vec();
    digits.iter_mut().filter(|digit| **digit != 0).take(count).for_each(|digit| *digit = 0);
    Grid::new(puzzle.shape(), &digits).unwrap()
}
