//! What each rule means, by examples and by known counts.

use dlxs::audit::check_solution;
use dlxs::{Engine, Grid, Job, Shape, Solver, Status};

use crate::variants::{shape, solved};

/// A rule that the solved grid keeps, and one much like it that it breaks. Its first rows are
/// 534678912, 672195348 and 198342567.
const EXAMPLES: &[(&str, &str)] = &[
    ("distinct A1 B2 C3", "distinct A1 B2 B6"),
    ("cage 14 A1 A2 B1", "cage 17 A1 B2 B6"),
    ("sum 17 A1 B2 B6", "sum 16 A1 B2 B6"),
    ("sum 13 A1 A2 A1", "sum 8 A1 A2 A1"),
    ("arrow 1 A5 A2 A3", "arrow 1 A4 A2 A3"),
    ("arrow 2 A8 A9 A1 A5", "arrow 2 A9 A8 A1 A5"),
    ("sandwich 0 A1 A2 A3 A4 A5 A6 A7 A8 A9", "sandwich 2 A1 A2 A3 A4 A5 A6 A7 A8 A9"),
    ("sandwich 19 A1 B1 C1 D1 E1 F1 G1 H1 I1", "sandwich 29 A1 B1 C1 D1 E1 F1 G1 H1 I1"),
    ("thermometer A2 A3 A4", "thermometer A3 A4 B1"),
    ("difference 1 A2 A3", "difference 1 A1 A2"),
    ("ratio 2 A3 B3", "ratio 3 A3 B3"),
    ("whispers 5 B2 B3 C3", "whispers 6 B2 B3 C3"),
    ("not-difference 1 A1 A2", "not-difference 2 A1 A2"),
    ("not-ratio 2 A1 A2", "not-ratio 2 A8 A9"),
    ("not-sum 5 A1 A2", "not-sum 10 A3 A4"),
    ("odd A1 A2", "odd A1 A3"),
    ("even A3 A4", "even A2"),
    ("minimum A2 A1 A3 B2", "minimum A1 B1 B6"),
    ("maximum B5 A5 B4", "maximum B2 B1 C2"),
    ("palindrome A1 A2 B6", "palindrome A1 A2 A3 B6"),
    ("clone A1 A2 B6 B7", "clone A1 A2 B7 B6"),
    ("renban A1 A2 A3", "renban A2 A3 A4"),
    ("renban A1 B1 B2", "renban A1 B6 B2"),
    ("between A2 A1 A3 A4", "between A2 A1 B1 A4"),
    ("between A7 A1 A9", "between A1 A2 B6"),
    ("quadruple 3 7 A1 A2 B1 B2", "quadruple 3 3 A1 A2 B1 B2"),
    ("quadruple 5 5 A1 A2 B6 B7", "quadruple 10 A1 A2 B6 B7"),
    ("regionsum A2 A3 A5", "regionsum A2 A3 A4"),
    ("regionsum A2 A3 A5 B2", "regionsum A2 A5 A3"),
    ("entropic A2 A3 A5 A8", "entropic A2 A3 A5 A4"),
    ("entropic A2 A3", "entropic A3 A4"),
    ("modular 3 A1 A2 A3 A6", "modular 3 A1 A2 A3 A4"),
    ("modular 2 A2 A3 A5", "modular 4 A2 A3 A5"),
    ("zipper A2 A5 A3", "zipper A2 A4 A3"),
    ("zipper A1 A2 A4 A3", "zipper A1 A2 A3 A4"),
    ("double-arrow A1 A2 A4 A3", "double-arrow A1 A2 A3 A4"),
    ("nabner A1 A2 A5 A7", "nabner A1 A2 A5 A3"),
    ("slow-thermometer A2 A1 B6 A4", "slow-thermometer A1 A2"),
    ("lockout 4 A2 A9 A6 A5", "lockout 5 A2 A9 A6 A5"),
    ("lockout 4 A2 A7 A5", "lockout 4 A2 B2 A5"),
    ("xsum 25 A1 A2 A3 A4 A5 A6 A7 A8 A9", "xsum 18 A1 A2 A3 A4"),
    ("skyscraper 5 A1 A2 A3 A4 A5 A6 A7 A8 A9", "skyscraper 2 A1 B6"),
    ("indexer 7 A1 A1 A2 A3 A4 A5 A6", "indexer 6 A1 A1 A2 A3 A4"),
];

#[test]
fn the_checker_and_the_engines_read_each_rule_as_meant() {
    for (rule, holds) in EXAMPLES.iter().flat_map(|&(kept, broken)| [(kept, true), (broken, false)])
    {
        let puzzle = Grid::new(&shape(9, rule), &solved()).unwrap();
        assert_eq!(check_solution(&puzzle, &solved()).is_ok(), holds, "{rule}");
        for engine in [Engine::Auto, Engine::Dlx, Engine::Backtrack] {
            let status = Solver::new().engine(engine).run(&puzzle, Job::Check).unwrap().status();
            assert_eq!(
                status,
                if holds { Status::Unique } else { Status::None },
                "{rule}, {engine}"
            );
        }
        assert_eq!(puzzle.shape().rules(), rule);
    }
}

#[test]
fn a_fault_names_the_rule_and_its_cells() {
    let fault =
        |rules| check_solution(&Grid::empty(&shape(9, rules)), &solved()).unwrap_err().to_string();
    assert_eq!(fault("cage 9 A1 A2"), "the rule `cage` is broken at A1 A2");
    assert_eq!(fault("nonconsecutive"), "the rule `nonconsecutive` is broken at A1 B1");
    assert_eq!(fault("antiknight"), "the rule `antiknight` is broken at A7 B5");
    assert_eq!(fault("disjoint"), "B5 and E8 hold the same digit in one disjoint group");
}

#[test]
fn counts_divide_out_digits_only_where_the_rules_keep_them_alike() {
    let count = |size, rules| {
        let outcome = Solver::new().run(&Grid::empty(&shape(size, rules)), Job::Count).unwrap();
        outcome.count().to_string()
    };
    // Of the 8,640 grids of 6x6 with diagonals, a half, a sixth and 2 in 30.
    assert_eq!(count(6, "x; odd A1; distinct A1 A2"), "4320");
    assert_eq!(count(6, "x; thermometer A1 A2 A3"), "1440");
    assert_eq!(count(6, "x; cage 3 A1 A2"), "576");
    // The well-known number of grids under the rules of Mitchell Lee's "Miracle Sudoku".
    assert_eq!(count(9, "antiknight; antiking; nonconsecutive"), "72");
}

#[test]
fn a_latin_square_has_only_rows_and_columns() {
    for (text, count) in [(".".repeat(16), "576"), (".".repeat(25), "161280")] {
        let puzzle: Grid = format!("{text}; latin").parse().unwrap();
        assert_eq!(puzzle.shape().rules(), "latin");
        assert_eq!(Solver::new().run(&puzzle, Job::Count).unwrap().count().to_string(), count);
    }
    assert!(shape(4, "latin").with_rules("regions AAABCABBCCDBCDDD").is_err());
}

#[test]
fn indexers_count_rows_columns_or_places_in_a_box() {
    let rules = shape(4, "indexer row B3; indexer column B3; indexer box B3").rules();
    let expected = "indexer 2 B3 A3 B3 C3 D3; indexer 3 B3 B1 B2 B3 B4; indexer 3 B3 A3 A4 B3 B4";
    assert_eq!(rules, expected);
}

#[test]
fn impossible_clues_leave_no_solution() {
    let ten_cells = "A1 B2 C3 D4 E5 F6 G7 H8 I9 A9";
    let long =
        ["distinct", "cage 45", "renban", "thermometer"].map(|name| format!("{name} {ten_cells}"));
    let short =
        ["cage 2 A1 A2", "cage 0 A1", "sum 4294967295 A1 B4", "ratio 0 A1 A2", "thermometer A1 A1"];
    for rule in short.into_iter().chain(long.iter().map(String::as_str)) {
        let outcome = Solver::new().run(&Grid::empty(&shape(9, rule)), Job::Check).unwrap();
        assert_eq!(outcome.status(), Status::None, "{rule}");
    }
}

#[test]
fn malformed_rules_are_refused() {
    let whole_grid: String =
        (0..81).map(|cell| format!(" {}", Shape::CLASSIC.cell(cell))).collect();
    let cases = [
        ("cage 3 A1 J1", "the rule `cage` has the cell J1, which is outside the grid"),
        ("odd R300C1", "outside the grid"),
        ("cage A1 A2", "needs one number, then cells"),
        ("cage 3 A1 A1", "only once"),
        ("arrow 2 A1 A2", "a shaft"),
        ("sandwich 3 A1 A2", "as many cells as there are digits"),
        ("snake A1 A2", "\"snake\" is not a known rule"),
        ("modular 0 A1 A2", "a number above 0"),
        ("indexer diagonal A1", "`row`, `column`, `box` or a number"),
        ("regionsum A1 A4; latin", "boxes or regions"),
        ("windoku; latin", "square boxes"),
        ("odd A0", "\"A0\" is not"),
        ("box 2 2", "layout"),
        (&format!("sum 405{whole_grid};").repeat(32), "too many or too long"),
    ];
    for (rules, expected) in cases {
        let message = Shape::CLASSIC.with_rules(rules).unwrap_err().to_string();
        assert!(message.contains(expected), "{rules}: {message}");
    }
}

#[test]
fn every_shape_reads_back_from_its_rules() {
    let cases = [
        (9, ""),
        (6, "box 3 2; x"),
        (4, "regions AAABCABBCCDBCDDD; antiking; odd A1"),
        (9, "x; windoku; disjoint; samurai; cage 3 U20 U21"),
    ];
    for (size, rules) in cases {
        assert_eq!(shape(size, rules).rules(), rules);
    }
    assert_eq!(shape(9, " Classic;\n"), Shape::CLASSIC);
}

#[test]
fn a_matrix_grows_no_faster_than_the_square_of_a_line() {
    let options = |size: usize, rule: String, length: usize| {
        let plain = shape(size, "");
        let cells: String = (0..length).map(|cell| format!(" {}", plain.cell(cell))).collect();
        let mut text = Vec::new();
        Grid::empty(&shape(size, &(rule + &cells))).write_dlx(&mut text).unwrap();
        text.iter().filter(|&&byte| byte == b'\n').count() - size.pow(3)
    };
    for name in ["sum 150", "arrow 2", "between", "whispers 2", "palindrome"] {
        assert!(options(9, name.into(), 30) < (30 * 9_usize).pow(2), "{name}");
    }
    assert!(options(25, "cage 156".into(), 12) < (12 * 25_usize).pow(2));
}
