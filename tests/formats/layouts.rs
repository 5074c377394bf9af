//! Files that are whole, in the forms that people bring. Any puzzle in the common forms is left to
//! the properties.

use dlxs::Shape;
use dlxs::formats::{InputFormat, ReadOptions};

use crate::formats::support::*;

#[test]
fn lists_among_comments_titles_and_counts() {
    check(format!("# a, b\n\n{A}\n// {C}\n#{C}\n  \n  {B}  \n\x1a"), &[A, B], &[]);
    check(format!("Easy\n{A}\n-----\nHard ones\n{B}\n"), &[A, B], &[]);
    check(format!("Puzzle 1\n{A}\nPuzzle 2\n{B}\n"), &[A, B], &[]);
    check(format!("1\n{A}\n2\n{B}\n3\n{C}\n"), &[A, B, C], &[]);
    check(format!("2\n{A}\n{B}\n1\n{C}\n"), &[A, B, C], &[]);
    check(format!("```text\n{A}\n```\n"), &[A], &[]);
    check(format!("2024-12-25\npuzzle\n{A}\npuzzle\n{B}\n"), &[A, B], &[]);
    check(
        format!("5\n{A}\n{B}\n"),
        &[A, B],
        &["1: this line announces 5 puzzles, but there are 2"],
    );
}

#[test]
fn puzzles_within_other_text() {
    check(format!("Try this one:\n“{}”\nGood luck!\n", A.replace("...", "…")), &[A], &[]);
    check(format!("https://example.org/play?bd={A}&hints=1\n<li>{B}</li>\n"), &[A, B], &[]);
    check(format!("grid1 = '{A}'\ngrid2 = \"{B}\";\n"), &[A, B], &[]);
    check(format!("[1] {A}\n2. {B}\n=\"{C}\"\n"), &[A, B, C], &[]);
    check(format!("0000000000000001 {A} 0.123456789012345678\n"), &[A], &[]);
    check(format!("1234567890123456789012345678901234567abc {A}\n"), &[A], &[]);
    check(format!("{SOLVED_A} {A}\n{SOLVED_B} {B}\n"), &[A, B], &[]);
    check([b"# caf\xe9\n\x91", A.as_bytes(), b"\x92 \xe9t\xe9\n"].concat(), &[A], &[]);
}

#[test]
fn qqwings_remarks_are_passed_over() {
    let remarks = "The solution to the puzzle is unique.\nNumber of Givens: 25\n\
        1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 1)\n";
    check(
        format!("{A}\n{remarks}{B}\n{remarks}2 puzzles generated in 0.033414 seconds.\n"),
        &[A, B],
        &[],
    );
    check(format!("{}\n{remarks}{}\n{remarks}", bare(A).concat(), bare(B).concat()), &[A, B], &[]);
    check(
        format!("Puzzle,Solution,Givens\n{A},{SOLVED_A},25,\n{B},{SOLVED_B},26,\n"),
        &[A, B],
        &[],
    );
}

#[test]
fn tables_under_titles() {
    let rows = format!("1;{A};x\n;;\n2;{B};y\n");
    for top in
        ["sep=;\n", "Sudoku; hard;\n;;\n", "Exported;2024-12-25;\nBy;me;\n\n", "Data;Data;Notes\n"]
    {
        check(format!("{top}No;Puzzle;Note\n{rows}"), &[A, B], &[]);
        check(format!("{top}Nr;Rätsel;Notiz\n{rows}"), &[A, B], &[]);
    }
    check(format!("| id | puzzle |\n|---|---|\n| 1 | `{A}` |\n| 2 | {B} |\n"), &[A, B], &[]);
    check(format!(",0\n0,{A}\n1,{B}\n"), &[A, B], &[]);
    check(format!("id,puzzle\n#1,{A}\n# 2,{C}\n# a, b\nid,puzzle\n3,{B}\n"), &[A, C, B], &[]);
    check(format!("Puzzle,Grid\n1,{A}\n2,{B}\n"), &[A, B], &[]);
    check(
        format!("note,puzzle\n\"two\nlines, \"\"quoted\"\"\",{A}\nx,\"{}\"\n", bare(B).concat()),
        &[A, B],
        &[],
    );
}

#[test]
fn sheets_with_empty_rows_in_and_around_them() {
    let (empty, hollow) = (",,,,,,,,\n", &format!(".........{}.........", &A[9..72]));
    for puzzle in [A, hollow] {
        let grid = sheet(puzzle);
        check(format!("Sudoku,,,,,,,,\n{grid}"), &[puzzle], &[]);
        check(format!("{grid}{empty}{empty}"), &[puzzle], &[]);
        check(format!("{}{empty}{grid}{empty}{}", sheet(B), sheet(C)), &[B, puzzle, C], &[]);
        check(format!("{}{grid}{}", sheet(B), sheet(C)), &[B, puzzle, C], &[]);
    }
    check(format!("My puzzle,,,,,,,,\n{empty}{}", sheet(A)), &[A], &[]);
    check(format!("A,B,C,D,E,F,G,H,I\n{}", sheet(A)), &[A], &[]);
}

#[test]
fn rulers_and_row_labels_are_not_cells() {
    let labelled = |labels: &str, row, blank| -> Vec<String> {
        labels
            .chars()
            .zip(rows(A, row, blank))
            .map(|(label, row)| row.replace('#', &label.to_string()))
            .collect()
    };
    let rule = "  +-------+-------+-------+\n";
    let ruler = "    1 2 3   4 5 6   7 8 9\n";
    for labels in ["ABCDEFGHI", "123456789"] {
        let grid = banded(&labelled(labels, "# | @ @ @ | @ @ @ | @ @ @ | #", "."), rule, rule);
        check(format!("{ruler}{grid}\n{ruler}{grid}"), &[A, A], &[]);
    }
    check(format!("{ruler}{}", framed(A)), &[A], &[]);
    check(
        format!(
            ",0,1,2,3,4,5,6,7,8\n{}",
            labelled("012345678", "#,@,@,@,@,@,@,@,@,@", "").concat()
        ),
        &[A],
        &[],
    );
    check(format!("1,2,3,4,5,6,7,8,9\n{}", sheet(A)), &[A], &[]);

    let canonical =
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    let spaced = rows(canonical, "@ @ @ @ @ @ @ @ @", ".").concat();
    check(format!("{spaced}{spaced}\n{spaced}"), &[canonical; 3], &[]);
}

#[test]
fn rows_are_found_in_markup_and_program_text() {
    let markdown = rows(A, "| @ | @ | @ | @ | @ | @ | @ | @ | @ |", " ").concat();
    check(format!("{}|\n{}|\n{markdown}", "|   ".repeat(9), "|---".repeat(9)), &[A], &[]);
    check(format!("<p>{}</p>", lists(A, "@@@@@@@@@", ".", "<br>\n")), &[A], &[]);
    check(format!("s = {};", lists(A, "\"@@@@@@@@@\"", ".", " +\n    ")), &[A], &[]);
    check(
        format!(
            "[{}]",
            lists(A, "[“@”, “@”, “@”, “@”, “@”, “@”, “@”, “@”, “@”]", ".", ",\n\u{a0}")
        ),
        &[A],
        &[],
    );
    check(format!("problem(1, [{}]).", lists(A, "[@,@,@,@,@,@,@,@,@]", "_", ",\n")), &[A], &[]);
}

#[test]
fn titles_may_look_much_like_cells() {
    for title in [
        "No.000002",
        "---------- 2 ----------",
        "*** EASY ***",
        "9x9",
        "Sudoku 20240102",
        "25.12.2024",
    ] {
        check(format!("{title}\n{}{title}\n{}", bare(A).concat(), bare(B).concat()), &[A, B], &[]);
    }
    let numbers = Vec::from_iter((0..81).map(|column| column.to_string())).join(",");
    check(format!("{numbers}\n{}\n", lists(A, "@,@,@,@,@,@,@,@,@", "0", ",")), &[A], &[]);
}

#[test]
fn a_remark_may_follow_the_last_row() {
    for remark in [" ED=7.2/1.2", "\tSE 7.2", "  SER = 9.0", " (hard)", "  7.0"] {
        for row in ["@@@@@@@@@", "@ @ @ @ @ @ @ @ @"] {
            check(lists(A, row, ".", "\n") + remark, &[A], &[]);
        }
    }
}

#[test]
fn a_line_of_dashes_is_a_row_only_where_dashes_are_blanks() {
    let dashed = |puzzle| rows(puzzle, "@@@@@@@@@", "-").concat();
    let hollow = &format!(".........{}", &A[9..]);
    check(format!("{}\n{}", dashed(hollow), dashed(B)), &[hollow, B], &[]);
    check(format!("---------\n{}---------\n{}", bare(A).concat(), bare(B).concat()), &[A, B], &[]);
}

#[test]
fn spaces_are_blanks_without_a_frame() {
    for row in ["@@@@@@@@@", "@ @ @ @ @ @ @ @ @"] {
        let grid = rows(A, row, " ");
        check(grid.concat(), &[A], &[]);
        check(String::from_iter(grid.iter().map(|row| format!("{}\n", row.trim_end()))), &[A], &[]);
    }
    check(A.replace('.', " "), &[A], &[]);
}

#[test]
fn a_stray_empty_line_does_not_split_a_grid() {
    let grid = bare(A);
    check(format!("{}\n{}", grid[..1].concat(), grid[1..].concat()), &[A], &[]);
}

#[test]
fn only_the_puzzle_section_is_read() {
    let file = format!(
        "#Ame\n[Puzzle]\n{}[State]\n{}[Colours]\n{SOLVED_A}\n",
        bare(A).concat(),
        bare(B).concat()
    );
    check(format!("{file}[Puzzle]\n{C}\n[State]\n{B}\n"), &[A, C], &[]);
}

#[test]
fn json_of_many_shapes() {
    let grid = |puzzle| format!("[{}]", lists(puzzle, "[@,@,@,@,@,@,@,@,@]", "null", ","));
    let (a, b) = (grid(A), grid(B));
    for file in [
        format!(r#"["{A}","{B}"]"#),
        format!("[\n  \"{A}\",\n  \"{B}\",\n]\n"),
        format!(
            r#"{{"name":"x","made":"2024-01-02T10:00:00Z","tags":["a"],"size":[9,9],"puzzles":["{A}","{B}"]}}"#
        ),
        format!(
            r#"{{"newboard":{{"grids":[{{"value":{a},"solution":{}}},{{"value":{b}}}]}}}}"#,
            grid(SOLVED_A)
        ),
        format!(
            r#"{{"id":{{"0":1,"1":2}},"puzzle":{{"0":"{A}","1":"{B}"}},"solution":{{"0":"{SOLVED_A}","1":"{SOLVED_B}"}}}}"#
        ),
        format!(
            r#"{{"columns":["id","p","s"],"data":[[1,"{A}","{SOLVED_A}"],[2,"{B}","{SOLVED_B}"]]}}"#
        ),
        format!(
            "// notes\n{{\"answer\":\"{SOLVED_A}\",\"q\":\"{A}\"}}\n\n{{\"q\":\"{}\"}}",
            bare(B).concat().replace('\n', "\\n")
        ),
        format!("[{a},\n{b}]"),
        format!("[{{\"puzzle\":{a}}},\n{{\"puzzle\":{b}}}]"),
        format!("[{a},{b}]").replace(',', ",\n").replace('[', "[\n"),
    ] {
        check(file, &[A, B], &[]);
    }
}

#[test]
fn lists_in_programs() {
    let c = |puzzle| lists(puzzle, "{@, @, @, @, @, @, @, @, @}", "0", ", // a row (of 9)\n    ");
    check(
        format!(
            "#include <stdio.h>\nint main() {{\n  int grid[9][9] = {{\n{} }};\n  return 0;\n}}\n",
            c(A)
        ),
        &[A],
        &[],
    );
    check(
        format!(
            "int[][] board = new int[][]{{{}}};\nint[][] other = {{ /* hard */ {}}};",
            c(A),
            c(B)
        ),
        &[A, B],
        &[],
    );
    let numpy = |puzzle| {
        format!(
            "array([{}], dtype=int8)",
            lists(puzzle, "[@, @, @, @, @, @, @, @, @]", "0", ",\n       ")
        )
    };
    check(format!("[{}, {}]\n", numpy(A), numpy(B)), &[A, B], &[]);
    check(format!("import numpy as np\nboard = np.{}\nprint(board[0][0])\n", numpy(A)), &[A], &[]);
    check(format!("PUZZLES = [\n    '{A}',  # easy\n    '{B}',\n]\n"), &[A, B], &[]);
    check(
        format!("grid = ({})\n", lists(A, "(@, @, @, @, @, @, @, @, @)", "0", ",\n        ")),
        &[A],
        &[],
    );
}

#[test]
fn opensudoku_on_one_line_or_many() {
    let games = format!(
        "<!-- <game data='{C}'/> --><game note='a &gt; b > c' data='{A}'></game>\n<game\n data=\"{B}\"/>"
    );
    check(
        format!("<?xml version=\"1.0\"?><opensudoku><name>{C}</name>{games}</opensudoku>"),
        &[A, B],
        &[],
    );
}

#[test]
fn pencilmarks_keep_their_candidates() {
    let mut masks = [0x1ff; 81];
    (masks[0], masks[1], masks[80]) = (0b1_0000_0101, 0b10, 0);
    let expected = [dlxs::Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap()];
    let places = |mask: &u32| {
        String::from_iter(
            ('1'..='9').zip(0..).map(|(digit, bit)| if mask >> bit & 1 == 1 { digit } else { '.' }),
        )
    };
    let cells: Vec<String> = masks.iter().map(places).collect();
    let grid =
        |cells: &[String]| String::from_iter(cells.chunks(9).map(|row| row.join(" ") + "\n"));
    let short = cells
        .iter()
        .map(|cell| if cell == "........." { ".".to_owned() } else { cell.replace('.', "") });
    for file in [
        cells.concat(),
        cells.concat().replace('.', "0"),
        grid(&cells),
        grid(&Vec::from_iter(short)),
    ] {
        assert_eq!(read(file.clone()).grids, expected, "{file}");
    }
}

#[test]
fn a_format_overrides_detection() {
    let format = |format| ReadOptions::new().format(format);
    check_with(bare(A).concat(), &format(InputFormat::Line), &[BROKEN; 9], &["found 9"; 9]);
    check_with(format!("{A}\n"), &format(InputFormat::Grid), &[BROKEN], &["1: "]);
    check_with(format!("[\"{A}\"]"), &format(InputFormat::Json), &[A], &[]);
    check_with(format!("{A}\n"), &format(InputFormat::Json), &[BROKEN], &["1: "]);
    check_with(format!("{A}\n"), &format(InputFormat::Xml), &[], &["no puzzle"]);
    check_with(format!("Title\n{A},1\nTotal\n"), &format(InputFormat::Csv), &[A, BROKEN], &["3: "]);
}
