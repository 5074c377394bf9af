//! Random puzzles with random rules, in every layout and spelling: each reads as itself, or not at all.

use dlxs::formats::ReadOptions;
use dlxs::{Grid, Shape};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::formats::support::*;

/// A rule, and another way to write it, which either reads the same or must be refused.
const RULES: &[(&str, &str, bool)] = &[
    ("cage 3 A1 A2", "Cage 3 r1c1, r1c2", true),
    ("cage 7 B1 B2", "killer 7 B1 B2", false),
    ("cage 5 C3 D3", "cage 5: C3+D3", false),
    ("thermometer A3 B3", "THERMOMETER\tA3  B3", true),
    ("thermometer C1 D1", "thermo C1 D1", false),
    ("not-sum 5 D1 D2", "not_sum 5 D1 D2", true),
    ("sum 4 A4 B4", "little killer 4 A4 B4", false),
    ("odd D4", "od D4", false),
    ("antiking", "Anti-King", true),
    ("antiking", "antikng", false),
    ("antiknight", "anti knight", true),
    ("nonconsecutive", "non-consecutiv", false),
    ("x", "X", true),
    ("x", "diagonal", false),
    ("disjoint; antiking", "disjoint,antiking", true),
];

/// `P` is the cells on a line, `G` in rows, `L` in lists and `S` spaced, and `R` is the rules.
/// The layouts that are marked must read.
const LAYOUTS: &[(&str, &str, bool)] = &[
    ("", "P; R", true),
    ("", "P;R", true),
    ("", "  P  ;  R  ", true),
    ("", "k17 P; R # a note", true),
    ("", "P 7.2; R // a note", true),
    ("", "\"P; R\"", true),
    ("", "17,\"P; R\",hard", true),
    ("", "S; R", true),
    ("", "P\n; R", true),
    ("", "G\n; R\n", true),
    ("", "G; R\n", true),
    ("puzzle\n", "P; R", true),
    ("id,puzzle\n", "7,\"P ;R\"", true),
    ("puzzle,rules\n", "P,\"R\"", true),
    ("id;puzzle\n", "7;P; R", false),
    ("", "{\"id\": 7, \"puzzle\": \"P;R\"}", true),
    ("", "{\"board\": L, \"Rules\": \"R\"}", true),
    ("", "{\"puzzle\": \"P\", \"variant\": \"R\"}", true),
    ("", "{\"puzzle\": \"P\", \"constraints\": [\"R\"]}", false),
    ("", "{\"puzzle\": \"P\", \"meta\": {\"rules\": \"R\"}}", false),
    ("", "P\nR", false),
    ("", "G\n\nR", false),
    ("", "R\nG\n", false),
];

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_puzzle_reads_with_its_rules_or_not_at_all(
        size in select(&[4_usize, 6, 9, 16][..]),
        givens in prop::collection::vec(any::<bool>(), 8),
        rules in prop::collection::vec((select(RULES), any::<bool>()), 1..3),
        (header, layout, must_read) in select(LAYOUTS),
        blank in select(&[".", "0", "_", "-", "*"][..]),
        plain_records in select(&[0_usize, 0, 3][..]),
    ) {
        let digit = |at: usize| if at < size && (givens[at % 8] || at + 16 == size) { size - at } else { 0 };
        let digits = Vec::from_iter((0..size * size).map(|at| digit(at) as u8));
        let right = Vec::from_iter(rules.iter().map(|(rule, _)| rule.0)).join(";");
        let shape = Shape::with_size(size).unwrap().with_rules(&right).unwrap();
        let expected = Grid::new(&shape, &digits).unwrap();

        let spelled = rules.iter().map(|&(rule, is_odd)| if is_odd { rule.1 } else { rule.0 });
        let spelled = Vec::from_iter(spelled).join("; ");
        // With no `;` before it, a word that names no rule is a line of text, and `x` is a blank.
        prop_assume!(layout.contains([';', '"']) || !spelled.starts_with("od ") && !spelled.starts_with(['x', 'X']));
        let is_json = layout.starts_with('{');
        let spelled = if is_json { spelled.replace('\t', " ") } else { spelled };
        // A drawing with no digit in it, and a dash for each cell, is a set of rules.
        let blank = if layout.contains('G') { "." } else { blank };
        let cells = expected.to_string();
        let record = |cells: &str, rules: &str| -> String {
            let row = format!("[{}]", vec!["\"@\""; cells.len().isqrt()].join(","));
            let piece = |(at, symbol): (usize, char)| match symbol {
                _ if layout[at + 1..].starts_with('u') => symbol.into(),
                'P' => cells.replace('.', blank),
                'G' => bare(cells).concat().trim_end().into(),
                'L' => format!("[{}]", lists(cells, &row, blank, ",")),
                'S' => fill(&"@ ".repeat(cells.len()), cells, blank),
                'R' => rules.into(),
                _ => symbol.into(),
            };
            layout.char_indices().map(piece).collect::<String>() + "\n"
        };
        // Earlier records settle the file as classic, and start the fast paths.
        let plain_records = if layout.contains(['G', '\n']) { 0 } else { plain_records };
        let text = header.to_owned() + &record(A, "classic").repeat(plain_records);
        let text = text + &record(&cells, &spelled);

        let found = read(text.clone());
        let is_right = rules.iter().all(|&(rule, is_odd)| rule.2 || !is_odd);
        let own = found.grids.iter().skip_while(|grid| grid.to_string() == A);
        let own = Vec::from_iter(own);
        prop_assert!(own.iter().all(|&grid| *grid == expected), "{text}\n{found:?}");
        prop_assert!(!own.is_empty() || !found.messages.is_empty(), "{text}");
        if must_read && is_right {
            prop_assert_eq!(found.records.len(), plain_records + 1, "{}\n{:?}", text, found);
            prop_assert_eq!(own.len(), 1, "{}\n{:?}", text, found);
        }
        if plain_records == 0 {
            let lone = ReadOptions::new().parse(&text).map(|parsed| parsed.grid);
            prop_assert!(lone.iter().all(|grid| *grid == expected), "{text}");
            prop_assert!(lone.is_ok() || !(must_read && is_right), "{text}");
        }
    }
}
