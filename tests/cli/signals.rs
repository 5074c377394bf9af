//! A `crosscheck` that gets a signal, which its own solver sends.

use crate::cli::support::*;

#[test]
fn a_signal_leaves_no_process_or_file() {
    // The run's output stays open, as descriptor 3, for as long as any of its processes lives.
    let script = "(sleep 20; echo survived >&3) & echo started >&3; kill -$1 $PPID; wait";
    let folder = Folder::new().with("in", &[UNIQUE]).with("solver", &[script]);
    for (signal, code) in [("TERM", 143), ("HUP", 129)] {
        let options = format!("--solver 'sh solver {signal}' --timeout 600 -o out");
        folder
            .shell(&format!("TMPDIR=. dlxs crosscheck in {options} 3>&1"))
            .gives(code, &["started"]);
        assert_eq!(folder.names(), ["in", "solver"]);
    }
}

#[test]
fn what_was_found_before_the_signal_is_reported() {
    let script = format!(
        "case $1 in {UNIQUE}) echo {SOLUTION};; {TWO}) echo none;; *) kill $PPID; sleep 20;; esac"
    );
    let folder = Folder::new().with("in", &[UNIQUE, TWO, SIX, UNIQUE]).with("solver", &[&script]);
    let command = "dlxs crosscheck in --solver 'sh solver {puzzle}' --timeout 600";

    let run = folder.shell(command);
    assert!(run.code == 143 && run.out.contains("in:2: claims no solution"), "{run:?}");
    assert!(run.out.ends_with("interrupted: 1 failed of the 2 puzzles judged\n"), "{run:?}");

    let run = folder.shell(&format!("{command} --format json -o out")).gives(143, &[]);
    run.says(r#""interrupted":true"#).says(r#""source":"in:2""#).says("out is not written");
}
