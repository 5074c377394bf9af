//! The sessions in the manual print what the manual shows.

use std::os::unix::fs::symlink;
use std::path::Path;

use crate::support::*;

#[test]
fn the_commands_page_runs_as_written() {
    run_as_written(include_str!("../../docs/commands.md"));
}

#[test]
fn the_readme_runs_as_written() {
    run_as_written(include_str!("../../README.md"));
}

#[test]
fn the_tilings_page_runs_as_written() {
    run_as_written(include_str!("../../docs/tilings.md"));
}

fn run_as_written(page: &str) {
    let folder = Folder::new();
    for name in ["puzzles", "examples"] {
        symlink(Path::new(env!("CARGO_MANIFEST_DIR")).join(name), folder.join(name)).unwrap();
    }
    let blocks = page.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(!steps.is_empty());
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let run = folder.shell(&format!("exec 2>&1; {command}"));
        assert_eq!(run.out.trim_end(), shown.trim_end(), "{command}");
    }
}
