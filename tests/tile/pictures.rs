//! Reading boards and pieces, and drawing tilings.

use dlxs::cover::Solver;
use dlxs::tile::Rules;

use crate::tile::{ONCE, REUSE, counts, puzzle};

fn encoded(board: &str, pieces: &str) -> String {
    let mut text = Vec::new();
    puzzle(board, pieces, ONCE).unwrap().problem().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn pictures_read_the_same_however_they_are_typed() {
    let clean = encoded("###|#.#|##.", "L 2|##|#.||o|#");
    assert!(clean.starts_with("1,1 1,2 1,3 2,1 2,3 3,1 3,2 2|L o\n"), "{clean}");
    let boards = [
        "\u{feff}###\r|#.#\r|##\r|\r|",
        "###\r#.#\r##.",
        "||  ###  |  #.#|  ##",
        "# # #|# . #|# # .",
        "#\t#\t#|#\t.\t#|#\t#",
        "# my board|### // top|// middle|#.#|##",
    ];
    boards.iter().for_each(|board| assert_eq!(encoded(board, "L 2|##|#|o|#"), clean, "{board:?}"));
    for heading in ["L x2", "L: 2", "L×2", "L (2)", "2 x L", "2x L", "| L\t2|"] {
        assert_eq!(encoded("###|#.#|##", &format!("{heading}|##|#|||o:|#")), clean, "{heading:?}");
    }
    assert_eq!(encoded("2 X 3 x 1", "Trominoes"), encoded("###|###", "trominoes"));
}

#[test]
fn bad_input_is_refused_by_its_cause() {
    let cases = [
        ("##|#x", "dominoes", "line 2: found 'x'"),
        (" #|###", "dominoes", "line 1: found a space"),
        ("6by10", "dominoes", "neither a picture nor a box"),
        ("0x4", "dominoes", "no cells"),
        ("99999999999999999999x99999999999x0", "dominoes", "may span 100000 cells"),
        ("300x300", "hexominoes", "too large"),
        ("2x2", "pentominos", "neither pictures nor one of"),
        ("2x2", "##|#", "line 1: a piece needs a line with its name"),
        ("2x2", "A|##|B|XX", "line 3: the piece B has no cells"),
        ("2x2", "A 0|##", "line 1: expected a name"),
        ("2x2", "A -1|##", "line 1: expected a name"),
        ("2x2", "<b>|##", "line 1: expected a name"),
        ("2x2", "piece 1|##|piece 2|#", "line 3: two pieces are named piece"),
    ];
    for (board, pieces, cause) in cases {
        let error = puzzle(board, pieces, ONCE).unwrap_err().to_string();
        assert!(error.contains(cause), "{board} {pieces}: {error}");
    }
    assert!(puzzle("3x3x3", "soma", Rules { one_sided: true, ..ONCE }).is_err());
}

#[test]
fn a_plain_obstacle_needs_no_search() {
    let cases = [
        ("8x8", "pentominoes", ONCE, "the board has 64 cells, but the pieces have 60"),
        ("2x30", "pentominoes", ONCE, "the piece F fits nowhere on the board"),
        ("99x99", "dominoes", REUSE, "the board has 9801 cells, which pieces of 2 can't add up to"),
    ];
    for (board, pieces, rules, obstacle) in cases {
        let puzzle = puzzle(board, pieces, rules).unwrap();
        assert_eq!(puzzle.obstacle(), Some(obstacle));
        assert_eq!(counts(&puzzle), ["0", "0"]);
    }
}

#[test]
fn pieces_of_one_shape_are_copies_that_keep_their_names() {
    let puzzle = puzzle("######", "A|##|B 2|#|#", ONCE).unwrap();
    assert_eq!(puzzle.warnings(), ["B has the shape of A, so it counts as a copy"]);
    assert_eq!(counts(&puzzle), ["1", "1"]);
    let only = puzzle.tilings().solve(&Solver::new()).unwrap().unwrap();
    assert_eq!(puzzle.tiling(&only).to_string(), "A  A  B1 B1 B2 B2");
}

#[test]
fn a_tiling_is_drawn_layer_by_layer() {
    let puzzle = puzzle("##|#.||..|.#", "L|##|#|o|#", ONCE).unwrap();
    let only = puzzle.tilings().solve(&Solver::new()).unwrap().unwrap();
    assert_eq!(puzzle.tiling(&only).to_string(), "LL | ..\nL. | .o");
    assert_eq!(puzzle.tiling(&only).line(), "LL/L.|../.o");
    let svg = puzzle.svg(&[only]);
    assert!(svg.contains(r#"d="M0 0h1v1h-1zM1 0h1v1h-1zM0 1h1v1h-1z""#), "{svg}");
    assert!(svg.contains(r#"M4 1h1M4 2h1M4 1v1M5 1v1""#) && svg.contains(">o</text>"), "{svg}");
}
