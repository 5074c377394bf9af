use std::collections::HashSet;
use std::time::Duration;

use dlxs::Stop;
use dlxs::collection::canonical;
use dlxs::craft::se::{self, Rating};
use dlxs::craft::{Difficulty, Error};

use crate::craft::*;

const PATTERN: &str =
    "..xxx.x...x...x.....x..x..x..x.....xx...x...xx.....x..x..x..x.....x...x...x.xxx..";

fn pattern(cells: &str) -> Vec<bool> {
    cells.bytes().map(|cell| cell != b'.').collect()
}

fn ratings(least: u8, most: u8) -> std::ops::RangeInclusive<Rating> {
    Rating::from_tenths(least)..=Rating::from_tenths(most)
}

/// Makes puzzles, and checks that they are unique and not equivalent.
fn make_distinct(generator: &Generator, count: u64) -> Vec<Generated> {
    let made = make(generator, count);
    let mut classes = HashSet::new();
    for made in &made {
        let outcome = judge().run(made.puzzle(), Job::Solve).unwrap();
        assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(made.solution())));
        assert!(canonical(made.puzzle()).map_or(true, |class| classes.insert(class)));
    }
    assert_eq!(made.len() as u64, count);
    made
}

#[test]
fn few_clues_are_reached_by_search() {
    for made in make_distinct(&Generator::new(1).clues(17..=20), 2) {
        assert!(made.puzzle().clues() <= 20 && made.is_proven_minimal());
        assert_minimal(made.puzzle(), made.solution(), Symmetry::None);
    }
    let small = Generator::new(1).shape(Shape::with_size(6).unwrap()).clues(9..=9);
    assert_eq!(make_distinct(&small, 1)[0].puzzle().clues(), 9);
}

#[test]
fn many_clues_fill_the_range_and_keep_the_symmetry() {
    let made = make_distinct(&Generator::new(2).clues(36..=41).symmetry(Symmetry::Rotate90), 100);
    assert!(made.iter().all(|made| is_symmetric(made.puzzle(), Symmetry::Rotate90)));
    let counts: HashSet<usize> = made.iter().map(|made| made.puzzle().clues()).collect();
    assert_eq!(counts, [36, 37, 40, 41].into());
}

#[test]
fn puzzles_have_the_pattern_the_rating_and_the_grade() {
    let generator = Generator::new(3).pattern(&pattern(PATTERN)).rating(ratings(26, 30));
    for made in make_distinct(&generator.difficulty(Some(Difficulty::Intermediate)), 3) {
        assert_eq!(pattern(&made.puzzle().to_string()), pattern(PATTERN));
        let rating = se::rate(&mut judge(), [made.puzzle()]).remove(0).unwrap().rating();
        assert!(ratings(26, 30).contains(&rating) && made.rating() == Some(rating));
        assert_eq!(
            dlxs::craft::rate(&mut judge(), [made.puzzle()]),
            [Ok(Difficulty::Intermediate)]
        );
    }
}

#[test]
fn a_search_is_the_same_on_any_threads_and_engine_and_for_any_count() {
    let generator = Generator::new(4).pattern(&pattern(PATTERN));
    let all = make(&generator, 5);
    for (threads, engine, count) in [(3, Engine::Auto, 4), (1, Engine::Dlx, 1)] {
        let solver = Solver::new().threads(threads).engine(engine);
        let made: Vec<_> = generator.puzzles(&solver, count).map(Result::unwrap).collect();
        assert_eq!(made, all[..count as usize]);
    }
}

#[test]
fn a_search_ends_at_the_timeout() {
    let solver = Solver::new().threads(2).timeout(Some(Duration::from_millis(30)));
    for generator in [Generator::new(5).rating(ratings(119, 120)), Generator::new(5).clues(40..=50)]
    {
        let last = generator.puzzles(&solver, u64::MAX).last();
        assert_eq!(last, Some(Err(Error::Stopped(Stop::Timeout))));
    }
}

#[test]
fn the_plainly_impossible_is_refused() {
    let generator = || Generator::new(6);
    let two_empty_rows = pattern(&format!("{}{}", ".".repeat(18), "x".repeat(63)));
    for (generator, reason) in [
        (generator().clues(0..=16), "17 to 81 clues"),
        (generator().clues(82..=90), "17 to 81 clues"),
        (generator().clues(22..=23).symmetry(Symmetry::Rotate90), "sets of 4"),
        (generator().rating(ratings(0, 9)), "1.0 to 12.0"),
        (generator().pattern(&[true; 80]), "80 cells"),
        (generator().pattern(&two_empty_rows), "two rows of a band"),
        (generator().pattern(&pattern(PATTERN)).clues(30..=31), "25 clues"),
        (generator().pattern(&pattern(PATTERN)).symmetry(Symmetry::Mirror), "mirror"),
    ] {
        let errors: Vec<_> = generator.puzzles(&judge(), 9).map(Result::unwrap_err).collect();
        assert!(
            matches!(&errors[..], [Error::Unattainable(it)] if it.contains(reason)),
            "{errors:?}"
        );
    }
}
