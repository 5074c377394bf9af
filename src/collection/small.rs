//! Minlex forms of 4x4 and 6x6 grids, whose rearrangements are few enough to try one by one.

use std::cmp::Ordering;
use std::sync::LazyLock;

use crate::sudoku::Grid;

/// The minlex form and the number of automorphisms, if the grid's boxes are that small.
pub(super) fn minlex(grid: &Grid) -> Option<(Vec<u8>, u32)> {
    static TABLES: LazyLock<[Vec<Vec<u8>>; 3]> = LazyLock::new(|| BOXES.map(rearrangements));
    const BOXES: [(u8, u8); 3] = [(2, 2), (2, 3), (3, 2)];
    let boxes = grid.shape().boxes()?;
    let table = BOXES.iter().position(|&(height, width)| (height.into(), width.into()) == boxes)?;

    let digits = grid.digits();
    let (mut least, mut ties) = (vec![u8::MAX; digits.len()], 0);
    for sources in &TABLES[table] {
        match relabelled(digits, sources).cmp(least.iter().copied()) {
            Ordering::Less => (least, ties) = (relabelled(digits, sources).collect(), 1),
            Ordering::Equal => ties += 1,
            Ordering::Greater => {}
        }
    }
    Some((least, ties))
}

/// The digits of these cells, numbered in order of first appearance.
fn relabelled(digits: &[u8], cells: &[u8]) -> impl Iterator<Item = u8> {
    let (mut labels, mut used) = ([0; 7], 0);
    cells.iter().map(move |&cell| {
        let digit = usize::from(digits[usize::from(cell)]);
        if digit != 0 && labels[digit] == 0 {
            used += 1;
            labels[digit] = used;
        }
        labels[digit]
    })
}

/// Each rearrangement, as the cell that each cell's digit comes from.
fn rearrangements((height, width): (u8, u8)) -> Vec<Vec<u8>> {
    let (size, mut all) = (height * width, Vec::new());
    // Only square boxes can be transposed.
    let strides = &[(size, 1), (1, size)][..if height == width { 2 } else { 1 }];
    let column_orders = line_orders(size, width);
    for rows in line_orders(size, height) {
        for columns in &column_orders {
            all.extend(strides.iter().map(|&(down, across)| {
                let row = |row| columns.iter().map(move |column| row * down + column * across);
                rows.iter().copied().flat_map(row).collect()
            }));
        }
    }
    all
}

/// The orders of `size` lines that keep each band or stack of `group` lines together.
fn line_orders(size: u8, group: u8) -> Vec<Vec<u8>> {
    (0..size).fold(vec![Vec::new()], |orders, at| {
        let longer = |order: &Vec<u8>| {
            let fits = |line: &u8| {
                !order.contains(line)
                    && (at % group == 0 || order[usize::from(at) - 1] / group == line / group)
            };
            Vec::from_iter((0..size).filter(fits).map(|line| [&order[..], &[line]].concat()))
        };
        orders.iter().flat_map(longer).collect()
    })
}
