//! Damage must not turn a record into another puzzle, or make it vanish.

use dlxs::formats::ReadOptions;
use dlxs::{Cell, Shape};

use crate::formats::support::*;

/// The rules of each good record.
fn rules(file: &str) -> Vec<String> {
    read(file).grids.iter().map(|grid| grid.shape().rules()).collect()
}

#[test]
fn a_samurai_with_a_stray_character_is_no_21x21_grid() {
    let picture = |stray: Option<(Cell, char)>| {
        let mut rows = vec![vec!['.'; 21]; 21];
        let givens = A.chars().enumerate().map(|(at, it)| (Cell::new(at / 9, at % 9), it));
        givens.chain(stray).for_each(|(cell, it)| rows[cell.row()][cell.column()] = it);
        Vec::from_iter(rows.into_iter().map(String::from_iter)).join("\n")
    };
    assert_eq!(read(picture(None)).grids[0].shape(), &Shape::SAMURAI);
    for (cell, symbol) in [(Cell::new(0, 9), '5'), (Cell::new(20, 20), 'L')] {
        let file = picture(Some((cell, symbol)));
        check(file.clone(), &[BROKEN], &[&format!("stray character at {cell}")]);
        let told = ReadOptions::new().boxes(3, 7).unwrap();
        assert_eq!(read_with(file, &told).grids[0].digits().len(), 441);
    }
}

#[test]
fn no_comment_begins_in_an_address() {
    for mark in ['?', '#'] {
        check(format!("http://a.b/{mark}puzzle={A}"), &[A], &[]);
        for query in [format!("puzzle={A}&variant=x"), format!("variant=x&puzzle={A}")] {
            check(format!("http://a.b/{mark}{query}"), &[BROKEN], &["marked x"]);
        }
    }
}

#[test]
fn a_field_of_rules_in_a_comment_is_prose() {
    let open = ".".repeat(81);
    for file in [format!("{open} # variant=x"), format!("# variant=x\n{open}")] {
        check(file.clone(), &[&open], &["rules in prose"]);
        check(file.replace("=x", "=classic"), &[&open], &[]);
    }
}

#[test]
fn a_slip_in_a_rule_is_no_remark() {
    for rule in
        ["ntiknight", "0ntiknight", "natiking", "indoku", "distinct Ab A2", "not-sum 5 A1A2"]
    {
        assert_eq!(read(format!("{A}\n{B}; {rule}\n")).records, [A, BROKEN], "{rule}");
    }
    for remark in ["Miller", "equality", "regular", "Skyscraper No 5"] {
        check(format!("{A}; {remark}\n"), &[A], &[]);
    }
}

#[test]
fn a_damaged_first_item_is_no_title_of_iss_text() {
    let rest = ".~R1C1_1\n.~R1C2_2\n";
    for first in ["Windoku", ".Wind0ku", ".Win doku", ".windoku", "7AntiKing", ".NoBo,es"] {
        assert_eq!(read(format!("{first}\n{rest}")).records, [BROKEN], "{first}");
    }
    assert_eq!(rules(&format!("Tuesday\n{rest}")), [""]);
    assert_eq!(rules(&format!("AntiKing\n.AntiKing\n{rest}")), ["antiking"]);
}

#[cfg(feature = "json")]
#[test]
fn a_misspelt_given_does_not_drop_its_clue() {
    let empty = format!(r#"{{"grid":[{}]}}"#, ["[{},{},{},{}]"; 4].join(","));
    let with = |cell| empty.replacen("{}", cell, 1);
    check(with(r#"{"value":1,"givn":true}"#), &[BROKEN], &["under the key `given`"]);
    assert_eq!(read(with(r#"{"value":1}"#)).grids[0].clues(), 0);
}

#[test]
fn a_link_without_its_scheme_is_no_comment() {
    let plain = format!("//a.b/?puzzle={B}&variant=x");
    for link in ["//sigh.github.io/Interactive-Sudoku-Solver/?q=.Windoku", &plain] {
        check(format!("{link}\n{A}\n{A}\n{link}\n"), &[BROKEN, A, A, BROKEN], &["link", "link"]);
        check(format!("//https:{link}\n//a.b/about\n{A}\n"), &[A], &[]);
    }
}

#[test]
fn a_stray_bracket_parts_no_puzzle_from_its_rules() {
    for file in [
        format!("[{A}; x\n{B}\n{C}; odd A1\n"),
        format!("[\n{A}; x\n{B}\n{C}; odd A1\n"),
        format!("{A}; x\n[{B}\n{C}; odd A1\n"),
        format!("[{A}\n; x\n{B}\n{C}\nodd A1\n"),
    ] {
        assert_eq!(rules(&file), ["x", "", "odd A1"], "{file}");
    }
    assert_eq!(read(format!("[{A},\n{B},\n{C}\n]\n")).records, [A, B, C]);
}

#[test]
fn rules_that_have_lost_their_cells_are_a_record() {
    let file = format!("; x\n{A}; odd A1\n; cage 3 A1 A3\n; antiking\n{B}; x\n");
    assert_eq!(read(file.clone()).records, [BROKEN, A, BROKEN, BROKEN, B]);
    assert_eq!(rules(&file), ["odd A1", "x"]);
    assert_eq!(rules(&format!("{A}\n; x\n; odd A1\n{B}; x\nodd A1\n")), ["x; odd A1"; 2]);
}

#[test]
fn the_end_of_a_first_record_is_no_title() {
    for end in ["um A2 A3 A4\"", "rs 1-2 2-4 A1 A2 A3", "03004; x", "1C1 R2C1;x\""] {
        assert_eq!(read(format!("{end}\n{A}; odd A1\n")).records, [BROKEN, A], "{end}");
    }
    let torn =
        ["true..2..3...5.5......36..4", "432.871.9...4.2odd B1", "[]\"size\": 4, \"a\": {}},"];
    for end in torn {
        assert_eq!(read(format!("{end}\n{A}\n")).records, [BROKEN, A], "{end}");
    }
    assert_eq!(read(format!("6.; latin2..3...5.5..3\n{A}\n")).records, [BROKEN, A]);
    assert_eq!(read(format!("null600000050340000000000410023003004\n{A}\n")).records, [BROKEN, A]);
    check(format!("Contents.......1.2\n{A}\n"), &[A], &[]);
    check(format!("Level A1\n{A}; odd A1\n"), &[A], &[]);
    let link = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.AntiKing";
    for end in ["NEBrUcJ3cMyIA", "aKqquigA==", &format!("; latin\"puzzle\":\"{link}\"}}")] {
        assert_eq!(read(format!("{end}\n{link}\n")).records.len(), 2, "{end}");
    }
    assert_eq!(read(format!("SudokuPadLinks\n{link}\n")).records.len(), 1);
}

#[test]
fn the_end_of_a_line_of_json_is_no_solution_of_the_line_above() {
    let digits = Vec::from_iter(SOLVED_A.chars().map(String::from)).join(",");
    let file = format!("{{\"puzzle\":\"{A}\"}}\n\"}}],\"solution\":[{digits}]}}\n");
    assert_eq!(read(file).records, [A, BROKEN]);
    let line = format!("{{\"puzzle\":\"{A}\"}}\n");
    assert_eq!(read(format!("{line}45451632\"}}\n{line}")).records, [A, BROKEN, A]);
}

#[test]
fn a_first_row_without_its_separator_does_not_cost_the_header() {
    let file = format!("src,puzzle,rules\nbook {A}\n//cdn/x,{B},x\n");
    assert_eq!(read(file.clone()).records, [BROKEN, B]);
    assert_eq!(rules(&file), ["x"]);
    check(format!("Puzzle, easy\n{A}\n{B}\n"), &[A, B], &[]);
}

#[test]
fn the_end_of_a_line_of_hodoku_is_no_label() {
    assert_eq!(
        read(format!("{A}\n7.+2+3+9+7.+2.85+1+2.4+71+5..+4:::\n{B}\n")).records,
        [A, BROKEN, B]
    );
}

#[cfg(feature = "xml")]
#[test]
fn the_end_of_a_game_is_a_record() {
    let file = format!("<opensudoku>\n|1|5|-|0|\"/>\n<game data=\"{A}\"/>\n</opensudoku>");
    check(file, &[BROKEN, A], &["lost its tag"]);
}

#[test]
fn a_record_that_closes_its_list_is_not_passed_over() {
    let top = format!("[{{\"puzzle\":\"{A}\"}},\n");
    for end in ["],[0,1]]},{\"sum\":9,\"cells\":[[1,0]]}]}", "}\"grid\": [[{}, {}]], \"a\": 1},"] {
        assert_eq!(read(format!("{top}{end}\n]\n")).records, [A, BROKEN], "{end}");
    }
    check(format!("{top}]]\n"), &[A], &[]);
    let file = format!("{{\"0\": \"{A}\", \"1\": \"{B}\", \"2\": }}[2, 2], [1, 3]]}}\n");
    assert_eq!(read(file).records.last().unwrap(), BROKEN);
    check(format!("f(x, {{puzzle: [\"{A}\"], n: 2}});\n"), &[A], &[]);
}

#[test]
fn a_damaged_item_takes_its_whole_puzzle_with_it() {
    let (top, rest, next) =
        (".AntiKing\n.~R1C1_1\n", ".~R1C2_2\n.~R1C3_3\n", "\n.~R5C5_5\n.Windoku\n");
    for item in ["Windoku", ".Wind0ku", "Cage~3~R2C1~R2C2", ".Cage~3~R2,C1~R2C2", "ntiConsecutive"]
    {
        for file in
            [format!("{top}{item}\n{rest}{next}"), format!("{item}\n{top}{item}\n{rest}{next}")]
        {
            let contents = read(file.clone());
            assert_eq!((contents.records.len(), &*contents.records[0]), (2, BROKEN), "{file}");
            assert_eq!(contents.grids[0].clues(), 1, "{file}");
        }
    }
    assert_eq!(read(format!("{top}Cage~3~R2C1~R2C2\n")).records, [BROKEN]);
    assert_eq!(rules(&format!("{top}AntiKnight\n.AntiKnight\n{rest}")), ["antiking", "antiknight"]);
}

#[test]
fn iss_s_name_for_nonconsecutive_is_a_rule_in_any_file() {
    let file = format!("{{\"puzzle\":\"{A}\",\"antiConsecutive\":true}}");
    check(file, &[BROKEN], &["--variant nonconsecutive"]);
}

#[test]
fn an_object_after_other_text_is_read_whole() {
    let cages = r#""cages": [{"sum": 9, "cells": [[0, 0], [0, 1]]}]"#;
    assert_eq!(rules(&format!("INFO 12 {{{cages}, \"puzzle\": \"{A}\"}}\n")), ["cage 9 A1 A2"]);
}

#[test]
fn the_end_of_quoted_rules_is_a_record_and_no_rule_of_its_neighbours() {
    let line = format!("k \"{A};nonconsecutive\"\n");
    for end in [";nonconsecutive\"", "onconsecutive\"", "sum 5 A1 A2;x\""] {
        let file = format!("{line}{end}\n{line}");
        assert_eq!(read(file.clone()).records, [A, BROKEN, A], "{end}");
        assert_eq!(rules(&file), ["nonconsecutive"; 2], "{end}");
    }
}

#[test]
fn no_header_comes_among_lines_with_rules() {
    let file = format!("{A}; x\nr column A1 B1; x; odd A1\n{B}; x; odd A1\n");
    check(file, &[A, BROKEN], &["unsupported rule"]);
}
