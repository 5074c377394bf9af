//! Pencilmarks that the sum over bands can't express, as a signed sum of puzzles that it can.
//!
//! The sum can bar a digit from a row or a column of a box, but not from one cell. The solutions
//! without a digit in a cell are all those less the ones with it there: inclusion and exclusion.
//! Where a cell keeps few digits, it is shorter to add up the solutions with each of them.

use std::array;
use std::collections::BTreeMap;

use super::factors;
use crate::search::{Budget, Part, Stop, ones, sort_by_rank};
use crate::sudoku::symmetry::minlex;
use crate::sudoku::{Grid, Shape};

const OPEN: u32 = 0x1ff;

type Masks = [u32; 81];

/// A cell that lacks some digits of its relaxed mask. Those that a given rules out do not count.
#[derive(Clone, Copy)]
struct Mark {
    cell: usize,
    kept: u32,
    barred: u32,
}

impl Mark {
    /// The masks for the cell whose counts add up to its own, each with its sign.
    fn terms(self, relaxed: u32) -> impl Iterator<Item = (u32, i64)> {
        let subtracts = self.barred.count_ones() + 1 < self.kept.count_ones();
        let (digits, sign) = if subtracts { (self.barred, -1) } else { (self.kept, 1) };
        let givens = ones(digits).map(move |digit| (1 << digit, sign));
        subtracts.then_some((relaxed, 1)).into_iter().chain(givens)
    }
}

/// A classic puzzle, as one that the sum can express and the marks that this leaves out.
pub(super) struct Marks {
    relaxed: Masks,
    marks: Vec<Mark>,
}

impl Marks {
    pub(super) fn of(puzzle: &Grid) -> Self {
        let (masks, relaxed) = (masks(puzzle), factors::relaxed(puzzle));
        let mark = |cell: usize| {
            let live = relaxed[cell] & !seen(&masks, cell);
            Mark { cell, kept: live & masks[cell], barred: live & !masks[cell] }
        };
        let changed = (0..81).filter(|&cell| relaxed[cell] != masks[cell]);
        Self { relaxed, marks: changed.map(mark).filter(|mark| mark.barred != 0).collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// The puzzle without the marks.
    pub(super) fn relaxed(&self) -> Grid {
        grid(&self.relaxed)
    }

    /// How many terms the signed sum has, at most.
    pub(super) fn terms(&self) -> u64 {
        self.marks.iter().map(|mark| mark.terms(OPEN).count() as u64).fold(1, u64::saturating_mul)
    }

    /// A guess at the share of the relaxed puzzle's solutions that obey the marks.
    pub(super) fn share_kept(&self) -> f64 {
        let share = |it: &Mark| {
            f64::from(it.kept.count_ones()) / f64::from((it.kept | it.barred).count_ones())
        };
        self.marks.iter().map(share).product()
    }

    /// Whether a solution of the relaxed puzzle obeys the marks.
    pub(super) fn admit(&self, solution: &Grid) -> bool {
        self.marks.iter().all(|mark| solution.candidates(mark.cell) & mark.kept != 0)
    }

    /// The puzzle with a given in each marked cell. The sum can express it, and its solutions are
    /// some of the puzzle's.
    pub(super) fn narrowed(&self) -> Option<Grid> {
        let (mut masks, mut marks) = (self.relaxed, self.marks.clone());
        sort_by_rank(&mut marks, |mark| mark.kept.count_ones().into());
        for Mark { cell, kept, .. } in marks {
            masks[cell] = 1 << ones(kept & !seen(&masks, cell)).next()?;
        }
        Some(grid(&masks))
    }

    /// A part's share of the ways to fill a few cells, the marked ones first.
    pub(super) fn cubes(&self, puzzle: &Grid, part: Part) -> Vec<Grid> {
        let (masks, parts) = (masks(puzzle), u64::from(part.total()));
        let marked = self.marks.iter().map(|mark| mark.cell);
        let others = (0..81).filter(|&cell| self.marks.iter().all(|mark| mark.cell != cell));
        let (mut cells, mut ways) = (Vec::new(), 1);
        for cell in marked.chain(others) {
            if (1..parts).contains(&ways) {
                let digits = Vec::from_iter(ones(masks[cell] & !seen(&masks, cell)));
                ways *= digits.len() as u64;
                cells.push((cell, digits));
            }
        }
        let cube = |mut way: u64| {
            let mut masks = masks;
            for (cell, digits) in &cells {
                masks[*cell] = 1 << digits[(way % digits.len() as u64) as usize];
                way /= digits.len() as u64;
            }
            grid(&masks)
        };
        (u64::from(part.index()) - 1..ways).step_by(parts as usize).map(cube).collect()
    }
}

/// Puzzles that the sum can express, each with a weight, whose counts add up to those of the cubes.
/// Equivalent ones are merged, which leaves few where the grid is nearly empty.
pub(super) fn signed_sum(cubes: &[Marks], budget: &Budget) -> Result<Vec<(Grid, i64)>, Stop> {
    let mut weights = BTreeMap::<Masks, i64>::new();
    let mut stack = Vec::from_iter(cubes.iter().map(|it| (it.relaxed, &it.marks[..], 1)));
    while let Some((mut masks, marks, sign)) = stack.pop() {
        let Some((mark, rest)) = marks.split_first() else {
            budget.check()?;
            *weights.entry(canonical(&masks)).or_default() += sign;
            continue;
        };
        let seen = seen(&masks, mark.cell);
        for (mask, factor) in mark.terms(masks[mark.cell]).filter(|it| it.0 & !seen != 0) {
            masks[mark.cell] = mask;
            stack.push((masks, rest, sign * factor));
        }
    }
    Ok(weights.iter().filter(|it| *it.1 != 0).map(|(it, &weight)| (grid(it), weight)).collect())
}

/// The minlex form, if the masks say no more than their givens do.
fn canonical(all: &Masks) -> Masks {
    let is_plain = |cell: usize| all[cell].is_power_of_two() || all[cell] | seen(all, cell) == OPEN;
    if !(0..81).all(is_plain) {
        return *all;
    }
    let digits = grid(all).digits().try_into().expect("it is classic");
    masks(&Grid::classic(minlex(&digits).0))
}

/// The givens in the other cells of a cell's row, column and box.
fn seen(masks: &Masks, cell: usize) -> u32 {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let peers = (0..9).flat_map(|at| [9 * row + at, 9 * at + column, corner + at / 3 * 9 + at % 3]);
    let givens = peers.filter(|&peer| peer != cell && masks[peer].is_power_of_two());
    givens.fold(0, |seen, peer| seen | masks[peer])
}

fn masks(puzzle: &Grid) -> Masks {
    array::from_fn(|cell| puzzle.candidates(cell))
}

fn grid(masks: &Masks) -> Grid {
    Grid::with_candidates(&Shape::CLASSIC, masks).expect("the masks fit")
}
