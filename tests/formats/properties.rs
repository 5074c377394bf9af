//! Any puzzles, in any layout and encoding, read back.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::formats::limits::gzip;
use crate::formats::support::*;

/// What goes before, between and after the puzzles, and how each is written.
type Layout = (&'static str, &'static str, &'static str, fn(&str) -> String);

const LAYOUTS: &[Layout] = &[
    ("", "", "", |p| format!("{p}\n")),
    ("", "", "", |p| format!("{}\n", p.replace('.', "0"))),
    ("", "", "", |p| format!("{}\n", p.replace('.', "_"))),
    ("", "", "", |p| format!("{}\n", p.replace('.', "*"))),
    ("", "", "", |p| format!("{}\n", p.replace('.', "-"))),
    ("", "", "", |p| format!("{}\n", p.replace('.', "x"))),
    ("", "", "", |p| format!("a93c41f7 {p}  2.5 # note\n")),
    ("", "", "", |p| format!("‘{}’\n", p.replace("...", "…"))),
    ("", "", "", |p| format!("{}\n", lists(p, "@@@@@@@@@", ".", "/"))),
    ("", "", "", |p| format!("{}\n", lists(p, "@ @ @ @ @ @ @ @ @", "0", " "))),
    ("", "", "", |p| format!("{}\n", lists(p, "@,@,@,@,@,@,@,@,@", "", ","))),
    ("id,Puzzle,rating\n", "", "", |p| format!("7,{p},1.5\n")),
    ("Title\n\n\"x\"\t\"quizzes\"\n", "", "\t\n", |p| format!("\"a\tb\"\t\"{p}\"\n")),
    ("", "", "", |p| bare(p).concat()),
    ("", "\n", "", |p| bare(p).concat()),
    ("", "=====\n", "", |p| rows(p, "@@@@@@@@@", "_").concat()),
    ("", "", "", |p| format!("Grid 01\n{}", rows(p, "@@@@@@@@@", "0").concat())),
    ("", "", "", |p| format!("77\n{}", rows(p, "@\t@\t@\t@\t@\t@\t@\t@\t@", "-").concat())),
    ("", "\n", "", |p| rows(p, "@ @ @ @ @ @ @ @ @\n", ".").concat()),
    ("", "\n", "", |p| banded(&rows(p, "@@@ @@@ @@@", "."), "\n", "")),
    ("", "\n", "", |p| banded(&rows(p, "@@@!@@@!@@@", "X"), "---!---!---\n", "")),
    ("", "", "", framed),
    ("", "\n", "", |p| {
        banded(
            &rows(p, "│ @ @ @ │ @ @ @ │ @ @ @ │", "·"),
            "├───────┼───────┼───────┤\n",
            "└───────┴───────┴───────┘\n",
        )
    }),
    ("", "\n", "", |p| {
        banded(&rows(p, "| @  @  @ | @  @  @ | @  @  @ |", " "), "-----------\n", "-----------\n")
    }),
    ("", "\n", "", |p| {
        banded(&rows(p, "@ @ @ | @ @ @ | @ @ @", " "), "------+-------+------\n", "")
    }),
    ("", "\n", "", |p| {
        rows(p, "+---+---+\n║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║", " ").concat() + "+---+---+\n"
    }),
    ("", "\n", "", |p| rows(p, "@;@;@;@;@;@;@;@;@", "0").concat()),
    ("", "", "", sheet),
    ("", "\n", "", |p| rows(p, "[@, @, @, @, @, @, @, @, @]", "0").concat()),
    ("", "", "", |p| {
        format!("board = [{}]\n", lists(p, "[@, @, @, @, @, @, @, @, @]", "None", ",\n  "))
    }),
    ("[", "\n\n ", "]\n", |p| {
        format!("[{}]", lists(p, "[@. @. @. @. @. @. @. @. @.]", "0", "\n  "))
    }),
    ("char g[][9][9] = {\n", ",\n", "};\n", |p| {
        format!("{{{}}}", lists(p, "{'@','@','@','@','@','@','@','@','@'}", ".", ",\n"))
    }),
    ("[", ",", "]", |p| {
        format!("[{}]", lists(p, r#"["@","@","@","@","@","@","@","@","@"]"#, "", ","))
    }),
    ("[\n", ",\n", "]", |p| format!("[{}]", lists(p, "\"@@@@@@@@@\"", ".", ",\n"))),
    ("", "", "", |p| format!("{{\"grid\": [{}]}}\n", lists(p, "@,@,@,@,@,@,@,@,@", "0", ","))),
    ("", "", "", |p| format!("{{\"id\": 1, \"puzzle\": \"{p}\"}}\n")),
    ("[", ", ", "]", |p| format!("\"{p}\"")),
    ("[", ", ", "]", |p| format!("{{\"id\": 1, \"puzzle\": \"{p}\"}}")),
    ("{\"puzzles\": [\n", ",\n", "\n]}", |p| {
        format!("  {{\n    \"id\": 1,\n    \"puzzle\": \"{p}\"\n  }}")
    }),
    ("{\n", ",\n", "\n}", |p| format!("  \"7\": \"{p}\"")),
    ("<opensudoku>\n", "", "</opensudoku>\n", |p| format!("  <game data=\"{p}\" />\n")),
];

const ENCODINGS: &[fn(&str) -> Vec<u8>] = &[
    |text| text.into(),
    |text| format!("\u{feff}{text}").into(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| gzip(text.as_bytes()),
];

/// Cells with no regard for the rules, from sparse to full.
fn puzzle() -> impl Strategy<Value = String> {
    (prop::collection::vec((0..100, 1..=9u32), 81), 5..=105).prop_map(|(cells, share)| {
        let cell =
            |&(draw, digit)| if draw < share { char::from_digit(digit, 10).unwrap() } else { '.' };
        cells.iter().map(cell).collect()
    })
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn puzzles_read_back(
        puzzles in prop::collection::vec(puzzle(), 1..4),
        layout in 0..LAYOUTS.len(),
        line_end in select(["\n", "\r\n", "\r", "\r\r\n"].as_slice()),
        has_last_line_end: bool,
        encoding in 0..ENCODINGS.len(),
    ) {
        let (top, between, bottom, write) = LAYOUTS[layout];
        let text = format!("{top}{}{bottom}", Vec::from_iter(puzzles.iter().map(|p| write(p))).join(between));
        let text = if has_last_line_end { &text } else { text.trim_end_matches('\n') };
        let contents = read(ENCODINGS[encoding](&text.replace('\n', line_end)));
        prop_assert_eq!(&contents.records, &puzzles, "{:?} in\n{}", contents.messages, text);
        prop_assert_eq!(read(contents.kept).records, puzzles, "kept from\n{}", text);
    }

    #[test]
    fn arbitrary_bytes_give_records_or_a_message(bytes in prop::collection::vec(any::<u8>(), 0..300)) {
        let contents = read(bytes);
        prop_assert!(!contents.records.is_empty() || !contents.messages.is_empty());
    }

    /// Wherever it is, it costs its own record and no other.
    #[test]
    fn a_stray_letter_is_one_fault(layout in 0..LAYOUTS.len(), which: prop::sample::Index) {
        let (top, between, bottom, write) = LAYOUTS[layout];
        let (mut damaged, marked) = (write(B), write(&B.replace(['1', '2', '5', '7'], "8")));
        let cells = damaged.bytes().zip(marked.bytes()).enumerate().filter(|(_, (a, b))| a != b);
        let cells: Vec<usize> = cells.map(|(at, _)| at).collect();
        damaged.replace_range(*which.get(&cells)..=*which.get(&cells), "q");
        let text = format!("{top}{}{bottom}", [write(A), damaged, write(C)].join(between));
        prop_assert_eq!(read(text.clone()).records, [A, BROKEN, C], "{}", text);
    }
}

/// Ways to damage a record's text at one of its bytes, which is no line end.
const DAMAGES: &[fn(&str, &str, &str) -> String] = &[
    |before, _, after| format!("{before}{after}"),
    |before, _, after| format!("{before}q{after}"),
    |before, own, after| format!("{before}{own}{own}{after}"),
    |before, own, after| format!("{before}7{own}{after}"),
    |before, own, after| format!("{before}\"{own}{after}"),
    |before, own, after| format!("{before},{own}{after}"),
    // The rest of its line is lost, or the rest of the record.
    |before, own, after| {
        format!("{before}{own}{}", &after[after.find('\n').unwrap_or(after.len())..])
    },
    |before, own, after| format!("{before}{own}{}", if after.ends_with('\n') { "\n" } else { "" }),
];

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn damage_to_one_record_costs_no_other(
        layout in 0..LAYOUTS.len(),
        damage in 0..DAMAGES.len(),
        which in 0..4usize,
        place: prop::sample::Index,
    ) {
        let (top, between, bottom, write) = LAYOUTS[layout];
        let puzzles = [A, B, C, &format!("4{}", &A[1..])];
        let mut records = puzzles.map(write);
        let text = records[which].clone();
        let is_rule = |line: &str| line.contains(['-', '─']) && !line.contains(char::is_numeric);
        let line_at = |at: usize| text.lines().nth(text[..at].matches('\n').count());
        let is_apt = |&(at, own): &(usize, char)| own != '\n' && !line_at(at).is_some_and(is_rule);
        let places = Vec::from_iter(text.char_indices().skip(text.len() / 8).filter(is_apt));
        // Where only a count of rows ends a grid, nothing shows where one was cut off.
        prop_assume!(damage < 7 || !text.trim_end().contains('\n') || !text.contains(between));
        let &(at, own) = place.get(&places);
        let (before, after) = (&text[..at], &text[at + own.len_utf8()..]);
        records[which] = DAMAGES[damage](before, &own.to_string(), after);

        let file = format!("{top}{}{bottom}", records.join(between));
        let found = read(file.clone()).records;
        prop_assert!(found.len() >= 4, "{:?} in\n{}", found, file);
        let (before, rest) = found.split_at(which);
        let (own, after) = rest.split_at(found.len() - 3);
        let others = [&puzzles[..which], &puzzles[which + 1..]].concat();
        prop_assert_eq!([before, after].concat(), others, "{}", file);

        // A record is split only where the damage looks like the end of one: a bracket in a list of
        // lists, or a row that has become a rule or a gap.
        let brackets = |text: &str| text.matches(['[', ']', '{', '}']).count();
        let is_gap = |line: &&str| !line.contains(|own: char| own.is_alphanumeric() || own == '.');
        let gaps = |text: &str| text.lines().filter(is_gap).count();
        let may_split = brackets(&text) > 9 && brackets(&text) != brackets(&records[which])
            || gaps(&text) != gaps(&records[which]);
        prop_assert!(own.len() == 1 || may_split && own.iter().all(|it| it == BROKEN), "{}", file);
    }
}
