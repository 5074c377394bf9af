//! Grids and shapes refuse what they can't stand for, and say why.

use dlxs::{Grid, GridError, Shape, ShapeError, Variant};

use crate::engines::puzzles::{WITH_SIX, grid};

#[test]
fn a_grid_reads_back_as_it_displays() {
    assert_eq!(grid(&WITH_SIX.replace('.', "0")).to_string(), WITH_SIX);
    let large = format!("{}P", ".".repeat(624));
    assert_eq!((grid(&large).digits()[624], grid(&large).to_string()), (25, large));
}

#[test]
fn a_bad_grid_names_its_fault() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(error(&WITH_SIX[1..]), "expected 81 cells, found 80");
    assert!(error(&WITH_SIX.replace('8', "A")).starts_with("stray character 'A' at A5"));
    assert_eq!(error(&format!("{WITH_SIX}\n{WITH_SIX}")), "expected one puzzle, found several");
    assert!(matches!(Grid::with_candidates(&Shape::CLASSIC, &[512; 81]), Err(GridError::Digit(_))));
}

#[test]
fn pencilmarks_that_say_no_more_than_givens_are_givens() {
    let mut masks = [511; 81];
    masks[0] = 0b100;
    assert_eq!(
        Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap(),
        grid(&format!("3{}", ".".repeat(80)))
    );
    masks[1] = 0b011;
    assert_eq!(
        Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap().pencilmarks(),
        Some(&masks[..])
    );
}

#[test]
fn a_clash_follows_the_shape() {
    let corners = grid("1..............1");
    assert_eq!(corners.clash(), None);
    let diagonal = corners.shape().clone().and_variant(Variant::Diagonal).unwrap();
    let clash = Grid::new(&diagonal, corners.digits()).unwrap().clash().unwrap();
    assert_eq!(clash.to_string(), "the givens at A1 and D4 clash");
}

#[test]
fn shapes_have_the_usual_boxes_or_say_why_not() {
    let boxes = |size| Shape::with_size(size).map(|shape| shape.boxes().unwrap());
    assert_eq!([6, 9, 12].map(boxes), [Ok((2, 3)), Ok((3, 3)), Ok((3, 4))]);
    assert_eq!([7, 26].map(boxes), [Err(ShapeError::Boxes(7)), Err(ShapeError::Size(26))]);
    assert_eq!(
        Shape::with_size(6).unwrap().and_variant(Variant::Windoku),
        Err(ShapeError::Windows)
    );
    assert_eq!(Shape::jigsaw(b"aaaabbbbccccdddc"), Err(ShapeError::Regions));
    assert_eq!(Shape::jigsaw(b"aaababbbcccdcddd"), Shape::jigsaw(b"4443433311121222"));
}

#[test]
fn a_large_grid_that_counts_from_zero_is_not_parsed_as_another() {
    let with_first_row = |row: &str, blank: &str| (row.to_owned() + &blank.repeat(240)).parse();
    assert!(matches!(with_first_row("0123456789ABCDEF", "."), Err::<Grid, _>(GridError::Text(_))));
    assert_eq!(with_first_row("0123456789ABCDEF", "0").unwrap().clues(), 15);
}

#[test]
fn a_status_has_the_commands_word() {
    use dlxs::Status::*;
    let [timeout, cancelled] = [dlxs::Stop::Timeout, dlxs::Stop::Cancelled].map(Unfinished);
    let names = [Unique, Multiple, None, Solved, timeout, cancelled].map(|it| it.name());
    assert_eq!(names, ["unique", "multiple", "none", "solved", "timeout", "interrupted"]);
}
