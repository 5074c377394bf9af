use dlxs::Shape;
use dlxs::craft::Step;

use crate::rating::*;

fn hint(puzzle: &Grid, entries: &Grid) -> Option<Step> {
    se::hint(&mut solver(), puzzle, Some(entries)).unwrap()
}

fn entries(cells: &[(usize, u8)]) -> Grid {
    let mut digits = [0; 81];
    cells.iter().for_each(|&(cell, digit)| digits[cell] = digit);
    Grid::new(&Shape::CLASSIC, &digits).unwrap()
}

#[test]
fn the_first_wrong_entry_comes_before_any_step() {
    let words = |cells: &[_]| hint(&grid(TEXTBOOK), &entries(cells)).unwrap().to_string();
    // 1 is a candidate of A3, so only the solution shows it wrong.
    assert_eq!(words(&[(2, 1), (40, 9)]), "wrong entry: A3 is not 1");
    assert_eq!(words(&[(2, 4), (40, 9)]), "wrong entry: E5 is not 9");
    assert_eq!(words(&[(0, 2)]), "wrong entry: A1 is not 2");
    assert_eq!(hint(&grid(TEXTBOOK), &grid(TEXTBOOK_SOLVED)), None);
}

#[test]
fn pencilmarks_must_keep_the_right_digit() {
    let mut marks = [0o777; 81];
    let words = |marks: &[u32]| {
        hint(&grid(TEXTBOOK), &Grid::with_candidates(&Shape::CLASSIC, marks).unwrap())
            .unwrap()
            .to_string()
    };
    marks[2] = 0b11;
    assert_eq!(words(&marks), "wrong pencilmarks: those of A3 leave out its digit");
    marks[40] = 1;
    assert_eq!(words(&marks), "wrong entry: E5 is not 1");
}

#[test]
fn following_hints_solves_a_puzzle() {
    for (puzzle, ..) in rated().step_by(4) {
        let mut marks = vec![0o777; 81];
        let position = |marks: &[u32]| Grid::with_candidates(&Shape::CLASSIC, marks).unwrap();
        let first = se::explain(&mut solver(), &puzzle).unwrap().next().unwrap();
        assert_eq!(se::hint(&mut solver(), &puzzle, None), Ok(Some(first)));
        while let Some(step) = hint(&puzzle, &position(&marks)) {
            let before = marks.clone();
            for &(cell, digit) in step.eliminated() {
                marks[9 * cell.row() + cell.column()] &= !(1 << (digit - 1));
            }
            if let Some((cell, digit)) = step.placed() {
                marks[9 * cell.row() + cell.column()] = 1 << (digit - 1);
            }
            assert_ne!(marks, before, "{step}");
        }
        assert_eq!(hint(&puzzle, &position(&marks)), None);
    }
}
