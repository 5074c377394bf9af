//! A broken record is named, keeps its place, and costs no other record.

use crate::formats::support::*;

#[test]
fn a_broken_line_is_a_fault_wherever_it_stands() {
    let cases = [
        (B[..80].to_owned(), "too short: expected 81 cells, found 80"),
        (B[..64].to_owned(), "found 64"),
        (B[..36].to_owned(), "found 36"),
        (B[..16].to_owned(), "found 16"),
        (B[..9].to_owned(), "found 9"),
        (B[..4].to_owned(), "found 4"),
        ("..............12....1...........2...".to_owned(), "found 36"),
        (".".repeat(16), "found 16"),
        (format!("{B}1"), "too long: expected 81 cells, found 82"),
        (format!("{B}{C}"), "found 162"),
        (format!("{} 5", &B[..80]), "found 80"),
        (format!("{} {}", &B[..40], &B[41..]), "too short"),
        (B.replacen('8', "é", 1), "stray character 'é' at A4"),
        (B.replacen('.', "#", 1), "81 cells"),
        (format!("{},{SOLVED_B}", &B[1..]), "found 80"),
        (format!("{},{SOLVED_B}", &B[..12]), "found 12"),
        (format!("4.3E+80,{SOLVED_B}"), "into the number 4.3E+80"),
        (format!("{B} {C}"), "--column"),
        ("#NUM!".to_owned(), "not a puzzle"),
        ("none".to_owned(), "not a puzzle"),
    ];
    for (line, cause) in cases {
        check(format!("{line}\n{A}\n{C}\n"), &[BROKEN, A, C], &[cause]);
        check(format!("{A}\n{line}\n{C}\n"), &[A, BROKEN, C], &[cause]);
        check(
            format!("{A}\n{line}\n{line}\n{C}\n{line}"),
            &[A, BROKEN, BROKEN, C, BROKEN],
            &[cause; 3],
        );
    }
}

#[test]
fn prose_in_a_plain_list_is_a_fault() {
    check(
        format!("{A}\nhello world\n17\n{B}\n"),
        &[A, BROKEN, BROKEN, B],
        &["2: not a puzzle", "3: too short"],
    );
    check("12345\n", &[BROKEN], &["1: too short"]);
}

#[test]
fn a_puzzle_with_an_unknown_blank_is_no_title() {
    for blank in ["o", "+"] {
        check(
            format!("Easy\n{A}\n{}\n", B.replace('.', blank)),
            &[A, BROKEN],
            &["3: stray character"],
        );
    }
    check(
        format!("{}\n{}", bare(A).concat(), rows(B, "@@@@@@@@@", "o").concat())
            .replace("ooooooooo", "1oooooooo"),
        &[A, BROKEN],
        &["11: stray"],
    );
    check(
        format!(r#"{{"a":{{"puzzle":"{A}"}},"b":{{"puzzle":"abc"}}}}"#),
        &[A, BROKEN],
        &["not a puzzle"],
    );
}

#[test]
fn a_solution_never_stands_in_for_its_puzzle() {
    check(format!("{A},{SOLVED_A}\n,{SOLVED_B}\n"), &[A, BROKEN], &["2: the puzzle is missing"]);
    let header = "id,puzzle,solution";
    check(
        format!("{header}\n1,,{SOLVED_B}\n2,{A},{SOLVED_A}\n"),
        &[BROKEN, A],
        &["2: the puzzle is missing"],
    );
    check(
        format!("{header}\n1,{A},{SOLVED_A}\n{B},{SOLVED_B}\n"),
        &[A, BROKEN],
        &["3: the puzzle is missing"],
    );
    check(format!("{{\"puzzle\":null,\"solution\":\"{SOLVED_B}\"}}\n"), &[BROKEN], &["1: "]);
    check(
        format!("{header}\n1,{A},{SOLVED_A}\nid,solution,puzzle\n2,{SOLVED_B},{B}\n"),
        &[A],
        &["line 3: a second header"],
    );
}

#[test]
fn every_row_of_a_table_is_a_record() {
    check(
        format!("id,puzzle\n1,abc\n2,{A}\nTotal,2\n"),
        &[BROKEN, A, BROKEN],
        &["2: not a puzzle", "4: too short"],
    );
    check("id,puzzle\n1,abc\n", &[BROKEN], &["2: not a puzzle"]);
    check(format!("puzzle\nabc\n{A}\n"), &[BROKEN, A], &["2: not a puzzle"]);
    check(
        format!("id,puzzle\n1,{}\n2,{A}\n", ".".repeat(16)),
        &[BROKEN, A],
        &["2: expected 81 cells"],
    );
    check(format!("puzzle,note\n{A},\"open\n{B},x\n{C},\"y\"\n"), &[A, B, C], &[]);
}

type Writer = fn(&str) -> String;

/// Ways to write a grid that show where it ends, with the line of its first row.
fn grid_writers() -> [(Writer, usize); 6] {
    [
        (|puzzle| bare(puzzle).concat() + "\n", 1),
        (|puzzle| format!("Grid 01\n{}", bare(puzzle).concat()), 2),
        (|puzzle| format!("# next\n{}", rows(puzzle, "@ @ @ @ @ @ @ @ @", "0").concat()), 2),
        (|puzzle| framed(puzzle) + "\n", 2),
        (
            |puzzle| {
                banded(
                    &rows(puzzle, " @ @ @ | @ @ @ | @ @ @", "."),
                    "-------|-------|-------\n",
                    "",
                ) + "\n"
            },
            1,
        ),
        (|puzzle| banded(&rows(puzzle, "@@@ @@@ @@@", "."), "\n", "") + "\n", 1),
    ]
}

#[test]
fn a_grid_with_a_row_missing_or_broken_is_one_fault() {
    for (write, first) in grid_writers() {
        let grid = write(B);
        let lines: Vec<&str> = grid.split_inclusive('\n').collect();
        let is_row = |&number: &usize| lines[number - 1].contains(['.', '0']);
        for number in (first..=lines.len()).filter(is_row) {
            let row = lines[number - 1];
            let replaced = |new: &str| {
                [&lines[..number - 1].concat(), new, &lines[number..].concat()].concat()
            };
            let changes = [
                without_line(&grid, number),
                replaced(&row.replacen(['.', '0'], "", 1)),
                replaced(&row.replacen(['.', '0'], "q", 1)),
                replaced(&row.replacen(['.', '0'], "12", 1)),
            ];
            for broken in changes {
                for (file, expected) in [
                    (broken.clone() + &write(A), [BROKEN, A].as_slice()),
                    (write(A) + &broken + &write(C), &[A, BROKEN, C]),
                    (write(A) + &broken, &[A, BROKEN]),
                ] {
                    assert_eq!(read(file.clone()).records, expected, "{file}");
                }
            }
        }
    }
}

#[test]
fn a_grid_with_a_row_too_many_is_one_fault() {
    for (write, first) in &grid_writers()[..5] {
        let grid = write(B);
        let row = grid.split_inclusive('\n').nth(*first).unwrap();
        check(
            write(A) + &grid.replacen(row, &row.repeat(2), 1) + &write(C),
            &[A, BROKEN, C],
            &["expected 9 rows, found 10"],
        );
    }
}

#[test]
fn the_remains_of_two_grids_are_not_joined() {
    let (top, bottom) = (bare(B)[..4].concat(), bare(B)[4..].concat());
    check(
        format!("{}\n{top}\n{bottom}", bare(A).concat()),
        &[A, BROKEN, BROKEN],
        &["found 4", "found 5"],
    );
    let two_bands = String::from_iter(framed(B).split_inclusive('\n').take(9));
    check(format!("{two_bands}\n{}", framed(C)), &[BROKEN, C], &["found 6"]);
}

#[test]
fn leftover_rows_cast_doubt_on_grids_with_nothing_between_them() {
    let file = [bare(A), bare(B)[1..].to_vec(), bare(C)].concat().concat();
    let contents = read(format!("Title\n{file}"));
    assert_eq!([&contents.records[0], &contents.records[2]], [A, BROKEN]);
    assert!(contents.messages[1].starts_with("2: ") && contents.messages[1].contains("shifted"));
}

#[test]
fn a_broken_list_or_object_costs_no_neighbour() {
    let object =
        |puzzle: &str| format!("{{\"id\": 1, \"tags\": [1, 2], \"puzzle\": \"{puzzle}\"}}");
    let grid = |puzzle| format!("[{}]", lists(puzzle, "[@,@,@,@,@,@,@,@,@]", "0", ","));
    for write in [&object as &dyn Fn(&'static str) -> String, &grid] {
        for cut in 2..write(B).len() {
            let file = format!("{}\n{}\n{}\n", write(A), &write(B)[..cut], write(C));
            assert_eq!(read(file.clone()).records, [A, BROKEN, C], "{file}");
        }
    }
    check(
        format!("{}\n{{\"id\": 2}}\n{{}}\n", object(A)),
        &[A, BROKEN, BROKEN],
        &["2: the puzzle is missing", "3: "],
    );
    check(
        format!("[\"{A}\",\n\"abc\", null,\n\"{C}\"]"),
        &[A, BROKEN, BROKEN, C],
        &["2: not a puzzle"; 2],
    );
    check(format!("[\"{A}\",\n\"{B}\","), &[A, B], &["line 2: the input ends before"]);
    check(grid(A).replacen("5,0],[7", "5],[0,7", 1), &[BROKEN], &["row 1 does not hold 9 cells"]);
    check(
        format!("[{},{}]", grid(A).replacen("[0,6,0,0,0,0,0,5,0],", "", 1), grid(B)),
        &[BROKEN, B],
        &["found 8"],
    );
}

#[test]
fn a_broken_game_element_is_a_fault() {
    let file = format!(
        "<opensudoku>\n<game data=\"{}\"/>\n<game/>\n<game data=\"{B}\n<game data=\"{C}\"/></opensudoku>",
        &A[1..]
    );
    check(
        file,
        &[BROKEN, BROKEN, BROKEN, C],
        &["2: too short", "3: the puzzle is missing", "4: malformed XML"],
    );
}

#[test]
fn input_without_a_puzzle_says_so() {
    for file in
        ["", "\n\n", "# nothing\n", "Dear reader, hello.\n", "id,puzzle\n", "\u{feff}", "[]"]
    {
        check(file, &[], &["no puzzle found"]);
    }
}

#[test]
fn a_broken_first_line_in_groups_costs_no_other() {
    for separator in [" ", "/"] {
        let [a, b, c] = [A, B, C].map(|puzzle| lists(puzzle, "@@@@@@@@@", ".", separator));
        check(format!("{}\n{b}\n{c}\n", &a[1..]), &[BROKEN, B, C], &["1: "]);
    }
}

#[test]
fn a_spaced_grid_with_an_unknown_blank_is_no_title() {
    for row in ["@ @ @ @ @ @ @ @ @", "@,@,@,@,@,@,@,@,@"] {
        let (good, bad) = (rows(A, row, "0").concat(), rows(B, row, "O").concat());
        check(format!("{good}\n{bad}\n{good}"), &[A, BROKEN, A], &["11: stray character 'O'"]);
        check(format!("{bad}\n{good}"), &[BROKEN, A], &["1: stray character 'O'"]);
    }
}

#[test]
fn a_short_grid_in_a_sheet_ends_at_the_spacer() {
    let [a, b, c] = [A, B, C].map(|puzzle| rows(puzzle, "@,@,@,@,@,@,@,@,@", "0"));
    let file = [a[..4].concat(), b.concat(), c.concat()].join(",,,,,,,,\n");
    check(file, &[BROKEN, B, C], &["expected 9 rows, found 4"]);
}

#[test]
fn a_lost_line_end_hides_no_puzzle() {
    for (header, template) in [
        ("puzzle,rating", "P,1.2"),
        ("quizzes,solutions", "P,S"),
        ("puzzle,solution,level", "P,S,hard"),
        ("id,puzzle,answer", "7,P,S"),
    ] {
        let row = |puzzle, solution| template.replace('P', puzzle).replace('S', solution);
        let (a, b) = (row(A, SOLVED_A), row(B, SOLVED_B));
        for top in [String::new(), format!("{header}\n")] {
            let file = format!("{top}{a}\n{b}\n{a}{b}\n{b}\n");
            check(file, &[A, B, BROKEN, B], &["a line end may be missing"]);
        }
    }
}

#[test]
fn two_stray_quotes_hide_no_row() {
    let records = |file: String| read(file).records;
    assert_eq!(records(format!("puzzle,note\n{A},\"big\n{B},12\"\n{C},ok\n")), [A, B, C]);
    assert_eq!(records(format!("note,puzzle\nok,{C}\n\"big,{A}\n12\",{B}\n")), [C, A, B]);
    check(format!("puzzle,note\n{A},\"so, I get\n{SOLVED_A}\"\n{B},ok\n"), &[A, B], &[]);
}

#[test]
fn a_grid_hides_no_list_of_puzzles_beside_it() {
    check(format!(r#"{{"board":"{A}","puzzles":["{B}","{C}"]}}"#), &[A, B, C], &[]);
}

#[test]
fn xml_that_is_cut_off_between_two_games_says_so() {
    let start = format!("<opensudoku>\n<game data=\"{A}\"/>\n");
    check(&*start, &[A], &["ends before its XML elements do"]);
    check(start + "</opensudoku>", &[A], &[]);
}

#[test]
fn a_sheet_with_a_margin_is_not_read_shifted() {
    let cleared = |(index, cell)| if index % 9 == 8 { '.' } else { cell };
    let puzzle: String = A.chars().enumerate().map(cleared).collect();
    check(rows(&puzzle, ",@,@,@,@,@,@,@,@,@", "").concat(), &[BROKEN], &["spare columns"]);
    check(rows(&puzzle, "@,@,@,@,@,@,@,@,@,", "").concat(), &[&puzzle], &[]);
}

#[test]
fn what_is_left_of_a_first_record_is_no_title() {
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.~R1C1_2";
    let iss = ".Shape~4x4.~R1C1_2.~R4C4_1";
    let json = format!("{{\"puzzle\":\"{A}\",\"by\":\"me\"}}");
    for (remnant, whole) in [
        (&link[..20], link),
        (&link[..5], link),
        (&link[56..], link),
        ("bOfwnyeYKSZBeqiSvpx1BJiMIRcBAT+gA==", link),
        (&iss[3..], iss),
        ("zle\":null,\"by\":\"me\"}", &json),
    ] {
        let found = read(format!("{remnant}\n{whole}\n"));
        assert_eq!((found.records.len(), found.grids), (2, read(whole).grids), "{remnant}");
    }
    let solved = format!("{json}\n\", \"solution\": \"{SOLVED_B}\"}}\n{json}\n");
    assert_eq!(read(solved).records, [A, BROKEN, A]);
    for title in ["MyFavouritePuzzlesOfTheYear2024", "https://example.org/sudoku"] {
        assert_eq!(read(format!("{title}\n{link}\n")).records.len(), 1, "{title}");
    }
}

#[test]
fn a_list_that_has_lost_its_start_is_reported() {
    let grid = |puzzle| format!("[{}]", lists(puzzle, "[@,@,@,@,@,@,@,@,@]", "0", ","));
    let (a, b) = (grid(A), grid(B));
    let found = read(format!("{{\"0\": {a}, \"1\": {b}, \"2\": {}}}", &a[99..]));
    assert_eq!(found.records[..3], [A, B, BROKEN]);
}

#[cfg(feature = "xml")]
#[test]
fn a_damaged_saved_game_is_neither_lost_nor_misread() {
    let file = include_str!("../fixtures/faults/saved-game.opensudoku");
    let second = read(file).records.remove(1);
    for (own, damaged) in [("<game", "< ame"), ("<game", "game"), ("|-|", "|-")] {
        assert_eq!(read(file.replacen(own, damaged, 1)).records, [BROKEN, &second], "{damaged}");
    }
}

#[test]
fn a_damaged_rule_is_no_remark() {
    for rule in ["skyscraper 2 A", "sandwich 10 row A", "odd D", "regexp 1.*2 A1 A2 A3"] {
        assert_eq!(read(format!("{A}\n{B}; {rule}\n")).records, [A, BROKEN], "{rule}");
    }
    for remark in ["minimum 17 clues", "even so", "odd one out"] {
        assert_eq!(read(format!("{A}\n{B}; {remark}\n")).records, [A, B], "{remark}");
    }
    for text in [
        ".AntiKnight~R1C2_3",
        ".Sandwich~5~R1~R1C2_3",
        ".Thermo~R1C1~R1C2 R1C3.Thermo~R2C1~R2C2",
        ".AntiKing.Cage~3~R1C1\"~R1C2",
    ] {
        assert_eq!(read(text).records, [BROKEN], "{text}");
    }
}

#[test]
fn a_name_of_two_words_needs_no_hyphen() {
    for name in ["double arrow", "Region Sum", "slow thermometer"] {
        let grids = |name: &str| read(format!("{A}; {name} A1 A3 A4")).grids;
        assert_eq!((grids(name).len(), grids(name)), (1, grids(&name.replace(' ', "-"))));
    }
}

#[cfg(feature = "json")]
#[test]
fn a_clue_under_another_key_does_not_pass_for_none() {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let cage = |rest: &str| {
        read(format!(r#"{{"grid":[{grid}],"killercage":[{{"cells":["R1C1","R1C2"],{rest}}}]}}"#))
    };
    let given = grid.replacen("{}", r#"{"digit":1,"given":true}"#, 1);
    assert_eq!(read(format!(r#"{{"grid":[{given}]}}"#)).records, [BROKEN]);
    let flagged = read(format!(r#"{{"grid":[{grid}],"metadata":{{"norowcol":true}}}}"#));
    assert!(flagged.messages[0].contains("unsupported rule: norowcol"));
    assert!(cage(r#""total":3"#).messages[0].contains("under the key `value`"));
    assert_eq!(cage(r#""id":3"#).grids[0].shape().rules(), "distinct A1 A2");
}
