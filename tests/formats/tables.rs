//! Tables as pandas, R and spreadsheets write them.

use dlxs::formats::{ReadOptions, Reader};

use crate::formats::support::*;

fn cells(puzzle: &str, blank: &str) -> String {
    fill(&["@"; 81].join(","), puzzle, blank)
}

fn names(name: fn(u8) -> String) -> String {
    Vec::from_iter((0..81).map(name)).join(",")
}

#[test]
fn a_column_for_each_cell_may_stand_beside_others() {
    let headers = [
        format!(",{}", names(|cell| cell.to_string())),
        format!("Unnamed: 0,{}", names(|cell| cell.to_string())),
        format!("\"\",{}", names(|cell| format!("\"V{}\"", cell + 1))),
        format!("id,{}", names(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1))),
        format!("id,{}", names(|cell| format!("{}{}", char::from(b'A' + cell / 9), cell % 9 + 1))),
    ];
    for header in headers {
        for blank in ["0", ""] {
            let (a, b, short) = (cells(A, blank), cells(B, blank), cells(C, "0").split_off(2));
            check(format!("{header}\n1,{a}\n2,{b}\n"), &[A, B], &[]);
            check(format!("{header},level\n1,{a},easy\n"), &[A], &[]);
            // With its id, the short row has just 81 fields.
            let fault = "2: the header has 82 fields, but this row has 81";
            check(format!("{header}\n1,{short}\n2,{b}\n"), &[BROKEN, B], &[fault]);
            check(format!("{header}\n1,{a}\n2,0,{short},5\n"), &[A, BROKEN], &["has 83"]);
        }
    }
}

#[test]
fn a_solution_may_have_a_column_for_each_cell() {
    let (solution, puzzle) = (names(|cell| format!("s{cell}")), names(|cell| format!("p{cell}")));
    let file = format!("id,{solution},{puzzle}\n7,{},{}\n", cells(SOLVED_A, ""), cells(A, "0"));
    let mut reader = Reader::from_bytes(file, &ReadOptions::new());
    let record = reader.next_record().unwrap().unwrap();
    assert_eq!(record.grid().unwrap().to_string(), A);
    assert_eq!(record.claimed_solution().unwrap().unwrap().to_string(), SOLVED_A);
    assert_eq!(record.columns()[0].value(), "7");
}

#[test]
fn r_writes_no_name_for_its_row_numbers() {
    let rows = format!("\"1\"\t\"{A}\"\t\"{SOLVED_A}\"\n\"2\"\t\"{B}\"\t\"{SOLVED_B}\"\n");
    check(format!("\"puzzle\"\t\"solution\"\n{rows}"), &[A, B], &[]);
}

#[test]
fn a_solution_never_stands_in_for_a_damaged_puzzle() {
    let zeros = A.replace('.', "0");
    for damaged in [&zeros[..30], &A.replace('.', "O")] {
        check(format!("{damaged},{SOLVED_A}\n{B},{SOLVED_B}\n"), &[BROKEN, B], &["1: "]);
        let object = |puzzle, solution| format!("{{\"x\":\"{puzzle}\",\"y\":\"{solution}\"}}\n");
        check(object(B, SOLVED_B) + &object(damaged, SOLVED_A), &[B, BROKEN], &["2: "]);
    }
    for header in ["x,y", "x,solution", "0,1"] {
        for damaged in [&zeros[..7], "", "lost"] {
            let file = format!("{header}\n{damaged},{SOLVED_A}\n{B},{SOLVED_B}\n");
            check(file, &[BROKEN, B], &["2: "]);
        }
    }
    check(format!("by,y\nme,{SOLVED_A}\nyou,{SOLVED_B}\n"), &[SOLVED_A, SOLVED_B], &[]);
}

#[test]
fn a_row_without_its_puzzle_is_not_skipped() {
    for header in [",0", "#,puzzle"] {
        check(format!("{header}\n0,\n1,{A}\n2,\n"), &[BROKEN, A, BROKEN], &["missing"; 2]);
    }
    check(format!("puzzle\n\"\"\n{A}\n\"\"\n"), &[BROKEN, A, BROKEN], &["missing"; 2]);
    check(format!("id,puzzle\n#1,{A}\n#2,{}\n", &B[1..]), &[A, BROKEN], &["found 80"]);
    check(format!("id,puzzle\n1,{A}\n# 2,{}\n", &B[..30]), &[A, BROKEN], &["found 30"]);
}

#[test]
fn spacer_rows_are_found_among_any_number_of_grids() {
    for (count, width) in (1..=30).flat_map(|count| [(count, 1), (count, 2), (count, 3)]) {
        let spacer = ",,,,,,,,\n".repeat(width);
        let puzzles = Vec::from_iter([A, B, C].into_iter().cycle().take(count));
        let file = Vec::from_iter(puzzles.iter().map(|puzzle| sheet(puzzle))).join(&spacer);
        check(file.clone(), &puzzles, &[]);
        check(file + ",,,,,,,,\n", &puzzles, &[]);
    }
}

#[test]
fn r_quotes_the_row_numbers_of_a_matrix() {
    let header: String = (1..=9).map(|column| format!(",\"V{column}\"")).collect();
    let rows = rows(A, "@,@,@,@,@,@,@,@,@", "0").into_iter().zip(1..);
    let rows: String = rows.map(|(row, number)| format!("\"{number}\",{row}")).collect();
    check(format!("\"\"{header}\n{rows}"), &[A], &[]);
}

#[test]
fn cells_follow_the_numbering_of_their_header() {
    let namings: [fn(usize) -> String; 7] = [
        |cell| cell.to_string(),
        |cell| format!("V{}", cell + 1),
        |cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1),
        |cell| format!("x{}_y{}", cell % 9, cell / 9),
        |cell| format!("x_{}_{}", cell / 9, cell % 9),
        |cell| format!("cell{}{}", cell / 9 + 1, cell % 9 + 1),
        |cell| format!("{}{}", char::from(b'A' + cell as u8 / 9), cell % 9 + 1),
    ];
    for name in namings {
        let mut as_text = Vec::from_iter(0..81);
        as_text.sort_by_key(|&cell| name(cell));
        let by_columns = Vec::from_iter((0..81).map(|at| at % 9 * 9 + at / 9));
        for order in [Vec::from_iter((0..81).rev()), by_columns, as_text] {
            let line = |field: &dyn Fn(usize) -> String| {
                Vec::from_iter(order.iter().map(|&cell| field(cell))).join(",") + "\n"
            };
            let rows =
                [A, B, C, A].map(|puzzle| line(&|cell| puzzle[cell..=cell].replace('.', "0")));
            let file = line(&name) + &rows.concat();
            check(file.clone(), &[A, B, C, A], &[]);
            // An id takes the place of one cell.
            let lacking =
                Vec::from_iter(file.split(',').map(|own| if own == name(40) { "id" } else { own }));
            check(lacking.join(","), &[], &["the header numbers 80 cells"]);
        }
    }
}

#[test]
fn a_header_orders_rows_and_small_grids_too() {
    let names = Vec::from_iter((1..=9).rev().map(|row| format!("row{row}"))).join(",");
    let rows = Vec::from_iter((0..9).rev().map(|row| &A[9 * row..][..9])).join(",");
    check(format!("{names}\n{rows}\n"), &[A], &[]);
    let names = String::from_iter((0..15).map(|cell| format!(",c{cell}")));
    check(format!("id{names}\n1{}\n", ",0".repeat(15)), &[], &["numbers 15 cells"]);
}

#[test]
fn a_damaged_first_row_does_not_overrule_the_header() {
    check(format!("id,puzzle,note\n1,,{A},a\n2,{B},b\n"), &[BROKEN, B], &["2: "]);
    let backwards = |puzzle: &str| cells(&String::from_iter(puzzle.chars().rev()), "0");
    let header = names(|cell| format!("c{}", 80 - cell));
    for first in ["0E+00", "#DIV/0!", "n/a"] {
        let file = format!("{header}\n{first}{}\n{}\n", &backwards(A)[1..], backwards(B));
        check(file, &[BROKEN, B], &["2: "]);
    }
}

#[test]
fn a_note_may_quote_a_puzzle() {
    check(format!("puzzle,note\n{A},\"see\n{C}, an easier one\nok\"\n{B},\n"), &[A, B], &[]);
}

#[test]
fn kept_records_keep_their_byte_order_mark() {
    let file = format!("\u{feff}name,puzzle\né,{A}\n");
    assert_eq!(read(file.clone()).kept, file.as_bytes());
}
