//! The moves of the local search: a puzzle with a clue or two changed.

use super::Symmetry;
use crate::search::{Random, ones};
use crate::sudoku::{Grid, Shape};

/// Draws random neighbours of the puzzles of one shape. Their clues share no unit with an equal
/// one, but they may have any number of solutions.
pub(super) struct Neighbours<'a> {
    shape: &'a Shape,
    peers: Vec<Vec<usize>>,
}

impl<'a> Neighbours<'a> {
    pub(super) fn of(shape: &'a Shape) -> Self {
        Self { shape, peers: shape.peers() }
    }

    /// Up to `tries` puzzles that have other digits in one or two of the same cells.
    pub(super) fn with_new_digits(
        &self,
        puzzle: &Grid,
        tries: usize,
        random: &mut Random,
    ) -> Vec<Grid> {
        let clues = cells_where(puzzle, |digit| digit != 0);
        self.draw(puzzle, if clues.is_empty() { 0 } else { tries }, |digits| {
            let cells = [pick(&clues, random), pick(&clues, random)];
            let cells = &cells[..if random.below(tries) < 2 * clues.len() { 1 } else { 2 }];
            cells.iter().for_each(|&cell| digits[cell] = 0);
            cells.iter().try_for_each(|&cell| self.fill(digits, cell, random))
        })
    }

    /// Up to `tries` puzzles that have lost one orbit of clues and gained one.
    pub(super) fn with_moved_clue(
        &self,
        puzzle: &Grid,
        symmetry: Symmetry,
        tries: usize,
        random: &mut Random,
    ) -> Vec<Grid> {
        let clues = cells_where(puzzle, |digit| digit != 0);
        let blanks = cells_where(puzzle, |digit| digit == 0);
        self.draw(puzzle, if clues.is_empty() { 0 } else { tries }, |digits| {
            let from = pick(&clues, random);
            let to = blanks.get(random.below(blanks.len() + 1)).copied().unwrap_or(from);
            symmetry.orbit(from, self.shape).for_each(|cell| digits[cell] = 0);
            symmetry.orbit(to, self.shape).try_for_each(|cell| self.fill(digits, cell, random))
        })
    }

    fn draw(
        &self,
        puzzle: &Grid,
        tries: usize,
        mut change: impl FnMut(&mut [u8]) -> Option<()>,
    ) -> Vec<Grid> {
        let mut digits = puzzle.digits().to_vec();
        let neighbour = |_| {
            digits.copy_from_slice(puzzle.digits());
            change(&mut digits)?;
            (digits != puzzle.digits()).then(|| Grid::from_valid(self.shape, &digits))
        };
        (0..tries).filter_map(neighbour).collect()
    }

    /// Gives a cell a random digit that its peers lack, if there is one.
    fn fill(&self, digits: &mut [u8], cell: usize, random: &mut Random) -> Option<()> {
        let taken = self.peers[cell].iter().fold(1, |taken, &peer| taken | 1 << digits[peer]);
        let free: u32 = !taken & ((2 << self.shape.size()) - 1);
        let skipped = random.below(free.count_ones() as usize);
        ones(free).nth(skipped).map(|digit| digits[cell] = digit as u8)
    }
}

fn cells_where(puzzle: &Grid, test: impl Fn(u8) -> bool) -> Vec<usize> {
    (0..puzzle.shape().cells()).filter(|&cell| test(puzzle.digits()[cell])).collect()
}

fn pick(cells: &[usize], random: &mut Random) -> usize {
    cells[random.below(cells.len())]
}
