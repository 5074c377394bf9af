//! What `solve`, `count` and `check` print, and how they exit.

use std::collections::BTreeSet;

use crate::cli::support::*;

#[test]
fn solve_prints_solutions_and_fails_only_on_none() {
    dlxs("solve", &[UNIQUE, SOLUTION]).gives(0, &[SOLUTION, SOLUTION]).says_nothing();
    dlxs("solve --first", &[UNIQUE]).gives(0, &[SOLUTION]).says_nothing();
    dlxs("solve", &[CLASH, UNIQUE])
        .gives(1, &["none", SOLUTION])
        .says("<stdin>:1: the givens at A2 and A3 clash");
}

#[test]
fn solve_tells_of_puzzles_with_several_solutions() {
    let run = dlxs("solve", &[UNIQUE, "# a comment", TWO, SIX])
        .says("2 puzzles had multiple solutions; the first is at <stdin>:3");
    assert_eq!(run.code, 0);
    Folder::new().pipe("check", &run.out).gives(0, &["unique"; 3]);
}

#[test]
fn all_lists_each_solution_once_with_gaps_between_puzzles() {
    let run = dlxs("solve --all", &[SIX, CLASH, SHORT, UNIQUE, TWO]);
    let listings: Vec<Vec<_>> = run.out.split("\n\n").map(|text| text.lines().collect()).collect();
    assert_eq!(listings.iter().map(Vec::len).collect::<Vec<_>>(), [6, 1, 1, 1, 2]);
    assert_eq!(listings[0].iter().collect::<BTreeSet<_>>().len(), 6);
    assert_eq!(listings[1..4], [["none"], ["invalid"], [SOLUTION]]);
    assert_eq!(run.code, 2);
    dlxs("solve", &listings[0]).gives(0, &listings[0]);
}

#[test]
fn all_says_more_only_if_there_are_more() {
    let whole = dlxs("solve --all", &[SIX]).out;
    let whole: Vec<_> = whole.lines().collect();
    dlxs("solve --all --limit 5", &[SIX]).gives(0, &[&whole[..5], &["more"]].concat());
    dlxs("solve --all --limit 6", &[SIX]).gives(0, &whole);
}

#[test]
fn all_gives_the_same_listing_when_it_outgrows_a_chunk() {
    let listing = |puzzle| dlxs("solve --all --limit 60000", &[puzzle]).out;
    let puzzles = [TWO, SIX, ENDLESS, TWO];
    let together = dlxs("solve --all --limit 60000 -j2", &puzzles).out;
    assert!(together == puzzles.map(listing).join("\n"));
    assert_eq!(together.lines().count(), 2 + 6 + 60_001 + 2 + 3);
}

#[test]
fn count_marks_bounds_and_hopes_for_nothing() {
    dlxs("count", &[UNIQUE, TWO, SIX, CLASH]).gives(0, &["1", "2", "6", "0"]);
    for (limit, count) in [(5, "5+"), (6, "6+"), (7, "6")] {
        dlxs(&format!("count --limit {limit}"), &[SIX]).gives(0, &[count]);
    }
}

#[test]
fn parts_add_up() {
    let puzzle =
        "31...9......18........3...5.....4....21.....4..6..79...4.3.8..2.......7..9...6...";
    let part = |index| dlxs(&format!("count --part {index}/3"), &[puzzle]).out;
    let parts = [1, 2, 3].map(|index| part(index).trim().parse::<u32>().unwrap());
    assert_eq!(parts.iter().sum::<u32>(), 2718);
    assert!(!parts.contains(&2718));
}

#[test]
fn check_fails_on_anything_but_unique() {
    dlxs("check", &[UNIQUE]).gives(0, &["unique"]).says_nothing();
    dlxs("check", &[UNIQUE, TWO]).gives(1, &["unique", "multiple"]);
    dlxs("check", &[CLASH]).gives(1, &["none"]);
    dlxs("check", &[UNIQUE, TWO, SHORT]).gives(2, &["unique", "multiple", "invalid"]);
}

#[test]
fn minimal_replaces_unique() {
    dlxs("check --minimal", &[MINIMAL]).gives(0, &["minimal"]);
    dlxs("check --minimal", &[SOLUTION]).gives(1, &["redundant"]);
    dlxs("check --minimal", &[TWO, CLASH]).gives(1, &["multiple", "none"]);
}

#[test]
fn keep_copies_records_under_their_header() {
    let rows =
        [("a", UNIQUE), ("\"b,c\"", TWO), ("d", MINIMAL)].map(|(id, grid)| format!("{id},{grid}"));
    let [unique, two, minimal] = rows.each_ref().map(String::as_str);
    let table = ["id,puzzle", unique, two, minimal];
    dlxs("check --keep unique", &table).gives(0, &["id,puzzle", unique, minimal]);
    dlxs("check --keep multiple", &table).gives(0, &["id,puzzle", two]);
    dlxs("check --keep none", &table).gives(0, &["id,puzzle"]);
    dlxs("check --keep minimal", &table).gives(0, &["id,puzzle", minimal]);
    dlxs("check --keep unique --minimal", &table).gives(0, &["id,puzzle", unique, minimal]);

    let folder = Folder::new().with("a.csv", &table).with("b.csv", &table);
    folder.run("check --keep multiple a.csv b.csv").gives(0, &["id,puzzle", two, two]);
}

#[test]
fn keep_sends_invalid_records_to_standard_error_alone() {
    dlxs("check --keep unique", &[UNIQUE, SHORT, TWO]).gives(2, &[UNIQUE]).says("<stdin>:2: ");
}

#[test]
fn keep_leaves_a_json_array_well_formed() {
    let array = format!(r#"["{TWO}", "{UNIQUE}", "{TWO}", "{SOLUTION}"]"#);
    let kept = dlxs("check --keep unique", &[&array]).out;
    assert_eq!(serde_json::from_str::<Vec<String>>(&kept).unwrap(), [UNIQUE, SOLUTION]);
}

#[test]
fn every_engine_gives_the_same_counts() {
    for engine in dlxs::Engine::ALL {
        dlxs(&format!("count --engine {engine}"), &[UNIQUE, SIX, CLASH]).gives(0, &["1", "6", "0"]);
    }
}

#[test]
fn output_is_the_same_on_any_number_of_threads_from_a_file_or_a_pipe() {
    let kinds = [UNIQUE, TWO, SIX, SHORT, CLASH, SOLUTION, SIX];
    let puzzles: Vec<_> = (0..7000).map(|index: usize| kinds[index * index % 13 % 7]).collect();
    let folder = Folder::new().with("in", &puzzles);
    let alone = kinds.map(|puzzle| dlxs("solve", &[UNIQUE, puzzle]).out.split_off(82));
    let expected: String = (0..7000).map(|index: usize| &*alone[index * index % 13 % 7]).collect();

    let one = folder.run("solve -j1 in");
    assert!(one.out == expected);
    assert!(folder.run("solve -j5 in") == one);
    assert!(dlxs("solve -j3", &puzzles).out == expected);
}

#[test]
fn a_search_out_of_time_never_passes_for_a_finished_one() {
    let count = dlxs("count --engine lanes --timeout 0.05", &[ENDLESS])
        .says("<stdin>:1: the search ran out of time");
    assert!(count.out.ends_with("+\n") && count.code == 2, "{count:?}");

    let all = dlxs("solve --all --timeout 0.02", &[ENDLESS]);
    assert_eq!((all.out.lines().last(), all.code), (Some("timeout"), 2));

    // Cell-order backtracking needs minutes to refute this one.
    let slow = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    for command in ["solve", "check"] {
        dlxs(&format!("{command} --engine backtrack --timeout 0.02"), &[slow])
            .gives(2, &["timeout"]);
    }
}

#[test]
fn options_set_the_size_rules_and_alphabet() {
    let empty = "................";
    dlxs("count", &[empty]).gives(0, &["288"]);
    dlxs("count --variant x", &[empty]).gives(0, &["48"]);
    dlxs("count --regions aaaabbbbccccdddd", &[empty]).gives(0, &["576"]);
    dlxs("solve --symbols WXYZ", &["WXYZYZWXXWZYZYX."]).gives(0, &["WXYZYZWXXWZYZYXW"]);

    let wide_boxes = "123456456123231564564231312645645312";
    dlxs("check --box 2x3", &[wide_boxes]).gives(0, &["unique"]);
    dlxs("check --box 3x2", &[wide_boxes]).gives(1, &["none"]);
}

#[test]
fn an_engine_says_when_it_cannot_take_a_shape() {
    dlxs("check --engine lanes", &["1..4.41.2..3.3.."]).gives(2, &["invalid"]).says("4x4");
}

#[test]
fn listings_too_large_to_be_held_come_whole_and_in_order() {
    let limit = 30_000;
    let args = format!("solve --all --limit {limit} --format csv");
    let puzzles = [UNIQUE, TWO, ENDLESS, SHORT, CLASH, ENDLESS, SIX];
    let run = Folder::new().with("in", &puzzles).run(&format!("{args} -j3 in"));
    let line = |row: &str| row.split(',').nth(1).unwrap().parse::<usize>().unwrap();
    let lines: Vec<usize> = run.out.lines().skip(1).map(line).collect();
    let rows: Vec<_> = lines.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    assert_eq!(rows, Vec::from_iter((1..).zip([1, 2, limit + 1, 1, 1, limit + 1, 6])));
    assert_eq!((run.code, run.err.lines().count()), (2, 2), "{}", run.err);
}

#[test]
fn samples_follow_the_seed_and_differ_from_record_to_record() {
    let folder = Folder::new().with("in", &[SIX, UNIQUE, CLASH, SIX, SIX]);
    let drawn = folder.run("solve --sample 100 -j1 in");
    let seed = drawn.err.split(' ').nth(2).unwrap();
    assert_eq!(folder.run(&format!("solve --sample 100 -j3 in --seed {seed}")).out, drawn.out);

    let run = folder.run("solve --sample 100 --seed 1 in");
    let samples: Vec<Vec<&str>> = run.out.split("\n\n").map(|it| it.lines().collect()).collect();
    assert_eq!(
        (run.code, &samples[1][..], &samples[2][..]),
        (1, &[SOLUTION; 100][..], &["none"][..])
    );
    assert!(samples[0].len() == 100 && samples[0] != samples[3] && samples[3] != samples[4]);
    let all = dlxs("solve --all", &[SIX]).out;
    assert_eq!(BTreeSet::from_iter(samples[0].iter().copied()), all.lines().collect());
}

#[test]
fn a_pencilmark_puzzle_is_minimal_only_if_it_needs_its_eliminations() {
    // The givens alone are enough, and A2 is 1, so ruling out its 9 adds nothing.
    let marks = |(cell, given): (usize, char)| match given {
        '.' if cell == 1 => "12345678.".to_owned(),
        '.' => "123456789".to_owned(),
        _ => "123456789".replace(|digit| digit != given, "."),
    };
    let puzzle: String = MINIMAL.chars().enumerate().map(marks).collect();
    let run = dlxs("check --minimal --format csv", &[&puzzle]);
    assert!(
        run.code == 1 && run.out.ends_with("false,an elimination at A2 is not needed\n"),
        "{run:?}"
    );
}
