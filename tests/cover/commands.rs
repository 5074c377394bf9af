//! `cover` and `encode`, on the real binary.

use assert_cmd::Command;

use crate::cover::problems::{langford, queens};

const COLOURS: &str = "A B 2:3|C | X Y/A B X:0 Y:0/A C X:1 Y:1/C X:0/B X:1/C Y:1";

/// Runs a command line on an input whose lines may be separated by `/`. Returns the exit code,
/// standard output and standard error.
fn dlxs(arguments: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dlxs"));
    command.args(arguments.split(' ')).write_stdin(input.replace('/', "\n"));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn answers_and_exit_codes_are_as_documented() {
    let (pair, none, endless) = ("a/a/a", "a b/a", &*langford(21));
    let priced = "a b/a |3/b |4/a b |5";
    let cases = [
        ("cover solve --cheapest", priced, 0, "5: 3\n"),
        ("cover solve --cheapest --limit 9 --names", priced, 0, "5: a b\n7: a | b\n"),
        ("cover solve --cheapest --all", "1:2|a/a/a", 0, "1: 1\n1: 2\n2: 1 2\n"),
        ("cover solve --cheapest", "0:1|a/a", 0, "0:\n"),
        ("cover solve --cheapest --all", "0:2|a/a |-3/a |1", 0, "-3: 1\n-2: 1 2\n0:\n1: 2\n"),
        ("cover solve --cheapest", "2 3/-3 1 1/-4 1 2/-5 2 1 2", 0, "-7: 1 2\n"),
        ("cover solve --cheapest", none, 1, "none\n"),
        ("cover solve --cheapest --timeout 0.01", endless, 2, "timeout\n"),
        (
            "cover solve --cheapest --format csv",
            priced,
            0,
            "file,status,solution,cost,bound\n<stdin>,optimal,3,5,\n",
        ),
        ("cover count --input-format matrix", "1 0/0 1", 0, "1\n"),
        ("cover encode --to dlx", "[[1,1],[0,1]]", 0, "1 2\n1 2\n2\n"),
        ("cover encode --to cnf", pair, 0, "p cnf 2 2\n1 2 0\n-1 -2 0\n"),
        (
            "cover encode --to lp",
            pair,
            0,
            "Minimize\n + 1 x1 + 1 x2\nSubject To\n + x1 + x2 = 1\n zero = 0\nBinary\n x1\n x2\nEnd\n",
        ),
        ("cover solve", COLOURS, 0, "2 4 5\n"),
        ("cover solve --names", COLOURS, 0, "A C X:1 Y:1 | B X:1 | C Y:1\n"),
        ("cover solve", none, 1, "none\n"),
        ("cover solve", "0:1|a", 0, "\n"),
        ("cover solve --all", none, 1, "none\n"),
        ("cover solve --all -", pair, 0, "1\n2\n"),
        ("cover solve --all --limit 2", pair, 0, "1\n2\n"),
        ("cover solve --limit 1", pair, 0, "1\nmore\n"),
        ("cover solve --timeout 0.01", endless, 2, "timeout\n"),
        ("cover solve --all --timeout 0.01", endless, 2, "timeout\n"),
        ("cover count examples/queens-8.dlx", "", 0, "92\n"),
        ("cover count --engine dlx --limit 2", pair, 0, "2+\n"),
        ("cover count", none, 0, "0\n"),
        ("cover count --engine learning examples/queens-8.dlx", "", 0, "92\n"),
        ("cover solve --engine learning", COLOURS, 0, "2 4 5\n"),
        ("cover solve --engine learning", none, 1, "none\n"),
        ("cover solve --sample 2", COLOURS, 0, "2 4 5\n2 4 5\n"),
        ("cover solve --sample 2", none, 1, "none\n"),
        ("cover solve --sample 2 --timeout 0.01", endless, 2, "timeout\n"),
        ("cover count --estimate --timeout 600", pair, 0, "2\n"),
        ("cover count --estimate --timeout 0.02", endless, 0, "~0 0 inf\n"),
        (
            "cover count --estimate --timeout 600 --format csv",
            pair,
            0,
            "file,status,count,exact,estimate,low,high\n<stdin>,multiple,2,true,,,\n",
        ),
        ("cover count --timeout 0.01", endless, 2, "0+\n"),
        ("cover count --format csv", pair, 0, "file,status,count,exact\n<stdin>,multiple,2,true\n"),
        ("cover solve --format csv", COLOURS, 0, "file,status,solution\n<stdin>,solved,2 4 5\n"),
        ("cover solve --format jsonl", none, 1, "{\"file\":\"<stdin>\",\"status\":\"none\"}\n"),
    ];
    for (arguments, input, code, output) in cases {
        let result = dlxs(arguments, input);
        assert_eq!((result.0, result.1.as_str()), (code, output), "{arguments}: {}", result.2);
    }
}

#[test]
fn faults_are_named_and_give_no_answer() {
    let two_puzzles = "1.............../2...............";
    let cases = [
        ("cover count", "a//b", "<stdin>:3: the item \"b\" has not been declared"),
        ("cover count", "", "no line of items"),
        ("cover count missing.dlx", "", "missing.dlx"),
        ("cover count --format grid", "a", "not a grid"),
        ("cover solve --seed 1", "a/a", "--sample"),
        ("cover solve --seed 1 --all", "a/a", "--all"),
        ("cover solve --sample 2 --cheapest", "a/a", "--cheapest"),
        ("cover count --estimate --limit 2", "a/a", "--limit"),
        ("encode --to dlx", two_puzzles, "a second at <stdin>:2"),
        ("encode --to cnf", &".".repeat(80), "<stdin>:1:"),
    ];
    for (arguments, input, message) in cases {
        let (code, output, errors) = dlxs(arguments, input);
        assert_eq!((code, output.as_str()), (2, ""), "{arguments}");
        assert!(errors.contains(message), "{arguments}: {errors}");
    }
}

#[test]
fn a_dropped_option_keeps_its_number() {
    let warning = "<stdin>:2: warning: option 1 has no primary item, so it is dropped\n";
    assert_eq!(dlxs("cover solve", "a | x/x/a"), (0, "2\n".into(), warning.into()));
}

#[test]
fn a_sudoku_does_not_quietly_pass_for_a_problem() {
    let (code, output, errors) = dlxs("cover count", "1...........3..2");
    assert_eq!((code, output.as_str()), (2, ""));
    assert!(errors.contains("no options"), "{errors}");
    let (code, output, errors) = dlxs("cover count", "a b");
    assert!((code, &*output) == (0, "0\n") && errors.contains("no options"), "{errors}");
    assert_eq!(dlxs("cover count", "a b/a b").2, "");
}

#[test]
fn none_names_an_item_that_too_few_options_hold() {
    for command in
        ["cover solve", "cover solve --cheapest", "cover solve --sample 1", "cover count"]
    {
        assert!(dlxs(command, "a 2|b/a b").2.contains("too few options hold the item \"b\""));
    }
}

#[test]
fn threads_change_no_byte_and_parts_add_up() {
    let problem = queens(9);
    assert_eq!(dlxs("cover solve --all -j1", &problem), dlxs("cover solve --all -j4", &problem));
    let part = |index| dlxs(&format!("cover count --part {index}/3"), &problem).1;
    assert_eq!((1..=3).map(|index| part(index).trim().parse::<u32>().unwrap()).sum::<u32>(), 352);
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_same_samples_again() {
    let (_, drawn, report) = dlxs("cover solve --sample 20 -j1", &queens(8));
    let seed = report.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    let again = dlxs(&format!("cover solve --sample 20 -j3 --seed {seed}"), &queens(8));
    assert_eq!((drawn.lines().count(), again), (20, (0, drawn, String::new())));
}

#[test]
fn stats_name_the_search_that_ran() {
    for engine in ["dlx", "learning"] {
        let (_, _, stats) = dlxs(&format!("cover count --stats --engine {engine}"), &queens(6));
        assert!(stats.starts_with(&format!("dlxs: {engine}: ")), "{stats}");
        assert!(stats.lines().count() == 1 && !stats.contains(" 0 conflicts"), "{stats}");
    }
}

#[test]
fn an_encoded_puzzle_counts_the_same() {
    let (_, matrix, _) = dlxs("encode --to dlx --variant x", &".".repeat(16));
    assert_eq!(dlxs("cover count", &matrix).1, "48\n");
}

#[test]
fn the_cnf_holds_for_a_solution_and_for_nothing_near_it() {
    let (_, cnf, _) = dlxs("encode --to cnf", "1...............");
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
    let lines: Vec<Vec<i32>> = cnf.lines().skip(1).map(numbers).collect();
    assert_eq!(lines[0], [64, lines.len() as i32 - 1]);
    let holds = |grid: &str| {
        let is_true =
            |v: i32| i32::from(grid.as_bytes()[(v as usize - 1) / 4] - b'1') == (v - 1) % 4;
        let is_met = |&literal: &i32| literal != 0 && is_true(literal.abs()) == (literal > 0);
        lines[1..].iter().all(|clause| clause.iter().any(is_met))
    };
    // A solution, one that changes the given, and a Latin square with wrong boxes.
    let grids = ["1234341221434321", "2134342112434312", "1234234134124123"];
    assert_eq!(grids.map(holds), [true, false, false]);
}

#[test]
fn files_read_as_other_tools_write_them() {
    let cases = [
        ("quoted-names.csv", "count", 0, "1\n", ""),
        ("two-columns.csv", "count", 0, "2\n", ""),
        ("numbered-rows.csv", "count", 0, "2\n", ""),
        ("titled-matrix.csv", "count", 0, "2\n", ""),
        ("slash-comments.xc", "count", 0, "2\n", ""),
        ("bracket-bounds.mcc", "count", 0, "3\n", ""),
        ("crews.txt.gz", "solve --cheapest", 0, "13: 3 4\n", ""),
        ("crews.mps", "count", 2, "", "this is MPS"),
    ];
    for (file, command, code, output, message) in cases {
        let found = dlxs(&format!("cover {command} tests/fixtures/cover/{file}"), "");
        assert_eq!((found.0, &*found.1), (code, output), "{file}: {}", found.2);
        assert!(found.2.contains(message) && found.2.is_empty() == message.is_empty(), "{found:?}");
    }
}
