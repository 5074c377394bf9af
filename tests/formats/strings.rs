//! Batches of strings, as a front end has them.

use std::ops::ControlFlow;

use dlxs::jobs::{self, Reading};
use dlxs::{Monitor, Solver};

fn verdicts(reading: &str, texts: &[&str], mut solver: Solver) -> Vec<&'static str> {
    let intake = Reading::from_json(reading).unwrap().for_batch(texts).unwrap();
    let (job, mut words) = (jobs::named("check", "{}").unwrap(), Vec::new());
    intake.run(&*job, &mut solver, 0, (texts, &[]), &mut |_, row, _| {
        words.push(row.word);
        ControlFlow::Continue(())
    });
    words
}

#[test]
fn the_first_good_text_without_rules_fixes_the_size() {
    let texts = ["1..4", "................; cage 3 A1 A2", &".".repeat(36), "................"];
    let expected = ["invalid", "multiple", "multiple", "invalid"];
    assert_eq!(verdicts("{}", &texts, Solver::new()), expected);
}

#[test]
fn jigsaws_bring_their_own_regions() {
    let texts = [&".".repeat(81), "1...............|1112312233423444"];
    let words = verdicts(r#"{"variants": ["jigsaw"]}"#, &texts, Solver::new());
    assert_eq!(words, ["invalid", "multiple"]);
}

#[test]
fn the_search_that_judges_a_drawing_heeds_the_solver() {
    // Two clashing givens: the drawing can't matter, but only a search shows it.
    let drawn = include_str!("../fixtures/records/drawn-line.json");
    let drawn = drawn.replacen("{}", r#"{"value": 1, "given": true}"#, 2);
    assert_eq!(verdicts("{}", &[&drawn], Solver::new()), ["none"]);
    let monitor = Monitor::new();
    monitor.cancel();
    assert_eq!(verdicts("{}", &[&drawn], Solver::new().monitor(monitor)), ["invalid"]);
}
