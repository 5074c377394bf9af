//! Random jigsaw layouts, each made to fit a full grid, so that it is sure to have a solution.

use super::Error;
use crate::search::Random;
use crate::sudoku::{Cell, Grid, Shape, Variant};

/// The trades that are tried for each cell of the grid.
const TRIES: usize = 200;

/// The same digits in random regions. Two regions may trade cells that hold the same digit, if
/// both stay in one piece.
pub(super) fn scrambled(solution: &Grid, random: &mut Random) -> Result<Grid, Error> {
    let (shape, digits) = (solution.shape(), solution.digits());
    let (sides, mut regions) = (sides(shape), regions(shape));
    for _ in 0..TRIES * shape.cells() {
        let one = random.below(shape.cells());
        let beside = regions[sides[one][random.below(sides[one].len())]];
        let is_twin = |&cell: &usize| regions[cell] == beside && digits[cell] == digits[one];
        let Some(other) = (0..shape.cells()).find(is_twin).filter(|&it| it != one) else {
            continue;
        };
        regions.swap(one, other);
        if [one, other].iter().any(|&cell| reach(cell, &regions, &sides) < shape.size()) {
            regions.swap(one, other);
        }
    }
    Ok(Grid::from_valid(&with_regions(shape, &regions)?, digits))
}

/// The jigsaw whose regions are the shape's boxes, if other regions could take their place.
pub(super) fn unscrambled(shape: &Shape) -> Result<Shape, Error> {
    let may_need_boxes = shape.has(Variant::Disjoint) || !shape.constraints().is_empty();
    if shape.boxes().is_none() || shape.has(Variant::Samurai) || may_need_boxes {
        return Err(Error::Unattainable(format!("a {shape} grid can't have random regions")));
    }
    with_regions(shape, &regions(shape))
}

/// For each cell, those that share an edge with it.
pub(super) fn sides(shape: &Shape) -> Vec<Vec<usize>> {
    let around = |cell: Cell| {
        let step = |(down, right)| {
            let row = cell.row().checked_add_signed(down)?;
            shape.index(Cell::new(row, cell.column().checked_add_signed(right)?))
        };
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(step).collect()
    };
    (0..shape.cells()).map(|cell| around(shape.cell(cell))).collect()
}

fn regions(shape: &Shape) -> Vec<u8> {
    (0..shape.cells()).map(|cell| shape.region_of(cell) as u8).collect()
}

fn with_regions(shape: &Shape, regions: &[u8]) -> Result<Shape, Error> {
    let mut variants = shape.variants();
    let jigsaw = Shape::jigsaw(regions).and_then(|it| variants.try_fold(it, Shape::and_variant));
    jigsaw.map_err(|cause| Error::Unattainable(cause.to_string()))
}

/// How many cells can be reached from one without leaving its region.
fn reach(start: usize, regions: &[u8], sides: &[Vec<usize>]) -> usize {
    let (mut found, mut visited) = (vec![start], 0);
    while let Some(&cell) = found.get(visited) {
        for &next in &sides[cell] {
            if regions[next] == regions[start] && !found.contains(&next) {
                found.push(next);
            }
        }
        visited += 1;
    }
    found.len()
}
