//! Records whose rules, or which themselves, are easily lost on the way in.

use crate::cli::support::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records");

const KILLER: &str =
    "154682973637941852289375146513267489946853217872194635391528764425716398768439521";

#[test]
fn each_file_has_its_right_answers() {
    for (command, file, answers, code, message) in [
        ("count", "written-rules.txt", "48 48 48 48 invalid invalid 0 24 48 48 48", 2, "`cage`"),
        ("dedupe", "killers-with-ids.txt", "", 2, "dropped 0 equivalent"),
        ("check --symbols 0-F --box 4x4", "hex-with-rule.txt", "unique", 0, ""),
        ("check", "hex-with-rule.txt", "unique", 0, ""),
        ("solve", "killer-cage-list.json", KILLER, 0, ""),
        ("check", "samurai-five-grids.json", "unique", 0, ""),
        ("count", "cage-of-zero.json", "288", 0, ""),
        ("count", "given-as-one.json", "72", 0, ""),
        ("count", "rule-as-one.json", "24", 0, ""),
        ("count", "drawn-line.json", "invalid", 2, "drawings (line)"),
        ("count", "fog.json", "288", 0, ""),
        ("check", "f-puzzles-prose-rule.json", "multiple", 1, "rules in prose"),
        ("check", "keyed-second-short.json", "unique invalid", 2, "too short"),
        ("check", "bench-short-link.jsonl", "unique unique unique", 0, ""),
        ("check", "bench-one-record.json", "unique", 0, ""),
        ("check", "bench-mixed-sizes.jsonl", "unique unique unique", 0, ""),
        ("check", "bare-fpuz.txt", "unique", 0, ""),
        ("check", "sudokumaker-link.txt", "invalid", 2, "SudokuMaker"),
        ("check", "lisudoku-link.txt", "invalid", 2, "lisudoku"),
        ("check", "sudoku-coach.txt", "invalid", 2, "Sudoku Coach"),
        ("check", "penpa-link.txt", "invalid", 2, "Penpa+"),
    ] {
        let run = Folder::new().command(command).arg(format!("{FOLDER}/{file}")).output().unwrap();
        let run = Run::from(run).says(message);
        let found = (run.out.trim_end().replace('\n', " "), run.code, run.err.is_empty());
        assert_eq!(found, (answers.into(), code, message.is_empty()), "{file}: {}", run.err);
    }
}

#[test]
fn an_argument_that_is_a_bad_puzzle_or_a_link_is_no_missing_file() {
    for (argument, message) in [
        ("1..4.41.2..3.3.", "too short"),
        (".Shape~4x6", "one square grid"),
        ("................; thermo A1 A2", "`thermometer`"),
        ("https://sudokupad.app/abc123", "only names a puzzle"),
        ("https://example.com/daily", "example.com"),
    ] {
        let run = Folder::new().command("count").arg(argument).output().unwrap();
        Run::from(run).gives(2, &["invalid"]).says(message);
    }
    for file in ["20240101-120000.txt", "2024/01/0123456789"] {
        dlxs(&format!("count {file}"), &[]).gives(2, &[]).says("No such file");
    }
}

#[test]
fn whatever_writes_a_puzzle_keeps_its_rules() {
    let (open, count) = (".".repeat(81), |text: &str| dlxs("count --limit 1000", &[text]).out);
    let jigsaw = "1...............; regions AAABABBBCCDDCCDD".to_owned();
    for puzzle in
        [format!("{SIX}; x"), format!("{SIX}; cage 8 A3 A4"), jigsaw, "1...........3..2".into()]
    {
        for command in ["candidates", "check --keep multiple", "check --keep none", "check"] {
            for format in ["line", "grid", "csv", "jsonl"] {
                let written = dlxs(&format!("{command} --format {format}"), &[&puzzle]).out;
                if written.len() > 60 {
                    assert_eq!(count(written.trim_end()), count(&puzzle), "{written}");
                }
            }
        }
    }
    let smaller = dlxs(
        "minimize",
        &[&dlxs("solve", &[&format!("{open}; antiking")]).out.replace('\n', "; antiking")],
    );
    assert_eq!(count(&smaller.out), "1\n", "{}", smaller.out);
}
