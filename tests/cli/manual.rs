//! Every page of the manual: its sessions print what it shows, and its links lead somewhere.
//!
//! A session is a `console` block that calls `dlxs`. It may need only a POSIX shell besides, and `…`
//! in its output stands for any text. Examples that need other tools are run by `.ci/checks`.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use crate::cli::support::*;

fn pages() -> Vec<(PathBuf, String)> {
    let entries = [".", "docs", "puzzles"].into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The fenced blocks in a language. Each begins with a line end.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("\n```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

fn fits(printed: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else { return printed == shown };
    let mut ends = (start.len()..=printed.len()).filter_map(|at| printed.get(at..));
    printed.starts_with(start) && ends.any(|end| fits(end, rest))
}

/// Runs a page's sessions in one folder, and gives the number of commands.
fn run_sessions(path: &Path, page: &str) -> usize {
    let folder = Folder::new();
    for name in ["puzzles", "examples"] {
        symlink(fs::canonicalize(name).unwrap(), folder.join(name)).unwrap();
    }
    let sessions = blocks(page, "console").filter(|block| block.contains(" dlxs "));
    let steps = Vec::from_iter(sessions.flat_map(|block| block.split("\n$ ").skip(1)));
    for step in &steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let printed = folder.shell(&format!("exec 2>&1; {command}")).out;
        assert!(fits(printed.trim_end(), shown.trim_end()), "{path:?}: $ {command}\n{printed}");
    }
    steps.len()
}

#[test]
fn an_ellipsis_stands_for_any_text_and_the_rest_must_match() {
    assert!(fits("a 1 µs\nb\nc", "a … µs\n…c") && fits("a", "a"));
    assert!(!fits("a b", "a") && !fits("a b c", "a…b") && !fits("a b", "b…"));
}

#[test]
fn sessions_print_what_the_pages_show() {
    let pages = pages();
    let commands: usize = thread::scope(|scope| {
        let runs = pages.iter().map(|(path, page)| scope.spawn(|| run_sessions(path, page)));
        Vec::from_iter(runs).into_iter().map(|run| run.join().unwrap()).sum()
    });
    assert!(commands > 0);
}

/// Rustdoc can't look for pages by itself.
#[test]
fn pages_with_rust_are_doctests() {
    let root = include_str!("../../src/lib.rs");
    for (path, page) in pages() {
        let line = format!("#[doc = include_str!({:?})]", Path::new("..").join(path));
        assert!(blocks(&page, "rust").count() == 0 || root.contains(&line), "lib.rs lacks {line}");
    }
}

#[test]
fn links_and_pictures_resolve() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    let mut broken = Vec::new();
    for (path, page) in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_section = || {
                let text = prose(&fs::read_to_string(&target).unwrap());
                text.lines().any(|line| line.starts_with('#') && anchor(line) == section)
            };
            if !target.exists() || !section.is_empty() && !has_section() {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
