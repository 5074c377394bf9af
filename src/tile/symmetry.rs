//! The turns and reflections that map tilings to tilings.

use rustc_hash::FxHashMap;

use super::Puzzle;
use super::geometry::{self, Motion};

/// The number of each cell's image.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Symmetry(Vec<u32>);

impl Symmetry {
    pub(super) fn identity(puzzle: &Puzzle) -> Self {
        Self((0..puzzle.board.cells.len() as u32).collect())
    }

    /// Those that map both the board and the set of pieces to themselves. The identity is first.
    pub(super) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (board, in_plane) = (&puzzle.board, puzzle.rules.one_sided);
        let kinds = puzzle.kinds.iter().enumerate();
        let set = FxHashMap::from_iter(kinds.map(|(at, kind)| (&kind.shape, puzzle.copies(at))));
        // A turn keeps every shape, and all reflections do the same to them.
        let allows_reflections = set.iter().all(|(shape, copies)| {
            set.get(&geometry::shape(&geometry::mirrored(shape), in_plane)) == Some(copies)
        });
        let (corner, _) = geometry::bounds(&board.cells);
        let motions = Motion::all(in_plane).filter(|it| allows_reflections || it.is_turn());
        let images = motions.filter_map(|it| board.numbers(&it.apply(&board.cells), corner));
        // On a flat board, two motions move the cells alike.
        let mut all = Vec::from_iter(images.map(Self));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The number of a placement's image.
    pub(super) fn image(&self, puzzle: &Puzzle, placement: usize) -> usize {
        let cells = &puzzle.placements[placement].cells;
        let mut cells = Vec::from_iter(cells.iter().map(|&cell| self.0[cell as usize]));
        cells.sort_unstable();
        let found = puzzle.placements.binary_search_by(|it| it.cells.cmp(&cells));
        found.expect("a symmetry maps placements to placements")
    }

    /// Whether a cell is the least of those that repeating the symmetry takes it to.
    pub(super) fn leads(&self, cell: u32) -> bool {
        let mut image = self.0[cell as usize];
        while image > cell {
            image = self.0[image as usize];
        }
        image == cell
    }

    /// The sets of placements that it permutes in one cycle and that don't overlap. The tilings
    /// that it leaves unchanged are made of these.
    pub(super) fn cycles(&self, puzzle: &Puzzle) -> Vec<Vec<usize>> {
        let cycle = |first: usize| {
            let (mut cycle, mut next) = (vec![first], self.image(puzzle, first));
            while next > first {
                cycle.push(next);
                next = self.image(puzzle, next);
            }
            let cells = |at: usize| &puzzle.placements[at].cells;
            let overlaps =
                |&at: &usize| cells(at).iter().any(|it| cells(first).binary_search(it).is_ok());
            (next == first && !cycle[1..].iter().any(overlaps)).then_some(cycle)
        };
        (0..puzzle.placements.len()).filter_map(cycle).collect()
    }
}
