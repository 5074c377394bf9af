use std::fs;

use assert_cmd::Command;

use crate::collection::*;

const OTHER: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Runs the binary, and gives its exit code, standard output and standard error.
fn dlxs(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dlxs"));
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn dedupe_keeps_first_records_as_they_came_and_accounts_for_the_rest() {
    let copy = dlxs("shuffle --seed 1", TEXTBOOK).1;
    let input = format!("id,puzzle\na,{TEXTBOOK}\nb,{copy}c,123\nd,{OTHER}\n");
    let (code, kept, message) = dlxs("dedupe", &input);
    assert_eq!((code, kept), (2, format!("id,puzzle\na,{TEXTBOOK}\nd,{OTHER}\n")));
    assert!(message.contains(":4: ") && message.contains("kept 2 of 3; dropped 1"), "{message}");
}

#[test]
fn dedupe_does_not_join_sizes_that_would_not_read_back() {
    let (code, kept, message) = dlxs(&format!("dedupe {OTHER} 1..4.41.2..3.3.."), "");
    assert_eq!((code, kept.trim()), (2, OTHER));
    assert!(message.contains("4x4 puzzles would not read back"), "{message}");
}

#[test]
fn dedupe_stops_if_it_cannot_know_all_that_is_barred() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.txt");
    let run = || dlxs(&format!("dedupe --against {}", path.display()), TEXTBOOK);
    assert_eq!((run().0, run().1), (2, String::new()));
    fs::write(&path, format!("{OTHER}\n{}\n", &TEXTBOOK[1..])).unwrap();
    assert_eq!((run().0, run().1), (2, String::new()));
    fs::write(&path, OTHER).unwrap();
    assert_eq!((run().0, run().1.trim()), (0, TEXTBOOK));
}

#[test]
fn shuffled_tables_read_back_with_their_solutions_on_any_threads() {
    let table = dlxs("generate 1500 --seed 1 --format csv", "").1;
    let shuffled = dlxs("shuffle --seed 2 --copies 2 --format csv -j1", &table).1;
    assert_eq!(shuffled, dlxs("shuffle --seed 2 --copies 2 --format csv -j3", &table).1);
    let column = shuffled.lines().next().unwrap().split(',').position(|it| it == "solution");
    let claimed = shuffled.lines().skip(1).map(|row| row.split(',').nth(column.unwrap()).unwrap());
    assert!(dlxs("solve", &shuffled).1.lines().eq(claimed));
    assert!(dlxs("dedupe", &shuffled).2.contains("kept 1500 of 3000"));
}

#[test]
fn a_record_that_has_no_answer_keeps_its_line() {
    let (code, forms, message) = dlxs("canonical --variant x", "1..4.41.2..3.3..");
    assert_eq!((code, forms.as_str()), (2, "invalid\n"));
    assert!(message.contains("only classic 4x4, 6x6 and 9x9 grids"), "{message}");
    let (code, lines, _) = dlxs("candidates", &format!("{}\n{TEXTBOOK}", "1".repeat(81)));
    assert_eq!((code, lines.lines().map(str::len).collect()), (1, vec!["none".len(), 729]));
}
