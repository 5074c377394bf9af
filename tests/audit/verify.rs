//! `verify`, end to end.

use crate::audit::common::{CLASHING, Ran, SIX_WAYS, SOLVED, TEXTBOOK, TWO_WAYS, dlxs, lines};

const ENDINGS: [&str; 2] = [
    "349618572782359641651742389273895416195476238864231957527164893918523764436987125",
    "349618572782359416651742389273895641195476238864231957527164893918523764436987125",
];

fn verify(puzzles: &[&str], answers: &[&str], options: &[&str]) -> Ran {
    let files = [("p", &*lines(puzzles)), ("a", &*lines(answers))];
    dlxs(&[&["verify", "p", "a"], options].concat(), &files)
}

fn verify_own(rows: &[&str], options: &[&str]) -> Ran {
    dlxs(&[&["verify", "p"], options].concat(), &[("p", &lines(rows))])
}

/// The `FILE:LINE` of each line printed.
fn places(ran: &Ran) -> Vec<&str> {
    ran.out.lines().map(|line| line.split_once(": ").unwrap().0).collect()
}

#[test]
fn any_completion_and_any_true_claim_is_right() {
    let puzzles = [TWO_WAYS, TWO_WAYS, CLASHING, SIX_WAYS, SIX_WAYS, TEXTBOOK, TWO_WAYS];
    let answers = [ENDINGS[0], ENDINGS[1], "none", "6", "5+", "unique", "multiple"];
    let ran = verify(&puzzles, &answers, &[]);
    assert_eq!((ran.code, &*ran.out), (0, ""), "{ran:?}");
    assert!(ran.err.contains("7 of 7 puzzles right (100.00%)"));
}

#[test]
fn false_claims_are_refuted() {
    let ran = verify(
        &[SIX_WAYS, SIX_WAYS, SIX_WAYS, TEXTBOOK, CLASHING],
        &["5", "7", "7+", "none", "1"],
        &[],
    );
    let expected = [
        "a:1: claims 5 solutions, but the puzzle has 6 solutions (puzzle p:1)",
        "a:2: claims 7 solutions, but the puzzle has 6 solutions (puzzle p:2)",
        "a:3: claims at least 7 solutions, but the puzzle has 6 solutions (puzzle p:3)",
        "a:4: claims no solution, but the puzzle has 1 solution (puzzle p:4)",
        "a:5: claims 1 solution, but the puzzle has no solution (puzzle p:5)",
    ];
    assert_eq!((ran.code, ran.out), (1, lines(&expected)));
    assert_eq!(verify(&[SIX_WAYS], &["5"], &["--limit", "5"]).code, 0);
    assert_eq!(verify(&[SIX_WAYS], &["6"], &["--claims", "solution"]).code, 1);
    assert_eq!(verify(&[TEXTBOOK], &[SOLVED], &["--claims", "count"]).code, 1);
}

#[test]
fn counts_as_long_as_a_row_are_counts() {
    let ran = verify(&[TEXTBOOK; 4], &["148357268", "1", "123456789", "123456789"], &[]);
    assert_eq!(places(&ran), ["a:1", "a:3", "a:4"]);
    assert!(ran.err.contains("3 wrong"), "{ran:?}");
}

#[test]
fn scores_puzzles_cells_and_blanks() {
    let two_cells_off = SOLVED.replacen("534678", "536478", 1);
    let ran = verify(&[TEXTBOOK; 4], &[SOLVED, &two_cells_off, &SOLVED[1..]], &[]);
    assert_eq!((ran.code, places(&ran)), (1, vec!["a:2", "a:3", "a:4"]));
    assert!(ran.err.contains("1 of 4 puzzles right (25.00%), 1 wrong, 1 malformed, 1 missing"));
    assert!(ran.err.contains("160 of 324 cells right (49.38%), 100 of 204 blanks"), "{ran:?}");
}

#[test]
fn extra_answers_fail_and_so_does_an_empty_file() {
    let ran = verify(&[TEXTBOOK], &[SOLVED, SOLVED, "none"], &[]);
    assert_eq!((ran.code, places(&ran)), (1, vec!["a:2", "a:3"]));
    let ran = verify(&[TEXTBOOK], &[], &[]);
    assert_eq!((ran.code, &*ran.out), (1, "a:1: the answer is missing (puzzle p:1)\n"));
}

#[test]
fn a_bad_line_in_either_file_shifts_nothing() {
    let ran = verify(&[TEXTBOOK, &TEXTBOOK[3..], TWO_WAYS], &[SOLVED, "invalid", ENDINGS[0]], &[]);
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.starts_with("p:2: "), "{ran:?}");
    for bad in ["I give up", "timeout", TEXTBOOK] {
        let ran = verify(&[TWO_WAYS, TEXTBOOK, TWO_WAYS], &[ENDINGS[0], bad, ENDINGS[1]], &[]);
        assert_eq!((ran.code, places(&ran)), (1, vec!["a:2"]), "{bad}");
    }
}

#[test]
fn a_line_that_looks_like_layout_may_be_all_that_a_puzzle_got() {
    let relabel = |grid: &str, by: u32| -> String {
        let shift = |c: char| char::from_digit((c.to_digit(10)? + by) % 9 + 1, 10);
        grid.chars().map(|c| shift(c).unwrap_or(c)).collect()
    };
    let grids = [TEXTBOOK, SOLVED].map(|grid| [0, 1, 2, 3, 4].map(|by| relabel(grid, by)));
    let [puzzles, [a, b, c, d, e]] = grids.each_ref().map(|set| set.each_ref().map(|grid| &**grid));
    for (answers, faults) in [
        (&["Sorry", b, c, d, e][..], &["a:1"][..]),
        (&["12345", b, c, d, e], &["a:1"]),
        (&[a, "", c, "[]", e], &["a:2", "a:4"]),
        (&[a, "", "", "", e], &["a:2", "a:3", "a:4"]),
        (&["# My solver", a, "", b, "", c, d, e], &[]),
    ] {
        let ran = verify(&puzzles, answers, &[]);
        assert_eq!(places(&ran), faults, "{answers:?} {ran:?}");
        assert!(ran.err.contains(&format!("{} of 5 puzzles right", 5 - faults.len())), "{ran:?}");
    }
}

#[test]
fn another_puzzles_solution_under_a_banner_shifts_nothing() {
    let puzzles = [TEXTBOOK, TWO_WAYS, TWO_WAYS, TEXTBOOK, TWO_WAYS];
    let answers = ["# My solver", SOLVED, SOLVED, ENDINGS[0], SOLVED, ENDINGS[0]];
    let ran = verify(&puzzles, &answers, &[]);
    assert!(ran.out.lines().count() == 1 && ran.out.ends_with("(puzzle p:2)\n"), "{ran:?}");

    let puzzles = [TEXTBOOK, TWO_WAYS, SIX_WAYS, TWO_WAYS, TEXTBOOK];
    let answers = ["# My solver", SOLVED, SOLVED, SOLVED, ENDINGS[0], SOLVED];
    let ran = verify(&puzzles, &answers, &[]);
    assert!(ran.out.lines().count() == 2 && ran.err.contains("3 of 5 puzzles"), "{ran:?}");
}

#[test]
fn a_grid_cut_so_short_that_it_reads_as_a_count_has_no_right_cell() {
    let ran = verify(&[TEXTBOOK; 2], &[SOLVED, &SOLVED[..9]], &[]);
    assert!(ran.err.contains("81 of 162 cells right"), "{ran:?}");
}

#[test]
fn reads_what_qqwing_prints() {
    let rows: Vec<&str> = (0..9).map(|row| &SOLVED[row * 9..][..9]).collect();
    let answers = [
        &[TEXTBOOK, SOLVED, "The solution to the puzzle is unique.", "Time: 0.1 milliseconds"][..],
        &[CLASHING, "Puzzle is not possible."],
        &[TWO_WAYS, ENDINGS[0], "There are 3 solutions to the puzzle."],
    ];
    assert_eq!(places(&verify(&[TEXTBOOK, CLASHING, TWO_WAYS], &answers.concat(), &[])), ["a:8"]);
    let compact = [&["Puzzle is not possible."], &rows[..], &[""], &rows].concat();
    assert_eq!(verify(&[CLASHING, TEXTBOOK, TEXTBOOK], &compact, &[]).code, 0);
}

#[test]
fn judges_a_files_own_columns() {
    let right = format!("{TEXTBOOK},{SOLVED},a");
    let rows = [
        "Grid,Solution,Note",
        &right,
        &right.replace(",534", ",354"),
        &format!("{CLASHING},none,b"),
        &format!("{CLASHING},,none"),
        &right.replace(",534", ",34"),
    ];
    assert_eq!(places(&verify_own(&rows, &[])), ["p:3", "p:5", "p:6"]);

    let tdoku = [
        &*format!("{TEXTBOOK}:1:{SOLVED}"),
        &format!("{CLASHING}:0"),
        &format!("{SIX_WAYS}:6"),
        &format!("{TWO_WAYS}:1:{}", ENDINGS[0]),
    ];
    assert_eq!(places(&verify_own(&tdoku, &[])), ["p:4"]);
    assert!(verify_own(&[TEXTBOOK], &[]).err.contains("no solution or count column"));
}

#[test]
fn a_status_is_a_claim_whatever_stands_beside_it() {
    let row = |status: &str| format!("{TWO_WAYS},{status},{}", ENDINGS[0]);
    let rows = ["multiple", "unique", "none", "solved", "0"].map(row);
    let table = [&["puzzle,status,solution"][..], &rows.each_ref().map(|row| &**row)].concat();
    assert_eq!(places(&verify_own(&table, &[])), ["p:3", "p:4"]);

    let rows =
        ["multiple,2,", "unique,2,", "multiple,2,1/2"].map(|row| format!("{TWO_WAYS},{row}"));
    let ran = verify_own(&["puzzle,status,count,part", &rows[0], &rows[1], &rows[2]], &[]);
    assert_eq!(places(&ran), ["p:3", "p:4"]);
}

#[test]
fn a_second_file_with_several_columns_of_grids_is_not_judged_by_a_guess() {
    let code = |rows: &[&str]| verify(&[TEXTBOOK], rows, &[]).code;
    assert_eq!(code(&["mine,solution", &format!("{},{SOLVED}", ENDINGS[0])]), 2);
    assert_eq!(code(&[&format!(r#"{{"mine":"{}","label":"{SOLVED}"}}"#, ENDINGS[0])]), 2);
    assert_eq!(code(&["prediction,solution", &format!("{},{SOLVED}", ENDINGS[0])]), 1);
    assert_eq!(code(&["solution,model_output", &format!("{SOLVED},{}", ENDINGS[0])]), 1);
    assert_eq!(code(&["puzzle,solution", &format!("{TEXTBOOK},{SOLVED}")]), 0);
    assert_eq!(code(&["id,solution", &format!("1,{SOLVED}")]), 0);
}

#[test]
fn an_answer_is_read_at_its_own_puzzles_size() {
    let (small, solved) = ("1..4.41.2..3.3..; cage 3 A1 A2", "1234341221434321");
    let puzzles = [TEXTBOOK, small, TEXTBOOK, small];
    let ran = verify(&puzzles, &[SOLVED, solved, SOLVED, "2134341221434321"], &[]);
    assert_eq!(ran.out, "a:4: the given at A1 was changed (puzzle p:4)\n");
    assert_eq!(verify(&puzzles[1..], &[solved, SOLVED, solved], &[]).code, 0);
}

#[test]
fn a_refusal_between_grids_costs_one_puzzle() {
    let rows = |grid: &'static str| Vec::from_iter((0..9).map(|row| &grid[row * 9..][..9]));
    let refusal = vec!["", "I can't solve this one", ""];
    let answers = [rows(ENDINGS[0]), refusal, rows(SOLVED), vec![""], rows(SOLVED)].concat();
    let ran = verify(&[TWO_WAYS, TWO_WAYS, TEXTBOOK, TEXTBOOK], &answers, &[]);
    assert!(ran.out.lines().count() == 1 && ran.out.ends_with("(puzzle p:2)\n"), "{ran:?}");
}

#[test]
fn the_answer_column_can_be_named() {
    let rows = ["puzzle,solution,mine", &format!("{TEXTBOOK},{SOLVED},{}", ENDINGS[0])];
    let ran = verify_own(&rows, &[]);
    assert!(ran.code == 2 && ran.err.contains(r#""solution" or "mine"; choose with"#), "{ran:?}");
    let ran = verify_own(&[rows[0], &format!("{TEXTBOOK},{SOLVED},")], &["--answer-column", "3"]);
    assert_eq!(ran.out, "p:2: malformed answer: the grid is missing\n");
    let ran = verify_own(&rows, &["--answer-column", "mine"]);
    assert_eq!(ran.out, "p:2: the given at A1 was changed\n");
}

#[test]
fn a_table_may_have_words_in_place_of_a_solution() {
    let row = format!("{SOLVED},");
    let qqwing = ["Solution,", &row, "Puzzle is not possible.,", &row];
    assert_eq!(verify(&[TEXTBOOK, CLASHING, TEXTBOOK], &qqwing, &[]).code, 0);
    let model = ["id,guess", &format!("1,{SOLVED}"), "2,none", "3,none"];
    for column in ["guess", "2"] {
        let ran = verify(&[TEXTBOOK, CLASHING, TEXTBOOK], &model, &["--answer-column", column]);
        assert_eq!(places(&ran), ["a:4"]);
    }
}

#[test]
fn faults_come_in_order_from_many_chunks() {
    let answers: Vec<_> = (1..=3000).map(|n| if n % 700 == 0 { "none" } else { SOLVED }).collect();
    let ran = verify(&[TEXTBOOK; 3000], &answers, &["-j3"]);
    assert_eq!(places(&ran), ["a:700", "a:1400", "a:2100", "a:2800"]);
}

#[test]
fn a_claim_that_outlasts_the_timeout_is_neither_right_nor_wrong() {
    let options = ["--timeout", "0.01", "--engine", "bitmask"];
    let ran = verify(&[&".".repeat(81)], &["6670903752021072936960"], &options);
    assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("1 undecided"), "{ran:?}");
}

#[test]
fn other_shapes_are_judged_by_their_own_rules() {
    let (puzzle, answer) = ("1234............", "1234341221434321");
    assert_eq!(verify(&[puzzle], &[answer], &[]).code, 0);
    let ran = verify(&[puzzle], &[answer], &["--variant", "x"]);
    assert!(ran.out.starts_with("a:1: B2 and C3 hold the same digit in one diagonal"), "{ran:?}");
}

#[test]
fn a_table_has_a_row_for_every_answer() {
    let two_cells_off = SOLVED.replacen("534678", "536478", 1);
    let unfinished = format!("{}.....", &SOLVED[..76]);
    let puzzles = [&TEXTBOOK[3..], TEXTBOOK, TEXTBOOK, TEXTBOOK, SIX_WAYS, TEXTBOOK];
    let answers = ["invalid", SOLVED, &two_cells_off, &unfinished, "6", "timeout", SOLVED];
    let ran = verify(&puzzles, &answers, &["--format", "csv"]);
    let rows: Vec<String> = (ran.out.lines().map(|row| row.split(',').collect::<Vec<_>>()))
        .map(|fields| [&fields[1..2], &fields[3..9]].concat().join(","))
        .collect();
    let expected = [
        "line,verdict,fault,cells_right,cells_wrong,cells_blank,answer_line",
        "1,invalid,,,,,",
        "2,right,,81,0,0,2",
        "3,wrong,repeat,79,2,0,3",
        "4,wrong,unfilled,76,0,5,4",
        "5,right,,,,,5",
        "6,malformed,malformed,,,,6",
        ",extra,extra,,,,7",
    ];
    assert_eq!((ran.code, rows), (2, expected.map(String::from).into()), "{ran:?}");
    assert!(ran.out.contains(",I5 is not filled") && ran.err.contains("2 of 5 puzzles right"));
}

#[test]
fn an_unfinished_answer_may_be_on_its_way_to_any_solution() {
    let unfinished = ENDINGS.map(|ending| format!(".{}", &ending[1..]));
    let ran = verify(&[TWO_WAYS; 2], &[&unfinished[0], &unfinished[1]], &["--format", "jsonl"]);
    let counts = r#""cells_right":80,"cells_wrong":0,"cells_blank":1"#;
    assert_eq!(ran.out.matches(counts).count(), 2, "{ran:?}");
}

#[test]
fn counts_of_sparse_grids_are_judged() {
    // Norvig's hard1.
    let sparse =
        ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    let claims = ["148357268", "148357267", "148357269", "148357268+", "148357269+"];
    assert_eq!(places(&verify(&[sparse; 5], &claims, &[])), ["a:2", "a:3", "a:5"]);
}
