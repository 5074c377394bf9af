//! `crosscheck` on real processes: shell scripts around our own binary.

use serde_json::Value;

use crate::audit::common::{
    CLASHING, DLXS, Ran, SIX_WAYS, SOLVED, TEXTBOOK, TWO_WAYS, dlxs, lines, run,
};

const CASES: &[&str] = &[TEXTBOOK, CLASHING, SOLVED, TWO_WAYS, SIX_WAYS, TEXTBOOK];

fn crosscheck(script: &str, options: &[&str]) -> Ran {
    let args = [&["crosscheck", "--solver", "sh solver.sh", "cases.txt"], options].concat();
    dlxs(&args, &[("solver.sh", script), ("cases.txt", &lines(CASES))])
}

fn failures(script: &str, options: &[&str]) -> (Vec<Value>, Ran) {
    let ran = crosscheck(script, &[options, &["--format", "json"]].concat());
    assert_eq!(ran.code, 1, "{ran:?}");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    (report["failures"].as_array().unwrap().clone(), ran)
}

/// Misbehaves if any puzzle has a 9 in A1, which only line 5 of the cases has.
fn spoiled_by_a_nine(misdeed: &str) -> String {
    format!(
        "input=$(cat); if echo \"$input\" | grep -q ^9; then {misdeed}; fi; echo \"$input\" | $DLXS solve -j1"
    )
}

#[test]
fn our_own_output_passes_in_every_format() {
    for format in ["line", "grid", "csv", "jsonl"] {
        for (command, claims) in
            [("solve", "solution"), ("count --limit 5", "count"), ("check", "count")]
        {
            let ran =
                crosscheck(&format!("$DLXS {command} --format {format}"), &["--claims", claims]);
            assert!(
                ran.code == 0 && ran.out.ends_with("passed: all 6 puzzles\n"),
                "{command} {format} {ran:?}"
            );
        }
    }
}

#[test]
fn the_usual_solvers_layouts_pass() {
    let loop_with = |body: &str| {
        format!(
            "while read p; do s=$($DLXS solve $p); n=$($DLXS count --limit 2 $p | tr -d +); {body}; done"
        )
    };
    let tdoku = loop_with("if [ $n = 1 ]; then echo $p:1:$s; else echo $p:$n; fi");
    for (script, options) in [
        (tdoku, &["--claims", "count", "--limit", "2"][..]),
        (format!("echo 6; {}", loop_with("echo $p,$s")), &[]),
        (loop_with("echo $p; echo $s; echo That took 3 ms"), &[]),
        ("$DLXS solve | sed 's/none/No solution exists./'".into(), &[]),
        ("$DLXS solve | sed 's/^/Solution: /'".into(), &[]),
        ("$DLXS solve; echo 6 puzzles, 1 with no solution; echo Unsolvable: 1".into(), &[]),
        (r"printf '\033[1;32m%s\033[0m\n' $($DLXS solve)".into(), &[]),
    ] {
        let ran = crosscheck(&script, options);
        assert_eq!(ran.code, 0, "{script} {ran:?}");
    }
}

#[test]
fn puzzles_come_as_a_file_or_an_argument_or_singly_with_any_blank() {
    let files =
        [("cases.txt", &*lines(CASES)), ("one.sh", "head -n 1 | grep -v '[.]' | $DLXS solve")];
    let binary = shell_words::quote(DLXS);
    for (command, options, code) in [
        (&*format!("{binary} solve {{}}"), &[][..], 0),
        (&format!("{binary} solve {{puzzle}}"), &[], 0),
        ("sh one.sh", &["--one-per-run", "--blank", "0"], 0),
        ("sh one.sh", &["--blank", "0", "--no-shrink"], 1),
        ("sh one.sh", &["--one-per-run", "--no-shrink"], 1),
    ] {
        let ran =
            dlxs(&[&["crosscheck", "cases.txt", "--solver", command], options].concat(), &files);
        assert_eq!(ran.code, code, "{command} {options:?} {ran:?}");
    }
    let ran = crosscheck("head -n 1 | $DLXS solve", &[]);
    assert!(ran.err.contains("add --one-per-run"), "{ran:?}");
}

#[test]
fn a_crash_is_traced_and_shrunk_and_its_commands_reproduce_it() {
    let (failures, ran) = failures(&spoiled_by_a_nine("echo oops >&2; kill -KILL $$"), &[]);
    let [failure] = &failures[..] else { panic!("{failures:?}") };
    assert_eq!((&failure["source"], &failure["fault"]), (&"cases.txt:5".into(), &"crash".into()));
    assert!(failure["reason"].as_str().unwrap().contains("oops"));
    assert_eq!(failure["shrunk"]["puzzles"][0], format!("9{}", ".".repeat(80)));
    for (command, sign) in [("reproduce", "the solver crashed"), ("run", "oops")] {
        let line = format!("{} 2>&1", failure["shrunk"][command].as_str().unwrap());
        let mut shell = std::process::Command::new("sh");
        let again =
            shell.args(["-c", &line]).env("DLXS", DLXS).current_dir(&ran.folder).output().unwrap();
        assert!(!again.status.success() && String::from_utf8_lossy(&again.stdout).contains(sign));
    }
}

#[test]
fn a_hang_is_traced_and_shrunk_and_leaves_no_process() {
    // The run's standard error stays open, as descriptor 3, while any of its processes lives.
    let script = spoiled_by_a_nine("echo hung >&3; (sleep 20; echo survived >&3) & wait");
    let wrapper = "exec \"$DLXS\" crosscheck --solver 'sh solver.sh' cases.txt --timeout 1 --format json 3>&2";
    let ran = run("sh", &["-c", wrapper], &[("solver.sh", &script), ("cases.txt", &lines(CASES))]);
    assert!(ran.err.contains("hung") && !ran.err.contains("survived"), "{ran:?}");

    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let [failure] = &report["failures"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!((&failure["source"], &failure["fault"]), (&"cases.txt:5".into(), &"hang".into()));
    assert_eq!(failure["shrunk"]["puzzles"][0], format!("9{}", ".".repeat(80)));
}

#[test]
fn a_solver_may_print_either_a_grid_or_multiple() {
    let solver = |several: &str, echo: &str| {
        format!(
            "while read p; do {echo} if [ $($DLXS count $p) -ge {several} ]; \
             then echo multiple; else $DLXS solve $p; fi; done"
        )
    };
    for claims in ["solution", "count"] {
        for echo in ["", "echo $p;"] {
            let ran = crosscheck(&solver("2", echo), &["--claims", claims]);
            assert_eq!(ran.code, 0, "{claims} {echo} {ran:?}");
        }
    }
    let sources = |several, claims| {
        let (failures, _) = failures(&solver(several, ""), &["--claims", claims, "--no-shrink"]);
        assert!(failures.iter().all(|failure| failure["fault"] == "wrong-count"), "{failures:?}");
        Vec::from_iter(failures.iter().map(|failure| failure["source"].clone()))
    };
    assert_eq!(sources("3", "count"), ["cases.txt:4"]);
    assert_eq!(sources("1", "solution"), ["cases.txt:1", "cases.txt:3", "cases.txt:6"]);
}

#[test]
fn no_hint_names_an_option_that_was_given() {
    let hint = |options: &[&str]| crosscheck("true", &[options, &["--no-shrink"]].concat()).err;
    let options = [&["--blank", "0"][..], &["--one-per-run"], &["--claims", "count"]];
    let bare = hint(&[]);
    assert!(!hint(&["--kinds", "clash"]).contains("solved nothing"));
    for given in options {
        let hint = hint(given);
        assert!(bare.contains(given[0]) && hint.contains("does it want"), "{bare} {hint}");
        assert!(!hint.contains(given[0]), "{hint}");
    }
}

#[test]
fn a_flood_and_a_silence_are_survived() {
    let (flood, _) = failures(&spoiled_by_a_nine("yes"), &["--no-shrink"]);
    assert_eq!((flood.len(), &flood[0]["fault"]), (1, &"flood".into()));
    let (silence, _) = failures("exit 0", &["--no-shrink"]);
    assert!(silence.len() == 6 && silence.iter().all(|failure| failure["fault"] == "missing"));
}

#[test]
fn a_solver_that_never_reads_or_ends_is_given_up_on() {
    let ran = crosscheck("sleep 600", &["--timeout", "0.05"]);
    assert!(ran.code == 1 && ran.out.contains("FAILED: 2 of 2 puzzles; 4 more skipped"), "{ran:?}");
    assert!(ran.err.contains("a longer --timeout"), "{ran:?}");
}

#[test]
fn an_engine_passes_the_suite() {
    let args = ["crosscheck", "--engine", "propagate", "--claims", "count", "--kinds", "two,none"];
    let ran = dlxs(&args, &[]);
    assert!(ran.code == 0 && ran.out.ends_with("passed: all 96 puzzles\n"), "{ran:?}");
}

#[test]
fn what_can_not_be_done_is_an_error_and_no_verdict() {
    for (args, message) in [
        (&["--solver", "./absent", TEXTBOOK][..], "can't run ./absent"),
        (&["--solver", "'unclosed"], "unclosed quote"),
        (&["--engine", "bitmask", "--box", "2x2"], "can't take a 4x4"),
        (&["--solver", "cat", "--variant", "jigsaw"], "--regions"),
        (&["--solver", "cat", "--variant", "antiknight"], "no suite"),
        (&["--solver", "cat", "absent.txt"], "absent.txt"),
    ] {
        let ran = dlxs(&[&["crosscheck"], args].concat(), &[]);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(message), "{ran:?}");
    }
}
