use dlxs::craft::{Difficulty, Error, Generator, Scale, rate};
use dlxs::{Grid, Shape};

use crate::*;

#[test]
fn grades_are_those_that_qqwing_gives() {
    for line in include_str!("qqwing-grades.txt").lines() {
        let (puzzle, grade) = line.split_once(' ').unwrap();
        let grade = grade.parse::<Difficulty>().unwrap();
        assert_eq!(rate(&mut judge(), [&grid(puzzle)]), [Ok(grade)], "{puzzle}");
    }
}

#[test]
fn a_grade_is_that_of_the_hardest_step_in_the_explanation() {
    for made in make(&Generator::new(10).graded(true), 100) {
        let steps = dlxs::craft::explain(&mut judge(), made.puzzle(), Scale::Grades).unwrap();
        let grades = steps.map(|step| match step.technique() {
            "naked single" => Difficulty::Simple,
            "hidden single" => Difficulty::Easy,
            "guess" => Difficulty::Expert,
            _ => Difficulty::Intermediate,
        });
        assert_eq!(grades.max(), made.difficulty());
    }
}

#[test]
fn only_unique_classic_puzzles_have_a_grade() {
    let small = Shape::with_size(4).unwrap();
    let mut puzzles = [TWO_ENDINGS, IMPOSSIBLE, TEXTBOOK_SOLVED, WORLDS_HARDEST].map(grid).to_vec();
    puzzles.insert(1, Grid::empty(&small));
    let expected = [
        Err(Error::Multiple),
        Err(Error::Ungraded(small)),
        Err(Error::NoSolution),
        Ok(Difficulty::Simple),
        Ok(Difficulty::Expert),
    ];
    assert_eq!(rate(&mut judge(), &puzzles), expected);
}
