//! The formats of other solvers, which are refused by name.

use super::lines::words;

/// Names the format that the first lines suggest. Most of these signs are valid names of items too,
/// so this only explains a text that could not be read.
pub(super) fn refusal(head: &[Vec<u8>]) -> Option<String> {
    let name = head.iter().find_map(|line| {
        let line = line.to_ascii_lowercase();
        Some(match Vec::from_iter(words(&line).take(3))[..] {
            [b"rows"] | [b"objsense", ..] | [b"endata"] => "MPS",
            [b"minimize" | b"maximize" | b"minimise" | b"maximise", ..]
            | [b"subject", b"to", ..] => "an LP file",
            [b"*", b"#variable=", ..] | [b"+1" | b"-1", [b'x', ..], ..] => "OPB",
            [b"min:" | b"max:", ..] => "an LP or OPB file",
            [b"p", b"cnf" | b"wcnf", _] => "DIMACS CNF",
            [b"p", b"edge" | b"col" | b"hs" | b"ds", _] => "a DIMACS graph",
            [b"%%matrixmarket", ..] => "Matrix Market",
            [b"constraint" | b"var" | b"array" | b"include", _, ..] if line.contains(&b';') => {
                "MiniZinc or FlatZinc"
            }
            [b"(set-logic" | b"(declare-fun" | b"(declare-const", ..] => "SMT-LIB",
            [b"<?xml" | b"<instance", ..] => "XML",
            [b"{"] | [b"{", [b'"', ..], ..] | [[b'{', b'"', ..], ..] => "a JSON object",
            _ => return None,
        })
    })?;
    Some(format!(
        "this is {name}, which is not read: give Knuth's format, a 0/1 matrix or OR-Library's"
    ))
}
