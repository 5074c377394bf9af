use assert_cmd::Command;
use dlxs::formats::write::{Sheet, Value};

use crate::craft::*;

/// Runs the binary, and gives its exit code, standard output and standard error.
fn dlxs(arguments: &str, input: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dlxs"));
    let output = command.args(arguments.split(' ')).write_stdin(input.join("\n")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn generate_reports_the_seed_that_it_drew() {
    let (code, puzzles, message) = dlxs("generate 3", &[]);
    assert_eq!((code, puzzles.lines().count()), (0, 3));
    let seed = message.split(' ').nth(2).unwrap();
    let again = dlxs(&format!("generate 3 -j2 --seed {seed}"), &[]);
    assert_eq!(again, (0, puzzles.clone(), String::new()));
    assert_ne!(dlxs("generate 3", &[]).1, puzzles);
}

#[test]
fn generate_writes_tables_that_read_back() {
    let made = make(&Generator::new(1).graded(true), 1).remove(0);
    let (puzzle, solution, grade) = (made.puzzle(), made.solution(), made.difficulty().unwrap());
    let header = "puzzle,solution,clues,difficulty,proven_minimal\n";
    let row = format!("{puzzle},{solution},{},{grade},true\n", puzzle.clues());
    assert_eq!(dlxs("generate --seed 1 --format csv", &[]).1, format!("{header}{row}"));
    assert_eq!(dlxs("generate 0 --seed 1 --format csv", &[]).1, header);

    for (rules, check) in [
        ("--box 2x2 --symbols A-D", "check --minimal"),
        ("--regions 111122113222333324534444555564566666", "check --minimal --variant jigsaw"),
        ("--variant killer", "check --minimal"),
        ("--variant jigsaw", "check --minimal"),
        ("--variant jigsaw", "check --minimal --variant jigsaw"),
        ("--variant killer,jigsaw,x --box 2x3", "check --minimal"),
    ] {
        for format in ["csv", "jsonl"] {
            let (_, table, _) =
                dlxs(&format!("generate 2 --seed 1 --format {format} {rules}"), &[]);
            assert_eq!(dlxs(check, &[&table]).1, "minimal\nminimal\n", "{table}");
        }
    }
}

#[test]
fn drawn_rules_are_written_on_each_line() {
    for (variant, rule) in [("killer", "; cage "), ("jigsaw", "; regions ")] {
        let (code, lines, _) = dlxs(&format!("generate 2 --seed 1 --variant {variant}"), &[]);
        assert!(code == 0 && lines.lines().all(|line| line.contains(rule)), "{lines}");
        assert_eq!(dlxs("check", &[&lines]).1, "unique\nunique\n");
    }
    assert_eq!(dlxs("check --variant killer", &[TEXTBOOK]).0, 2);
}

#[test]
fn a_needless_constraint_is_named_and_dropped_on_request() {
    let bare = make(&Generator::new(1), 1).remove(0);
    let given = bare.puzzle().digits().iter().position(|&digit| digit != 0).unwrap();
    // Every grid obeys this rule.
    let rule = format!("distinct {}", Shape::CLASSIC.cell(given));
    let (bare, ruled) = (format!("{}\n", bare.puzzle()), format!("{}; {rule}\n", bare.puzzle()));
    assert_eq!(dlxs("check --minimal", &[&ruled]).1, "minimal\n");
    assert_eq!(dlxs("minimize", &[&ruled]).1, ruled);
    let (code, row, _) = dlxs("check --minimal --constraints --format jsonl", &[&ruled]);
    assert!(code == 1 && row.contains(&format!("the rule `{rule}` is not needed")), "{row}");
    assert_eq!(dlxs("minimize --constraints", &[&ruled]).1, bare);
    let row = dlxs("minimize --constraints --format jsonl", &[&ruled]).1;
    assert!(row.contains(&format!(r#""dropped":"{rule}""#)), "{row}");
}

#[test]
fn generate_says_why_it_cannot() {
    for (options, cause) in [
        (format!("--regions {IMPOSSIBLE_JIGSAW}"), "no 4x4 jigsaw grid obeys these rules"),
        ("--variant jigsaw,disjoint".into(), "can't have random regions"),
        ("--variant jigsaw,latin".into(), "can't have random regions"),
        ("--variant jigsaw,windoku".into(), "windoku needs square boxes"),
        ("--variant killer --clues 20".into(), "a killer has no givens"),
        ("--variant killer --symmetry flip".into(), "a killer has no givens"),
        ("--box 2x3 --rating 2.0".into(), "only classic 9x9 puzzles have Sudoku Explainer"),
        ("--variant antiknight --difficulty easy".into(), "no steps are known"),
    ] {
        let (code, output, message) = dlxs(&format!("generate 5 --seed 1 {options}"), &[]);
        assert_eq!((code, output.as_str()), (2, ""));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn rate_answers_each_record() {
    let (code, output, _) = dlxs("rate", &[TEXTBOOK, WORLDS_HARDEST]);
    assert_eq!((code, output.as_str()), (0, "simple\nexpert\n"));
    let (code, output, _) = dlxs("rate", &[TWO_ENDINGS, TEXTBOOK, CLASHING]);
    assert_eq!((code, output.as_str()), (1, "multiple\nsimple\nnone\n"));
    let (code, output, message) = dlxs("rate --variant antiknight", &[TEXTBOOK]);
    assert_eq!((code, output.as_str()), (2, "invalid\n"));
    assert!(message.contains(":1: no steps are known for 9x9 antiknight"), "{message}");
}

#[test]
fn minimize_answers_each_record_as_it_always_did() {
    let (code, output, _) = dlxs("minimize --seed 3", &[TWO_ENDINGS, TEXTBOOK, IMPOSSIBLE]);
    let smaller =
        ".3..........1.5....98....6.8...6...34....3..17...2.....6....28....4....5....8..7.";
    assert_eq!((code, output), (1, format!("multiple\n{smaller}\nnone\n")));
    let (code, output, _) = dlxs("minimize --seed 3 --format jsonl", &[TEXTBOOK]);
    assert_eq!(code, 0);
    assert!(output.contains(&format!(r#""minimized":"{smaller}","clues":"#)), "{output}");
}

#[test]
fn explain_shows_candidates_steps_and_the_end() {
    let expected = include_str!("explained-4x4.txt");
    assert_eq!(dlxs("explain", &["12..34....1...4."]), (0, expected.into(), String::new()));
}

#[test]
fn explain_tells_how_each_puzzle_ends() {
    for (puzzle, code, ending) in [
        (TEXTBOOK, 0, "51 steps and 0 guesses. The solution is unique, and the grade is simple.\n"),
        (WORLDS_HARDEST, 0, "the grade is expert.\n"),
        (TWO_ENDINGS, 0, "1 guess. There are other solutions too.\n"),
        (IMPOSSIBLE, 1, "The puzzle has no solution.\n"),
    ] {
        let (exit, output, _) = dlxs("explain", &[puzzle]);
        assert_eq!(exit, code);
        assert!(output.ends_with(ending), "{output}");
    }
    let (code, output, _) = dlxs("explain", &[TEXTBOOK, &TEXTBOOK[1..], TEXTBOOK]);
    assert_eq!(
        (code, output.matches("Solved").count(), output.matches("invalid").count()),
        (2, 2, 1)
    );
    let (code, output, _) = dlxs("explain --timeout 1e-9", &[WORLDS_HARDEST]);
    assert!(code == 2 && output.ends_with("timeout\n"), "{output}");
}

#[test]
fn watching_needs_a_terminal() {
    let (code, output, message) = dlxs("explain --watch", &[TEXTBOOK]);
    assert_eq!((code, output.as_str()), (2, ""));
    assert!(message.contains("needs a terminal"), "{message}");
}

#[test]
fn generate_takes_ranges_and_owns_up_to_a_timeout() {
    let (code, row, _) = dlxs("generate --seed 1 --clues 30 --rating 1.5- --format jsonl", &[]);
    assert!(code == 0 && row.contains(r#""clues":30,"#) && row.contains(r#""rating":"#), "{row}");
    let (code, puzzles, message) = dlxs("generate 9 --seed 1 --rating 12 --timeout 0.01", &[]);
    assert!(code == 2 && puzzles.is_empty() && message.contains("found 0 of 9"), "{message}");
    assert_eq!(dlxs("generate --clues 30-20", &[]).0, 2);
}

#[test]
fn a_sheet_is_well_formed_and_has_every_given() {
    let options = "generate 7 --seed 1 --box 2x2 --symbols WXYZ";
    let givens = dlxs(options, &[]).1.replace(['.', '\n'], "");
    let sheet = dlxs(&format!("{options} --format svg"), &[]).1;
    assert!(sheet.contains(r#"height="594mm""#), "{sheet}");
    let mut reader = quick_xml::Reader::from_str(&sheet);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    let drawn = sheet.split(r#""bold">"#).skip(1).map(|text| text.split('<').next().unwrap());
    assert_eq!(drawn.collect::<String>(), givens);

    let mut sheet = Sheet::new();
    sheet.add(None, Value::Text("<b>&"), &Default::default()).unwrap();
    assert!(sheet.to_string().contains(">1. &lt;b&gt;&amp;<"));
}

#[test]
fn generate_says_when_there_are_too_few_puzzles() {
    let (code, puzzles, message) = dlxs("generate 300 --seed 1 --box 2x2 --clues 16", &[]);
    assert_eq!((code, puzzles.lines().count()), (2, 288));
    assert!(
        message.contains("too few such puzzles turn up: after 288 different ones"),
        "{message}"
    );
}
