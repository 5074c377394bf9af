//! The packages that the design card names, and the order of the library's modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The Rust in a file or below a folder, without its lines of comment.
fn code(path: &Path) -> String {
    if path.is_dir() {
        fs::read_dir(path).unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else if path.is_file() && path.extension().is_some_and(|it| it == "rs") {
        let text = fs::read_to_string(path).unwrap();
        text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
    } else {
        String::new()
    }
}

#[test]
fn the_four_packages_are_declared_and_used() {
    let manifest = fs::read_to_string("Cargo.toml").unwrap();
    for (package, table, folder, usage) in [
        ("typed-arena", "dependencies]", "src/cover/links", "Arena"),
        ("clap", "dependencies]", "src/cli", "Parser"),
        ("criterion", "dev-dependencies]", "benches", "bench_function"),
        ("proptest", "dev-dependencies]", "tests/engines", "proptest!"),
    ] {
        let mut lines = manifest.split("\n[").find(|it| it.starts_with(table)).unwrap().lines();
        let is_declared = lines.any(|line| line.split([' ', '.']).next() == Some(package));
        assert!(is_declared, "{package} has left [{table} in Cargo.toml");

        let (code, path) = (code(Path::new(folder)), package.replace('-', "_") + "::");
        assert!(code.contains(&path) && code.contains(usage), "{folder} has no use for {package}");
    }
}

fn is_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The first name of each path in some code that starts at the root of the crate.
fn imports(code: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        let (mut depth, mut is_first) = (0, true);
        for piece in path.split_inclusive(|symbol| !is_word(symbol)) {
            let word = piece.trim_end_matches(|symbol| !is_word(symbol));
            if is_first && !word.is_empty() {
                names.insert(word.to_owned());
                is_first = false;
            }
            match &piece[word.len()..] {
                "{" => depth += 1,
                "}" => depth -= 1,
                "," => is_first = depth == 1,
                _ => {}
            }
            if depth <= 0 || !word.is_empty() && !path.starts_with('{') {
                break;
            }
        }
    }
    names
}

#[test]
fn imports_are_found_in_groups_and_in_expressions() {
    let code = "use crate::{\n a::{x, y},\n B,\n};\nuse crate::c::{z, w};\nf(crate::d::v, u);";
    assert_eq!(Vec::from_iter(imports(code)), ["B", "a", "c", "d"]);
}

#[test]
fn the_modules_import_each_other_in_no_circle() {
    let mut modules = BTreeMap::<String, String>::new();
    for path in fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        // In a module's first file, `super` is the crate, but for the tests at its end.
        let first = code(&if path.is_dir() { path.join("mod.rs") } else { path.clone() });
        let first = first.split("mod tests {").next().unwrap().replace("super::", "crate::");
        *modules.entry(name.into()).or_default() += &(first + &code(&path));
    }
    // What the root re-exports counts as its own module's.
    let root = modules.remove("lib").unwrap();
    let exports = root.split("pub use ").skip(1).filter_map(|it| it.split(';').next());
    let exports = Vec::from_iter(exports.filter_map(|it| it.split_once("::")));
    let home = |name: String| {
        let has = |items: &str| items.split(|symbol| !is_word(symbol)).any(|it| it == name);
        let export = exports.iter().find(|it| has(it.1) && !modules.contains_key(&name));
        export.map_or(name.clone(), |it| it.0.to_owned())
    };
    let mut graph = BTreeMap::from_iter(modules.iter().map(|(name, code)| {
        let others = imports(code).into_iter().map(home).filter(|other| other != name);
        (name.clone(), BTreeSet::from_iter(others))
    }));
    assert!(graph["engines"].contains("cover"), "the imports were not found");

    // A module is on no circle if it imports none that is left, or none of those imports it.
    for _ in 0..modules.len() {
        let left = graph.clone();
        graph.retain(|name, others| {
            others.retain(|other| left.contains_key(other));
            !others.is_empty() && left.values().any(|theirs| theirs.contains(name))
        });
    }
    assert!(graph.is_empty(), "a circle of imports: {graph:?}");
}
