//! A user's own rules, against a plain filter on all 4x4 grids.

use std::ops::ControlFlow;

use dlxs::{Grid, Shape, Solver};

use crate::variants::agreement::agreed_count;
use crate::variants::{SOLVED, shape};

#[test]
fn each_leaves_the_grids_that_it_describes() {
    type Test = fn(&[u8]) -> bool;
    let cases: [(&str, Test); 10] = [
        ("pairs 1-2 2-4 4-3 9-9 A1 A2 C3", |it| {
            [[1, 2, 4], [2, 4, 3]].contains(&[it[0], it[1], it[10]])
        }),
        ("regex [13].*[13] A1 A2 A3 A4", |it| it[0] % 2 == 1 && it[3] % 2 == 1),
        // The first alternative that fits is not the only one, and a part of the line is not enough.
        ("regex 1|12|123|23 A1 A2 A3", |it| it[..3] == [1, 2, 3]),
        ("regex .{1,2}4[^1]?? A1 B3 C2", |it| it[9] == 4 || it[6] == 4 && it[9] != 1),
        ("REGEX (11|22)+ A1 B3 C2 D4", |it| {
            it[0] == it[6] && it[9] == it[15] && it[0].max(it[9]) < 3
        }),
        ("automaton 0-1-1 0-1-2 1-2-3 2-3-3 3 A1 A2", |it| it[0] == 1 && it[1] < 4),
        ("sum 0 2*A1 -B3", |it| 2 * it[0] == it[6]),
        ("sum -1 A1 -A2 0*A3", |it| it[0] + 1 == it[1]),
        ("sum 20 10*A1 A2 -3*B3 A1", |it| 11 * it[0] + it[1] == 20 + 3 * it[6]),
        ("sum 0 A1 -A1", |_| true),
    ];
    let mut grids = Vec::new();
    let keep = |grid| {
        grids.push(grid);
        ControlFlow::Continue(())
    };
    Solver::new().for_each_solution(&Grid::empty(&shape(4, "")), keep).unwrap();
    for (rule, test) in cases {
        let puzzle: Grid = format!("................; {rule}").parse().unwrap();
        let expected = grids.iter().filter(|grid: &&Grid| test(grid.digits())).count() as u64;
        assert!(expected > 0, "{rule}");
        assert_eq!(format!("................; classic\n{rule}").parse().as_ref(), Ok(&puzzle));
        assert_eq!(agreed_count(&puzzle), expected, "{rule}");
        assert_eq!(&shape(4, &puzzle.shape().rules()), puzzle.shape(), "{rule}");
    }
}

#[test]
fn a_long_table_and_letters_are_read_after_cells() {
    let table: String = (0..81).map(|i| format!(" {}-{}", i / 9 + 1, i % 9 + 1)).collect();
    for end in [";", "\n"] {
        let puzzle: Grid = format!("{SOLVED}{end}pairs{table} A1 A2").parse().unwrap();
        assert_eq!(puzzle.shape().rules(), format!("pairs{table} A1 A2"));
    }
    let large = shape(12, "regex [a-b]C A1 A2");
    let outcome = Solver::new().run(&Grid::empty(&large), dlxs::Job::First).unwrap();
    assert!(matches!(outcome.solution().unwrap().digits(), [10 | 11, 12, ..]));
}

#[test]
fn malformed_and_vast_ones_are_refused() {
    let line: String = (0..40).map(|cell| format!(" {}", Shape::CLASSIC.cell(cell))).collect();
    // It remembers which of the last 30 digits were a 1.
    let moves =
        |state: u32| (1..=9).map(move |digit| format!(" {state}-{digit}-{}", state + state.min(1)));
    let vast: String = (0..30).flat_map(moves).collect();
    let cases = [
        ("pairs 12 A1 A2", "pairs such as 1-2"),
        ("pairs 1-2 A1", "two cells"),
        ("regex (1 A1", "unclosed group"),
        ("regex A1", "a pattern, then cells"),
        ("regex .*1.{30} A1", "size limit"),
        ("sum 3 x*A1", "terms such as"),
        ("sum 3 2000000000*A1 A2", "too many or too long"),
        (&format!("automaton 0-1-1{vast} 30{line}"), "steps to unroll"),
    ];
    assert!(format!("{SOLVED}; regex 1.*").parse::<Grid>().is_err());
    for (rules, expected) in cases {
        let message = Shape::CLASSIC.with_rules(rules).unwrap_err().to_string();
        assert!(message.contains(expected), "{rules:.40}: {message}");
    }
}
