//! The answer checker, against the engines, `Grid::clash`, and the variants as setters define them.

use dlxs::audit::{Fault, check_solution};
use dlxs::{Engine, Grid, Job, Shape, Solver, Variant};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::audit::common::{SOLVED, TEXTBOOK};

fn digits(text: &str) -> Vec<u8> {
    text.parse::<Grid>().unwrap().digits().to_vec()
}

fn some_grid(shape: &Shape) -> Grid {
    let outcome = Solver::new().engine(Engine::Dlx).run(&Grid::empty(shape), Job::First).unwrap();
    outcome.solution().unwrap().clone()
}

fn shapes() -> Vec<Shape> {
    let boxes =
        [(2, 2), (2, 3), (3, 2), (3, 3), (4, 4)].map(|(h, w)| Shape::with_boxes(h, w).unwrap());
    let variants = [
        (0, Variant::Windoku),
        (1, Variant::Diagonal),
        (3, Variant::Diagonal),
        (3, Variant::Windoku),
    ];
    let variants =
        variants.map(|(base, variant)| boxes[base].clone().and_variant(variant).unwrap());
    let jigsaw = Shape::jigsaw(b"aaabcabbccdbcddd").unwrap();
    boxes.into_iter().chain(variants).chain([jigsaw]).collect()
}

#[test]
fn names_the_first_thing_wrong() {
    let puzzle: Grid = TEXTBOOK.parse().unwrap();
    let message = |cell: usize, digit: u8| {
        let mut answer = digits(SOLVED);
        answer[cell] = digit;
        check_solution(&puzzle, &answer).unwrap_err().to_string()
    };
    assert_eq!(check_solution(&puzzle, &digits(SOLVED)), Ok(()));
    assert_eq!(message(80, 1), "the given at I9 was changed");
    assert_eq!(message(2, 9), "A3 and A7 hold the same digit in one row");
    for beyond in [0, 10, 36, 255] {
        assert_eq!(message(11, beyond), "B3 is not filled with a digit of the grid");
    }
    assert_eq!(check_solution(&puzzle, &[1; 80]).unwrap_err().name(), "malformed");
}

#[test]
fn each_rule_is_checked_on_its_own() {
    let broken = |shape: &Shape, answer: &[u8]| match check_solution(&Grid::empty(shape), answer) {
        Err(Fault::Repeat(rule, [first, second])) => (rule, format!("{first} {second}")),
        other => panic!("{other:?}"),
    };
    let classic = Shape::CLASSIC;
    let swapped = |first, second| {
        let mut answer = digits(SOLVED);
        answer.swap(first, second);
        answer
    };
    assert_eq!(broken(&classic, &swapped(71, 80)), ("row", "H6 H9".into()));
    assert_eq!(broken(&classic, &swapped(79, 80)), ("column", "E8 I8".into()));
    let latin: Vec<u8> = (0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect();
    assert_eq!(broken(&classic, &latin), ("box", "A2 B1".into()));
    let with = |variant| classic.clone().and_variant(variant).unwrap();
    assert_eq!(broken(&with(Variant::Diagonal), &digits(SOLVED)), ("diagonal", "B2 D4".into()));
    assert_eq!(broken(&with(Variant::Windoku), &digits(SOLVED)), ("window", "B6 C7".into()));
}

#[test]
fn no_change_to_one_cell_or_to_one_digit_everywhere_goes_unseen() {
    let (empty, solved) = (Grid::empty(&Shape::CLASSIC), digits(SOLVED));
    for (cell, &right) in solved.iter().enumerate() {
        for wrong in (0..=255).filter(|&byte| byte != right) {
            let mut answer = solved.clone();
            answer[cell] = wrong;
            assert!(check_solution(&empty, &answer).is_err(), "{wrong} in cell {cell}");
            answer.iter_mut().filter(|digit| **digit == right).for_each(|digit| *digit = wrong);
            assert!(check_solution(&empty, &answer).is_err(), "{wrong} for {right}");
        }
    }
}

#[test]
fn pencilmarks_bind_the_answer() {
    let mut masks = [0o777; 81];
    masks[1] = 0o773;
    let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).unwrap();
    let fault = check_solution(&puzzle, &digits(SOLVED)).unwrap_err();
    assert_eq!(fault.to_string(), "A2 holds a digit that is not among its candidates");
}

#[test]
fn agrees_with_the_engines_rules_on_every_shape() {
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..Config::default()
    };
    for shape in shapes() {
        let (empty, size, grid) = (Grid::empty(&shape), shape.size(), some_grid(&shape));
        assert_eq!(check_solution(&empty, grid.digits()), Ok(()), "{shape}");
        // Swapping whole lines keeps rows and columns right, so that the other rules decide.
        let swaps = prop::collection::vec((0..4_u8, 0..size, 0..size), 0..3);
        proptest!(config.clone(), |(swaps in swaps)| {
            let mut answer = grid.digits().to_vec();
            for (how, a, b) in swaps {
                match how {
                    0 => answer.swap(a * size + b, b * size + a),
                    1 => (0..size).for_each(|i| answer.swap(i * size + a, i * size + b)),
                    _ => (0..size).for_each(|i| answer.swap(a * size + i, b * size + i)),
                }
            }
            let is_valid = Grid::new(&shape, &answer).unwrap().clash().is_none();
            prop_assert_eq!(check_solution(&empty, &answer).is_ok(), is_valid);
        });
    }
}

/// The checker and the engines both take a variant's cells from the shape, so they are stated again
/// here, in another way.
#[test]
fn two_cells_must_differ_just_where_the_variant_says() {
    use Variant::*;
    for (side, variant) in [2, 3]
        .into_iter()
        .flat_map(|side| [Classic, Diagonal, Windoku, Disjoint].map(|variant| (side, variant)))
    {
        let size: usize = side * side;
        let shape = Shape::with_size(size).unwrap().and_variant(variant).unwrap();
        for (a, b) in (0..size * size).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let ([r, c], [s, d]) = ([a / size, a % size], [b / size, b % size]);
            let same = |f: &dyn Fn(usize) -> usize| f(r) == f(s) && f(c) == f(d);
            let by_variant = match variant {
                Diagonal => (r, s) == (c, d) || (r + c, s + d) == (size - 1, size - 1),
                Windoku => {
                    same(&|x| x / (side + 1)) && [r, c, s, d].iter().all(|x| x % (side + 1) != 0)
                }
                Disjoint => same(&|x| x % side),
                _ => false,
            };
            let mut digits = vec![0; size * size];
            (digits[a], digits[b]) = (1, 1);
            let differ = r == s || c == d || same(&|x| x / side) || by_variant;
            let clashes = Grid::new(&shape, &digits).unwrap().clash().is_some();
            assert_eq!(clashes, differ, "{shape}: {a} and {b}");
        }
    }
}

#[test]
fn rules_on_nearby_cells_hold_at_just_their_distance() {
    let made = dlxs::craft::Generator::new(5).puzzles(&Solver::new(), 100);
    let grids = Vec::from_iter(made.map(|made| made.unwrap().solution().clone()));
    // The cells' squared distance, and the difference that their digits must not have.
    for (variant, distance, difference) in
        [(Variant::AntiKnight, 5, 0), (Variant::AntiKing, 2, 0), (Variant::NonConsecutive, 1, 1)]
    {
        let shape = Shape::CLASSIC.and_variant(variant).unwrap();
        for answer in grids.iter().chain([&some_grid(&shape)]).map(Grid::digits) {
            let breaks = |&[a, b]: &[usize; 2]| {
                (a / 9).abs_diff(b / 9).pow(2) + (a % 9).abs_diff(b % 9).pow(2) == distance
                    && answer[a].abs_diff(answer[b]) == difference
            };
            let first = (0..81).flat_map(|a| (a..81).map(move |b| [a, b])).find(breaks);
            let fault =
                first.map(|it| Fault::Broken(variant.name(), it.map(|at| shape.cell(at)).into()));
            assert_eq!(check_solution(&Grid::empty(&shape), answer).err(), fault);
        }
    }
}
