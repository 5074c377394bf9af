use std::collections::HashSet;

use dlxs::collection::{Classes, Error, canonical, shuffles};

use crate::collection::*;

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
    for shape in [
        shape(8, ""),
        shape(4, "x"),
        shape(6, "cage 3 A1 A2"),
        shape(9, "x"),
        shape(9, "cage 3 A1 A2"),
    ] {
        assert_eq!(canonical(&Grid::empty(&shape)), Err(Error::NotClassic(shape)));
    }
    let marked = Grid::with_candidates(&shape(4, ""), &[0b11; 16]).unwrap();
    assert_eq!(canonical(&marked), Err(Error::Pencilmarks));
    let marked = Grid::with_candidates(&Shape::CLASSIC, &[0b11; 81]).unwrap();
    assert_eq!(canonical(&marked), Err(Error::Pencilmarks));
}

/// Every grid that swaps of lines, of bands or stacks, and transposition lead to, each with its
/// digits numbered in order of first appearance.
fn orbit(grid: &Grid) -> HashSet<Vec<u8>> {
    let (size, (height, width)) = (grid.shape().size(), grid.shape().boxes().unwrap());
    let swaps = |group: usize| {
        let lines = (1..size).filter(move |line| line % group != 0).map(|line| (line, 1));
        lines.chain((group..size).step_by(group).map(move |line| (line, group))).map(|(at, n)| {
            let mut order = Vec::from_iter(0..size);
            order[at - n..at + n].rotate_left(n);
            order
        })
    };
    let cells = || (0..size * size).map(|cell| (cell / size, cell % size));
    let mut moves: Vec<Vec<usize>> = Vec::new();
    moves.extend(swaps(height).map(|it| cells().map(|(r, c)| it[r] * size + c).collect()));
    moves.extend(swaps(width).map(|it| cells().map(|(r, c)| r * size + it[c]).collect()));
    moves.extend((height == width).then(|| cells().map(|(r, c)| c * size + r).collect()));
    let (mut seen, mut open) = (HashSet::new(), vec![grid.digits().to_vec()]);
    while let Some(mut digits) = open.pop() {
        let mut met = vec![0];
        for digit in &mut digits {
            if !met.contains(digit) {
                met.push(*digit);
            }
            *digit = met.iter().position(|it| it == digit).unwrap() as u8;
        }
        if seen.insert(digits.clone()) {
            open.extend(moves.iter().map(|it| it.iter().map(|&cell| digits[cell]).collect()));
        }
    }
    seen
}

#[test]
fn small_grids_match_brute_force_in_any_disguise() {
    for (height, width, group, count) in [(2, 2, 128, 30), (2, 3, 3456, 2), (3, 2, 3456, 2)] {
        let shape = Shape::with_boxes(height, width).unwrap();
        let mut grids = vec![Grid::empty(&shape)];
        for made in made(&shape, count) {
            let clashing = Vec::from_iter(made.solution().digits().iter().map(|digit| digit % 3));
            grids.extend([made.puzzle().clone(), made.solution().clone()]);
            grids.extend([loosened(made.puzzle(), 3), Grid::new(&shape, &clashing).unwrap()]);
        }
        for (grid, disguise) in grids.iter().zip(shuffles(&shape, 3, 0).unwrap()) {
            let (found, orbit) = (canonical(grid).unwrap(), orbit(grid));
            assert_eq!(found.form(), &Grid::new(&shape, orbit.iter().min().unwrap()).unwrap());
            assert_eq!(found.automorphisms() as usize * orbit.len(), group, "{grid}");
            assert_eq!(canonical(&disguise.apply(grid)), Ok(found));
        }
    }
}

#[test]
fn grids_of_different_shapes_never_share_a_class() {
    let mut classes = Classes::new();
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3)] {
        let shape = Shape::with_boxes(height, width).unwrap();
        let empty = canonical(&Grid::empty(&shape)).unwrap();
        assert!(classes.insert(&empty) && classes.contains(&empty), "{height}x{width}");
    }
}
