//! The sets in `puzzles/`: their answers are right, and their seeds still make them.

use std::fs;

use dlxs::craft::Generator;
use dlxs::{Grid, Job, Shape, Solver, Status, Variant};

use crate::craft::*;

fn lines(name: &str) -> Vec<String> {
    let text = fs::read_to_string(format!("{}/puzzles/{name}", env!("CARGO_MANIFEST_DIR")));
    text.unwrap().lines().map(str::to_owned).collect()
}

fn variant(variant: Variant) -> Shape {
    Shape::CLASSIC.and_variant(variant).unwrap()
}

/// The sets that come straight from a seed.
fn seeded_sets() -> [(&'static str, Shape, u64); 5] {
    [
        ("minimal", Shape::CLASSIC, 1),
        ("6x6", Shape::with_size(6).unwrap(), 4),
        ("16x16", Shape::with_size(16).unwrap(), 5),
        ("diagonal", variant(Variant::Diagonal), 6),
        ("windoku", variant(Variant::Windoku), 7),
    ]
}

#[test]
fn seeds_give_the_puzzles_that_they_always_gave() {
    for (name, shape, seed) in seeded_sets().into_iter().filter(|set| set.1.size() < 16) {
        let count = if shape == Shape::CLASSIC { 1000 } else { 5 };
        let made = make(&Generator::new(seed).shape(shape), count);
        let made: Vec<_> = made.iter().map(|made| made.puzzle().to_string()).collect();
        assert_eq!(made, lines(&format!("{name}.txt"))[..count as usize], "{name}");
    }
}

#[test]
fn each_puzzle_has_just_its_listed_solution() {
    let picked = ["easy", "hard"].map(|name| (name, Shape::CLASSIC, 0));
    for (name, shape, _) in seeded_sets().into_iter().chain(picked) {
        let shaped = |line: &String| Grid::new(&shape, grid(line).digits()).unwrap();
        let puzzles: Vec<Grid> = lines(&format!("{name}.txt")).iter().map(shaped).collect();
        let outcomes = Solver::new().run_batch(&puzzles, Job::Solve).into_iter().flatten();
        let unique = outcomes.filter(|outcome| outcome.status() == Status::Unique);
        let solutions: Vec<_> = unique.map(|it| it.solution().unwrap().to_string()).collect();
        assert_eq!(solutions, lines(&format!("{name}.solutions")), "{name}");
        assert_eq!(solutions.len(), puzzles.len(), "{name}");
    }
}

#[test]
fn each_improper_puzzle_has_its_listed_count() {
    let mut judge = judge();
    let count = |line: String| judge.run(&grid(&line), Job::Count).unwrap().count().to_string();
    let counts: Vec<_> = lines("multiple.txt").into_iter().map(count).collect();
    assert_eq!(counts, lines("multiple.counts"));
}
