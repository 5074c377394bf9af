//! Properties that need the reader's insides: its result depends neither on the fast path nor on
//! the pieces in which the input arrives.

use std::io;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::source::Window;
use super::{ReadOptions, Reader};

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

/// All that a caller can learn from a reader.
fn transcript(mut reader: Reader) -> Vec<String> {
    let mut transcript = Vec::new();
    loop {
        match reader.next_record() {
            Ok(Some(record)) => {
                let place = (record.line(), record.text().escape_ascii().to_string());
                let claims = (record.claimed_solution(), record.claimed_count());
                transcript.push(format!("{:?}", (place, record.grid(), claims, record.columns())));
            }
            Ok(None) => break,
            Err(error) => transcript.push(error.to_string()),
        }
    }
    transcript.push(format!("{:?}", reader.warnings()));
    transcript
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(3);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn the_fast_path_agrees_with_the_general_one(file in damaged()) {
        let open = || Reader::from_bytes(file.clone(), &ReadOptions::new());
        let mut general = open();
        general.parser.is_slow = true;
        prop_assert_eq!(transcript(open()), transcript(general), "{}", file.escape_ascii());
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
