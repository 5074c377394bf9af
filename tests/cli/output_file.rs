//! `--output`.

use crate::cli::support::*;

#[test]
fn the_file_holds_the_results_and_nothing_is_left_beside_it() {
    let folder = Folder::new().with("in", &[UNIQUE, SHORT]);
    folder.run("solve in -o out").gives(2, &[]);
    assert_eq!(folder.read("out"), lines(&[SOLUTION, "invalid"]));
    assert_eq!(folder.names(), ["in", "out"]);
}

#[test]
fn the_input_is_replaced_only_when_all_of_it_was_answered() {
    let folder = Folder::new().with("good", &[UNIQUE, CLASH]).with("bad", &[UNIQUE, SHORT]);
    folder.run("solve good -o good").gives(1, &[]);
    assert_eq!(folder.read("good"), lines(&[SOLUTION, "none"]));

    folder.run("solve bad -o ./bad").gives(2, &[]).says("left as it was");
    #[cfg(target_os = "linux")]
    folder.shell("dlxs solve -o bad < bad").gives(2, &[]).says("left as it was");
    assert_eq!(folder.read("bad"), lines(&[UNIQUE, SHORT]));
    assert_eq!(folder.names(), ["bad", "good"]);
}

#[test]
fn a_run_that_could_not_read_its_input_leaves_the_old_file() {
    let folder = Folder::new().with("in", &[UNIQUE]).with("empty", &[]).with("out", &["old"]);
    folder.run("solve in missing -o out").gives(2, &[]).says("out is not written");
    folder.run("solve empty -o out").gives(2, &[]).says("out is not written");
    assert_eq!(folder.read("out"), "old\n");
    assert_eq!(folder.names(), ["empty", "in", "out"]);
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    dlxs("solve -o nowhere/out", &[UNIQUE]).gives(2, &[]).says("can't write to nowhere/out");
    dlxs("solve -o .", &[UNIQUE]).gives(2, &[]).says("can't write to .");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = Folder::new().with("in", &[UNIQUE; 100]).with("out", &["old"]);
    let run = folder.shell("ulimit -f 1; dlxs solve in -o out");
    run.gives(2, &[]).says("can't write to out");
    assert_eq!(folder.read("out"), "old\n");
    assert_eq!(folder.names(), ["in", "out"]);
}

#[cfg(unix)]
#[test]
fn open_descriptors_are_written_and_not_replaced() {
    let folder = Folder::new().with("in", &[UNIQUE]).with("log", &["old"]);
    folder.run("check in -o /dev/stdout").gives(0, &["unique"]);
    folder.run("check in -o -").gives(0, &["unique"]);
    folder.shell("dlxs check in -o /dev/stdout >> log").gives(0, &[]);
    folder.shell("dlxs count in -o /dev/fd/3 3>> log").gives(0, &[]);
    assert_eq!(folder.read("log"), "old\nunique\n1\n");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new().with("in", &[UNIQUE]).with("real", &["old"]);
    let script = "chmod 640 real && ln -s real link && umask 022 \
        && dlxs check in -o link && dlxs check in -o new";
    folder.shell(script).gives(0, &[]);
    let mode = |name| folder.join(name).metadata().unwrap().permissions().mode() & 0o777;
    assert!(folder.join("link").is_symlink());
    assert_eq!(
        (folder.read("real"), mode("real"), mode("new")),
        (lines(&["unique"]), 0o640, 0o644)
    );
}

#[cfg(unix)]
#[test]
fn an_input_is_neither_appended_to_nor_drawn_over() {
    let folder = Folder::new().with("in", &[UNIQUE]).with("other", &[TWO]);
    folder.shell("ln in link").gives(0, &[]);
    for script in [
        "dlxs solve in >> in",
        "dlxs solve other link >> in",
        "dlxs solve < in >> in",
        "dlxs solve in -o /dev/fd/3 3>> in",
        "dlxs verify other in >> in",
        "dlxs bench in --plot ./in",
    ] {
        folder.shell(&format!("ulimit -f 100; {script}")).gives(2, &[]).says("an input");
        assert_eq!(folder.read("in"), lines(&[UNIQUE]), "{script}");
    }
    folder.shell("dlxs solve < /dev/null > /dev/null").gives(2, &[]).says("no puzzle");
}

#[test]
fn a_name_in_gz_is_compressed() {
    let folder = Folder::new().with("in", &[UNIQUE; 1000]);
    for args in ["check --keep unique in -o in.gz", "solve in.gz -o in.gz"] {
        folder.run(args).gives(0, &[]).says_nothing();
    }
    let file = std::fs::File::open(folder.join("in.gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
    assert_eq!(text, lines(&[SOLUTION; 1000]));
}

#[test]
fn a_name_that_promises_another_format_gets_a_warning() {
    let folder = Folder::new().with("in.csv", &["puzzle", UNIQUE]);
    for (args, warning) in [
        ("solve -o x.csv", "x.csv will not be csv, but line"),
        ("solve --format csv -o x.JSONL.gz", "will not be jsonl, but csv"),
        ("solve --format csv -o x.parquet", "will not be parquet"),
        ("check --keep unique -o x.json", "will not be json, but csv"),
        ("encode --to cnf -o x.csv", "x.csv will not be csv"),
    ] {
        folder.run(&format!("{args} in.csv")).gives(0, &[]).says(warning);
    }
    for args in ["solve -o x.txt", "solve --format csv -o x.csv", "check --keep unique -o x.csv"] {
        folder.run(&format!("{args} in.csv")).gives(0, &[]).says_nothing();
    }
}
