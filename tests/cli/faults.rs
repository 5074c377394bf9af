//! Bad input and failed writes.

use std::io::Write;

use crate::cli::support::*;

#[test]
fn an_unreadable_record_costs_no_other_its_answer() {
    let folder = Folder::new().with("in.txt", &[UNIQUE, SHORT, UNIQUE]);
    let run = folder.run("solve in.txt").gives(2, &[SOLUTION, "invalid", SOLUTION]).says("80");
    assert!(run.err.starts_with("in.txt:2: "), "{}", run.err);
}

#[test]
fn messages_are_capped_with_a_total() {
    let input = [[UNIQUE].as_slice(), &[CLASH; 300], &[SHORT; 500]].concat();
    let run = dlxs("check", &input).says("500 records").says("300 puzzles had no solution");
    assert_eq!(run.out.lines().count(), 801);
    assert_eq!(run.err.matches("clash").count(), 20);
    assert_eq!(run.err.lines().filter(|line| line.starts_with("<stdin>:")).count(), 40);
}

#[test]
fn one_bad_file_does_not_end_the_run() {
    let folder = Folder::new().with("good", &[UNIQUE]).with("empty", &["# nothing"]);
    folder.run("check missing good").gives(2, &["unique"]).says("missing: ");
    folder.run("check . good").gives(2, &["unique"]).says("dlxs: .: ");
    folder.run("check empty good").gives(2, &["unique"]).says("empty: no puzzle");
}

#[test]
fn input_with_no_puzzle_says_so() {
    dlxs("solve", &[]).gives(2, &[]).says("no puzzle");
}

#[test]
fn a_truncated_gzip_stream_is_no_success() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(lines(&[UNIQUE; 100]).as_bytes()).unwrap();
    let folder = Folder::new().with("out", &["old"]);
    std::fs::write(folder.join("in.gz"), &encoder.finish().unwrap()[..4000]).unwrap();

    let run = folder.run("check in.gz").says("in.gz: ");
    assert!(run.code == 2 && run.out.starts_with("unique\n"), "{run:?}");
    assert_eq!(folder.run("check in.gz -o out").code, 2);
    assert_eq!(folder.read("out"), "old\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_message() {
    let folder = Folder::new().with("in", &[UNIQUE]);
    folder.shell("dlxs solve in > /dev/full").gives(2, &[]).says("No space left");
    folder.run("solve in -o /dev/full").gives(2, &[]).says("can't write to /dev/full");
    folder.shell("dlxs man > /dev/full").gives(2, &[]).says("No space left");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_costs_no_result() {
    let folder = Folder::new().with("in", &[UNIQUE, SHORT]);
    folder.shell("dlxs check in 2> /dev/full").gives(2, &["unique", "invalid"]);
}
