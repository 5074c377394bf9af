//! Cells, and the ways to turn and reflect sets of them.

use std::array;

/// A layer, a row and a column, each from 0.
pub type Cell = [usize; 3];

/// A turn or reflection: each axis is taken from another, and perhaps reversed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    axes: [usize; 3],
    reversed: [bool; 3],
}

impl Motion {
    /// The 48 motions of a cube, or the 8 of a square if they must stay `in_plane`. The first moves
    /// nothing.
    pub(super) fn all(in_plane: bool) -> impl Iterator<Item = Self> {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let motions = orders.into_iter().flat_map(|axes| {
            (0..8).map(move |bits| Self { axes, reversed: [4, 2, 1].map(|bit| bits & bit != 0) })
        });
        motions.filter(move |it| !in_plane || it.axes[0] == 0 && !it.reversed[0])
    }

    /// Each swap of two axes is a reflection, as is each reversal, and two of those make a turn.
    pub(super) fn is_turn(self) -> bool {
        let [a, b, c] = self.axes;
        self.reversed.into_iter().chain([a > b, a > c, b > c]).filter(|&it| it).count() % 2 == 0
    }

    /// The image of each cell, with the whole pushed into the corner at 0.
    pub(super) fn apply(self, cells: &[Cell]) -> Vec<Cell> {
        let (low, high) = bounds(cells);
        let image = |cell: &Cell| {
            array::from_fn(|axis| match self.axes[axis] {
                from if self.reversed[axis] => high[from] - cell[from],
                from => cell[from] - low[from],
            })
        };
        cells.iter().map(image).collect()
    }
}

/// The least and the greatest coordinate on each axis.
pub(super) fn bounds(cells: &[Cell]) -> (Cell, Cell) {
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    let low = array::from_fn(|axis| along(axis).min().unwrap_or(0));
    (low, array::from_fn(|axis| along(axis).max().unwrap_or(0)))
}

/// Every cell of a box, in reading order.
pub(super) fn cells_of([layers, rows, columns]: [usize; 3]) -> impl Iterator<Item = Cell> {
    (0..layers * rows * columns)
        .map(move |at| [at / columns / rows, at / columns % rows, at % columns])
}

/// The place of a cell among the [`cells_of`] a box.
pub(super) fn place([layer, row, column]: Cell, size: [usize; 3]) -> usize {
    (layer * size[1] + row) * size[2] + column
}

/// The different ways to turn a piece, sorted, so that two pieces of one shape give the same. A
/// turn in space can turn a flat piece over.
pub(super) fn orientations(cells: &[Cell], in_plane: bool) -> Vec<Vec<Cell>> {
    let turns = Motion::all(in_plane).filter(|it| it.is_turn());
    let mut all = Vec::from_iter(turns.map(|turn| turn.apply(cells)));
    all.iter_mut().for_each(|cells| cells.sort_unstable());
    all.sort_unstable();
    all.dedup();
    all
}

/// The first of the [`orientations`], which stands for the shape.
pub(super) fn shape(cells: &[Cell], in_plane: bool) -> Vec<Cell> {
    orientations(cells, in_plane).swap_remove(0)
}

/// The mirror image, from left to right.
pub(super) fn mirrored(cells: &[Cell]) -> Vec<Cell> {
    Motion { axes: [0, 1, 2], reversed: [false, false, true] }.apply(cells)
}
