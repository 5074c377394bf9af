use std::time::Duration;

use dlxs::craft::se::{Rating, Technique};
use dlxs::craft::{Error, Generator};
use dlxs::{Monitor, Shape, Stop, Variant};

use crate::rating::*;

#[test]
fn ratings_are_sudoku_explainers() {
    for (puzzle, rating, technique) in rated() {
        let rated = rate(&puzzle);
        let found = (rated.to_string(), rated.technique().unwrap().name());
        assert_eq!(found, (rating.to_owned(), technique), "{puzzle}");
    }
    let full = rate(&grid(TEXTBOOK_SOLVED));
    assert_eq!((full.to_string().as_str(), full.technique()), ("0.0", None));
}

#[test]
fn equivalent_puzzles_rate_alike() {
    const ORDER: [usize; 9] = [7, 6, 8, 1, 2, 0, 5, 3, 4];
    for made in Generator::new(3).puzzles(&solver(), 300) {
        let puzzle = made.unwrap().puzzle().clone();
        let moved = |cell: usize| puzzle.digits()[9 * ORDER[cell % 9] + ORDER[8 - cell / 9]];
        let renamed =
            |digit: u8| digit.checked_sub(1).map_or(0, |d| ORDER[usize::from(d)] as u8 + 1);
        let digits: Vec<u8> = (0..81).map(moved).map(renamed).collect();
        let twin = Grid::new(&Shape::CLASSIC, &digits).unwrap();
        assert_eq!(rate(&twin).rating(), rate(&puzzle).rating(), "{puzzle}");
    }
}

#[test]
fn only_unique_classic_puzzles_are_rated() {
    let antiknight = Shape::CLASSIC.and_variant(Variant::AntiKnight).unwrap();
    let small = Shape::with_size(6).unwrap();
    let puzzles =
        [grid(TWO_ENDINGS), grid(CLASHING), Grid::empty(&antiknight), Grid::empty(&small)];
    let errors =
        [Error::Multiple, Error::NoSolution, Error::Ungraded(antiknight), Error::Ungraded(small)];
    assert_eq!(se::rate(&mut solver(), &puzzles), errors.clone().map(Err));
    for (puzzle, error) in puzzles.iter().zip(errors) {
        assert_eq!(se::explain(&mut solver(), puzzle).err().as_ref(), Some(&error));
    }
    let errors = [Error::Multiple, Error::NoSolution, Error::Multiple, Error::Multiple];
    assert_eq!(puzzles.map(|puzzle| se::hint(&mut solver(), &puzzle, None)), errors.map(Err));
}

#[test]
fn steps_that_are_cut_short_leave_a_bound() {
    let monitor = Monitor::new();
    let mut solver = solver().monitor(monitor.clone()).timeout(Some(Duration::from_secs(3600)));
    let mut steps = se::explain(&mut solver, &grid(WORLDS_HARDEST)).unwrap();
    assert_eq!(steps.rated(), None);
    monitor.cancel();
    assert_eq!(steps.status(&mut solver), dlxs::Status::Unfinished(Stop::Cancelled));
    let rated = steps.rated().unwrap();
    assert_eq!((rated.to_string().as_str(), rated.stop()), ("8.5+", Some(Stop::Cancelled)));
    assert_eq!(rated.technique(), Some(Technique::DynamicChains));
}

#[test]
fn ratings_read_back() {
    for rating in (0..=u8::MAX).map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
    assert_eq!("7".parse(), Ok(Rating::from_tenths(70)));
    for text in ["", ".", "7.", ".5", "7.25", "-1", "7,2", "25.6", "9.6+", "+.5", "1.+"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
}
