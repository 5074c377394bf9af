//! A record's rules are applied, or the record is refused by their name.

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Grid, Shape, Variant};

use crate::formats::support::*;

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
fn rules_that_cannot_be_applied_refuse_their_puzzles_unless_ignored() {
    let plain = format!("{{\"puzzle\":\"{A}\",\"variant\":\"classic\",\"cages\":[]}}\n").repeat(2);
    let (a, b) = (bare(A).concat(), bare(B).concat());
    let layout = "AAAABBCCC\nAAABBBCCC\nAABBBBCCC\n".to_owned() + &"DDDEEEFFF\n".repeat(3);
    let layout = layout + &"GGGHHHIII\n".repeat(3);
    for (file, records, name) in [
        (plain.clone() + &plain.replace("classic", "miracle"), "AA!!", "miracle"),
        (format!("puzzle,thermos\n{A},\n{A},\n{B},r1c1 r1c2\n{A},\n"), "AA!A", "thermos"),
        (format!("{{\"puzzles\":[\"{A}\"],\n\"arrows\":[[1,2]]}}"), "!", "arrows"),
        (format!("{{\"puzzles\":[\"{A}\"],\"diagonal\":true}}"), "!", "diagonal"),
        (format!("puzzle,type\n{A},easy\n{A},easy\n{B},X-Sudoku\n"), "AA!", "x"),
        (format!("puzzle,note\n{A},a\n{A},b\n{A},c\n{B},Anti-King\n{A},d\n"), "AAA!A", "antiking"),
        (format!("{A}\n{A}\n{A} antiknight\n{A}\n"), "AA!A", "antiknight"),
        (format!("{A}\n{A}\n{A} cage 3 A1 A2\n{A}\n"), "AA!A", "cage"),
        (format!("{A}; variant=x\n"), "!", "x"),
        (format!("{A} (diagonal)\n"), "!", "diagonal"),
        (format!(r#"{{"grid":"{A}","knights_move":true}}"#), "!", "knight"),
        (
            format!("<opensudoku><name>Killer 1</name><game data=\"{A}\"/></opensudoku>"),
            "!",
            "killer",
        ),
        (format!("{A}; prime A1 A2\n"), "!", "prime"),
        (format!(r#"{{"grid":"{A}","lines":[{{"is":"renban"}}]}}"#), "!", "renban"),
        (format!(r#"{{"grid":"{A}","title":"Killer no. 7"}}"#), "!", "killer"),
        (format!(r#"{{"samurai":["{A}","{B}"],"classic":["{A}","{B}"]}}"#), "!!AB", "samurai"),
        (format!(r#"{{"a":"{A}","b":"{B}","c":"{A}","thermo":"{C}"}}"#), "ABA!", "thermo"),
        (format!("Killer Sudoku\n\nGrid 1\n{a}Grid 2\n{b}"), "!!", "killer"),
        (format!("Grid 1\n{a}Windoku 2\n{a}Grid 3\n{b}"), "A!B", "windoku"),
        (format!("{a}Cages:\n"), "!", "cages"),
        (format!("{a}\n{layout}"), "!", "jigsaw"),
    ] {
        let grid = |letter| [A, B, BROKEN]["AB!".find(letter).unwrap()];
        let found = read(file.clone());
        assert_eq!(found.records, Vec::from_iter(records.chars().map(grid)), "{file}");
        assert!(found.messages.iter().all(|it| it.contains(name)), "{:?}", found.messages);
        for ignored in [name, "all"] {
            let found = read_with(file.clone(), &ReadOptions::new().ignore(&[ignored]));
            assert_eq!(found.grids.len(), records.len(), "{:?} in {file}", found.messages);
        }
    }
}

#[test]
fn ids_ratings_and_prose_are_no_rules() {
    for tail in [
        "; minimal",
        ";rating 7",
        "; even harder than the last",
        "; x-wing",
        "; start at E5",
        "; id P12",
        "; Miller",
        "; a real killer",
        " # not now; cage 3 A1 A2",
        " SE 7.2, by J. Arrowsmith",
    ] {
        check(format!("{A}{tail}\n").repeat(3), &[A; 3], &[]);
    }
    let record =
        format!(r#"{{"puzzle":"{A}","ratio":0.3,"meta":{{"diagonal":false,"cages":[]}}}}"#);
    check(record, &[A], &[]);
    check(format!(r#"{{"puzzle":"{A}","tags":["skyscraper"],"constraints":324}}"#), &[A], &[]);
    check(format!("Minimum Sudoku\n{A}"), &[A], &[]);
    check(format!("puzzle,difficulty\n{A},killer\n"), &[A], &[]);
}

#[test]
fn a_wrong_name_gets_a_suggestion() {
    for (wrong, right) in
        [("thermo A1 A2", "thermometer"), ("killer 3 A1 A2", "cage"), ("antiknigth", "antiknight")]
    {
        check(format!("{A};{wrong}"), &[BROKEN], &[&format!("did you mean `{right}`")]);
    }
}

#[test]
fn only_unique_and_none_stand_beside_drawings_and_prose_is_owned_up_to() {
    let open = ".".repeat(81);
    let record = |puzzle: &str, more: &str| format!("{{\"puzzle\":\"{puzzle}\",{more}}}\n");
    let drawn = [A, &open].map(|it| record(it, r#""visual_elements":[{"type":"lines"}]"#)).concat();
    let found = read(drawn);
    assert_eq!(found.records, [A, BROKEN]);
    assert!(found.messages[0].starts_with("2: no rule accounts"), "{:?}", found.messages);
    assert!(found.messages[1].starts_with("1: not applied"), "{:?}", found.messages);

    let prose = |puzzle| record(puzzle, r#""rules":"Digits on a line increase.""#);
    assert_eq!(read(prose(A).repeat(40)).messages, [""; 0]);
    for file in [
        prose(A).repeat(40) + &prose(&open).repeat(2),
        format!("{}# Rules: none repeat\n{open}", format!("{A}\n").repeat(39)),
    ] {
        let messages = read(file).messages;
        assert!(
            matches!(&messages[..], [it] if it.starts_with("41: rules in prose")),
            "{messages:?}"
        );
    }
}

#[test]
fn cages_are_read_in_their_usual_spellings() {
    let expected = under("cage 3 A1 A2; cage 17 I8 I9", A);
    for cages in [
        r#"[{"sum":3,"cells":[[0,0],[0,1]]},{"sum":17,"cells":[[8,7],[8,8]]}]"#,
        r#"[{"cells":[[1,1],[1,2]],"total":"3"},{"cells":[[9,8],[9,9]],"total":"17"}]"#,
        r#"[{"value":3,"cells":["R1C1","R1C2"]},{"value":17,"cells":["I8","I9"]}]"#,
        "[(3, [0, 1]), (17, [79, 80])]",
        "[{'sum':3,'cells':[{'x':0,'y':0},{'x':1,'y':0}]},{'sum':17,'cells':[{'row':8,'col':7},{'row':8,'col':8}]}]",
    ] {
        let table = format!("puzzle,cages\n{A},\"{}\"\n", cages.replace('"', "\"\""));
        for file in [format!(r#"{{"puzzle":"{A}","cages":{cages}}}"#), table] {
            assert_eq!(read(file.clone()).grids, std::slice::from_ref(&expected), "{file}");
        }
    }
    for (cages, cause) in [
        (r#"[{"sum":3,"cells":[[1,1],[1,2]]}]"#, "from 0 or from 1"),
        (r#"[{"sum":3,"op":"*","cells":[[0,0],[0,1]]}]"#, "and nothing else"),
    ] {
        check(format!(r#"{{"puzzle":"{A}","cages":{cages}}}"#), &[BROKEN], &[cause]);
    }
}

#[test]
fn a_record_may_state_its_size_and_its_boxes() {
    let (small, six) = (format!("1{}", ".".repeat(15)), format!("1{}", ".".repeat(35)));
    let record = |size, cells: &str| format!("{{\"size\":{size},\"puzzle\":\"{cells}\"}}\n");
    let file = record(4, &small) + &record(9, A) + &record(9, &small) + &record(6, &six);
    assert_eq!(read(file).records, [&small, A, BROKEN, &six]);
    let tall = read(format!(r#"{{"puzzle":"{six}","box_width":2,"box_height":3}}"#));
    assert_eq!(tall.grids[0].shape().boxes(), Some((3, 2)));
}
