use dlxs::collection::{Classes, Error, canonical, shuffles};

use crate::*;

/// The least form and its multiplicity, by trying every rearrangement of the columns and, as far
/// as it can still be least, of the rows.
fn brute_force(digits: &[u8]) -> (Vec<u8>, u32) {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| -> [usize; 9] {
        let inner = [n / 6 % 6, n / 36 % 6, n / 216];
        std::array::from_fn(|at| 3 * threes[n % 6][at / 3] + threes[inner[at / 3]][at % 3])
    };
    let orders: Vec<[usize; 9]> = (0..1296).map(order).collect();
    let (mut least, mut count) = (vec![u8::MAX; 81], 0);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'columns: for columns in &orders {
                let (mut labels, mut next, mut is_less) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit = digits[down * rows[cell / 9] + across * columns[cell % 9]] as usize;
                    if digit != 0 && labels[digit] == 0 {
                        next += 1;
                        labels[digit] = next;
                    }
                    if !is_less && labels[digit] > least[cell] {
                        continue 'columns;
                    }
                    is_less |= labels[digit] < least[cell];
                    least[cell] = labels[digit];
                }
                count = if is_less { 1 } else { count + 1 };
            }
        }
    }
    (least, count)
}

#[test]
fn forms_and_automorphisms_match_the_table_in_any_disguise() {
    for (index, line) in (0..).zip(include_str!("minlex.tsv").lines()) {
        let [puzzle, form, automorphisms] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let disguises = shuffles(&Shape::CLASSIC, 1, index).unwrap().take(3);
        for puzzle in disguises.map(|it| it.apply(&grid(puzzle))).chain([grid(puzzle)]) {
            let found = canonical(&puzzle).unwrap();
            assert_eq!(found.form().to_string(), form, "{puzzle}");
            assert_eq!(found.automorphisms().to_string(), automorphisms, "{puzzle}");
        }
    }
}

#[test]
fn clashing_and_nearly_full_grids_match_brute_force() {
    let solution = made(&Shape::CLASSIC, 1)[0].solution().clone();
    let latin = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    let mut clash_in_a_row = grid(TEXTBOOK).digits().to_vec();
    clash_in_a_row[2] = 5;
    let few_digits = solution.digits().iter().map(|digit| digit % 3).collect();
    let nearly_full = loosened(&solution, 1).digits().to_vec();
    // Equal rows and columns, in the same chute and in others.
    let stretched = |rows: [usize; 9], columns: [usize; 9], digits: &[u8]| -> Vec<u8> {
        (0..81).map(|cell| digits[9 * rows[cell / 9] + columns[cell % 9]]).collect()
    };
    let twins = [
        stretched([0, 1, 0, 3, 3, 3, 0, 7, 7], [0, 1, 2, 4, 3, 4, 4, 8, 8], solution.digits()),
        stretched([2, 2, 2, 3, 4, 5, 6, 6, 8], [2, 0, 0, 3, 4, 5, 6, 7, 8], &clash_in_a_row),
        stretched([0; 9], [0, 1, 2, 3, 4, 5, 6, 7, 7], solution.digits()),
        (0..81).map(|cell| u8::from(cell == 30 || cell == 32)).collect(),
    ];
    for digits in [latin, clash_in_a_row, few_digits, nearly_full].into_iter().chain(twins) {
        let found = canonical(&Grid::new(&Shape::CLASSIC, &digits).unwrap()).unwrap();
        assert_eq!((found.form().digits().to_vec(), found.automorphisms()), brute_force(&digits));
    }
}

#[test]
fn every_rearrangement_gives_back_a_grid_of_one_digit() {
    assert_eq!(canonical(&grid(&"7".repeat(81))).unwrap().automorphisms(), 3_359_232);
}

#[test]
fn a_set_of_classes_knows_each_in_any_disguise_and_stays_small() {
    let made = made(&Shape::CLASSIC, 2000);
    let grids: Vec<&Grid> = made.iter().flat_map(|it| [it.puzzle(), it.solution()]).collect();
    let forms: Vec<_> = grids.iter().map(|grid| canonical(grid).unwrap()).collect();
    let mut classes = Classes::new();
    let memory = allocation_counter::measure(|| assert!(forms.iter().all(|it| classes.insert(it))));
    assert!(memory.bytes_max <= 100 * forms.len() as u64, "{memory:?}");
    for (grid, transform) in grids.iter().zip(shuffles(&Shape::CLASSIC, 2, 0).unwrap()) {
        assert!(!classes.insert(&canonical(&transform.apply(grid)).unwrap()), "{grid}");
    }
    assert!(!classes.contains(&canonical(&grid(TEXTBOOK)).unwrap()));
}

#[test]
fn other_shapes_and_pencilmarks_are_refused() {
    for shape in [shape(4, ""), shape(9, "x"), shape(9, "cage 3 A1 A2")] {
        assert_eq!(canonical(&Grid::empty(&shape)), Err(Error::NotClassic(shape)));
    }
    let marked = Grid::with_candidates(&Shape::CLASSIC, &[0b11; 81]).unwrap();
    assert_eq!(canonical(&marked), Err(Error::Pencilmarks));
}
