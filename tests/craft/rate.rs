use dlxs::craft::{Difficulty, Error, Generator, Scale, hint, rate};
use dlxs::{Grid, Shape};

use crate::craft::*;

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
    let generator = Generator::new(10).graded(true);
    let others = other_shapes().into_iter().flat_map(|it| make(&generator.clone().shape(it), 4));
    for made in make(&generator, 100).into_iter().chain(others) {
        let steps = dlxs::craft::explain(&mut judge(), made.puzzle(), Scale::Grades).unwrap();
        let grades = steps.map(|step| match step.technique() {
            "naked single" => Difficulty::Simple,
            "hidden single" => Difficulty::Easy,
            "guess" => Difficulty::Expert,
            _ => Difficulty::Intermediate,
        });
        assert_eq!(grades.max(), made.difficulty());
        assert_eq!(rate(&mut judge(), [made.puzzle()]), [Ok(made.difficulty().unwrap())]);
    }
}

#[test]
fn only_unique_puzzles_without_extra_rules_have_a_grade() {
    let caged = Shape::CLASSIC.with_rules("cage 3 A1 A2").unwrap();
    let mut puzzles = [TWO_ENDINGS, IMPOSSIBLE, TEXTBOOK_SOLVED, WORLDS_HARDEST].map(grid).to_vec();
    puzzles.insert(1, Grid::empty(&caged));
    let expected = [
        Err(Error::Multiple),
        Err(Error::Unexplained(caged)),
        Err(Error::NoSolution),
        Ok(Difficulty::Simple),
        Ok(Difficulty::Expert),
    ];
    assert_eq!(rate(&mut judge(), &puzzles), expected);
}

#[test]
fn a_small_grid_is_made_in_each_grade_that_it_has() {
    let generator = |size, grade| {
        Generator::new(2).shape(Shape::with_size(size).unwrap()).difficulty(Some(grade))
    };
    for &grade in Difficulty::ALL {
        let made = make(&generator(6, grade), 1);
        assert_eq!(rate(&mut judge(), [made[0].puzzle()]), [Ok(grade)]);
    }
    let made = Vec::from_iter(generator(4, Difficulty::Expert).puzzles(&Solver::new(), 1));
    assert!(matches!(made[..], [Err(Error::Exhausted { found: 0, .. })]), "{made:?}");
}

#[test]
fn hints_on_any_shape_are_true_and_lead_to_the_solution() {
    let mut reveals = 0;
    for shape in other_shapes() {
        for made in make(&Generator::new(4).shape(shape.clone()).graded(true), 2) {
            let (puzzle, solution, before) = (made.puzzle(), made.solution(), reveals);
            let hint = |marks: &[u32]| {
                let entries = Grid::with_candidates(&shape, marks).unwrap();
                hint(&mut judge(), puzzle, Some(&entries)).unwrap()
            };
            let mut marks = vec![(1 << shape.size()) - 1; shape.cells()];
            while let Some(step) = hint(&marks) {
                assert!(!step.is_mistake(), "{puzzle}: {step}");
                reveals += usize::from(step.technique() == "reveal");
                let earlier = marks.clone();
                for &(cell, digit) in step.eliminated() {
                    marks[shape.index(cell).unwrap()] &= !(1 << (digit - 1));
                }
                if let Some((cell, digit)) = step.placed() {
                    marks[shape.index(cell).unwrap()] = 1 << (digit - 1);
                }
                assert_ne!(marks, earlier, "{step}");
            }
            let mut blanks = (0..shape.cells()).filter(|&cell| puzzle.digits()[cell] == 0);
            assert!(blanks.clone().all(|cell| marks[cell] == solution.candidates(cell)));
            assert_eq!(reveals > before, made.difficulty() == Some(Difficulty::Expert));

            let last = blanks.next_back().unwrap();
            marks[last] = if marks[last] == 1 { 2 } else { 1 };
            let mistake = hint(&marks).unwrap();
            assert!(mistake.is_mistake() && mistake.cells() == [shape.cell(last)], "{mistake}");
        }
    }
    assert!(reveals > 0);
}

#[test]
fn a_puzzle_with_further_rules_gets_true_hints() {
    let small = Generator::new(4).shape(Shape::with_size(6).unwrap());
    let others = [Shape::latin(5).unwrap(), Shape::SAMURAI].map(|it| Generator::new(4).shape(it));
    for generator in [small.killer(true)].iter().chain(&others) {
        let made = make(generator, 1).remove(0);
        let step = hint(&mut judge(), made.puzzle(), None).unwrap().unwrap();
        let (cell, digit) = step.placed().unwrap();
        assert_eq!(made.solution().digits()[made.puzzle().shape().index(cell).unwrap()], digit);
    }
}
