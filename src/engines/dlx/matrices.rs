//! Two matrices that are derived from a shape's, and number the placements as it does.

use crate::cover::{Entry, Item, Matrix};
use crate::engines::symmetry::Interchangeable;
use crate::sudoku::encoding::Encoding;

/// The matrix whose solutions have some interchangeable digits in ascending order along a unit.
///
/// Each digit and the next share a row of secondary items, one per place in the unit. The lower
/// digit holds those up to its place, and the higher one those from its place on.
pub(super) fn in_order(encoding: &Encoding, alike: &Interchangeable) -> Matrix {
    let (matrix, size) = (encoding.matrix(), encoding.shape().size());
    let mut ordered = Matrix::default();
    let extra = std::iter::repeat_n(&Item::SECONDARY, (alike.digits.len() - 1) * size);
    for &item in matrix.items().iter().chain(extra) {
        ordered.push_item(item);
    }
    for (option, entries) in matrix.options().enumerate() {
        let place = alike.unit.iter().position(|&cell| cell == option / size);
        let rank = alike.digits.iter().position(|&digit| digit == option % size);
        let (mut after_lower, mut before_higher) = (0..0, 0..0);
        if let (Some(place), Some(rank)) = (place, rank) {
            let row = matrix.items().len() + rank * size;
            if rank > 0 {
                after_lower = row - size + place..row;
            }
            if rank + 1 < alike.digits.len() {
                before_higher = row..row + place + 1;
            }
        }
        let extra = after_lower.chain(before_higher).map(Entry::plain);
        ordered.push_option(entries.iter().copied().chain(extra));
    }
    ordered
}

/// The matrix of the placements alone, in which an item that other options hold is secondary. Its
/// solutions include the shape's, and a cube of it can be written as a grid.
pub(super) fn placements(encoding: &Encoding) -> Matrix {
    let (matrix, shape) = (encoding.matrix(), encoding.shape());
    let (mut items, count) = (matrix.items().to_vec(), shape.cells() * shape.size());
    for entry in matrix.options().skip(count).flatten() {
        items[entry.item as usize] = Item::SECONDARY;
    }
    let mut placements = Matrix::default();
    for item in items {
        placements.push_item(item);
    }
    matrix.options().take(count).for_each(|option| placements.push_option(option.iter().copied()));
    placements
}
