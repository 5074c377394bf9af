use assert_cmd::Command;
use serde_json::{Value, json};

use crate::rating::*;

/// Runs the binary, and gives its exit code, standard output and standard error.
fn dlxs(arguments: &str, input: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dlxs"));
    let output = command.args(arguments.split(' ')).write_stdin(input.join("\n")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn rows(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn needing(technique: &str) -> String {
    rated().find(|it| it.2 == technique).unwrap().0.to_string()
}

#[test]
fn rate_answers_each_record() {
    let input = [&needing("x-wing"), TWO_ENDINGS, TEXTBOOK, CLASHING, TEXTBOOK_SOLVED];
    for threads in 1..=2 {
        let (code, output, _) = dlxs(&format!("rate --scale se -j{threads}"), &input);
        assert_eq!((code, output.as_str()), (1, "3.2\nmultiple\n1.2\nnone\n0.0\n"));
    }
    let row = rows(&dlxs("rate --scale se --format jsonl", &input[..1]).1).remove(0);
    assert_eq!([&row["rating"], &row["technique"]], [&json!(3.2), &json!("x-wing")]);
}

/// The puzzle is proved unique in microseconds, and rated in tenths of a second.
#[test]
fn a_rating_cut_short_is_a_bound() {
    let (code, output, message) = dlxs("rate --scale se --timeout 0.005", &[WORLDS_HARDEST]);
    assert!(output.ends_with("+\n") || output == "timeout\n", "{output}");
    assert!(code == 2 && message.contains("time"), "{message}");
    let (code, output, _) = dlxs("explain --scale se --timeout 0.005", &[WORLDS_HARDEST]);
    assert!(code == 2 && output.ends_with("\ntimeout\n"), "{output}");
    let arguments = "explain --scale se --timeout 0.005 --format jsonl";
    let (code, output, _) = dlxs(arguments, &[WORLDS_HARDEST]);
    assert_eq!((code, &rows(&output).pop().unwrap()["status"]), (2, &json!("timeout")));
}

#[test]
fn other_rules_are_refused() {
    for command in ["rate --scale se", "explain --scale se", "explain"] {
        let (code, output, message) = dlxs(&format!("{command} --variant antiknight"), &[TEXTBOOK]);
        assert!(code == 2 && output.ends_with("invalid\n"), "{output}");
        assert!(message.contains("antiknight"), "{message}");
    }
}

#[test]
fn explain_prints_the_steps_behind_the_rating() {
    let puzzle = needing("x-wing");
    let (code, output, _) = dlxs("explain --scale se", &[&puzzle]);
    assert!(code == 0 && output.ends_with("The rating is 3.2 (x-wing).\n"), "{output}");
    for (number, step) in (1..).zip(se::explain(&mut solver(), &grid(&puzzle)).unwrap()) {
        assert!(output.contains(&format!("\n{number:>3}. {step}\n")));
    }
    assert!(output.contains("The hardest step so far:"));
    let (code, output, _) = dlxs("explain --scale se", &[TWO_ENDINGS]);
    assert!(code == 1 && output.ends_with("\nmultiple\n"), "{output}");
}

#[test]
fn explain_gives_steps_as_data() {
    let input = [TEXTBOOK, TEXTBOOK_SOLVED, TWO_ENDINGS];
    let (code, output, _) = dlxs("explain --scale se --format jsonl", &input);
    let rows = rows(&output);
    let lines: Vec<_> = rows.iter().map(|row| row["line"].as_u64().unwrap()).collect();
    assert_eq!((code, lines), (1, [[1; 51].as_slice(), &[2, 3]].concat()));
    for (field, expected) in [
        ("step", json!(1)),
        ("technique", json!("hidden single")),
        ("rating", json!(1.2)),
        ("placed", json!({"cell": "A6", "digit": 8})),
        ("eliminated", json!([])),
        ("cells", json!(["A6"])),
        ("reason", json!("A6 = 8, the only place for it in box 2")),
    ] {
        assert_eq!(rows[0][field], expected);
    }
    let (code, graded, _) = dlxs("explain --format jsonl", &[TEXTBOOK]);
    assert_eq!((code, graded.lines().count()), (0, 51));
    assert!(graded.lines().next().unwrap().contains("E5 = 5, its only candidate"), "{graded}");
}

#[test]
fn hint_reads_a_position() {
    let hint = |entries: &str| dlxs(&format!("hint --entries {entries}"), &[TEXTBOOK]);
    let step = "hidden single (1.2): A6 = 8, the only place for it in box 2\n";
    assert_eq!(dlxs("hint", &[TEXTBOOK]), (0, step.into(), String::new()));
    assert_eq!(hint(TEXTBOOK_SOLVED), (0, "solved\n".into(), String::new()));
    let wrong = TEXTBOOK.replacen('.', "5", 1);
    assert_eq!(hint(&wrong), (1, "wrong entry: A3 is not 5\n".into(), String::new()));
    let row = rows(&hint(&format!("{wrong} --format jsonl")).1).remove(0);
    assert_eq!([&row["hint"], &row["cells"]], [&json!("wrong entry"), &json!(["A3"])]);

    let (code, output, message) = hint("12..34....1...4.");
    assert_eq!((code, output.as_str()), (2, "invalid\n"));
    assert!(message.contains("the entries have 16 cells, and the puzzle 81"), "{message}");
    let small = dlxs("hint --entries .3..............", &["1..4.41.2..3.3.."]);
    assert_eq!(small, (1, "wrong entry: A2 is not 3\n".into(), String::new()));

    for entries in [&TEXTBOOK[1..], "puzzles/easy.txt", "no-such-file"] {
        let (code, output, message) = hint(entries);
        assert!(code == 2 && output.is_empty() && message.contains("--entries"), "{message}");
    }
}

#[test]
fn entries_in_a_doubtful_alphabet_are_not_judged() {
    let puzzle = include_str!("../../puzzles/16x16.txt").lines().next().unwrap();
    let (code, output, message) = dlxs(&format!("hint --entries 1{}", ".".repeat(255)), &[puzzle]);
    assert_eq!((code, output.as_str()), (2, "invalid\n"));
    assert!(message.contains("must repeat the givens"), "{message}");
    assert_eq!(dlxs(&format!("hint --entries {puzzle}"), &[puzzle]).0, 0);
}
