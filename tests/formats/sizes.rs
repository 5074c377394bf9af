//! Other sizes, alphabets and rules.

use dlxs::formats::{ReadOptions, Symbols};
use dlxs::{Grid, Shape, Variant};

use crate::formats::support::*;

const FOUR: &str = "1..4.4.1.1.34..2";
const SIX: &str = "1.3.5..5.1.32.1.6..6.2.13.2.4..4.3.2";
const REGIONS: &str =
    "112222222111332244111335544163355744663357744663557748665577888669977888999999988";

/// A puzzle without a clash, in which every digit occurs.
fn patterned(shape: &Shape) -> Grid {
    let (size, (height, width)) = (shape.size(), shape.boxes().unwrap());
    let digit =
        |row: usize, column: usize| (row % height * width + row / height + column) % size + 1;
    let cell = |index: usize| {
        if index * index % 7 < 2 { 0 } else { digit(index / size, index % size) as u8 }
    };
    Grid::new(shape, &Vec::from_iter((0..size * size).map(cell))).unwrap()
}

fn spelled(grid: &Grid, symbols: &str) -> String {
    let mut line = Vec::new();
    symbols.parse::<Symbols>().unwrap().append(grid, &mut line);
    String::from_utf8(line).unwrap()
}

#[test]
fn every_size_reads_in_every_alphabet_and_is_answered_in_it() {
    for shape in (4..=25).filter_map(|size| Shape::with_size(size).ok()) {
        let (grid, size) = (patterned(&shape), shape.size());
        let alphabets = if size > 9 {
            ["1-P", "A-Y", "1-p", "0-O", "numbers"].as_slice()
        } else {
            &["1-9", "A-I"]
        };
        for symbols in alphabets {
            let line = spelled(&grid, symbols);
            let cells: Vec<String> = if line.contains(' ') {
                line.split(' ').map(str::to_owned).collect()
            } else {
                line.chars().map(String::from).collect()
            };
            let in_rows =
                |between| String::from_iter(cells.chunks(size).map(|row| row.join(between) + "\n"));
            let tight = if line.contains(' ') { "\t" } else { "" };
            for record in
                [format!("{line}\n"), in_rows(" "), in_rows(tight), in_rows(",").replace('.', "")]
            {
                check(record.repeat(2), &[&line, &line], &[]);
                assert_eq!(read(record).grids, std::slice::from_ref(&grid));
            }
            check(format!("id,puzzle\n1,{line}\n"), &[&line], &[]);
            check(format!("{{\"puzzle\":\"{line}\"}}\n"), &[&line], &[]);
        }
    }
}

#[test]
fn framed_solutions_are_not_taken_for_a_larger_grid() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 4), (4, 4)] {
        let (shape, size) = (Shape::with_boxes(height, width).unwrap(), height * width);
        let digit = |index: usize| {
            (index / size % height * width + index / size / height + index) % size + 1
        };
        let grid =
            Grid::new(&shape, &Vec::from_iter((0..size * size).map(|index| digit(index) as u8)))
                .unwrap();
        let rows = rows(
            &grid.to_string(),
            &format!("{}|", format!("| {}", "@ ".repeat(width)).repeat(height)),
            ".",
        );
        let bands = String::from_iter(rows.chunks(height).map(|band| band.concat() + "+-----+\n"));
        assert_eq!(read(format!("+-----+\n{bands}\n").repeat(6)).grids, vec![grid; 6]);
    }
}

#[test]
fn zero_is_a_blank_or_a_digit_as_the_grid_shows() {
    let grid = patterned(&Shape::with_size(16).unwrap());
    for symbols in ["1-G", "numbers"] {
        let line = spelled(&grid, symbols);
        check(line.replace('.', "0"), &[&line], &[]);
    }
    let numbers = spelled(&grid, "numbers");
    let cells: Vec<&str> =
        numbers.split(' ').map(|cell| if cell == "." { "-1" } else { cell }).collect();
    check(
        format!(
            "4\n1\n{}",
            String::from_iter(cells.chunks(16).map(|row| row.join("\t") + "\t\r\n"))
        ),
        &[&numbers],
        &[],
    );

    let from_zero = spelled(&A.parse().unwrap(), "0-8");
    check(from_zero.clone(), &[BROKEN], &["--symbols 1-9 or --symbols 0-8"]);
    assert_eq!(
        read_with(from_zero, &ReadOptions::new().symbols("0-8".parse().unwrap())).grids,
        [A.parse().unwrap()]
    );
    let both = format!("{}\n{}\n", spelled(&grid, "1-G"), spelled(&grid, "0-F"));
    check(both, &[&spelled(&grid, "1-G"), BROKEN], &["--symbols 1-G or --symbols 0-F"]);
    let neither = spelled(&grid, "1-G").replace('G', ".");
    check(neither.clone(), &[&neither], &["1: the digits may count from 0 or from 1"]);
}

#[test]
fn the_first_good_record_fixes_the_size() {
    check(format!("{A}\n{FOUR}\n{SIX}\n"), &[A, BROKEN, BROKEN], &["found 16", "found 36"]);
    check(format!("{FOUR}\n{A}\n"), &[FOUR, BROKEN], &["expected 16 cells, found 81"]);
    check(&B[..64], &[BROKEN], &["found 64"]);
    let (empty, clashing) = (".".repeat(16), format!("11{}", ".".repeat(14)));
    check(empty.clone(), &[&empty], &[]);
    check(format!("{clashing}\n{FOUR}\n"), &[&clashing, FOUR], &[]);
}

#[test]
fn one_large_grid_or_sixteen_small_ones() {
    check(format!("{FOUR}\n").repeat(16), &[FOUR; 16], &[]);
    let empty = ".".repeat(16);
    let (file, boxes) =
        (format!("{empty}\n").repeat(16), |side| ReadOptions::new().boxes(side, side).unwrap());
    check(file.clone(), &[BROKEN], &["--box 4x4 or --box 2x2"]);
    check_with(file.clone(), &boxes(2), &[empty.as_str(); 16], &[]);
    check_with(file, &boxes(4), &[&empty.repeat(16)], &[]);
}

#[test]
fn boxes_come_from_the_options_or_the_frame() {
    let boxes = |contents: Contents| contents.grids[0].shape().boxes().unwrap();
    assert_eq!(boxes(read(SIX)), (2, 3));
    assert_eq!(boxes(read_with(SIX, &ReadOptions::new().boxes(3, 2).unwrap())), (3, 2));
    let rule = "+-----+-----+-----+\n";
    assert_eq!(boxes(read(banded(&rows(SIX, "| @ @ | @ @ | @ @ |", "."), rule, rule))), (3, 2));
}

#[test]
fn variants_apply_to_every_record() {
    let variant = |variant| ReadOptions::new().variant(variant);
    let grids = read_with(format!("{A}\n{B}\n"), &variant(Variant::Diagonal)).grids;
    assert_eq!(
        Vec::from_iter(grids.iter().map(|grid| grid.shape().variant())),
        [Variant::Diagonal; 2]
    );
    check_with(SIX, &variant(Variant::Windoku), &[BROKEN], &["square boxes"]);
}

#[test]
fn a_jigsaw_takes_its_regions_from_its_record_or_the_options() {
    let jigsaw = ReadOptions::new().variant(Variant::Jigsaw);
    let shape = Shape::jigsaw(REGIONS.as_bytes()).unwrap();
    let expected = [Grid::new(&shape, A.parse::<Grid>().unwrap().digits()).unwrap()];
    let (from_zero, lettered) =
        (REGIONS.replace('9', "0"), spelled(&REGIONS.parse().unwrap(), "a-i"));
    for file in [
        format!("{A}|{REGIONS}\n"),
        format!("{from_zero} {A}\n"),
        format!("{A},{SOLVED_A},{lettered}\n"),
        format!("regions,puzzle,solution\n{REGIONS},{A},{SOLVED_A}\n"),
        format!("{{\"puzzle\":\"{A}\",\"regions\":\"{REGIONS}\"}}\n"),
    ] {
        assert_eq!(read_with(file.clone(), &jigsaw).grids, expected, "{file}");
        check(file, &[BROKEN], &["--variant jigsaw"]);
    }
    check_with(format!("{A},{SOLVED_A}\n"), &jigsaw, &[BROKEN], &["--regions"]);
    assert_eq!(
        read_with(bare(A).concat(), &ReadOptions::new().regions(REGIONS).unwrap()).grids,
        expected
    );
    assert!(ReadOptions::new().regions(&REGIONS[1..]).is_err());
}

#[test]
fn alphabets_parse_from_lists_and_ranges() {
    let four = FOUR.parse().unwrap();
    assert_eq!(spelled(&four, "WXYZ"), "W..Z.Z.W.W.YZ..X");
    assert_eq!("0-F".parse::<Symbols>(), "0-9A-F".parse());
    assert_eq!("1-9A-G".parse::<Symbols>().unwrap().size(), Some(16));
    for bad in ["", "123", "1123", "aAbB", "9-1", "A-Z", "12.4", "1-", "αβγδ"] {
        assert!(bad.parse::<Symbols>().is_err(), "{bad}");
    }
    let options = ReadOptions::new().symbols("WXYZ".parse().unwrap());
    assert_eq!(read_with("w..z.z.w.w.yz..x", &options).grids, [four]);
}

#[test]
fn a_bad_layout_is_refused_for_its_own_fault() {
    let fault = Shape::jigsaw(b"AABBAABBCCDDCCDA").unwrap_err().to_string();
    for layout in ["AABBAABBCCDDCCDA", "AABB AABB CCDD CCDA"] {
        assert_eq!(ReadOptions::new().regions(layout).unwrap_err().to_string(), fault);
    }
}
