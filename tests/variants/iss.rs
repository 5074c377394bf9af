//! The text and links of Interactive Sudoku Solver, through the reader.

use dlxs::formats::{ReadOptions, Reader};
use dlxs::{Grid, Job, Solver};

use crate::variants::setters::read;
use crate::variants::shape;

fn rules(items: &str) -> String {
    read(&format!(".Shape~4x4{items}")).unwrap().shape().rules()
}

fn count(text: &str) -> String {
    Solver::new().run(&read(text).unwrap(), Job::Count).unwrap().count().to_string()
}

#[test]
fn each_constraint_has_its_meaning() {
    let cases = [
        (
            ".AntiKnight.AntiKing.AntiConsecutive.DisjointSets.",
            "antiknight; antiking; nonconsecutive; disjoint",
        ),
        (".Diagonal~1.Windoku", "distinct A4 B3 C2 D1; distinct B2 B3 C2 C3"),
        (".NoBoxes", "latin"),
        (".NoBoxes.Jigsaw~0001201122312333", "regions AAABCABBCCDBCDDD"),
        (".Cage~3~R1C1~R1C2.Cage~0~R2C1~R3C2", "cage 3 A1 A2; distinct B1 C2"),
        (".Cage~4~R1C1~R1C2~R1C1", "sum 4 A1 A2 A1; distinct A1 A2"),
        (".Sum~4~R1C1~R2C3.Sum~-1_=_2_-1~R1C1~R1C2", "sum 4 A1 B3; sum -1 2*A1 -1*A2"),
        (".PillArrow~2~R1C2~R1C1~R2C1.Arrow~R1C1~R2C3", "arrow 2 A1 A2 B1; arrow 1 A1 B3"),
        (".Whisper~R1C1~R1C2.Whisper~2~R1C1~R1C2", "whispers 5 A1 A2; whispers 2 A1 A2"),
        (".Modular~2~R1C1~R1C2.Lockout~2~R1C1~R1C2", "modular 2 A1 A2; lockout 2 A1 A2"),
        (".WhiteDot~R1C1~R3C3~R1C2~R2C2", "difference 1 A1 A2; difference 1 A2 B2"),
        (".GreaterThan~R2C2~R1C2~R1C1.V~R1C1~R2C1", "maximum B2 A2; maximum A2 A1; sum 5 A1 B1"),
        (".Quad~R2C3~1~1", "quadruple 1 1 B3 B4 C3 C4"),
        (".LittleKiller~5~R3C1.LittleKiller~5~R1C2", "sum 5 C1 D2; sum 5 A2 B1"),
        (".LittleKiller~5~R2C4.LittleKiller~5~R4C3", "sum 5 B4 A3; sum 5 D3 C4"),
        (".Sandwich~0~C2.XSum~R1~~6", "sandwich 0 A2 B2 C2 D2; xsum 6 A4 A3 A2 A1"),
        (".Skyscraper~C1~2~3", "skyscraper 2 A1 B1 C1 D1; skyscraper 3 D1 C1 B1 A1"),
        (".Indexing~R~R2C3.Indexing~C~R2C3", "indexer 2 B3 A3 B3 C3 D3; indexer 3 B3 B1 B2 B3 B4"),
        // C is 2 and B is 1, so the bits 1 and 6 are set.
        (".Pair~CB~_a%20b~R1C1~R1C2~~R3C3~R4C4", "pairs 1-2 2-3 A1 A2; pairs 1-2 2-3 C3 D4"),
        (".Binary~_~~R1C1~R1C2", "pairs 1-2 1-3 1-4 2-1 2-2 A1 A2"),
        (".PairX~B~_~R1C1~R2C3~R3C2", "pairs 1-1 A1 B3; pairs 1-1 A1 C2; pairs 1-1 B3 C2"),
        (".Regex~MSs_MQ==~R1C1", "regex 1*1 A1"),
        (".Regex~MS4q~R1C1~R1C2~~R2C3", "regex 1.* A1 A2; regex 1.* B3"),
    ];
    for (items, expected) in cases {
        assert_eq!(rules(items), shape(4, expected).rules(), "{items}");
    }
    assert_eq!(rules(".Jigsaw~0001101111111111"), "distinct A1 A2 A3 B2");
    let strict = rules(".StrictKropki.BlackDot~R1C2~R1C1");
    assert_eq!(strict.matches("not-").count(), 46);
    assert!(!strict.contains("1 A1 A2") && !strict.contains("2 A1 A2"));
}

#[test]
fn an_automaton_is_read_in_both_forms() {
    let key = |bits: &str| {
        let mut bits = bits.replace(' ', "");
        bits += &"0".repeat(bits.len().next_multiple_of(24) - bits.len());
        let signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".as_bytes();
        let sign = |at| signs[usize::from_str_radix(&bits[at..at + 6], 2).unwrap()] as char;
        String::from_iter((0..bits.len()).step_by(6).map(sign))
    };
    // Three states, of which the first starts and the second accepts: a 1, and then a 2 or a 4.
    let listed = "00 0001 0011 01 01 0 0010  01 00 10  00  10 01 01 11 01";
    let packed = "01 0001 0011 01 01 0  0001 10  0000  1010 01 01";
    for bits in [listed, packed] {
        assert_eq!(count(&format!(".Shape~4x4.NFA~{}~_name~R1C1~R1C2", key(bits))), "48");
        assert_eq!(count(&format!(".Shape~4x4.~R1C2_3.NFA~{}~_~R1C1~R1C2", key(bits))), "0");
    }
    // Of five signs, the last is a break: a 1, the break, and then a 2.
    let broken = key("01 0001 0100 01 01 0  00001 10  00000  10000 11  00010 01");
    assert_eq!(count(&format!(".Shape~4x4.NFA~{broken}~_~R1C1~-~R1C2")), "24");
    assert_eq!(count(&format!(".Shape~4x4.NFA~{broken}~_~R1C1~R1C2~-")), "0");
}

#[test]
fn givens_narrow_each_other_and_links_are_unescaped() {
    let text = ".Shape~12x12.~RcCa_11~R1C1_1_2_3.~R1C1_2_3_4";
    let grid = read(text).unwrap();
    assert_eq!((grid.digits()[141], grid.candidates(0)), (11, 0b110));
    let link = format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={text}");
    assert_eq!(read(&link.replace('~', "%7E")).as_ref(), Ok(&grid));
    assert_eq!(read(&format!("name,puzzle\nKiller,{link}&mode=count")), Ok(grid));
}

#[test]
fn lines_are_one_puzzle_or_one_each() {
    let puzzles = |text: &str| {
        let (mut reader, mut all) =
            (Reader::from_bytes(text.to_owned(), &ReadOptions::new()), Vec::new());
        while let Some(record) = reader.next_record().unwrap() {
            all.push(record.grid().unwrap().clone());
        }
        all
    };
    let long = ".Cage~3~R1C1~R1C2\r\n# A thermometer\r\n  .Thermo~R2C1~R2C2\r\n.~R5C5_5\r\n";
    let short = ".Cage~3~R1C1~R1C2.Thermo~R2C1~R2C2.~R5C5_5\n";
    let (one, other): (Grid, _) = (read(short).unwrap(), read(".AntiKing").unwrap());
    assert_eq!(puzzles(&format!("{long}\n{long}\n.AntiKing")), [one.clone(), one.clone(), other]);
    assert_eq!(puzzles(&short.repeat(40)), vec![one.clone(); 40]);
    assert_eq!(puzzles(&format!("{short}{short}.Thermo~R1C1~R1C2")).len(), 3);
    assert_eq!(puzzles(&format!(".AntiKing\n{short}")).len(), 1);
    assert_eq!(long.replace("\r", "\n").parse::<Grid>().unwrap(), one);
}

#[test]
fn what_is_not_read_is_refused_by_name() {
    let cases = [
        (".Lunchbox~3~R1C1~R1C2~R1C3", "unsupported rule: Lunchbox"),
        (".Or.~R1C1_1.~R1C1_2.End", "unsupported rule: Or"),
        (".Var~A.Thermo~VA~R1C1", "unsupported rule: Var"),
        (".Shape~4x6", "`Shape` needs one square grid"),
        (".Shape~9x9~0-8", "`Shape` needs"),
        (".Shape~9x9~~Raw", "`Shape` needs"),
        (".~R1C1_10", "digits of the grid"),
        (".Thermo~R1C1~RaC1", "`Thermo` needs cells inside"),
        (".X~R1C1~R2C2", "share an edge"),
        (".NFA~__~_~R1C1", "a whole key"),
    ];
    for (text, expected) in cases {
        let message = read(text).unwrap_err();
        assert!(message.contains(expected), "{text}: {message}");
    }
    let options = ReadOptions::new().ignore(&["all"]);
    assert_eq!(options.parse(".Or.~R1C1_1.~R1C1_2.End.~R2C2_3").unwrap().grid.clues(), 1);
}
