//! Each member of a collection, line of JSON Lines and row of a table is one record.

use crate::formats::support::*;

fn nested(puzzle: &str) -> String {
    format!("[{}]", lists(puzzle, "[@,@,@,@,@,@,@,@,@]", "0", ","))
}

#[test]
fn each_member_of_a_keyed_collection_is_a_record() {
    let (a, b) = (nested(A), nested(B));
    check(format!(r#"{{"grid":{a},"grid_2":{b}}}"#), &[A, B], &[]);
    assert_eq!(read(format!(r#"{{"1":{a},"2":{b},"last":"{C}"}}"#)).records, [A, B, C]);
    check(format!(r#"{{"board":{a},"hard_board":{b}}}"#), &[A, B], &[]);
    check(format!(r#"{{"x":["{A}","{SOLVED_A}"],"y":["{B}","{SOLVED_B}"]}}"#), &[A, B], &[]);
    check(format!("{{\n\"easy\": {a},\n\"hard\": {b}\n}}"), &[A, B], &[]);
    check(format!(r#"{{"puzzle1":{a},"solution1":"{SOLVED_A}","puzzle2":{b}}}"#), &[A, B], &[]);
    check(format!(r#"{{"mine":"{SOLVED_A}","yours":"{SOLVED_B}"}}"#), &[SOLVED_A, SOLVED_B], &[]);
    check(format!(r#"{{"{A}":"{SOLVED_A}","{B}":"{SOLVED_B}"}}"#), &[A, B], &[]);
    check(
        format!(r#"{{"title":"Mine","made":"2024-01-02","1":"{A}","2":"lost","3":"{C}"}}"#),
        &[A, BROKEN, C],
        &["not a puzzle"],
    );
    check(
        format!(r#"{{"easy":"{A}","fair":null,"hard":"{B}","evil":"{C}"}}"#),
        &[A, BROKEN, B, C],
        &["not a puzzle"],
    );
}

#[test]
fn what_is_left_of_a_key_tag_or_link_is_one_fault() {
    let link = format!("https://{}", "N4Ig".repeat(60));
    for file in [
        format!("{{\n\"0 \"{A}\",\n\"1\": \"{B}\",\n\"2\": \"{C}\"\n}}"),
        format!("<opensudoku><g{}\"/><game data='{B}'/><game data='{C}'/></opensudoku>", &A[20..]),
        format!("{link}\n{B}\n{C}\n"),
        format!("3x3::k:4096:[4096:{}\n{B}\n{C}\n", "4096:".repeat(79)),
    ] {
        assert_eq!(read(file.clone()).records, [BROKEN, B, C], "{file}");
    }
}

#[test]
fn a_line_of_json_lines_is_one_record() {
    for template in [
        r#"{"states":[MANY"S"],"puzzle":"P"}"#,
        r#"{"puzzle":"P","grids":["P","S"]}"#,
        r#"{"puzzle":"P","next_puzzle":"OTHER"}"#,
        r#"{"grid1":"P","grid2":"S"}"#,
        r#"{"input":{"text":"P"},"output":"S"}"#,
        r#"{"messages":[{"role":"user","content":"P"},{"role":"assistant","content":"S"}]}"#,
        r#"[7,"P","S"]"#,
        r#"{"x":"P","y":"S","wrong":"WRONG","worse":"WRONG"}"#,
    ] {
        let template = template
            .replace("OTHER", C)
            .replace("MANY", &"\"P\",".repeat(300))
            .replace("WRONG", &"1234567891".repeat(9)[..81]);
        let line = |puzzle, solution| template.replace('P', puzzle).replace('S', solution) + "\n";
        check(line(A, SOLVED_A) + &line(B, SOLVED_B), &[A, B], &[]);
    }
}

#[test]
fn a_labelled_solution_is_no_record_after_its_puzzle() {
    let grids = |puzzle, solution| {
        format!("Puzzle:\n{}\nSolution:\n{}\n", framed(puzzle), framed(solution))
    };
    check(grids(A, SOLVED_A) + &grids(B, SOLVED_B), &[A, B], &[]);
    check(
        format!("Puzzle\n{A}\nAnswer\n{SOLVED_A}\nPuzzle\n{B}\nAnswer\n{SOLVED_B}\n"),
        &[A, B],
        &[],
    );
    for template in [
        "Input: %\nOutput: &\n",
        "- puzzle: '%'\n  solution: '&'\n",
        "<puzzle>%</puzzle>\n<solution>&</solution>\n",
        "solution & puzzle %\n",
    ] {
        let pair = |puzzle, solution| template.replace('%', puzzle).replace('&', solution);
        check(pair(A, SOLVED_A) + &pair(B, SOLVED_B), &[A, B], &[]);
    }
    check(format!("board = {}\nsolved = {}\n", nested(A), nested(SOLVED_A)), &[A], &[]);
    check(format!("Solution: {SOLVED_A}\nSolution: {SOLVED_B}\n"), &[SOLVED_A, SOLVED_B], &[]);
    check(format!("{A}\nSolution count: 1\n{SOLVED_B}\n"), &[A, SOLVED_B], &[]);
}

#[test]
fn nothing_that_could_be_a_puzzle_passes_for_a_title() {
    let scrawled = B.replacen('.', "qq", 12);
    check(format!("Easy\n{A}\nNote: {scrawled}\n{C}\n"), &[A, BROKEN, C], &["3: "]);
    check(format!("a = {}; b = {}\n", nested(A), nested(B)), &[A, B], &[]);
    let file = format!("<opensudoku><gme data=\"{A}\"/></opensudoku>");
    assert_eq!(read(file).records, [A]);
}

#[test]
fn cells_listed_one_by_one_get_one_message() {
    let givens = || A.bytes().zip(0..).filter(|&(cell, _)| cell != b'.');
    let entries = |template: &str| {
        let entry = |(cell, at): (u8, u8)| {
            fill(template, &format!("{}{}{}", at / 9, at % 9, cell - b'0'), "")
        };
        String::from_iter(givens().map(entry))
    };
    check(format!("row,column,digit\n{}", entries("@,@,@\n")), &[], &["one by one"]);
    check(
        format!("<grid>\n{}</grid>", entries("<cell r='@' c='@'>@</cell>\n")),
        &[],
        &["one by one"],
    );
    check(
        format!("{{\"cells\":[{}]}}", entries(r#"{"x":@,"y":@,"v":@},"#)),
        &[BROKEN],
        &["one by one"],
    );
}
