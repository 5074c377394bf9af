//! A puzzle's count, written as a sum of products.

use std::array;

use super::band::{Axis, Band};
use super::chute::{Chute, Triple};
use super::splits::{ORDERS, Order, Split};
use crate::engines::searcher::Cube;
use crate::engines::symmetry::Interchangeable;
use crate::search::Part;
use crate::sudoku::{Grid, Shape};

/// For choosing the cheapest roles: a vector of pairs costs one step for each inner triple, and
/// about this many to set up.
const SETUP_STEPS: usize = 3000;
const PAIRS_PER_VECTOR: usize = 64;

/// The factors of a puzzle's count. The stacks are called *outer*, *middle* and *inner*, after
/// the loops that run over their triples.
pub(super) struct Factors {
    view: View,
    pub(super) stacks: [Chute; 3],
    pub(super) bands: [Band; 3],
    /// The digits that no clue tells apart, if there are several.
    pub(super) unused: u16,
    /// The outer triples up to a renaming of those, each with the number that it stands for.
    pub(super) outer: Vec<(Triple, u64)>,
}

impl Factors {
    /// The factors of a puzzle that is [`relaxed`].
    pub(super) fn new(puzzle: &Grid) -> Self {
        let roles = |is_transposed: bool| {
            let view = View { is_transposed, stacks: ORDERS[0] };
            let chutes = array::from_fn::<_, 3, _>(|stack| {
                Chute::new(array::from_fn(|band| view.allowed(puzzle, band, stack).1))
            });
            let cost = |order: &Order| {
                let [outer, middle, inner] = order.map(|stack| chutes[stack].triples.len());
                outer as u64 * (middle.div_ceil(PAIRS_PER_VECTOR) * (inner + SETUP_STEPS)) as u64
            };
            let stacks = ORDERS.into_iter().min_by_key(cost).unwrap_or(view.stacks);
            (cost(&stacks), View { stacks, ..view }, chutes)
        };
        let [upright, transposed] = [false, true].map(roles);
        let (_, view, mut chutes) = if transposed.0 < upright.0 { transposed } else { upright };
        let stacks = view.stacks.map(|stack| std::mem::take(&mut chutes[stack]));

        let bands = array::from_fn(|band| {
            let rows = Chute::new(array::from_fn(|stack| view.allowed(puzzle, band, stack).0));
            let axis =
                |stack: &Chute| Axis::new(stack.triples.iter().map(|it| it.partitions[band]));
            Band::new(rows, axis(&stacks[1]), axis(&stacks[2]))
        });
        let digits = Interchangeable::of(puzzle).map(|it| it.digits).unwrap_or_default();
        let unused = digits.iter().map(|digit| 1 << digit).sum();
        Self { view, outer: stacks[0].orbits(unused), stacks, bands, unused }
    }

    /// The number of solutions that each term of the sum stands for, by rearranging lines.
    pub(super) fn symmetries(&self) -> u64 {
        let chutes = self.stacks.iter().chain(self.bands.iter().map(|band| &band.rows));
        chutes.map(|chute| chute.symmetries.len() as u64).product()
    }

    /// The middle triples that a part pairs with an outer one, each with the number of pairs that
    /// it stands for by renaming. Pairs are dealt out to the parts in turn.
    pub(super) fn middle(&self, index: usize, part: Part) -> impl Iterator<Item = (Triple, u64)> {
        let (triples, parts) = (&self.stacks[1].triples, u64::from(part.total()));
        let dealt = index as u64 * triples.len() as u64 % parts;
        let first = (u64::from(part.index()) - 1 + parts - dealt) % parts;
        let (outer, renamings) = self.outer[index];
        let orbits = outer.partition_orbits(self.unused);
        let weigh =
            move |&it: &Triple| (it, renamings * u64::from(orbits[usize::from(it.partitions[0])]));
        triples.iter().skip(first as usize).step_by(parts as usize).map(weigh).filter(|it| it.1 > 0)
    }

    /// The pairs of a part as puzzles with pencilmarks, for the other engines to count.
    pub(super) fn cubes(&self, puzzle: &Grid, part: Part) -> impl Iterator<Item = Cube> + Send {
        let symmetries = (self.stacks[0].symmetries.len() * self.stacks[1].symmetries.len()) as u64;
        self.outer.iter().enumerate().flat_map(move |(index, &(outer, _))| {
            self.middle(index, part).map(move |(middle, renamings)| {
                let mut masks: [u32; 81] = array::from_fn(|cell| puzzle.candidates(cell));
                for (stack, triple) in [outer, middle].into_iter().enumerate() {
                    for (row, column) in (0..27).map(|at| (at / 3, at % 3)) {
                        masks[self.cell(row, stack, column)] &=
                            u32::from(triple.splits[row / 3][column]);
                    }
                }
                let puzzle = Grid::with_candidates(&Shape::CLASSIC, &masks).expect("the masks fit");
                Cube { puzzle, weight: renamings * symmetries }
            })
        })
    }

    /// The puzzle's cell in a row, and in a column of the outer, middle or inner stack.
    pub(super) fn cell(&self, row: usize, stack: usize, column: usize) -> usize {
        self.view.cell(row, stack, column)
    }
}

/// A classic puzzle's masks, widened until they only limit each digit to some rows and some columns
/// of each box. Givens do, and so do the eliminations that follow from them along a line or in a box.
pub(super) fn relaxed(puzzle: &Grid) -> [u32; 81] {
    let view = View { is_transposed: false, stacks: ORDERS[0] };
    let boxes: [_; 9] = array::from_fn(|at| view.allowed(puzzle, at / 3, at % 3));
    array::from_fn(|cell| {
        let (row, column) = (cell / 9, cell % 9);
        let (rows, columns) = boxes[row / 3 * 3 + column / 3];
        let more = if puzzle.digits()[cell] == 0 { rows[row % 3] & columns[column % 3] } else { 0 };
        puzzle.candidates(cell) | u32::from(more)
    })
}

/// The grid as the sum sees it: perhaps transposed, and with the stacks in order of their roles.
#[derive(Clone, Copy)]
struct View {
    is_transposed: bool,
    stacks: Order,
}

impl View {
    fn cell(self, row: usize, stack: usize, column: usize) -> usize {
        let column = 3 * self.stacks[stack] + column;
        if self.is_transposed { 9 * column + row } else { 9 * row + column }
    }

    /// The digits that each row of a box may hold, and each column.
    fn allowed(self, puzzle: &Grid, band: usize, stack: usize) -> (Split, Split) {
        let cells = (0..9).map(|at| (at / 3, at % 3, self.cell(3 * band + at / 3, stack, at % 3)));
        let (mut rows, mut columns) = ([0; 3], [0; 3]);
        for (row, column, cell) in cells.clone() {
            let digits = puzzle.candidates(cell) as u16;
            rows[row] |= digits;
            columns[column] |= digits;
        }
        // A given is left one row and one column, and so takes its cell.
        for (row, column, cell) in cells.filter(|it| puzzle.digits()[it.2] != 0) {
            for other in 1..3 {
                rows[(row + other) % 3] &= !puzzle.candidates(cell) as u16;
                columns[(column + other) % 3] &= !puzzle.candidates(cell) as u16;
            }
        }
        (rows, columns)
    }
}
