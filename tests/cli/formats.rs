//! `--format` and `--keep-columns`.

use serde_json::{Value, json};

use crate::cli::support::*;

fn objects(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn csv_has_a_header_and_a_row_for_each_record() {
    dlxs("solve --format csv", &[UNIQUE, "", CLASH]).gives(
        1,
        &[
            "file,line,puzzle,status,solution,reason",
            &format!("<stdin>,1,{UNIQUE},unique,{SOLUTION},"),
            &format!("<stdin>,3,{CLASH},none,,the givens at A2 and A3 clash"),
        ],
    );
    dlxs("count --limit 3 --format csv", &[&TWO.replace('.', "0"), SIX]).gives(
        0,
        &[
            "file,line,puzzle,status,count,exact,reason",
            &format!("<stdin>,1,{TWO},multiple,2,true,"),
            &format!("<stdin>,2,{SIX},multiple,3,false,"),
        ],
    );
}

#[test]
fn jsonl_has_only_the_fields_that_apply_and_counts_as_strings() {
    let rows = objects(&dlxs("count --format jsonl", &[SIX, SHORT]));
    let counted = json!({
        "file": "<stdin>", "line": 1, "puzzle": SIX, "status": "multiple",
        "count": "6", "exact": true,
    });
    assert_eq!(rows[0], counted);
    assert_eq!((&rows[1]["status"], rows[1].get("count")), (&json!("invalid"), None));
    assert!(rows[1]["reason"].as_str().unwrap().contains("80"));

    let first = &objects(&dlxs("solve --first --format jsonl", &[TWO]))[0];
    assert_eq!(first["status"], "solved");

    let redundant = &objects(&dlxs("check --minimal --format jsonl", &[SOLUTION]))[0];
    assert_eq!((&redundant["status"], &redundant["minimal"]), (&json!("unique"), &json!(false)));
    assert_eq!(redundant["reason"], "the clue at A1 is not needed");
}

#[test]
fn all_has_a_row_for_each_solution_and_one_for_being_cut_short() {
    let rows = objects(&dlxs("solve --all --limit 2 --format jsonl", &[TWO, SIX]));
    let summary = |row: &Value| (row["line"].as_u64().unwrap(), row.get("solution").is_some());
    let expected = [(1, true), (1, true), (2, true), (2, true), (2, false)];
    assert_eq!(rows.iter().map(summary).collect::<Vec<_>>(), expected);
}

#[test]
fn every_format_reads_back() {
    let pencilmarks: String = UNIQUE
        .chars()
        .enumerate()
        .flat_map(|(cell, given)| {
            // The first blank can't be a 9, which leaves it neither a given nor wholly open.
            let allows = move |digit| given == digit || given == '.' && (cell, digit) != (2, '9');
            ('1'..='9').map(move |digit| if allows(digit) { digit } else { '.' })
        })
        .collect();
    let sixteen = |symbol: fn(usize) -> String, gap: &str| {
        let digit = |cell: usize| (cell / 16 % 4 * 4 + cell / 64 + cell) % 16;
        let cell = |cell| if cell % 19 == 5 { ".".to_owned() } else { symbol(digit(cell)) };
        (0..256).map(cell).collect::<Vec<_>>().join(gap)
    };
    let inputs = [
        ("", UNIQUE.to_owned()),
        ("", pencilmarks),
        ("", "1.34.4122143432.".to_owned()),
        ("", "12345.45612323156456423131264564531.".to_owned()),
        ("", sixteen(|digit| format!("{digit:X}"), "")),
        ("", sixteen(|digit| (digit + 1).to_string(), " ")),
        ("--regions aaababbbccddccdd", "1.3443212.43341.".to_owned()),
    ];
    for (options, puzzle) in inputs {
        let solutions = dlxs(&format!("solve {options}"), &[&puzzle, &puzzle]);
        assert_eq!(solutions.code, 0, "{puzzle}: {solutions:?}");
        for format in ["line", "grid", "csv", "jsonl"] {
            let written = dlxs(&format!("solve {options} --format {format}"), &[&puzzle, &puzzle]);
            let again = Folder::new().pipe(&format!("solve {options}"), &written.out);
            assert_eq!(again, solutions, "{}", written.out);
        }
    }
}

#[test]
fn a_jigsaw_table_carries_its_regions() {
    for format in ["csv", "jsonl"] {
        let args = format!("count --regions aaaabbbbccccdddd --format {format}");
        let table = dlxs(&args, &["................"]).out;
        Folder::new().pipe("count --variant jigsaw", &table).gives(0, &["576"]);
    }
}

#[test]
fn kept_columns_stay_text() {
    let table = [
        "id,puzzle,status,note",
        &format!("007,{UNIQUE},new,\"say \"\"hi\"\", twice\""),
        &format!("-1.5,{TWO},,=1+1"),
    ];
    dlxs("check --format csv --keep-columns", &table).gives(
        1,
        &[
            "file,line,puzzle,status,reason,id,input_status,note",
            &format!("<stdin>,2,{UNIQUE},unique,,007,new,\"say \"\"hi\"\", twice\""),
            &format!("<stdin>,3,{TWO},multiple,,-1.5,,'=1+1"),
        ],
    );
    let rows = objects(&dlxs("check --format jsonl --keep-columns", &table));
    assert_eq!((&rows[0]["id"], &rows[1]["note"]), (&json!("007"), &json!("=1+1")));
}

#[test]
fn kept_json_values_keep_their_types() {
    let record = json!({"id": 7, "puzzle": UNIQUE, "tags": ["a", null], "note": "8"}).to_string();
    let row = &objects(&dlxs("check --format jsonl --keep-columns", &[&record]))[0];
    assert_eq!(
        [&row["id"], &row["tags"], &row["note"]],
        [&json!(7), &json!(["a", null]), &json!("8")]
    );
}

#[test]
fn kept_columns_are_matched_by_name_and_never_dropped_in_silence() {
    let folder = Folder::new()
        .with("a.csv", &["id,puzzle,by", &format!("1,{UNIQUE},ann")])
        .with("b.csv", &["by,puzzle,year", &format!("bob,{UNIQUE},1999")]);
    let rows = [
        "file,line,puzzle,status,reason,id,by",
        &format!("a.csv,2,{UNIQUE},unique,,1,ann"),
        &format!("b.csv,2,{UNIQUE},unique,,,bob"),
    ];
    folder.run("check --format csv --keep-columns a.csv b.csv").gives(2, &rows).says("jsonl");
}

#[test]
fn a_file_name_is_no_formula() {
    let run = Folder::new().with("=A1", &[UNIQUE]).run("check --format csv =A1");
    assert!(run.out.contains("\n'=A1,1,"), "{run:?}");
}

#[test]
fn svg_is_one_image_with_a_figure_for_each_answer() {
    let figures =
        |run: &Run| (run.out.matches("<svg").count(), run.out.matches("font-size=\"3.5\"").count());
    let run = dlxs("solve --format svg -j2", &[UNIQUE, CLASH, SHORT, TWO]);
    assert_eq!((run.code, figures(&run)), (2, (1, 4)));
    assert!(run.out.contains(">2. none<") && run.out.contains(">3. invalid<"), "{run:?}");
    assert_eq!(figures(&dlxs("solve --all --format svg", &[SIX, TWO])), (1, 8));
    assert_eq!(figures(&dlxs("candidates --format svg", &[SIX, TWO])), (1, 2));

    let full = dlxs("solve --all --format svg", &[ENDLESS]).says("at most 1200 grids");
    assert_eq!((full.code, figures(&full)), (2, (1, 1200)));
    dlxs("count --format svg", &[UNIQUE]).gives(2, &[]).says("--format");
}
