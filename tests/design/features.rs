//! Input that needs a feature is read if that is on, and else refused by its name.

use std::io::{self, Read};

use dlxs::Grid;
use dlxs::formats::{ReadOptions, Reader};

const PUZZLE: &str = "1..4.41.2..3.3..";

/// A file that arrives a byte at a time, so that its characters are cut in two.
struct Trickle(io::Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn puzzles(mut reader: Reader) -> Result<Vec<Grid>, Box<dyn std::error::Error>> {
    let mut puzzles = Vec::new();
    while let Some(record) = reader.next_record()? {
        puzzles.push(record.grid().map_err(ToString::to_string)?.clone());
    }
    Ok(puzzles)
}

#[track_caller]
fn check(file: impl Into<Vec<u8>>, missing: Option<&str>) {
    let (file, options) = (file.into(), ReadOptions::new());
    let trickle = Reader::new(Trickle(io::Cursor::new(file.clone())), &options);
    for read in [trickle, Reader::from_bytes(file, &options)].map(puzzles) {
        match missing {
            None => assert_eq!(read.unwrap(), [PUZZLE.parse().unwrap()]),
            Some(name) => {
                let error = read.unwrap_err().to_string();
                assert!(error.contains(&format!("the `{name}` feature")), "{error}");
            }
        }
    }
}

macro_rules! needs {
    ($feature:literal) => {
        (!cfg!(feature = $feature)).then_some($feature)
    };
}

#[test]
fn plain_utf8_needs_none() {
    check(PUZZLE, None);
    check(format!("\u{feff}name,puzzle\n\"Zoë, 数\",{PUZZLE}\n"), None);
    check(r#"{"puzzle": "\u0031..4\n.41.\n2..3\n.3.."}"#, None);
}

#[test]
fn gzip() {
    let [head, tail] =
        [&b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01\x10\0\xef\xff"[..], b"\x94\xa4\xaf\x81\x10\0\0\0"];
    check([head, PUZZLE.as_bytes(), tail].concat(), needs!("gzip"));
}

#[test]
fn encodings() {
    let text = format!("\u{feff}{PUZZLE}\n");
    check(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)), needs!("encodings"));
    check([b"puzzle,name\n", PUZZLE.as_bytes(), b",Zo\xeb"].concat(), needs!("encodings"));
    check([b"name,puzzle\nZo\xeb,", PUZZLE.as_bytes()].concat(), needs!("encodings"));
}

#[test]
fn xml() {
    check(format!("<opensudoku>\n<game data=\"{PUZZLE}\"/>\n</opensudoku>\n"), needs!("xml"));
}

#[test]
fn setters_json_and_links() {
    let cell = |digit| match digit {
        '.' => "{}".to_owned(),
        _ => format!(r#"{{"value":{digit},"given":true}}"#),
    };
    let rows = Vec::from_iter(PUZZLE.chars().map(cell));
    let rows = Vec::from_iter(rows.chunks(4).map(|row| row.join(","))).join("],[");
    check(format!(r#"{{"size":4,"grid":[[{rows}]]}}"#), needs!("json"));

    let link = "https://f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT1ADcBDAGwFc54BGVNCIm\
        AOwQBcMqBfZYHv3iFKVqKdIxbtOMLgF1khfkPJUEYhk1bwO3QcNW16ErTpm85C4iuoAmI5qm6Bz5SIQB\
        me5O3SLivdYeXia+5uayslxAA";
    check(link, needs!("json"));
    check(format!("{PUZZLE} {link}"), needs!("json"));
    check(format!("puzzle,source\n{PUZZLE},{link}"), needs!("json"));
}
