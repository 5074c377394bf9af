//! Arguments, help, and the files that an installation wants.

use crate::cli::support::*;

#[test]
fn an_argument_is_a_file_first_and_else_a_puzzle() {
    let folder = Folder::new().with(TWO, &[UNIQUE]);
    folder.pipe(&format!("count {SIX} {TWO} -"), CLASH).gives(0, &["6", "1", "0"]);
    folder.run(&format!("count {SHORT}")).gives(2, &["invalid"]).says("<argument>:1: ");
}

#[test]
fn senseless_options_are_refused_with_their_name() {
    let cases = [
        ("solve --first --all", "--all"),
        ("solve --limit 3", "--all"),
        ("solve --seed 3", "--sample"),
        ("solve --all --seed 3", "--seed"),
        ("solve --sample 2 --limit 3", "--limit"),
        ("count --limit 0", "--limit"),
        ("count --part 0/2", "--part"),
        ("count --part 3/2", "--part"),
        ("check --keep invalid", "--keep"),
        ("check --keep-columns", "--keep-columns"),
        ("check --timeout 0", "--timeout"),
        ("check --timeout nan", "--timeout"),
        ("check -j 99999999999", "--threads"),
        ("check --engine magic", "--engine"),
        ("check --box 3", "--box"),
        ("check --box 1x9", "--box"),
        ("check --box 6x6", "--box"),
        ("check --box 2x3 --variant windoku", "--variant"),
        ("check --box 2x3 --symbols ABCD", "--symbols"),
        ("check --symbols AAB", "--symbols"),
        ("check --regions aab", "--regions"),
        ("check --regions aaaabbbbccccdddd --variant x", "--regions"),
    ];
    for (args, name) in cases {
        dlxs(args, &[UNIQUE]).gives(2, &[]).says(name);
    }
}

#[test]
fn the_version_names_the_back_end() {
    let mut command = Folder::new().command("--version");
    let run = Run::from(command.current_dir(".").env("DLXS_BACKEND", "portable").output().unwrap());
    run.gives(0, &[concat!("dlxs ", env!("CARGO_PKG_VERSION"), " (portable back end)")]);
}

#[test]
fn every_command_has_examples_and_a_man_page() {
    let folder = Folder::new();
    folder.run("man --dir .").gives(0, &[]);
    assert_eq!(folder.run("man").out, folder.read("dlxs.1"));
    assert!(folder.read("dlxs-count.1").contains(r"\-\-part"));

    for page in folder.names() {
        let words = page.trim_start_matches("dlxs").trim_end_matches(".1").replace('-', " ");
        let help = folder.run(&format!("{words} --help"));
        assert!(help.out.contains("\nExample"), "{page}: {help:?}");
    }
}

#[test]
fn completions_know_the_options_and_their_values() {
    for shell in ["bash", "zsh", "fish"] {
        let script = dlxs(&format!("completions {shell}"), &[]).out;
        assert!(script.contains("keep-columns") && script.contains("crosshatch"), "{shell}");
    }
}

#[test]
fn a_back_end_that_is_not_to_be_had_gets_a_warning() {
    let folder = Folder::new().with("in", &[UNIQUE]);
    let with =
        |name| Run::from(folder.command("check in").env("DLXS_BACKEND", name).output().unwrap());
    with("avx3").gives(0, &["unique"]).says("DLXS_BACKEND=avx3 is no back end");
    with("Portable").gives(0, &["unique"]).says_nothing();
}

#[test]
fn the_help_lists_every_command_under_its_job() {
    let folder = Folder::new();
    folder.run("man --dir .").gives(0, &[]);
    let help = folder.run("--help").out;
    assert!(help.contains("\nSolve and count:\n  solve "), "{help}");
    for page in folder.names() {
        let Some(command) = page.trim_end_matches(".1").split('-').nth(1) else { continue };
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
    }
}
