//! Tilings, through the public API and the binary.

mod brute_force;
#[cfg(feature = "cli")]
mod commands;
mod known;
mod pictures;

use dlxs::cover::Solver;
use dlxs::tile::{Error, Puzzle, Rules};

const ONCE: Rules = Rules { reuse: false, one_sided: false };
const REUSE: Rules = Rules { reuse: true, one_sided: false };

/// In the pictures, `|` ends a line.
fn puzzle(board: &str, pieces: &str, rules: Rules) -> Result<Puzzle, Error> {
    Puzzle::new(board.replace('|', "\n").parse()?, &pieces.replace('|', "\n").parse()?, rules)
}

/// The numbers of all tilings and of distinct ones.
fn counts(puzzle: &Puzzle) -> [String; 2] {
    let both = [puzzle.tilings(), puzzle.distinct_tilings()];
    both.map(|tilings| tilings.count(&Solver::new().threads(1), None).unwrap().to_string())
}
