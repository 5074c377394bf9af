//! A record's other columns, and what it claims about its puzzle.

use dlxs::formats::{ReadOptions, Reader};

use crate::formats::support::*;

/// The first record's columns as `name=value`, with `:=` before JSON text.
fn columns(file: String) -> Vec<String> {
    let mut reader = Reader::from_bytes(file, &ReadOptions::new());
    let columns = reader.next_record().unwrap().unwrap().columns();
    columns
        .iter()
        .map(|c| format!("{}{}{}", c.name(), if c.is_json() { ":=" } else { "=" }, c.value()))
        .collect()
}

/// Each record's claimed solution and count, with `-` for no claim.
fn claims(file: String) -> Vec<String> {
    let (mut reader, mut claims) = (Reader::from_bytes(file, &ReadOptions::new()), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        let solution = record
            .claimed_solution()
            .map(|claim| claim.map_or(BROKEN.to_owned(), |grid| grid.to_string()));
        let count = record.claimed_count().unwrap_or("-".into());
        claims.push(format!("{} {count}", solution.as_deref().unwrap_or("-")));
    }
    claims
}

#[test]
fn columns_keep_their_names_and_text() {
    assert_eq!(
        columns(format!("Id;Puzzle;Note;\n7;{A};\"a;\"\"b\"\"\n…\";\n")),
        ["Id=7", "Note=a;\"b\"\n…"]
    );
    assert_eq!(columns(format!("puzzle,a,b\n{A},\" x\", \" y\"\n")), ["a= x", "b= y"]);
    assert_eq!(columns(format!("x y,{A},=1+1\n")), ["column1=x y", "column3==1+1"]);
    assert_eq!(columns(format!("ab12  {A} 2.5\n")), ["column1=ab12", "column3=2.5"]);
    assert_eq!(
        columns(format!(
            "{{\"id\":12345678901234567890,\"puzzle\":\"{A}\",\"tags\":[1,\n 2],\"by\":\"\\u00e9\\\"\"}}"
        )),
        ["id:=12345678901234567890", "tags:=[1,2]", "by=é\""]
    );
    assert_eq!(columns(format!("<opensudoku><game data='{A}' note='a&amp;b'/>")), ["note=a&b"]);
    assert_eq!(columns(format!("{A}\n")), [""; 0]);
}

#[test]
fn solutions_and_counts_are_claims() {
    let (solved, short) = (format!("{SOLVED_A} -"), &SOLVED_A[1..]);
    assert_eq!(
        claims(format!("{A},{SOLVED_A}\n{A},{SOLVED_A}\n{A},{short}\n{A},none\n{A},\n{A},3\n")),
        [&solved, &solved, "invalid -", "invalid -", "- -", "- -"]
    );
    assert_eq!(
        claims(format!("{A}:1:{SOLVED_A}\n{A}:838\n{A}:0\n")),
        [&format!("{SOLVED_A} 1"), "- 838", "- 0"]
    );
    assert_eq!(
        claims(format!("answer,question,count\n{SOLVED_A},{A},2+\n,{A},\n")),
        [&format!("{SOLVED_A} 2+"), "- -"]
    );
    assert_eq!(claims(format!("puzzle,solutions\n{A},17\n")), ["- 17"]);
    assert_eq!(claims(format!("puzzle,solution\n{A},123\n{A},{SOLVED_A}\n"))[1], solved);
    assert_eq!(claims(format!("x,y\n{A},{SOLVED_A}\n")), [solved.as_str()]);
    let rows = lists(SOLVED_A, "[@,@,@,@,@,@,@,@,@]", "", ",");
    assert_eq!(
        claims(format!(
            "{{\"puzzle\":\"{A}\",\"solution\":[{rows}]}}\n{{\"puzzle\":\"{A}\",\"solution\":null,\"count\":\"0\"}}\n"
        )),
        [&solved, "- 0"]
    );
}

#[test]
fn two_columns_of_puzzles_need_a_choice() {
    let (table, list) = (format!("easy,hard\n{A},{B}\n"), format!("{A} {B}\n"));
    let object = format!("{{\"easy\":\"{A}\",\"hard\":\"{B}\"}}\n");
    let column = |column| ReadOptions::new().column(column);
    check(table.clone(), &[], &["\"easy\" and \"hard\" both hold puzzles; choose with --column"]);
    check(object.clone(), &[BROKEN], &["--column"]);
    for file in [&table, &object] {
        check_with(file.clone(), &column("HARD"), &[B], &[]);
    }
    for file in [&table, &object, &list] {
        check_with(file.clone(), &column("2"), &[B], &[]);
    }
    check_with(
        table,
        &column("medium"),
        &[],
        &["no column is called \"medium\"; there are \"easy\", \"hard\""],
    );
    check_with(format!("solution,puzzle\n{SOLVED_A},{A}\n"), &column("solution"), &[SOLVED_A], &[]);
    check_with(format!("mine\n{A}\n"), &column("mine"), &[A], &[]);
}
