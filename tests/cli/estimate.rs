//! `count --estimate`.

use crate::cli::support::*;

#[test]
fn a_count_that_finishes_is_printed_as_usual() {
    dlxs("count --estimate --seed 1 --timeout 60", &[SIX, CLASH, SHORT])
        .gives(2, &["6", "0", "invalid"]);
}

#[test]
fn an_estimate_has_an_interval_and_is_no_timeout() {
    let empty = ".".repeat(256);
    let run =
        dlxs("count --estimate --timeout 0.2", &[&empty]).says("the exact count").says("--seed");
    let words: Vec<f64> = run
        .out
        .strip_prefix('~')
        .unwrap()
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(matches!(words[..], [value, low, high] if low <= value && value <= high), "{run:?}");
    assert_eq!(run.code, 0);

    let run = dlxs("count --estimate --timeout 0.2 --format jsonl", &[&empty]);
    let row: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((&row["status"], &row["exact"]), (&"estimated".into(), &false.into()));
    assert!(["estimate", "low", "high"].iter().all(|&column| row[column].is_string()), "{row}");
}

#[test]
fn a_seed_needs_an_estimate_and_an_estimate_is_of_the_whole() {
    for args in ["--seed 1", "--seed 1 --limit 2", "--estimate --limit 2", "--estimate --part 1/2"]
    {
        dlxs(&format!("count {args}"), &[SIX]).gives(2, &[]).says("Usage");
    }
}
