//! The Sudoku Explainer scale, in the library and on the command line.

mod checker;
#[cfg(feature = "cli")]
mod commands;
mod hints;
mod ratings;
mod steps;

use dlxs::craft::se::{self, Rated};
use dlxs::{Grid, Solver};

const TEXTBOOK: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const TEXTBOOK_SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const WORLDS_HARDEST: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const TWO_ENDINGS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
const CLASHING: &str =
    "11...............................................................................";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn solver() -> Solver {
    Solver::new().threads(1)
}

fn rate(puzzle: &Grid) -> Rated {
    se::rate(&mut solver(), [puzzle]).remove(0).unwrap()
}

/// Puzzles from `dlxs generate`, each with the rating that Sudoku Explainer 1.2.1 gives it and the
/// technique behind that.
fn rated() -> impl Iterator<Item = (Grid, &'static str, &'static str)> {
    include_str!("rated.tsv").lines().skip(1).map(|line| {
        let fields: Vec<&str> = line.split('\t').collect();
        (grid(fields[0]), fields[1], fields[2])
    })
}
