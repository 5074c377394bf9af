//! A record's rules are applied, or there is a warning.

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Grid, Shape, Variant};

use crate::support::*;

fn under(rules: &str, puzzle: &str) -> Grid {
    let shape = Shape::CLASSIC.with_rules(rules).unwrap();
    Grid::new(&shape, puzzle.parse::<Grid>().unwrap().digits()).unwrap()
}

#[test]
fn each_record_has_its_own_rules() {
    let cage = "cage 10 A1 A2";
    let expected =
        [under("", A), under("", A), under("antiknight", B), under(cage, C), under("", A)];
    let records = [(A, ""), (A, ""), (B, "antiknight"), (C, cage), (A, "")];
    for (header, template) in
        [("", "P; R\n"), ("puzzle,rules\n", "P,R\n"), ("", "{\"puzzle\":\"P\",\"rules\":\"R\"}\n")]
    {
        let lines =
            records.map(|(puzzle, rules)| template.replace('P', puzzle).replace('R', rules));
        let found = read(header.to_owned() + &lines.concat());
        assert_eq!((&found.grids[..], found.messages), (&expected[..], vec![]), "{template}");
    }
}

#[test]
fn a_setters_puzzle_does_not_settle_its_file() {
    let row = |first: &str| format!("[{first},{{}},{{}},{{}}]");
    let rows = [r#"{"value":3,"given":true}"#, "{}", "{}", "{}"].map(row).join(",");
    let json = format!(r#"{{"size":4,"grid":[{rows}],"antiking":true}}"#);
    let killer = String::from_iter((0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)));
    let found = read(format!("{json}\n3x3::k:{killer}\n{A}\n"));
    let [small, killer, classic] = &found.grids[..] else { panic!("{found:?}") };
    assert_eq!((small.digits()[0], small.shape().variant()), (3, Variant::AntiKing));
    assert_eq!((killer.shape().constraints().len(), classic), (9, &under("", A)));
}

#[test]
fn a_samurai_is_known_in_any_layout() {
    let cells = format!("12{}9", ".".repeat(366));
    let expected: Grid = cells.parse().unwrap();
    let picture = |outside: char| {
        let mut rows = vec![vec![outside; 21]; 21];
        for (index, symbol) in cells.chars().enumerate() {
            let cell = Shape::SAMURAI.cell(index);
            rows[cell.row()][cell.column()] = symbol;
        }
        Vec::from_iter(rows.into_iter().map(String::from_iter))
    };
    let listed = format!("{{\"grid\":{:?}}}", picture('0'));
    for file in [cells.clone(), picture('.').join("\n"), picture(' ').join("\n"), listed] {
        assert_eq!(read(file.clone()).grids, std::slice::from_ref(&expected), "{file}");
    }
    let file = format!("puzzle,solution\n{cells},{}\n", "1".repeat(369));
    let mut reader = Reader::from_bytes(file, &ReadOptions::new());
    let claim = reader.next_record().unwrap().unwrap().claimed_solution().unwrap().unwrap();
    assert_eq!((claim.shape(), claim.clues()), (&Shape::SAMURAI, 369));
}

#[test]
fn rules_that_are_not_applied_get_a_warning() {
    let plain = format!("{{\"puzzle\":\"{A}\",\"variant\":\"classic\",\"cages\":[]}}\n").repeat(4);
    let layout = String::from_iter((1..=9).map(|label| format!("{label} ").repeat(9) + "\n"));
    assert_eq!(read(plain.clone()).messages, [""; 0]);
    check(format!(r#"{{"cages":[],"diagonal":false,"type":"easy","puzzles":["{A}"]}}"#), &[A], &[]);
    assert_eq!(read(format!("Killer 1\n{A}; cage 10 A1 A2\n")).messages, [""; 0]);
    for (file, warning) in [
        (plain.clone() + &plain.replace("classic", "killer"), "5: not applied: variant"),
        (format!("puzzle,thermos\n{A},\n{A},\n{B},r1c1 r1c2\n"), "4: not applied: thermos"),
        (format!("{{\"puzzles\":[\"{A}\"],\n\"arrows\":[[1,2]]}}"), "2: not applied: arrows"),
        (format!("{{\"puzzles\":[\"{A}\"],\"diagonal\":true}}"), "1: not applied: diagonal"),
        (format!("puzzle,type\n{A},easy\n{A},easy\n{B},X-Sudoku\n"), "4: not applied: type"),
        (format!(r#"{{"grid":"{A}","lines":[{{"is":"renban"}}]}}"#), "1: not applied: lines"),
        (format!(r#"{{"samurai":["{A}","{B}"]}}"#), "1: not applied: samurai"),
        (format!(r#"{{"a":"{A}","b":"{B}","c":"{A}","thermo":"{C}"}}"#), "1: not applied: thermo"),
        (format!("Killer Sudoku\n{}", bare(A).concat()), "1: not applied: Killer"),
        (format!("{}Cages:\n", bare(A).concat()), "10: not applied: Cages"),
        (format!("{}\n{layout}", bare(A).concat()), "11: not applied: a jigsaw layout"),
    ] {
        let messages = read(file).messages;
        assert!(matches!(&messages[..], [only] if only.starts_with(warning)), "{messages:?}");
    }
}
