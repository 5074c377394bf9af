//! Variant puzzles on the command line.

use crate::SOLVED;
use crate::setters::{fpuzzles, link};

/// What a command prints, to standard output and to standard error.
fn run(arguments: &str, input: &str) -> (String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_dlxs"));
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn variants_combine_with_each_other_and_with_a_records_rules() {
    let empty = ".".repeat(16);
    assert_eq!(run("count --variant disjoint", &empty).0, "168\n");
    assert_eq!(
        run("count --variant x,disjoint", &empty).0,
        run("count", &format!("{empty}; x; disjoint")).0
    );
    assert_eq!(run("count --variant x", &fpuzzles(r#""odd":[{"cell":"R1C1"}]"#)).0, "24\n");
}

#[test]
fn tables_keep_each_records_rules() {
    let odd = link(&fpuzzles(r#""odd":[{"cell":"R1C1"}]"#));
    let diagonals = link(&fpuzzles(r#""diagonal+":true,"diagonal-":true"#));
    let orders = [
        (format!("{odd}\n{diagonals}\n{SOLVED}\n"), "144\n48\n1\n"),
        (format!("{SOLVED}\n{odd}\n{diagonals}\n"), "1\n144\n48\n"),
    ];
    for (input, counts) in orders {
        for format in ["csv", "jsonl"] {
            let table = run(&format!("solve --format {format}"), &input).0;
            assert_eq!(run("count", &table).0, counts, "{table}");
        }
    }
}

#[test]
fn only_a_drawing_that_no_rule_accounts_for_gets_a_warning() {
    let line = r#"[{"lines":[["R1C1","R1C2"]]}]"#;
    let (count, warning) = run("count", &fpuzzles(&format!(r#""line":{line}"#)));
    assert!(count == "288\n" && warning.contains("not applied"), "{warning}");
    let (count, warning) = run("count", &fpuzzles(&format!(r#""line":{line},"renban":{line}"#)));
    assert!(count == "144\n" && !warning.contains("not applied"), "{warning}");
}
