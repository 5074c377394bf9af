//! Making, reducing, grading and explaining puzzles, in the library and on the command line.

#[cfg(feature = "cli")]
mod commands;
mod drawn;
mod explain;
mod generate;
mod minimize;
mod rate;
mod sets;
mod targets;

use dlxs::craft::{Generated, Generator, Symmetry};
use dlxs::{Engine, Grid, Job, Shape, Solver, Status, Variant};

const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const TEXTBOOK_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const WORLDS_HARDEST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const TWO_ENDINGS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const IMPOSSIBLE: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
const CLASHING: &str =
    "11...............................................................................";

/// Row A and the first region differ only in A4 and B4, which share a column and would be equal.
const IMPOSSIBLE_JIGSAW: &str = "1112222133443344";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn make(generator: &Generator, count: u64) -> Vec<Generated> {
    generator.puzzles(&Solver::new().threads(1), count).collect::<Result<_, _>>().unwrap()
}

fn other_shapes() -> Vec<Shape> {
    let classic = |variant| Shape::CLASSIC.and_variant(variant).unwrap();
    let mut shapes = [4, 6, 8].map(|size| Shape::with_size(size).unwrap()).to_vec();
    shapes.extend([classic(Variant::Diagonal), classic(Variant::Windoku)]);
    shapes.push(Shape::jigsaw(b"111122113222333324534444555564566666").unwrap());
    shapes
}

/// Judges by whole searches on Dancing Links, where the library asks the lanes a narrower question.
fn judge() -> Solver {
    Solver::new().engine(Engine::Dlx).threads(1)
}

fn without(puzzle: &Grid, cells: &[usize]) -> Grid {
    let mut digits = puzzle.digits().to_vec();
    cells.iter().for_each(|&cell| digits[cell] = 0);
    Grid::new(puzzle.shape(), &digits).unwrap()
}

/// The cells that a symmetry ties to `cell`, some perhaps twice.
fn orbit(symmetry: Symmetry, cell: usize, size: usize) -> Vec<usize> {
    let (row, column) = (cell / size, cell % size);
    let (far_row, far_column) = (size - 1 - row, size - 1 - column);
    let others = match symmetry {
        Symmetry::None => vec![],
        Symmetry::Rotate90 => vec![(column, far_row), (far_row, far_column), (far_column, row)],
        Symmetry::Rotate180 => vec![(far_row, far_column)],
        Symmetry::Mirror => vec![(row, far_column)],
        Symmetry::Flip => vec![(far_row, column)],
        _ => panic!("{symmetry} is no one symmetry"),
    };
    others.into_iter().map(|(row, column)| row * size + column).chain([cell]).collect()
}

fn is_symmetric(puzzle: &Grid, symmetry: Symmetry) -> bool {
    let (digits, size) = (puzzle.digits(), puzzle.shape().size());
    let mut clues = (0..digits.len()).filter(|&cell| digits[cell] != 0);
    clues.all(|cell| orbit(symmetry, cell, size).iter().all(|&other| digits[other] != 0))
}

#[track_caller]
fn assert_minimal(puzzle: &Grid, solution: &Grid, symmetry: Symmetry) {
    let mut judge = judge();
    let outcome = judge.run(puzzle, Job::Solve).unwrap();
    assert_eq!((outcome.status(), outcome.solution()), (Status::Unique, Some(solution)));
    assert!(is_symmetric(puzzle, symmetry), "{puzzle} lacks {symmetry}");
    for cell in (0..puzzle.shape().cells()).filter(|&cell| puzzle.digits()[cell] != 0) {
        let fewer = without(puzzle, &orbit(symmetry, cell, puzzle.shape().size()));
        assert_eq!(judge.run(&fewer, Job::Check).unwrap().status(), Status::Multiple, "{fewer}");
    }
}
