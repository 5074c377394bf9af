//! Packs the twelve pentominoes into a rectangle: `cargo run --release --example pentominoes`.

use std::collections::BTreeSet;
use std::error::Error;

use dlxs::cover::{Problem, ProblemError, Solver};

/// Each piece's name, and its rows.
const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#"),
    ('N', "###/..##"),
    ('P', "###/##"),
    ('T', "###/.#/.#"),
    ('U', "###/#.#"),
    ('V', "###/#/#"),
    ('W', "##/.##/..#"),
    ('X', ".#/###/.#"),
    ('Y', "####/.#"),
    ('Z', "##/.#/.##"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Cell(usize, usize),
}

/// The distinct turns and flips of a piece, each pushed into the top left corner.
fn orientations(picture: &str) -> BTreeSet<BTreeSet<(usize, usize)>> {
    let rows = picture.split('/').enumerate();
    let mut cells: BTreeSet<_> =
        rows.flat_map(|(r, row)| row.match_indices('#').map(move |(c, _)| (r, c))).collect();
    let mut all = BTreeSet::new();
    for step in 0..8 {
        // A transposition and then a flip make a quarter turn.
        let bottom = cells.last().map_or(0, |cell| cell.0);
        let moved = |&(r, c): &_| if step % 2 == 0 { (c, r) } else { (bottom - r, c) };
        cells = cells.iter().map(moved).collect();
        all.insert(cells.clone());
    }
    all
}

/// An option is a piece and the five cells that it lies on.
fn pentominoes(height: usize, width: usize) -> Result<Problem<Item>, ProblemError<Item>> {
    let board = || (0..height).flat_map(|r| (0..width).map(move |c| (r, c)));
    let mut problem = Problem::new();
    board().try_for_each(|(r, c)| problem.add_primary(Item::Cell(r, c)))?;
    for (name, picture) in PIECES {
        problem.add_primary(Item::Piece(name))?;
        for cells in orientations(picture) {
            for (top, left) in board() {
                if cells.iter().all(|(r, c)| top + r < height && left + c < width) {
                    let cells = cells.iter().map(|(r, c)| Item::Cell(top + r, left + c));
                    problem.add_option([Item::Piece(name)].into_iter().chain(cells))?;
                }
            }
        }
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let problem = pentominoes(6, 10)?;
    // Solutions are found lazily, so taking three costs only those.
    for solution in Solver::new().solutions(&problem).take(3) {
        let (mut board, mut piece) = ([[' '; 10]; 6], ' ');
        for (item, _colour) in solution?.into_iter().flat_map(|option| problem.option(option)) {
            match *item {
                Item::Piece(name) => piece = name,
                Item::Cell(r, c) => board[r][c] = piece,
            }
        }
        println!("{}\n", board.map(String::from_iter).join("\n"));
    }
    Ok(())
}

#[test]
fn a_narrow_box_has_two_packings_in_four_orientations() {
    assert_eq!(pentominoes(6, 10).unwrap().option_count(), 2056);
    assert_eq!(Solver::new().count(&pentominoes(3, 20).unwrap(), None).to_string(), "8");
    main().unwrap();
}
