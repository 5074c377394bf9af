//! Properties that need the reader's insides: its result depends neither on the fast path nor on
//! the pieces in which the input arrives.

use std::io;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::fast::{Digits, Stretch};
use super::source::Window;
use super::{Chunk, ReadOptions, Reader, Record};

const PUZZLE: &str =
    ".6.....5.7.1.89..6...4...71..4.......1.5...3.579.6.............1..3.7.6..98..5...";
const OTHER: &str =
    "070830520080000703103500000001072090900080100500001062000000000000060200002000900";
const SOLVED: &str =
    "462731958751289346983456271234978615816524739579163482647812593125397864398645127";

/// A header and a record. `P`, `Q` and `S` stand for two puzzles and a solution, `R` for a row, `L`
/// for a row with commas, `G` and `T` for a puzzle and a solution with commas, `E` for
/// one with empty blanks, and `H` and `J` for their names, forwards and backwards.
const FILES: &[(&str, &str)] = &[
    ("", "P\n"),
    ("2\n", "Q\r\n"),
    ("", "S\n"),
    ("", "P,S\n"),
    ("", "S P\n"),
    ("", "P:1:S\n"),
    ("", "ab12 P 2.5\r\n"),
    ("[puzzle]\n", "P\n"),
    ("puzzle,solution\n", "P,S\n"),
    ("id;puzzle;note\n", "7;P;x\r\n"),
    ("answer\tq\n", "S\tP\n"),
    ("", "G\n"),
    ("", "E\n"),
    ("id,H\n", "3,E\r\n"),
    ("J,id\n", "G,4\n"),
    ("id,H\n", "12,G\r\n"),
    ("id,puzzle,rules\n", "1,\"P\",\n"),
    ("", "+---+\n|R|\n|R|\n|R|\n+---+\n|R|\n|R|\n|R|\n+---+\n|R|\n|R|\n|R|\n+---+\n\n"),
    ("", "{\"id\": \"a 1\", \"q\": [G], \"a\": [T], \"variant\": null}\n"),
    ("{", "\"7\": [[L],[L],[L],[L],[L],[L],[L],[L],[L]],\n"),
    ("[", "[12, \"P\", \"S\"], "),
    ("", "Grid 1\nR\nR\nR\nR\nR\nR\nR\nR\nR\n"),
    ("", "R\nR\nR\n\nR\nR\nR\n\nR\nR\nR\r\n--\r\n"),
    ("", "{\"id\": [1], \"puzzle\": \"P\"}\n"),
    ("x = [\n", "['R','R','R','R','R','R','R','R','R'], /* a */\r\n"),
    ("<opensudoku>", "<game data='P'/><!-- a -->\r\n"),
    ("note,puzzle\n", "\"a\nb\",P\n"),
];

/// What is put into a file, in place of some of its bytes or of none.
const INSERTS: &[&str] = &[
    "",
    "\n",
    "\r",
    " ",
    ",",
    ";",
    "\t",
    "\"",
    "#",
    "//",
    "[",
    "]",
    "{",
    "<",
    "=",
    ":",
    "-",
    "x",
    "0",
    "7",
    ".",
    "q",
    "…",
    "\0",
    "4.3E+80",
    "[state]\n",
    "; x",
    "Solution:\n",
    "P",
    " Q",
    ",S",
    "\nP Q\n",
    "\nS\n",
    "\n,S\n",
];

fn expand(template: &str) -> String {
    let (row, listed) =
        (&OTHER[9..18], |cells: &str| Vec::from_iter(cells.chars().map(String::from)).join(","));
    let expanded = |symbol| match symbol {
        'P' => PUZZLE.into(),
        'Q' => OTHER.into(),
        'S' => SOLVED.into(),
        'R' => row.into(),
        'L' => listed(row),
        'G' => listed(OTHER),
        'E' => listed(OTHER).replace('0', ""),
        'T' => listed(SOLVED),
        'J' => Vec::from_iter((0..81).rev().map(|cell| format!("c{cell}"))).join(","),
        'H' => Vec::from_iter((0..81).map(|cell| format!("c{cell}"))).join(","),
        _ => String::from(symbol),
    };
    template.chars().map(expanded).collect()
}

/// A few records of one kind, with some damage, most of it next to a separator.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), any::<bool>(), 0..3usize, select(INSERTS));
    (select(FILES), prop::collection::vec(edit, 0..4)).prop_map(|((header, record), edits)| {
        let mut bytes = expand(&format!("{header}{}", record.repeat(6))).into_bytes();
        for (place, is_anywhere, removed, insert) in edits {
            let is_edge = |&at: &usize| {
                is_anywhere || bytes[at - 1..=at].iter().any(|byte| b"\n,; \t".contains(byte))
            };
            let at = *place.get(&Vec::from_iter((1..bytes.len()).filter(is_edge)));
            bytes.splice(at..bytes.len().min(at + removed), expand(insert).bytes());
        }
        bytes
    })
}

fn describe(record: Record) -> String {
    let place = (record.line(), record.text().escape_ascii().to_string());
    let claims = (record.claimed_solution(), record.claimed_count());
    format!("{:?}", (place, record.grid(), claims, record.columns()))
}

/// All that a caller can learn from a reader.
fn transcript(reader: Reader) -> Vec<String> {
    transcript_with(reader, |_, _| {})
}

/// The same, with a chance to take records in another way before each one.
fn transcript_with(
    mut reader: Reader,
    mut take: impl FnMut(&mut Reader, &mut Vec<String>),
) -> Vec<String> {
    let mut transcript = Vec::new();
    loop {
        take(&mut reader, &mut transcript);
        match reader.next_record() {
            Ok(Some(record)) => transcript.push(describe(record)),
            Ok(None) => break,
            Err(error) => transcript.push(error.to_string()),
        }
    }
    transcript.push(format!("{:?}", reader.warnings()));
    transcript
}

/// Takes a stretch in blocks of so many bytes, three at a time, and returns how many records it had.
fn take_blocks(reader: &mut Reader, bytes: usize, transcript: &mut Vec<String>) -> u64 {
    let Some(pattern) = reader.parser.pattern_to_lend() else { return 0 };
    reader.stretch = Stretch::new(pattern, &reader.parser.dialect, &reader.window);
    let Some(stretch) = &mut reader.stretch else { return 0 };
    stretch.width = 1;
    let (mut digits, mut chunk, before) = (Digits::default(), Chunk::new(), transcript.len());
    while let blocks @ [_, ..] = &Vec::from_iter((0..3).map_while(|_| reader.lend(bytes)))[..] {
        for block in blocks {
            block.parse(&mut digits, true);
            block.records(&digits, digits.puzzles.len(), &mut chunk);
            assert_eq!(chunk.len(), digits.puzzles.len());
            assert_eq!(digits.first as usize, transcript.len() - before);
            for (at, record) in chunk.iter().enumerate() {
                assert_eq!(record.grid().unwrap().digits(), digits.puzzles[at]);
                if let Some(claim) = digits.claims.get(at) {
                    assert_eq!(record.claimed_solution().unwrap().unwrap().digits(), claim);
                    assert_eq!(record.claimed_count(), None);
                }
                transcript.push(describe(record));
            }
        }
    }
    let lent = reader.recall();
    assert_eq!(lent as usize, transcript.len() - before);
    lent
}

/// Holds blocks of these sizes, from a file and from memory, against the general path. Returns the
/// number of records that each of the two lent.
fn compare_blocks(bytes: &[u8], sizes: impl Iterator<Item = usize>) -> [u64; 2] {
    let (options, mut lent) = (ReadOptions::new(), [0; 2]);
    let mut general = Reader::from_bytes(bytes, &options);
    general.parser.is_slow = true;
    let (expected, file) = (transcript(general), tempfile::NamedTempFile::new().unwrap());
    std::fs::write(&file, bytes).unwrap();
    for size in sizes {
        let readers = [Reader::open(&file, &options).unwrap(), Reader::from_bytes(bytes, &options)];
        for (reader, lent) in readers.into_iter().zip(&mut lent) {
            let found =
                transcript_with(reader, |reader, all| *lent += take_blocks(reader, size, all));
            assert_eq!(found, expected, "{size}: {}", bytes.escape_ascii());
        }
    }
    lent
}

#[test]
fn blocks_may_be_cut_at_every_offset() {
    let file = expand(&format!("puzzle,solution\r\n{0}P,\r\nx\r\n{0}", "P,S\r\nQ,S\n".repeat(4)));
    let lent = compare_blocks(file.as_bytes(), 1..700);
    assert!(lent[1] > 700 && (lent[0] > 700 || cfg!(not(unix))), "{lent:?}");
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn the_fast_path_agrees_with_the_general_one(file in damaged()) {
        let open = || Reader::from_bytes(file.clone(), &ReadOptions::new());
        let mut general = open();
        general.parser.is_slow = true;
        prop_assert_eq!(transcript(open()), transcript(general), "{}", file.escape_ascii());
    }

    #[test]
    fn blocks_agree_with_the_general_path(file in damaged(), size in 80..500usize) {
        compare_blocks(&file, [size].into_iter());
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_pieces_of_an_input_do_not_matter(
        file in damaged(),
        piece in 1..8usize,
    ) {
        let options = ReadOptions::new();
        let mut window = Window::on_stored(io::Cursor::new(file.clone()));
        window.read_length = piece;
        let in_pieces = transcript(Reader::on(window, &options));
        let whole = transcript(Reader::from_bytes(file.clone(), &options));
        prop_assert_eq!(in_pieces, whole, "{}", file.escape_ascii());
    }
}

#[test]
fn verdicts_come_through_in_order_among_grids() {
    let options = ReadOptions::new()
        .verdicts(|line| line.parse::<u64>().is_ok() || line.starts_with("Puzzle has"));
    let rows = String::from_iter((0..9).map(|row| format!("{}\n", &SOLVED[9 * row..][..9])));
    let file = format!("17\nSolving...\n{rows}Puzzle has no solution.\n148357268\n{SOLVED}\n0\n");
    let (mut reader, mut answers) = (Reader::from_bytes(file, &options), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        answers.push(
            record.verdict().map_or_else(|| record.grid().unwrap().to_string(), String::from),
        );
    }
    assert_eq!(answers, ["17", SOLVED, "Puzzle has no solution.", "148357268", SOLVED, "0"]);
}
