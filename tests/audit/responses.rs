//! A model's answer, found in its text.

use dlxs::audit::{Answer, Verifier};
use dlxs::formats::Symbols;
use dlxs::{Grid, Job, Shape, Solver};

use crate::audit::common::*;

fn verdict(puzzle: &Grid, text: &str) -> &'static str {
    let answer = Answer::of_text(text, puzzle, &Symbols::default());
    let verdicts = Verifier::new().judge_each(&mut Solver::new().threads(1), [(puzzle, answer)]);
    verdicts[0].as_ref().unwrap().name()
}

/// Some cells, in rows of `size`, as models lay them out.
fn layouts(cells: &[String], size: usize) -> Vec<String> {
    let rows = |between: &str, row: &dyn Fn(usize, String) -> String| -> String {
        (1..).zip(cells.chunks(size)).map(|(n, cells)| row(n, cells.join(between))).collect()
    };
    let numbers = Vec::from_iter((1..=size).map(|n| n.to_string())).join(" | ");
    let band = |n: usize| if n.is_multiple_of(size.isqrt()) { "+---+---+\n" } else { "" };
    let letter = |n: usize| char::from(b'@' + n as u8);
    vec![
        cells.join(" "),
        format!("It is **{}**.", cells.join(" ")),
        cells.join(",\n  "),
        format!("<answer>{}</answer>", cells.join(",")),
        format!("The {size}x{size} grid is {}. That took 3 steps.", cells.join(" ")),
        format!("Answer: {}", rows(" ", &|_, row| format!("{row}\n"))),
        format!("```text\n{}```", rows(" ", &|n, row| format!("| {row} |\r\n{}", band(n)))),
        format!("[{}]", rows(", ", &|_, row| format!("[{row}], "))),
        rows(" ", &|n, row| format!("Row {n}: {row}\n")),
        rows(" ", &|n, row| format!("Row {n} {row}. ")),
        rows(", ", &|n, row| format!("- **Row {}**: {row} (sum 45) ✓\n\n", letter(n))),
        rows(" ", &|n, row| format!("Row {n}:\n{row}\n")),
        rows(" ", &|n, row| format!("{n}. {row}\n")),
        rows(" ", &|n, row| format!("{n}) {row}\n")),
        rows("** | **", &|_, row| format!("| **{row}** |\n")),
        format!("| | {numbers} |\n|---|\n{}", rows(" | ", &|n, row| format!("| {n} | {row} |\n"))),
        format!("{numbers}\n{}", rows(" ", &|n, row| format!("R{n} | {row}\n"))),
        format!(
            "\\begin{{array}}{{c}}\n{}",
            rows(" & ", &|_, row| format!("{row} \\\\ \\hline\n"))
        ),
        rows("</td><td>", &|_, row| format!("<tr><td>{row}</td></tr>\n")),
        format!("{{\"grid\": \"{}\"}}", rows(" ", &|_, row| format!("{row}\\n"))),
    ]
}

fn words(grid: &Grid) -> Vec<String> {
    grid.digits().iter().map(|&d| if d == 0 { ".".into() } else { d.to_string() }).collect()
}

#[test]
fn the_last_grid_is_the_answer_in_any_layout_and_size() {
    for size in [4, 6, 9, 16] {
        let shape = Shape::with_size(size).unwrap();
        let solved = Solver::new().run(&Grid::empty(&shape), Job::Solve).unwrap();
        let mut digits = solved.solution().unwrap().digits().to_vec();
        digits.reverse();
        let right = words(&Grid::new(&shape, &digits).unwrap());
        digits.iter_mut().skip(2).step_by(3).for_each(|digit| *digit = 0);
        let puzzle = Grid::new(&shape, &digits).unwrap();
        let (mut swapped, mut unfilled) = (right.clone(), right.clone());
        swapped.swap(2, 3);
        unfilled[2] = ".".into();
        let [right, echo, swapped, unfilled, short, lacks_row] =
            [&right[..], &words(&puzzle), &swapped, &unfilled, &right[1..], &right[size..]]
                .map(|cells| layouts(cells, size));
        for (layout, right) in right.iter().enumerate() {
            for (first, last, expected) in [
                ("", right, "right"),
                (&swapped[layout], right, "right"),
                (&short[layout], right, "right"),
                (&echo[layout], right, "right"),
                (right, &swapped[layout], "wrong"),
                (right, &unfilled[layout], "wrong"),
                (right, &lacks_row[layout], "malformed"),
            ] {
                let text =
                    format!("Step 1\n{first}\nWait, cell 3 needs 2 or 4:\n{last}\nDone in 2");
                assert_eq!(verdict(&puzzle, &text), expected, "{text}");
            }
            let text = format!("{right}\nSo:\n{}", short[layout]);
            assert_ne!(verdict(&puzzle, &text), "right", "{text}");
        }
    }
}

#[test]
fn what_stands_around_the_answer_does_not_change_it() {
    let rows = Vec::from_iter((0..9).map(|row| &SOLVED[row * 9..][..9])).join("\n");
    let column = |c: usize| String::from_iter(SOLVED.chars().skip(c).step_by(9));
    let columns = String::from_iter((0..9).map(|c| format!("Column {}: {}\n", c + 1, column(c))));
    let (puzzle, wrong) = (TEXTBOOK.parse().unwrap(), SOLVED.replacen("46", "64", 1));
    for (text, expected) in [
        (format!("Puzzle 7 {SOLVED} 100% sure"), "right"),
        (format!("It is {SOLVED}. 9 rows fit..."), "right"),
        (format!("{SOLVED}\nsolves {TEXTBOOK}"), "right"),
        (format!("{SOLVED}\nsolves {}", TEXTBOOK.replace('.', "-")), "right"),
        (format!("{}\n{rows}", TEXTBOOK.replace('.', "0")), "right"),
        (format!("Row 5 needs 2, 6, 5, 7, 9\n{rows}\nCheck row 1: 534678912"), "right"),
        (format!("{rows}\n\n{columns}"), "right"),
        (format!("{rows}\nA small one:\n{}", "123456\n".repeat(6)), "right"),
        (format!("{rows}\nIt is impossible to do otherwise."), "right"),
        (format!("<think>{SOLVED}</think><answer>{wrong}</answer>"), "wrong"),
        (format!("{SOLVED}; no, {wrong}"), "wrong"),
        (format!("{SOLVED} or {}", SOLVED.replacen('4', "x", 1)), "wrong"),
        (format!("You gave me {TEXTBOOK}"), "wrong"),
        (format!("Draft: {SOLVED}\nFinal: {}", &SOLVED[..40]), "malformed"),
        (format!("Draft: {SOLVED}\nFinal: {SOLVED}1"), "malformed"),
        (format!("{rows}\n534678912"), "malformed"),
        ("1234341221434321".into(), "malformed"),
        ("The puzzle has a unique solution.".into(), "malformed"),
        ("1".into(), "malformed"),
    ] {
        assert_eq!(verdict(&puzzle, &text), expected, "{text}");
    }
}

#[test]
fn a_text_may_say_that_there_is_no_solution() {
    let (clash, proper) = (format!("11{}", ".".repeat(79)), TEXTBOOK.parse().unwrap());
    let blank = "0".repeat(81);
    for text in ["none", "<answer>None</answer>", "Two 1s clash.\nSo it has no solution.", &blank] {
        assert_eq!(verdict(&clash.parse().unwrap(), text), "right", "{text}");
        assert_eq!(verdict(&proper, text), "wrong", "{text}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn verify_finds_the_responses_in_any_table() {
    let file = include_str!("model-answers.jsonl");
    let records = file.lines().map(|line| serde_json::from_str(line).unwrap());
    let records: Vec<serde_json::Value> = records.collect();
    let each = |line: &dyn Fn(&str, &str) -> String| -> String {
        let text = |record: &serde_json::Value, key| record[key].as_str().unwrap().to_owned();
        records.iter().map(|it| line(&text(it, "puzzle"), &text(it, "response")) + "\n").collect()
    };
    let files = [
        ("own", file.to_owned()),
        ("answer", file.replace("\"response\"", "\"answer\"")),
        ("text", file.replace("\"response\"", "\"text\"")),
        ("csv", format!("puzzle,completion\n{}", each(&|p, text| format!("{p},\"{text}\"")))),
        ("puzzles", each(&|puzzle, _| puzzle.into())),
        ("alone", each(&|_, text| format!("{{\"id\": 1, \"response\": {text:?}}}"))),
        ("alone.csv", format!("id,response\n{}", each(&|_, text| format!("1,\"{text}\"")))),
        ("lines", each(&|_, text| text.replace('\n', " "))),
    ];
    let files = files.each_ref().map(|(name, text)| (*name, &**text));
    for arguments in [
        "own",
        "own --answer-column response",
        "own --answer-column 2",
        "answer",
        "text",
        "csv",
        "puzzles own",
        "puzzles answer",
        "puzzles csv",
        "puzzles alone",
        "puzzles alone --answer-column response",
        "puzzles alone.csv",
        "puzzles lines",
    ] {
        let ran = dlxs(&Vec::from_iter(["verify"].into_iter().chain(arguments.split(' '))), &files);
        assert!(ran.code == 0 && ran.err.contains("10 of 10 puzzles"), "{arguments}: {ran:?}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_true_solution_never_stands_in_for_a_response() {
    let record = |rest: &str| format!(r#"{{"puzzle":"{TEXTBOOK}","solution":"{SOLVED}"{rest}}}"#);
    let rests = [r#","response":"Sorry""#, r#","response":null"#, "", r#","response":"unique""#];
    let file = lines(&rests.map(record).each_ref().map(|line| &**line));
    for arguments in [&["verify", "p"][..], &["verify", "p", "p"]] {
        let ran = dlxs(arguments, &[("p", &file)]);
        assert!(
            ran.err.contains("0 of 4 puzzles right (0.00%), 2 malformed, 2 missing"),
            "{ran:?}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn responses_with_no_grid_shift_no_others() {
    let puzzles = lines(&[TEXTBOOK; 4]);
    let rows = Vec::from_iter((0..9).map(|row| &SOLVED[9 * row..][..9])).join("\n");
    let (prose, tall) = (format!("I think that it must be {SOLVED}"), format!("\"Here:\n{rows}\""));
    let record = |rest: &str| format!(r#"{{"puzzle":"{TEXTBOOK}","solution":"{SOLVED}"{rest}}}"#);
    let rests = ["", r#","response":"No""#, &format!(r#","response":"{prose}""#)].map(record);
    let tagged = format!("<answer>{SOLVED}</answer>");
    for answers in [
        format!("id,response\na,Sorry\nb,\nc,{prose}\nd,{tall}\n"),
        format!("id,response\n1,Sorry\n2,I give up\n3,{prose}\n4,{prose}\n"),
        format!("response\nSorry\n\"\"\n{tall}\n{prose}\n"),
        lines(&[&rests[0], &rests[1], &rests[2], &rests[2]]),
        lines(&[&tagged[..12], &tagged[..30], &tagged, &tagged]),
    ] {
        let ran =
            dlxs(&["verify", "p", "a", "--format", "csv"], &[("p", &puzzles), ("a", &answers)]);
        let rights = Vec::from_iter(ran.out.lines().skip(1).map(|row| row.contains(",right")));
        assert_eq!(rights, [false, false, true, true], "{answers}: {ran:?}");
    }
    let own = lines(&[&rests[0], &rests[1], &rests[2]]);
    assert!(dlxs(&["verify", "p"], &[("p", &own)]).err.contains("1 of 3 puzzles right"));
}
