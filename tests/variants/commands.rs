//! Variant puzzles on the command line.

use crate::variants::SOLVED;
use crate::variants::setters::{fpuzzles, link};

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
fn a_field_of_rules_adds_to_those_that_the_puzzle_brings() {
    for format in ["csv", "jsonl"] {
        let samurai = format!("{}; samurai; x; odd A1", ".".repeat(369));
        let table = run(&format!("check --format {format}"), &samurai).0;
        assert!(table.contains("x; samurai; odd A1"), "{table}");
        assert!(run("check --format jsonl", &table).0.contains(r#""x; samurai; odd A1""#));
    }
    let odd = link(&fpuzzles(r#""odd":[{"cell":"R1C1"}]"#));
    assert_eq!(run("count", &format!("puzzle,rules\n{odd},x\n")).0, "24\n");
}

#[test]
fn only_a_drawing_that_no_rule_accounts_for_is_in_doubt() {
    let line = r#"[{"lines":[["R1C1","R1C2"]]}]"#;
    let (count, warning) = run("count", &fpuzzles(&format!(r#""line":{line}"#)));
    assert!(count == "invalid\n" && warning.contains("drawings (line)"), "{warning}");
    let (count, warning) = run("count --ignore drawings", &fpuzzles(&format!(r#""line":{line}"#)));
    assert!(count == "288\n" && warning.contains("not applied"), "{warning}");
    let (count, warning) = run("count", &fpuzzles(&format!(r#""line":{line},"renban":{line}"#)));
    assert!(count == "144\n" && !warning.contains("not applied"), "{warning}");
}

#[test]
fn a_sheet_draws_each_rule_or_names_it_as_not_drawn() {
    let sheet = |rules: &str| run("solve --format svg", &format!("{SOLVED}; {rules}")).0;
    let drawing = |rules: &str| sheet(rules).split_once("scale(").unwrap().1.to_owned();
    let drawn = [
        "cage 8 A1 A2",
        "cage 9 A1 A2",
        "distinct A1 A2",
        "distinct A1 B2 C3 D4 E5 F6 G7 H8 I9",
        "sum 5 A1 A2",
        "sum 10 A1 A2",
        "sum 9 A2 B1",
        "sandwich 0 A1 A2 A3 A4 A5 A6 A7 A8 A9",
        "arrow 2 A1 A2 B3 B4",
        "thermometer A1 B2",
        "thermometer B2 A1",
        "palindrome A1 B2",
        "renban A1 B2",
        "whispers 5 A1 B2",
        "whispers 4 A1 B2",
        "between A1 B2 C3",
        "difference 1 A1 A2",
        "difference 2 A1 A2",
        "ratio 2 A1 A2",
        "odd A1",
        "even A1",
        "minimum A1 A2",
        "maximum A1 A2",
        "clone A1 E5",
        "quadruple 1 2 3 A1 A2 B1 B2",
    ];
    let drawings = std::collections::HashSet::<String>::from_iter(drawn.map(drawing));
    assert_eq!(drawings.len(), drawn.len());
    assert!(!sheet(&drawn.join("; ")).contains("not drawn"));
    let others = sheet("cage 9 A1 I9; sum 9 B2 C3; not-sum 5 A1 A2; not-sum 5 A2 A3; odd A1");
    assert!(others.contains("not drawn: cage, sum, not-sum<"), "{others}");
}
