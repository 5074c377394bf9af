//! f-puzzles, JSudoku and samurai, through the reader.

use dlxs::formats::write::{Format, Sheet, Value, Writer};
use dlxs::formats::{ReadOptions, Reader, Symbols};
use dlxs::{Grid, Job, Shape, Solver};
use serde_json::json;

use crate::variants::shape;

/// The one record of a text, or why it is invalid.
pub(crate) fn read(text: &str) -> Result<Grid, String> {
    let mut reader = Reader::from_bytes(text.to_owned(), &ReadOptions::new());
    let grid = reader.next_record().unwrap().unwrap().grid().cloned().map_err(|e| e.to_string());
    assert!(reader.next_record().unwrap().is_none(), "{text}");
    grid
}

/// An empty 4x4 f-puzzles with these fields.
pub(crate) fn fpuzzles(fields: &str) -> String {
    let row = "[{},{},{},{}]";
    format!(r#"{{"size":4,"title":"t","grid":[{row},{row},{row},{row}],{fields}}}"#)
}

pub(crate) fn link(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(json))
}

#[test]
fn each_fpuzzles_rule_has_its_meaning() {
    let cases = [
        (r#""diagonal+":true"#, "distinct A4 B3 C2 D1"),
        (r#""diagonal-":true,"antiking":false"#, "distinct A1 B2 C3 D4"),
        (
            r#""antiknight":true,"antiking":true,"disjointgroups":true"#,
            "antiknight; antiking; disjoint",
        ),
        (r#""nonconsecutive":true,"ratio":[],"disabledlogic":["wings"]"#, "nonconsecutive"),
        (r#""extraregion":[{"cells":["R2C2","R1C4"]}]"#, "distinct A4 B2"),
        (r#""even":[{"cell":"R1C2"}],"odd":[{"cell":"R2C1"}]"#, "even A2; odd B1"),
        (r#""minimum":[{"cell":"R1C1"},{"cell":"R1C2"}]"#, "minimum A1 B1; minimum A2 A3 B2"),
        (r#""maximum":[{"cell":"R4C4"}]"#, "maximum D4 C4 D3"),
        (
            r#""killercage":[{"cells":["R1C1"],"value":"3"},{"cells":["R2C2","R3C3"]}]"#,
            "cage 3 A1; distinct B2 C3",
        ),
        (
            r#""littlekillersum":[{"cell":"R0C2","cells":["R1C3","R2C4"],"value":"5"}]"#,
            "sum 5 A3 B4",
        ),
        (r#""littlekillersum":[{"cell":"R5C4","direction":"UL","value":6}]"#, "sum 6 D3 C2 B1"),
        (
            r#""thermometer":[{"lines":[["R2C2","R1C1"],["R2C2","R2C3"]]}]"#,
            "thermometer B2 A1; thermometer B2 B3",
        ),
        (
            r#""arrow":[{"cells":["R1C2","R1C1"],"lines":[["R1C2","R2C2","R3C3"]]}]"#,
            "arrow 2 A1 A2 B2 C3",
        ),
        (
            r#""difference":[{"cells":["R1C1","R1C2"]},{"cells":["R2C1","R2C2"],"value":"2"}]"#,
            "difference 1 A1 A2; difference 2 B1 B2",
        ),
        (r#""ratio":[{"cells":["R1C1","R1C2"]}]"#, "ratio 2 A1 A2"),
        (r#""xv":[{"cells":["R1C1","R1C2"],"value":"V"}]"#, "sum 5 A1 A2"),
        (r#""palindrome":[{"lines":[["R1C2","R2C2","R2C3"]]}]"#, "palindrome A2 B2 B3"),
        (r#""renban":[{"lines":[["R1C1","R1C2","R2C2","R1C1"]]}]"#, "renban A1 A2 B2"),
        (r#""whispers":[{"lines":[["R1C1","R1C2"]]}]"#, "whispers 2 A1 A2"),
        (r#""betweenline":[{"lines":[["R1C1","R1C2","R1C3"]]}]"#, "between A1 A2 A3"),
        (
            r#""quadruple":[{"cells":["R2C2","R2C3","R3C2","R3C3"],"values":[1,1]}]"#,
            "quadruple 1 1 B2 B3 C2 C3",
        ),
        (r#""clone":[{"cells":["R1C1"],"cloneCells":["R3C3"]}]"#, "clone A1 C3"),
        (
            r#""sandwichsum":[{"cell":"R0C2","value":"0"},{"cell":"R3C0","value":"5"},{"cell":"R1C0"}]"#,
            "sandwich 0 A2 B2 C2 D2; sandwich 5 C1 C2 C3 C4",
        ),
    ];
    for (fields, rules) in cases {
        let (json, expected) = (fpuzzles(fields), Ok(Grid::empty(&shape(4, rules))));
        assert_eq!(read(&json), expected, "{fields}");
        assert_eq!(read(&link(&json)), expected, "{fields}");
    }
}

#[test]
fn lines_outside_clues_and_indexers_are_read_and_drawn() {
    let lines = [
        ("regionsumline", "regionsum"),
        ("entropicline", "entropic"),
        ("modularline", "modular 3"),
        ("zipperline", "zipper"),
        ("doublearrow", "double-arrow"),
        ("nabner", "nabner"),
        ("slowthermometer", "slow-thermometer"),
    ];
    let line = r#"[{"lines":[["R1C1","R1C2","R2C3"]]}]"#;
    let lines = lines.map(|(key, name)| (format!(r#""{key}":{line}"#), format!("{name} A1 A2 B3")));
    let others = [
        (r#""lockout":[{"lines":[["R1C1","R1C2"]],"value":2}]"#, "lockout 2 A1 A2"),
        (r#""xsum":[{"cell":"R5C2","value":"6"},{"cell":"R0C1"}]"#, "xsum 6 D2 C2 B2 A2"),
        (r#""skyscraper":[{"cell":"R1C5","value":"2"}]"#, "skyscraper 2 A4 A3 A2 A1"),
        (r#""rowindexer":[{"cells":["R2C3"]}]"#, "indexer row B3"),
        (r#""columnindexer":[{"cells":["R2C3"]}]"#, "indexer column B3"),
        (r#""boxindexer":[{"cells":["R2C3"]}]"#, "indexer box B3"),
    ];
    let bulb = r#""circle":[{"cells":["R1C1"],"fromConstraint":"Slow Thermometer"}]"#;
    assert!(read(&fpuzzles(&format!("{},{bulb}", lines[6].0))).is_ok());
    assert!(ReadOptions::new().parse(&fpuzzles(bulb)).is_err());
    let drawing = |grid: &Grid| {
        let mut sheet = Sheet::new();
        sheet.add(None, Value::Grid(grid), &Symbols::default()).unwrap();
        sheet.to_string()
    };
    let mut drawings = vec![drawing(&Grid::empty(&shape(4, "")))];
    for (fields, rules) in lines.into_iter().chain(others.map(|(a, b)| (a.into(), b.into()))) {
        let grid = read(&fpuzzles(&fields)).unwrap();
        assert_eq!(read(&format!("{}; {rules}", ".".repeat(16))).as_ref(), Ok(&grid), "{fields}");
        let svg = drawing(&grid);
        assert!(!svg.contains("not drawn") && !drawings.contains(&svg), "{rules}");
        drawings.push(svg);
    }
}

#[test]
fn negative_rules_spare_the_marked_pairs() {
    let marks =
        r#""difference":[{"cells":["R1C2","R1C1"]}],"xv":[{"cells":["R1C1","R2C1"],"value":"V"}]"#;
    let fields = format!(r#"{marks},"nonconsecutive":true,"negative":["ratio","xv"]"#);
    let rules = read(&fpuzzles(&fields)).unwrap().shape().rules();
    let negatives = [
        ("not-difference 1", "A2"),
        ("not-ratio 2", "A2"),
        ("not-sum 5", "B1"),
        ("not-sum 10", "B1"),
    ];
    for (name, spared) in negatives {
        assert_eq!(rules.matches(name).count(), 23, "{name}");
        assert!(!rules.contains(&format!("{name} A1 {spared}")), "{name}");
    }
}

#[test]
fn cells_give_clues_pencilmarks_and_regions() {
    let mut puzzle: serde_json::Value = serde_json::from_str(&fpuzzles(r#""author":"a""#)).unwrap();
    puzzle["grid"][0][0] = json!({"value": 3, "given": true});
    puzzle["grid"][0][1] = json!({"value": 3, "centerPencilMarks": [1], "givenPencilMarks": null});
    puzzle["grid"][0][2] = json!({"givenPencilMarks": [1, 4], "region": 0});
    puzzle["grid"][1][1] = json!({"region": 1});
    let grid = read(&format!("{puzzle:#}")).unwrap();
    assert_eq!(grid.pencilmarks().unwrap()[..4], [0b0100, 0b1111, 0b1001, 0b1111]);
    assert_eq!(grid.shape().rules(), "regions AAABABBBCCDDCCDD");
}

#[test]
fn what_cannot_be_applied_is_refused_by_name() {
    let cases = [
        (
            fpuzzles(r#""snakeline":[{"lines":[["R1C1"]]}],"loop":[]"#),
            "unsupported rule: snakeline",
        ),
        (fpuzzles(r#""negative":["entropy"]"#), "unsupported rule: negative-entropy"),
        (fpuzzles(r#""odd":[{"cell":"R5C1"}]"#), "outside the grid"),
        (fpuzzles(r#""odd":[{"cell":"R0C1"}]"#), "\"odd\" needs cells inside the grid"),
        (fpuzzles(r#""sandwichsum":[{"cell":"R0C5","value":"2"}]"#), "beside the grid"),
        (fpuzzles(r#""killercage":[{"cells":["R1C1"],"value":"<4"}]"#), "a whole number"),
        (fpuzzles(r#""antiknight":"maybe""#), "true or false"),
        (link(&fpuzzles(r#""antiking":true"#))[..70].to_owned(), "damaged or cut short"),
        (link(&fpuzzles(&format!(r#""ruleset":"{}""#, "a".repeat(1 << 20)))), "1 MiB"),
        ("https://f-puzzles.com/?id=yabcdefg".to_owned(), "never opened"),
        ("3x3::k:256:257:".to_owned(), "81 numbers"),
    ];
    for (text, expected) in cases {
        let message = read(&text).unwrap_err();
        assert!(message.contains(expected), "{text:.200}: {message}");
    }
}

#[test]
fn a_link_survives_escaping_and_sudokupad() {
    let json =
        fpuzzles(r#""killercage":[{"cells":["R1C1","R1C2"],"value":"7"}],"ruleset":"é?>>???~~~""#);
    let data = lz_str::compress_to_base64(&json);
    let escaped = data.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    let links = [
        format!("https://f-puzzles.com/?load={escaped}&solve=true"),
        format!("https://sudokupad.app/fpuzzles{}?setting-nogrid=1", data.trim_end_matches('=')),
        data,
    ];
    for link in links {
        assert_eq!(read(&link), Ok(Grid::empty(&shape(4, "cage 7 A1 A2"))), "{link}");
    }
}

#[test]
fn sudokupad_gives_its_givens_regions_and_cages() {
    let scl = |text: &str| format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text));
    let boxes = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],\
        [[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";
    let short = |more: &str| {
        let cages = "{ce:[[0,1],[0,2]],v:5,unique:t,c:#0},{v:'title: it\\'s [1,,2]'},{ce:[[1,0],[2,1]],unique:t}";
        scl(&format!(
            "{{id:'a',ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{v:2}}]],re:{boxes},ca:[{cages}]{more}}}"
        ))
    };
    let expected = |rules: &str| read(&format!("1..............2; {rules}"));
    assert_eq!(read(&short("")), expected("cage 5 A2 A3; distinct B1 C2"));
    assert_eq!(
        read(&short(",metadata:{antiking:t}")),
        expected("antiking; cage 5 A2 A3; distinct B1 C2")
    );
    assert!(read(&short(",global:['antiqueen']")).unwrap_err().contains("antiqueen"));

    let cells = r#"[[{"value":"1"},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{"value":2}]]"#;
    assert_eq!(
        read(&scl(&format!(r#"{{"cells":{cells},"regions":{boxes}}}"#))),
        expected("classic")
    );
    let bare = |solution| format!(r#"{{"cells":{cells},"metadata":{{"solution":"{solution}"}}}}"#);
    assert_eq!(read(&scl(&bare(""))), expected("classic"));
    assert_eq!(read(&scl(&bare("1234214334214312"))), expected("latin"));
    let partial = scl(&format!(r#"{{"cells":{cells},"regions":[[[0,0]]]}}"#));
    assert!(read(&partial).unwrap_err().contains("regions that cover"));
    // It has several solutions, of which the line may rule out any.
    let drawn = ReadOptions::new().parse(&short(",l:[{wp:[[0.5,0.5],[1.5,1.5]],c:00FF00}]"));
    assert!(drawn.unwrap_err().to_string().contains("lines"));
}

#[test]
fn a_jsudoku_string_has_cages_with_and_without_sums() {
    let number = |cell: u32| match cell {
        0 | 9 => 256 * 11,
        1 | 2 => 1,
        _ => 2,
    };
    let numbers: String = (0..81).map(|cell| format!("{}:", number(cell))).collect();
    let rules = |flag| read(&format!("3x3:{flag}:k:{numbers}")).unwrap().shape().rules();
    assert_eq!(rules(""), "cage 11 A1 B1; distinct A2 A3");
    assert!(rules("d").ends_with("H8 I9; distinct A9 B8 C7 D6 E5 F4 G3 H2 I1"));
}

#[test]
fn a_samurai_reads_from_its_line_its_picture_and_its_drawing() {
    let shape = Shape::SAMURAI;
    let outcome = Solver::new().run(&Grid::empty(&shape), Job::First).unwrap();
    let mut digits = outcome.solution().unwrap().digits().to_vec();
    digits.iter_mut().step_by(2).for_each(|digit| *digit = 0);
    let puzzle = Grid::new(&shape, &digits).unwrap();
    let picture = |outside: u8| {
        let mut rows = [[outside; 21]; 21];
        for (index, digit) in digits.iter().enumerate() {
            rows[shape.cell(index).row()][shape.cell(index).column()] = b'0' + digit;
        }
        String::from_utf8(rows.join(&b'\n')).unwrap()
    };
    let mut drawing = Vec::new();
    Writer::new(Format::Grid, &Symbols::default(), &mut drawing).record(Value::Grid(&puzzle), []);
    let drawing = String::from_utf8(drawing).unwrap();
    assert!(drawing.starts_with("+-------+-------+-------+       +-------+-------+-------+\n| . "));
    for text in [puzzle.to_string(), picture(b'.'), picture(b' '), drawing] {
        assert_eq!(read(&text).as_ref(), Ok(&puzzle), "{text}");
    }
}

#[test]
fn a_puzzle_reads_back_from_one_field() {
    let mut marks = [0b1111; 16];
    marks[3] = 0b0110;
    let puzzles = [
        Grid::with_candidates(&shape(4, "odd A1"), &marks).unwrap(),
        Grid::empty(&shape(8, "cage 3 A1 A2")),
        Grid::empty(&Shape::jigsaw(b"AAABBAACBBDCCCBDDCEEDDEEE").unwrap()),
        Grid::empty(&shape(9, "samurai; x")),
    ];
    for puzzle in puzzles {
        let mut line = Vec::new();
        Writer::new(Format::Line, &Symbols::default(), &mut line)
            .record(Value::Puzzle(&puzzle), []);
        assert_eq!(read(std::str::from_utf8(&line).unwrap()), Ok(puzzle));
    }
}
